"""The nouns that a design may draw on, and the measures on which its conditions are matched."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rolecast.core.errors import InputError
from rolecast.designer.nouns import Lexicon, Noun
from rolecast.events.model import EventModel
from rolecast.formats import tables

Matrix = NDArray[np.float64]

# The classes that suit each role, each with what it costs, in units of fit, to choose it over a better class.
_THINGS = (
    "vehicle",
    "clothing",
    "furniture",
    "food",
    "tool",
    "device",
    "container",
    "artifact",
    "plant",
    "substance",
    "object",
)
SUITS = {
    "agent": {"person": 0.0, "animal": 2.5},
    "patient": dict.fromkeys((*_THINGS, "person", "animal", "place", "text"), 0.0) | {"event": 1.0, "abstract": 2.5},
    "recipient": {"person": 0.0},
    "instrument": {"tool": 0.0, "device": 2.0, "container": 3.0, "artifact": 4.0, "substance": 6.0},
    "location": {"place": 0.0},
    "time": {"time": 0.0, "event": 0.5},
}
_EVIDENCE = {"instrument": 1.6, "recipient": 1.3}  # texts seldom name these, so each use says more
_PAIRED = ("scissors", "pliers", "binoculars")  # usable, though never singular
_UNLISTED = Noun("", math.nan, "", False, 0)


class Pool:
    """`words` are the candidates. A word that a user pins needn't be one."""

    def __init__(
        self, lexicon: Lexicon, model: EventModel, exclude: Collection[str] = (), norms: pd.DataFrame | None = None
    ) -> None:
        self.lexicon, self.model = lexicon, model
        self.norms = _norms(norms) if norms is not None else pd.DataFrame()
        barred = {self.lemma(word) for word in exclude}
        usable = (
            word for word, noun in lexicon.nouns.items() if (noun.usable or word in _PAIRED) and word not in barred
        )
        self.words = [word for word in usable if word in model.vocabulary.ids and self.lemma(word) == word]
        if not self.words:
            raise InputError("the event model knows none of the nouns that stimuli are made of")
        self.ids = np.array([model.vocabulary.ids[word] for word in self.words])
        self._places, self._vectors = {word: n for n, word in enumerate(self.words)}, self._unit_vectors(self.ids)
        self._spellings = np.array(self.words)
        self._stems = np.array([word.removesuffix("e") if len(word) > 3 else word for word in self.words])
        nouns = [lexicon.nouns[word] for word in self.words]
        self.kinds = np.array([noun.kind for noun in nouns])
        self._classes = sorted(set(self.kinds.tolist()))
        self.animacy = np.array([noun.animacy for noun in nouns])
        self.shares = np.array([noun.share for noun in nouns])
        self.prepositions = np.array([noun.preposition for noun in nouns])
        self.names = ["frequency", "length", *self.norms.columns]
        self.values = self.measures(self.words)
        self.normed = ~np.isnan(self.values).any(1)
        if not self.normed.any():
            raise InputError("none of the designer's nouns has all of these norms", tables.source_of(self.norms))
        self._partners: dict[str, dict[str, float]] = defaultdict(dict)
        for word, own in lexicon.partners.items():
            for other, strength in own.items():
                self._partners[word][other] = self._partners[other][word] = strength
        self.spread = self.values[self.normed].std(0) + 1e-9

    def lemma(self, word: str) -> str:
        entry = self.model.entry(word, "patient")
        return self.model.vocabulary.words[entry.ids[0]] if entry.known else word.strip().lower()

    def of(self, values: Matrix, word: str) -> float:
        """A word's value among the candidates'; 0 for a pinned word that is none of them."""
        return float(values[self._places[word]]) if word in self._places else 0.0

    def noun(self, word: str) -> Noun:
        return self.lexicon.nouns.get(self.lemma(word), _UNLISTED)

    def measures(self, words: Sequence[str]) -> Matrix:
        """A row per word, and a column for each of `names`."""
        own = np.array([[self.noun(word).frequency, len(word)] for word in words], np.float64)
        keys = [word if word in self.norms.index else self.lemma(word) for word in words]
        return np.hstack([own, self.norms.reindex(keys).to_numpy(np.float64)])

    def suitability(self, role: str) -> Matrix:
        """What each candidate's class adds to its score in a role: minus infinity where it doesn't suit."""
        costs = self._by_class({kind: SUITS[role].get(kind, np.inf) for kind in self._classes})
        return -np.where((self.prepositions == "") & (role in ("location", "time")), np.inf, costs)

    def evidence(self, verb: str, role: str) -> Matrix:
        """What the corpus adds to each candidate's score: for being familiar, and for being seen in this slot."""
        seen = self.lexicon.verbs[verb].seen.get(role, {}) if verb in self.lexicon.verbs else {}
        attested = _EVIDENCE.get(role, 1) * (0.5 * np.log1p(self.spread_out(seen).clip(max=10)) + self.ties(verb, role))
        return np.asarray(attested + 0.8 * np.minimum(self.values[:, 0] - 4.3, 0), np.float64)

    def ties(self, verb: str, role: str) -> Matrix:
        """How strongly each candidate is tied to this slot in text."""
        return self.spread_out(self.lexicon.ties.get(verb, {}).get(role, {})).clip(max=3)

    def company(self, word: str) -> Matrix:
        """How strongly each candidate keeps company with a word in text, as a mechanic does with a car."""
        return self.spread_out(self._partners.get(self.lemma(word), {})).clip(max=2.5)

    def spread_out(self, values: Mapping[str, float]) -> Matrix:
        """A value for each candidate; 0 where none is given."""
        spread, known = np.zeros(len(self.words)), [word for word in values if word in self._places]
        spread[[self._places[word] for word in known]] = [values[word] for word in known]
        return spread

    def echo(self, words: Sequence[str], cosine: float = 0.55) -> Matrix:
        """How much each candidate repeats one of these words, as "journalist" does "reporter": its excess cosine."""
        echoes = np.zeros(len(self.words))
        for word in words:
            cosines = self._vectors @ self._unit_vectors(np.array(self.model.entry(word, "patient").ids[:1]))[0]
            echoes += np.maximum(cosines - cosine, 0) * (self.animacy == self.noun(word).animacy)
        return echoes

    def cognate(self, words: Sequence[str]) -> NDArray[np.bool_]:
        """Which candidates share a stem with one of these words: "the baker baked", "the gunman's gun"."""
        found = np.zeros(len(self.words), bool)
        for word in words:
            stem = word.split()[0].removesuffix("e")[:5]
            found |= np.strings.startswith(self._spellings, stem) & (len(stem) > 2)
            found |= np.strings.startswith(word, self._stems)
            found |= (np.strings.find(word, self._stems) > 0) & (np.strings.str_len(self._stems) > 4)  # imprison
            found |= (np.strings.find(self._spellings, stem) > 0) & (len(stem) > 3)  # paintbrush
        return found

    def _by_class(self, values: dict[str, float]) -> Matrix:
        return np.array([values[kind] for kind in self._classes])[np.searchsorted(self._classes, self.kinds)]

    def _unit_vectors(self, ids: NDArray[np.int64]) -> Matrix:
        vectors = self.model.network.filler_rows(ids).astype(np.float64)
        units: Matrix = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
        return units

    def preference(self, verb: str) -> Matrix:
        """What each candidate's class adds to its score as the verb's object: nobody repairs a person."""
        classes = self.lexicon.verbs[verb].classes if verb in self.lexicon.verbs else {}
        shares = {kind: classes.get(kind, 0.01) for kind in self._classes}
        # Most verbs take "him" or "her" now and then, so people need a larger share.
        return np.log(np.minimum(self._by_class(shares) * np.where(self.kinds == "person", 0.3, 1), 0.15))

    def mismatch(self, words: Sequence[str]) -> Matrix:
        """The squared distance from each word to each candidate, in standard deviations of the measures."""
        differences = (self.measures(words)[:, None] - self.values) / self.spread
        distances: Matrix = np.where(self.normed, np.nansum(differences**2, 2), np.inf)
        return distances


def _norms(frame: pd.DataFrame) -> pd.DataFrame:
    """A user's norms by word, under names that experiment software accepts. A repeated word gets its mean."""
    word = tables.require_column(frame, "word")
    headers = [tables.require_column(frame, str(name)) for name in frame.columns if str(name).strip() and name != word]
    names = ["norm_" + re.sub(r"\W+", "_", str(name).strip().lower(), flags=re.ASCII).strip("_") for name in headers]
    if not headers or len(set(names)) < len(names):
        raise InputError("norms need columns of numbers beside `word`, with distinct names", tables.source_of(frame))
    values = pd.DataFrame({name: tables.numbers(frame, header) for name, header in zip(names, headers, strict=True)})
    norms = values.groupby([str(cell).strip().lower() for cell in frame[word]]).mean()
    norms.attrs["source"] = tables.source_of(frame)
    return norms
