"""The tables of Rajkumar & White (2011): the ablation, the results by construction, and McNemar's tests."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rolecast import models, statistics
from rolecast.core.errors import InputError
from rolecast.core.progress import counted
from rolecast.english.function_words import BE
from rolecast.evaluation import that_finder
from rolecast.formats.files import StrPath
from rolecast.that_choice import habit, neural, paper
from rolecast.that_choice.chooser import Chooser
from rolecast.that_choice.examples import Example, Table
from rolecast.that_choice.house_style import adapt, examples_in, examples_of
from rolecast.that_choice.relatives.chooser import RelativeChooser
from rolecast.that_choice.site import Site
from rolecast.that_choice.sources import Search

COLUMNS = ("table", "subset", "model", "n", "gold_that", "model_that", "score", "low", "high", "versus", "p", "paper")
CONSTRUCTIONS = ("gerund", "matrix be", "not adjacent")
MAJORITY, PAPER, DEFAULT = "majority", "paper, all", "default"
WITH_HABIT, WITHOUT_UID = "default, with the writer's habit", "paper, no UID"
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
    relative: bool = False,
    lm: StrPath | None = None,
    model: StrPath | None = None,
    encoding: str = "utf-8",
    seed: int = 0,
) -> pd.DataFrame:
    """All the tables in one, named by the `table` column. Rates and scores are percentages."""
    if lm and (relative or not train):
        raise InputError("--lm trains the paper's chooser of complement clauses; give --train, and no --relative")
    chooser, search = (RelativeChooser if relative else Chooser).load(model), Search(model, encoding, relative=relative)
    analyses = list(counted((analysis for path in paths for analysis in search.in_path(path)), "sentences read"))
    tested, examples = examples_in(analyses, relative), examples_of(train, model, encoding, relative)
    if train:
        sites = {example.site for example in tested}
        if 2 * len({example.site for example in examples} & sites) > len(sites):
            raise InputError("most of the test clauses are in --train too; keep the two apart")
        chooser = adapt(chooser, examples, seed)[0]
    log.info(models.signature((chooser.part, "lm", "reader"), model, adapted="yes" if train else "no", seed=seed))
    with_lm = _with_lm(examples, tested, chooser, lm, seed) if lm and tested else {}
    tables = [_choosers(tested, chooser, with_lm, seed)] if tested else []
    if finder and tested:
        tables.append(that_finder.rows(analyses, search, seed))
    frame = pd.DataFrame(list(counted(chain(*tables), "figures measured")), columns=list(COLUMNS))
    return frame.round(dict.fromkeys(["gold_that", "model_that", "score", "low", "high"], 1))


def _by_paper(pairs: Sequence[Sequence[Mapping[str, float]]], weights: Mapping[str, float]) -> Choices:
    return np.array([paper.margin(weights, pair) > 0 for pair in pairs])


def _with_lm(
    train: list[Example], tested: list[Example], chooser: Chooser, lm: StrPath, seed: int
) -> dict[str, Choices]:
    """The paper's chooser, trained and tested with a causal model in the place of the word trigram."""
    table = Table()
    table.add([*train, *tested], chooser.lms, chooser.verbs)
    for (bare, marked), density in zip(
        table.pairs, neural.densities([e.site for e in table.examples], lm), strict=True
    ):
        bare["noThatCC:uidCCMean1"], marked["thatCC:uidCCMean1"] = (
            density["uidCCMean1_bare"],
            density["uidCCMean1_that"],
        )
    trained = table.train_paper(range(len(train)), seed)
    return {f"paper, {key}, --lm": _by_paper(table.pairs[len(train) :], trained[key]) for key in ("UID only", "all")}


def _with_habit(tested: list[Example], p_that: list[float]) -> Choices:
    habits, clauses = habit.Habits(), list(zip(tested, p_that, strict=True))
    for example, p in clauses:
        if example.site.optional:
            habits.add("", example.document, example.has_that, p)
    found = (habits.columns("", e.document, e.has_that, p, e.site.optional) for e, p in clauses)
    return np.array([columns["p_that_writer"] > 0.5 for columns in found])


def _choosers(tested: list[Example], chooser: Chooser, with_lm: dict[str, Choices], seed: int) -> Iterator[Row]:
    sites, gold = [example.site for example in tested], np.array([example.has_that for example in tested], bool)
    pairs, p = [paper.alternatives(site, chooser.lms) for site in sites], np.array(chooser.predict(sites))
    choices = {MAJORITY: np.full(len(gold), gold.mean() > 0.5)}
    choices |= {f"paper, {key}": _by_paper(pairs, weights) for key, weights in chooser.paper.items()} | with_lm
    choices |= {DEFAULT: p > 0.5, WITH_HABIT: _with_habit(tested, p.tolist())}

    everything, published = np.ones(len(gold), bool), "all" if chooser.paper else ""
    rivals = {MAJORITY: None, PAPER: MAJORITY, WITH_HABIT: DEFAULT, **dict.fromkeys(with_lm, WITHOUT_UID)}
    for name in choices:
        versus = rivals.get(name, PAPER if chooser.paper else MAJORITY)
        yield {"table": "ablation", "subset": "all"} | _row(choices, name, versus, gold, everything, seed, published)
    subsets = {name: np.array([name in constructions(site) for site in sites]) for name in CONSTRUCTIONS}
    for subset, mask in (subsets | {"optional": np.array([site.optional for site in sites])}).items():
        for name, versus in ((PAPER, None), (DEFAULT, PAPER)) if mask.any() and chooser.paper else ():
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
