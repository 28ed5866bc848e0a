"""Latin-square lists. Each has every item once, every filler, and each condition as often as the items allow."""

import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

import numpy as np
import pandas as pd

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.designer import experiment
from rolecast.designer.layout import Layout
from rolecast.events import columns
from rolecast.formats import rows, tables

OPENING_FILLERS = 2  # the first trials of a list are read slowly, so they are no items


def latin_square(table: pd.DataFrame, seed: int = 0) -> pd.DataFrame:
    """Each list's rows in the order of its trials, with its letter in a first column, `group`."""
    layout = Layout.of(table)
    if fault := layout.fault():
        raise InputError(fault, table.attrs.get("source"))
    if tables.find_column(table, "group"):
        raise InputError("the table has a `group` column already; rename it")
    names = layout.condition_names
    _warn_if_uneven(layout)
    by_item = [{layout.conditions[row]: row for row in item} for item in layout.items.values()]
    lists = []
    for group in range(len(names)):
        generator = np.random.default_rng([seed, group])
        by_condition = [
            [item[name] for item in by_item[(place - group) % len(names) :: len(names)]]
            for place, name in enumerate(names)
        ]
        order = _between(generator.permutation(layout.fillers).tolist(), _dealt(by_condition, generator), generator)
        lists.append(table.iloc[layout.practice + order].assign(group=chr(ord("A") + group)))
    return pd.concat(lists, ignore_index=True)[["group", *table.columns]]


def _warn_if_uneven(layout: Layout) -> None:
    items, conditions = len(layout.items), len(layout.condition_names)
    if extra := items % conditions:
        last = list(layout.items)[-extra:]
        places = layout.places([row for label in last for row in layout.items[label]])
        counted = "1 item doesn't" if items == 1 else f"{items} items don't"
        message = f"{counted} divide evenly among {conditions} conditions, so the lists are unbalanced"
        advice = f"add {conditions - extra}, or remove {extra}, such as item {columns.some(last, str)} ({places})"
        warnings.warn(f"{message}; {advice}", RolecastWarning, stacklevel=4)
    if 0 < len(layout.fillers) < items:
        message = f"with {len(layout.fillers)} fillers, some items follow each other; {items} would keep them apart"
        warnings.warn(message, RolecastWarning, stacklevel=4)


def _dealt(by_condition: list[list[int]], generator: np.random.Generator) -> list[int]:
    """The rows in rounds of one from each condition, so that no condition comes three times running."""
    rounds = zip_longest(*(generator.permutation(rows).tolist() for rows in by_condition))
    return [row for dealt in rounds for row in generator.permutation([r for r in dealt if r is not None]).tolist()]


def _between(fillers: list[int], items: list[int], generator: np.random.Generator) -> list[int]:
    """One filler opens the list. The next part the items, then open the list too, and the rest fall anywhere."""
    gaps = [0, *generator.permutation(range(1, len(items))).tolist(), *[0] * (OPENING_FILLERS - 1)]
    while len(gaps) < len(fillers):  # twice each gap at most, before any gets more
        gaps += generator.permutation([*range(1, len(items) + 1)] * 2).tolist()
    sizes, waiting = Counter(gaps[: len(fillers)]), iter(fillers)
    order = []
    for gap in range(len(items) + 1):
        order += [next(waiting) for _ in range(sizes[gap])] + items[gap : gap + 1]
    return order


def files(table: pd.DataFrame, seed: int = 0) -> dict[str, str]:
    """Make counterbalanced lists of a set of stimuli, and a self-paced reading experiment that runs them.

    Args:
        table: What `stimuli` or `revise_stimuli` gave, or any table with a row for each `item` in each `condition`.
            Rows whose condition is `filler` or `practice` go into every list.
        seed: Decides each list's order.

    Returns:
        Each file's text, by its name: `lists.csv` for PCIbex; `list_A.csv` and so on for PsychoPy; `list_A.json` and
        so on for jsPsych; and `experiment.html`, if the table has a `sentence` column.

    Example:
        >>> import pandas as pd, rolecast
        >>> table = pd.DataFrame({"item": [1, 1, 2, 2], "condition": ["a", "b", "a", "b"]})
        >>> sorted(rolecast.stimulus_lists(table))
        ['list_A.csv', 'list_A.json', 'list_B.csv', 'list_B.json', 'lists.csv']
    """

    def lines(frame: pd.DataFrame, format: str) -> Iterator[str]:
        return rows.lines(frame.itertuples(index=False, name=None), list(frame.columns), format)

    lists = latin_square(table, seed)
    found = {"lists.csv": "".join(lines(lists, "csv"))}
    for group, trials in lists.groupby("group"):
        found[f"list_{group}.csv"] = "".join(lines(trials, "csv"))
        found[f"list_{group}.json"] = "[\n" + ",".join(lines(trials, "jsonl")) + "]\n"
    if tables.find_column(table, "sentence"):
        found["experiment.html"] = experiment.page(lists)
    return found
