"""One measured number, with what its interval and its tests need."""

import math
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from rolecast import statistics
from rolecast.statistics import Floats, Statistic


@dataclass(frozen=True)
class Figure:
    measure: str
    data: str
    items: int
    value: float
    samples: Floats  # its value on each bootstrap resample
    coverage: float = math.nan  # the percentage of items whose words the model knows
    p: float = math.nan  # against no correlation, or against chance
    right: npt.NDArray[np.bool_] | None = None  # each item's outcome, for McNemar's test


@dataclass(frozen=True)
class Meter:
    """Makes figures. Its draws depend on the data's name alone, so they pair across models and not across sets."""

    resamples: int

    def figure(
        self,
        measure: str,
        data: str,
        statistic: Statistic,
        units: npt.ArrayLike,
        *,
        known: npt.ArrayLike | None = None,
        p: float = math.nan,
        right: npt.NDArray[np.bool_] | None = None,
    ) -> Figure:
        """`units` labels each item with what is resampled: its own number, its sentence or its pair."""
        items = np.size(units)
        samples = statistics.bootstrap(statistic, units, self.resamples, int.from_bytes(data.encode(errors="replace")))
        coverage = 100 * float(np.mean(np.asarray(known))) if known is not None and items else math.nan
        value = statistic(np.arange(items)) if items else math.nan
        return Figure(measure, data, items, value, samples, coverage, p, right)

    def correlation(
        self,
        measure: str,
        data: str,
        scores: npt.NDArray[np.floating],
        ratings: Floats,
        known: npt.ArrayLike | None = None,
        units: npt.ArrayLike | None = None,
    ) -> Figure:
        """Spearman's correlation × 100."""
        return self.figure(
            measure,
            data,
            lambda rows: 100 * statistics.rho(scores[rows], ratings[rows]),
            np.arange(len(scores)) if units is None else units,
            known=known,
            p=statistics.spearman(scores, ratings).p,
        )


def f1(gold: npt.NDArray[np.bool_], guessed: npt.NDArray[np.bool_], right: npt.NDArray[np.bool_]) -> Statistic:
    """F1 × 100, from which items are to be found, which got a guess, and which guesses were right."""

    def statistic(rows: statistics.Indices) -> float:
        total = int(gold[rows].sum() + guessed[rows].sum())
        return 200 * int(right[rows].sum()) / total if total else math.nan

    return statistic
