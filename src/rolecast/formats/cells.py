"""What a table's cell can be: text, a typed value shown as text, or a placeholder for nothing."""

import re
from functools import lru_cache
from typing import Self

# What people, R, pandas, SPSS and spreadsheets write for "no value". "Nan" is a name.
_PLACEHOLDER = re.compile(
    r"[-\u2010-\u2015\u2212?._*/\\…∅\s]*|(?!(?-i:Nan)$)[(\[<#]?"
    r"(?:n[./]?a\.?|nan|null|none|nil|tbd|xxx+|not applicable)[)\]>!]?|"
    r"[(\[<](?:blank|empty|missing)[)\]>]|#(?:value|ref|num|div/0)!|#name\?",
    re.IGNORECASE,
)

Rows = list[tuple[int, list[str]]]  # each row's line number and cells


class Typed(str):
    """The text of a cell from a workbook or from JSON. It remembers its value, to be written back as it came.

    `number_format` is the workbook's, such as "0.00" or "dd/mm/yyyy"; it is None for a value from JSON.
    """

    value: object
    number_format: str | None

    def __new__(cls, text: str, value: object = None, number_format: str | None = None) -> Self:
        cell = super().__new__(cls, text)
        cell.value, cell.number_format = value, number_format
        return cell


def is_missing(cell: str) -> bool:
    """Whether a cell is empty, or holds only a placeholder such as NA, n/a, NaN, none, - or ?."""
    return _PLACEHOLDER.fullmatch(cell.strip()) is not None


@lru_cache(maxsize=1024)
def header_key(header: str) -> str:
    """A header without its case, stray spaces and invisible marks."""
    return " ".join(header.replace("\ufeff", "").replace("\u200b", "").split()).casefold()
