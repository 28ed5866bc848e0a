import json
import lzma
from collections import Counter
from itertools import islice

import pytest

import rolecast
from rolecast.corpus import build, guard, store
from rolecast.events.samples import corpus_events
from rolecast.formats import storage
from rolecast.reader.api import sentences
from rolecast.reader.passages import Passage

TEXTS = {
    "a.txt": "\ufeffThe chef cut the bread with a knife.\r\n\r\nShe used a saw to cut the plank. It fell.\r\n" * 3,
    "b.txt.xz": "They gave up the search.\n\nOwls hunt mice.\n\n" * 3,
}


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "SHARD_CHARACTERS", 100)
    (tmp_path / "a.txt").write_bytes(TEXTS["a.txt"].encode())
    (tmp_path / "b.txt.xz").write_bytes(lzma.compress(TEXTS["b.txt.xz"].encode()))
    return [tmp_path / name for name in TEXTS]


@pytest.fixture
def corpus(files, tmp_path):
    rolecast.build_corpus(files, tmp_path / "corpus", workers=1)
    return tmp_path / "corpus"


def test_rows_keep_the_whole_analysis_and_their_place(corpus, files):
    stored = list(store.sentences(corpus))
    for sentence in stored:
        assert TEXTS[sentence.document.partition(":")[0]][sentence.start :].startswith(sentence.text)
    own = [(s.start, s.line, s.tokens, s.predicates, s.events) for s in stored if s.document.startswith("a.txt")]
    assert own == [(s.start, s.line, s.tokens, s.predicates, s.events) for s in sentences(files[0])]


def test_a_stopped_build_resumes_with_two_workers(corpus, files):
    whole, (first, second, *_) = list(store.sentences(corpus)), store.shards(corpus)
    second.unlink()
    (corpus / f".1.{second.name}").write_bytes(b"half")
    with pytest.raises(rolecast.ModelError, match="run `corpus build` again"):
        store.shards(corpus)
    written = first.stat().st_mtime_ns
    rolecast.build_corpus(files, corpus, workers=2)
    assert list(store.sentences(corpus)) == whole
    assert first.stat().st_mtime_ns == written
    assert not list(corpus.glob(".*"))


def test_other_content_is_never_overwritten(run, corpus, files, tmp_path):
    assert "other sources" in run("corpus", "build", files[0], "-o", corpus).err
    assert "holds no corpus" in run("corpus", "build", files[0], "-o", tmp_path).err
    assert run("corpus", "build", tmp_path / "none.txt", "-o", tmp_path / "new").code == 2
    assert "a folder; name its files" in run("corpus", "build", tmp_path, "-o", tmp_path / "new").err
    assert not (tmp_path / "new").exists()


def test_a_build_is_not_resumed_under_other_rules(run, corpus, files, monkeypatch):
    monkeypatch.setattr(build.models, "rules_digest", lambda *packages: "edited")
    assert "another version of rolecast" in run("corpus", "build", *files, "-o", corpus).err


def test_the_opening_is_a_fair_sample():
    def stream(name, count):
        return (Passage("x" * 10, f"{name}:{n}", 0, 1) for n in range(count)), count

    opening = islice(build.interleaved([stream("a", 900), stream("b", 100)]), 100)
    assert Counter(unit.document[0] for unit in opening) == {"a": 90, "b": 10}


def test_events_for_training(corpus):
    events = [event for split in ("train", "dev", "test") for event in corpus_events(corpus, split)]
    assert {"agent": "chef", "verb": "cut", "patient": "bread", "instrument": "knife"} in events
    assert {"agent": "she", "instrument": "saw", "verb": "cut", "patient": "plank"} in events
    assert {"agent": "they", "verb": "give up", "patient": "search"} in events


def test_the_papers_events_have_propbanks_roles_and_no_implied_instrument(corpus):
    events = [event for split in ("train", "dev", "test") for event in corpus_events(corpus, split, propbank=True)]
    assert {"agent": "she", "verb": "cut", "patient": "plank"} in events
    assert {"agent": "she", "verb": "use", "patient": "saw", "other": "cut"} in events


def test_query(corpus):
    found = rolecast.query_corpus(corpus, verb="Cut", role="ARGM-MNR", examples=2)
    line = ["cut", "instrument", "knife", 3, "The chef cut the bread [with a knife]."]
    assert found.iloc[:, :5].to_numpy().tolist() == [line, line]
    assert rolecast.query_corpus(corpus, verb="knit").empty


