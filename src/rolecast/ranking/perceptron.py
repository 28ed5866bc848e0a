"""The averaged perceptron (Collins 2002) over named features, which ranks alternatives against each other."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence

Features = Mapping[str, float]
Example = tuple[Sequence[Features], int]  # the alternatives, and which of them is right


def dot(weights: Features, features: Features) -> float:
    weight = weights.get
    return sum([weight(name, 0.0) * value for name, value in features.items()])


class Perceptron:
    """`weights` changes in place as it learns; use `averaged()` afterwards.

    `rates` scales the steps of the features it names: one with large values needs small steps.
    """

    def __init__(self, start: Features | None = None, rates: Features | None = None) -> None:
        self.weights = dict(start or {})
        self._rates = rates or {}
        self._late: defaultdict[str, float] = defaultdict(float)  # each change, times the examples that it missed
        self._seen = 0

    def learn(self, alternatives: Sequence[Features], right: int, margin: float = 0.0) -> bool:
        """See one example. Returns whether the right alternative already led the rest by more than `margin`."""
        scores = [dot(self.weights, features) for features in alternatives]
        rival = max((i for i in range(len(scores)) if i != right), key=scores.__getitem__, default=None)
        led = rival is None or scores[right] - scores[rival] > margin
        if rival is not None and not led:
            self.update(alternatives[right], alternatives[rival])
        self.tick()
        return led

    def update(self, better: Features, worse: Features, step: float = 1.0) -> None:
        """Move towards `better`. A loop that calls this itself also calls `tick` after every example."""
        for name in {**better, **worse}:
            if change := (better.get(name, 0.0) - worse.get(name, 0.0)) * step * self._rates.get(name, 1.0):
                self.weights[name] = self.weights.get(name, 0.0) + change
                self._late[name] += change * self._seen

    def tick(self) -> None:
        self._seen += 1

    def averaged(self) -> dict[str, float]:
        """The mean of the weights as they stood after each example."""
        seen = max(self._seen, 1)
        return {name: weight - self._late.get(name, 0.0) / seen for name, weight in self.weights.items()}


def train(
    examples: Sequence[Example],
    epochs: int = 10,
    seed: int = 0,
    start: Features | None = None,
    rates: Features | None = None,
    margin: float = 0.0,
) -> dict[str, float]:
    """Averaged weights after `epochs` shuffled passes."""
    perceptron, order, shuffler = Perceptron(start, rates), list(examples), random.Random(seed)
    for _ in range(epochs):
        shuffler.shuffle(order)
        for alternatives, right in order:
            perceptron.learn(alternatives, right, margin)
    return perceptron.averaged()
