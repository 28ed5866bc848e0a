"""The global ranker's weights: a perceptron that learns to put first the candidate nearest the writer's sentence."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rolecast.ranking.perceptron import Perceptron, dot
from rolecast.ranking.ranker import LM_FEATURES, Ranker
from rolecast.realizer import features, orthography
from rolecast.realizer.candidates import Realized
from rolecast.realizer.chart import Settings

EPOCHS, MIN_COUNT, STEP = 4, 10, 0.02
MARGIN, MAX_LOSS = 15.0, 0.5  # the lead asked of the best candidate, for each unit of log BLEU that a rival loses
_START = {features.GRAMMAR: 1.0, "lm:all": Settings.lm_weight, features.CHOOSER: 6.0}
# The grammar's weight fixes the scale: left free, on lists that no weights can separate, all of them shrink.
_RATES = {features.GRAMMAR: 0.0, features.CHOOSER: 0.0} | dict.fromkeys((features.LENGTH, *LM_FEATURES), 0.1)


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
        said = _ngrams(tokens, length)
        total += math.log(((said & _ngrams(reference, length)).total() + 1) / (said.total() + 1)) / 4
    return total


def example(candidates: Sequence[Realized], reference: Sequence[str], that: dict[str, bool], ranker: Ranker) -> Example:
    """The best candidate agrees with the writer on each *that*, and then has the highest BLEU."""
    wanted = [token.lower() for token in reference]
    gains = []
    for candidate in candidates:
        agreed = sum(candidate.that.get(clause) == has_that for clause, has_that in that.items())
        gains.append(agreed + similarity([token.lower() for token in orthography.tokens(candidate.words)], wanted))
    return Example(ranker.gaps(candidates), gains)


def train(examples: Sequence[Example], variant: str, seed: int) -> dict[str, float]:
    """Each step moves towards the best candidate and away from the rival whose score most exceeds its worth."""
    counts = Counter(name for one in examples for name in set().union(*one.alternatives))
    names = set(features.names_in(variant, (name for name, count in counts.items() if count >= MIN_COUNT)))
    lists = [
        ([{k: v for k, v in alternative.items() if k in names} for alternative in one.alternatives], one.gains)
        for one in examples
    ]
    perceptron = Perceptron({name: _START[name] for name in features.names_in(variant, _START)}, _RATES)
    shuffler = random.Random(seed)
    for _ in range(EPOCHS):
        for alternatives, gains in shuffler.sample(lists, len(lists)):
            scores = [dot(perceptron.weights, alternative) for alternative in alternatives]
            losses = [min(max(gains) - gain, MAX_LOSS) for gain in gains]
            best = max((index for index, loss in enumerate(losses) if loss < 1e-9), key=scores.__getitem__)
            rival = max(range(len(gains)), key=lambda index: scores[index] + MARGIN * losses[index])
            if losses[rival] >= 1e-9:
                perceptron.update(alternatives[best], alternatives[rival], STEP)
            perceptron.tick()
    return {name: round(weight, 3) for name, weight in sorted(perceptron.averaged().items()) if abs(weight) > 0.005}
