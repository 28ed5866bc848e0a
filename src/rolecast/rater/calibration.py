"""From the rater's scale to a lab's own, by a straight line through the items of a pilot study."""

import hashlib
import math
from dataclasses import dataclass

import numpy as np
from scipy import stats

from rolecast.core.errors import InputError
from rolecast.statistics import Floats

MIN_ITEMS = 10
MIN_SPREAD = 0.25  # the standard deviation of the rater's scores below which they can't fix a slope
COVERAGE = 0.8


@dataclass(frozen=True)
class Calibration:
    scores: Floats  # the rater's, for each item of the pilot
    ratings: Floats  # people's mean for each
    scale: tuple[int, int]  # no result lies outside it

    @staticmethod
    def of(scores: Floats, ratings: Floats, extremes: tuple[float, float], source: str) -> "Calibration":
        """`extremes` are the lowest and highest rating in the pilot, before any averaging."""
        if len(scores) < MIN_ITEMS:
            cause = f"calibrating needs {MIN_ITEMS} rated items, and about 30 are better; found {len(scores)}"
            raise InputError(cause, source)
        if np.ptp(ratings) == 0 or scores.std() < MIN_SPREAD:
            raise InputError("the items are all about as plausible; a pilot needs some from each end", source)
        return Calibration(scores, ratings, (math.floor(extremes[0]), math.ceil(extremes[1])))

    def digest(self) -> str:
        """Identifies the pilot in a signature."""
        return hashlib.sha256(np.stack([self.scores, self.ratings]).tobytes()).hexdigest()[:12]

    def _line(self, scores: Floats) -> Floats:
        return np.asarray(np.polyval(np.polyfit(self.scores, self.ratings, 1), scores), np.float64)

    def _leverage(self, scores: Floats) -> Floats:
        return np.asarray((1 + (scores - self.scores.mean()) ** 2 / self.scores.var()) / len(self.scores), np.float64)

    def predict(self, scores: Floats) -> tuple[Floats, Floats, Floats]:
        """The rating on the lab's scale, and the ends of the regression's 80% prediction interval."""
        freedom, middle = len(self.scores) - 2, self._line(scores)
        variance = np.sum((self.ratings - self._line(self.scores)) ** 2) / freedom
        margin = stats.t.ppf((1 + COVERAGE) / 2, freedom) * np.sqrt(variance * (1 + self._leverage(scores)))
        return middle.clip(*self.scale), (middle - margin).clip(*self.scale), (middle + margin).clip(*self.scale)

    def errors(self) -> dict[str, float]:
        """Mean absolute errors, each item being predicted from the others: by the line, and by their mean alone."""
        items = len(self.scores)
        misses = (self.ratings - self._line(self.scores)) / (1 - self._leverage(self.scores)).clip(1e-9)
        error = np.abs(self.ratings - (self.ratings - misses).clip(*self.scale)).mean()
        baseline = np.abs(self.ratings - self.ratings.mean()).mean() * items / (items - 1)
        return {"items": items, "error": round(float(error), 3), "baseline_error": round(float(baseline), 3)}
