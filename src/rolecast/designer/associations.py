"""Which words go together, according to the tables of typical events."""

import re
from collections.abc import Mapping
from functools import cache

from rolecast.events import typical

_IN_ONE_EVENT = 0.5  # the weight of two words that only share an event; the first word of a list has 1


@cache
def _text(table: str) -> str:
    return next(path for path in typical.FILES if path.stem == table).read_text("utf-8")


@cache
def _rows_with(table: str, word: str) -> list[dict[str, str]]:
    """The filled cells of the rows that have a word. A design asks about few words, so no table is parsed whole."""
    text = _text(table)
    header = text[: text.index("\n")].split("\t")
    places = (found.start() for found in re.finditer(rf"{re.escape(word)}[\t,\n]", text)) if word else ()
    starts = dict.fromkeys(text.rfind("\n", 0, place) + 1 for place in places if text[place - 1] in "\t,\n")
    lines = (text[start : text.index("\n", start)].split("\t") for start in starts if start)
    return [{column: cell for column, cell in zip(header, cells, strict=False) if cell} for cells in lines]


def events_with(role: str, word: str) -> list[dict[str, str]]:
    return [event for event in _rows_with("events", word) if event.get(role) == word]


def telling_events(verb: str) -> list[dict[str, str]]:
    """The verb's events in which one word calls for another, as "the mechanic checked" calls for "the brakes"."""
    return [
        {name: cell for name, cell in row.items() if name not in ("role", "right", "wrong")} | {row["role"]: word}
        for row in _rows_with("contrasts", verb)
        if row.get("verb") == verb
        for word in row["right"].split(",")
    ]


def _weighted(words: str) -> dict[str, float]:
    """A list's words count for less as it goes on: the sixth for half."""
    return {word: 5 / (5 + place) for place, word in enumerate(words.split(","))}


@cache
def associates(given: str, word: str, role: str) -> Mapping[str, float]:
    """The words that fill `role` when `word` is the `given` role, each with a weight up to 2.

    For example, ("agent", "chef", "instrument") gives "knife": chefs use knives, and knives are used by chefs.
    """
    weights = {event[role]: _IN_ONE_EVENT for event in events_with(given, word) if role in event}
    rows = _rows_with("fillers", word)
    for row in rows:
        if (row["given"], row["word"], row["role"]) == (given, word, role):
            weights |= {
                other: max(weight, weights.get(other, 0)) for other, weight in _weighted(row["fillers"]).items()
            }
    for row in rows:
        if (row["given"], row["role"]) == (role, given) and (weight := _weighted(row["fillers"]).get(word, 0)):
            weights[row["word"]] = weights.get(row["word"], 0) + weight
    return weights


def share_with(verb: str, *roles: str) -> float | None:
    """The share of the verb's events that have all these roles; None if there are too few to say."""
    events = events_with("verb", verb)
    return sum(event.keys() >= set(roles) for event in events) / len(events) if len(events) > 1 else None
