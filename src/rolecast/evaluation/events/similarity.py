"""Event similarity against human judgements, and how far swapping agent and patient moves an event."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from rolecast.evaluation.events import norms
from rolecast.evaluation.events.figure import Figure, Meter
from rolecast.events.model import EventModel
from rolecast.statistics import Floats

ROLES = ("agent", "verb", "patient")
_SETS = {
    "test": ("gs2013_judgements", ("subject", "verb", "object"), ("subject", "landmark_verb", "object")),
    "dev": ("ks2014", ("subject1", "verb1", "object1"), ("subject2", "verb2", "object2")),
}

Events = Sequence[Mapping[str, str]]


def measure(model: EventModel, folder: Path, split: str, meter: Meter) -> list[Figure]:
    name, *columns = _SETS[split]
    frame = norms.load(folder, name)
    first, second = (norms.events(frame, dict(zip(ROLES, side, strict=True))) for side in columns)
    # Each single judgement counts, as in the paper, but those of one pair are resampled together.
    keys = [" | ".join([*a.values(), *b.values()]) for a, b in zip(first, second, strict=True)]
    _, rows, pair = np.unique(keys, return_index=True, return_inverse=True)
    found = cosines(model, [first[row] for row in rows], [second[row] for row in rows])
    similarity = meter.correlation("event similarity", name, found[pair], norms.ratings(frame), units=pair)

    events = list({tuple(event.values()): event for event in first + second}.values())
    swapped = cosines(model, events, [e | {"agent": e["patient"], "patient": e["agent"]} for e in events])
    swap = meter.figure("role-swap cosine", name, lambda rows: float(swapped[rows].mean()), np.arange(len(events)))
    return [similarity, swap]


def cosines(model: EventModel, first: Events, second: Events) -> Floats:
    a, b = (np.asarray(model.embed(events), np.float64) for events in (first, second))
    found: Floats = (a * b).sum(1) / np.maximum(np.linalg.norm(a, axis=1) * np.linalg.norm(b, axis=1), 1e-12)
    return found
