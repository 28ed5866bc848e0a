"""Thematic fit: the rank correlation of a model's scores with human ratings."""

from pathlib import Path

import numpy as np

from rolecast.evaluation.events import norms
from rolecast.evaluation.events.figure import Figure, Meter
from rolecast.events.model import EventModel


def measure(model: EventModel, folder: Path, split: str, meter: Meter) -> list[Figure]:
    """Every item by `fit`; then the paper's way, by probability without the bias and with unknown fillers dropped."""
    ours, papers = [], []
    for name, target in norms.RATINGS[split].items():
        frame = norms.load(folder, name)
        items, ratings = norms.items(frame, target), norms.ratings(frame)
        scores, known = model.score(items), norms.known(model, items)
        ours.append(meter.correlation("thematic fit", name, scores.fit, ratings, known))
        papers.append(meter.correlation("thematic fit, paper's way", name, scores.zeroed[known], ratings[known]))
    # By size, SP-10K would be four fifths of the dev average, and it rewards frequency more than stimulus norms do.
    weighted = split == "test"
    return [*ours, _average(ours, weighted), *papers, _average(papers, weighted)]


def _average(figures: list[Figure], weighted: bool) -> Figure:
    sizes = np.array([figure.items for figure in figures])
    weights = sizes / max(sizes.sum(), 1) if weighted else np.full(len(sizes), 1 / len(sizes))
    return Figure(
        figures[0].measure,
        "average",
        int(sizes.sum()),
        float(weights @ [figure.value for figure in figures]),
        weights @ np.array([figure.samples for figure in figures]),
        float(weights @ [figure.coverage for figure in figures]),
    )
