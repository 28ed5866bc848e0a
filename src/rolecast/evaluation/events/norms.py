"""The published norms: which files each split has, and their rows as events."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import numpy.typing as npt
import pandas as pd

from rolecast.core.errors import InputError
from rolecast.core.roles import parse_role
from rolecast.events.model import EventModel, Item
from rolecast.formats import tables
from rolecast.statistics import Floats

# Each set of ratings, with the column that holds its filler where it has no `role` and `filler` columns.
RATINGS: dict[str, dict[str, str | None]] = {
    "test": dict.fromkeys(
        ["pado2007", "mcrae2005", "ferretti2001_location", "ferretti2001_instrument", "greenberg2015"]
    ),
    "dev": {
        **dict.fromkeys(["keller2003_verb_object", "sp10k_dobj", "sp10k_nsubj"]),
        "dtfit_instrument": "instrument",
        "dtfit_location": "location",
        "dtfit_agent_verb": "agent",
    },
}


def load(folder: Path, name: str) -> pd.DataFrame:
    path = folder / f"{name}.tsv"
    if not path.is_file():
        raise InputError("no such file; docs/evaluating-events.md says where to get the norms", path)
    frame = tables.load(path)
    if frame.empty:
        raise InputError("the table has no rows", path)
    return frame


def events(frame: pd.DataFrame, columns: Mapping[str, str]) -> list[dict[str, str]]:
    """Each row as an event. `columns` gives each role's header."""
    cells = [frame[tables.require_column(frame, column)] for column in columns.values()]
    found = [dict(zip(columns, map(str.strip, row), strict=True)) for row in zip(*cells, strict=True)]
    for line, event in zip(frame.index, found, strict=True):
        if empty := [role for role, word in event.items() if not word]:
            raise InputError(f"the {columns[empty[0]]} is empty", tables.source_of(frame), line)
    return found


def items(frame: pd.DataFrame, target: str | None) -> list[Item]:
    """Each row's filler in its slot: the `target` column given the other participants, or else `filler` as `role`."""
    if target is not None:
        roles = [role for role in ("agent", "patient") if tables.find_column(frame, role)]
        rows = events(frame, {role: role for role in ("verb", *roles, target)})
        return [Item({role: word for role, word in row.items() if role != target}, target, row[target]) for row in rows]
    rows, source = events(frame, {name: name for name in ("verb", "role", "filler")}), tables.source_of(frame)
    return [
        Item({"verb": row["verb"]}, parse_role(row["role"], source, line), row["filler"])
        for line, row in zip(frame.index, rows, strict=True)
    ]


def known(model: EventModel, items: Sequence[Item], lemmas: bool = False) -> npt.NDArray[np.bool_]:
    """Which fillers the model knows. The paper's code drops the others, whatever their context."""
    return np.array([model.entry(item.filler, item.role, lemmas).known for item in items], bool)


def ratings(frame: pd.DataFrame) -> Floats:
    values = tables.numbers(frame, tables.require_column(frame, "rating"))
    if len(missing := frame.index[np.isnan(values)]):
        raise InputError("the rating is missing", tables.source_of(frame), missing[0])
    return values
