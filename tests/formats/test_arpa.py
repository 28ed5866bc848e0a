import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.core.errors import InputError
from rolecast.formats import arpa
from rolecast.lm.language import LanguageModels
from rolecast.lm.trigram import Trigram

MODEL = """made by another tool

\\data\\
ngram 1=4
ngram 2=2

\\1-grams:
-1\t</s>
-inf\t<s>\t-0.5
-0.5 fish -0.25
-0.75\t10\u00a0000

\\2-grams:
-0.125\t<s> fish
-0.25\tfish </s>

\\end\\
"""


def load(text):
    return Trigram.from_arpa(arpa.load(text.split("\n"), "m.arpa"))


@pytest.mark.parametrize("text", [MODEL, MODEL.replace("\n", "\r\n")])
def test_a_bigram_model_backs_off(text):
    assert load(text).score(["fish", "fish", "10\u00a0000"]) == [-0.125, -0.75, -1, -1]
    assert load(text).score(["fowl"]) == [-99.5, -1]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\\data\\", "", "not an ARPA model"),
        ("\\end\\", "", "cut short"),
        ("2=2", "2=3", "line 17: fewer 2-grams"),
        ("1=4", "1=3", "line 11: more 1-grams"),
        ("2=2", "2=900000000", "line 5: the limit is 20,000,000"),
        ("-0.125", "nan", "line 14: expected a log probability"),
        ("-0.125", "0.5", "line 14: expected a log probability"),
        ("-0.25\n", "inf\n", "line 10: expected a log probability"),
        ("<s> fish", "fish", "line 14: expected a log probability, 2 word"),
        ("<s> fish", "<s> fowl", "line 14: '<s> fowl' has a context or word that is not listed"),
        ("<s> fish", "fish </s>", "line 15: 'fish </s>' is listed twice"),
        ("\\2-grams", "\\3-grams", r"line 13: expected \\2-grams"),
    ],
)
def test_faults_name_their_line(old, new, message):
    with pytest.raises(InputError, match=message):
        load(MODEL.replace(old, new))


def test_a_higher_order_is_refused():
    with pytest.raises(InputError, match="the limit is a trigram model"):
        load(MODEL.replace("2=2", "2=2\nngram 3=0\nngram 4=0").replace("\\end", "\\3-grams:\n\\4-grams:\n\\end"))


@given(st.integers(0, len(MODEL)), st.integers(0, 12), st.text("\\-01e.\n\t <s>=", max_size=6))
def test_damage_gives_a_model_or_an_input_error(place, cut, inserted):
    with contextlib.suppress(InputError):
        assert len(load(MODEL[:place] + inserted + MODEL[place + cut :]).score(["fish"])) == 2


WITH_UNKNOWN = MODEL.replace("1=4", "1=5").replace("-0.5 fish", "-2 <unk>\n-0.5 fish")


@pytest.mark.parametrize("markers", [["<unk>"], ["<unk>", "<s>", "</s>"]])
def test_markers_may_be_in_capitals(markers):
    text = WITH_UNKNOWN
    for marker in markers:
        text = text.replace(marker, marker.upper())
    assert load(text).score(["fowl"]) == [-2.5, -1]
    assert load(text).score(["fish"]) == [-0.125, -0.25]


@pytest.mark.parametrize(
    ("text", "unknown", "warning"),
    [
        (WITH_UNKNOWN.replace("<unk>", "<UNK>").replace("fish", "FISH"), -2.5, ""),
        (MODEL, -99.5, "has no <unk>"),
        (WITH_UNKNOWN.replace("10\u00a0000", "Fish"), -2.5, "'Fish' and any like it will never be used"),
    ],
)
def test_an_imported_model_knows_its_words_or_says_why_not(run, tmp_path, text, unknown, warning):
    (tmp_path / "m.arpa").write_text(text, "utf-8")
    result = run("train", "lm", "--from-arpa", tmp_path / "m.arpa", "-o", tmp_path / "model")
    assert (result.code, warning in result.err, "warning" in result.err) == (0, True, bool(warning))
    words = LanguageModels.load(tmp_path / "model").trigrams[0]
    assert (words.score(["fish"]), words.score(["fowl"])[0]) == ([-0.125, -0.25], unknown)
