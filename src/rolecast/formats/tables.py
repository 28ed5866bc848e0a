"""The one table reader: CSV, TSV, .xlsx and JSON lines, as Excel, R, pandas and Google Sheets save them.

A table is a frame of the user's cells, as unchanged strings, under the user's headers. Its index holds each row's line
in the file and `attrs["source"]` the file's name, so that later messages can point at a cell.
"""

import csv
import io
import logging
import math
import re
import warnings
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice

import numpy as np
import numpy.typing as npt
import pandas as pd

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.english.typed_lists import split_words
from rolecast.formats import json_lines, lines, signatures
from rolecast.formats.cells import Rows, header_key, is_missing
from rolecast.formats.files import StrPath, name_of, read_bytes
from rolecast.formats.table_signs import TEXT_HEADERS as TEXT_HEADERS
from rolecast.formats.table_signs import is_list_of_sentences

MAX_MEGABYTES = 256
MAX_COLUMNS = 2_000
MAX_CELLS = 50_000_000  # with those that short rows leave out
_SHEET_COLUMNS = 16_384  # a spreadsheet may save this many, most of them empty
_TOP = 30  # the header is among this many first rows
# Headers that tell the header row from a title. Most role names won't do, since they are cells of a `role` column.
_HEADERS = frozenset({"verb", "role", "filler", "sentence", "word", "verb1", "verb2", "sentence1", "sentence2"})
_LINE_END = re.compile("\r\n|\r|\n")
_NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?")


def load(
    path: StrPath, encoding: str = "utf-8", expect: Collection[str] = (), listing: str = "", keep_empty: bool = False
) -> pd.DataFrame:
    """Read a file, or "-". `expect` names further headers that tell the header row from a title.

    With `listing`, the file may also be a plain list without a header, which becomes a column of that name.
    With `keep_empty`, a table of one column keeps its empty rows, which there are empty cells.
    """
    data = read_bytes(path, MAX_MEGABYTES * 2**20)
    if len(data) > MAX_MEGABYTES * 2**20:
        raise InputError(f"a table may be {MAX_MEGABYTES} MB; split it", name_of(path))
    return loads(data, name_of(path), encoding, expect, listing, keep_empty)


def loads(
    data: bytes,
    source: str = "table",
    encoding: str = "utf-8",
    expect: Collection[str] = (),
    listing: str = "",
    keep_empty: bool = False,
) -> pd.DataFrame:
    """Read a file's bytes. Its content, not its name, tells the format."""
    known = {listing} if listing else _HEADERS.union(map(header_key, expect))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("an old .xls or password-protected workbook; save it as plain .xlsx or CSV", source)
    if data.startswith(b"PK\x03\x04"):
        rows, text = _sheet(data, source, known), ""
    elif json_lines.is_json(text := _decoded(data, source, encoding)):
        return _frame(json_lines.loads(text, source, MAX_CELLS), source)
    else:
        json_lines.refuse_under_a_title(text, source)
        rows = _delimited(text, source, known)
    if not rows:
        raise InputError("the file is empty", source)
    line, widest = max(rows, key=lambda row: len(row[1]))
    if len(widest) > _SHEET_COLUMNS:
        raise InputError(f"{len(widest):,} columns, and a table may have {MAX_COLUMNS:,}", source, line)
    if listing and _is_list(rows, known):
        listed = [(line, [word]) for line, cells in rows for word in split_words(",".join(cells))]
        titled = bool(listed) and header_key(listed[0][1][0]) in (listing, f"{listing}s")
        return _frame([(0, [listing]), *listed[titled:]], source)
    if not any(_named(rows, known)) and is_list_of_sentences("\t".join(cells) for _, cells in rows):
        rows = [(0, ["sentence"]), *rows]
    top = _header(rows, known)
    if top:
        logging.getLogger(__name__).info("%s: the header is line %d; skipped the title above", source, rows[top][0])
    frame = _frame(rows[top:], source)
    return _with_empty_rows(frame, rows[top:], text) if keep_empty and len(frame.columns) == 1 else frame


def _with_empty_rows(frame: pd.DataFrame, rows: Rows, text: str) -> pd.DataFrame:
    """`rows` begin with the header. `text` is the file's, or "" for a workbook, in which no cell spans lines."""
    last = max(rows[-1][0], len(_LINE_END.findall(text.rstrip())) + 1)
    if last > MAX_CELLS:
        raise InputError(f"{last:,} rows, and a table may have {MAX_CELLS:,} cells", source_of(frame))
    inside_cells = {
        line + n for line, cells in rows if text for n, _ in enumerate(_LINE_END.findall("".join(cells)), 1)
    }
    return frame.reindex([line for line in range(rows[0][0] + 1, last + 1) if line not in inside_cells], fill_value="")


