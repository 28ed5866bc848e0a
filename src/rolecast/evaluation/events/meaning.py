"""Does the model follow roles and meaning, or only the words that go together?"""

from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path

import numpy as np

from rolecast.evaluation.events import norms
from rolecast.evaluation.events.figure import Figure, Meter
from rolecast.evaluation.events.similarity import ROLES, cosines
from rolecast.events import typical
from rolecast.events.model import EventModel, Item

CLEARLY = 1.0  # of fit: more than a point on the scale from 1 to 7

Pair = tuple[Mapping[str, str], Mapping[str, str]]


def measure(model: EventModel, data: Path, split: str, meter: Meter) -> list[Figure]:
    """On the model-labelled tables' rows that are kept out of training, and on Weber et al.'s set if it is there."""
    sets = typical.paraphrases(split)
    alike = [(groups[n][0], groups[n][1]) for groups in sets for n in (0, 1)]
    unlike = [(groups[0][0], groups[1][0]) for groups in sets for _ in (0, 1)]
    figures = [_contrasts(model, split, meter), _paraphrases(model, "held-out paraphrases", alike, unlike, meter)]
    if split == "test" and (data / "sentences" / "hard_similarity.tsv").is_file():
        frame = norms.load(data / "sentences", "hard_similarity").sort_values("item", kind="stable")
        pairs = list(zip(*(norms.events(frame, {role: role + side for role in ROLES}) for side in "12"), strict=True))
        same = (frame["similar"] == "1").tolist()
        alike, unlike = (
            [pair for pair, is_same in zip(pairs, same, strict=True) if is_same == kind] for kind in (True, False)
        )
        figures.append(_paraphrases(model, "hard_similarity", alike, unlike, meter))
    return figures


def _contrasts(model: EventModel, split: str, meter: Meter) -> Figure:
    slots = [contrast for contrast in typical.contrasts(split) if len(contrast.event) > 1]
    good, bad, units = [], [], []
    for number, slot in enumerate(slots):
        for right, wrong in product(slot.right, slot.wrong):
            good.append(Item(slot.event, slot.role, right))
            bad.append(Item(slot.event, slot.role, wrong))
            units.append(number)
    clear = model.fit(good) - model.fit(bad) >= CLEARLY
    return meter.figure(
        "wrong filler clearly lower", "held-out contrasts", lambda rows: float(clear[rows].mean()), units
    )


def _paraphrases(model: EventModel, name: str, alike: Sequence[Pair], unlike: Sequence[Pair], meter: Meter) -> Figure:
    near, far = (cosines(model, *zip(*pairs, strict=True)) for pairs in (alike, unlike))
    right, units = near > far, np.arange(len(near))
    return meter.figure("paraphrase nearer", name, lambda rows: float(right[rows].mean()), units, right=right)
