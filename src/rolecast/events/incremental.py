"""Scoring a sentence word by word."""

from typing import Any

from rolecast.core.sentence import Event, Sentence
from rolecast.events.model import EventModel, Item
from rolecast.events.participants import DECIMALS, context_of, members


def incremental(sentence: Sentence, model: EventModel) -> list[dict[str, Any]]:
    """A row per word. A verb or head word is scored given only the members of its event to its left.

    A word in several events is scored in the one that has most of its context by then, or else the first verb's.
    """
    options: dict[int, list[tuple[Event, Item]]] = {}
    for event in sorted(sentence.events, key=lambda event: sentence.tokens[event.index].upos not in ("VERB", "AUX")):
        for index, role, word in members(sentence, event):
            options.setdefault(index, []).append((event, Item(context_of(sentence, event, index), role, word)))
    chosen = {index: max(own, key=lambda option: len(option[1].context)) for index, own in options.items()}
    scores = model.score([item for _, item in chosen.values()], lemmas=True, zeroed=False, entropy=True)
    rows: list[dict[str, Any]] = [{"index": n, "word": token.form} for n, token in enumerate(sentence.tokens)]
    for n, (index, (event, item)) in enumerate(chosen.items()):
        rows[index] |= {"verb": event.verb, "thematic": item.role, "known": bool(scores.known[n])}
        rows[index] |= {name: round(float(getattr(scores, name)[n]), DECIMALS) for name in ("surprisal", "entropy")}
    return rows
