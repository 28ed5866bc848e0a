"""The global ranker's weights: a perceptron that learns to put first the candidate nearest the writer's sentence."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rolecast.ranking import perceptron
from rolecast.ranking.ranker import LM_FEATURES, Ranker
from rolecast.realizer import features, orthography
from rolecast.realizer.candidates import Realized
from rolecast.realizer.chart import Settings

EPOCHS, MIN_COUNT = 4, 3
STEP = 0.05  # of a counted feature, where the search's own score has weight 1
_START = {features.GRAMMAR: 1.0, "lm:all": Settings.lm_weight, features.CHOOSER: 3.0}
_RATES = dict.fromkeys((features.GRAMMAR, features.LENGTH, *LM_FEATURES), 0.05)


@dataclass
class Example:
    """One sentence's candidates, each with the features in which it differs from the first."""

    alternatives: list[dict[str, float]]
    gains: list[float]


def _ngrams(tokens: Sequence[str], length: int) -> Counter[tuple[str, ...]]:
    return Counter(zip(*(tokens[start:] for start in range(length)), strict=False))


def similarity(tokens: Sequence[str], reference: Sequence[str]) -> float:
    """Sentence BLEU with add-one smoothing, as a logarithm."""
    total = min(0.0, 1 - len(reference) / len(tokens))
    for length in range(1, 5):
        own = _ngrams(tokens, length)
        total += math.log(((own & _ngrams(reference, length)).total() + 1) / (own.total() + 1)) / 4
    return total


def example(candidates: Sequence[Realized], reference: Sequence[str], that: dict[str, bool], ranker: Ranker) -> Example:
    """The best candidate agrees with the writer on each *that*, and then has the highest BLEU."""
    wanted = [token.lower() for token in reference]
    first = ranker.features(candidates[0])
    alternatives, gains = [], []
    for candidate in candidates:
        own = ranker.features(candidate)
        alternatives.append({name: d for name in first | own if (d := own.get(name, 0.0) - first.get(name, 0.0))})
        agreed = sum(candidate.that.get(clause) == has_that for clause, has_that in that.items())
        gains.append(agreed + similarity([token.lower() for token in orthography.tokens(candidate.words)], wanted))
    return Example(alternatives, gains)


def train(examples: Sequence[Example], variant: str, seed: int) -> dict[str, float]:
    counts = Counter(name for one in examples for name in set().union(*one.alternatives))
    names = set(features.names_in(variant, (name for name, count in counts.items() if count >= MIN_COUNT)))
    ranked = []
    for one in examples:
        best = max(one.gains)
        # Candidates as good as the best are neither right nor wrong.
        order = [one.gains.index(best), *(index for index, gain in enumerate(one.gains) if gain < best - 1e-9)]
        if len(order) > 1:
            ranked.append(([{k: v for k, v in one.alternatives[index].items() if k in names} for index in order], 0))
    start = {name: _START[name] / STEP for name in features.names_in(variant, _START)}
    weights = perceptron.train(ranked, EPOCHS, seed, start, _RATES)
    return {name: rounded for name, weight in sorted(weights.items()) if (rounded := round(weight * STEP, 3))}
