"""The places that a word may have in an event, judging by the beginning of its sentence alone.

The reader expects whole sentences. So the words so far are finished in a few neutral ways, and each is read. The
added words only shape the analysis: the event model never sees them.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from rolecast.core.sentence import Sentence, Token
from rolecast.events.participants import context_of, members
from rolecast.reader.reader import Reader

Beginning = tuple[str, ...]  # a sentence's tokens, up to and including the one in question

_STOP = (".",)
# The other endings, each with its weight against 1 for the full stop. They are round guesses, not fitted.
_AS_ACTIVE_SUBJECT = ("did", "it", "."), 1.0  # The baker ...
_AS_PASSIVE_SUBJECT = ("was", "seen", "."), 0.25
_AS_TRANSITIVE = ("it", "."), 1.0  # The baker sliced ...
_AS_FIRST_OBJECT = ("something", "."), 0.25  # She gave the boy ...
_NOMINAL = ("NOUN", "PROPN", "PRON")
_AT_ONCE = 500


class Reading(NamedTuple):
    """The word's role and lemma, and the members of its event that stand before it, as pairs of role and lemma."""

    role: str
    lemma: str
    context: tuple[tuple[str, str], ...]


def readings(beginnings: Sequence[Beginning], reader: Reader) -> Iterator[dict[Reading, float]]:
    """For the last word of each: its readings, the plainest first, with weights that sum to 1. There may be none."""
    for first in range(0, len(beginnings), _AT_ONCE):
        batch = beginnings[first : first + _AT_ONCE]
        found: list[list[tuple[Reading | None, float]]] = []
        again: list[tuple[int, Beginning, float]] = []
        for n, sentence in enumerate(reader.complete([_sentence(words + _STOP) for words in batch])):
            index = len(batch[n]) - 1
            reading = _reading(sentence, index)
            found.append([(reading, 1.0)])
            again += [(n, *ending) for ending in _other_endings(sentence.tokens[index], reading)]
        finished = reader.complete([_sentence(batch[n] + ending) for n, ending, _ in again])
        for (n, _, weight), sentence in zip(again, finished, strict=True):
            found[n].append((_reading(sentence, len(batch[n]) - 1), weight))
        yield from map(_shares, found)


def _sentence(forms: Sequence[str]) -> Sentence:
    starts = accumulate((len(form) + 1 for form in forms), initial=0)
    tokens = [Token(form, start=start, end=start + len(form)) for form, start in zip(forms, starts, strict=False)]
    return Sentence(" ".join(forms), tokens)


def _reading(sentence: Sentence, index: int) -> Reading | None:
    """A verb is read in its own event. Another word is read in the event that has most members before it."""
    upos = sentence.tokens[index].upos
    if upos not in (*_NOMINAL, "VERB", "ADV"):
        return None
    options = [
        Reading(role, lemma, tuple(sorted(context_of(sentence, event, index).items())))
        for event in sorted(sentence.events, key=lambda event: sentence.tokens[event.index].upos != "VERB")
        for place, role, lemma in members(sentence, event)
        if place == index and (role == "verb") == (upos == "VERB")
    ]
    return max(options, key=lambda reading: len(reading.context), default=None)


def _other_endings(token: Token, reading: Reading | None) -> list[tuple[Beginning, float]]:
    """The ways to go on that could give the word another reading than it has before a full stop."""
    if token.upos == "VERB":
        has_agent = reading is not None and "agent" in dict(reading.context)
        return [] if has_agent or token.feature("Voice") == "Pass" else [_AS_TRANSITIVE]
    if token.upos not in _NOMINAL:
        return []
    if reading is None:
        return [_AS_ACTIVE_SUBJECT, _AS_PASSIVE_SUBJECT]
    return [_AS_FIRST_OBJECT] if token.deprel == "obj" else []


def _shares(weighted: list[tuple[Reading | None, float]]) -> dict[Reading, float]:
    weights: dict[Reading, float] = {}
    for reading, weight in weighted:
        if reading is not None:
            weights[reading] = weights.get(reading, 0.0) + weight
    return {reading: weight / sum(weights.values()) for reading, weight in weights.items()}
