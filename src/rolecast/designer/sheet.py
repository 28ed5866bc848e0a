"""A table of stimuli that was given back, parted into the designer's columns and the user's own."""

import numpy as np
import pandas as pd

from rolecast.core.errors import InputError
from rolecast.designer.layout import CONDITION_HEADERS, ITEM_HEADERS, Layout
from rolecast.designer.scoring import FIRST_COLUMNS, LATER_COLUMNS
from rolecast.events import columns
from rolecast.formats import tables
from rolecast.formats.cells import header_key

_ALWAYS_READ = ("regions", "critical_word", "question", "answer")  # a user may write these for a set of her own


class Sheet:
    """A table that was given back. `cells` has the columns that the designer reads, and `others` the user's own."""

    def __init__(self, table: pd.DataFrame, column: str | None) -> None:
        sentence = tables.sentence_column(table, column)
        is_filled = [any(cells) for cells in zip(*(_cells_at(table, n) for n in range(table.shape[1])), strict=True)]
        self.table = table = table[np.array(is_filled, bool)]
        self.layout = Layout.of(table)
        headers = {
            "item": tables.require_column(table, *ITEM_HEADERS),
            "condition": tables.require_column(table, *CONDITION_HEADERS),
            "sentence": sentence,
        }
        self.is_designers = all(tables.find_column(table, name) for name in ("fit", "percentile", "animacy"))
        self.norms = [name for name in table.columns if self.is_designers and header_key(str(name))[:5] == "norm_"]
        ours = (*FIRST_COLUMNS, *LATER_COLUMNS, "signature") if self.is_designers else _ALWAYS_READ
        headers = {name: found for name in ours if (found := tables.find_column(table, name))} | headers
        self.cells = {name: columns.filled_cells(table, header) for name, header in headers.items()}
        self.cells["condition"] = columns.cells(table, headers["condition"])  # "none" may be a condition's name
        self.cells["answer"] = columns.cells(table, headers["answer"]) if "answer" in headers else [""] * len(table)
        self.labels = table[headers["item"]].tolist()
        self.others = table.loc[:, ~table.columns.isin([*headers.values(), *self.norms])]

    def cell(self, name: str, row: int) -> str:
        return self.cells[name][row] if name in self.cells else ""

    def error(self, cause: str, rows: list[int]) -> InputError:
        return InputError(cause, f"{tables.source_of(self.table)}, {self.layout.places(rows)}")


def _cells_at(table: pd.DataFrame, place: int) -> list[str]:
    return columns.cells(table.iloc[:, [place]].set_axis(["cell"], axis=1), "cell")
