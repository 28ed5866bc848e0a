"""Excel workbooks (.xlsx). Cells are read as text that remembers its value and format, and are written back so."""

import datetime
import io
import math
import re
import tempfile
import warnings
import zipfile
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain, islice
from typing import IO, Any

import openpyxl
from lxml.etree import SerialisationError
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ERROR_CODES
from openpyxl.utils import get_column_letter, range_boundaries

from rolecast.core.errors import InputError
from rolecast.formats.cells import Rows, Typed, is_missing
from rolecast.formats.rows import plain, text

MAX_CELLS = 5_000_000
MAX_EXPANSION = 200  # times its size, for a workbook that unpacks to over 10 MB; real ones stay under 30
_MAX_ROWS, _MAX_COLUMNS, _MAX_CHARACTERS = 1_048_576, 16_384, 32_767  # Excel's own
# What XML can't hold is stored as _xHHHH_.
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_STORED = re.compile("_x(00[01][0-9A-F]|FFF[EF])_")
_PLAIN_NUMBER = re.compile(r"(?!-0$)-?(?=.{1,15}$)(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")  # a sheet keeps 15 digits
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_DATE_WIDTH = 20  # characters; in a narrow column Excel shows a date as #####


def loads(data: bytes, source: str) -> dict[str, Rows]:
    """The numbered, non-empty rows of each visible sheet. The sheet that was open comes first."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > max(10_000_000, MAX_EXPANSION * len(data)):
                raise InputError(f"the workbook unpacks to over {MAX_EXPANSION} times its size; save it as CSV", source)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions that it skips
            sheets, formulas = _read(data, source, results=False)
            if formulas:
                results, _ = _read(data, source, results=True)
                for place in formulas:  # a formula that was never calculated keeps its text
                    sheet, line, column = place
                    if (result := results[sheet].get(line, {}).get(column)) is not None:
                        sheets[sheet][line][column] = result
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever zipfile and the XML parser raise
        raise InputError(f"not a readable .xlsx workbook ({error}); save it as .xlsx or CSV", source) from error
    return {
        name: [(line, [row.get(column, "") for column in range(max(row) + 1)]) for line, row in rows.items()]
        for name, rows in sheets.items()
    }


def _read(
    data: bytes, source: str, results: bool
) -> tuple[dict[str, dict[int, dict[int, str]]], set[tuple[str, int, int]]]:
    sheets: dict[str, dict[int, dict[int, str]]] = {}
    formulas, count = set(), 0
    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results)) as book:
        visible: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in sorted(visible, key=lambda sheet: sheet is not book.active):
            sheet.reset_dimensions()  # some programs state them wrongly
            rows = sheets[sheet.title] = {}
            for line, cells in enumerate(sheet.iter_rows(), 1):
                if (count := count + max(len(cells), 1)) > MAX_CELLS:
                    raise InputError(f"a workbook may have {MAX_CELLS:,} cells; save it as CSV", source, line)
                for column, cell in enumerate(cells):
                    if cell.data_type == "f":
                        formulas.add((sheet.title, line, column))
                    if cell.value is not None or cell.data_type == "str":  # "str": a formula that gave ""
                        rows.setdefault(line, {})[column] = _typed(cell)
            for line, column, top in _under_merged_cells(sheet, rows):
                if (count := count + 1) > MAX_CELLS:
                    raise InputError(f"a workbook may have {MAX_CELLS:,} cells; save it as CSV", source, line)
                rows[line][column] = rows[top][column]
                if (sheet.title, top, column) in formulas:
                    formulas.add((sheet.title, line, column))
    return sheets, formulas


def _under_merged_cells(sheet: Any, rows: dict[int, dict[int, str]]) -> Iterator[tuple[int, int, int]]:
    """A cell that is merged down several rows belongs to each. Gives each lower line, the column and the top line."""
    with sheet._get_source() as stream:  # a read-only sheet has no list of its merged cells
        merged = _MERGED.findall(stream.read())
    lines = list(rows)
    for cells in merged:
        left, top, _, bottom = (int(edge or 0) for edge in range_boundaries(cells.decode()))
        if left - 1 in rows.get(top, ()):
            yield from ((line, left - 1, top) for line in lines[bisect(lines, top) : bisect(lines, bottom)])


def _typed(cell: Any) -> str:
    shown = _shown(cell)
    is_text = cell.value is None or cell.data_type == "f" or isinstance(cell.value, str)
    if is_text and cell.number_format == "General" and not any(map(str.isdigit, shown)):
        return shown
    return Typed(shown, shown if is_text else cell.value, cell.number_format)


def _shown(cell: Any) -> str:
    """A cell's value as its user typed it."""
    value = getattr(cell.value, "text", cell.value)  # an array formula
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        padded = re.fullmatch("0{2,30}", cell.number_format) and value == int(value)  # 7 shown as 007
        return f"{int(value):0{len(cell.number_format)}d}" if padded else f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else _STORED.sub(lambda match: chr(int(match[1], 16)), str(value))


