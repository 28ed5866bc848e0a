"""Which columns of a user's table hold an event, and adding columns without touching theirs."""

import logging
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any

import numpy as np
import pandas as pd

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.core.roles import find_role, parse_role
from rolecast.events import bookkeeping
from rolecast.formats import tables
from rolecast.formats.cells import header_key, is_missing

MIN_CONTEXT_WORDS = 3  # a context column with fewer in most cells holds the names of conditions
_FEW_COLUMNS = 20  # pandas copies more into one block, or later work on the table would be slow
_OTHER_NAMES = dict.fromkeys(("subject", "subj", "nsubj"), "agent")
_OTHER_NAMES |= dict.fromkeys(("object", "obj", "dobj", "direct object", "theme"), "patient")
_OTHER_NAMES |= dict.fromkeys(("indirect object", "iobj"), "recipient")
_SEVERAL_WORDS = re.compile(r"[^\W\d_]\W*\s+\W*[^\W\d_]+\W*\s+\W*[^\W\d_]")


def cells(table: pd.DataFrame, column: str) -> list[str]:
    """A column's cells as text, without the spaces around them."""
    values = table[column].tolist()
    return [cell.strip() if isinstance(cell, str) else "" if pd.isna(cell) is True else str(cell) for cell in values]


def filled_cells(table: pd.DataFrame, column: str) -> list[str]:
    """The same, with "" for a placeholder such as NA, n/a, - or ?."""
    texts = cells(table, column)
    placeholders = set(filter(is_missing, set(texts)))
    return ["" if text in placeholders else text for text in texts] if placeholders else texts


def is_sentence(cell: str) -> bool:
    """Whether a cell of a `sentence` column holds a sentence, and not its number or name."""
    return _SEVERAL_WORDS.search(cell) is not None


def role_named(name: str) -> str | None:
    """The role that a header stands for: by its own name, a label of published norms, or "subject" and "object"."""
    key = header_key(name)
    return find_role(key) or _OTHER_NAMES.get(key.replace("_", " ").replace(".", " "))


def require_role(name: str, source: object = None) -> str:
    """The same for a name that must be a role's."""
    return role_named(name) or parse_role(name, source)


def role_columns(table: pd.DataFrame, ending: str = "", named: Sequence[str] | None = None) -> dict[str, str]:
    """Role to column, for headers that are a role plus `ending`; or for those `named`, as COLUMN or COLUMN=ROLE.

    Unless it is named, a column of an experiment's bookkeeping is left out: a `time` of reaction times, a `subject`
    of participants' numbers, a `location` of left and right.
    """
    pairs = _found(table, ending) if named is None else _named(table, named)
    columns: dict[str, str] = {}
    for role, column in pairs:
        if role in columns:
            cause = f"the columns {columns[role]!r} and {column!r} are both the {role}; keep one"
            raise InputError(cause, tables.source_of(table))
        columns[role] = column
    return columns


def column_of(table: pd.DataFrame, role: str, ending: str = "") -> str | None:
    """The column named for a role, whatever it holds."""
    found = [column for column in table.columns.tolist() if _role_of(column, ending) == role]
    return min(found, key=lambda column: not _has_own_name(column, role), default=None)


def _has_own_name(column: object, role: str) -> bool:
    """Whether a header is "agent" or "ARG0", say, and not "subject"."""
    return header_key(str(column)).startswith((role, "arg", "prd"))


def _role_of(column: object, ending: str) -> str | None:
    header = header_key(str(column))
    return role_named(header.removesuffix(ending).rstrip("_. ")) if header.endswith(ending) else None


def _named(table: pd.DataFrame, named: Sequence[str]) -> list[tuple[str, str]]:
    names = [name for names in named for name in names.split(",") if name.strip().lower() not in ("", "none")]
    return [
        (require_role(meaning or header), tables.require_column(table, header))
        for header, _, meaning in (name.partition("=") for name in names)
    ]


