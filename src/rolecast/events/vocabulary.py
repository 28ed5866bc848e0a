"""From what users type ("Knives", "ate", "a police officer") to the model's words."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from rolecast.english import heads, lemmas
from rolecast.english.affixes import MEANING_KEEPING_PREFIXES
from rolecast.english.british import american
from rolecast.english.pronouns import PRONOUNS
from rolecast.english.verb_relatives import relatives

UNKNOWN, NUMBER, YEAR = "<unknown>", "<number>", "<year>"
MAX_CHARACTERS = 200  # only this much of a typed phrase is looked at

_PRONOUNS = {forms[1]: lemma.lower() for lemma, forms in PRONOUNS.items()} | {"whom": "who"}
_NOUN_TAGS, _VERB_TAGS = ("NNS",), ("VBZ", "VBD", "VBG")
_ANNOTATION = re.compile(  # as norms and corpora mark their words: cut-v, cut.01, cut.v.01, cut_VBD, bread/NOUN
    r"(?<=[^\W\d_]{2})(?:[-.][nv]|(?:\.[nv])?\.\d\d|[_/](?:(?:NN|VB|VV|JJ|RB|PRP)[A-Z\d]{0,2}|NOUN|PROPN|VERB))(?!\S)"
)


def word_class(lemma: str) -> str:
    """Years share one entry, and other numbers another."""
    if not lemma[:1].isdigit() or not re.fullmatch(r"[\d.,:/-]+(s|st|nd|rd|th)?", lemma):
        return lemma
    return YEAR if re.fullmatch(r"(1\d|20)\d\ds?", lemma) else NUMBER


def _words(text: str) -> list[str]:
    if text.isascii() and text.isalpha():  # as most cells are
        return [text[:MAX_CHARACTERS].lower()]
    plain = unicodedata.normalize("NFKC", re.sub("[’‘`´ʼ]", "'", _ANNOTATION.sub("", text[:MAX_CHARACTERS]))).lower()
    plain = re.sub(r"'(?:s|ll|d|ve|re|m)\b", "", plain.replace(" n't", "n't"))
    return re.findall(r"[^\W_]+(?:[-'.,:][^\W_]+)*", plain)


def _without_accents(word: str) -> str:
    return word if word.isascii() else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))


class Lemma(str):
    """A word already resolved, among typed ones: the verb Lemma("saw") is never taken for a form of "see"."""


@dataclass(frozen=True, slots=True)
class Entry:
    """A word's id or, if the model lacks it, the ids of the words that stand in for it, nearest first."""

    ids: tuple[int, ...]
    known: bool
    in_dictionary: bool = True  # false for a name, a misspelling or a made-up word


