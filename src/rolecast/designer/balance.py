"""How well the conditions of a design are matched."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from rolecast.designer.trials import is_experimental

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def _measures(table: pd.DataFrame) -> pd.DataFrame:
    norms = [name for name in table.columns if str(name).startswith("norm_")]
    scores = [name for name in ("plausibility", "fit", "surprisal", "frequency", "length") if name in table]
    measures = table[[*scores, *norms]].astype(float).assign(animate=(table["animacy"] == "animate").astype(float))
    return measures[table["condition"].map(is_experimental)].dropna(axis=1, how="all")


def means(table: pd.DataFrame) -> pd.DataFrame:
    """A row for each condition, and a column for each measure."""
    return _measures(table).groupby(table["condition"], sort=False).mean()


def balance(table: pd.DataFrame) -> pd.DataFrame:
    """Each measure by condition, with its standardized difference from the first condition and Welch's test of it."""
    from rolecast import statistics  # slow to import

    rows = []
    for name, values in _measures(table).items():
        samples = {condition: group.dropna() for condition, group in values.groupby(table["condition"], sort=False)}
        first = next(iter(samples.values()))
        for condition, sample in samples.items():
            row = {"measure": name, "condition": condition, "mean": sample.mean(), "sd": sample.std()}
            if sample is not first:
                gap, spread = sample.mean() - first.mean(), np.hypot(sample.std(), first.std()) / np.sqrt(2)
                row |= {"difference": gap / spread if spread else 0.0 if not gap else np.nan}
                row |= {"p": statistics.t_test(first, sample)}
            rows.append(row)
    return pd.DataFrame(rows)


def plot(table: pd.DataFrame) -> "Figure":
    """A panel per measure, with a line per item. Plausibility should slope, and the matched measures lie flat."""
    from matplotlib.figure import Figure  # slow to import

    measures = _measures(table).drop(columns="animate")
    labels = [table["item"].astype(str), table["condition"]]
    conditions = list(table["condition"][measures.index].unique())
    figure = Figure(figsize=(0.9 * (len(conditions) + 1) * measures.shape[1], 3.6), layout="constrained")
    for axes, (name, values) in zip(figure.subplots(1, measures.shape[1]), measures.items(), strict=True):
        by_item = values.groupby(labels).mean().unstack()[conditions].to_numpy()
        axes.plot(by_item.T, color="0.6", alpha=0.5, linewidth=0.8, marker=".")
        axes.plot(pd.DataFrame(by_item).mean().to_numpy(), color="C0", linewidth=2.5, marker="o")
        axes.set_xticks(range(len(conditions)), conditions, rotation=30 * (len(conditions) > 2), parse_math=False)
        axes.set(title=name, xlim=(-0.4, len(conditions) - 0.6))
    return figure
