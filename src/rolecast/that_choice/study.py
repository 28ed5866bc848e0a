"""Rates of *that* for a corpus study: a summary, and a plot against information density."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rolecast.formats import plots
from rolecast.that_choice.site import RELATIVE

SUMMARY = ("by", "value", "n", "with_that", "rate", "low", "high", "mean_p_that")
_Z = 1.959964
_AXES = {
    "information": "Information at the clause's onset: −log₂ P(clause | head word)",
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
    """Rates over the clauses in which *that* is optional: in all, by construction, and by verb or head noun."""
    clauses = clauses[clauses["optional"] == 1]
    relative = clauses["construction"] == RELATIVE
    clauses = clauses.assign(all="all", verb=clauses["verb"].mask(relative), noun=clauses["verb"].where(relative))
    parts = [
        _rates(clauses, clauses[by]).sort_values("n", ascending=False, kind="stable").rename_axis("value").assign(by=by)
        for by in ("all", "construction", "verb", *["noun"] * bool(relative.any()))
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
        for relative, group in clauses.groupby(clauses["construction"] == RELATIVE):
            kind, colour = ("relatives", "C1") if relative else ("complements", "C0")
            bins = (group[column].rank() - 1) * min(10, 1 + len(group) // 20) // len(group)
            rates, x = _rates(group, bins), group[column].groupby(bins).mean()
            errors = [rates["rate"] - rates["low"], rates["high"] - rates["rate"]]
            axes.errorbar(x, rates["rate"], errors, fmt=f"o{colour}", capsize=3, label=f"{kind}, 95% interval")
            axes.plot(x, rates["mean_p_that"], f"x--{colour}", label=f"{kind}, mean p_that")
            axes.legend(frameon=False)
    plots.save(figure, path)