class Vocabulary:
    """`words` begins with the common nouns, commonest first. `similar` has a row of word ids for each of `rare`.

    `verbs_without` gives, for a role, the verbs that don't take it. Without `adverbs`, any word may be a manner.
    """

    def __init__(
        self,
        words: list[str],
        nouns: int,
        verbs: list[int],
        plurals: dict[str, str],
        verb_forms: dict[str, str],
        rare: Sequence[str] = (),
        similar: NDArray[np.integer] | None = None,
        adverbs: Sequence[int] = (),
        verbs_without: Mapping[str, Sequence[int]] = MappingProxyType({}),
    ) -> None:
        self.adverbs = np.array(adverbs, np.int64) if adverbs else np.arange(len(words))
        self.verbs_without = verbs_without
        self.words, self.nouns, self.verbs = words, nouns, np.array(verbs, np.int64)
        self.plurals, self.verb_forms, self.rare, self.similar = plurals, verb_forms, rare, similar
        self.ids = {word: index for index, word in enumerate(words)}
        self.unknown = self.ids[UNKNOWN]
        self.typed = lru_cache(maxsize=100_000, typed=True)(self._typed)
        self.other_verb = lru_cache(maxsize=16_384, typed=True)(self._other_verb)
        self.lemma = lru_cache(maxsize=16_384)(self._lemma)

    @cached_property
    def _rare_rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.rare)}

    @cached_property
    def _verb_ids(self) -> dict[str, int]:
        return {self.words[index]: index for index in self.verbs.tolist()}

    def usual_spelling(self, lemma: str) -> str:
        """A British spelling gives way to the American one, which the model has read more of, if it has that."""
        return spelled if (spelled := american(lemma)) in self.ids else lemma

    def lemmas_of(self, word: str) -> list[str]:
        """What a word would be as a verb and as a noun."""
        listed = [self.verb_forms.get(word, word), _PRONOUNS.get(word) or self.plurals.get(word, word)]
        is_listed = listed != [word, word] or word in self.ids
        return list(map(self.usual_spelling, listed if is_listed else [word, *lemmas.possible(word, *_VERB_TAGS)]))

    def main_verb(self, text: str) -> str:
        """The main verb of a typed verb phrase, as it is typed: "cut" in "didn't cut up"."""
        return next(iter(self._from_main_verb(_words(text))[0]), "")

    def _other_verb(self, text: str) -> str | None:
        """The less usual of the two verbs that a typed word can be, if it can be two: *saw* beside *see*."""
        words, auxiliary = self._from_main_verb(_words(text))
        if isinstance(text, Lemma) or auxiliary or not words or words[0] not in heads.TWO_VERBS:
            return None
        usual = self.typed(text, True).ids[0]
        for verb in (words[0], heads.TWO_VERBS[words[0]]):
            entry = self.typed(" ".join(["to", verb, *words[1:]]), True)
            if entry.known and entry.ids[0] != usual and entry.ids[0] in self.verbs:
                return self.words[entry.ids[0]]
        return None

    def _listed(self, lemma: str, as_verb: bool) -> Entry | None:
        lemma = self.usual_spelling(word_class(lemma))
        if lemma in self.ids:
            return Entry((self.ids[lemma],), True)
        if (plain := _without_accents(lemma)) != lemma and (entry := self._listed(plain, as_verb)):
            return Entry(entry.ids, False)  # dictionaries spell "entrée" plainly, so that spelling has the meaning
        if as_verb:
            nearest = next((self._verb_ids[verb] for verb in relatives(lemma) if verb in self._verb_ids), None)
            return None if nearest is None else Entry((nearest,), False)
        if self.similar is not None and lemma in self._rare_rows:
            return Entry(tuple(self.similar[self._rare_rows[lemma]].tolist()), False)
        return None

    def _best(self, readings: Iterable[str], as_verb: bool) -> Entry | None:
        """The first reading that the model knows, or else the first for which it has similar words."""
        entries = [entry for reading in dict.fromkeys(readings) if (entry := self._listed(reading, as_verb))]
        return min(entries, key=lambda entry: not entry.known, default=None)

    def _lemma(self, lemma: str, as_verb: bool = False) -> Entry:
        """A lemma from the reader. Most unlisted ones are names, as are most of the words that trained UNKNOWN."""
        for part in dict.fromkeys((lemma, lemma.partition(" ")[0], lemma.rpartition("-")[2])):
            if entry := self._listed(part, as_verb):
                return entry
        return Entry((self.unknown,), False, False)

    def _typed(self, text: str, as_verb: bool) -> Entry:
        if isinstance(text, Lemma):
            return self._lemma(str(text), as_verb)
        plain = text.lower()
        if plain in self.ids and plain.startswith("<"):
            return Entry((self.ids[plain],), plain != UNKNOWN, plain != UNKNOWN)
        if not (words := _words(text)):
            return Entry((self.unknown,), False, False)
        readings = self._verb_readings(words) if as_verb else self._noun_readings(words)
        if entry := self._best(readings, as_verb):
            return entry
        for stem in lemmas.possible(readings[-1], *(_VERB_TAGS if as_verb else _NOUN_TAGS)):
            if entry := self._listed(stem, as_verb):
                return entry
        is_name = text.strip()[:1].isupper() and not as_verb
        head = None if is_name else self._head(readings[-1], as_verb)
        return Entry((self.unknown if head is None else head,), False, False)

    def _from_main_verb(self, words: list[str]) -> tuple[list[str], str | None]:
        """The words from the main verb on, and the last auxiliary before them."""
        auxiliary, words = None, re.sub(r"(?<!\S)(?:not|no longer)(?!\S)", "", " ".join(words)).split() or words
        while len(words) > 1 and heads.leads_to_verb(*words[:2]) and " ".join(self._lemmatized(words)) not in self.ids:
            auxiliary, words = heads.auxiliary(words[0]) or auxiliary, words[1:]
        return words, auxiliary

    def _verb_readings(self, words: list[str]) -> list[str]:
        (verb, *rest), auxiliary = self._from_main_verb(words)
        if auxiliary in heads.BEFORE_PARTICIPLE and verb in heads.TWO_VERBS:  # "was ground" is a form of "grind"
            verb = heads.TWO_VERBS[verb]
        elif not (auxiliary in heads.BEFORE_BARE_VERB and verb in heads.TWO_VERBS):  # "to saw" is no form of "see"
            verb = self.verb_forms.get(verb, verb)
        unhyphenated = self._lemmatized(verb.split("-"))
        phrasal = [" ".join([verb, *rest]), f"{verb} {rest[-1]}", f"{verb} {rest[0]}"] if rest else []
        return [*phrasal, *([" ".join(unhyphenated), "".join(unhyphenated)] if "-" in verb else []), verb]

    def _lemmatized(self, words: list[str]) -> list[str]:
        return [self.verb_forms.get(words[0], words[0]), *words[1:]]

    def _noun_readings(self, words: list[str]) -> list[str]:
        words = heads.up_to_noun(words)
        readings = [" ".join(words), words[-1], words[-1].replace("-", ""), heads.of_compound(words[-1])]
        return [_PRONOUNS.get(reading) or self.plurals.get(reading, reading) for reading in readings]

    def _head(self, word: str, as_verb: bool) -> int | None:
        """The id of *blower* for "leafblower", or of *wrap* for "rewrapped". A likeness of spelling never counts."""
        for cut in range(2, len(word) - 3):
            first, last = word[:cut], word[cut:]
            if (
                as_verb
                and first in MEANING_KEEPING_PREFIXES
                and (verb := self.verb_forms.get(last, last)) in self._verb_ids
            ):
                return self._verb_ids[verb]
            both = [self.ids.get(part, self.nouns) for part in (first, self.plurals.get(last, last))]
            if not as_verb and cut > 3 and max(both) < self.nouns:
                return both[1]
        return None
