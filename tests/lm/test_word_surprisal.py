import math
import sys

import pytest

from rolecast.core.errors import ModelError
from rolecast.lm.language import LanguageModels
from rolecast.lm.sentence_starts import sentences_of
from rolecast.lm.word_surprisal import word_surprisals


def bits(tokens):
    return [-score * math.log2(10) for score in LanguageModels.load().trigrams[0].score(tokens.split())]


def test_a_word_costs_what_its_tokens_do():
    (found,) = word_surprisals([["She", "didn’t", "eat,", "though."]])
    she, did, negation, eat, comma, though, stop, _ = bits("she did n't eat , though .")
    assert found == pytest.approx([she, did + negation, eat + comma, though + stop])


def test_each_sentence_starts_afresh():
    (found,) = word_surprisals([["It", "rained.", "We", "left."]])
    assert sum(found) == pytest.approx(sum(bits("it rained .")) + sum(bits("we left .")[:-1]))


def test_a_word_that_the_trigram_lacks_is_more_surprising_than_a_rare_one_that_it_has():
    rare, unknown = word_surprisals([["She", "saw", "the", noun] for noun in ("walrus", "flurble")])
    assert "walrus" in LanguageModels.load().trigrams[0].ids
    assert unknown[-1] > rare[-1]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Mr. J. Smith left.", "Why?", "“Go,” he said."],
        ["She moved to the U.S.", "Then it rained... Slowly."],
        ['"Stop!" she cried.', "It did."],
    ],
)
def test_sentence_starts(sentences):
    assert [" ".join(words) for words in sentences_of(" ".join(sentences).split())] == sentences


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.delitem(sys.modules, "rolecast.lm.causal", raising=False)
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(ModelError, match=r'pip install "\.\[lm\]"'):
        word_surprisals([["Hello"]], "openai-community/gpt2")
