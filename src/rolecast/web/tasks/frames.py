"""Tables as JSON has them, and as pandas does."""

from typing import Any

import pandas as pd

from rolecast.formats import rows
from rolecast.formats.cells import Typed
from rolecast.web import schemas


def frame_of(table: schemas.TableRequest, lines: list[int] | None = None) -> pd.DataFrame:
    """Messages name its rows by their `lines` in a file, or else by their numbers from 1."""
    frame = pd.DataFrame(table.rows, lines or range(1, len(table.rows) + 1), table.columns, object)
    frame.attrs = {"source": "the file"} if lines else {}
    return frame


def fields_of(frame: pd.DataFrame) -> dict[str, Any]:
    """The `columns` and `rows` of an answer."""
    return {"columns": list(map(str, frame.columns)), "rows": rows.plain(list(frame.itertuples(False, None)))}


def with_numbers(frame: pd.DataFrame) -> pd.DataFrame:
    """A workbook's plain numbers become numbers again, so that a download has them as numbers too."""

    def value(cell: object) -> object:
        is_plain = isinstance(cell, Typed) and cell.number_format in (None, "General")
        number = cell.value if isinstance(cell, Typed) and is_plain else None
        return number if type(number) in (int, float) and rows.text(number) == cell and len(str(cell)) < 16 else cell

    cells = [list(map(value, row)) for row in frame.itertuples(False, None)]
    return pd.DataFrame(cells, frame.index, frame.columns, object)
