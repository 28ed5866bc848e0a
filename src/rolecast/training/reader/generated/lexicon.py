"""The nouns and verbs that sentences are made of, with their forms, classes and typical partners."""

import math
import re
import zlib
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from lemminflect import getAllInflections

from rolecast.english import usual
from rolecast.english.noun_classes import noun_classes
from rolecast.events import typical
from rolecast.training.reader import tables
from rolecast.training.reader.generated.evidence import Evidence

# With an object and more after it, these verbs allow a second reading: "gave the dog the cat chased".
_TAKING_MORE = ("double-object", "refusing", "benefactive", "clause-taking", "bridge", "telling", "naming")
_QUANTIFYING = frozenset("many much few several such own same enough next only very sure able".split())
# Where lemminflect's first choice is not the usual one.
_USUAL = usual.corrected({"VBD": {}, "VBN": {"quit": "quit", "awake": "awoken", "bust": "busted"}})


@dataclass(frozen=True, slots=True, eq=False)
class Noun:
    lemma: str
    plural: str  # "" for a noun that is not counted
    kind: str  # person, animal, thing, implement, place or abstract
    mass: bool = False  # whether the singular can stand without a determiner

    @property
    def animate(self) -> bool:
        return self.kind in ("person", "animal")


@dataclass(frozen=True, slots=True, eq=False)
class Verb:
    lemma: str
    forms: dict[str, str]  # by Penn tag
    sense: str = ""
    pattern: tuple[str, ...] = ()  # from its row of verb_classes.tsv
    particle: str = ""
    instrument: str = "ARGM-MNR"  # the label that its frame gives an instrument
    source: str = ""  # and the label of what follows "from", if it has one


class Predicative(NamedTuple):
    """An adjective to follow "is". The treebank makes a predicate of it if it has a frame."""

    form: str
    sense: str | None = None
    label: str = ""  # of its subject


def is_held_out(lemma: str) -> bool:
    """True of a fixed tenth of all words."""
    return zlib.crc32(lemma.encode()) % 10 == 0


