import io
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.formats import arpa
from rolecast.lm import packing
from rolecast.lm.kneser_ney import Size, Text, estimate
from rolecast.lm.trigram import NO_HISTORY, START, Trigram

texts = st.lists(st.lists(st.sampled_from("abcdef"), max_size=8), min_size=1, max_size=25)
sizes = st.builds(Size, st.integers(0, 7), st.integers(0, 40), st.integers(0, 60))


def zipf(seed, sentences):
    generator, words = random.Random(seed), [f"w{n}" for n in range(300)]
    weights = [1 / (n + 1) ** 1.2 for n in range(300)]
    return [generator.choices(words, weights, k=generator.randint(1, 12)) for _ in range(sentences)]


def as_arpa(model):
    stream = io.StringIO()
    arpa.dump(model.to_arpa(), stream)
    return stream.getvalue()


@pytest.fixture(scope="module")
def model():
    return estimate(Text(zipf(0, 2000)), Size(250, 3000, 2000))


@given(texts, sizes)
def test_every_history_gives_a_distribution_and_both_scorers_agree(text, size):
    model = estimate(Text(text), size)
    count = len(model.words)
    first, second, word = np.indices((count + 1, count + 1, count)).reshape(3, -1) - np.array([[1], [1], [0]])
    scores = model.steps(first, second, word)
    assert (10**scores).reshape(-1, count).sum(1) == pytest.approx(1, abs=1e-4)
    assert list(map(model.step, first.tolist(), second.tolist(), word.tolist())) == pytest.approx(scores, abs=1e-5)


def test_kneser_ney_worked_by_hand():
    model = estimate(Text([["a", "b"], ["a", "b"], ["b", "a"]]), Size())
    a, b = model.ids["a"], model.ids["b"]
    # Discounts are 0.5 and 1. Each of a, b and </s> follows two kinds of word; <unk> is the fourth outcome.
    unigram = (2 - 1) / 6 + 3 / 6 / 4
    bigram = (1 - 0.5) / 2 + 1 / 2 * unigram
    trigram = (2 - 1) / 2 + 1 / 2 * bigram
    scores = [model.step(*history, b) for history in ((NO_HISTORY, NO_HISTORY), (NO_HISTORY, a), (START, a))]
    assert scores == pytest.approx(np.log10([unigram, bigram, trigram]))


def test_pruning_keeps_to_its_size(model):
    assert len(model.words) == 253
    assert 1000 < len(model.orders[1].keys) <= 3000
    assert 1000 < len(model.orders[2].keys) <= 2000


def test_perplexity_is_that_of_the_sentences_scores(model):
    sentences = zipf(1, 30)
    scores = [score for sentence in sentences for score in model.score(sentence)]
    assert model.perplexity(Text(sentences).encode(model)) == pytest.approx(10 ** -np.mean(scores), rel=1e-5)


def test_scores_are_kenlms(model, tmp_path):
    kenlm = pytest.importorskip("kenlm")
    (tmp_path / "model.arpa").write_text(as_arpa(model))
    theirs = kenlm.Model(str(tmp_path / "model.arpa"))
    for sentence in [*zipf(1, 200), ["unseen", "w0", "unseen"], []]:
        expected = [score for score, _, _ in theirs.full_scores(" ".join(sentence))]
        assert model.score(sentence) == pytest.approx(expected, abs=1e-5)


def test_arpa_and_the_packed_form_keep_the_scores(model, tmp_path):
    packing.save(model, tmp_path, "word")
    packed, read = packing.load(tmp_path, "word"), Trigram.from_arpa(arpa.load(as_arpa(model).splitlines()))
    for sentence in zipf(2, 100):
        assert read.score(sentence) == pytest.approx(model.score(sentence), abs=1e-5)
        assert packed.score(sentence) == pytest.approx(model.score(sentence), abs=0.03)


@given(texts, sizes)
def test_the_packed_form_keeps_every_ngram(tmp_path_factory, text, size):
    model, folder = estimate(Text(text), size), tmp_path_factory.getbasetemp()
    packing.save(model, folder, "small")
    assert packing.load(folder, "small").to_arpa() == model.to_arpa()
