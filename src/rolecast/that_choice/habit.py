"""The writer's habit: how much more, or less, their other clauses have *that* than the chooser expected."""

import math
from collections import defaultdict
from collections.abc import Hashable

from rolecast.that_choice.chooser import probability

COLUMNS = ("writer_bias", "p_that_writer")
# How firmly each estimate is held to 0: the inverse of the variance in log odds among sources, and among writers.
# Chosen by log loss on 4,500 complement clauses of the training corpus.
SOURCE_PULL, WRITER_PULL = 6.0, 1.0


class Habits:
    """A random intercept for each source, and one for each writer in it, by one step of Newton's method from 0."""

    def __init__(self) -> None:
        self._surplus: defaultdict[Hashable, float] = defaultdict(float)  # times said, less times expected
        self._variance: defaultdict[Hashable, float] = defaultdict(float)

    def add(self, source: Hashable, writer: Hashable, has_that: int, p_that: float) -> None:
        for group in (source, (source, writer)):
            self._surplus[group] += has_that - p_that
            self._variance[group] += p_that * (1 - p_that)

    def columns(
        self, source: Hashable, writer: Hashable, has_that: int, p_that: float, added: bool
    ) -> dict[str, float]:
        """For one clause. If it was `added`, it is taken out again, so that its own choice plays no part."""
        bias = 0.0
        for group, pull in ((source, SOURCE_PULL), ((source, writer), WRITER_PULL)):
            surplus = self._surplus[group] - added * (has_that - p_that)
            variance = self._variance[group] - added * p_that * (1 - p_that)
            bias += (surplus - bias * variance) / (variance + pull)
        logit = math.log(max(p_that, 1e-6) / max(1 - p_that, 1e-6))
        return {"writer_bias": round(bias, 5) + 0.0, "p_that_writer": round(probability(logit + bias), 5)}
