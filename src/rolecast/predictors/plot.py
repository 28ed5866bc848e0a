"""A plot of each condition's scores, region by region."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from rolecast.core.errors import InputError
from rolecast.events import columns
from rolecast.formats import plots, tables
from rolecast.predictors.spans import Span

MAX_CONDITIONS = 10  # as many as there are colours
_MAX_LABELS = 20  # on the horizontal axis


class RegionPlot:
    """A panel for each measure: its sum in each region, averaged over a condition's texts, with the standard error."""

    def __init__(self, frame: pd.DataFrame, condition: str | None) -> None:
        found = tables.require_column(frame, condition) if condition else tables.find_column(frame, "condition")
        self.conditions = ["all"] * len(frame) if found is None else columns.cells(frame, found)
        if (count := len(set(self.conditions))) > MAX_CONDITIONS:
            cause = f"the column {found!r} has {count} conditions, and a plot has room for {MAX_CONDITIONS}"
            raise InputError(f"{cause}; name another with --condition", tables.source_of(frame))
        self._parts: list[pd.DataFrame] = []

    def add(self, spans: Sequence[Span], measures: Mapping[str, Sequence[float]]) -> None:
        places = [(self.conditions[s.row], hash(s.text), s.word_index, s.region) for s in spans]
        index = pd.MultiIndex.from_tuples(places, names=["condition", "text", "word", "region"])
        self._parts.append(pd.DataFrame(dict(measures), index, dtype=float)[[bool(span.text) for span in spans]])

    def sums(self) -> pd.DataFrame:
        """A row per condition, text and region. If no regions are marked, each word is one."""
        words = pd.concat(self._parts).groupby(level=[0, 1, 2, 3], sort=False).mean()  # over the readers of a text
        unit = "region" if words.index.get_level_values("region").nunique() > 1 else "word"
        regions = words.groupby(level=["condition", "text", unit], sort=False)
        return regions.sum().where(regions.count().eq(regions.size(), axis=0))

    def save(self, path: Path) -> None:
        from matplotlib.figure import Figure

        sums = self.sums()
        if sums.empty:
            raise InputError("nothing was scored, so there is nothing to plot", path)
        unit = str(sums.index.names[2])
        places = sums.index.unique(unit).tolist()
        if all(str(place).isdecimal() for place in places):
            places.sort(key=int)
        figure = Figure(figsize=(7, 1 + 2.4 * sums.shape[1]), layout="constrained")
        panels = figure.subplots(sums.shape[1], sharex=True, squeeze=False)[:, 0]
        conditions = sums.index.unique("condition").tolist()
        for axes, measure in zip(panels, sums.columns, strict=True):
            axes.set_ylabel(measure, parse_math=False)
            for n, condition in enumerate(conditions):
                means = sums[measure].xs(condition).groupby(level=unit).agg(["mean", "sem"]).reindex(places)
                beside = np.arange(len(places)) + 0.03 * (
                    n - (len(conditions) - 1) / 2
                )  # so that bars don't hide others
                axes.errorbar(beside, means["mean"], means["sem"].fillna(0), marker="o", markersize=4, capsize=2)
        shown = slice(None, None, 1 + (len(places) - 1) // _MAX_LABELS)
        panels[-1].set_xticks(range(len(places))[shown], list(map(str, places[shown])), parse_math=False)
        panels[-1].set_xlabel("region" if unit == "region" else "word index")
        legend = figure.legend(panels[0].containers, [""] * len(conditions), loc="outside upper center", ncols=4)
        for label, condition in zip(legend.get_texts(), conditions, strict=True):
            label.set(text=condition, parse_math=False)
        plots.save(figure, path)
