"""The writer's own prose in a marked-up file, and the stretches of it that an edit must leave alone."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rolecast.core.errors import InputError
from rolecast.english.affixes import ELISION

Span = tuple[int, int]  # character offsets, end excluded

MAX_CHARACTERS = 10_000_000
_PARAGRAPH = re.compile(r"\S(?:[^\r\n]++|(?:\r\n?+|\n)(?![^\S\r\n]*+[\r\n]))*+")
_QUOTATION_MARK = re.compile(r"``|''|[\"“”„«»'‘’`]")
_CLOSERS = {"“": '”"', "„": "“”", "«": "»", '"': '"”', "``": "'' \" ”", "‘": "’'", "'": "'’", "`": "'"}


@dataclass
class Draft:
    """`characters` is as long as the source, with spaces for whatever is not prose, so that offsets agree."""

    source: str
    characters: list[str]
    paragraphs: list[Span] = field(default_factory=list)
    locked: list[Span] = field(default_factory=list)  # code, comments, links, quotations and the like

    @classmethod
    def empty(cls, source: str) -> "Draft":
        return cls(source, [" "] * len(source))

    def keep(self, start: int, end: int) -> None:
        self.characters[start:end] = self.source[start:end]

    def hide(self, start: int, end: int, word: str = "") -> None:
        """Blank and lock a stretch. `word` stands in for it where it has a place in the sentence, as a formula has."""
        self.characters[start:end] = word[: end - start].ljust(end - start)
        self.locked.append((start, end))

    def text(self, start: int, end: int) -> str:
        return "".join(self.characters[start:end])

    def finished(self) -> "Draft":
        """With the quotations locked too, and everything between the paragraphs."""
        edges = [-1, *(edge for paragraph in self.paragraphs for edge in paragraph), len(self.source) + 1]
        self.locked += zip(edges[::2], edges[1::2], strict=True)
        for start, end in self.paragraphs:
            self.locked += [(start + first, start + stop) for first, stop in _quotations(self.text(start, end))]
        merged: list[Span] = []
        for start, end in sorted(self.locked):
            if merged and start < merged[-1][1]:
                merged[-1] = merged[-1][0], max(end, merged[-1][1])
            else:
                merged.append((start, end))
        self.locked = merged
        return self

    def is_free(self, start: int, end: int) -> bool:
        """Whether nothing locked overlaps these characters; or, if there are none, surrounds this place."""
        after = bisect_left(self.locked, (end, -1))
        return not after or self.locked[after - 1][1] <= start

    def within_one_lock(self, start: int, end: int) -> bool:
        after = bisect_left(self.locked, (start + 1, -1))
        return after > 0 and self.locked[after - 1][1] >= end


def whole(lines: Iterable[str], name: str) -> str:
    """A draft's source, within the limit."""
    parts, size = [], 0
    for line in lines:
        parts.append(line)
        if (size := size + len(line)) > MAX_CHARACTERS:
            raise too_long(name)
    return "".join(parts)


def too_long(name: str) -> InputError:
    return InputError(f"Markdown, LaTeX and text to edit may have {MAX_CHARACTERS:,} characters; split the file", name)


def paragraphs(text: str, start: int, end: int) -> list[Span]:
    """The stretches between empty lines."""
    return [found.span() for found in _PARAGRAPH.finditer(text, start, end)]


def _quotations(paragraph: str) -> Iterator[Span]:
    """The outermost ones. One that is never closed runs to the paragraph's end, as in a speech of several."""
    start, opener, closed = 0, "", None
    for found in _QUOTATION_MARK.finditer(paragraph):
        mark, before, after = (
            found[0],
            paragraph[found.start() - 1 : found.start()],
            paragraph[found.end() : found.end() + 1],
        )
        opens = mark in _CLOSERS and not before.isalnum()
        if mark in "'‘`":
            opens &= after.isalnum() and not ELISION.match(paragraph, found.end())
        if opener and closed is not None and opens:
            yield start, closed
            opener = ""
        if not opener:
            if opens:
                start, opener, closed = found.start(), mark, None
        elif mark in _CLOSERS[opener] and not (mark in "'’" and (after.isalnum() or len(opener) > 1)):
            if mark in "'’" and before == "s":  # perhaps "the boys' room", with the real end still to come
                closed = found.end()
            else:
                yield start, found.end()
                opener = ""
    if opener:
        yield start, closed or len(paragraph) + 1
