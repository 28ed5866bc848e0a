from lxml import html

from rolecast.core.sentence import Event, Participant, Sentence, Token
from rolecast.integrations.drawing import MAX_SHOWN, That, draw
from rolecast.reading import Sentences


def sentence(word="rain"):
    words = ["Ann", "said", "the", word, "fell"]
    said = [
        Participant("ARG0", "agent", "ann", 0, "Ann", (0, 1), 3.2),
        Participant("ARG1", "patient", "fall", 4, "", (2, 5)),
    ]
    fell = [Participant("ARG1", "patient", word, 3, f"the {word}", (2, 4), -2.0)]
    return Sentence(
        " ".join(words), list(map(Token, words)), events=[Event("say", 1, "", said), Event(word, 4, "", fell)]
    )


def test_events_lie_over_their_words_coloured_by_fit():
    columns = html.fromstring(draw(sentence(), [That(2, False, 0.25)]))
    assert [[cell.text_content() for cell in column] for column in columns] == [
        ["agent 3.2", "", "Ann"],
        ["say", "", "said"],
        ["", "", "(that) 25% the"],
        ["", "patient -2.0", "rain"],
        ["patient", "rain", "fell"],
    ]
    assert "rc-fit4" in columns[0][0].classes and "rc-fit0" in columns[3][1].classes


def test_markup_stays_text():
    markup = '"><script>alert(1)</script>'
    drawing = html.fromstring(draw(sentence(markup)))
    assert not drawing.findall(".//script")
    assert markup in drawing.text_content() and markup in drawing.get("aria-label")


def test_a_notebook_shows_only_the_first_sentences():
    shown = Sentences([sentence()] * (MAX_SHOWN + 3))._repr_html_()
    assert shown.count('class="rc-sentence"') == MAX_SHOWN and "3 more sentences" in shown
