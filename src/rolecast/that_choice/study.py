"""Rates of *that* for a corpus study: a summary, and a plot against information density."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rolecast.formats import plots

SUMMARY = ("by", "value", "n", "with_that", "rate", "low", "high", "mean_p_that")
_Z = 1.959964
_AXES = {
    "information": "Information at the clause's onset: −log₂ P(clause | verb)",
    "onset_surprisal": "Surprisal of its first two words, bits a word",
}


def frame(rows: Iterable[Mapping[str, object]]) -> pd.DataFrame:
    """The few columns of the table of clauses that a summary and a plot need."""
    columns = ["verb", "construction", "optional", "has_that", "p_that", *_AXES]
    return pd.DataFrame(([row[name] for name in columns] for row in rows), columns=columns)


def _rates(clauses: pd.DataFrame, groups: "pd.Series[Any]") -> pd.DataFrame:
    """With Wilson's 95% interval."""
    grouped = clauses.groupby(groups, observed=True)
    rates = grouped.agg(n=("has_that", "size"), with_that=("has_that", "sum"), mean_p_that=("p_that", "mean"))
    n, k = rates["n"].astype(float), rates["with_that"].astype(float)
    centre, half = (k + _Z**2 / 2) / (n + _Z**2), _Z * np.sqrt(k * (n - k) / n + _Z**2 / 4) / (n + _Z**2)
    return rates.assign(rate=k / n, low=(centre - half).clip(0, k / n), high=(centre + half).clip(k / n, 1))


def summary(clauses: pd.DataFrame) -> pd.DataFrame:
    """Rates over the clauses in which *that* is optional: in all, by construction and by verb."""
    clauses = clauses[clauses["optional"] == 1].assign(all="all")
    parts = [
        _rates(clauses, clauses[by]).sort_values("n", ascending=False, kind="stable").rename_axis("value").assign(by=by)
        for by in ("all", "construction", "verb")
    ]
    return pd.concat(parts).reset_index()[list(SUMMARY)].round(4)


def plot(clauses: pd.DataFrame, path: Path) -> None:
    """The observed and predicted rates in up to ten bins of equal size, for two measures of density."""
    from matplotlib.figure import Figure  # slow to import

    clauses = clauses[clauses["optional"] == 1]
    figure = Figure(figsize=(10, 4), layout="constrained")
    figure.suptitle(f"{len(clauses):,} clauses in which “that” is optional")
    for axes, (column, label) in zip(figure.subplots(1, 2, sharey=True), _AXES.items(), strict=True):
        axes.set(xlabel=label, ylabel="Rate of “that”", ylim=(0, 1))
        if len(clauses):
            bins = (clauses[column].rank() - 1) * min(10, 1 + len(clauses) // 20) // len(clauses)
            rates, x = _rates(clauses, bins), clauses[column].groupby(bins).mean()
            errors = [rates["rate"] - rates["low"], rates["high"] - rates["rate"]]
            axes.errorbar(x, rates["rate"], errors, fmt="o", capsize=3, label="observed, 95% interval")
            axes.plot(x, rates["mean_p_that"], "x--", label="mean p_that")
            axes.legend(frameon=False)
    plots.save(figure, path)
