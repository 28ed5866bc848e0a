"""The lexicon: families of categories, the words that take them, and look-up by word or by meaning."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from rolecast.ccg import tokens
from rolecast.ccg.schema import flag
from rolecast.ccg.sign import Macro, Sign, Signs, conjoin
from rolecast.ccg.template import Template, flatten, read_entry, read_structure
from rolecast.formats.xml import Element, ElementError, required

NO_SEMANTICS = "*NoSem*"


@dataclass(eq=False)
class Entry:
    names: set[str]  # by which a word may exclude it
    template: Template
    stem: str | None
    relation: str | None  # finds the entry in realization, where it has no predicate


@dataclass
class Family:
    pos: str
    closed: bool
    entries: list[Entry]
    members: dict[str, list[str]]  # the predicates of each stem


class Word(NamedTuple):
    form: str
    stem: str
    pos: str
    word_class: str
    macros: tuple[str, ...]
    excluded: frozenset[str]
    coarticulation: bool  # a gesture or the like, which is written after a word and a colon

    @classmethod
    def plain(cls, form: str, stem: str, pos: str) -> "Word":
        return cls(form, stem, pos, "", (), frozenset(), False)


def read_families(root: Element) -> list[Family]:
    families = []
    for family in root.iterchildren("family"):
        name, relation = required(family, "name"), family.get("indexRel") or family.get("coartRel")
        entries = [
            Entry(
                {name, entry.get("name", name), f"{name}.{entry.get('name')}"},
                read_entry(entry),
                entry.get("stem"),
                entry.get("indexRel", relation),
            )
            for entry in family.iterchildren("entry")
            if flag(entry, "active", True)
        ]
        members: dict[str, list[str]] = {}
        for member in family.iterchildren("member"):
            preds = members.setdefault(required(member, "stem"), [])
            preds += {member.get("pred") or required(member, "stem")}.difference(preds)
        families.append(Family(required(family, "pos"), flag(family, "closed"), entries, members))
    return families


def excludable(root: Element) -> set[str]:
    """The names of families and entries, active or not."""
    pairs = [(family.get("name"), part.get("name")) for family in root for part in (family, *family)]
    return {name for family, entry in pairs for name in (entry, f"{family}.{entry}") if name}


def attributes(families: Iterable[Family]) -> tuple[dict[str, set[str]], set[str]]:
    """The attributes of each atomic category, and those whose values are semantic."""
    by_type: dict[str, set[str]] = defaultdict(set)
    semantic: set[str] = set()
    for structure in (each for family in families for entry in family.entries for each in entry.template.structures):
        by_type[structure.type].update(structure.features)
        semantic.update(name for name, value in structure.features.items() if value.kind not in ("val", "featvar"))
    return by_type, semantic


class Lexicon:
    def __init__(self, families: list[Family], morph: Element, names: set[str], signs: Signs) -> None:
        self._signs = signs
        self._families: dict[str, list[Family]] = defaultdict(list)
        for family in families:
            self._families[family.pos].append(family)
        self._macros = {
            required(macro, "name"): Macro(
                [read_structure(fs) for fs in macro.iterchildren("fs")],
                [predication for lf in macro.iterchildren("lf") for predication in flatten(lf)],
            )
            for macro in morph.iterchildren("macro")
        }
        self.words: dict[str, list[Word]] = {}
        self._by_stem: dict[str, list[Word]] = {}
        for word in dict.fromkeys(self._read_word(entry, names) for entry in morph.iterchildren("entry")):
            self.words.setdefault(word.form, []).append(word)
            self._by_stem.setdefault(word.stem, []).append(word)
        self._stems: dict[str, dict[str, None]] = defaultdict(dict)
        for family in families:
            for stem, preds in family.members.items():
                for pred in preds:
                    self._stems[pred][stem] = None
        self.relations = {entry.relation for family in families for entry in family.entries}
        self._named = {name: family for family in families for entry in family.entries for name in entry.names}
        self._built: dict[tuple[Word, Entry, str], Sign | None] = {}
        self.by_word = lru_cache(10_000)(self._by_word)
        self._by_relation: dict[str, list[tuple[Word, Entry, str]]] = {}
        self._open_class = lru_cache(10_000)(self._of_open_class)

    def _read_word(self, entry: Element, names: set[str]) -> Word:
        form, pos = required(entry, "word"), required(entry, "pos")
        macros, excluded = tuple(entry.get("macros", "").split()), frozenset(entry.get("excluded", "").split())
        for macro in macros:
            if macro not in self._macros:
                raise ElementError(f"the word {form!r} uses the undefined macro {macro}", entry)
        if undefined := sorted(excluded - names):
            raise ElementError(f"the word {form!r} excludes the undefined family or entry {undefined[0]}", entry)
        return Word(
            form, entry.get("stem") or form, pos, entry.get("class", ""), macros, excluded, flag(entry, "coart")
        )

    def _entries(self, word: Word, listed_as: str | None = None) -> Iterator[tuple[Entry, str]]:
        for family in self._families.get(word.pos, ()):
            preds = family.members.get(listed_as or word.stem, [] if family.closed else [word.stem])
            for entry in family.entries if preds else ():
                if entry.stem in (None, word.stem) and not entry.names & word.excluded:
                    yield from ((entry, word.stem if pred == listed_as else pred) for pred in preds)

    def has_family(self, word: Word) -> bool:
        return any(self._entries(word))

    def _sign(self, word: Word, entry: Entry, pred: str) -> Sign | None:
        key = word, entry, pred
        if key not in self._built:
            built = self._signs.build(entry.template, [self._macros[m] for m in word.macros], pred, word.word_class)
            self._built[key] = built and Sign(*built, word.form, word.pos, word.word_class, word.stem)
        return self._built[key]

    def _signs_of(self, word: Word, listed_as: str | None = None) -> list[Sign]:
        return [sign for entry, pred in self._entries(word, listed_as) if (sign := self._sign(word, entry, pred))]

    def _of_open_class(self, stem: str, accent: str | None = None) -> list[Sign]:
        """A number, time or the like takes the entries of its class."""
        name = tokens.open_class(stem)
        signs = []
        for word in self._by_stem.get(name or "", ()):
            if accent in (None, word_accent := tokens.split_accent(word.form)[1]):
                signs += self._signs_of(word._replace(form=stem + word_accent, stem=stem), name)
        return signs

    def _by_word(self, token: str) -> list[Sign]:
        words = [word for word in self.words.get(token, ()) if not word.coarticulation]
        signs = [sign for word in words for sign in self._signs_of(word)]
        signs = signs if words else self._open_class(*tokens.split_accent(token))
        for cut in [i for i, letter in enumerate(token) if letter == ":"][-8:] if not signs else ():
            for word in self.words.get(token[cut + 1 :], ()):
                if word.coarticulation:
                    signs += self.coarticulate(self.by_word(token[:cut]), self._signs_of(word))
        return signs

    def coarticulate(self, signs: Iterable[Sign], modifiers: list[Sign]) -> Iterator[Sign]:
        for sign in signs:
            for modifier in modifiers:
                if modifier.category.outer and (step := self._signs.rules.apply(modifier.category, sign.category)):
                    modifier_meaning = modifier.meaning.at(1 + sign.form.count(":"))
                    if meaning := conjoin(step, modifier_meaning, sign.meaning, self._signs.types):
                        yield replace(sign, category=step.result, meaning=meaning, form=f"{sign.form}:{modifier.form}")

    def by_predicate(self, pred: str, forms: Container[str] | None = None) -> list[Sign]:
        """With `forms`, only the words that are spelled so."""
        words = [word for stem in {pred: None} | self._stems.get(pred, {}) for word in self._by_stem.get(stem, ())]
        signs = [
            sign
            for word in words
            if forms is None or word.form in forms
            for entry, predicate in self._entries(word)
            if pred in (predicate, word.stem)
            and not word.coarticulation
            and (sign := self._sign(word, entry, predicate))
        ]
        return signs if words else self._open_class(pred)

    def with_stem(self, stem: str) -> list[Word]:
        return self._by_stem.get(stem, [])

    def by_entry(self, name: str, word: Word) -> list[Sign]:
        """A word in the entries of this name, whether or not their family lists it."""
        entries = self._named[name].entries if name in self._named else []
        return [sign for entry in entries if name in entry.names and (sign := self._sign(word, entry, word.stem))]

    def by_relation(
        self, relation: str, forms: Container[str] | None = None, coarticulations: bool = False
    ) -> list[Sign]:
        if relation not in self.relations:
            return []
        if relation not in self._by_relation:
            parts = {
                f.pos for group in self._families.values() for f in group for e in f.entries if e.relation == relation
            }
            self._by_relation[relation] = [
                (word, entry, pred)
                for words in self.words.values()
                for word in words
                if word.pos in parts
                for entry, pred in self._entries(word)
                if entry.relation == relation
            ]
        return [
            sign
            for word, entry, pred in self._by_relation[relation]
            if word.coarticulation == coarticulations and (forms is None or word.form in forms)
            if (sign := self._sign(word, entry, pred))
        ]
