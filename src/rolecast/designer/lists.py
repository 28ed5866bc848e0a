"""Latin-square lists: each has every item once, and each condition as often as the number of items allows."""

import warnings
from collections.abc import Iterator

import numpy as np
import pandas as pd

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.formats import rows, tables


def latin_square(table: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """The rows with a `group` (A, B, ...) in front, by group. Every group has the items in one shuffled order."""
    item, condition = (pd.factorize(table[tables.require_column(table, name)])[0] for name in ("item", "condition"))
    items, conditions = item.max(initial=0) + 1, condition.max(initial=0) + 1
    if not len(table) == items * conditions == len(set(zip(item, condition, strict=True))) or conditions > 26:
        raise InputError("lists need one row for each item in each condition, and at most 26 conditions")
    if tables.find_column(table, "group"):
        raise InputError("the table has a `group` column already; rename it")
    if items % conditions:
        message = f"{items} items don't divide evenly among {conditions} conditions, so the lists are unbalanced"
        warnings.warn(message, RolecastWarning, stacklevel=2)
    group, place = (condition - item) % conditions, np.random.default_rng(seed).permutation(items)[item]
    lists = table.assign(group=[chr(ord("A") + number) for number in group])[["group", *table.columns]]
    return lists.iloc[np.lexsort((place, group))].reset_index(drop=True)


def files(table: pd.DataFrame, seed: int = 0) -> dict[str, str]:
    """Each file's text: all the lists for PCIbex, and each one as CSV for PsychoPy and as JSON for jsPsych."""

    def lines(frame: pd.DataFrame, format: str) -> Iterator[str]:
        return rows.lines(frame.itertuples(index=False, name=None), list(frame.columns), format)

    lists = latin_square(table, seed)
    found = {"lists.csv": "".join(lines(lists, "csv"))}
    for group, own in lists.groupby("group"):
        found[f"list_{group}.csv"] = "".join(lines(own, "csv"))
        found[f"list_{group}.json"] = "[\n" + ",".join(lines(own, "jsonl")) + "]\n"
    return found
