"""Counting phrases in unparsed text. Patterns are rougher than the reader, but get through 100 times as much."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, repeat
from pathlib import Path

import lemminflect
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from rolecast.designer.nouns import Lexicon
from rolecast.formats.files import read_lines
from rolecast.training.designer.classes import SUITS

_TOKEN = re.compile(r"[A-Za-z]+(?:['’-][A-Za-z]+)*|[^ A-Za-z]")
_LINES = 20_000  # read at once
_WINDOW = 12  # tokens within which two nouns count as together
_FILLERS, _PARTNERS = 40, 50  # kept for each role of a verb, and for each noun
_PLACING = ("in", "at", "on")
_LEAST = 0.6  # a weaker tie is dropped

# Each token becomes a letter for the patterns to match: n a noun, v a verb, b either, j an adjective, x unknown, or:
_LETTERS = {
    "d": "the a an his her their my your its our some",
    "o": "it them him me",
    "w": "with using",
    "u": "use uses used",
    "t": "to",
    "f": "for",
    "l": " ".join(_PLACING),
    "y": "by",
    "s": "is are was were be been had has have can will would may who that which often usually commonly also then",
    "r": "up down off out away open together",
    "g": "of from into",
    "c": "and or",
    ".": ". ! ? ; : \n",
}
_VERB = "(?<![djgl])(?P<verb>[vb])"
_HEAD = "j{0,2}[nb]?(?P<noun>[nb])(?![nbdg])"
_OBJECT = "r?(?:o|d?j{0,2}[nb]?[nb])"
PATTERNS = {
    "agent": ["dj?(?P<noun>[nb])s{0,2}(?P<verb>[vb])(?=[dolr.])", f"{_VERB}yd{_HEAD}"],
    "patient": [f"{_VERB}d{_HEAD}"],
    "recipient": [f"{_VERB}{_OBJECT}td{_HEAD}", f"{_VERB}dj?(?P<noun>[nb])(?=dj?[nb])"],
    "instrument": [
        f"{_VERB}(?:{_OBJECT})?r?wd?{_HEAD}",  # cut the bread with a knife
        f"[uw]d?j{{0,2}}[nb]?(?P<noun>[nb])t(?P<verb>[vb])(?:{_OBJECT})?",  # use a knife to cut bread
        f"(?P<noun>[nb])s{{0,3}}u[tf](?P<verb>[vb])(?:{_OBJECT})?",  # knives are used for cutting bread
    ],
    "location": [f"{_VERB}(?:{_OBJECT})?r?ld{_HEAD}"],
}


@dataclass
class Phrases:
    fillers: Counter[tuple[str, str, str]]  # verb, role and noun
    places: Counter[tuple[str, str]]  # a noun, and the preposition before "the" and its singular
    together: sparse.csr_array  # noun by noun, in the order given, which `with_ties` takes to be alphabetical


def _forms(lemmas: Iterable[str], upos: str) -> dict[str, int]:
    """Each form's lemma, by its place among `lemmas`. A lemma wins over another's inflection."""
    places = {lemma: place for place, lemma in enumerate(lemmas)}
    inflections = ((lemminflect.getAllInflections(lemma, upos).values(), place) for lemma, place in places.items())
    return {form: place for by_tag, place in inflections for forms in by_tag for form in forms} | places


def _blocks(paths: Iterable[Path], ids: dict[str, int]) -> Iterator[NDArray[np.int32]]:
    for lines in map(read_lines, paths):
        while block := "".join(islice(lines, _LINES)):
            yield np.fromiter(map(ids.get, _TOKEN.findall(block), repeat(0)), np.int32)


def count(paths: Iterable[Path], nouns: Sequence[str], verbs: Sequence[str], adjectives: Collection[str]) -> Phrases:
    noun_of, verb_of = _forms(nouns, "NOUN"), _forms(verbs, "VERB")
    letters = {"": "x"} | dict.fromkeys(adjectives, "j") | dict.fromkeys(verb_of, "v")
    letters |= {form: "b" if form in verb_of else "n" for form in noun_of}
    letters |= {word: letter for letter, words in _LETTERS.items() for word in words.split(" ")}
    ids = {form: index for index, form in enumerate(letters)}
    ids |= {form.title(): ids[form] for form, letter in letters.items() if letter not in "nb"}  # others may be names
    forms, letter = list(letters), np.frombuffer("".join(letters.values()).encode(), np.uint8)
    noun, verb = (np.array([places.get(form, -1) for form in letters]) for places in (noun_of, verb_of))
    found = Phrases(Counter(), Counter(), sparse.csr_array((len(nouns), len(nouns))))
    for tokens in _blocks(paths, ids):
        text = letter[tokens].tobytes().decode()
        for role, patterns in PATTERNS.items():
            for match in chain.from_iterable(re.finditer(pattern, text) for pattern in patterns):
                slot = verbs[verb[tokens[match.start("verb")]]], role, nouns[noun[tokens[match.start("noun")]]]
                found.fillers[slot] += 1
        for match in re.finditer("ld[nb](?![nbg])", text):
            preposition, article, word = (forms[n] for n in tokens[match.start() : match.end()])
            if article == "the":
                found.places[word, preposition] += 1
        # A word that may be a verb is taken for a noun after a determiner, an adjective or a preposition.
        classes = letter[tokens]
        at = np.flatnonzero(
            (classes == ord("n")) | (classes == ord("b")) & np.isin(np.roll(classes, 1), list(b"djglwc"))
        )
        words = noun[tokens[at]]
        for step in range(1, _WINDOW // 2):
            near = at[step:] - at[:-step] <= _WINDOW
            pair = words[step:][near], words[:-step][near]
            found.together = found.together + sparse.csr_array((np.ones(near.sum()), pair), found.together.shape)
    found.together = sparse.csr_array(found.together + found.together.T)
    return found


def _strongest(strengths: dict[str, float], limit: int) -> dict[str, float]:
    best = sorted((-strength, word) for word, strength in strengths.items() if strength >= _LEAST)[:limit]
    return {word: round(-strength, 1) for strength, word in best}


def with_ties(lexicon: Lexicon, found: Phrases) -> Lexicon:
    """Add pointwise mutual information, with a constant added to both counts so that one use says little."""
    nouns, totals = sorted(lexicon.nouns), found.together.sum(1)
    shares = totals / max(totals.sum(), 1)
    share_of = dict(zip(nouns, shares.tolist(), strict=True))
    slots: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for (verb, role, noun), times in found.fillers.items():
        slots[verb, role][noun] = times

    def suits(noun: str, role: str) -> bool:
        return lexicon.nouns[noun].usable and lexicon.nouns[noun].kind in SUITS[role]

    ties: dict[str, dict[str, dict[str, float]]] = defaultdict(dict)
    for (verb, role), fillers in slots.items():
        total, suited = fillers.total(), (noun for noun in fillers if suits(noun, role))
        if best := _strongest({n: math.log((fillers[n] + 1) / (total * share_of[n] + 1)) for n in suited}, _FILLERS):
            ties[verb][role] = best
    partners: dict[str, dict[str, float]] = defaultdict(dict)
    usable = np.flatnonzero([lexicon.nouns[noun].usable for noun in nouns])
    for row in usable.tolist():
        strengths = np.log((found.together[[row]].toarray()[0] + 2) / (totals[row] * shares + 2))
        near = {nouns[n]: float(strengths[n]) for n in usable[strengths[usable] >= _LEAST] if n != row}
        for other, strength in _strongest(near, _PARTNERS).items():
            partners[min(nouns[row], other)][max(nouns[row], other)] = strength
    entries = dict(lexicon.nouns)
    for word, entry in lexicon.nouns.items():  # one hikes in the mountains, but on the mountain
        times, usual = max((found.places[word, preposition], preposition) for preposition in _PLACING)
        if entry.preposition in _PLACING and times >= 5:
            entries[word] = entry._replace(preposition=usual)
    return replace(lexicon, nouns=entries, ties=dict(ties), partners=dict(partners))