def test_a_damaged_shard_is_named(run, corpus):
    store.shards(corpus)[1].write_bytes(b"PAR1")
    result = run("corpus", "query", corpus, "--verb", "cut")
    assert result.code == 2
    assert "shard-000001.parquet: the shard is damaged" in result.err


def rewrite_manifest(corpus, *dropped):
    content = {key: value for key, value in store.manifest(corpus).items() if key not in dropped}
    (corpus / store.MANIFEST).write_text(json.dumps(content))


@pytest.mark.parametrize("dropped", [(), ("digests",), ("digests", "shards")], ids=["new", "older", "older unfinished"])
def test_an_edit_that_keeps_the_size_is_noticed(run, corpus, files, dropped):
    rewrite_manifest(corpus, *dropped)
    before = {path.name: path.read_bytes() for path in corpus.iterdir()}
    files[0].write_bytes(files[0].read_bytes().replace(b"bread", b"steak"))
    result = run("corpus", "build", *files, "-o", corpus, "--workers", 1)
    assert (result.code, "has changed since this corpus was begun" in result.err) == (2, True)
    assert {path.name: path.read_bytes() for path in corpus.iterdir()} == before


def test_an_unfinished_corpus_gives_no_counts_and_resumes_without_digests(run, corpus, files):
    whole = list(store.sentences(corpus))
    store.shards(corpus)[-1].unlink()
    rewrite_manifest(corpus, "digests", "shards")
    for command in (["corpus", "query", corpus, "--verb", "cut"], ["that", corpus]):
        result = run(*command)
        assert (result.code, result.out, "the corpus is unfinished" in result.err) == (2, "", True)
    with pytest.warns(rolecast.RolecastWarning, match="unfinished"):
        assert store.shards(corpus)  # enough to train on
    rolecast.build_corpus(files, corpus, workers=1)
    assert list(store.sentences(corpus)) == whole


def test_a_second_build_is_kept_out(files, tmp_path):
    def run_with_a_rival(jobs, model, workers):
        with pytest.raises(rolecast.InputError, match="another `corpus build` is writing"):
            rolecast.build_corpus(files[1:], tmp_path / "corpus", workers=1)
        yield from build.run_locally(jobs, model, workers)

    build.build_with(run_with_a_rival, files[:1], tmp_path / "corpus", build.Settings(), 1, None)
    assert {s.document.partition(":")[0] for s in store.sentences(tmp_path / "corpus")} == {"a.txt"}
    assert not (tmp_path / "corpus" / guard.LOCK).exists()


def test_a_rival_in_a_store_without_locks_is_noticed(files, tmp_path):
    def run_with_a_rival(jobs, model, workers):
        yield from build.run_locally(jobs, model, workers)
        store.write_shard(store.shard_path(folder, 0), [store.to_batch(rolecast.read("It rained."))])

    folder = (tmp_path / "corpus").as_uri()
    with pytest.raises(rolecast.InputError, match="wrote here too"):
        build.build_with(run_with_a_rival, files, folder, build.Settings(), 1, None)
    assert storage.names(folder)
    assert "shards" not in store.manifest(folder)


def test_a_limit_of_words_ends_in_a_complete_corpus(run, files, tmp_path):
    assert run("corpus", "build", *files, "-o", tmp_path / "few", "--words", 20, "--workers", 1).code == 0
    stored = list(store.sentences(tmp_path / "few"))
    assert 20 <= sum(len(sentence.text.split()) for sentence in stored) < 40
    assert {sentence.document.partition(":")[0] for sentence in stored} == set(TEXTS)
    assert "other words" in run("corpus", "build", *files, "-o", tmp_path / "few").err


def test_each_line_can_be_a_sentence(run, tmp_path):
    (path := tmp_path / "a.txt").write_text("It rained. We left\nand they stayed\n")
    assert run("corpus", "build", path, "-o", tmp_path / "c", "--lines", "--workers", 1).code == 0
    assert [s.text for s in store.sentences(tmp_path / "c")] == ["It rained. We left", "and they stayed"]


def test_a_build_that_fails_at_once_leaves_no_folder(run, tmp_path):
    (path := tmp_path / "a.txt").write_text("\n")
    assert run("corpus", "build", path, "-o", tmp_path / "c").code == 2
    assert not (tmp_path / "c").exists()
