"""Training the `that` part: from a corpus, or by adapting a trained one."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np
from numpy.typing import NDArray

from rolecast.clauses import encoding as encoder
from rolecast.clauses.chooser import Chooser, Weights
from rolecast.clauses.verbs import Verbs
from rolecast.core.errors import InputError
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
