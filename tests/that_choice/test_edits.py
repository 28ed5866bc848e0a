import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecast.that_choice import edits, sources
from rolecast.that_choice.api import suggest_that
from rolecast.that_choice.table import Scored


def flipped(text):
    """With every clause confidently predicted the other way."""
    clauses = [Scored(s, c, float(not c.has_that), {}) for s, own in sources.loads(text) for c in own]
    return edits.apply(text, clauses)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She said that we won.  He said we lost.", "She said we won.  He said that we lost."),
        ("She said that\r\nwe won.\r\n", "She said\r\nwe won.\r\n"),
        ("She said\nthat we won.", "She said\nwe won."),
        ("She said\nthat\nwe won.", "She said\nwe won."),
        ("\ufeffZoë 🙂 said\nwe won.", "\ufeffZoë 🙂 said\nthat we won."),
        ("She said “serious” errors were made.", "She said that “serious” errors were made."),
        ("She said $5 was enough.", "She said that $5 was enough."),
        ("I THINK WE WON.", "I THINK THAT WE WON."),
        ("Who do you think left?", "Who do you think left?"),
        ("She said that “we won.”", "She said that “we won.”"),
        ("She said we won and that he lost.", "She said that we won and that he lost."),
    ],
)
def test_only_the_word_and_its_space_change(text, expected):
    assert flipped(text) == expected


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["I know that it works.", "We hope you agree.", "That is all."])), st.data())
def test_two_changes_give_the_text_back(sentences, data):
    text = "".join(sentence + data.draw(st.sampled_from([" ", "\r\n", "\n\n", "\t "])) for sentence in sentences)
    assert flipped(flipped(text)) == text


def test_suggestions_show_the_change_and_its_reasons():
    rows = suggest_that(
        "Good.\nI guess that I was wrong. The study shows in detail the risk has grown.", confidence=0.7
    )
    assert rows[["line", "change"]].to_numpy().tolist() == [[2, "remove"], [2, "add"]]
    assert (rows["before"][0], rows["after"][0]) == ("I guess that I was wrong.", "I guess I was wrong.")
    assert "guess” is usual without “that”" in rows["reasons"][0]
    assert "separated from “shows”" in rows["reasons"][1]
