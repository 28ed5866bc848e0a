"""Sentences and their events as HTML, for notebooks and for the page.

A sentence stays prose, and each event gets a line beneath it, so a drawing wraps at any width and needs no script.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise
from pathlib import Path

from rolecast.core.sentence import Event, Participant, Sentence
from rolecast.events.model import EventModel
from rolecast.events.participants import verb_of
from rolecast.formats.files import StrPath
from rolecast.rater.model import Rater, Rating

STYLE = Path(__file__).with_name("drawing.css")
MAX_SHOWN = 50  # sentences, in a notebook
MAX_PHRASE = 5  # words that are left of a long phrase, in its event's line
ODD_BELOW, UNLIKELY_BELOW = 2.5, 4.0  # on the rater's scale, from 1 to 7, whose middle is 4

# PropBank's labels in words, for the participants that have no thematic role. Any other is shown as "other".
_LABELS = {
    "ARGM-ADV": "circumstance",
    "ARGM-CAU": "cause",
    "ARGM-COM": "companion",
    "ARGM-DIR": "direction",
    "ARGM-EXT": "extent",
    "ARGM-GOL": "goal",
    "ARGM-MOD": "modal",
    "ARGM-NEG": "negation",
    "ARGM-PNC": "purpose",
    "ARGM-PRD": "state",
    "ARGM-PRP": "purpose",
}
_HIDDEN = ("ARGM-DIS", "ARGM-LVB", "ARGM-CXN")  # "however", the "take" of "take a walk", and the like
KEY = (
    '<div class="rc-key">'
    "<p>Under each sentence is a line for each <b>verb</b>, with who and what takes part. "
    "<b>Plausibility</b> runs from 1 (impossible) to 7 (typical). Colour marks only a sentence that is "
    f'<span class="rc-unlikely">unlikely</span> (under {UNLIKELY_BELOW:g}) or <span class="rc-odd">odd</span> '
    f"(under {ODD_BELOW:g}), and the word most to blame.</p>"
    "<p>The <i>agent</i> acts, the <i>patient</i> is acted on or described, and the <i>recipient</i> receives. "
    "A number after a participant is its <b>fit</b>: about 3 or more for a typical word, under 0 for an odd one. "
    'The model doesn’t know a word with <span class="rc-unknown">dots under it</span>. '
    'A <span class="rc-optional">dashed box</span> is an optional “that”, with the chance that a writer says it.</p>'
    "</div>"
)


@dataclass(frozen=True)
class That:
    """An optional "that": the word that it is, or would stand before."""

    index: int
    said: bool
    probability: float


def for_notebook(sentences: Sequence[Sentence]) -> str:
    """The first sentences' drawings, with their style and key. The built-in rater gives their plausibility."""
    shown = sentences[:MAX_SHOWN]
    ratings = Rater.load().rate(sentence.text for sentence in shown)
    drawings = (draw(one, rating, unknown_words(one)) for one, rating in zip(shown, ratings, strict=True))
    more = f"<p>… and {len(sentences) - MAX_SHOWN:,} more sentences</p>" if len(sentences) > MAX_SHOWN else ""
    return f"<style>{STYLE.read_text('utf-8')}</style>{KEY}{''.join(drawings)}{more}"


def unknown_words(sentence: Sentence, model: StrPath | None = None) -> set[int]:
    """The verbs and the participants' heads that the event model lacks. Names aren't counted."""
    lemmas = {event.index: verb_of(sentence, event) for event in sentence.events}
    lemmas |= {one.index: one.head for event in sentence.events for one in event.participants if one.known is False}
    return {index for index, lemma in lemmas.items() if not EventModel.load(model).vocabulary.lemma(lemma).known}


