"""The default chooser: a linear model of named features, plus a hidden layer over them and the reader's encoder."""

import json
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save

from rolecast import models
from rolecast.core.errors import ModelError
from rolecast.formats.files import StrPath
from rolecast.lm import language
from rolecast.lm.language import LanguageModels
from rolecast.models import schema
from rolecast.that_choice import features
from rolecast.that_choice.paper import ABLATIONS
from rolecast.that_choice.site import Site
from rolecast.that_choice.verbs import Verbs

PART, FORMAT = "that", 1
Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Weights:
    """logit P(that) = x · linear + relu(x[:len(common)] common + encoding encoded) · output, for features x."""

    linear: Floats
    common: Floats
    encoded: Floats
    output: Floats
    alone: Floats  # the linear model that does without the hidden layer
    means: Floats  # of each feature in training

    def __post_init__(self) -> None:
        size, width = self.linear.shape, self.output.shape
        shapes = (self.alone.shape, self.means.shape, self.common.shape[1:], self.encoded.shape[1:])
        if shapes != (size, size, width, width) or len(size + width) != 2 or len(self.common) > len(self.linear):
            raise ValueError("the weights' shapes disagree")
        if not all(np.isfinite(getattr(self, field.name)).all() for field in fields(self)):
            raise ValueError("a weight is not a finite number")


def probability(logit: float) -> float:
    return 0.5 + 0.5 * math.tanh(logit / 2)


class Chooser:
    """`paper` holds the weights of the paper's chooser, by ablation. `model` is where the reader is found."""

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
        for name, share in zip(names, (weights.alone * weights.means).tolist(), strict=True):
            self._usual[features.group(name)] += share

    @staticmethod
    def load(model: StrPath | None = None) -> "Chooser":
        """The chooser of a model folder, or the shipped one; loaded once."""
        return models.load(_load, model, PART, language.PART)

    def save(self, model: StrPath, settings: Mapping[str, Any]) -> None:
        against = {part: models.digest(part, self.model) for part in (language.PART, "reader")}
        paper = {key: {name: float(f"{w:.5g}") for name, w in own.items() if w} for key, own in self.paper.items()}
        content = {"features": list(self.names), "verbs": asdict(self.verbs), "paper": paper}
        with models.writing_part(PART, FORMAT, model, settings, against) as folder:
            (folder / "chooser.json").write_text(json.dumps(content, separators=(",", ":")), "utf-8")
            tensors = {name: np.ascontiguousarray(array, np.float16) for name, array in asdict(self.weights).items()}
            (folder / "weights.safetensors").write_bytes(save(tensors))

    def _row(self, site: Site) -> tuple[NDArray[np.int64], Floats]:
        ids = self.ids
        known = {ids[name]: x for name, x in features.features(site, self.lms, self.verbs).items() if name in ids}
        return np.fromiter(known, np.int64), np.fromiter(known.values(), np.float32)

    def quick(self, site: Site) -> float:
        """P(that) from the linear model alone: a little less accurate, and cheap enough for a beam search."""
        ids, values = self._row(site)
        return probability(float(values @ self.weights.alone[ids]))

    def encode(self, sites: Sequence[Site]) -> Floats:
        from rolecast.that_choice import encoding  # ONNX Runtime is slow to import, and `quick` does without it

        vectors = encoding.vectors(sites, self.model)
        if vectors.shape[1] != len(self.weights.encoded):
            raise ModelError("the reader's encoder does not fit this chooser; run `rolecast train that` again")
        return vectors

    def predict(self, sites: Sequence[Site]) -> list[float]:
        """The calibrated probability that a writer would say *that* at each site."""
        weights, result = self.weights, []
        for first in range(0, len(sites), 500):
            batch = sites[first : first + 500]
            for site, encoded in zip(batch, self.encode(batch) @ weights.encoded, strict=True):
                ids, values = self._row(site)
                common = ids < len(weights.common)
                hidden = np.maximum(values[common] @ weights.common[ids[common]] + encoded, 0)
                result.append(probability(float(values @ weights.linear[ids] + hidden @ weights.output)))
        return result

    def reasons(self, site: Site) -> dict[str, float]:
        """The log odds that each group of features adds for *that* in the linear model, beyond what it usually does."""
        ids, values = self._row(site)
        shares = {group: -usual for group, usual in self._usual.items()}
        for index, share in zip(ids.tolist(), (values * self.weights.alone[ids]).tolist(), strict=True):
            shares[features.group(self.names[index])] += share
        return shares


def _load(model: StrPath | None) -> Chooser:
    with models.open_part(PART, FORMAT, model).reading() as folder:
        content = json.loads((folder / "chooser.json").read_bytes())
        tensors = load_file(folder / "weights.safetensors")
        weights = Weights(**{name: array.astype(np.float32) for name, array in tensors.items()})
        paper = {key: {name: float(w) for name, w in content["paper"][key].items()} for key in ABLATIONS}
        schema.check(paper, dict[str, dict[str, float]], "paper")
        schema.check(verbs := Verbs(**content["verbs"]), Verbs, "verbs")
        return Chooser(content["features"], weights, verbs, paper, model)
