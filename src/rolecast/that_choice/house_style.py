"""House style: moving a trained chooser towards a sample of someone's writing, no further than the sample supports."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from rolecast import models
from rolecast.core.errors import InputError
from rolecast.core.progress import counted
from rolecast.formats.files import StrPath
from rolecast.ranking import logistic
from rolecast.ranking.logistic import Floats, Matrix
from rolecast.that_choice.chooser import Chooser, Weights
from rolecast.that_choice.examples import Example, Table
from rolecast.that_choice.parsing import Analysis
from rolecast.that_choice.relatives.chooser import RelativeChooser
from rolecast.that_choice.relatives.site import NONE
from rolecast.that_choice.sources import Search

LEAST, MOST = 10, 50_000  # clauses
PENALTIES = (3000.0, 300.0, 100.0, 30.0, 10.0, 3.0)
FOLDS = 5


def examples_in(analyses: Iterable[Analysis], relative: bool = False) -> list[Example]:
    """The complement clauses; or else the relative clauses that have *that* or no relativizer."""
    clauses = ((clause, sentence.document) for sentence, found in analyses for clause in found)
    wanted = ("that", NONE) if relative else ("",)
    return [Example(c.site, c.has_that, document) for c, document in clauses if c.relativizer in wanted]


def examples_of(
    paths: Iterable[StrPath], model: StrPath | None, encoding: str, relative: bool = False
) -> list[Example]:
    search = Search(model, encoding, relative=relative)
    analyses = (analysis for path in paths for analysis in search.in_path(path))
    return examples_in(counted(analyses, "sentences read"), relative)


def _shift(x: Matrix, labels: Floats, start: Floats) -> tuple[float, Floats, float]:
    """A factor for the old log odds, changes to the weights, and the accuracy in cross-validation.

    The first column is the constant, which is nearly free to move. Folds are runs of clauses, so they mostly keep
    documents apart even where a text marks none.
    """
    x = sparse.hstack([sparse.csr_array(start[:, None]), x], format="csr")
    folds, trials = np.arange(len(labels)) * FOLDS // len(labels), []
    for strength in counted(PENALTIES, "penalties tried"):
        penalty, logits = np.full(x.shape[1], strength, np.float32), start.copy()
        penalty[:2] = 20, 0.5
        for fold in range(FOLDS):
            rest, held_out = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
            logits[held_out] += x[held_out] @ logistic.fit(x[rest], labels[rest], penalty, start[rest])
        trials.append((logistic.loss(logits, labels).mean(), float(((logits > 0) == labels).mean()), penalty))
        if len(trials) > 1 and trials[-1][0] > trials[-2][0]:
            break
    _, accuracy, penalty = min(trials, key=lambda trial: trial[0])
    changes = logistic.fit(x, labels, penalty, start)
    return 1 + float(changes[0]), changes[1:], accuracy


def adapt(chooser: Chooser, examples: Sequence[Example], seed: int = 0) -> tuple[Chooser, dict[str, float]]:
    """The adapted chooser and its figures. Its paper's chooser is trained on these examples alone."""
    if len(examples) < LEAST:
        raise InputError(f"found {len(examples)} {chooser.clauses}, and adapting needs {LEAST}; give more text")
    table, old = Table(type(chooser)), chooser.weights
    table.add(examples[:: -(-len(examples) // MOST)], chooser.lms, chooser.verbs)
    names = [*chooser.names, *(name for name in table.commonest(3, 20_000) if name not in chooser.ids)]
    x, labels = table.matrix(names), table.labels
    linear, means = (np.pad(array, (0, len(names) - len(array))) for array in (old.linear, old.means))
    used, start = np.unique(x.indices), x @ linear
    factor, changes, accuracy = _shift(x[:, used], labels, start)
    linear *= factor
    linear[used] += changes

    weights = Weights(linear, means)
    figures = {
        "clauses": len(labels),
        "rate": round(float(labels.mean()), 3),
        "accuracy_before": round(float(((start > 0) == labels).mean()), 3),
        "accuracy_cross_validated": round(accuracy, 3),
    }
    papers = table.train_paper(range(len(labels)), seed)
    return type(chooser)(names, weights, chooser.verbs, papers, chooser.model), figures


def adapt_that(
    paths: Sequence[StrPath],
    output: StrPath,
    *,
    relative: bool = False,
    model: StrPath | None = None,
    encoding: str = "utf-8",
    seed: int = 0,
) -> dict[str, float]:
    """Write a model folder whose chooser follows the style of some texts.

    Args:
        paths: Files of any kind that `that` reads, with at least 10 clauses among them.
        output: The folder to write, to give as `model` afterwards.
        relative: Adapt the chooser for relative clauses, not that for complement clauses.
        model: A folder with the chooser to start from; by default, the shipped one.
        encoding: That of the files.
        seed: The same seed gives the same model.

    Returns:
        The number of clauses, their rate of *that*, and the accuracy before adapting and, by cross-validation, after.

    Example:
        >>> from pathlib import Path
        >>> _ = Path("ours.txt").write_text("We think that it works. They know that we tried. " * 6)
        >>> rolecast.adapt_that([Path("ours.txt")], "house")["clauses"]
        12
    """
    kind = RelativeChooser if relative else Chooser
    models.place_for(kind.part, output)
    chooser, figures = adapt(kind.load(model), examples_of(paths, model, encoding, relative), seed)
    chooser.save(output, {"adapted": figures, "seed": seed})
    return figures
