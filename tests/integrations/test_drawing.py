import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

import rolecast
from rolecast.core.sentence import Event, Participant, Sentence, Token
from rolecast.integrations.drawing import MAX_SHOWN, That, draw, unknown_words
from rolecast.rater.model import UNRATED, Rating
from rolecast.reading import Sentences

TYPICAL = Rating(6.5, 6.0, 7.0, None)


def sentence(word="rain"):
    words = ["Ann", "said", "the", word, "fell"]
    said = [
        Participant("ARG0", "agent", "ann", 0, "Ann", (0, 1), 3.2),
        Participant("ARGM-PRP", "other", "fall", 4, f"the {word} fell", (2, 5)),
    ]
    fell = [Participant("ARG2", "other", word, 3, f"the {word}", (2, 4), -2.0)]
    return Sentence(
        " ".join(words), list(map(Token, words)), events=[Event("say", 1, "", said), Event("fall", 4, "", fell)]
    )


def texts(drawing, path):
    return [" ".join(node.text_content().split()) for node in html.fromstring(drawing).xpath(path)]


def test_a_sentence_is_prose_with_a_line_for_each_event_in_plain_words():
    drawing = draw(sentence(), TYPICAL, thats=[That(2, False, 0.25)])
    assert texts(drawing, "p") == ["Ann said (that) 25% the rain fell plausibility 6.5"]
    assert texts(drawing, "//li") == ["said agent Ann 3.2 purpose the rain fell", "fell other the rain -2.0"]


@pytest.mark.parametrize(
    ("plausibility", "marked"),
    [
        (6.0, []),
        (3.49, ["rain", "plausibility 3.4, unlikely"]),
        (1.5, ["rain", "plausibility 1.5, odd"]),
        (math.nan, []),
    ],
)
def test_colour_follows_plausibility_and_not_a_low_fit(plausibility, marked):
    drawing = draw(sentence(), Rating(plausibility, 1, 7, "rain"))
    assert texts(drawing, "//*[contains(@class, 'rc-odd') or contains(@class, 'rc-unlikely')]") == marked


def test_spacing_is_the_writers_and_repeated_verbs_are_numbered():
    (read,) = rolecast.read("Ann didn't run, but Bob ran and Sue ran (slowly).")
    drawing = draw(read, UNRATED)
    assert texts(drawing, "p") == ["Ann didn't run, but Bob ran1 and Sue ran2 (slowly). not rated"]
    assert texts(drawing, "//li/b") == ["run", "ran1", "ran2"]


def test_a_long_phrase_is_shortened_to_its_head():
    (read,) = rolecast.read("The tall and rather tired old chef cut the bread from the shop on the corner.")
    assert "cut agent The tall … chef" in " ".join(texts(draw(read, TYPICAL), "//li"))


def test_unknown_words_are_marked_but_names_are_not():
    (read,) = rolecast.read("Mrs Zorblat bought a flurbnik.")
    drawing = draw(read, TYPICAL, unknown_words(read))
    assert texts(drawing, "//*[@class='rc-unknown']") == ["flurbnik"]
    assert texts(drawing, "//li//small") == ["unknown"]


@given(st.lists(st.sampled_from(['"', "'", "<script>", "</span>", "&lt;", "<img src=x>", "a"]), min_size=1))
def test_markup_stays_text(pieces):
    markup = "".join(pieces)
    drawing = html.fromstring(draw(sentence(markup), Rating(1, 1, 1, markup)))
    assert not drawing.xpath("//script | //img")
    assert markup in drawing[0].text_content()


def test_a_notebook_shows_the_key_and_then_the_first_sentences():
    shown = Sentences([sentence()] * (MAX_SHOWN + 3))._repr_html_()
    assert shown.count('class="rc-sentence"') == MAX_SHOWN and "3 more sentences" in shown
    assert shown.index('class="rc-key"') < shown.index('class="rc-sentence"')
