import errno
import gzip
import lzma
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import fs

from rolecast.corpus import build, store
from rolecast.formats import storage
from rolecast.formats.files import read_text, replacing

TEXT = "The chef cut the bread with a knife.\n\nOwls hunt mice.\n\n" * 6


@pytest.fixture
def remote(monkeypatch):
    """mock://b is a folder in memory, which no local path reaches."""
    system, locate = fs._MockFileSystem(), storage.locate
    monkeypatch.setattr(storage, "locate", lambda p: (system, p[7:]) if str(p).startswith("mock://") else locate(p))
    monkeypatch.setattr(build, "SHARD_CHARACTERS", 100)
    return "mock://b"


def put(path, content):
    with replacing(path) as scratch:
        scratch.write_bytes(content)
    return path


@given(st.text("ab %#?@:+é.", min_size=1).filter(lambda name: name.strip(".")))
def test_any_name_survives_in_a_uri(name):
    uri = storage.child("file:///some%20folder/", name)
    assert storage.locate(uri)[1] == f"/some folder/{name}"
    assert storage.base_name(uri) == name


@pytest.mark.parametrize("key", ["secret", "a/secret/b", "1+secret/2", "a@secret"])
def test_options_stay_on_a_uri_and_keys_stay_out_of_messages(run, tmp_path, key):
    assert storage.child("s3://k:secret@b/c/?region=r", "d") == "s3://k:secret@b/c/d?region=r"
    assert storage.shown("s3://k:secret@b/c?token=secret") == "s3://b/c"
    assert storage.shown("hdfs://host:8020/a@b") == "hdfs://host:8020/a@b"
    result = run("corpus", "build", f"nosuch://k:{key}@b/a.txt", "-o", tmp_path)
    assert result.code == 2
    assert "nosuch://b/a.txt" in result.err
    assert "secret" not in result.err


@pytest.mark.parametrize(("name", "pack"), [("a.txt", bytes), ("a.gz", gzip.compress), ("a.xz", lzma.compress)])
def test_text_is_read_from_a_uri(remote, name, pack):
    assert read_text(put(f"{remote}/{name}", pack(TEXT.encode()))) == TEXT


def test_a_broken_upload_leaves_the_old_file(remote, monkeypatch):
    def fill(source, target, size):
        target.write(source.read(1))
        raise OSError(errno.ENOSPC, "full")

    path = put(f"{remote}/a.txt", b"old")
    monkeypatch.setattr(storage.shutil, "copyfileobj", fill)
    with pytest.raises(OSError, match=r"No space left on device: 'mock://b/a\.txt'"):
        put(path, b"new")
    assert read_text(path) == "old"
    assert storage.names(remote) == ["a.txt"]


def test_a_remote_corpus_equals_the_local_one_and_trains_the_same_model(remote, run, tmp_path):
    for folder in (tmp_path, remote):
        source = put(f"{folder}/a.txt", TEXT.encode())
        assert run("corpus", "build", source, "-o", f"{folder}/corpus", "--workers", 1).code == 0
    assert list(store.sentences(f"{remote}/corpus")) == list(store.sentences(tmp_path / "corpus"))
    assert "mouse" in run("corpus", "query", f"{remote}/corpus", "--verb", "hunt").out

    pytest.importorskip("torch", reason="needs the train extra")
    from rolecast.training.events.recipe import train_events
    from rolecast.training.events.settings import PRESETS

    settings = replace(PRESETS["corpus"], k=4, d=4, factors=4, batch=8, negatives=4, steps=2, bfloat16=False)
    for folder in (tmp_path, remote, remote):  # the last run finds its work done
        train_events([f"{folder}/corpus"], f"{folder}/model", f"{folder}/work", settings)
    assert storage.names(f"{remote}/work") == storage.names(tmp_path / "work")
    assert read_text(f"{remote}/model/events/manifest.json") == read_text(tmp_path / "model/events/manifest.json")


def test_an_unreadable_input_stops_the_build_and_finished_shards_stay(remote, run, tmp_path, monkeypatch):
    monkeypatch.setattr(build, "SHARD_CHARACTERS", 5000)
    whole = gzip.compress(("Owls hunt mice." + " " * 1000 + "They eat.\n\n").encode() * 200)
    source = put(f"{remote}/a.txt.gz", whole[:-20])
    result = run("corpus", "build", source, "-o", tmp_path, "--workers", 1)
    assert result.code == 2
    assert result.err.splitlines()[-1].startswith(f"error: {source}: Compressed file ended")
    assert sum(len(store.read_shard(path)) for path in store.written(tmp_path)) >= 100


def test_a_full_disk_stops_the_build_and_a_rerun_ends_it(remote, run, tmp_path, monkeypatch):
    def fill(table, scratch, **options):
        if scratch.name.endswith("2.parquet"):
            scratch.write_bytes(b"PAR1")
            raise OSError(errno.ENOSPC, "Error writing bytes to file")
        write(table, scratch, **options)

    write, command = store.pq.write_table, ["corpus", "build", put(f"{remote}/a.txt", TEXT.encode()), "-o", tmp_path]
    with monkeypatch.context() as patch:
        patch.setattr(store.pq, "write_table", fill)
        result = run(*command, "--workers", 1)
    assert result.code == 2
    assert result.err.endswith(f"error: {store.shard_path(tmp_path, 2)}: No space left on device\n")
    assert storage.names(tmp_path) == ["corpus.json", "shard-000000.parquet", "shard-000001.parquet"]
    assert run(*command, "--workers", 1).code == 0
    assert len(list(store.sentences(tmp_path))) == 12


@pytest.mark.parametrize("command", [("corpus", "build"), ("train", "events")])
def test_without_ray_the_flag_names_the_extra(run, tmp_path, monkeypatch, command):
    if command[0] == "train":
        pytest.importorskip("torch", reason="needs the train extra")
    monkeypatch.setitem(sys.modules, "ray", None)
    result = run(*command, tmp_path / "a.txt", "-o", tmp_path / "out", "--ray", "127.0.0.1:1")
    assert result.code == 2
    assert 'pip install ".[cluster]"' in result.err
    assert not list(tmp_path.iterdir())
