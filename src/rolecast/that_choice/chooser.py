"""The default chooser: a logistic regression on named features."""

import json
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save

from rolecast import models
from rolecast.formats.files import StrPath
from rolecast.lm import language
from rolecast.lm.language import LanguageModels
from rolecast.that_choice import features
from rolecast.that_choice.paper import ABLATIONS
from rolecast.that_choice.site import Site
from rolecast.that_choice.verbs import Verbs

PART, FORMAT = "that", 2
Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Weights:
    """logit P(that) = x · linear, for features x."""

    linear: Floats
    means: Floats  # of each feature in training

    def __post_init__(self) -> None:
        if self.linear.ndim != 1 or self.linear.shape != self.means.shape:
            raise ValueError("the weights' shapes disagree")
        if not (np.isfinite(self.linear).all() and np.isfinite(self.means).all()):
            raise ValueError("a weight is not a finite number")


def probability(logit: float) -> float:
    return 0.5 + 0.5 * math.tanh(logit / 2)


class Chooser:
    """`paper` holds the weights of the paper's chooser, by ablation. `model` is where the trigrams are found."""

    clauses: ClassVar[str] = "complement clauses"
    part: ClassVar[str] = PART
    format: ClassVar[int] = FORMAT
    ablations: ClassVar[Sequence[str]] = tuple(ABLATIONS)
    # The name of the weights in each format. Format 1 also had a hidden layer over one reader's vectors, now ignored.
    stored_weights: ClassVar[Sequence[str]] = ("alone", "linear")
    features_of = staticmethod(features.features)

    def __init__(
        self,
        names: Sequence[str],
        weights: Weights,
        verbs: Verbs,
        paper: Mapping[str, Mapping[str, float]],
        model: StrPath | None = None,
    ) -> None:
        self.names, self.weights, self.verbs, self.paper, self.model = names, weights, verbs, paper, model
        self.ids = {name: index for index, name in enumerate(names)}
        self.lms = LanguageModels.load(model)
        self._usual: defaultdict[str, float] = defaultdict(float)
        for name, share in zip(names, (weights.linear * weights.means).tolist(), strict=True):
            self._usual[features.group(name)] += share

    @classmethod
    def load(cls, model: StrPath | None = None) -> Self:
        """The chooser of a model folder, or the shipped one; loaded once."""
        return models.load(cls._read, model, cls.part, language.PART)

    @classmethod
    def _read(cls, model: StrPath | None) -> Self:
        part = models.open_part(cls.part, cls.format, model, independent_of=["reader"])
        with part.reading() as folder:
            content = json.loads((folder / "chooser.json").read_bytes())
            tensors = load_file(folder / "weights.safetensors")
            linear = tensors[cls.stored_weights[part.format - 1]]
            weights = Weights(linear.astype(np.float32), tensors["means"].astype(np.float32))
            paper = {key: {name: float(w) for name, w in content["paper"][key].items()} for key in cls.ablations}
            part.check(paper, dict[str, dict[str, float]], "paper")
            part.check(verbs := Verbs(**content["verbs"]), Verbs, "verbs")
            return cls(content["features"], weights, verbs, paper, model)

    def save(self, model: StrPath, settings: Mapping[str, Any]) -> None:
        against = {language.PART: models.digest(language.PART, self.model)}
        paper = {
            key: {name: float(f"{w:.5g}") for name, w in by_name.items() if w} for key, by_name in self.paper.items()
        }
        content = {"features": list(self.names), "verbs": asdict(self.verbs), "paper": paper}
        with models.writing_part(self.part, self.format, model, settings, against) as folder:
            (folder / "chooser.json").write_text(json.dumps(content, separators=(",", ":")), "utf-8")
            tensors = {name: np.ascontiguousarray(array, np.float16) for name, array in asdict(self.weights).items()}
            (folder / "weights.safetensors").write_bytes(save(tensors))

    def _row(self, site: Site) -> tuple[NDArray[np.int64], Floats]:
        ids = self.ids
        known = {ids[name]: x for name, x in self.features_of(site, self.lms, self.verbs).items() if name in ids}
        return np.fromiter(known, np.int64), np.fromiter(known.values(), np.float32)

    def quick(self, site: Site) -> float:
        """The probability that a writer would say *that* at one site."""
        ids, values = self._row(site)
        return probability(float(values @ self.weights.linear[ids]))

    def predict(self, sites: Sequence[Site]) -> list[float]:
        """The same for each of several sites."""
        return list(map(self.quick, sites))

    def reasons(self, site: Site) -> dict[str, float]:
        """The log odds that each group of features adds for *that*, beyond what it usually does."""
        ids, values = self._row(site)
        shares = {group: -usual for group, usual in self._usual.items()}
        for index, share in zip(ids.tolist(), (values * self.weights.linear[ids]).tolist(), strict=True):
            shares[features.group(self.names[index])] += share
        return shares