def with_numbers(column: list[object]) -> list[object]:
    """A column from a text file, as numbers if it is all numbers, each shown as it was typed: 0.50, but never 007.

    A column with any other text stays text throughout, since a spreadsheet's mean silently skips cells of text.
    """
    texts = {cell for cell in column if type(cell) is str and not is_missing(cell)}
    if not texts or not all(map(_PLAIN_NUMBER.fullmatch, texts)):
        return column
    numbers = {}
    for typed in texts:
        decimals = len(typed.partition(".")[2])
        shown_as = "0." + "0" * decimals if decimals else "0" if len(typed) > 11 else "General"  # or as 1.2E+11
        numbers[typed] = Typed(typed, float(typed) if decimals else int(typed), shown_as)
    return [numbers.get(cell, cell) if type(cell) is str else cell for cell in column]


def dump(rows: Iterable[Sequence[object]], columns: Sequence[str], stream: IO[bytes]) -> None:
    """Write one sheet. Scores are numbers, a workbook's cells are what they were, and no text becomes a formula."""
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("rolecast")
    sheet.freeze_panes = "A2"
    rows = iter(rows)
    first_rows = list(islice(rows, 100))
    for row in first_rows:
        for number, value in enumerate(row[:_MAX_COLUMNS], 1):
            if isinstance(value, Typed) and isinstance(value.value, datetime.date):
                sheet.column_dimensions[get_column_letter(number)].width = _DATE_WIDTH
    try:
        for line, row in enumerate(chain([columns], first_rows, rows), 1):
            if line > _MAX_ROWS or len(row) > _MAX_COLUMNS:
                raise InputError(f"a sheet holds {_MAX_ROWS:,} rows and {_MAX_COLUMNS:,} columns; write CSV")
            cells = [_cell(sheet, value, line) for value in row]
            with _in_temporary_folder():
                sheet.append(cells)
        with _in_temporary_folder():
            sheet.close()
    except BaseException:
        with suppress(Exception):
            sheet.close()  # or its writer complains when it is collected
        raise
    whole = io.BytesIO()  # an archive that a full disk cuts short also complains when it is collected
    book.save(whole)
    stream.write(whole.getbuffer())


@contextmanager
def _in_temporary_folder() -> Iterator[None]:
    """openpyxl builds a sheet in a temporary file."""
    try:
        yield
    except (OSError, SerialisationError) as error:
        cause = f"the temporary folder is full or can't be written ({error}); make room, or set TMPDIR to another"
        raise InputError(cause, tempfile.tempdir) from None


def _cell(sheet: Any, value: object, line: int) -> object:
    number_format = value.number_format if isinstance(value, Typed) else None
    value = value.value if isinstance(value, Typed) and _is_storable(value) else plain(value)
    if value == "" or (not isinstance(value, str | list | dict) and number_format is None):
        return None if value == "" else value  # a spreadsheet counts a cell of empty text as filled
    if isinstance(value, str | list | dict):
        stored = _UNSTORABLE.sub(lambda match: f"_x{ord(match[0]):04X}_", text(value))
        if len(stored) > _MAX_CHARACTERS:
            raise InputError(f"row {line} has a cell past Excel's {_MAX_CHARACTERS:,} characters; write CSV")
        cell = WriteOnlyCell(sheet, stored)
        cell.data_type = "e" if stored in ERROR_CODES else "s"
    else:
        cell = WriteOnlyCell(sheet, value)  # type: ignore[arg-type]
    if number_format:
        cell.number_format = number_format
    return cell


def _is_storable(cell: Typed) -> bool:
    """Whether a sheet can hold the value exactly. A long number from JSON, such as an id, stays text."""
    if cell.number_format is None and isinstance(cell.value, int):
        return abs(cell.value) < 10**15
    return not isinstance(cell.value, list | dict) and (not isinstance(cell.value, float) or math.isfinite(cell.value))
