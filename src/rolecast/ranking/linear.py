"""What every engine's ranker has in common: candidates, weights on named features, ranking and explaining."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar, cast

from rolecast.lm.language import Word
from rolecast.ranking.perceptron import Features, dot

_FILE = "weights.json"
_EXPLAINED = 8


@dataclass
class Candidate:
    """A realization. `features` are those that only its engine can tell, such as its choices of *that*."""

    words: Sequence[Word]
    features: Features = field(default_factory=dict)

    @property
    def forms(self) -> tuple[str, ...]:
        return tuple([form for form, _ in self.words])


C = TypeVar("C", bound=Candidate)
D = TypeVar("D", bound=Candidate)  # C, or a subclass of it


class LinearRanker(ABC, Generic[C]):
    """The global ranker of White & Rajkumar (2009). An engine's subclass says what the features are."""

    weights: Features

    @abstractmethod
    def features(self, candidate: C) -> dict[str, float]:
        """Everything that the score weighs, for training and for explaining."""

    def score(self, candidate: C) -> float:
        return dot(self.weights, self.features(candidate))

    def rank(self, candidates: Iterable[D]) -> list[tuple[float, D]]:
        """Best first; ties go by the words, so the order of the input never matters."""
        scored = [(self.score(cast(C, candidate)), candidate) for candidate in candidates]
        return (
            scored
            if len(scored) < 2
            else sorted(scored, key=lambda pair: (-round(pair[0], 9), pair[1].forms, list(pair[1].words)))
        )

    def explain(self, best: C, second: C, beside: Features | None = None) -> dict[str, float]:
        """The features that most separate two candidates, with their shares of the lead. `beside` are other shares."""
        shares = {name: self.weights.get(name, 0.0) * gap for name, gap in self.gaps([second, best])[1].items()}
        shares = {name: round(share, 4) for name, share in {**shares, **(beside or {})}.items()}
        largest = sorted(filter(shares.get, shares), key=lambda name: (-abs(shares[name]), name))[:_EXPLAINED]
        return {name: shares[name] for name in largest}

    def gaps(self, candidates: Sequence[C]) -> list[dict[str, float]]:
        """Each candidate's features less the first's. Only these bear on a ranking, and they are few."""
        found = [self.features(candidate) for candidate in candidates]
        return [
            {name: gap for name in found[0] | values if (gap := values.get(name, 0.0) - found[0].get(name, 0.0))}
            for values in found
        ]


def finite(weights: Mapping[str, float]) -> dict[str, float]:
    """Stored weights, checked. Call it inside `Part.reading`."""
    checked = {name: float(value) for name, value in weights.items()}
    if not all(abs(value) < 1e9 for value in checked.values()):
        raise ValueError("a weight is not a finite number")
    return checked


def load_weights(folder: Path) -> dict[str, float]:
    return finite(json.loads((folder / _FILE).read_bytes()))


def save_weights(weights: Features, folder: Path) -> None:
    rounded = {name: float(f"{value:.4g}") for name, value in sorted(weights.items()) if value}
    (folder / _FILE).write_text(json.dumps(rounded, separators=(",", ":")), "utf-8")
