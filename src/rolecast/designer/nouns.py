"""The `nouns` part: the common nouns that may stand in a stimulus, and the frames that verbs give them."""

import json
import lzma
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rolecast import models
from rolecast.formats.files import StrPath, read_text

PART, FORMAT, FILE = "nouns", 1, "words.json.xz"
ANIMATE = frozenset({"person", "animal", "group"})
ABSTRACT = frozenset({"abstract", "event", "time"})


def animacy_of(kind: str) -> str:
    return "animate" if kind in ANIMATE else "abstract" if kind in ABSTRACT else "inanimate"


class Noun(NamedTuple):
    kind: str  # the class of its commonest use
    frequency: float  # Zipf: log10 of its count in a billion words
    preposition: str  # in, on or at for a place, during for a time; "" if it is seldom either
    usable: bool  # whether the designer may choose it, and not just describe it when a user does
    share: float  # of its uses that are of that class

    @property
    def animacy(self) -> str:
        return animacy_of(self.kind)


class Verb(NamedTuple):
    subject: str  # the role of its subject when it has no object
    objects: float  # the share of its uses that have an object or are passive
    clauses: float  # the share that have a clause with "that"
    recipient: str  # the preposition of its recipient; "" if it seldom has one
    classes: dict[str, float]  # its objects' commonest classes, with their shares
    seen: dict[str, dict[str, int]]  # for each role, the usable nouns most tied to it there, with their counts


@dataclass(frozen=True)
class Lexicon:
    nouns: dict[str, Noun]
    verbs: dict[str, Verb]
    # Each number is the log of how much more often than by chance two words were found together in a large text.
    ties: dict[str, dict[str, dict[str, float]]] = field(default_factory=dict)  # by verb, role and noun
    partners: dict[str, dict[str, float]] = field(default_factory=dict)  # by noun and noun, each pair once

    @staticmethod
    def load(model: StrPath | None = None) -> "Lexicon":
        return models.load(_load, model, PART)

    def save(self, model: StrPath, settings: Mapping[str, object]) -> None:
        with models.writing_part(PART, FORMAT, model, settings) as folder:
            content = json.dumps(vars(self), separators=(",", ":"), sort_keys=True)
            (folder / FILE).write_bytes(lzma.compress(content.encode()))


def shipped_nouns(model: StrPath | None) -> bool:
    """Whether a model folder leaves the nouns to the built-in model."""
    return models.digest(PART, model) == models.digest(PART, None)


def _load(model: StrPath | None) -> Lexicon:
    part = models.open_part(PART, FORMAT, model)
    with part.reading() as folder:
        stored = json.loads(read_text(folder / FILE))
        nouns = {
            word: Noun(str(a), float(b), str(c), bool(d), float(e)) for word, (a, b, c, d, e) in stored["nouns"].items()
        }
        verbs = {word: Verb(*fields) for word, fields in stored["verbs"].items()}
        lexicon = Lexicon(nouns, verbs, stored.get("ties", {}), stored.get("partners", {}))
        part.check(lexicon, Lexicon, FILE)
    return lexicon
