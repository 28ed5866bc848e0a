"""What `say` reads: PENMAN, HLDS XML or a table of events, told apart by their content; and a user's lexicon."""

from __future__ import annotations

import io
import logging
import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from rolecast.core.errors import InputError
from rolecast.core.form import LogicalForm
from rolecast.formats import penman
from rolecast.formats.cells import header_key
from rolecast.formats.files import StrPath, decoding, name_of, read_bytes, suffix_of
from rolecast.realizer import event_table
from rolecast.realizer.word_facts import ENTRY_FIELDS, check_entry

if TYPE_CHECKING:
    import pandas as pd

OnError = Callable[[InputError], None] | None
MAX_MEGABYTES = 100
_FORM_START = re.compile(r"\s*+(?:#.*+\s*+)*+([(<)])")
_SIGNED = ("polarity", "contracted", "stranded")
_DATE_OR_HOUR = re.compile(r"(?:1[5-9]|20)\d\d(?:s|-\d\d-\d\d)?|\d\d?:\d\d")
_NODE = re.compile(r"\(\s*\w+ / ")


def load(path: StrPath, encoding: str = "utf-8", on_error: OnError = None) -> Iterator[LogicalForm] | pd.DataFrame:
    name, data = name_of(path), read_bytes(path, MAX_MEGABYTES * 2**20)
    if len(data) > MAX_MEGABYTES * 2**20:
        raise InputError(f"the limit is {MAX_MEGABYTES} MB; split the file", name)
    with decoding(path, encoding):
        opening = data[:100_000].decode(encoding, "replace").lstrip("\ufeff")
        start = _FORM_START.match(opening)
        if suffix_of(path) not in (".csv", ".tsv", ".xlsx") and (start or _NODE.search(opening[:1000])):
            return loads(data.decode(encoding), name, on_error)
    from rolecast.formats import tables  # pandas is slow to import

    return tables.loads(data, name, encoding, event_table.COLUMNS)


def loads(text: str, source: str = "", on_error: OnError = None) -> Iterator[LogicalForm]:
    """Forms in either notation."""
    text = text.lstrip("\ufeff")
    if text.lstrip().startswith("<"):
        from rolecast.realizer import hlds

        return hlds.loads(text, source or "the text", on_error)
    return penman.load(io.StringIO(text, newline=None), source, on_error)


def _rows(frame: pd.DataFrame, columns: dict[str, str]) -> Iterator[tuple[int | None, dict[str, str]]]:
    """Each row's line, if it came from a file, and its filled cells. `columns` gives the header of each name."""
    from rolecast.events.columns import cells, filled_cells

    texts = [filled_cells(frame, column) for column in columns.values()]
    for number, (name, column) in enumerate(columns.items()):
        if name in _SIGNED:  # here a dash is a value, not a placeholder
            texts[number] = [
                "-" if typed == "-" else cell for cell, typed in zip(texts[number], cells(frame, column), strict=True)
            ]
    from_file = "source" in frame.attrs
    for line, *row in zip(frame.index.tolist(), *texts, strict=True):
        filled = {name: " ".join(cell.split()) for name, cell in zip(columns, row, strict=True) if cell}
        yield (line if from_file and isinstance(line, int) else None), filled


def _columns(frame: pd.DataFrame, known: tuple[str, ...]) -> dict[str, str]:
    from rolecast.formats import tables

    columns: dict[str, str] = {}
    for column in frame.columns:
        name = header_key(str(column)).replace(" ", "_")
        if name in columns:
            raise InputError(f"two columns give the {name}; rename or remove one", tables.source_of(frame))
        if name in known:
            columns[name] = column
    return columns


def _role_columns(frame: pd.DataFrame) -> dict[str, str]:
    """As other commands find them; but a sentence can have a year as its time, and a figure as its agent or patient."""
    from rolecast.events import columns

    named = _columns(frame, ("agent", "patient", "time"))
    if "time" in named and not all(
        map(_DATE_OR_HOUR.fullmatch, filter(None, columns.filled_cells(frame, named["time"])))
    ):
        del named["time"]
    found = columns.role_columns(frame)
    return found | {role: column for role, column in named.items() if role not in found}


def events(frame: pd.DataFrame) -> Iterator[tuple[str, int | None, dict[str, str]]]:
    """For each row of a table of events: how messages name it, its line, and its filled cells."""
    from rolecast.formats import tables

    source, columns = tables.source_of(frame), _role_columns(frame) | _columns(frame, event_table.SETTING_COLUMNS)
    if "verb" not in columns or not columns.keys() & {"agent", "patient"}:
        header = ", ".join(repr(str(column)[:30]) for column in frame.columns[:8])
        cause = f"a table of events needs a verb column, and an agent or patient column; the header has {header}"
        raise InputError(f"{cause}. To say a text again, give it to `form` first", source)
    if unused := [str(column) for column in frame.columns if column not in columns.values()]:
        logging.getLogger(__name__).info("not part of the events: %s", ", ".join(map(repr, unused[:20])))
    for number, (line, row) in enumerate(_rows(frame, columns), 1):
        yield (f"{source}, row {number}" if line is None else source), line, row


def lexicon(path: StrPath, encoding: str = "utf-8") -> dict[str, dict[str, str]]:
    """A table with a `lemma` column and any of the entry fields."""
    from rolecast.formats import tables

    frame = tables.load(path, encoding, ("lemma", *ENTRY_FIELDS))
    entries: dict[str, dict[str, str]] = {}
    tables.require_column(frame, "lemma")
    tables.require_column(frame, *ENTRY_FIELDS)
    names = _columns(frame, ("lemma", *ENTRY_FIELDS))
    for line, row in _rows(frame, names):
        if "lemma" not in row:
            raise InputError("the lemma is empty", name_of(path), line)
        entry = entries.setdefault(row.pop("lemma").replace("_", " "), {})
        for name, value in row.items():
            check_entry(name, value, name_of(path), line)
            entry[name] = value
    return entries
