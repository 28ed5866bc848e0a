"""Training the `that` part: from a corpus, or by adapting a trained one."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rolecast.clauses import encoding as encoder
from rolecast.clauses.chooser import Chooser, Weights
from rolecast.clauses.verbs import Verbs
from rolecast.core.errors import InputError
from rolecast.corpus import store
from rolecast.formats.files import StrPath
from rolecast.ranking.language import LanguageModels, fold_of
from rolecast.training import lm
from rolecast.training.that import corpus, hidden, logistic
from rolecast.training.that.adapt import adapt, examples_of
from rolecast.training.that.examples import Table

LEAST = 100  # clauses
FEATURES, COMMON = 40_000, 3000
PENALTY = 10.0
log = logging.getLogger(__name__)


def adapt_that(
    paths: Sequence[StrPath], output: StrPath, *, model: StrPath | None = None, encoding: str = "utf-8", seed: int = 0
) -> dict[str, float]:
    """Write a model folder whose chooser follows the style of these texts or trees; gives its figures."""
    chooser, figures = adapt(Chooser.load(model), examples_of(paths, model, encoding), seed)
    chooser.save(output, {"adapted": figures, "seed": seed})
    return figures


@dataclass
class Prepared:
    """The corpus's clauses, then those in the style wanted, with everything that is slow to work out."""

    table: Table
    from_corpus: int
    vectors: NDArray[np.float16]
    verbs: Verbs


def prepare(paths: Sequence[StrPath], model: StrPath | None, encoding: str, shards: int | None) -> Prepared:
    corpora = [path for path in paths if (Path(path) / store.MANIFEST).exists()]
    if not corpora:
        raise InputError("give a corpus from `rolecast corpus build`, or use --adapt to start from a trained chooser")
    lms, extra = LanguageModels.load(model), examples_of([p for p in paths if p not in corpora], model, encoding)
    table, verbs = corpus.tabulate(lm.shards(corpora, corpus.COLUMNS, shards), lms)
    from_corpus = len(table.examples)
    if from_corpus < LEAST:
        raise InputError(f"found {from_corpus} complement clauses, and training needs {LEAST}; try --adapt")
    table.add(extra, lms, verbs)
    log.info("encoding the clauses")
    sites = [example.site for example in table.examples]
    parts = [encoder.vectors(sites[n : n + 2000], model).astype(np.float16) for n in range(0, len(sites), 2000)]
    return Prepared(table, from_corpus, np.concatenate(parts), verbs)