def find_column(frame: pd.DataFrame, name: str) -> str | None:
    """The frame's own spelling of a header, whatever its case and stray spaces."""
    key = header_key(name)
    found = [column for column in frame.columns.tolist() if header_key(str(column)) == key]
    if len(found) > 1:
        raise InputError(f"{len(found)} columns are named {name!r}; rename or remove all but one", source_of(frame))
    return found[0] if found else None


def require_column(frame: pd.DataFrame, *names: str) -> str:
    """The first of `names` that the frame has, in its own spelling."""
    for name in names:
        if (found := find_column(frame, name)) is not None:
            return found
    raise InputError(_lacking(frame, names), source_of(frame))


def sentence_column(frame: pd.DataFrame, column: str | None = None, usual: Sequence[str] = TEXT_HEADERS) -> str:
    """The column of sentences: the one that `--column` names, or else `sentence`, `text` or `utterance`."""
    if column:
        return require_column(frame, column)
    for name in usual:
        if (found := find_column(frame, name)) is not None:
            return found
    raise InputError(f"{_lacking(frame, usual[:2])}. Name a column of sentences with --column", source_of(frame))


def _lacking(frame: pd.DataFrame, names: Sequence[str]) -> str:
    present = ", ".join(repr(str(column)[:40]) for column in frame.columns[:20])
    return f"no column named {' or '.join(map(repr, dict.fromkeys(names)))}; the header has {present}"


def numbers(frame: pd.DataFrame, column: str) -> npt.NDArray[np.float64]:
    """A column of ratings, with decimal points or decimal commas. An empty cell or a placeholder gives NaN."""
    if pd.api.types.is_numeric_dtype(frame[column]):
        return frame[column].to_numpy(np.float64, na_value=np.nan)
    cells = ["" if pd.isna(cell) else str(cell).strip().replace("\u2212", "-") for cell in frame[column]]
    commas = [cell for cell in cells if "," in cell]
    # Beside plain integers, "1,250" is as likely a count as a rating.
    thousands = all(re.fullmatch(r"[1-9]\d{0,2},\d{3}", cell) for cell in commas)
    values = []
    for line, cell in zip(frame.index, cells, strict=True):
        if is_missing(cell):
            values.append(math.nan)
        elif not _NUMBER.fullmatch(cell) or math.isinf(value := float(cell.replace(",", "."))):
            raise InputError(f"{cell[:40]!r} in column {column!r} is not a number", source_of(frame), line)
        elif thousands and "," in cell and any(re.fullmatch(r"\d{2,}|\d*\.\d+", other) for other in cells):
            cause = f"the comma of {cell!r} in column {column!r} may mark decimals or thousands; save it without"
            raise InputError(cause, source_of(frame), line)
        else:
            thousands = thousands and "," not in cell
            values.append(value)
    return np.array(values, np.float64)


def source_of(frame: pd.DataFrame) -> str:
    """How messages name a table, also one made in Python."""
    return str(frame.attrs.get("source", "the table"))


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _reach(cells: list[str]) -> int:
    """The number of cells up to the last filled one."""
    return next(place for place in range(len(cells), 0, -1) if cells[place - 1].strip())


def _named(rows: Rows, known: Collection[str]) -> list[int]:
    """How many known headers each of the first rows has."""
    return [len({header_key(cell) for cell in cells}.intersection(known)) for _, cells in rows[:_TOP]]


def _is_list(rows: Rows, known: Collection[str]) -> bool:
    """Whether the rows are a plain list of words. Rows of equal width are a table, unless typed with ", "."""
    widths = {_filled(cells) for _, cells in rows}
    if any(_named(rows, known)):
        return False
    if len(rows) == 1 or widths == {1}:
        return True
    cells = [cell for _, row in rows for cell in row]
    typed = len(widths) > 1 or any(cell.startswith(" ") for cell in cells)
    return typed and not any(_NUMBER.fullmatch(cell.strip()) for cell in cells)


