"""Sentences and what the reader finds in them. Every index counts from 0."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

ROOT = -1
# Typographic marks as a keyboard has them; every model sees words through this.
PLAIN = str.maketrans(dict.fromkeys("‘’ʼ´′", "'") | dict.fromkeys("“”„″", '"') | {"…": "...", "—": "--", "–": "-"})
INVISIBLE = "\xad\u200c-\u200f\u202a-\u202e\u2060-\u2069\ufeff"  # soft hyphens, joiners and marks of direction
# Where typesetting has changed a word: something invisible, a ligature, or a hyphen at the end of a line.
UNPRINTED = re.compile(rf"[{INVISIBLE}ﬀ-ﬆ]|[-\u2010][ \t]*\r?\n")


@dataclass(slots=True)
class Token:
    """A word with its Universal Dependencies columns. An unfilled column is "" (for `head`, None)."""

    form: str
    lemma: str = ""
    upos: str = ""
    xpos: str = ""
    feats: str = ""
    head: int | None = None  # ROOT for the sentence's root
    deprel: str = ""
    start: int = 0  # character offsets in the sentence's text
    end: int = 0
    deps: str = ""
    misc: str = ""

    def feature(self, name: str) -> str:
        """The value of a morphological feature, or ""."""
        return f"|{self.feats}".partition(f"|{name}=")[2].partition("|")[0]


@dataclass(slots=True)
class Predicate:
    """One PropBank column: a predicate, its sense, and the label on each argument's head word."""

    index: int
    sense: str
    labels: dict[int, str] = field(default_factory=dict)
    thematic: dict[int, str] = field(default_factory=dict)  # the thematic role of each labelled word


@dataclass(slots=True)
class Participant:
    """A participant: PropBank `role`, the event model's `thematic` role, `head` lemma and phrase."""

    role: str
    thematic: str
    head: str
    index: int
    text: str
    span: tuple[int, int]  # the phrase's tokens, end excluded
    fit: float | None = None  # None for a modal, a negation, a connective, a name, a date or a whole clause
    known: bool | None = None  # where there is a fit: whether the event model knows both the head and the verb


@dataclass(slots=True)
class Event:
    """A predicate and its participants. `verb` is a lower-case lemma, with its particle if it has one."""

    verb: str
    index: int
    sense: str
    participants: list[Participant] = field(default_factory=list)


@dataclass(slots=True)
class Sentence:
    """A sentence. For raw text, `text` is the source's characters from offset `start`, unchanged."""

    text: str
    tokens: list[Token]
    predicates: list[Predicate] | None = None  # None until roles are labelled
    events: list[Event] = field(default_factory=list)
    document: str = ""
    start: int = 0
    line: int = 0  # where it begins in its file, from 1
    comments: list[str] = field(default_factory=list)  # CoNLL-U comment lines, without "#"
    other_rows: dict[int, list[str]] = field(default_factory=dict)  # CoNLL-U ranges and empty nodes, by next word

    @property
    def metadata(self) -> dict[str, str]:
        """The `key = value` comments."""
        pairs = (comment.partition("=") for comment in self.comments)
        return {key.strip(): value.strip() for key, found, value in pairs if found}

    def children(self) -> list[list[int]]:
        """Each token's dependents, in order."""
        children: list[list[int]] = [[] for _ in self.tokens]
        for index, token in enumerate(self.tokens):
            if token.head is not None and token.head != ROOT:
                children[token.head].append(index)
        return children

    def phrase(self, first: int, stop: int) -> str:
        """The text of tokens `first` to `stop` (excluded), on one line."""
        text = self.text[self.tokens[first].start : self.tokens[stop - 1].end]
        if (not text.isascii() or "\n" in text) and UNPRINTED.search(text):
            words = self.tokens[first:stop]
            text = words[0].form + "".join(" " * (a.end < b.start) + b.form for a, b in pairwise(words))
        return " ".join(text.split())
