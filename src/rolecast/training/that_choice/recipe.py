"""Training a chooser of *that* from a corpus, for complement clauses or for relative clauses."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rolecast import models
from rolecast.core.errors import InputError
from rolecast.corpus import store
from rolecast.formats.files import StrPath
from rolecast.lm.language import LanguageModels, fold_of
from rolecast.ranking import logistic
from rolecast.reader.reader import Reader
from rolecast.that_choice.chooser import Chooser, Weights
from rolecast.that_choice.examples import Table
from rolecast.that_choice.house_style import adapt, examples_of
from rolecast.that_choice.relatives.chooser import RelativeChooser
from rolecast.that_choice.verbs import Verbs
from rolecast.training import lm, provenance
from rolecast.training.that_choice import corpus

LEAST = 100  # clauses
FEATURES = {Chooser: 36_000, RelativeChooser: 9000}  # the commonest; more gain next to nothing on held-out documents
STYLE_REPEATS = 8  # how many times the perceptron sees each clause in the style wanted
PAPER_CLAUSES = 80_000  # of the corpus's; more teach its few features nothing, and drown the style wanted
PENALTY = 12.0
log = logging.getLogger(__name__)


@dataclass
class Prepared:
    """The corpus's clauses, then those in the style wanted, with everything that is slow to work out."""

    table: Table
    from_corpus: int
    verbs: Verbs


def _corpora(paths: Sequence[StrPath]) -> list[StrPath]:
    return [path for path in paths if (Path(path) / store.MANIFEST).exists()]


def prepare(
    paths: Sequence[StrPath], model: StrPath | None, encoding: str, shards: Sequence[int], relative: bool = False
) -> Prepared:
    corpora = _corpora(paths)
    if not corpora:
        raise InputError("give a corpus from `rolecast corpus build`, or use --adapt to start from a trained chooser")
    lms, extra = (
        LanguageModels.load(model),
        examples_of([p for p in paths if p not in corpora], model, encoding, relative),
    )
    tabulate = corpus.tabulate_relatives if relative else corpus.tabulate
    table, verbs = tabulate(lm.shards(corpora, corpus.COLUMNS, shards), lms, Reader.load(model))
    from_corpus = len(table.examples)
    if from_corpus < LEAST:
        raise InputError(f"found {from_corpus} {table.kind.clauses}, and training needs {LEAST}; try --adapt")
    table.add(extra, lms, verbs)
    return Prepared(table, from_corpus, verbs)


def fit(prepared: Prepared, model: StrPath | None, seed: int) -> tuple[Chooser, dict[str, float]]:
    table, size = prepared.table, prepared.from_corpus
    names, labels = table.commonest(5, FEATURES[table.kind]), table.labels
    x, held = table.matrix(names), np.array([fold_of(e.document) == lm.HELD_OUT for e in table.examples[:size]])
    rows, held_out = np.flatnonzero(~held), np.flatnonzero(held)
    if not len(rows) or not len(held_out):
        raise InputError("the clauses are in too few documents to hold some out; add more, or use --adapt")
    log.info(f"training on {len(rows):,} clauses with {len(names):,} features")
    linear = logistic.fit(x[rows], labels[rows], PENALTY)
    means = np.asarray(x.T @ np.full(len(labels), 1 / len(labels)), np.float32)
    weights = Weights(linear, means)
    sample = rows[:: -(-len(rows) // PAPER_CLAUSES)]
    papers = table.train_paper([*sample.tolist(), *list(range(size, len(labels))) * STYLE_REPEATS], seed)
    chooser = table.kind(names, weights, prepared.verbs, papers, model)
    accuracy = round(float(((x[held_out] @ linear > 0) == labels[held_out]).mean()), 3)
    figures = {"corpus_clauses": len(rows), "held_out_clauses": len(held_out), "held_out_accuracy": accuracy}
    rate = float(labels[held_out].mean())
    figures["held_out_majority"] = round(max(rate, 1 - rate), 3)
    if size < len(labels):
        chooser, of_style = adapt(chooser, table.examples[size:], seed)
        chooser.paper, figures = papers, figures | {f"style_{name}": value for name, value in of_style.items()}
        logits = table.matrix(chooser.names)[held_out] @ chooser.weights.linear
        figures["held_out_accuracy_adapted"] = round(float(((logits > 0) == labels[held_out]).mean()), 3)
    return chooser, figures


def train_that(
    paths: Sequence[StrPath],
    output: StrPath,
    model: StrPath | None,
    encoding: str,
    seed: int,
    shards: Sequence[int],
    relative: bool = False,
) -> dict[str, float]:
    """Train on the corpora among `paths`, then adapt to the rest. Uses the language models and reader of `model`."""
    models.place_for((RelativeChooser if relative else Chooser).part, output)
    chooser, figures = fit(prepare(paths, model, encoding, shards, relative), model, seed)
    corpora = _corpora(paths)
    files = provenance.checksums(Path(path) for path in paths if path not in corpora and Path(path).is_file())
    chooser.save(output, {**figures, "seed": seed, "corpora": lm.origins(corpora, shards), "inputs": files})
    return figures
