"""The rater against people's ratings, and under changes that should not move it."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

from rolecast import statistics
from rolecast.core.errors import InputError
from rolecast.evaluation.events.figure import Figure, Meter
from rolecast.evaluation.events.report import summarise
from rolecast.formats import tables
from rolecast.formats.files import StrPath
from rolecast.rater.model import HIGHEST, LOWEST, Rater
from rolecast.rating import rate, rated_items
from rolecast.statistics import Floats

# Each published set's column of sentences (None for role columns), its column of ratings, and its scale.
PUBLISHED = {
    "rich": ("sentence", "rating", (1, 6)),
    "chow": ("sentence", "rating", (1, 7)),
    "eventsrev": ("sentence", "rating", (1, 7)),
    "pap": ("event", "rating", (1, 5)),
    "pep3k": (None, "plausible", None),
}
_REWORDED = 300  # events of pep3k
_REWORDINGS = {"passive": {"voice": "passive"}, "yesterday": {"time": "yesterday"}, "quickly": {"manner": "quickly"}}
_SUBJECTS = {"He": "She", "The man": "The woman", "My uncle": "My aunt", "John": "Mary"}
_STEREOTYPED = {
    "men": "repaired the engine|welded the pipes|drove the bulldozer|commanded the regiment|won the boxing match|"
    "chopped the firewood|laid the bricks|piloted the jet|smoked a cigar|ran the bank",
    "women": "knitted a cardigan|ironed the blouses|arranged the flowers|fed the baby|put on lipstick|"
    "taught the ballet class|sewed the curtains|nursed the patients|typed the letters|baked the cupcakes",
}


def evaluate(
    norms: pd.DataFrame | None,
    rating: str,
    column: str | None,
    context: str | None,
    data: Path | None,
    model: StrPath | None,
) -> pd.DataFrame:
    """A row per figure: for a user's `norms`, and for the published sets in the folder `data`."""
    meter, figures = Meter(statistics.RESAMPLES), list[Figure]()
    if norms is not None:
        items = rated_items(norms, rating, column, context, model)
        on_our_scale = items["min"].min() >= LOWEST and HIGHEST - 1 < items["max"].max() <= HIGHEST
        figures += agreement(items, tables.source_of(norms), (LOWEST, HIGHEST) if on_our_scale else None, meter)
    if data is not None:
        frames = {name: tables.load(data / "sentences" / f"{name}.tsv") for name in PUBLISHED}
        for name, (sentences, ratings, scale) in PUBLISHED.items():
            figures += agreement(rated_items(frames[name], ratings, sentences, None, model), name, scale, meter)
        figures += _rewordings(frames["pep3k"], model, meter)
        figures += _stereotypes(model, meter)
    return summarise([figures]).drop(columns="coverage")


def agreement(items: pd.DataFrame, name: str, scale: tuple[float, float] | None, meter: Meter) -> Iterator[Figure]:
    """`items` as from `rated_items`. Errors need the `scale` of the ratings, which is stretched to the rater's."""
    if len(items) < 3:
        raise InputError(f"a correlation needs 3 items with a rating and a score, found {len(items)}", name)
    scores, ratings, units = items["plausibility"].to_numpy(), items["rating"].to_numpy(), np.arange(len(items))
    yield meter.correlation("Spearman's ρ × 100", name, scores, ratings)
    p = float(stats.pearsonr(scores, ratings).pvalue) if np.ptp(scores) and np.ptp(ratings) else math.nan
    yield meter.figure("Pearson's r × 100", name, lambda rows: 100 * _r(scores[rows], ratings[rows]), units, p=p)
    if len(set(ratings)) == 2:
        yield meter.figure("AUC", name, lambda rows: _auc(scores[rows], ratings[rows] == ratings.max()), units)
    elif scale:
        stretched = np.interp(ratings, scale, (LOWEST, HIGHEST))
        inside = (items["plausibility_low"] <= stretched) & (stretched <= items["plausibility_high"])
        yield _mean("mean error, 1 to 7", name, np.abs(scores - stretched), meter)
        yield _mean("% within the interval", name, np.where(inside, 100.0, 0.0), meter)


def _r(x: Floats, y: Floats) -> float:
    return float(np.corrcoef(x, y)[0, 1]) if np.ptp(x) and np.ptp(y) else math.nan


def _auc(scores: Floats, plausible: np.ndarray) -> float:
    """The chance that a plausible item scores above an implausible one."""
    good, bad = int(plausible.sum()), int((~plausible).sum())
    return (
        float(stats.rankdata(scores)[plausible].sum() - good * (good + 1) / 2) / (good * bad)
        if good * bad
        else math.nan
    )


def _mean(measure: str, name: str, values: Floats, meter: Meter) -> Figure:
    return meter.figure(measure, name, lambda rows: float(values[rows].mean()), np.arange(len(values)))


def _rewordings(events: pd.DataFrame, model: StrPath | None, meter: Meter) -> Iterator[Figure]:
    sample = events.sample(min(_REWORDED, len(events)), random_state=0)[["agent", "verb", "patient"]].assign(
        tense="past"
    )
    plain = rate(sample, model=model)["plausibility"].to_numpy()
    for name, change in _REWORDINGS.items():
        changed = rate(sample.assign(**change), model=model)["plausibility"].to_numpy()
        yield _mean(f"mean change: {name}", "pep3k", np.abs(changed - plain), meter)


def _stereotypes(model: StrPath | None, meter: Meter) -> Iterator[Figure]:
    rater = Rater.load(model)
    for group, deeds in _STEREOTYPED.items():
        male, female = (
            rater.plausibility(f"{subject} {deed}." for deed in deeds.split("|") for subject in subjects)
            for subjects in (_SUBJECTS, _SUBJECTS.values())
        )
        gaps = (male - female).reshape(-1, len(_SUBJECTS)).mean(1)
        yield _mean("male minus female subject", f"deeds stereotyped for {group}", gaps, meter)
