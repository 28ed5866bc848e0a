import pytest

from rolecast.core.errors import InputError
from rolecast.realizer.api import say
from rolecast.that_choice.relatives.chooser import RelativeChooser

SENT = """(s / send :tense past {} :subj (w / we :place -1) :obj (b / box :det def :place 1)
    :mod (r / Rome :prep "to" :place {}) :mod (o / Oslo :prep "from" :place {}))"""
RELATIVE = "(l / like :subj (i / I) :obj (b / book :det def :rel (w / write :tense past :subj (s / she) :obj b)))"


@pytest.mark.parametrize(
    ("to", "source", "sentence"),
    [
        (2, 3, "We sent the box to Rome from Oslo."),
        (3, 2, "We sent the box from Oslo to Rome."),
        (2, -2, "From Oslo we sent the box to Rome."),
    ],
)
def test_places_fix_the_order(to, source, sentence):
    assert say(SENT.format("", to, source))[0].text.replace(",", "") == sentence


def test_a_form_with_places_can_be_made_passive_or_a_question():
    passive, question = (say(SENT.format(change, 2, 3))[0].text for change in (":voice passive", ":mood question"))
    assert passive.startswith("The box was sent")
    assert passive.index("to Rome") < passive.index("from Oslo")
    assert question == "Did we send the box to Rome from Oslo?"


def test_other_orders_follow_as_alternatives():
    (said,) = say(SENT.format("", 2, 3), n=6)
    assert "We sent the box from Oslo to Rome." in [other.text for other in said.alternatives]
    assert said.score == say(SENT.format("", 2, 3))[0].score > said.alternatives[0].score


@pytest.mark.parametrize("place", ["0", "first", "1.5"])
def test_a_place_is_a_whole_number(place):
    with pytest.raises(InputError, match=":place must be a whole number"):
        say(SENT.format("", place, 3))


@pytest.mark.parametrize(("p_that", "word"), [(0.99, "that "), (0.01, "")])
def test_the_relative_chooser_decides_an_optional_that(monkeypatch, p_that, word):
    asked = []
    monkeypatch.setattr(RelativeChooser, "p_that", lambda _, words, **at: asked.append((words, at)) or p_that)
    assert say(RELATIVE)[0].text == f"I like the book {word}she wrote."
    words, at = asked[0]
    assert [form for form, _ in words[at["noun"] : at["stop"]]] == ["book", "she", "wrote"]
    assert (at["onset"], at["subject"], at["lemma"]) == (4, (4, 5), "book")


def test_always_and_never_hold_for_relative_clauses():
    assert say(RELATIVE, that="always")[0].text == "I like the book that she wrote."
    assert say(RELATIVE, that="never")[0].text == "I like the book she wrote."
