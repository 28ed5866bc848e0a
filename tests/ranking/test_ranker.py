import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.core.errors import RolecastWarning
from rolecast.lm.kneser_ney import Size, Text, estimate
from rolecast.lm.language import LanguageModels, symbols
from rolecast.ranking import perceptron
from rolecast.ranking.ranker import Candidate, Ranker


def tagged(text):
    return [tuple(word.split("/")) for word in text.split()]


def estimated(*texts):
    columns = [[[symbols(word)[kind] for word in tagged(text)] for text in texts * 2] for kind in range(3)]
    return LanguageModels([estimate(Text(column), Size()) for column in columns])


LMS = estimated("Ann/NNP saw/VBD 3/CD cats/NNS", "the/DT cats/NNS slept/VBD")
GOOD, BAD = (Candidate(tagged(text)) for text in ("Bo/NNP saw/VBD 12/CD cats/NNS", "cats/NNS 12/CD Bo/NNP saw/VBD"))


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        (("Lima", "NNP"), ("lima", "<name>", "NNP")),
        (("March", "NNP"), ("march", "<month>", "NNP")),
        (("march", "VB"), ("march", "march", "VB")),
        (("Cafe\u0301", "NN"), ("caf\u00e9", "caf\u00e9", "NN")),
        (("1984", "CD"), ("1984", "<year>", "CD")),
        (("2 000", "CD"), ("2_000", "<number>", "CD")),
        (("’s", "POS"), ("'s", "'s", "POS")),
        (("</s>", "SYM"), ("<unk>", "<unk>", "SYM")),
    ],
)
def test_what_each_model_sees(word, expected):
    assert symbols(word) == expected


def test_the_language_models_alone_prefer_english_and_ties_ignore_the_order_given():
    assert [candidate for _, candidate in Ranker(LMS).rank([BAD, GOOD])] == [GOOD, BAD]
    assert Ranker(LMS, {}).rank([BAD, GOOD]) == Ranker(LMS, {}).rank([GOOD, BAD])


@given(st.permutations(GOOD.words), st.randoms(use_true_random=False))
def test_the_score_from_steps_is_the_features_times_the_weights(words, generator):
    candidate = Candidate(words, {"rule": 2})
    features = Ranker(LMS).features(candidate)
    weights = {name: generator.uniform(-1, 1) for name in features}
    assert Ranker(LMS, weights).score(candidate) == pytest.approx(perceptron.dot(weights, features), abs=1e-9)


def test_a_trained_ranker_overrules_the_language_models_and_is_kept(tmp_path):
    LMS.save(tmp_path, {})
    lms = LanguageModels.load(tmp_path)
    weights = perceptron.train([([Ranker(lms).features(c) for c in (GOOD, BAD)], 1)], start={"lm:all": 1})
    Ranker(lms, weights).save(tmp_path, {})
    assert Ranker.load(tmp_path).rank([GOOD, BAD])[0][1] is BAD
    estimated("dogs/NNS bark/VBP").save(tmp_path, {})
    with pytest.warns(RolecastWarning, match="another lm model"):
        Ranker.load(tmp_path)
