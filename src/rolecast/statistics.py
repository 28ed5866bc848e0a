"""Correlations, intervals and significance tests. Where the data can't define one, it is NaN."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
from scipy import stats

Floats = npt.NDArray[np.float64]
Indices = npt.NDArray[np.intp]
Statistic = Callable[[Indices], float]  # its value on the items with these indices

RESAMPLES = 1000


class Result(NamedTuple):
    value: float
    p: float  # two-sided


def rho(x: npt.ArrayLike, y: npt.ArrayLike) -> float:
    """Spearman's rank correlation."""
    a, b = (stats.rankdata(np.asarray(values, np.float64)) - (np.size(values) + 1) / 2 for values in (x, y))
    scale = math.sqrt(float(a @ a) * float(b @ b))
    return float(a @ b) / scale if scale > 0 else math.nan


def spearman(x: npt.ArrayLike, y: npt.ArrayLike) -> Result:
    """Spearman's correlation, tested against none."""
    value = rho(x, y)
    if math.isnan(value) or np.size(x) < 3:
        return Result(value, math.nan)
    return Result(value, float(stats.spearmanr(np.asarray(x, np.float64), np.asarray(y, np.float64)).pvalue))


def bootstrap(statistic: Statistic, units: int | npt.ArrayLike, resamples: int = RESAMPLES, seed: int = 0) -> Floats:
    """The statistic on each resample of the items.

    `units` is the number of items, or a label for each: items that share a label (the judgements of one pair, the
    arguments of one sentence) are drawn together. Equal seeds and units give equal draws, so two models' results pair.
    """
    labels = np.arange(units) if isinstance(units, int) else np.unique(np.asarray(units), return_inverse=True)[1]
    if not len(labels):
        return np.full(resamples, np.nan)
    generator, items, count = np.random.default_rng(seed), np.arange(len(labels)), int(labels.max()) + 1
    draws = (np.bincount(generator.integers(count, size=count), minlength=count) for _ in range(resamples))
    return np.array([statistic(np.repeat(items, times[labels])) for times in draws], np.float64)


def interval(samples: Floats, level: float = 0.95) -> tuple[float, float]:
    """The percentile interval of bootstrap samples."""
    samples = samples[~np.isnan(samples)]
    if not len(samples):
        return math.nan, math.nan
    low, high = np.quantile(samples, [(1 - level) / 2, (1 + level) / 2])
    return float(low), float(high)


def paired_bootstrap(first: Floats, second: Floats) -> float:
    """The p-value of no difference, from two models' samples over the same draws."""
    difference = (first - second)[~np.isnan(first - second)]
    if not len(difference):
        return math.nan
    rarer = min(int((difference <= 0).sum()), int((difference >= 0).sum()))
    return min(1.0, 2 * (rarer + 1) / (len(difference) + 1))


def binomial(successes: int, trials: int) -> float:
    """The exact p-value of a two-way choice against chance."""
    return float(stats.binomtest(successes, trials).pvalue) if trials else 1.0


def mcnemar(first: npt.ArrayLike, second: npt.ArrayLike) -> float:
    """McNemar's exact p-value, from whether each of two models got each item right."""
    a, b = np.asarray(first, bool), np.asarray(second, bool)
    return binomial(int((a & ~b).sum()), int((a != b).sum()))


def t_test(first: npt.ArrayLike, second: npt.ArrayLike) -> float:
    """The p-value of Welch's unpaired t-test, between two models' results over several seeds."""
    a, b = np.asarray(first, np.float64), np.asarray(second, np.float64)
    if min(a.size, b.size) < 2 or not (np.ptp(a) > 0 or np.ptp(b) > 0):
        return math.nan
    summaries = (a.mean(), a.std(ddof=1), a.size, b.mean(), b.std(ddof=1), b.size)
    return float(stats.ttest_ind_from_stats(*summaries, equal_var=False).pvalue)


def bonferroni(p: float, comparisons: int) -> float:
    return min(p * comparisons, 1.0)
