"""Judging the events that the reader found."""

from collections.abc import Iterator, Sequence
from typing import Any

from rolecast.core.sentence import Event, Participant, Sentence
from rolecast.events.model import EventModel, Item

# Modals, negation and connectives get a score, but are no part of the context of the others.
GRAMMATICAL = ("ARGM-MOD", "ARGM-NEG", "ARGM-DIS", "ARGM-LVB", "ARGM-CXN")
DECIMALS = 3


def verb_of(sentence: Sentence, event: Event) -> str:
    """A nominal predicate counts as its verb: "decision" has the sense decide.01."""
    nominal = sentence.tokens[event.index].upos == "NOUN"
    return event.sense.rpartition(".")[0].replace("_", " ") if nominal else event.verb


def _members(sentence: Sentence, event: Event) -> list[tuple[int, str, str]]:
    participants = [(p.index, p.thematic, p.head) for p in event.participants if p.role not in GRAMMATICAL]
    return [(event.index, "verb", verb_of(sentence, event)), *participants]


def context_of(sentence: Sentence, event: Event, before: int | None = None) -> dict[str, str]:
    """Role to lemma, for the whole event or its part before a word. Where a role comes twice, the last one wins."""
    return {role: word for index, role, word in _members(sentence, event) if before is None or index < before}


def items_of(sentence: Sentence) -> Iterator[tuple[Participant, Item]]:
    """Each participant, given all the others."""
    for event in sentence.events:
        context = context_of(sentence, event)
        yield from ((p, Item(context, p.thematic, p.head)) for p in event.participants)


def judge(sentences: Sequence[Sentence], model: EventModel) -> None:
    """Set every participant's fit."""
    pairs = [pair for sentence in sentences for pair in items_of(sentence)]
    for (participant, _), fit in zip(pairs, model.fit([item for _, item in pairs], lemmas=True).tolist(), strict=True):
        participant.fit = round(fit, DECIMALS)


def main_event(sentence: Sentence) -> Event | None:
    """The event nearest the root, a verb's before any other."""

    def rank(event: Event) -> tuple[bool, int]:
        token, depth = sentence.tokens[event.index], 0
        verbal = token.upos in ("VERB", "AUX")
        while token.head is not None and token.head >= 0:
            token, depth = sentence.tokens[token.head], depth + (token.deprel != "cop")
        return not verbal, depth

    return min(sentence.events, key=rank, default=None)


def incremental(sentence: Sentence, model: EventModel) -> list[dict[str, Any]]:
    """A row per word. A verb or head word is scored given only the members of its event to its left.

    A word in several events is scored in the one that has most of its context by then, or else the first verb's.
    """
    options: dict[int, list[tuple[Event, Item]]] = {}
    for event in sorted(sentence.events, key=lambda event: sentence.tokens[event.index].upos not in ("VERB", "AUX")):
        for index, role, word in _members(sentence, event):
            options.setdefault(index, []).append((event, Item(context_of(sentence, event, index), role, word)))
    chosen = {index: max(own, key=lambda option: len(option[1].context)) for index, own in options.items()}
    scores = model.score([item for _, item in chosen.values()], lemmas=True, zeroed=False, entropy=True)
    rows: list[dict[str, Any]] = [{"index": n, "word": token.form} for n, token in enumerate(sentence.tokens)]
    for n, (index, (event, item)) in enumerate(chosen.items()):
        rows[index] |= {"verb": event.verb, "thematic": item.role, "known": bool(scores.known[n])}
        rows[index] |= {name: round(float(getattr(scores, name)[n]), DECIMALS) for name in ("surprisal", "entropy")}
    return rows
