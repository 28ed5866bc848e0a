"""Which columns of a user's table hold an event, and adding columns without touching theirs."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, count
from typing import Any

import pandas as pd

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.core.roles import find_role, parse_role
from rolecast.formats import tables


def cells(table: pd.DataFrame, column: str) -> list[str]:
    return [cell.strip() if isinstance(cell, str) else "" if pd.isna(cell) else str(cell) for cell in table[column]]


def role_columns(table: pd.DataFrame, ending: str = "", named: Sequence[str] | None = None) -> dict[str, str]:
    """Role to column, for headers that are a role plus `ending`; or for those `named`, as COLUMN or COLUMN=ROLE."""
    pairs: list[tuple[str | None, str]] = []
    if named is None:
        for column in table.columns:
            if (header := str(column).strip()).endswith(ending):
                pairs.append((find_role(header.removesuffix(ending).rstrip("_. ")), column))
    for name in (name for names in named or [] for name in names.split(",")):
        if name.strip().lower() in ("", "none"):
            continue
        header, _, meaning = name.partition("=")
        pairs.append((parse_role(meaning or header), tables.require_column(table, header)))
    columns: dict[str, str] = {}
    for role, column in pairs:
        if role in columns:
            cause = f"the columns {columns[role]!r} and {column!r} are both the {role}; keep one"
            raise InputError(cause, tables.source_of(table))
        if role:
            columns[role] = column
    return columns


def contexts(table: pd.DataFrame, columns: Mapping[str, str]) -> list[dict[str, str]]:
    """Each row's participants. An empty cell, or R's NA, is no participant."""
    rows: list[dict[str, str]] = [{} for _ in range(len(table))]
    for role, column in columns.items():
        for row, cell in zip(rows, cells(table, column), strict=True):
            if cell not in ("", "NA"):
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
    taken, added = {str(column).strip().lower() for column in table.columns}, {}
    for name, values in new.items():
        added[next(n for n in chain([name], (f"{name}_{k}" for k in count(2))) if n not in taken)] = values
    result = pd.concat([table.reset_index(drop=True), pd.DataFrame(added)], axis=1).set_axis(table.index)
    result.attrs = dict(table.attrs)
    return result
