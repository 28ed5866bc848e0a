import lzma
from collections import Counter
from itertools import islice

import pytest

import rolecast
from rolecast.corpus import build, store
from rolecast.events.samples import corpus_events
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
