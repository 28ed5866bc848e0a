"""Commoner verbs that mean much the same as a rare one: *cook* for *braise*.

`scripts/verb_relatives.py` writes the table from WordNet 3.0 (copyright 2006 by Princeton University).
"""

from functools import cache
from pathlib import Path

TABLE = Path(__file__).with_suffix(".tsv")


@cache
def _rows() -> dict[str, str]:
    return dict(line.split("\t") for line in TABLE.read_text("utf-8").splitlines())


def relatives(verb: str) -> list[str]:
    """Its synonyms, and then more general verbs. A common verb has none, and nor has one that WordNet lacks."""
    return row.split(",") if (row := _rows().get(verb)) else []
