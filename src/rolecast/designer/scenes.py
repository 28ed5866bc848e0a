"""What the tables of typical events say of each candidate."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from rolecast.designer.pool import Matrix, Pool
from rolecast.events import typical

_IN_EVENT = 0.5  # what a word counts for that only shares an event with another


def _ranked(words: list[str]) -> dict[str, float]:
    return {word: 1 / (1 + 0.2 * place) for place, word in enumerate(words)}


@cache
def _events() -> dict[tuple[str, str], list[dict[str, str]]]:
    """By a role and its word."""
    found = defaultdict(list)
    for event in typical.events():
        for member in event.items():
            found[member].append(event)
    return dict(found)


@cache
def _listers() -> dict[tuple[str, str, str], dict[str, float]]:
    """By a role, its word and another role: the words in that role whose lists name it."""
    found: dict[tuple[str, str, str], dict[str, float]] = defaultdict(dict)
    for (given, lister), roles in typical.fillers().items():
        for role, words in roles.items():
            for word, weight in _ranked(words).items():
                found[role, word, given][lister] = weight
    return dict(found)


def bond(pool: Pool, given: str, word: str, role: str) -> Matrix:
    """From 0 to 2: how well each candidate, in a role, goes with one word in another, by the lists of both."""
    word = word if given == "verb" else pool.lemma(word)
    beside = {event[role]: _IN_EVENT for event in _events().get((given, word), []) if role in event}
    listed = _ranked(typical.fillers().get((given, word), {}).get(role, []))
    own = beside | {other: max(weight, beside.get(other, 0)) for other, weight in listed.items()}
    return pool.spread_out(own) + pool.spread_out(_listers().get((given, word, role), {}))


def support(pool: Pool, event: Mapping[str, str], role: str) -> Matrix:
    """For each candidate, the most words of this event, the verb included, that a listed one has with it."""
    others = {name: word if name == "verb" else pool.lemma(word) for name, word in event.items() if name != role}
    best: dict[str, float] = {}
    for listed in _events().get(("verb", event["verb"]), []):
        if role in listed:
            shared = sum(listed.get(name) == word for name, word in others.items())
            best[listed[role]] = max(best.get(listed[role], 0), shared)
    return pool.spread_out(best)


def goes_without(verb: str, role: str) -> bool:
    """Whether some event of the verb lacks the role, or the tables have none."""
    return any(role not in event for event in _events().get(("verb", verb), [{}]))


def takes(verb: str, role: str) -> bool:
    """Whether the tables list fillers for the verb's role, and have it in more than one event."""
    listed = role in typical.fillers().get(("verb", verb), {})
    return listed and sum(role in event for event in _events().get(("verb", verb), [])) > 1
