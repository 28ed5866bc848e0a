"""Reading files: raw text or CoNLL-U in, analysed sentences out."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, groupby
from typing import cast

from rolecast.core.errors import InputError
from rolecast.core.sentence import Sentence
from rolecast.formats import conllu
from rolecast.formats.files import StrPath, name_of, read_lines, suffix_of
from rolecast.formats.lines import whole_lines
from rolecast.reader.passages import Passage, passages
from rolecast.reader.reader import ENCODED_WORDS, Reader, batched

LONGEST_LINE = 1 << 16  # longer lines come in parts
_FIRST_ROW = re.compile(r"\ufeff?(1|1-\d+|0\.1)(\t[^\t]*){6}")

OnError = Callable[[InputError], None] | None


def units(
    path: StrPath, encoding: str = "utf-8", on_error: OnError = None, name: str | None = None
) -> Iterator[Passage] | Iterator[Sentence]:
    """A file's unread passages or, if its name or first row shows it to be CoNLL-U, its sentences."""
    lines = read_lines(path, encoding, LONGEST_LINE, keep_mark=True)
    return units_of(lines, name or name_of(path), on_error)


def units_of(lines: Iterator[str], name: str, on_error: OnError = None) -> Iterator[Passage] | Iterator[Sentence]:
    opening = []
    for line in lines:
        opening.append(line)
        if line.lstrip("\ufeff").strip()[:1] not in ("", "#") or len(opening) > 1000:
            break
    if suffix_of(name) in (".conllu", ".conll") or _FIRST_ROW.match(opening[-1]):
        return conllu.load(whole_lines(chain(opening, lines), name), name, on_error)
    return passages(chain(opening, lines), name)


def analysed(reader: Reader, unread: Iterator[Passage | Sentence], by_line: bool = False) -> Iterator[Sentence]:
    """Analyse passages and sentences, in order."""
    for is_text, group in groupby(unread, key=lambda unit: isinstance(unit, Passage)):
        if is_text:
            yield from reader.read_passages(cast(Iterator[Passage], group), by_line)
        else:
            for batch in batched(cast(Iterator[Sentence], group), ENCODED_WORDS):
                yield from reader.complete(batch)


def sentences(
    path: StrPath,
    model: StrPath | None = None,
    encoding: str = "utf-8",
    on_error: OnError = None,
    by_line: bool = False,
) -> Iterator[Sentence]:
    """Stream a file's analysed sentences. A malformed CoNLL-U sentence raises, or goes to `on_error`."""
    unread = units(path, encoding, on_error)
    return analysed(Reader.load(model), unread, by_line)
