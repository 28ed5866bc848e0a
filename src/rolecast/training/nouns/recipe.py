"""Choosing the nouns that can stand alone after "the", and describing each verb's frame."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from rolecast.design.lexicon import Lexicon, Noun, Verb
from rolecast.formats import wordnet
from rolecast.training.nouns import classes
from rolecast.training.nouns.counts import Counts, count

_MIN_USES = 8
_MIN_ZIPF = 2.9  # a rarer word is unknown to many readers
_PERSONAL = ("i", "you", "he", "she", "we")
_OFFENSIVE = frozenset({"ethnic_slur.1", "disparagement.1", "obscenity.2"})
# Insults, and words for people by origin, faith, sexuality or disability, which no stimulus should cast by accident.
_AVOIDED_SENSES = frozenset(
    "simpleton.1 unwelcome_person.1 person_of_color.1 homosexual.1 prostitute.1 libertine.1 pervert.1 "
    "handicapped_person.1 primitive.1 slave.1 reproductive_organ.1 genitalia.1 erogenous_zone.1 body_waste.1".split()
)
# What WordNet doesn't mark: further such words, and nouns too vague to picture.
_AVOIDED = frozenset(
    "ass bitch breast buttock cock concubine condom cripple dwarf eunuch gypsy heathen hermaphrodite idiot infidel "
    "lunatic madman midget moron mulatto native negro pagan pussy rapist rape savage slut squaw tramp virgin whore "
    "barbarian blonde brute darling dear fellow female male folk guy individual lad mama mamma papa sir madam someone "
    "somebody self being one other person people thing stuff object item part piece unit device instrument implement "
    "tool equipment apparatus material substance place area site spot location region facility structure system".split()
)


def build(wordnet_folder: Path, corpus: Path, output: Path) -> Lexicon:
    every, counts = wordnet.load(wordnet_folder), count(corpus)
    lexicon = derive(every, counts)
    lexicon.save(output, counts.words)
    return lexicon


def derive(every: dict[str, list[wordnet.Sense]], counts: Counts) -> Lexicon:
    least = max(_MIN_USES, 10 ** (_MIN_ZIPF - 9) * counts.words)
    senses = {w: own for w, own in every.items() if counts.uses[w, "NOUN"] >= least and re.fullmatch("[a-z]+", w)}
    shares = classes.shares(senses, counts.contexts)
    nouns = {word: _noun(word, senses[word], shares[word], counts) for word in senses}
    governed: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)  # by verb and preposition: nouns' classes
    for (verb, preposition, noun), times in counts.phrases.items():
        if kind := "person" if noun in _PERSONAL else nouns[noun].kind if noun in nouns else "":
            governed[verb, preposition][kind] += times
    common = [verb for (verb, what), times in counts.verbs.items() if not what and times >= least]
    return Lexicon(nouns, {verb: _verb(verb, counts, governed) for verb in common})


def _noun(word: str, senses: Sequence[wordnet.Sense], shares: dict[str, float], counts: Counts) -> Noun:
    total = counts.uses[word, "NOUN"]

    def share(use: str) -> float:
        return counts.uses[word, use] / total

    kind, frequency = max(shares, key=shares.__getitem__), math.log10(1e9 * total / counts.words)
    if kind == "group" and shares["place"] >= 0.1:  # a school or a church is both, and more use as a place
        kind, shares = "place", {"place": shares["place"] + shares["group"]}
    preposition = max(("in", "on", "at", "during")[: 4 if kind in ("time", "event") else 3], key=share)
    offensive = any(
        sense.usages & _OFFENSIVE and (sense.rank == 1 or kind == "person" == classes.class_of(sense))
        for sense in senses
    )
    usable = (
        not (offensive or word in _AVOIDED or senses[0].ancestors & _AVOIDED_SENSES)
        and len(word) > 2
        and shares[kind] >= 0.5
        and share("PROPN") < 2  # mostly a name
        and share("ADJ") + share("ADV") + share("NUM") + share("PRON") < 0.5
        and share("singular") > 0.25
        and share("det") > 0.12
        and share("of") < (0.3 if kind == "person" else 0.45)  # "the member" wants more said
    )
    return Noun(kind, round(frequency, 2), preposition if share(preposition) > 0.03 else "", usable)


def _verb(verb: str, counts: Counts, governed: Mapping[tuple[str, str], Counter[str]]) -> Verb:
    def share(what: str) -> float:
        return round(counts.verbs[verb, what] / counts.verbs[verb, ""], 2)

    preposition, objects = max(("to", "for"), key=lambda word: governed[verb, word]["person"]), governed[verb, ""]
    receives = governed[verb, preposition]["person"] / counts.verbs[verb, ""] + share("iobj") >= 0.02
    usual = {
        kind: round(n / objects.total(), 2) for kind, n in objects.most_common(6) if n >= max(2, objects.total() / 25)
    }
    subject = max(("agent", "patient"), key=share)
    return Verb(subject, share("object"), share("that"), preposition if receives else "", usual)
