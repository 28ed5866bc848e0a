"""The recipe for the three language models."""

import logging
from array import array
from collections.abc import Collection, Iterable

import numpy as np

from rolecast.core.errors import InputError
from rolecast.core.sentence import Sentence
from rolecast.ranking import kneser_ney
from rolecast.ranking.kneser_ney import Size, Text
from rolecast.ranking.language import FOLDS, KINDS, LanguageModels, fold_of, symbols

SIZES = (Size(50_000, 650_000, 900_000), Size(35_000, 450_000, 650_000), Size(1_000))
HELD_OUT = 0
log = logging.getLogger(__name__)


class Counts:
    """Tagged sentences as the three models see them, so that models of any folds can be estimated."""

    def __init__(self, sentences: Iterable[Sentence] = ()) -> None:
        self.texts = [Text() for _ in KINDS]
        self._folds = array("b")
        for sentence in sentences:
            self.add(sentence)

    def add(self, sentence: Sentence) -> None:
        columns = zip(*[symbols((token.form, token.xpos)) for token in sentence.tokens], strict=True)
        for text, column in zip(self.texts, columns, strict=True):
            text.add(column)
        self._folds.frombytes(bytes([fold_of(sentence.document)]) * (len(sentence.tokens) + 2))

    def estimate(self, without: Collection[int] = (HELD_OUT,)) -> LanguageModels:
        part = np.isin(np.asarray(self._folds), [fold for fold in range(FOLDS) if fold not in without])
        if not part.any():
            raise InputError("too few documents to estimate language models and hold some out; add more")
        pairs = zip(self.texts, SIZES, strict=True)
        return LanguageModels([kneser_ney.estimate(text, size, part) for text, size in pairs])

    def perplexities(self, lms: LanguageModels) -> dict[str, float]:
        """On the held-out fold, if it has any documents."""
        part = np.asarray(self._folds) == HELD_OUT
        rows = zip(KINDS, self.texts, lms.trigrams, strict=True) if part.any() else ()
        return {kind: round(model.perplexity(text.encode(model)[part]), 1) for kind, text, model in rows}
