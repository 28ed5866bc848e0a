"""What `say` reads: PENMAN, HLDS XML or a table of events, told apart by their content; and a user's lexicon."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rolecast.core.errors import InputError
from rolecast.core.form import LogicalForm
from rolecast.core.roles import find_role
from rolecast.formats import penman
from rolecast.formats.files import StrPath, name_of, open_text, suffix_of
from rolecast.realizer import event_table
from rolecast.realizer.lexicon import ENTRY_FIELDS, check_entry

if TYPE_CHECKING:
    import pandas as pd

MAX_MEGABYTES = 100
_FORM_START = re.compile(r"\s*+(?:#.*+\s*+)*+([(<)])")
_NODE = re.compile(r"\(\s*\w+ / ")


def load(path: StrPath, encoding: str = "utf-8") -> Iterator[LogicalForm] | pd.DataFrame:
    name = name_of(path)
    with open_text(path, encoding) as stream:
        data = stream.buffer.read(MAX_MEGABYTES * 2**20 + 1)  # type: ignore[attr-defined]
        if len(data) > MAX_MEGABYTES * 2**20:
            raise InputError(f"the limit is {MAX_MEGABYTES} MB; split the file", name)
        opening = data[:100_000].decode(encoding, "replace").lstrip("\ufeff")
        start = _FORM_START.match(opening)
        if suffix_of(path) not in (".csv", ".tsv", ".xlsx") and (start or _NODE.search(opening[:1000])):
            return loads(data.decode(encoding), name)
    from rolecast.formats import tables  # pandas is slow to import

    return tables.loads(data, name, encoding, event_table.COLUMNS)


def loads(text: str, source: str = "") -> Iterator[LogicalForm]:
    """Forms in either notation."""
    text = text.lstrip("\ufeff")
    if text.lstrip().startswith("<"):
        from rolecast.realizer import hlds

        return hlds.loads(text, source or "the text")
    return penman.load(io.StringIO(text, newline=None), source)


def _rows(frame: pd.DataFrame, names: dict[int, str]) -> Iterator[tuple[int | None, dict[str, str]]]:
    """Each row's line, if it came from a file, and its filled cells."""
    import pandas as pd

    for line, *cells in frame.itertuples(name=None):
        texts = {name: "" if pd.isna(cells[place]) is True else str(cells[place]) for place, name in names.items()}
        filled = {name: " ".join(text.split()) for name, text in texts.items() if text.strip() not in ("", "NA")}
        yield (line if "source" in frame.attrs and isinstance(line, int) else None), filled


def _columns(frame: pd.DataFrame, known: tuple[str, ...], required: str) -> dict[int, str]:
    from rolecast.formats import tables

    names: dict[int, str] = {}
    for place, column in enumerate(frame.columns):
        name = find_role(str(column)) or "_".join(str(column).lower().split())
        if name in names.values():
            raise InputError(f"two columns give the {name}; rename or remove one", tables.source_of(frame))
        if name in known:
            names[place] = name
    if required not in names.values():
        tables.require_column(frame, required)
    return names


def events(frame: pd.DataFrame) -> Iterator[tuple[str, int | None, dict[str, str]]]:
    """For each row of a table of events: how messages name it, its line, and its filled cells."""
    from rolecast.formats import tables

    for number, (line, row) in enumerate(_rows(frame, _columns(frame, event_table.COLUMNS, "verb")), 1):
        yield tables.source_of(frame) + (f", row {number}" if line is None else ""), line, row


def lexicon(path: StrPath, encoding: str = "utf-8") -> dict[str, dict[str, str]]:
    """A table with a `lemma` column and any of the entry fields."""
    from rolecast.formats import tables

    frame, entries = tables.load(path, encoding, ("lemma", *ENTRY_FIELDS)), {}
    names = _columns(frame, ("lemma", *ENTRY_FIELDS), "lemma")
    if len(names) == 1:
        tables.require_column(frame, *ENTRY_FIELDS)
    for line, row in _rows(frame, names):
        if "lemma" not in row:
            raise InputError("the lemma is empty", name_of(path), line)
        entry: dict[str, str] = entries.setdefault(row.pop("lemma").replace("_", " "), {})
        for name, value in row.items():
            check_entry(name, value, name_of(path), line)
            entry[name] = value
    return entries
