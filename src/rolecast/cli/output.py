"""Where a command's results go: the terminal, a pipe, or a file that is written whole or not at all."""

from __future__ import annotations

import errno
import io
import logging
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from typing import IO, TYPE_CHECKING

from rolecast import models
from rolecast.core.errors import InputError
from rolecast.formats import rows as row_formats
from rolecast.formats.files import COMPRESSED, StrPath, replacing, suffix_of

if TYPE_CHECKING:
    import pandas as pd

FORMATS = ("table", "tsv", "csv", "jsonl", "xlsx")
_ENDINGS = {".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl", ".xlsx": "xlsx"}
_CLOSED_PIPE = errno.EINVAL if os.name == "nt" else errno.EPIPE
_PAGE = 500  # rows laid out together, so that a long table starts at once
_FRAME_PAGE = 2048  # rows of a frame turned into Python's values together
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")

Inputs = Iterable[StrPath | None]


def choose_format(output: StrPath | None, format: str | None = None) -> str:
    """The format asked for; or else the one that the file's ending names; or else table on a terminal, tsv off it."""
    if format is not None and format.lower() not in FORMATS:
        raise InputError(f"unknown format {format!r}; use {', '.join(FORMATS)}")
    if output is None or os.fspath(output) == "-":
        chosen, workbook = format or ("table" if sys.stdout.isatty() else "tsv"), False
    else:
        chosen, workbook = format or _ENDINGS.get(suffix_of(output), "tsv"), Path(output).suffix.lower() == ".xlsx"
    if (chosen.lower() == "xlsx") != workbook:
        raise InputError("the xlsx format and an output file that ends in .xlsx go together; give -o FILE.xlsx alone")
    return chosen.lower()


def check_output(output: StrPath | None, inputs: Inputs = ()) -> None:
    """Refuse to replace an input, or a file in an input folder. Call it early where the work is long."""
    if output is None or os.fspath(output) == "-":
        return
    target = Path(output).resolve()
    if target.is_dir():
        raise InputError("is a folder; name a file to write", os.fspath(output))
    if not target.parent.is_dir():
        raise InputError("its folder does not exist", os.fspath(output))
    if not target.is_file():
        return
    if models.holds(target):
        raise InputError("the output would replace part of a model; choose another file", os.fspath(output))
    places = [place.stat() for place in (target, *target.parents)]
    for path in filter(None, inputs):
        with suppress(OSError, io.UnsupportedOperation):  # a missing input is its reader's to report
            source = os.stat(0 if os.fspath(path) == "-" else path)
            if any(os.path.samestat(source, place) for place in places):
                raise InputError("the output would replace an input; choose another file", os.fspath(output))


def check_table(output: StrPath | None, format: str | None, inputs: Inputs = ()) -> str:
    """Refuse a bad format or output before long work. Gives the format."""
    check_output(output, inputs)
    return choose_format(output, format)


def report(figures: Mapping[str, float]) -> None:
    """A training's figures, on standard error."""
    logging.getLogger(__name__).info(", ".join(f"{name.replace('_', ' ')} {n:g}" for name, n in figures.items()))


@contextmanager
def open_output(output: StrPath | None, inputs: Inputs = ()) -> Iterator[IO[str]]:
    """Standard output, or a file that appears only if the block ends well. Both take UTF-8, whatever the locale."""
    check_output(output, inputs)
    if output is None or os.fspath(output) == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
        try:
            yield sys.stdout
            sys.stdout.flush()
        except OSError as error:
            if error.errno != _CLOSED_PIPE:
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush would complain
            sys.exit(0)
        return
    opener = COMPRESSED.get(Path(output).suffix.lower(), open)
    with replacing(output) as scratch, opener(scratch, "wt", encoding="utf-8", errors="replace", newline="") as stream:
        yield stream


def write_table(frame: pd.DataFrame, output: StrPath | None, format: str | None = None, inputs: Inputs = ()) -> None:
    """Write a frame's columns, without its index."""
    names = [name if isinstance(name, str) else str(name) for name in frame.columns]
    if choose_format(output, format) == "xlsx":
        from rolecast.formats import workbook

        rows: Iterator[Sequence[object]] = zip(*map(workbook.with_numbers, _columns(frame)), strict=True)
    else:
        pages = (frame.iloc[first : first + _FRAME_PAGE] for first in range(0, len(frame), _FRAME_PAGE))
        rows = chain.from_iterable(zip(*_columns(page), strict=True) for page in pages)
    write_cells(rows, names, output, format, inputs)


def _columns(frame: pd.DataFrame) -> list[list[object]]:
    return [column.tolist() for _, column in frame.items()]


def write_rows(
    rows: Iterable[Mapping[str, object]],
    columns: Sequence[str],
    output: StrPath | None,
    format: str | None = None,
    inputs: Inputs = (),
) -> None:
    """Write rows as they come. A key that a row lacks is an empty cell."""
    write_cells(([*map(row.get, columns)] for row in rows), columns, output, format, inputs)


def write_cells(
    rows: Iterator[Sequence[object]], columns: Sequence[str], output: StrPath | None, format: str | None, inputs: Inputs
) -> None:
    """Write rows that have a cell for each column, in order."""
    format = check_table(output, format, inputs)
    rows = chain(list(islice(rows, 1)), rows)  # input that fails at once leaves no lone header
    if format == "xlsx" and output is not None:
        from rolecast.formats import workbook

        with replacing(output) as scratch, scratch.open("wb") as binary:
            workbook.dump(rows, columns, binary)
        return
    with open_output(output) as stream:
        if format == "table":
            _show(rows, columns, stream)
        else:
            stream.writelines(row_formats.lines(rows, columns, format))


def _show(rows: Iterator[Sequence[object]], columns: Sequence[str], stream: IO[str]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def cell(value: object) -> Text:
        value = row_formats.plain(value)
        if isinstance(value, float):
            value = f"{value:.3f}" if abs(value) >= 0.001 or not value else f"{value:.1e}"
        return Text(_CONTROL.sub("\ufffd", row_formats.text(value)))  # a Text is never read as markup

    console = Console(file=stream, width=None if stream.isatty() else 10_000)
    page = list(islice(rows, _PAGE))
    while True:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for place, name in enumerate(columns):
            numeric = any(type(row_formats.plain(row[place])) in (int, float) for row in page)
            table.add_column(cell(name), justify="right" if numeric else "left", overflow="fold")
        for row in page:
            table.add_row(*map(cell, row))
        with console.capture() as drawn:  # on a closed pipe, Rich would exit with status 1
            console.print(table)
        stream.write(drawn.get())
        if not (page := list(islice(rows, _PAGE))):
            return
