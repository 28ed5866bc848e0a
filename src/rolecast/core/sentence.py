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
    """A word with its Universal Dependencies columns. An unfilled column is "" (for `head`, None).

    Attributes:
        form, lemma: the word as written, and as a dictionary lists it.
        upos, xpos, feats: its universal tag, its Penn tag, and its morphological features.
        head, deprel: the index of the word that it depends on (-1 for the root), and how.
        start, end: its character offsets in the sentence's text.
        deps, misc: the last two columns of CoNLL-U.

    Example:
        >>> import rolecast
        >>> mice = rolecast.read("Owls hunt mice.")[0].tokens[2]
        >>> mice.lemma, mice.head, mice.deprel, mice.feature("Number")
        ('mouse', 1, 'obj', 'Plur')
    """

    form: str
    lemma: str = ""
    upos: str = ""
    xpos: str = ""
    feats: str = ""
    head: int | None = None
    deprel: str = ""
    start: int = 0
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
    thematic: dict[int, str] = field(default_factory=dict, compare=False)  # by word, while its events are made


@dataclass(slots=True)
class Participant:
    """Someone or something that takes part in an event.

    Attributes:
        role: its PropBank label, such as ARG0.
        thematic: its thematic role, one of `ROLES`.
        head, index: the lower-case lemma that names it, and the index of its head word.
        text, span: its phrase, and that phrase's tokens (end excluded).
        fit: how typical it is there. None for a modal, a negation, a connective, a name, a date or a whole clause.
        known: where there is a fit, whether the event model knows both the head and the verb.

    Example:
        >>> import rolecast
        >>> mice = rolecast.read("Owls hunt small mice.")[0].events[0].participants[1]
        >>> mice.thematic, mice.head, mice.text, mice.known
        ('patient', 'mouse', 'small mice', True)
    """

    role: str
    thematic: str
    head: str
    index: int
    text: str
    span: tuple[int, int]
    fit: float | None = None
    known: bool | None = None


@dataclass(slots=True)
class Event:
    """A predicate and its participants.

    Attributes:
        verb: the predicate's lower-case lemma, with its particle if it has one.
        index: the index of its word.
        sense: its PropBank sense.
        participants: who and what takes part.

    Example:
        >>> import rolecast
        >>> (event,) = rolecast.read("They gave up the plan.")[0].events
        >>> event.verb, event.index, len(event.participants)
        ('give up', 1, 2)
    """

    verb: str
    index: int
    sense: str
    participants: list[Participant] = field(default_factory=list)


@dataclass(slots=True)
class Sentence:
    """A sentence, with its words and its events.

    Attributes:
        text, start: for raw text, the source's characters unchanged, and the offset at which they begin.
        tokens: its words, which also hold its tree.
        events: who did what to whom.
        document, line: where it stands in its file.

    Example:
        >>> import rolecast
        >>> sentence = rolecast.read("It rained. The match ended.")[1]
        >>> sentence.text, sentence.start, [event.verb for event in sentence.events]
        ('The match ended.', 11, ['end'])
    """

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
