"""A phrase as a set of slots, partly ordered by grammar. The search settles the rest of the order."""

from dataclasses import dataclass, field
from enum import IntEnum

from rolecast.lm.language import Word
from rolecast.realizer.graph import Vertex

Words = tuple[Word, ...]
Range = tuple[int, int]  # a slot's earliest and latest place


class Verbatim(str):
    """A user's quoted string, which no later step may change."""


class Place(IntEnum):
    """A slot must precede another if its latest place is before the other's earliest."""

    BRACKET = 0
    START = 2
    MARKER = 10  # preposition, conjunction, complementizer
    QUOTE = 14
    WH = 20
    ARTICLE = 24
    INVERTED = 30
    SUBJECT = 40
    NOT = 46
    AUXILIARY = 48
    HEAD = 60
    INDIRECT = 70
    OBJECT = 80
    PREDICATE = 84
    COMPLEMENT = 90
    MEMBER = 100  # and up, two for each member
    END = 10_000
    STOP = 10_010
    UNQUOTE = 10_020
    UNBRACKET = 10_030


ANYWHERE: Range = (Place.START, Place.END)
AFTER_HEAD: Range = (Place.HEAD + 1, Place.END)


def at(place: int) -> Range:
    return place, place


class Mark(IntEnum):
    """What punctuation may come before a slot."""

    ANY = 0
    NONE = 1
    SOME = 2
    STRONG = 3  # more than a comma, as between two sentences
    COMMA = 4


@dataclass(eq=False, slots=True)
class Slot:
    """Holds a `dependent` and its `phrase`, or else one of its `options`, which may be empty."""

    name: str
    earliest: int
    latest: int
    options: list[Words] = field(default_factory=list)
    dependent: Vertex | None = None
    phrase: "Phrase | None" = None
    lemma: str = ""  # of a function word
    mark: Mark = Mark.ANY
    tight: bool = False  # only other tight slots may come between it and the head
    closed: bool = False  # before the head, a comma follows it
    follows: "Slot | None" = None  # one that has to be said first, whatever their ranges allow


@dataclass(eq=False, slots=True)
class Phrase:
    vertex: Vertex
    slots: list[Slot]
    length: int = 0  # in words, roughly

    def __post_init__(self) -> None:
        for slot in self.slots:
            self.length += slot.phrase.length if slot.phrase else len(slot.options[0])


def fixed(name: str, place: int, *options: Words, lemma: str = "", mark: Mark = Mark.ANY) -> Slot:
    return Slot(name, place, place, list(options), lemma=lemma, mark=mark, tight=name == "head")


def spell(text: str, tag: str, verbatim: bool = False) -> Words:
    return (
        ((Verbatim(text), tag),)
        if verbatim
        else tuple([(word, tag) for word in text.split()])
        if " " in text
        else ((text, tag),)
    )
