"""All the measures in one table, beside the published figures."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from rolecast import statistics
from rolecast.core.errors import InputError
from rolecast.core.progress import counted
from rolecast.evaluation.events import classification, held_out, meaning, norms, pairs, similarity, thematic_fit
from rolecast.evaluation.events.figure import Figure, Meter
from rolecast.events.model import EventModel
from rolecast.events.samples import corpus_events
from rolecast.formats import conll_srl, propbank, treebanks
from rolecast.formats.files import StrPath

Model = EventModel | StrPath | None

# ResRoFA-MT in Hong, Sayeed & Demberg 2018.
_PAPER = {
    ("thematic fit, paper's way", "pado2007"): 53.0,
    ("thematic fit, paper's way", "mcrae2005"): 42.5,
    ("thematic fit, paper's way", "ferretti2001_location"): 46.3,
    ("thematic fit, paper's way", "ferretti2001_instrument"): 47.7,
    ("thematic fit, paper's way", "greenberg2015"): 60.8,
    ("thematic fit, paper's way", "average"): 48.9,
    ("pair accuracy, paper's way", "bicknell2010"): 0.75,
    ("event similarity", "gs2013_judgements"): 36.7,
    ("role accuracy", "held-out events"): 94.7,
}


def evaluate(
    data: StrPath | None,
    *models: Model,
    split: str = "test",
    corpus: StrPath | None = None,
    nltk_data: StrPath | None = None,
    conll: Sequence[StrPath] = (),
    against: Sequence[Model] = (),
    resamples: int = statistics.RESAMPLES,
) -> pd.DataFrame:
    """A row per figure. Several `models` are runs of one recipe; `against` are the runs to compare them with."""
    if split not in norms.RATINGS:
        raise InputError(f"unknown split {split!r}; use {' or '.join(norms.RATINGS)}")
    labelled = {str(path): classification.arguments(conll_srl.load(path)) for path in conll}
    if data is not None and any((Path(data) / "treebanks").glob(f"ewt-roles-{split}.conllu*")):
        sentences = treebanks.load(Path(data) / "treebanks", f"ewt-roles-{split}")
        labelled[f"ewt-roles-{split}"] = classification.arguments(sentences)
    if nltk_data is not None:
        labelled["Penn Treebank sample"] = classification.arguments(propbank.load_sample(Path(nltk_data)))

    def figures(source: Model) -> Iterator[Figure]:
        model, meter = source if isinstance(source, EventModel) else EventModel.load(source), Meter(resamples)
        if data is not None:
            for task in (thematic_fit, pairs, similarity):
                yield from task.measure(model, Path(data) / "norms" / split, split, meter)
            yield from meaning.measure(model, Path(data), split, meter)
        if corpus is not None:
            events = corpus_events(corpus, split, model.settings.get("propbank", False))
            yield from held_out.measure(model, events, meter)
        for name, found in labelled.items():
            yield from classification.measure(model, name, found, meter)

    def run(source: Model) -> list[Figure]:
        return list(counted(figures(source), "figures measured"))

    table = summarise([run(model) for model in models or [None]], [run(model) for model in against])
    if split == "test":
        table["paper"] = [_PAPER.get(key, math.nan) for key in zip(table["measure"], table["data"], strict=True)]
    return table


def summarise(runs: list[list[Figure]], others: Sequence[list[Figure]] = ()) -> pd.DataFrame:
    """Each figure's mean over runs, with its interval over items and its difference from `others`."""
    ours, theirs, rows = _by_name(runs), _by_name(others), []
    for (measure, data), figures in ours.items():
        values = [figure.value for figure in figures]
        # The paper gives 99% intervals for role classification.
        low, high = statistics.interval(_samples(figures), 0.99 if measure.startswith("head role") else 0.95)
        row = {"measure": measure, "data": data, "items": figures[0].items, "coverage": figures[0].coverage}
        row |= {"value": float(np.mean(values)), "low": low, "high": high, "p": max(figure.p for figure in figures)}
        if len(runs) > 1:
            row["sd"] = float(np.std(values, ddof=1)) if len(values) > 1 else math.nan
        if other := theirs.get((measure, data)):
            row["against"] = float(np.mean([figure.value for figure in other]))
            row["test"], row["p_difference"] = _compare(figures, other)
        rows.append(row)
    return pd.DataFrame(rows)


def _by_name(runs: Sequence[list[Figure]]) -> dict[tuple[str, str], list[Figure]]:
    found: dict[tuple[str, str], list[Figure]] = {}
    for figure in (figure for run in runs for figure in run):
        found.setdefault((figure.measure, figure.data), []).append(figure)
    return found


def _samples(figures: list[Figure]) -> statistics.Floats:
    return np.asarray(np.mean([figure.samples for figure in figures], 0), np.float64)


def _compare(ours: list[Figure], theirs: list[Figure]) -> tuple[str, float]:
    if min(len(ours), len(theirs)) > 1:
        return "t-test", statistics.t_test([figure.value for figure in ours], [figure.value for figure in theirs])
    # Each vocabulary drops its own items, and then the two models' results don't pair.
    if len({figure.items for figure in ours + theirs}) > 1:
        return "", math.nan
    if len(ours) == len(theirs) and ours[0].right is not None and theirs[0].right is not None:
        return "McNemar", statistics.mcnemar(ours[0].right, theirs[0].right)
    return "bootstrap", statistics.paired_bootstrap(_samples(ours), _samples(theirs))
