"""Which rows of a table are which item's, in which condition; and whether every item has every condition."""

from dataclasses import dataclass

import pandas as pd

from rolecast.designer.trials import FILLER, PRACTICE
from rolecast.events import columns
from rolecast.formats import tables

MAX_CONDITIONS = 26  # a letter for each list
ITEM_HEADERS = ("item", "item_id", "item number", "set")
CONDITION_HEADERS = ("condition", "cond")


@dataclass
class Layout:
    """Rows are counted from 0. Labels are compared without their case, since people type "Typical" and "typical"."""

    table: pd.DataFrame
    items: dict[str, list[int]]  # each item's rows, in the table's order
    conditions: list[str]  # of each row
    fillers: list[int]
    practice: list[int]

    @staticmethod
    def of(table: pd.DataFrame) -> "Layout":
        labels, conditions = (
            [cell.casefold() for cell in columns.cells(table, tables.require_column(table, *headers))]
            for headers in (ITEM_HEADERS, CONDITION_HEADERS)
        )
        layout = Layout(table, {}, conditions, [], [])
        for row, (label, condition) in enumerate(zip(labels, conditions, strict=True)):
            if condition.startswith((FILLER, PRACTICE)):
                (layout.fillers if condition.startswith(FILLER) else layout.practice).append(row)
            else:
                layout.items.setdefault(label.removesuffix(".0"), []).append(row)
        return layout

    @property
    def condition_names(self) -> list[str]:
        return list(dict.fromkeys(self.conditions[row] for rows in self.items.values() for row in rows))

    def places(self, rows: list[int]) -> str:
        return columns.some(rows, lambda row: columns.place(self.table, row))

    def fault(self) -> str:
        """Why lists can't be made, naming the rows to mend; "" if they can."""
        rule = "lists need one row for each item in each condition"
        if not self.items:
            return f"{rule}, and the table has no item"
        if len(self.condition_names) > MAX_CONDITIONS:
            return f"lists may have {MAX_CONDITIONS} conditions, and the table has {len(self.condition_names)}"
        rows = [row for label, rows in self.items.items() for row in rows if not (label and self.conditions[row])]
        if rows:
            return f"{rule}: the item or the condition is empty on {self.places(sorted(rows))}"
        faults = self._uneven_items()
        return f"{rule}: {'; '.join(faults[:10])}{f'; and {len(faults) - 10} more' * (len(faults) > 10)}" * bool(faults)

    def _uneven_items(self) -> list[str]:
        """A condition that most items lack is more likely a slip of typing than missing from all of those."""
        held = [{self.conditions[row] for row in rows} for rows in self.items.values()]
        usual = [name for name in self.condition_names if 2 * sum(name in names for names in held) >= len(held)]
        faults = []
        for label, rows in self.items.items():
            for name in self.condition_names:
                found = [row for row in rows if self.conditions[row] == name]
                if len(found) > 1:
                    faults.append(f"item {label} has {name!r} {len(found)} times ({self.places(found)})")
                elif found and name not in usual:
                    faults.append(f"item {label} has {name!r} ({self.places(found)}), which most items lack")
                elif not found and name in usual:
                    faults.append(f"item {label} ({self.places(rows)}) lacks {name!r}")
        return faults
