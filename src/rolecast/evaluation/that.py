"""The tables of Rajkumar & White (2011): the ablation, the results by construction, and McNemar's tests."""

import logging
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rolecast import models, statistics
from rolecast.core.errors import InputError
from rolecast.evaluation import that_finder
from rolecast.formats.files import StrPath
from rolecast.that_choice import paper, sources
from rolecast.that_choice.chooser import Chooser
from rolecast.that_choice.house_style import adapt, examples_of
from rolecast.that_choice.site import BE, Site

COLUMNS = ("table", "subset", "model", "n", "gold_that", "model_that", "score", "low", "high", "versus", "p", "paper")
CONSTRUCTIONS = ("gerund", "matrix be", "not adjacent")
MAJORITY, PAPER, DEFAULT = "majority", "paper, all", "default"
# Accuracy on section 00 of CCGbank.
_PUBLISHED = {("all", MAJORITY): 68.7, ("all", "paper, UID only"): 74.77, ("all", "paper, no UID"): 81.4}
_PUBLISHED |= {
    ("all", PAPER): 83.24,
    ("gerund", PAPER): 92.3,
    ("matrix be", PAPER): 66.7,
    ("not adjacent", PAPER): 67.9,
}
_BINS = 5
log = logging.getLogger(__name__)

Choices = NDArray[np.bool_]
Row = dict[str, object]


def constructions(site: Site) -> list[str]:
    """Those of the paper's three constructions that a clause is in; they overlap."""
    before = {form.lower() for form, _ in site.words[max(site.verb - 3, 0) : site.verb]}
    copula = site.construction == "be" or (site.construction == "adjective" and bool(before & BE))
    tests = (site.words[site.verb][1] == "VBG", copula, bool(site.gap))
    return [name for name, holds in zip(CONSTRUCTIONS, tests, strict=True) if holds]


def evaluate(
    paths: Sequence[StrPath],
    *,
    train: Sequence[StrPath] = (),
    finder: bool = False,
    model: StrPath | None = None,
    encoding: str = "utf-8",
    seed: int = 0,
) -> pd.DataFrame:
    """All the tables in one, named by the `table` column. Rates and scores are percentages."""
    chooser = Chooser.load(model)
    analyses = [analysis for path in paths for analysis in sources.load(path, model, encoding)]
    clauses = [clause for _, own in analyses for clause in own]
    sites, gold = [clause.site for clause in clauses], np.array([clause.has_that for clause in clauses], bool)
    if train:
        examples = examples_of(train, model, encoding)
        if 2 * len({example.site for example in examples} & set(sites)) > len(set(sites)):
            raise InputError("most of the test clauses are in --train too; keep the two apart")
        chooser = adapt(chooser, examples, seed)[0]
    log.info(models.signature(("that", "lm", "reader"), model, adapted="yes" if train else "no", seed=seed))
    rows = list(_choosers(sites, gold, chooser, seed)) if clauses else []
    if finder and clauses:
        rows += that_finder.rows(analyses, model, seed)
    frame = pd.DataFrame(rows, columns=list(COLUMNS))
    return frame.round(dict.fromkeys(["gold_that", "model_that", "score", "low", "high"], 1))


def _choosers(sites: list[Site], gold: Choices, chooser: Chooser, seed: int) -> Iterator[Row]:
    pairs, p = [paper.alternatives(site, chooser.lms) for site in sites], np.array(chooser.predict(sites))
    choices = {MAJORITY: np.full(len(gold), gold.mean() > 0.5)}
    for key, weights in chooser.paper.items():
        choices[f"paper, {key}"] = np.array([paper.margin(weights, pair) > 0 for pair in pairs])
    choices[DEFAULT] = p > 0.5

    everything = np.ones(len(gold), bool)
    for name in choices:
        versus = {PAPER: MAJORITY, MAJORITY: None}.get(name, PAPER)
        yield {"table": "ablation", "subset": "all"} | _row(choices, name, versus, gold, everything, seed, "all")
    subsets = {name: np.array([name in constructions(site) for site in sites]) for name in CONSTRUCTIONS}
    for subset, mask in (subsets | {"optional": np.array([site.optional for site in sites])}).items():
        for name, versus in ((PAPER, None), (DEFAULT, PAPER)) if mask.any() else ():
            yield {"table": "construction", "subset": subset} | _row(choices, name, versus, gold, mask, seed, subset)
    bins = np.minimum((p * _BINS).astype(int), _BINS - 1)
    for number in np.unique(bins):
        mask, subset = bins == number, f"p_that {number / _BINS:.1f} to {(number + 1) / _BINS:.1f}"
        row = _row(choices, DEFAULT, None, gold, mask, seed, subset) | {"model_that": 100 * p[mask].mean()}
        yield {"table": "calibration", "subset": subset} | row


def _row(
    choices: Mapping[str, Choices], name: str, versus: str | None, gold: Choices, mask: Choices, seed: int, subset: str
) -> Row:
    right = (choices[name] == gold)[mask]
    low, high = statistics.interval(statistics.bootstrap(lambda rows: 100 * right[rows].mean(), len(right), seed=seed))
    row: Row = {"model": name, "n": len(right), "gold_that": 100 * gold[mask].mean()}
    row |= {"model_that": 100 * choices[name][mask].mean(), "score": 100 * right.mean(), "low": low, "high": high}
    if versus:
        p = statistics.mcnemar(right, (choices[versus] == gold)[mask])
        p = statistics.bonferroni(p, len(CONSTRUCTIONS)) if subset in CONSTRUCTIONS else p
        row |= {"versus": versus, "p": float(f"{p:.2g}")}
    return row | {"paper": _PUBLISHED.get((subset, name))}
