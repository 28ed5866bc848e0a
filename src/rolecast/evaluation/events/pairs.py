"""Bicknell's task: in one context, does the congruent filler score above the incongruent one?"""

from collections import defaultdict
from itertools import product
from pathlib import Path

import numpy as np
import numpy.typing as npt

from rolecast import statistics
from rolecast.evaluation.events import norms
from rolecast.evaluation.events.figure import Figure, Meter
from rolecast.events.model import EventModel, Item

Pair = tuple[Item, Item]


def measure(model: EventModel, folder: Path, split: str, meter: Meter) -> list[Figure]:
    if split == "test":
        sets = {"bicknell2010": _bicknell(folder)}
    else:
        sets = {f"dtfit_{role}": _dtfit(folder, role) for role in ("instrument", "location")}
    return [figure for name, pairs in sets.items() if pairs for figure in _accuracies(model, name, pairs, meter)]


def _bicknell(folder: Path) -> list[Pair]:
    columns = {name: name for name in ("agent", "verb", "congruent_patient", "incongruent_patient")}
    pairs = []
    for row in norms.events(norms.load(folder, "bicknell2010"), columns):
        good, bad = row.pop("congruent_patient"), row.pop("incongruent_patient")
        pairs.append((Item(row, "patient", good), Item(row, "patient", bad)))
    return pairs


def _dtfit(folder: Path, role: str) -> list[Pair]:
    frame = norms.load(folder, f"dtfit_{role}")
    by_context: dict[tuple[str, ...], dict[str, list[Item]]] = defaultdict(lambda: defaultdict(list))
    for item, row in zip(norms.items(frame, role), norms.events(frame, {"kind": "typicality"}), strict=True):
        by_context[tuple(item.context.values())][row["kind"]].append(item)
    return [pair for kinds in by_context.values() for pair in product(kinds["T"], kinds["AT"])]


def _accuracies(model: EventModel, name: str, pairs: list[Pair], meter: Meter) -> list[Figure]:
    first, second = zip(*pairs, strict=True)
    good, bad = model.score(first), model.score(second)
    known = norms.known(model, first) & norms.known(model, second)

    def accuracy(measure: str, right: npt.NDArray[np.bool_], known: npt.ArrayLike | None) -> Figure:
        p, units = statistics.binomial(int(right.sum()), len(right)), np.arange(len(right))
        return meter.figure(measure, name, lambda rows: float(right[rows].mean()), units, known=known, p=p, right=right)

    # A tie is not a success.
    return [
        accuracy("pair accuracy", good.fit > bad.fit, known),
        accuracy("pair accuracy, paper's way", (good.zeroed > bad.zeroed)[known], None),
    ]
