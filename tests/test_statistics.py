import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from rolecast import statistics


def test_spearman_on_a_case_worked_by_hand():
    # Rank differences 1, 1, 1, 1, 0: 1 - 6 * 4 / (5 * 24).
    result = statistics.spearman([1, 2, 3, 4, 5], [20, 10, 400, 300, 5000])
    assert result.value == pytest.approx(0.8)
    assert result.p == pytest.approx(0.104, abs=0.001)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=20))
def test_rho_agrees_with_scipy_on_ties_and_is_nan_where_undefined(pairs):
    x, y = [a for a, _ in pairs], [b for _, b in pairs]
    if min(len(set(x)), len(set(y))) < 2:
        assert math.isnan(statistics.spearman(x, y).value)
    else:
        assert statistics.rho(x, y) == pytest.approx(stats.spearmanr(x, y).statistic)


def test_the_interval_of_a_mean_matches_its_standard_error():
    values = np.random.default_rng(1).normal(size=400)
    low, high = statistics.interval(statistics.bootstrap(lambda rows: values[rows].mean(), len(values)))
    assert high - low == pytest.approx(2 * 1.96 * values.std() / 20, rel=0.1)


def test_repeating_items_within_a_unit_does_not_narrow_the_interval():
    values = np.random.default_rng(1).normal(size=50)
    repeated = np.repeat(values, 10)
    plain = statistics.bootstrap(lambda rows: values[rows].mean(), 50, 100)
    grouped = statistics.bootstrap(lambda rows: repeated[rows].mean(), np.repeat(np.arange(50), 10), 100)
    assert grouped == pytest.approx(plain)


def test_paired_bootstrap():
    samples = np.linspace(0, 1, 999)
    assert statistics.paired_bootstrap(samples + 0.01, samples) == pytest.approx(0.002)
    assert statistics.paired_bootstrap(samples, samples) == 1


def test_mcnemar_counts_only_disagreements():
    first, second = [1] * 9 + [0] + [1] * 50, [0] * 9 + [1] + [1] * 50
    assert statistics.mcnemar(first, second) == pytest.approx(2 * 11 / 1024)
    assert statistics.mcnemar(first, first) == 1


def test_t_test_needs_several_seeds():
    assert statistics.t_test([1, 2, 3], [4, 5, 6]) == pytest.approx(0.0213, abs=1e-4)
    assert math.isnan(statistics.t_test([1], [4, 5]))


def test_bonferroni():
    assert [statistics.bonferroni(p, 3) for p in (0.01, 0.5)] == [0.03, 1]
