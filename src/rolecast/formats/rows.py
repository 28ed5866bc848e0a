"""Writing rows as CSV, TSV or JSON lines."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_HARMLESS = re.compile(r"\s*(?:[+-](?:[\d.,]+(?:e[+-]?\d+)?%?|inf)|[=+\-@]+)\s*", re.IGNORECASE)
# A CSV cell with a semicolon or tab is quoted too: spreadsheets in some locales split on those.
_NEEDS_QUOTES = {"csv": re.compile('[,;\t"\r\n]'), "tsv": re.compile('[\t"\r\n]')}


def plain(value: object) -> object:
    """A value as JSON can hold it. Scores keep seven significant digits, which is all that float32 has."""
    if hasattr(value, "tolist"):  # NumPy's scalars and arrays
        value = value.tolist()
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return float(f"{value:.7g}" if abs(value) < 1e7 else value) if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return None if str(value) in ("<NA>", "NaT") else str(value)


def text(value: object) -> str:
    """A value as a cell's text. A missing value is an empty cell."""
    value = plain(value)
    if value is None or isinstance(value, str):
        return value or ""
    return repr(value) if type(value) in (int, float) else json.dumps(value, ensure_ascii=False)


def escape(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet would run. Signed numbers and lone signs stay as they are."""
    return f"'{cell}" if _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell) else cell


def lines(rows: Iterable[Sequence[object]], columns: Sequence[str], format: str) -> Iterator[str]:
    """The lines of a "csv", "tsv" or "jsonl" file, with their ends."""
    if format == "jsonl":
        keys = _distinct(columns)
        for row in rows:
            yield json.dumps(dict(zip(keys, map(plain, row), strict=True)), ensure_ascii=False) + "\n"
        return
    yield _line(columns, format)
    for row in rows:
        yield _line(row, format)


def _line(row: Sequence[object], format: str) -> str:
    # Not csv.writer: before Python 3.13 it leaves a carriage return unquoted when lines end in "\n".
    cells = (escape(text(value)) for value in row)
    quoted = ('"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES[format].search(cell) else cell for cell in cells)
    return (("," if format == "csv" else "\t").join(quoted) or '""') + "\n"


def _distinct(columns: Sequence[str]) -> list[str]:
    """Repeated headers get a number, since an object has each key once."""
    keys: dict[str, None] = {}
    taken, last = set(columns), dict.fromkeys(columns, 1)
    for name in columns:
        key = name
        while key in keys or (key != name and key in taken):
            last[name] += 1
            key = f"{name}_{last[name]}"
        keys[key] = None
    return list(keys)
