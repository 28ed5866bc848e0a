"""Whole lines for the formats that need them, with a limit that holds before a line is in memory."""

from collections.abc import Iterable, Iterator

from rolecast.core.errors import InputError
from rolecast.formats.files import StrPath, name_of, read_lines

MAX_CHARACTERS = 10_000_000
_PART = 1 << 16


def load(path: StrPath, encoding: str = "utf-8") -> Iterator[str]:
    return whole_lines(read_lines(path, encoding, _PART, keep_mark=True), name_of(path))


def whole_lines(parts: Iterable[str], source: str) -> Iterator[str]:
    """Joins the parts that `read_lines` gives, and drops byte-order marks."""
    line, size, number = [], 0, 1
    for part in parts:
        line.append(part)
        if (size := size + len(part)) > MAX_CHARACTERS:
            raise _too_long(source, number)
        if part.endswith(("\n", "\r")):
            yield "".join(line).removeprefix("\ufeff")
            line, size, number = [], 0, number + 1
    if line:
        yield "".join(line).removeprefix("\ufeff")


def check(text: str, source: str) -> None:
    """The same limit for a text in memory, in a few long strides."""
    start = 0
    while (stop := start + MAX_CHARACTERS) < len(text):
        if (end := max(text.rfind(mark, start, stop) for mark in "\r\n")) < 0:
            raise _too_long(source, text.count("\n", 0, start) + 1)
        start = end + 1


def _too_long(source: str, number: int) -> InputError:
    return InputError(f"the line is longer than the limit of {MAX_CHARACTERS:,} characters", source, number)
