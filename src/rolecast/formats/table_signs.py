"""Telling a table from prose, for the commands that read prose. It doesn't import pandas, which is slow to load."""

import csv
import re
from collections.abc import Iterable
from itertools import islice

from rolecast.formats import json_lines
from rolecast.formats.cells import header_key
from rolecast.formats.files import StrPath, suffix_of

ENDINGS = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".jsonl", ".ndjson")
TEXT_HEADERS = ("sentence", "text", "utterance", "sentences")
_HEADERS = {*TEXT_HEADERS, "sentence1", "sentence2", "verb", "filler", "word", "item", "condition"}
_NAME = re.compile(r"(?:[^\W\d][\w.#%()/-]*(?: [\w#%()/-]+){0,3}(?<![.]))?")  # a header, and no sentence
_ROWS = 20
_CLOSING_MARKS = "\"'”’)"
_CELL_BREAK = re.compile(r"\t|;\S|,(?![\s\"'”’]|\d{3}\b)")  # in prose, a space follows


def is_table(name: StrPath, opening: str = "") -> bool:
    """Whether a file is a table, by its name's ending or else by its first lines (some twenty will do).

    The lines must be JSON objects, or a row of column names over rows of as many cells. Ask after the test for CoNLL-U.
    """
    opening = opening.lstrip("\ufeff")
    if suffix_of(name) in ENDINGS or json_lines.is_json(opening):
        return True
    lines = [line for line in opening[:100_000].splitlines() if line.strip()]
    if len(lines) > 1 and header_key(lines[0].strip('"')) == "sentence":
        return True
    titles = range(min(3, len(lines)))
    return any(_is_header(lines[title:], delimiter, title > 0) for title in titles for delimiter in "\t,;")


def is_list_of_sentences(lines: Iterable[str]) -> bool:
    """Whether a file opens with a sentence to a line, and has no header and no other column."""
    opening = list(islice(filter(None, map(str.strip, lines)), _ROWS))
    whole = [line.rstrip(_CLOSING_MARKS).endswith(tuple(".?!…")) for line in opening]
    plain = all(" " in line and not _CELL_BREAK.search(line) for line in opening)
    return plain and any(whole[:1]) and 2 * sum(whole) > len(whole)


def _is_header(lines: list[str], delimiter: str, under_title: bool) -> bool:
    header, *rows = islice(csv.reader(lines, delimiter=delimiter), _ROWS)
    names = [cell.strip() for cell in header]
    if sum(map(bool, names)) + (names[0] == "" and delimiter != "\t") < 2 or not all(map(_NAME.fullmatch, names)):
        return False
    as_wide = sum(len(row) == len(header) for row in rows)
    spaced = delimiter != "\t" and any(cell.startswith(" ") for cell in header[1:])  # as in prose
    if _HEADERS.intersection(map(header_key, names)):
        return as_wide > len(rows) / 2 and not (spaced and any(" " in name for name in names))
    return not (spaced or under_title) and len(rows) >= 2 and as_wide >= max(2, len(rows) - 1)
