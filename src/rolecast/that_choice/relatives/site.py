"""The place where a relativizer may stand, and the rules that every finder of relative clauses shares."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

from rolecast.core.sentence import Sentence
from rolecast.lm.language import Word
from rolecast.that_choice.clause import Clause, trim
from rolecast.that_choice.site import FINITE, RELATIVE, Site, Span, is_punctuation

RELATIVIZERS = ("that", "which", "who", "whom")
NONE = "none"
HEAD_TAGS = re.compile("^(NN|P?DT|CD|JJ|PRP)")  # also "all I know", "the best I can do"


@dataclass(frozen=True, slots=True)
class RelativeSite(Site):
    """A relative clause in a sentence without its optional relativizers. `verb` and `lemma` are the head noun's."""

    @property
    def construction(self) -> str:
        return RELATIVE

    @property
    def impossible(self) -> bool:
        return False

    @property
    def required(self) -> bool:
        return False


@dataclass(slots=True)
class FoundRelative:
    """Any relative clause after a noun, in the sentence's own indices. `span` includes the relativizer."""

    noun: int
    lemma: str
    span: Span
    subject: Span
    head: int | None = None


def assemble(sentence: Sentence, candidates: Iterable[FoundRelative]) -> list[Clause]:
    """The finite, restrictive clauses with a subject of their own, in order."""
    words = [(token.form, token.xpos) for token in sentence.tokens]
    found: dict[int, tuple[FoundRelative, int | None]] = {}
    for one in candidates:
        first, stop = trim(words, one.span)
        one.subject = trim(words, one.subject)
        if not one.noun < first <= one.subject[0] < one.subject[1] < stop:
            continue
        # In "the book that man wrote", the word belongs to the subject.
        marker = first if words[first][0].lower() in RELATIVIZERS and first < one.subject[0] else None
        one.span = trim(words, (first + (marker is not None), stop))
        if _is_restrictive(words, one.noun, first) and _can_be_bare(words, one):
            found.setdefault(first, (one, marker))
    removed = sorted(marker for _, marker in found.values() if marker is not None)
    bare = tuple(word for index, word in enumerate(words) if index not in removed)
    clauses = []
    for _, (one, marker) in sorted(found.items()):
        noun, onset, stop, *subject = (i - bisect_left(removed, i) for i in (one.noun, *one.span, *one.subject))
        if noun < onset < stop:
            site = RelativeSite(bare, noun, one.lemma.lower(), onset, stop, (subject[0], subject[1]))
            relativizer = NONE if marker is None else words[marker][0].lower()
            clauses.append(Clause(one.noun, marker, one.span, site, one.head, relativizer))
    return clauses


def _is_restrictive(words: list[Word], noun: int, first: int) -> bool:
    """No comma, dash or bracket sets it off. The head of a free relative ("what I read") is no noun."""
    before = words[first - 1]
    set_off = before[1] == "CC" or (is_punctuation(before) and before[1] not in ("''", "-RRB-", "RRB"))
    return not set_off and bool(HEAD_TAGS.match(words[noun][1]))


def _can_be_bare(words: list[Word], found: FoundRelative) -> bool:
    """Not "the man who left", "the house in which I live" or "the town where I live"."""
    (onset, stop), (first, after) = found.span, found.subject
    if after == first + 1 and words[first][0].lower() in RELATIVIZERS and first == onset:
        return False
    tensed = any(tag in FINITE for _, tag in words[after:stop])
    return tensed and not any(tag.startswith("W") for _, tag in words[onset:after])
