"""From what users type ("Knives", "ate", "a police officer") to the model's words."""

import difflib
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

UNKNOWN, NUMBER, YEAR = "<unknown>", "<number>", "<year>"
MAX_CHARACTERS = 200  # only this much of a typed phrase is looked at

_AUXILIARIES = {"to", "be", "is", "are", "am", "was", "were", "been", "being", "has", "have", "had", "having", "not"}
_AUXILIARIES |= {"will", "would", "can", "could", "may", "might", "must", "should", "did", "does", "do", "got"}
_PREPOSITIONS = {"of", "in", "on", "at", "with", "for", "from", "to", "by", "during", "into", "near", "under"}
_RELATIVES = {"who", "that", "which"}
_OPENERS = _PREPOSITIONS | {"the", "a", "an", "some", "his", "her", "their", "my", "your", "our", "its", "this", "that"}
_PRONOUNS = {"him": "he", "her": "she", "them": "they", "me": "i", "us": "we", "whom": "who"}


def word_class(lemma: str) -> str:
    """Years share one entry, and other numbers another."""
    if not lemma[:1].isdigit() or not re.fullmatch(r"[\d.,:/-]+(s|st|nd|rd|th)?", lemma):
        return lemma
    return YEAR if re.fullmatch(r"(1\d|20)\d\ds?", lemma) else NUMBER


class Lemma(str):
    """A word already resolved, among typed ones: the verb Lemma("saw") is never taken for a form of "see"."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A word's id or, if the model lacks it, those of its stand-ins, nearest first."""

    ids: tuple[int, ...]
    known: bool


class Vocabulary:
    """`words` begins with the common nouns, commonest first. `similar` has a row of word ids for each of `rare`."""

    def __init__(
        self,
        words: list[str],
        nouns: int,
        verbs: list[int],
        plurals: dict[str, str],
        verb_forms: dict[str, str],
        rare: Sequence[str] = (),
        similar: NDArray[np.integer] | None = None,
    ) -> None:
        self.words, self.nouns, self.verbs = words, nouns, np.array(verbs, np.int64)
        self.plurals, self.verb_forms, self.rare, self.similar = plurals, verb_forms, rare, similar
        self.ids = {word: index for index, word in enumerate(words)}
        self.unknown = self.ids[UNKNOWN]
        self.typed = lru_cache(maxsize=100_000)(self._typed)
        self.lemma = lru_cache(maxsize=16_384)(self._lemma)

    @cached_property
    def _rare_rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.rare)}

    @cached_property
    def _by_opening(self) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for word in self.words:
            groups.setdefault(word[:2], []).append(word)
        return groups

    def _listed(self, lemma: str) -> Entry | None:
        lemma = word_class(lemma)
        if lemma in self.ids:
            return Entry((self.ids[lemma],), True)
        if self.similar is not None and lemma in self._rare_rows:
            return Entry(tuple(self.similar[self._rare_rows[lemma]].tolist()), False)
        return None

    def _lemma(self, lemma: str) -> Entry:
        """A lemma from the reader. Most unlisted ones are names, as are most of the words that trained UNKNOWN."""
        parts = (lemma, lemma.partition(" ")[0], lemma.rpartition("-")[2])
        return next(filter(None, map(self._listed, parts)), Entry((self.unknown,), False))

    def _typed(self, text: str, as_verb: bool) -> Entry:
        plain = unicodedata.normalize("NFKC", text[:MAX_CHARACTERS]).lower().replace("’", "'")
        if plain in self.ids and plain.startswith("<"):
            return Entry((self.ids[plain],), plain != UNKNOWN)
        words = re.findall(r"[^\W_]+(?:[-'.,:][^\W_]+)*", re.sub(r"'s\b", "", plain))
        if not words:
            return Entry((self.unknown,), False)
        readings = self._verb_readings(words) if as_verb else self._noun_readings(words)
        entries = [entry for entry in map(self._listed, readings) if entry]
        if entries:
            return next((entry for entry in entries if entry.known), entries[0])
        return self._guess(readings[-1], as_verb, name=text.strip()[:1].isupper())

    def _verb_readings(self, words: list[str]) -> list[str]:
        bare = False  # "to saw" is no form of "see"
        while len(words) > 1 and words[0] in _AUXILIARIES and " ".join(self._lemmatized(words)) not in self.ids:
            bare, words = words[0] == "to", words[1:]
        verb, *rest = words if bare else self._lemmatized(words)
        unhyphenated = self._lemmatized(verb.split("-"))
        phrasal = [" ".join([verb, *rest]), f"{verb} {rest[-1]}", f"{verb} {rest[0]}"] if rest else []
        return [*phrasal, *([" ".join(unhyphenated), "".join(unhyphenated)] if "-" in verb else []), verb]

    def _lemmatized(self, words: list[str]) -> list[str]:
        return [self.verb_forms.get(words[0], words[0]), *words[1:]]

    def _noun_readings(self, words: list[str]) -> list[str]:
        while len(words) > 1 and words[0] in _OPENERS:
            words = words[1:]
        words = words[: next((n for n, w in enumerate(words) if n and w in _PREPOSITIONS | _RELATIVES), None)]
        parts = words[-1].split("-")
        head = parts[0] if len(parts) > 2 and parts[1] in _PREPOSITIONS else parts[-1]  # mother-in-law
        readings = [" ".join(words), words[-1], "".join(parts), head]
        return [_PRONOUNS.get(reading) or self.plurals.get(reading, reading) for reading in readings]

    def _guess(self, word: str, as_verb: bool, name: bool) -> Entry:
        """For an unlisted word: its stem by rule, a near spelling, or the word that it ends in ("snowblower")."""
        endings = [("ies", "y"), ("s", ""), ("es", "")]
        endings += [("ied", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")] * as_verb
        stems = [word.removesuffix(ending) + stem for ending, stem in endings if word.endswith(ending)]
        stems += [stem[:-1] for stem in stems if as_verb and len(stem) > 2 and stem[-1] == stem[-2]]
        if entry := next(filter(None, map(self._listed, stems)), None):
            return entry
        if not name:
            near = difflib.get_close_matches(word, self._by_opening.get(word[:2], []), 1, 0.85)
            tails = (word[n:] for n in range(2, len(word) - 3))
            forms = self.verb_forms if as_verb else self.plurals
            for guess in (*near, *(forms.get(tail, tail) for tail in tails)):
                if guess in self.ids:
                    return Entry((self.ids[guess],), False)
        return Entry((self.unknown,), False)
