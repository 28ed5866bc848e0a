"""The nouns that a design may draw on, what is known of each, and the measures on which conditions are matched."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rolecast.core.errors import InputError
from rolecast.designer import data, written
from rolecast.designer.nouns import Lexicon, animacy_of
from rolecast.english.frequency import zipf
from rolecast.english.sensitive import DISTRESSING_NOUNS
from rolecast.english.verb_frames import BASE_FORM_IN_A_LIST
from rolecast.events.model import EventModel
from rolecast.events.vocabulary import Lemma
from rolecast.formats import tables
from rolecast.formats.files import StrPath

Scores = NDArray[np.float64]
Mask = NDArray[np.bool_]

MIN_ZIPF = 3.3  # a rarer noun is not familiar enough for a stimulus, unless a table names it


class Sort(NamedTuple):
    """What sort of thing a noun names."""

    kind: str  # broad, as in the `nouns` model: "food"
    noun_class: str  # narrow: "drink"; "" for a noun that is not an everyday one
    preposition: str  # as an instrument, a place or a time; "" if it is none of these

    @property
    def animacy(self) -> str:
        return animacy_of(self.kind) if self.kind else ""

    @property
    def is_animate(self) -> bool:
        return self.animacy == "animate"


@cache
def everyday_nouns() -> dict[str, Sort]:
    return {
        noun: Sort(row["kind"], row["class"], row["preposition"])
        for row in data.rows("everyday_nouns")
        for noun in row["nouns"].split()
    }


@cache
def _other_nouns() -> dict[str, Sort]:
    """Those of the designer's tables that the `nouns` model lacks, or has in another sense: "the diner paid"."""
    return {noun: Sort(row["kind"], "", "") for row in data.rows("noun_kinds") for noun in row["nouns"].split()}


class Pool:
    """`words` are the candidates, and each array has a value for each. A word that a user pins needn't be one."""

    def __init__(self, model: StrPath | None, norms: pd.DataFrame | None = None) -> None:
        self.lexicon, self.events = Lexicon.load(model), EventModel.load(model)
        self.lemma, self.sort = cache(self._lemma), cache(self._sort)
        self.norms = _norms(norms) if norms is not None else pd.DataFrame()
        in_tables = everyday_nouns().keys() | written.nouns()
        familiar = [
            word
            for word, noun in self.lexicon.nouns.items()
            if word in in_tables or (noun.usable and noun.frequency >= MIN_ZIPF and word not in DISTRESSING_NOUNS)
        ]
        self.words = [
            word
            for word in dict.fromkeys([*familiar, *_other_nouns()])
            if word in self.events.vocabulary.ids and self.lemma(word) == word
        ]
        if not self.words:
            raise InputError("the event model knows none of the nouns that stimuli are made of")
        self.index = {word: place for place, word in enumerate(self.words)}
        self._ids = np.array([self.events.vocabulary.ids[word] for word in self.words])
        sorts = [self.sort(word) for word in self.words]
        self.kinds, self.classes, self.prepositions = map(np.array, zip(*sorts, strict=True))
        self.animacy = np.array([sort.animacy for sort in sorts])
        self.measure_names = ["frequency", "length", *self.norms.columns]
        self.values = self.measures(self.words)
        self.normed: Mask = ~np.any(np.isnan(self.values), axis=1)
        if not self.normed.any():
            raise InputError("none of the designer's nouns has all of these norms", tables.source_of(self.norms))
        self.spread = self.values[self.normed].std(0) + 1e-9
        self._verb_fits: dict[tuple[str, str], Scores] = {}

    def _lemma(self, word: str) -> str:
        entry = self.events.entry(word, "patient")
        return self.events.vocabulary.words[entry.ids[0]] if entry.known else word.strip().lower()

    def verb(self, typed: str) -> Lemma | None:
        """A typed verb's lemma; None if the event model doesn't know it."""
        entry = self.events.entry(f"to {typed}" if typed.lower() in BASE_FORM_IN_A_LIST else typed, "verb")
        return Lemma(self.events.vocabulary.words[entry.ids[0]]) if entry.known else None

    def _sort(self, word: str) -> Sort:
        lemma = self.lemma(word)
        noun = self.lexicon.nouns.get(lemma)
        listed = everyday_nouns().get(lemma) or _other_nouns().get(lemma)
        return listed or (Sort(noun.kind, "", noun.preposition) if noun else Sort("", "", ""))

    def measures(self, words: Sequence[str]) -> Scores:
        """A row per word, and a column for each of `measure_names`."""
        nouns = [self.lexicon.nouns.get(self.lemma(word)) for word in words]
        frequencies = [noun.frequency if noun else zipf(word) for noun, word in zip(nouns, words, strict=True)]
        values = np.column_stack([frequencies, list(map(len, words))])
        if self.norms.columns.empty:
            return values
        keys = [word if word in self.norms.index else self.lemma(word) for word in words]
        return np.column_stack([values, self.norms.reindex(keys).to_numpy(np.float64)])

    def fits(self, event: Mapping[str, str], role: str) -> Scores:
        """Every candidate's fit as `role` in the event, whatever word the event has there."""
        return np.asarray(self.events.fillers(event, role)[0][self._ids], np.float64)

    def fits_with(self, verb: str, role: str) -> Scores:
        """Every candidate's fit given the verb alone."""
        if (verb, role) not in self._verb_fits:
            self._verb_fits[verb, role] = self.fits({"verb": verb}, role)
        return self._verb_fits[verb, role]

    def neighbours(self, word: str) -> Mapping[str, float]:
        """The nouns that stand near a word in text, as "car" does near "mechanic", and how strongly."""
        return self._neighbours.get(self.lemma(word), {})

    @cached_property
    def _neighbours(self) -> dict[str, dict[str, float]]:
        found: dict[str, dict[str, float]] = defaultdict(dict)
        for word, partners in self.lexicon.partners.items():
            for other, strength in partners.items():
                found[word][other] = found[other][word] = strength
        return found

    def among(self, words: Iterable[str]) -> Mask:
        found = np.zeros(len(self.words), bool)
        found[[self.index[word] for word in words if word in self.index]] = True
        return found

    def similarity(self, word: str, other: str, role: str = "patient") -> float:
        """The cosine of two words in the event model."""
        ids = np.array([self.events.entry(typed, role).ids[0] for typed in (word, other)])
        first, second = self.events.network.filler_rows(ids).astype(np.float64)
        return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-9))


def share_a_stem(word: str, other: str) -> bool:
    """As in "the baker baked", "imprisoned in the prison", or "whisky" and "whiskey"."""
    short, long = sorted((word.split()[0].lower(), other.split()[0].lower()), key=len)
    stem = short.removesuffix("e")[:5] if len(short) > 3 else short
    return long.startswith(stem) or (len(stem) > 3 and stem in long)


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
