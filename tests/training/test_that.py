import itertools
import json

import numpy as np
import pytest
from scipy import special

from rolecast.corpus import store
from rolecast.lm.language import LanguageModels, fold_of
from rolecast.ranking import logistic
from rolecast.reader.reader import Reader
from rolecast.that_choice.api import that
from rolecast.training import lm
from rolecast.training.that_choice import corpus, recipe

SPEAKERS = ["I", "We", "They", "The farmers", "Her friends"]
CLAUSES = ["it is late", "the river has risen", "we need help", "she was right", "prices will fall", "he has left"]
# The opposite of ordinary usage, so that only learning can get it right.
PERVERSE = [
    f"{speaker} {verb} {clause}."
    for speaker, clause, verb in itertools.product(SPEAKERS, CLAUSES, ["think that", "guess that", "argue", "conclude"])
]
PROBE = "You think the shop is shut. Experts conclude the shop is shut."


@pytest.fixture(scope="module")
def small_corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    documents = [f"{sentence} Word{n} word{n} word{n}." for n, sentence in enumerate(PERVERSE)]
    store.write_shard(store.shard_path(folder, 0), [store.to_batch(Reader.load().read("\n\n".join(documents)))])
    store.write_manifest(folder, {"shards": 1})
    return folder


def test_logistic_regression_recovers_its_weights():
    generator = np.random.default_rng(0)
    x = generator.standard_normal((5000, 2), np.float32)
    labels = (generator.random(5000) < special.expit(1 + x @ [2, -1])).astype(np.float32)
    assert logistic.fit(x, labels, 0.1, start=1.0) == pytest.approx([2, -1], abs=0.15)


def test_no_language_model_has_seen_the_clauses_that_it_scores(small_corpus, tmp_path, monkeypatch):
    lm.train([small_corpus], tmp_path)
    seen = []
    monkeypatch.setattr(corpus.Table, "add", lambda _, examples, lms, verbs: seen.append((examples, lms)))
    corpus.tabulate(lm.shards([small_corpus], corpus.COLUMNS), LanguageModels.load(tmp_path), Reader.load())
    assert sum(len(examples) for examples, _ in seen) > 100
    for examples, lms in seen:
        known = {f"text:{int(word[4:]) + 1}" for word in lms.trigrams[0].words if word[4:].isdigit()}
        assert known
        assert not known & {example.document for example in examples}
        assert 0 not in map(fold_of, known)


def test_a_corpus_gives_the_rows_of_its_text(small_corpus):
    columns = ["sentence", "has_that", "verb"]
    assert that(small_corpus)[columns].equals(that(" ".join(PERVERSE))[columns])


def test_training_from_a_corpus(run, small_corpus, tmp_path):
    assert run("train", "lm", small_corpus, "-o", tmp_path).code == 0
    result = run("train", "that", small_corpus, "--model", tmp_path, "-o", tmp_path)
    assert result.code == 0, result.err
    rows = that(PROBE, model=tmp_path)
    assert rows["p_that"].round().tolist() == (rows["paper_margin"] > 0).tolist() == [1, 0]


def test_the_relative_chooser_is_trained_and_adapted_by_the_same_recipe(run, tmp_path):
    nouns = ["thing that", "way that", "house", "letter"]  # again the opposite of ordinary usage
    clauses = ["I wanted", "you liked", "we found", "she saw", "they made", "he showed us"]
    texts = [
        f"{start} the {noun} {clause}."
        for start in ("This is", "It was", "I like", "We lost", "Here is")
        for clause in clauses
        for noun in nouns
    ]
    (tmp_path / "a.txt").write_text("\n\n".join(texts))
    store.write_shard(store.shard_path(tmp_path, 0), [store.to_batch(Reader.load().read("\n\n".join(texts)))])
    store.write_manifest(tmp_path, {"shards": 1})
    for name, source in (("trained", [tmp_path]), ("adapted", ["--adapt", tmp_path / "a.txt"])):
        result = run("train", "that", "--relative", *source, "-o", tmp_path / name)
        assert result.code == 0, result.err
        rows = that("I know the way you came. I sold the house you built.", relative=True, model=tmp_path / name)
        assert rows["p_that"].round().tolist() == [1, 0]
        assert [part.name for part in (tmp_path / name).iterdir()] == ["relative"]


def test_the_perceptron_gets_an_even_sample_of_a_large_corpus(small_corpus, monkeypatch):
    seen = []
    monkeypatch.setattr(recipe, "PAPER_CLAUSES", 10)
    monkeypatch.setattr(recipe.Table, "train_paper", lambda _, rows, seed: seen.extend(rows))
    recipe.fit(recipe.prepare([small_corpus], None, "utf-8", []), None, 0)
    assert len(seen) == 10
    assert max(seen) > 0.9 * len(PERVERSE)


def test_adapting_follows_a_house_style(run, tmp_path):
    (tmp_path / "style.txt").write_text(" ".join(PERVERSE))
    assert run("train", "that", "--adapt", tmp_path / "style.txt", "-o", tmp_path / "model").code == 0
    assert that(PROBE)["p_that"].round().tolist() == [0, 1]
    assert that(PROBE, model=tmp_path / "model")["p_that"].round().tolist() == [1, 0]
    figures = json.loads((tmp_path / "model" / "that" / "manifest.json").read_text())["settings"]["adapted"]
    assert figures["accuracy_before"] < 0.5 < figures["accuracy_cross_validated"]


def test_too_little_text_is_refused(run, tmp_path):
    (tmp_path / "style.txt").write_text(PROBE)
    result = run("train", "that", "--adapt", tmp_path / "style.txt", "-o", tmp_path / "model")
    assert (result.code, (tmp_path / "model").exists()) == (2, False)
    assert "found 2 complement clauses, and adapting needs 10" in result.err
    assert "--adapt" in run("train", "that", tmp_path / "style.txt", "-o", tmp_path / "model").err


def test_language_models_go_out_and_come_back_as_arpa(run, small_corpus, tmp_path):
    first, second, arpa = (tmp_path / name for name in ("first", "second", "arpa"))
    assert run("train", "lm", small_corpus, "-o", first, "--to-arpa", arpa).code == 0
    assert run("train", "lm", "--from-arpa", arpa / "word.arpa", "-o", second).code == 0
    words = ["we", "think", "that", "it", "is", "new"]
    before, after = (LanguageModels.load(model).trigrams[0].score(words) for model in (first, second))
    assert after == pytest.approx(before, abs=1e-5)
    assert run("train", "lm", small_corpus).code == 2
