"""Events drawn over their sentence, as HTML, for notebooks and for the page.

Each word is a column with a strip for every lane of events, so a drawing wraps at any width and needs no script.
"""

from bisect import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from rolecast.core.sentence import Event, Sentence

STYLE = Path(__file__).with_name("drawing.css")
MAX_SHOWN = 50  # sentences, in a notebook
_STEPS = (-1.5, 0.0, 1.5, 3.0)  # of fit, between the five colours
LEGEND = (
    '<p class="rc-legend">Fit: '
    + "".join(
        f'<span class="rc-fit{n}">{label}</span>'
        for n, label in enumerate(["odd", *(f"≥ {step:g}" for step in _STEPS)])
    )
    + "</p>"
)


@dataclass(frozen=True)
class That:
    """An optional "that": the word that it is, or would stand before."""

    index: int
    said: bool
    probability: float


def for_notebook(sentences: Sequence[Sentence]) -> str:
    """The first sentences' drawings, with their style and key."""
    more = f"<p>… and {len(sentences) - MAX_SHOWN:,} more sentences</p>" if len(sentences) > MAX_SHOWN else ""
    return f"<style>{STYLE.read_text('utf-8')}</style>{''.join(map(draw, sentences[:MAX_SHOWN]))}{more}{LEGEND}"


def draw(sentence: Sentence, thats: Iterable[That] = ()) -> str:
    lanes, marks, columns = _lanes(sentence.events), {that.index: that for that in thats}, []
    for index, token in enumerate(sentence.tokens):
        strips = "".join(lane.get(index, "<i></i>") for lane in reversed(lanes))
        word = escape(token.form)
        if that := marks.get(index):
            chip = (
                f'<mark class="rc-that">{word if that.said else "(that)"} <small>{that.probability:.0%}</small></mark>'
            )
            word = chip if that.said else f"{chip} {word}"
        columns.append(f'<span class="rc-word">{strips}<span>{word}</span></span>')
    label = escape(" ".join([sentence.text, *map(_spoken, sentence.events), *map(_spoken_that, marks.values())]))
    return f'<div class="rc-sentence" role="img" aria-label="{label}">{"".join(columns)}</div>'


def _lanes(events: Sequence[Event]) -> list[dict[int, str]]:
    """Each lane's strips, by word. Events share a lane where they don't meet, and the shortest lie lowest."""
    lanes: list[dict[int, str]] = []
    for strips in sorted(map(_strips, events), key=len):
        lane = next((lane for lane in lanes if lane.keys().isdisjoint(strips)), None)
        if lane is None:
            lanes.append(strips)
        else:
            lane |= strips
    return lanes


def _strips(event: Event) -> dict[int, str]:
    strips = {}
    for p in sorted(event.participants, key=lambda p: p.span[0] - p.span[1]):  # a short phrase shows over a long one
        colour = "rc-plain" if p.fit is None else f"rc-fit{bisect(_STEPS, p.fit)}"
        name = p.role.removeprefix("ARGM-").lower() if p.thematic == "other" else p.thematic
        for index in range(*p.span):
            text = escape(name) + ("" if p.fit is None else f" <b>{p.fit:.1f}</b>") if index == p.index else ""
            ends = " rc-first" * (index == p.span[0]) + " rc-last" * (index == p.span[1] - 1)
            strips[index] = f'<i class="{colour}{ends}" title="{escape(p.role)} of {escape(event.verb)}">{text}</i>'
    strips[event.index] = f'<i class="rc-verb rc-first rc-last">{escape(event.verb)}</i>'
    return dict.fromkeys(range(min(strips), max(strips)), '<i class="rc-link"></i>') | strips


def _spoken(event: Event) -> str:
    parts = (f"{p.thematic} {p.text}" + ("" if p.fit is None else f", fit {p.fit:.1f}") for p in event.participants)
    return f"Event {event.verb}: {'; '.join(parts)}."


def _spoken_that(that: That) -> str:
    return f"Optional that, {'said' if that.said else 'left out'}, probability {that.probability:.0%}."
