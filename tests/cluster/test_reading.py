import random
import socket

import pytest

import rolecast
from rolecast.corpus import build, store

SHARD = 1200
SETUP = f"from rolecast.corpus import build; build.SHARD_CHARACTERS = {SHARD}"
DOCUMENTS = 400


def rows(corpus):
    return [row for shard in store.written(corpus) for row in store.read_shard(shard).to_pylist()]


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    rng, path = random.Random(0), tmp_path_factory.mktemp("text") / "a.txt"
    words = (["chef", "owl", "poet"], ["cut", "found", "hid"], ["bread", "mice", "letters"])
    path.write_text(
        "".join("The {} {} the {}. It was day {}.\n\n".format(*map(rng.choice, words), n) for n in range(DOCUMENTS))
    )
    return path


@pytest.fixture(scope="module")
def local(text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "SHARD_CHARACTERS", SHARD)
        rolecast.build_corpus([text], text.parent / "corpus", workers=1)
    found = rows(text.parent / "corpus")
    assert len({row["document"] for row in found}) == DOCUMENTS
    return found


def finish(driver):
    messages = driver.communicate(timeout=300)[1]
    assert driver.returncode == 0, messages


def test_an_address_without_a_cluster_is_refused_at_once(cluster, text, tmp_path, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for address, cause in [(f"127.0.0.1:{closed.getsockname()[1]}", "refused"), ("local", "HOST:PORT")]:
            monkeypatch.setattr(cluster, "address", address)
            driver = cluster.drive("", "corpus", "build", text, "-o", tmp_path)
            (message,) = driver.communicate(timeout=300)[1].splitlines()
            assert driver.returncode == 2
            assert cause in message


def test_a_killed_worker_loses_and_doubles_nothing(cluster, text, local, tmp_path):
    driver = cluster.drive(SETUP, "corpus", "build", text, "-o", tmp_path)
    busy = cluster.until(lambda: len(found := cluster.workers("_read")) == 2 and found)
    assert busy[0].ppid() != busy[1].ppid()  # one on each node
    cluster.until(lambda: store.written(tmp_path))
    cluster.until(lambda: cluster.workers("_read"))[0].kill()
    assert "shards" not in store.manifest(tmp_path)
    finish(driver)
    assert rows(tmp_path) == local


def test_a_killed_driver_goes_on_from_its_shards(cluster, text, local, tmp_path):
    command = ["corpus", "build", text.as_uri(), "-o", tmp_path.as_uri()]
    driver = cluster.drive(SETUP, *command)
    kept = {shard: shard.stat().st_mtime_ns for shard in cluster.until(lambda: store.written(tmp_path))}
    driver.kill()
    driver.communicate()
    assert "shards" not in store.manifest(tmp_path)
    finish(cluster.drive(SETUP, *command))
    assert rows(tmp_path) == local
    assert kept == {shard: shard.stat().st_mtime_ns for shard in kept}
    assert not list(tmp_path.glob(".*"))


def test_a_full_disk_stops_the_build_and_finished_shards_stay(cluster, text, local, tmp_path):
    driver = cluster.drive(SETUP, "corpus", "build", text, "-o", tmp_path, "--workers", 1)
    cluster.until((tmp_path / store.MANIFEST).exists)
    (full := store.shard_path(tmp_path, 3)).symlink_to("/dev/full")
    messages = driver.communicate(timeout=300)[1]
    assert driver.returncode == 2
    assert messages.splitlines()[-1] == f"error: {full}: No space left on device"
    assert "Traceback" not in messages
    full.unlink(missing_ok=True)
    assert len(store.written(tmp_path)) == 3
    assert (kept := rows(tmp_path)) == local[: len(kept)]
