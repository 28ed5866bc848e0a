"""Writing rows as CSV, TSV or JSON lines."""

import json
import math
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from types import NoneType
from typing import Any

from rolecast.core.errors import RolecastWarning
from rolecast.core.sharing import in_batches
from rolecast.formats.cells import Typed

# A spreadsheet takes a cell that starts with a sign for a formula, unless it is a number or signs alone.
_SIGNED = re.compile(r"\s*[=+\-@]")
_NO_FORMULA = re.compile(r"\s*(?:[+-](?:[\d.,]+(?:e[+-]?\d+)?%?|inf)|[=+\-@]+|[+-]/[+-])\s*", re.IGNORECASE)
_CALL = re.compile(r"^\s*=|[(|\[#]|![\w$']")  # of a function, a program or another file
_OPERAND = re.compile(  # a string, a truth value, a number, a cell or a range
    r'"[^"]*"|\b(?:true|false|[\d.]+e[+-]?\d+|[a-z]{1,3}\$?\d+|r\d*c\d+|[a-z]{1,3}:\$?[a-z]{1,3})\b', re.IGNORECASE
)
_LETTER = re.compile(r"[^\W\d_]")
# A CSV cell with a semicolon or tab is quoted too: spreadsheets in some locales split on those.
_QUOTED = {"csv": ',;\t"\r\n', "tsv": '\t"\r\n'}
_SIGNED_AMONG_OTHERS = re.compile(r"\0\s*[=+\-@]")
_TRUTH_VALUES = {True: "true", False: "false", None: ""}
_PAGE = 256  # rows written together
_PLAIN_FLOAT = 1e5  # below this, a format of ".7" writes a number as `plain` rounds it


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
    if value is not None and not isinstance(value, str | int):
        value = plain(value)
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bool):
        return _TRUTH_VALUES[value]
    return repr(value) if type(value) in (int, float) else json.dumps(value, ensure_ascii=False)


def escape(cell: str) -> str:
    """Put an apostrophe before a cell that a spreadsheet could compute or call: =A1, -2+3, +SUM(A:A).

    A signed number stays as it is. So does a label such as +animate or -ing, whose word means nothing to a spreadsheet.
    """
    if not _SIGNED.match(cell) or _NO_FORMULA.fullmatch(cell):
        return cell
    return f"'{cell}" if _CALL.search(cell) or not _LETTER.search(_OPERAND.sub("", cell)) else cell


def lines(rows: Iterable[Sequence[object]], columns: Sequence[str], format: str) -> Iterator[str]:
    """The lines of a "csv", "tsv" or "jsonl" file, with their ends. Warns at the end if it escaped any cell."""
    if format == "jsonl":
        keys = _distinct(columns)
        for row in rows:
            yield json.dumps(dict(zip(keys, map(_as_json, row), strict=True)), ensure_ascii=False) + "\n"
        return
    delimiter, escaped, example = "," if format == "csv" else "\t", 0, ""
    header: list[Sequence[object]] = [columns]
    for page in chain([header], in_batches(rows, _PAGE)):
        # A column at a time, since a whole column can be checked at once and seldom needs any change.
        changed: list[str] = []
        cells = [_column(values, _QUOTED[format], changed) for values in zip(*page, strict=True)]
        yield from [(line or '""') + "\n" for line in map(delimiter.join, zip(*cells, strict=True))]
        escaped, example = escaped + len(changed), example or next(iter(changed), "")
    if escaped:
        cause = f"put an apostrophe before {escaped:,} cell{'s' * (escaped > 1)} that a spreadsheet would run"
        advice = "to keep cells as they are, write .xlsx or JSON lines"
        warnings.warn(f"{cause}, such as {example[:40]!r}; {advice}", RolecastWarning, stacklevel=2)


def _column(values: Sequence[Any], quoted: str, changed: list[str]) -> Sequence[str]:
    """A column's cells as they are written. Those that get an apostrophe are added to `changed`.

    Not csv.writer: before Python 3.13 it leaves a carriage return unquoted when lines end in "\\n".
    """
    kinds = set(map(type, values))
    if kinds <= {int, NoneType}:
        return ["" if n is None else f"{n}" for n in values]
    if kinds <= {bool, NoneType}:
        return [_TRUTH_VALUES[value] for value in values]
    if kinds <= {float, NoneType}:
        return [f"{n:.7}" if n is not None and -_PLAIN_FLOAT < n < _PLAIN_FLOAT else text(n) for n in values]
    cells = values if kinds == {str} else [value if type(value) is str else text(value) for value in values]
    together = "\0" + "\0".join(cells)
    if _SIGNED_AMONG_OTHERS.search(together):
        typed, cells = cells, list(map(escape, cells))
        changed += [before for before, after in zip(typed, cells, strict=True) if before != after]
    if marks := {mark for mark in quoted if mark in together}:
        needs_quotes = re.compile(f"[{''.join(sorted(marks))}]").search
        cells = ['"' + cell.replace('"', '""') + '"' if needs_quotes(cell) else cell for cell in cells]
    return cells


def _as_json(value: object) -> object:
    """A cell that came from JSON goes back as it came. JSON has no NaN, though Python writes it."""
    if isinstance(value, Typed) and value.number_format is None:
        return plain(value.value) if "NaN" in value or "Infinity" in value else value.value
    return plain(value)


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
