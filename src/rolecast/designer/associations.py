"""Which words go together, according to the tables of typical events."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from rolecast.events import typical

_IN_ONE_EVENT = 0.5  # the weight of two words that only share an event; the first word of a list has 1


@cache
def _events() -> dict[tuple[str, str], list[dict[str, str]]]:
    found = defaultdict(list)
    for event in typical.events():
        for member in event.items():
            found[member].append(event)
    return dict(found)


def events_with(role: str, word: str) -> list[dict[str, str]]:
    return _events().get((role, word), [])


@cache
def _contrasts() -> dict[str, list[typical.Contrast]]:
    found = defaultdict(list)
    for split in ("train", "dev", "test"):
        for contrast in typical.contrasts(split):
            found[contrast.event.get("verb", "")].append(contrast)
    return dict(found)


def telling_events(verb: str) -> list[dict[str, str]]:
    """The verb's events in which one word calls for another, as "the mechanic checked" calls for "the brakes"."""
    return [row.event | {row.role: word} for row in _contrasts().get(verb, []) for word in row.right]


def _weighted(words: list[str]) -> dict[str, float]:
    """A list's words count for less as it goes on: the sixth for half."""
    return {word: 5 / (5 + place) for place, word in enumerate(words)}


@cache
def _naming(given: str, role: str) -> dict[str, list[str]]:
    """By a word in the `given` role, the words in `role` whose lists name it."""
    found = defaultdict(list)
    for (owners_role, owner), lists in typical.fillers().items():
        if owners_role == role:
            for word in lists.get(given, ()):
                found[word].append(owner)
    return dict(found)


@cache
def associates(given: str, word: str, role: str) -> Mapping[str, float]:
    """The words that fill `role` when `word` is the `given` role, each with a weight up to 2.

    For example, ("agent", "chef", "instrument") gives "knife": chefs use knives, and knives are used by chefs.
    """
    weights = {event[role]: _IN_ONE_EVENT for event in events_with(given, word) if role in event}
    for other, weight in _weighted(typical.fillers().get((given, word), {}).get(role, [])).items():
        weights[other] = max(weight, weights.get(other, 0))
    for other in dict.fromkeys(_naming(given, role).get(word, ())):
        weights[other] = weights.get(other, 0) + _weighted(typical.fillers()[role, other][given])[word]
    return weights


def share_with(verb: str, *roles: str) -> float | None:
    """The share of the verb's events that have all these roles; None if there are too few to say."""
    events = events_with("verb", verb)
    return sum(event.keys() >= set(roles) for event in events) / len(events) if len(events) > 1 else None
