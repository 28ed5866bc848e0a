import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rolecast
from rolecast.events import beginnings
from rolecast.events.incremental import WINDOW, incremental
from rolecast.events.model import EventModel, Item
from rolecast.reader.reader import Reader

WORDS = (
    "The the a baker dog bread knife. boy she it was had sliced gave chased raced fell. with by which that and up "
    "didn't Mr. J. Smith's \"Stop!\" well-known quickly , . ( 1984 flurble ☕"
).split()
words = st.lists(st.sampled_from(WORDS), max_size=WINDOW + 6)


def last(text, **options):
    return incremental([text.split()], **options)[0][-1]


def readings(text):
    return next(beginnings.readings([tuple(text.split())], Reader.load()))


@settings(max_examples=20)
@given(words.filter(len), words, words)
def test_nothing_to_a_words_right_changes_its_score(beginning, one, other):
    def scores(*texts):
        found = rolecast.surprisal([" ".join(["So", *text]) for text in texts])
        return found[["surprisal", "event_surprisal"]][: len(beginning) + 1].to_numpy().tolist()

    assert scores(beginning) == scores(beginning + one, other)


def test_a_subject_scores_the_same_in_an_active_and_a_passive():
    found = rolecast.surprisal(["The baker sliced the bread.", "The baker was sliced."])
    assert found["event_surprisal"][1] == found["event_surprisal"][6]


def test_a_word_is_summed_over_the_roles_it_might_have():
    weights = readings("The baker")
    assert [(reading.role, reading.context) for reading in weights] == [("agent", ()), ("patient", ())]
    each = EventModel.load().score([Item({}, reading.role, "baker") for reading in weights], lemmas=True).surprisal
    expected = -math.log2(sum(weight * 2**-bits for weight, bits in zip(weights.values(), each, strict=True)))
    assert last("The baker").surprisal == pytest.approx(expected, abs=2e-3)


def test_an_object_may_turn_out_to_be_a_recipient():
    assert "recipient" in {reading.role for reading in readings("The teacher gave the boy")}


def test_an_embedded_verb_is_predicted_from_its_own_participants():
    (reading,) = readings("We learned which mouse the cat had chased")
    assert reading == ("verb", "chase", (("agent", "cat"), ("patient", "mouse")))
    assert last("We learned which mouse the cat had chased").surprisal < (
        last("We learned which cat the mouse had chased").surprisal
    )


def test_an_unknown_word_is_not_scored_as_a_common_one():
    made_up = last("The child ate the flurble")
    assert not made_up.known
    assert made_up.surprisal > last("The child ate the turnip").surprisal


def test_read_gives_the_same_scores_and_a_function_word_costs_its_frequency(run, tmp_path):
    (tmp_path / "a.txt").write_text("The baker sliced the bread")
    cells = [line.split("\t")[5] for line in run("read", tmp_path / "a.txt", "--incremental").out.splitlines()[1:]]
    found = rolecast.surprisal(["The baker sliced the bread"])
    assert [float(cell) for cell in cells if cell] == found["event_surprisal"][[1, 2, 4]].tolist()
    assert found["event_surprisal"][0] == pytest.approx((9 - found["frequency"][0]) * math.log2(10), abs=0.02)


def test_the_parts_of_a_word_are_summed_and_its_clitic_and_punctuation_are_free():
    def second(text):
        return rolecast.surprisal([text])["event_surprisal"][1]

    assert second("The dog") == second("The dog’s") == second("The dog!”")
    assert second("The dog-catcher") > second("The dog") + 5
    assert second("Well —") == 0
    assert second("I cannot") < 15