def _header(rows: Rows, known: Collection[str]) -> int:
    """The first row that has a known header and is about as wide as the table, which a title isn't."""
    named, top = _named(rows, known), [cells for _, cells in rows[:_TOP]]
    usual = sorted(map(_reach, top))[len(top) // 2]
    wide = [usual == 1 or (_filled(cells) > 1 and _reach(cells) >= usual - 1) for cells in top]
    # Three known headers in a row settle it. One or two could be a title's words, or words under study.
    return max(range(len(top)), key=lambda place: (named[place] > 2, named[place] > 0, wide[place]))


def _sheet(data: bytes, source: str, known: Collection[str]) -> Rows:
    from rolecast.formats import workbook

    sheets = {name: [row for row in rows if _filled(row[1])] for name, rows in workbook.loads(data, source).items()}
    tables = [name for name, rows in sheets.items() if any(_named(rows, known))]
    tables = tables or [name for name, rows in sheets.items() if rows]
    if len(tables) > 1:
        message = f"{source}: read the sheet {tables[0]!r}, not {', '.join(map(repr, tables[1:]))}"
        warnings.warn(f"{message}; to read another, save the workbook with that one open", RolecastWarning, 2)
    return sheets[tables[0]] if tables else []


def _decoded(data: bytes, source: str, encoding: str) -> str:
    if objection := signatures.objection(data[:100]):
        raise InputError(objection, source)
    if signatures.is_html(data[:4096].decode("latin-1")):
        raise InputError("a web page (HTML), not a table; save its table as CSV or .xlsx, or give it to `read`", source)
    advice = "if it is text, name its encoding with --encoding (such as cp1252 or utf-16)"
    try:
        text = data.decode(encoding).lstrip("\ufeff")
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}") from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"not {encoding} text; {advice}", source, line) from None
    if "\0" in text:
        raise InputError(f"a binary file, not {encoding} text; {advice}", source)
    return text


def _delimited(text: str, source: str, known: Collection[str]) -> Rows:
    lines.check(text, source)
    if not text.strip(",;\t\r\n "):
        return []

    def evidence(delimiter: str) -> tuple[int, int]:
        rows: Rows = []
        with suppress(InputError):
            rows.extend(islice(_split(text[:200_000], delimiter, source, strict=False), _TOP))
        if not rows:
            return 0, 0
        width = len(rows[_header(rows, known)][1])
        named = max(_named(rows, known))
        return named, sum(len(cells) == width for _, cells in rows) if width > 1 else 0

    # Tab wins a tie, so a lone column of sentences keeps its commas. Semicolon comes next, for decimal commas.
    delimiter = "\t" if is_list_of_sentences(io.StringIO(text[:200_000], None)) else max("\t;,", key=evidence)
    try:
        rows = list(_split(text, delimiter, source))
        if delimiter != "\t" or not _swallows_rows(rows, text):
            return rows
    except InputError:
        if delimiter != "\t":
            raise
    # Google Sheets and most scripts write TSV without quoting, so a quotation mark is just a character.
    numbered = enumerate(_LINE_END.split(text), 1)
    return [(number, line.split("\t")) for number, line in numbered if line.strip()]


def _swallows_rows(rows: Rows, text: str) -> bool:
    """Whether a quoted cell of TSV runs over lines that are whole rows, as when a quotation ends in a later row."""
    if '"' not in text or not any("\t" in cell and _LINE_END.search(cell) for _, cells in rows for cell in cells):
        return False
    return len({line.count("\t") for line in _LINE_END.split(text) if "\t" in line}) == 1


def _split(text: str, delimiter: str, source: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    reader, line = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=strict), 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = "a quotation mark opens a cell and doesn't close it; quote the whole cell and double the marks inside"
        if "field limit" in str(error):
            cause = f"a cell of over {csv.field_size_limit():,} characters, or else {cause}"
        raise InputError(cause, source, line) from None


def _frame(rows: Rows, source: str) -> pd.DataFrame:
    (top, header), body = rows[0], rows[1:]
    if body and all(len(cells) == len(header) + 1 and cells[0].isdigit() for _, cells in body):
        # R's write.table gives its row numbers no header. A delimiter that ends each row looks much the same.
        named = any(cells[-1].strip() for _, cells in body) and len({cells[0] for _, cells in body}) == len(body)
        header = ["", *header] if named else header
    # Spreadsheets also save the empty columns that were once used.
    width = min(len(header), max(_reach(cells) for cells in (header, *(cells for _, cells in body))))
    if width > MAX_COLUMNS:
        raise InputError(f"{width:,} columns, and a table may have {MAX_COLUMNS:,}", source, top)
    if width * len(body) > MAX_CELLS:
        raise InputError(f"{len(body):,} rows of {width:,} columns, and a table may have {MAX_CELLS:,} cells", source)
    for line, cells in body:
        if _filled(cells[width:]):
            cause = f"{len(cells)} cells under {width} headers; name every column, and quote a cell that has a comma"
            raise InputError(cause, source, line)
    cells_by_row = [cells[:width] + [""] * (width - len(cells)) for _, cells in body]
    names = pd.Index(header[:width], dtype=object)  # as pandas' own strings, they would forget being numbers
    frame = pd.DataFrame(cells_by_row, index=[line for line, _ in body], columns=names, dtype=object)
    frame.attrs["source"] = source
    return frame
