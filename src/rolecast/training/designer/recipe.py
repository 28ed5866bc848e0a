"""Choosing the nouns that can stand alone after "the", and describing each verb's frame."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from rolecast import models
from rolecast.designer import data
from rolecast.designer.nouns import PART, Lexicon, Noun, Verb, animacy_of
from rolecast.designer.pool import everyday_nouns
from rolecast.english import lemmas
from rolecast.english.frequency import zipf
from rolecast.english.pronouns import HUMAN_PRONOUNS
from rolecast.english.sensitive import UNKIND_NOUNS
from rolecast.english.vague import VAGUE_NOUNS
from rolecast.formats import wordnet
from rolecast.formats.files import read_lines
from rolecast.training import lm, provenance
from rolecast.training.designer import classes, phrases
from rolecast.training.designer.classes import SUITS
from rolecast.training.designer.counts import Counts, count

_WORDNET_FILES = ("data.noun", "index.sense", "index.adj")
_MIN_USES = 8
_MIN_ZIPF = 2.7  # of a word that is rarer in the corpus, its counts say too little
_FAMILIAR_ZIPF = 3.1  # a rarer noun is unknown to many readers
_SEEN = 25  # nouns kept for each role of a verb
_MIN_TIE = 0.0004  # how closely tied to the verb they must be, for each million words of the corpus
_DEFINITION = 6  # the uses that a definition counts as
_DEFINING = dict.fromkeys(("tool", "device", "container"), ("instrument", r"\b(?:for|used (?:to|in|for)|that)"))
_DEFINING |= {
    "person": ("agent", r"\b(?:who|trained to|employed to|job is to)"),
    "place": ("location", r"\b(?:for|to|is|are|can)"),
}
_TAGS = {"s": "VBZ", "g": "VBG", "d": "VBN"}  # by a form's last letter
_OFFENSIVE = frozenset({"ethnic_slur.1", "disparagement.1", "obscenity.2"})
# Insults, and words for people by origin, faith, sexuality or disability, which no stimulus should cast by accident.
_AVOIDED_SENSES = frozenset(
    "simpleton.1 unwelcome_person.1 person_of_color.1 homosexual.1 prostitute.1 libertine.1 pervert.1 "
    "handicapped_person.1 primitive.1 slave.1 reproductive_organ.1 genitalia.1 erogenous_zone.1 body_waste.1".split()
)

Tallies = Mapping[tuple[str, str], Counter[str]]


def build(wordnet_folder: Path, corpus: Path, output: Path, texts: Sequence[Path] = ()) -> Lexicon:
    models.place_for(PART, output)
    every, counts = wordnet.load(wordnet_folder), count(corpus)
    lexicon = derive(every, counts)
    if texts:
        listed = (line.partition(" ")[0] for line in read_lines(wordnet_folder / "index.adj"))
        adjectives = [word for word in listed if word.isalpha()]
        found = phrases.count(texts, sorted(lexicon.nouns), sorted(lexicon.verbs), adjectives)
        lexicon = phrases.with_ties(lexicon, found)
    table = Path(data.__file__).with_name("everyday_nouns.tsv")
    inputs = provenance.checksums([*texts, table, *(wordnet_folder / name for name in _WORDNET_FILES)])
    lexicon.save(output, {"corpus_words": counts.words, "corpora": lm.origins([corpus]), "inputs": inputs})
    return lexicon


def derive(every: dict[str, list[wordnet.Sense]], counts: Counts) -> Lexicon:
    senses = {word: listed for word, listed in every.items() if _is_familiar(word, counts)}
    shares = classes.shares(senses, counts.contexts)
    nouns = {word: _noun(word, senses[word], shares[word], counts) for word in senses}
    governed: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)  # by verb and preposition: nouns' classes
    for (verb, preposition, noun), times in counts.phrases.items():
        if kind := "person" if noun in HUMAN_PRONOUNS else nouns[noun].kind if noun in nouns else "":
            governed[verb, preposition][kind] += times
    fillers: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for (verb, role, noun), times in counts.fillers.items():
        fillers[verb, role][noun] = times
    for word, entry in nouns.items():
        if entry.usable:
            for slot in _defined(next(s for s in senses[word] if classes.class_of(s) == entry.kind), entry.kind):
                fillers[slot][word] += _DEFINITION
    least = max(_MIN_USES, 10 ** (_MIN_ZIPF - 9) * counts.words)
    common = [verb for (verb, what), times in counts.verbs.items() if not what and times >= least]
    return Lexicon(nouns, {verb: _verb(verb, nouns, counts, governed, fillers) for verb in common})


def _frequency(noun: str, counts: Counts) -> float:
    return math.log10(1e9 * counts.uses[noun, "NOUN"] / counts.words)


def _is_familiar(noun: str, counts: Counts) -> bool:
    """By the corpus and by wordfreq alike, since an encyclopaedia has more of "commune" than of "ladle"."""
    if counts.uses[noun, "NOUN"] < _MIN_USES or not re.fullmatch("[a-z]+", noun):
        return False
    return noun in everyday_nouns() or (_frequency(noun, counts) + zipf(noun)) / 2 >= _FAMILIAR_ZIPF


def _defined(sense: wordnet.Sense, kind: str) -> set[tuple[str, str]]:
    """The verbs and roles that a definition gives its noun: a razor is "used in shaving"."""
    role, pattern = _DEFINING.get(kind, ("", ""))
    phrases = re.findall(pattern + r" ((?:[a-z]+ (?:or|and) )*[a-z]+)", sense.definition) if role else []
    forms = (form for phrase in phrases for form in phrase.split()[::2])
    return {(lemmas.by_dictionary(form, _TAGS.get(form[-1], "VB")), role) for form in forms}


def _noun(word: str, senses: Sequence[wordnet.Sense], shares: dict[str, float], counts: Counts) -> Noun:
    total = counts.uses[word, "NOUN"]

    def share(use: str) -> float:
        return counts.uses[word, use] / total

    kind, frequency = max(shares, key=shares.__getitem__), _frequency(word, counts)
    if kind == "group" and shares["place"] >= 0.1:  # a school or a church is both, and more use as a place
        kind, shares = "place", {"place": shares["place"] + shares["group"]}
    temporal = kind in ("time", "event")
    preposition = "during" if temporal else max(("in", "on", "at"), key=share)
    # A needle may be a tool or a device, but not now a thing and now an idea.
    alike = sum(part for name, part in shares.items() if animacy_of(name) == animacy_of(kind))
    offensive = any(
        sense.usages & _OFFENSIVE and (sense.rank == 1 or kind == "person" == classes.class_of(sense))
        for sense in senses
    )
    usable = (
        not (offensive or word in UNKIND_NOUNS or word in VAGUE_NOUNS or senses[0].ancestors & _AVOIDED_SENSES)
        and len(word) > 2
        and shares[kind] >= 0.4
        and alike >= 0.65
        and frequency >= _MIN_ZIPF
        and share("VERB") < 5  # as a noun, "have" is mostly an error of the reader's
        and share("PROPN") < 2  # mostly a name
        and share("ADJ") + share("ADV") + share("NUM") + share("PRON") < 0.5
        and share("singular") > 0.25
        and share("det") > 0.12
        and share("of") < (0.3 if kind == "person" else 0.45)  # "the member" wants more said
    )
    return Noun(
        kind,
        round(frequency, 2),
        preposition if share(preposition) > (0.01 if temporal else 0.05) else "",
        usable,
        round(shares[kind], 1),
    )


def _verb(verb: str, nouns: Mapping[str, Noun], counts: Counts, governed: Tallies, fillers: Tallies) -> Verb:
    def share(what: str) -> float:
        return round(counts.verbs[verb, what] / counts.verbs[verb, ""], 2)

    preposition, objects = max(("to", "for"), key=lambda word: governed[verb, word]["person"]), governed[verb, ""]
    receives = governed[verb, preposition]["person"] / counts.verbs[verb, ""] + share("iobj") >= 0.02
    usual = {
        kind: round(n / objects.total(), 2) for kind, n in objects.most_common(6) if n >= max(2, objects.total() / 25)
    }
    subject, seen = max(("agent", "patient"), key=lambda role: fillers[verb, role].total()), {}
    for role in SUITS:
        in_slot = {
            n: k
            for n, k in fillers[verb, role].items()
            if n in nouns and nouns[n].usable and nouns[n].kind in SUITS[role]
        }
        # One use says little about a common noun, which turns up everywhere.
        ties = {noun: times**2 / counts.uses[noun, "NOUN"] for noun, times in in_slot.items()}
        best = sorted((-tie, noun) for noun, tie in ties.items() if tie > _MIN_TIE * counts.words / 1e6)[:_SEEN]
        if best:
            seen[role] = {noun: in_slot[noun] for _, noun in best}
    return Verb(subject, share("object"), share("that"), preposition if receives else "", usual, seen)
