import io

import numpy as np
import pandas as pd
import pytest

import rolecast
from rolecast.evaluation.surprisal import gain
from rolecast.predictors.api import Request
from rolecast.predictors.plot import RegionPlot

AGENTS = "chef farmer child sailor nurse painter".split()
ENDINGS = {"likely": ["ate|the soup", "read|a letter"], "$odd$": ["drank|the carpet", "wrote|an elephant"]}


@pytest.fixture(scope="module")
def items():
    rows = [
        (f"{agent}{n}", condition, f"The {agent}|{ending}|last night.")
        for agent in AGENTS
        for condition, endings in ENDINGS.items()
        for n, ending in enumerate(endings)
    ]
    return pd.DataFrame(rows, columns=["item", "condition", "sentence"])


@pytest.fixture(scope="module")
def experiment(items):
    """Each bit of event surprisal costs 2%. One reader is slow, and some words are skipped."""
    words, rng = rolecast.surprisal(items), np.random.default_rng(0)
    readings = pd.concat([words.assign(subject=f"p{n}") for n in range(3)], ignore_index=True)
    readings["RT"] = 300 * np.exp(0.02 * readings["event_surprisal"] + rng.normal(0, 0.02, len(readings)))
    readings.loc[readings["subject"] == "p2", "RT"] *= 3
    readings.loc[rng.random(len(readings)) < 0.1, "RT"] = 0
    return readings[["subject", "item", "condition", "word", "word_index", "region", "RT"]]


def evaluate(run, tmp_path, table, *options):
    table.to_csv(tmp_path / "times.csv", index=False)
    return run("eval", "surprisal", tmp_path / "times.csv", "--by", "item,condition", *options)


def test_a_planted_effect_is_found(run, tmp_path, experiment):
    result = evaluate(run, tmp_path, experiment, "--plot", tmp_path / "plot.svg")
    _, alone, over_surprisal = pd.read_csv(io.StringIO(result.out), sep="\t").itertuples()
    typical = np.exp(np.log(experiment["RT"][experiment["RT"] > 0]).mean())
    assert (alone.predictor, alone.over, alone.n) == ("event_surprisal", "length, frequency", 24 * 5)
    assert (alone.slope, alone.spillover_slope) == pytest.approx((0.02 * typical, 0), abs=0.003 * typical)
    assert max(alone.p, over_surprisal.p) < 1e-4
    assert "$odd$" in (tmp_path / "plot.svg").read_text()


def test_the_gain_is_that_of_two_whole_regressions():
    rng = np.random.default_rng(0)
    baseline, added = np.column_stack([np.ones(200), rng.normal(size=200)]), rng.normal(size=(200, 2))
    times = baseline @ [5, 0.1] + added @ [0.05, 0.02] + rng.normal(0, 0.1, 200)
    before, (slopes, after, *_) = (
        np.linalg.lstsq(baseline, times)[1],
        np.linalg.lstsq(np.hstack([baseline, added]), times),
    )
    found = gain(times, baseline, added, np.arange(200) // 10)
    assert found["gain"] == pytest.approx(100 * np.log(before[0] / after[0]), abs=0.01)
    assert (found["slope"], found["spillover_slope"]) == pytest.approx(slopes[2:] * np.exp(times.mean()))


def test_errors_that_a_sentence_shares_are_not_taken_for_an_effect():
    rng, sentences = np.random.default_rng(0), np.arange(500) // 10
    draws = rng.normal(size=(200, 2, 50))[:, :, sentences] + rng.normal(size=(200, 2, 500))
    p_values = [gain(times, np.ones((500, 1)), added[:, None], sentences)["p"] for times, added in draws]
    assert 0.01 < np.mean(np.array(p_values) < 0.05) < 0.12


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda table: table[:14], "at least 24 in 10 are needed"),
        (lambda table: table.assign(RT=table["RT"] - 400), "not residuals"),
        (lambda table: table.assign(RT=300), "all the reading times are the same"),
        (lambda table: table.drop(columns="RT"), "no column named 'ms' or 'rt'"),
        (lambda table: table[:0], "0 words"),
    ],
)
def test_unusable_times_are_refused(run, tmp_path, experiment, change, message):
    result = evaluate(run, tmp_path, change(experiment))
    assert (result.code, message in result.err) == (2, True)


def test_a_plot_shows_each_texts_sums_by_region(items, run, tmp_path):
    plot = RegionPlot(items, None)
    list(Request().parts(items, plot))
    regions = rolecast.surprisal(items, regions=True)
    assert plot.sums()["surprisal"].tolist() == pytest.approx(regions["surprisal"].tolist())
    items.to_csv(tmp_path / "items.csv", index=False)
    assert run("surprisal", tmp_path / "items.csv", "--plot", tmp_path / "a.png").code == 0
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert "12 conditions" in run("surprisal", tmp_path / "items.csv", "--plot", "a.png", "--condition", "item").err


def test_event_surprisal_meets_its_targets_on_the_published_sets(run, shared):
    found = pd.read_csv(io.StringIO(run("eval", "surprisal", "--data", shared).out), sep="\t")
    stories, _, reversals = found[found["predictor"] == "event_surprisal"].itertuples()
    assert stories.p < 0.01
    assert stories.slope > 0
    assert reversals.accuracy >= 0.7
    assert reversals.ties == 0
