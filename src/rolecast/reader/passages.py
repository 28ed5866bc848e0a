"""A stream of lines as passages: pieces of bounded size that can be read apart from each other."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

SIZE = 20_000  # characters
LINE_END = re.compile(r"\r\n?|\n")
# Where to cut an overlong passage, best first: between sentences at a line's end, between sentences, lines, words.
_STOP = r"(?s).*[a-z]{4}[.!?][\"”’)]?"
_CUTS = [re.compile(cut) for cut in (rf"{_STOP} *\r?\n", rf"{_STOP}\s+(?=[\"“]?[A-Z])", r"(?s).*\n", r"(?s).*[^\S\r]")]


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    document: str
    start: int  # offset in the file
    line: int


def passages(lines: Iterable[str], source: str) -> Iterator[Passage]:
    """An empty line ends a document; documents are named `source:1`, `source:2`, ... Long lines may come in parts."""
    text, start, number, document, whole_line = "", 0, 1, 1, True
    for line in lines:
        ends_line = line.endswith(("\n", "\r"))
        ends_document = whole_line and ends_line and line.isspace()
        whole_line = ends_line
        text += line
        while text and (ends_document or len(text) > SIZE):
            size = len(text)
            if size > SIZE:
                size = next((found.end() for cut in _CUTS if (found := cut.match(text, 0, SIZE))), SIZE)
            part, text = text[:size], text[size:]
            if not part.isspace():
                yield Passage(part, f"{source}:{document}", start, number)
                document += ends_document and not text.strip()
            start, number = start + size, number + len(LINE_END.findall(part))
    if text.strip():
        yield Passage(text, f"{source}:{document}", start, number)
