"""Perplexity and role accuracy on held-out documents: each word of an event in turn, given the others."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice

import numpy as np

from rolecast.core.errors import InputError
from rolecast.evaluation.events import norms
from rolecast.evaluation.events.figure import Figure, Meter, f1
from rolecast.events.model import EventModel, Item

MAX_EVENTS = 10_000  # role accuracy to within half a point
_DATA = "held-out events"


def measure(model: EventModel, events: Iterable[Mapping[str, str]], meter: Meter) -> list[Figure]:
    chosen = list(islice((event for event in events if len(event) > 1), MAX_EVENTS))
    if not chosen:
        raise InputError("the corpus has no held-out events; build it from more documents")
    items = [
        Item({r: w for r, w in event.items() if r != role}, role, event[role]) for event in chosen for role in event
    ]
    units = np.repeat(np.arange(len(chosen)), [len(event) for event in chosen])
    scores, known = model.score(items, lemmas=True, zeroed=False), norms.known(model, items, lemmas=True)
    bits = np.asarray(scores.surprisal, np.float64)[known]  # an unknown word has no probability of its own
    figures = [meter.figure("perplexity", _DATA, lambda rows: float(2 ** bits[rows].mean()), units[known], known=known)]
    if not model.multi_task:
        return figures

    gold = np.array([model.column(item.role) for item in items])
    guess = model.role_probabilities([item.context for item in items], [item.filler for item in items], True).argmax(1)
    right = guess == gold
    figures.append(
        meter.figure("role accuracy", _DATA, lambda rows: 100 * float(right[rows].mean()), units, right=right)
    )
    for index in np.unique(gold):
        involved = (gold == index) | (guess == index)
        statistic = f1((gold == index)[involved], (guess == index)[involved], right[involved])
        figure = meter.figure(f"role F1, {model.roles[index]}", _DATA, statistic, units[involved])
        figures.append(replace(figure, items=int((gold == index).sum())))
    return figures