def _copies(count: int) -> int:
    """How often a word stands in a list to draw from: common words come up more often, but not much more."""
    return 1 + min(7, math.isqrt(count) // 2)


class Lexicon:
    """Nouns and plain transitive verbs are split by `held_out`; the small listed classes of verbs are shared."""

    def __init__(self, evidence: Evidence, held_out: bool) -> None:
        self._evidence, self._held_out = evidence, held_out
        self.nouns: dict[str, Noun] = {}
        self.nouns_of: dict[str, list[Noun]] = defaultdict(list)  # by kind
        self.verbs_of: dict[str, list[Verb]] = defaultdict(list)  # by class
        self.fillers: dict[tuple[str, str], list[Noun]] = {}  # by verb and thematic role
        self.verbs_for: dict[tuple[str, str], list[Verb]] = defaultdict(list)  # by role, and a noun or its kind
        self._add_nouns()
        self._add_listed_verbs()
        self._add_transitive_verbs()
        self._add_typical_partners()
        self.lemmas_of = {name: {verb.lemma for verb in verbs} for name, verbs in self.verbs_of.items()}
        self.taking_more = {lemma for name in _TAKING_MORE for lemma in self.lemmas_of[name]}
        self.modifiers = {
            head: known
            for head, words in evidence.modifiers.items()
            if (known := [word for word in dict.fromkeys(words) if word in self.nouns and word != head])
        }
        self.adjectives = [
            word
            for word, count in evidence.adjectives.items()
            if count > 1 and word.isalpha() and not word.endswith(("ed", "ing")) and word not in _QUANTIFYING
        ]
        self.predicatives = self._predicatives()

    def _predicatives(self) -> list[Predicative]:
        lists, found = tables.word_lists(), []
        for word in lists["person adjective"] + lists["thing adjective"]:
            if uses := self._evidence.predicatives.get(word):
                found.append(Predicative(word, *uses.most_common(1)[0][0]))
            elif (word, "j") not in self._evidence.rolesets:
                found.append(Predicative(word))
        return [each for each in found if each.form not in lists["attributive only"]]

    def _add_nouns(self) -> None:
        evidence, lists, classes = self._evidence, tables.word_lists(), noun_classes()
        mass = set(lists["mass noun"])
        reserved = {word for name in ("not a noun", "manner", "attribute", "occasion") for word in lists[name]}
        uses = typical.uses()["agent"] + typical.uses()["patient"] + typical.uses()["instrument"]
        for lemma, count in sorted((uses + typical.uses()["location"]).items()):
            plurals = getAllInflections(lemma, "NOUN").get("NNS", ())
            if lemma not in classes or lemma in reserved or not plurals or is_held_out(lemma) != self._held_out:
                continue
            kind = "animal" if "animal" in classes[lemma] else classes[lemma][0]
            framed = (lemma, "n") in evidence.rolesets
            eventive = evidence.eventive[lemma] > evidence.counts["NOUN", lemma] / 4 or (framed and kind == "abstract")
            if eventive or not lemma.isalpha() or (plurals[0] == lemma and lemma.endswith("s")):
                continue
            counted = lemma not in mass and plurals[0] != lemma and (kind != "abstract" or lemma in evidence.plurals)
            self.nouns[lemma] = noun = Noun(lemma, plurals[0] if counted else "", kind, lemma in mass)
            self.nouns_of[kind] += [noun] * _copies(4 * count)

    def _verb(self, entry: str, particle: str = "") -> Verb | None:
        """From a lemma or a sense. A lemma gets a sense only if there is little doubt of it."""
        lemma = entry.partition(".")[0]
        forms = {tag: spellings[0] for tag, spellings in getAllInflections(lemma, "VERB").items()}
        if not {"VBD", "VBG", "VBZ"} <= forms.keys():
            return None
        forms |= {"VB": lemma, "VBP": lemma, "VBN": forms.get("VBN", forms["VBD"])}
        forms |= {tag: listed[lemma] for tag, listed in _USUAL.items() if lemma in listed}
        name = f"{lemma}_{particle}" if particle else lemma
        rolesets = self._evidence.rolesets.get((name, "v"), [])
        sense = entry if "." in entry else rolesets[0].sense if len(rolesets) == 1 else ""
        seen = self._evidence.senses[name]
        if not sense and seen.total() >= 4 and max(seen.values()) >= 0.85 * seen.total():
            sense = seen.most_common(1)[0][0]
        roles = [
            (label, function, description)
            for roleset in ([found for found in rolesets if found.sense == sense] or rolesets[:1])
            for label, (function, description) in roleset.roles.items()
            if label in ("ARG2", "ARG3", "ARG4")
        ]
        instrument = next((label for label, _, text in roles if text.startswith("instrument")), "ARGM-MNR")
        sources = (label for label, function, text in roles if function == "dir" and re.search("source|from", text))
        return Verb(lemma, forms, sense, (), particle, instrument, next(sources, ""))

    def _add_listed_verbs(self) -> None:
        for name, pattern, entries in tables.verb_classes():
            for entry in entries:
                if verb := self._verb(entry, pattern[0] if name == "phrasal" else ""):
                    self.verbs_of[name].append(replace(verb, pattern=pattern))

    def _is_plain_transitive(self, lemma: str) -> bool:
        """Whether its subject is ARG0 and its object ARG1."""
        if len(uses := self._evidence.plain[lemma]) >= 2:
            return sum(uses) >= 0.7 * len(uses)
        rolesets = self._evidence.rolesets.get((lemma, "v"))
        return not rolesets or {"ARG0", "ARG1"} <= rolesets[0].roles.keys()

    def _add_transitive_verbs(self) -> None:
        listed = {verb.lemma for verbs in self.verbs_of.values() for verb in verbs}
        barred = {verb.lemma for name in ("not-transitive", "needs-recipient") for verb in self.verbs_of[name]}
        lemmas = {event["verb"] for event in typical.events() if "agent" in event and "patient" in event}
        for lemma in sorted(lemmas - barred):
            wanted = self._held_out == (is_held_out(lemma) and lemma not in listed)
            if wanted and lemma.isalpha() and self._is_plain_transitive(lemma) and (verb := self._verb(lemma)):
                copies = [verb] * _copies(self._evidence.counts["VERB", lemma] + 16 * (lemma in listed))
                self.verbs_of["transitive"] += copies
                if verb.forms["VBN"] != verb.forms["VBD"]:
                    self.verbs_of["distinct participle"].append(verb)
                if lemma in self.nouns or self._evidence.counts["NOUN", lemma]:
                    self.verbs_of["noun-like"].append(verb)

    def _add_typical_partners(self) -> None:
        for (given, lemma), roles in typical.fillers().items():
            for role, words in roles.items():
                if given == "verb" and (nouns := [self.nouns[word] for word in words if word in self.nouns]):
                    self.fillers[lemma, role] = nouns
        with_theme = {verb.lemma for verb in self.verbs_of["with-theme"]}
        for verb in self.verbs_of["transitive"]:
            if (verb.lemma, "instrument") in self.fillers and verb.lemma not in with_theme:
                self.verbs_of["instrumental"].append(verb)
            for role in ("agent", "patient"):
                for noun in self.fillers.get((verb.lemma, role), []):
                    self.verbs_for[role, noun.lemma].append(verb)
                    self.verbs_for[role, f"any {noun.kind}"].append(verb)