def draw(sentence: Sentence, rating: Rating, unknown: Collection[int] = (), thats: Iterable[That] = ()) -> str:
    """Each word has its index in `data-word`, and each participant its words in `data-span`, for the page's script."""
    level = "odd" if rating.plausibility < ODD_BELOW else "unlikely" if rating.plausibility < UNLIKELY_BELOW else ""
    numbers, marks = _verb_numbers(sentence), {that.index: that for that in thats}
    oddest, words = _index_of(rating.oddest, sentence) if level else None, []
    spaces = ["", *(" " * (a.end < b.start or a.end == 0) for a, b in pairwise(sentence.tokens))]
    for index, token in enumerate(sentence.tokens):
        classes = {"rc-verb": index in numbers, "rc-unknown": index in unknown, f"rc-{level}": index == oddest}
        names = " ".join(name for name, applies in classes.items() if applies)
        word = f'<span class="{names}" data-word="{index}">{escape(token.form)}{numbers.get(index, "")}</span>'
        if that := marks.get(index):
            box = (
                f'<span class="rc-that">{word if that.said else "(that)"} <small>{that.probability:.0%}</small></span>'
            )
            word = box if that.said else f"{box} {word}"
        words.append(spaces[index] + word)
    lines = "".join(_line(sentence, event, numbers[event.index], unknown) for event in sentence.events)
    return (
        f'<div class="rc-sentence"><p class="rc-text">{"".join(words)} {_badge(rating, level)}</p>'
        f'<ul class="rc-events">{lines}</ul></div>'
    )


def _index_of(word: str | None, sentence: Sentence) -> int | None:
    """The token that the rater's word is, or else one that it begins with: "dog" for "dog's"."""
    forms = [token.form for token in sentence.tokens]
    openings = [index for index, form in enumerate(forms) if word and word.startswith(form)]
    return max(openings, key=lambda index: len(forms[index]), default=None)


def _verb_numbers(sentence: Sentence) -> dict[int, str]:
    """For each verb, what tells it from others that are spelled the same: a raised number, or nothing."""
    forms = {event.index: sentence.tokens[event.index].form.lower() for event in sentence.events}
    totals, seen, numbers = Counter(forms.values()), Counter[str](), {}
    for index, form in sorted(forms.items()):
        seen[form] += 1
        numbers[index] = f"<sup>{seen[form]}</sup>" if totals[form] > 1 else ""
    return numbers


def _badge(rating: Rating, level: str) -> str:
    if math.isnan(rating.plausibility):
        return '<span class="rc-rating">not rated</span>'
    shown = math.floor(rating.plausibility * 10 + 1e-6) / 10  # so that 3.97, which is under 4, isn't shown as 4.0
    if not level:
        return f'<span class="rc-rating">plausibility {shown:.1f}</span>'
    return f'<span class="rc-rating rc-{level}">plausibility {shown:.1f}, {level}</span>'


def _line(sentence: Sentence, event: Event, number: str, unknown: Collection[int]) -> str:
    particle = event.verb.partition(" ")[2]
    verb = f"{escape(sentence.tokens[event.index].form)}{number} {escape(particle)}".strip()
    shown = sorted((one for one in event.participants if one.role not in _HIDDEN), key=lambda one: one.span)
    parts = "".join(f" {_participant(sentence, one, unknown)}" for one in shown)
    return f'<li data-verb="{event.index}"><b>{verb}</b>{parts}</li>'


def _participant(sentence: Sentence, one: Participant, unknown: Collection[int]) -> str:
    label = _LABELS.get(one.role, "other") if one.thematic == "other" else one.thematic
    fit = " <small>unknown</small>" if one.index in unknown else ""
    if one.fit is not None and one.known is not False:
        fit = f" <small>{round(one.fit, 1) + 0.0:.1f}</small>"
    return (
        f'<span class="rc-part" data-span="{one.span[0]} {one.span[1]}">'
        f"<i>{escape(label)}</i>&nbsp;{escape(_shortened(sentence, one))}{fit}</span>"
    )


def _shortened(sentence: Sentence, one: Participant) -> str:
    """A long phrase's opening, as far as its head; or else its first words and its head."""
    words = one.text.split()
    if len(words) <= MAX_PHRASE + 1 or not one.span[0] <= one.index < one.span[1]:
        return one.text
    to_head = len(sentence.phrase(one.span[0], one.index + 1).split())
    shown = words[: max(to_head, MAX_PHRASE - 1)] if to_head <= MAX_PHRASE else [*words[:2], "…", words[to_head - 1]]
    return " ".join(shown) + " …" * (to_head < len(words))
