"""What `say` reads: PENMAN, HLDS XML or a table of events, told apart by their content; and a user's lexicon."""

from __future__ import annotations

import io
import logging
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rolecast.core.errors import InputError
from rolecast.core.form import LogicalForm
from rolecast.core.roles import find_role
from rolecast.formats import penman
from rolecast.formats.files import StrPath, decoding, name_of, read_bytes, suffix_of
from rolecast.realizer import event_table
from rolecast.realizer.word_facts import ENTRY_FIELDS, check_entry

if TYPE_CHECKING:
    import pandas as pd

MAX_MEGABYTES = 100
_FORM_START = re.compile(r"\s*+(?:#.*+\s*+)*+([(<)])")
_ALIASES = {"subject": "agent", "object": "patient", "theme": "patient"}
_NODE = re.compile(r"\(\s*\w+ / ")


def load(path: StrPath, encoding: str = "utf-8") -> Iterator[LogicalForm] | pd.DataFrame:
    name, data = name_of(path), read_bytes(path, MAX_MEGABYTES * 2**20)
    if len(data) > MAX_MEGABYTES * 2**20:
        raise InputError(f"the limit is {MAX_MEGABYTES} MB; split the file", name)
    with decoding(path, encoding):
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


def _columns(frame: pd.DataFrame, known: tuple[str, ...]) -> dict[int, str]:
    from rolecast.formats import tables

    names: dict[int, str] = {}
    for place, column in enumerate(frame.columns):
        name = find_role(str(column)) or "_".join(str(column).lower().split())
        name = _ALIASES.get(name, name)
        if name in names.values():
            raise InputError(f"two columns give the {name}; rename or remove one", tables.source_of(frame))
        if name in known:
            names[place] = name
    return names


def events(frame: pd.DataFrame) -> Iterator[tuple[str, int | None, dict[str, str]]]:
    """For each row of a table of events: how messages name it, its line, and its filled cells."""
    from rolecast.formats import tables

    names = _columns(frame, event_table.COLUMNS)
    if "verb" not in names.values() or not {"agent", "patient"} & set(names.values()):
        header = ", ".join(repr(str(column)[:30]) for column in frame.columns[:8])
        cause = f"a table of events needs a verb column, and an agent or patient column; the header has {header}"
        raise InputError(f"{cause}. To say a text again, give it to `form` first", tables.source_of(frame))
    if unused := [str(column) for place, column in enumerate(frame.columns) if place not in names]:
        logging.getLogger(__name__).info("not part of the events: %s", ", ".join(map(repr, unused[:20])))
    for number, (line, row) in enumerate(_rows(frame, names), 1):
        yield tables.source_of(frame) + (f", row {number}" if line is None else ""), line, row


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
