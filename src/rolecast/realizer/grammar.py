"""The learned grammar, a lexicon and an ordering network, as a stored model."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

from rolecast import models
from rolecast.english import usual
from rolecast.formats.files import StrPath
from rolecast.ranking.linear import finite
from rolecast.realizer.ordering import Network
from rolecast.realizer.word_facts import INFLECTIONS, Lexicon

PART, FORMAT = "realizer", 1
Rankers = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class Grammar:
    lexicon: Lexicon
    network: Network

    @staticmethod
    def load(model: StrPath | None = None) -> "Grammar":
        """The grammar of a model folder, or the shipped one; loaded once."""
        return models.load(_load, model, PART)

    def save(self, model: StrPath, settings: Mapping[str, Any], rankers: Rankers) -> None:
        """`rankers` are the weights of those that `eval say` compares."""
        lexicon = self.lexicon
        words = {"tags": lexicon.tags, "verbs": sorted(lexicon.verbs), "forms": lexicon.forms}
        words |= {"pronouns": lexicon.pronouns, "places": lexicon.places}
        with models.writing_part(PART, FORMAT, model, settings) as folder:
            for name, content in (("lexicon", words), ("cues", self.network.cues), ("rankers", rankers)):
                (folder / f"{name}.json").write_text(json.dumps(content, separators=(",", ":")), "utf-8")
            tensors = {name: array.astype(np.float16) for name, array in self.network.weights.items()}
            save_file(tensors, folder / "network.safetensors")


def _table(content: Mapping[str, str]) -> Mapping[str, str]:
    if not all(value.strip() for value in content.values()):
        raise ValueError("the lexicon has an empty entry")
    return content


def _load(model: StrPath | None) -> Grammar:
    part = models.open_part(PART, FORMAT, model)
    with part.reading() as folder:
        words = json.loads((folder / "lexicon.json").read_bytes())
        forms = usual.corrected({tag: _table(words["forms"][tag]) for tag in INFLECTIONS.values()})
        tags, pronouns, places = (_table(words[name]) for name in ("tags", "pronouns", "places"))
        if not set(pronouns.values()) <= {"he", "she", "it", "they"}:
            raise ValueError("the lexicon has an unknown pronoun")
        weights = {name: array.astype(np.float32) for name, array in load_file(folder / "network.safetensors").items()}
        network = Network(json.loads((folder / "cues.json").read_bytes()), weights)
        part.check(
            lexicon := Lexicon(tags, frozenset(words["verbs"]) - usual.NOT_LEMMAS, forms, pronouns, places),
            Lexicon,
            "lexicon",
        )
        return Grammar(lexicon, network)


def compared_rankers(model: StrPath | None = None) -> Rankers:
    with models.open_part(PART, FORMAT, model).reading() as folder:
        content = json.loads((folder / "rankers.json").read_bytes())
        return {name: finite(weights) for name, weights in content.items()}