def _found(table: pd.DataFrame, ending: str) -> list[tuple[str, str]]:
    by_own_name: list[tuple[str, str]] = []
    by_other_name: list[tuple[str, str]] = []
    for column in table.columns.tolist():
        if role := _role_of(column, ending):
            (by_own_name if _has_own_name(column, role) else by_other_name).append((role, column))
    found = [pair for pair in by_own_name if _holds_participants(table, *pair)]
    taken = {role for role, column in found if by_other_name and any(filled_cells(table, column))}
    others = [pair for pair in by_other_name if pair[0] not in taken and _holds_participants(table, *pair)]
    return [pair for pair in found if pair[0] not in dict(others)] + others  # beside `agent`, `subject` is a person


def _holds_participants(table: pd.DataFrame, role: str, column: str) -> bool:
    tables.find_column(table, str(column))  # refuses two of one name
    if role == "verb":
        return True
    cells = filled_cells(table, column)
    kind = bookkeeping.kind_of([cell for cell in cells if cell], str(column))
    if not kind and header_key(str(column)) in ("subject", "subj"):
        found = tables.find_column(table, "sentence")
        texts = [text * is_sentence(text) for text in filled_cells(table, found)] if found else []
        headers = [header_key(str(header)) for header in table.columns.tolist()]
        kind = bookkeeping.kind_of_subjects(cells, texts if any(texts) else [], headers)
    if kind in (bookkeeping.MIXED, bookkeeping.NAMES):
        cause = f"the column {column!r} has {kind}, so it may or may not be the event's {role}"
        advice = "rename it or empty the cells that are no words, or give `fit` its columns with --context"
        if kind == bookkeeping.NAMES:
            advice = "rename it 'agent' if they are in the events, or 'participant' if they took part in your study"
        raise InputError(f"{cause}; {advice}", tables.source_of(table))
    if kind:
        logging.getLogger(__name__).info("the column %r holds %s, so it is no part of the event", column, kind)
    return not kind


def contexts(table: pd.DataFrame, columns: Mapping[str, str]) -> list[dict[str, str]]:
    """Each row's participants. An empty cell or a placeholder is no participant."""
    rows: list[dict[str, str]] = [{} for _ in range(len(table))]
    for role, column in columns.items():
        for row, cell in zip(rows, filled_cells(table, column), strict=True):
            if cell:
                row[role] = cell
    return rows


def place(table: pd.DataFrame, row: int) -> str:
    """How messages name a row: by its line in a file, or its label in a frame."""
    return f"{'line' if 'source' in table.attrs else 'row'} {table.index[row]}"


def some(items: Sequence[Any], name: Callable[[Any], str]) -> str:
    """The names of the first few, for a message."""
    return ", ".join(map(name, items[:5])) + (f" and {len(items) - 5} more" if len(items) > 5 else "")


def warn_unscored(table: pd.DataFrame, rows: Sequence[int], cause: str) -> None:
    if rows:
        places = some(rows, lambda row: place(table, row))
        warnings.warn(f"{tables.source_of(table)}, {places}: {cause}; left unscored", RolecastWarning, stacklevel=3)


def extended(table: pd.DataFrame, new: Mapping[str, Any]) -> pd.DataFrame:
    """A copy with columns added. One whose name is taken gets the suffix _2, or _3, and so on."""
    taken, added = {str(column).strip().lower() for column in table.columns.tolist()}, {}
    for name, values in new.items():
        numbered = (f"{name}_{number}" for number in count(2))
        added[next(other for other in numbered if other not in taken) if name in taken else name] = values
    beside = pd.DataFrame(added, copy=len(added) > _FEW_COLUMNS)
    beside.index = table.index
    result = pd.concat([table, beside], axis=1)
    if table.columns.dtype == object:  # or pandas makes plain text of a header that a workbook has as a number
        result.columns = pd.Index([*table.columns, *added], dtype=object)
    result.attrs = dict(table.attrs)
    return result


def context_column(frame: pd.DataFrame, named: str | None, required: bool = False) -> str | None:
    """The column that is named; or else `context`, unless it is not `required` and holds the names of conditions."""
    if named is not None:
        return None if named.lower() == "none" else tables.require_column(frame, named)
    found = tables.find_column(frame, "context")
    lengths = [len(cell.split()) for cell in filled_cells(frame, found) if cell] if found else []
    return found if lengths and (required or np.median(lengths) >= MIN_CONTEXT_WORDS) else None
