"""The wide-coverage realizer's ranker: three language models and n-gram counts, beside a candidate's own features."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from rolecast import models
from rolecast.formats.files import StrPath
from rolecast.lm import language
from rolecast.lm.language import END, START, LanguageModels, Word, symbols
from rolecast.ranking.linear import Candidate, LinearRanker, load_weights, save_weights
from rolecast.ranking.perceptron import Features, dot

PART, FORMAT = "ranker", 1
LM_FEATURES = ("lm:word", "lm:class", "lm:tag", "lm:all")


def ngrams(first: Word | None, second: Word | None, word: Word) -> list[str]:
    """The n-gram features that end at `word`: over words with names and numbers as classes, and over tags."""
    _, kind, tag = symbols(word)
    names = [f"w:{kind}", f"t:{tag}"]
    if second is not None:
        _, kind2, tag2 = symbols(second)
        names += [f"w:{kind2} {kind}", f"t:{tag2} {tag}"]
        if first is not None:
            _, kind1, tag1 = symbols(first)
            names += [f"w:{kind1} {kind2} {kind}", f"t:{tag1} {tag2} {tag}"]
    return names


class Ranker(LinearRanker[Candidate]):
    """Without weights, it ranks by the interpolated language models alone.

    `step` is cached: call `step.cache_clear()` after changing the weights.
    """

    def __init__(self, lms: LanguageModels, weights: Features | None = None) -> None:
        self.lms, self.weights = lms, {"lm:all": 1.0} if weights is None else weights
        self.step = lru_cache(maxsize=200_000)(self._step)

    @classmethod
    def load(cls, model: StrPath | None = None) -> "Ranker":
        with models.open_part(PART, FORMAT, model).reading() as folder:
            weights = load_weights(folder)
        return cls(LanguageModels.load(model), weights)

    def save(self, model: StrPath, settings: Mapping[str, Any], against: Mapping[str, str] | None = None) -> None:
        """`against` gives the digests of any parts, besides the language models, whose scores are features."""
        against = {language.PART: self.lms.digest, **(against or {})}
        with models.writing_part(PART, FORMAT, model, settings, against) as folder:
            save_weights(self.weights, folder)

    def _step(self, first: Word | None, second: Word | None, word: Word) -> float:
        """One word's share of the score, from the language models and n-grams. None is an unknown history."""
        weight = self.weights.get
        score = sum([weight(name, 0.0) for name in ngrams(first, second, word)])
        for name, value in zip(LM_FEATURES, self.lms.step(first, second, word), strict=True):
            score += weight(name, 0.0) * value
        return score

    def features(self, candidate: Candidate) -> dict[str, float]:
        features = defaultdict(float, candidate.features)
        features.update(zip(LM_FEATURES, self.lms.score(candidate.words), strict=True))
        padded = [None, START, *candidate.words]
        for names in map(ngrams, padded, padded[1:], [*candidate.words, END]):
            for name in names:
                features[name] += 1
        return dict(features)

    def score(self, candidate: Candidate) -> float:
        padded = [None, START, *candidate.words]
        return sum(map(self.step, padded, padded[1:], [*candidate.words, END])) + dot(self.weights, candidate.features)
