"""A user's own ratings against a model's fit."""

import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from rolecast import statistics
from rolecast.core.errors import InputError
from rolecast.evaluation.events.figure import Figure, Meter
from rolecast.events import columns
from rolecast.events.api import fit
from rolecast.formats import tables
from rolecast.formats.files import StrPath

if TYPE_CHECKING:
    import matplotlib.figure

log = logging.getLogger(__name__)


def scored(frame: pd.DataFrame, rating: str, context: Sequence[str] | None, model: StrPath | None) -> pd.DataFrame:
    """`rating`, `fit` and `known`, for the items that have both a rating and a score.

    Rows that give the same item, such as one for each participant, are averaged: they are no independent evidence.
    """
    ratings = tables.numbers(frame, tables.require_column(frame, rating))
    added = fit(frame, context=context, model=model).iloc[:, len(frame.columns) :]
    fits, known = (added.filter(regex=rf"^{name}(_\d+)?$").iloc[:, 0] for name in ("fit", "known"))  # maybe suffixed
    points = pd.DataFrame({"rating": ratings, "fit": fits.to_numpy(), "known": known.to_numpy(bool, na_value=False)})
    rated = points.dropna()
    points = rated.groupby(_item_numbers(frame, context)[rated.index], sort=False).agg(
        {"rating": "mean", "fit": "first", "known": "first"}
    )
    if len(points) < len(rated):
        log.info("%s: averaged %d ratings into %d items", tables.source_of(frame), len(rated), len(points))
    if len(points) < 3:
        raise InputError(
            f"a correlation needs 3 items with a rating and a score, found {len(points)}", tables.source_of(frame)
        )
    return points


def _item_numbers(frame: pd.DataFrame, context: Sequence[str] | None) -> statistics.Indices:
    """A number for each row, the same for rows that agree in every column that `fit` reads."""
    found = {name: tables.find_column(frame, name) for name in ("verb", "role", "filler")}
    if found["filler"] is None:
        read: list[str | None] = [tables.sentence_column(frame)]
    else:
        read = [found["verb"], found["role"], found["filler"], *columns.role_columns(frame, named=context).values()]
    words = [[" ".join(cell.lower().split()) for cell in columns.filled_cells(frame, name)] for name in read if name]
    return pd.Series(zip(*words, strict=True)).factorize()[0]


def measure(points: pd.DataFrame, name: str, meter: Meter) -> list[Figure]:
    fits, ratings, known = (points[column].to_numpy() for column in ("fit", "rating", "known"))
    return [
        meter.correlation("thematic fit", name, fits, ratings, known),
        meter.correlation("thematic fit, known words", name, fits[known], ratings[known]),
    ]


def plot(points: pd.DataFrame) -> "matplotlib.figure.Figure":
    import matplotlib.figure  # slow to import

    figure = matplotlib.figure.Figure(figsize=(5.5, 4.5), layout="constrained")
    axes, rho = figure.subplots(), statistics.rho(points["fit"], points["rating"])
    for known, group in points.groupby("known"):
        style = ("o", "C0", "known words") if known else ("x", "C1", "with an unknown word")
        axes.scatter(group["fit"], group["rating"], 18, style[1], marker=style[0], alpha=0.6, label=style[2])
    axes.set(xlabel="fit", ylabel="rating", title=f"Spearman's ρ = {rho:.2f}, n = {len(points):,}")
    if not np.all(points["known"]):
        axes.legend(frameon=False)
    return figure
