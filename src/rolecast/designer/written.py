"""What was written for the designer: each common verb's most typical events and odd nouns, and who meets whom."""

from collections.abc import Iterable
from functools import cache

from rolecast.designer import data

# The columns that hold events, by what the events are good for
MOST_TYPICAL, OF_ONE_AGENT, TRANSFERS = ("typical",), ("own",), ("transfers",)
_ORDER = ("agent", "patient", "recipient")  # of an event's words in a cell


@cache
def _rows() -> dict[str, dict[str, str]]:
    return {row["verb"]: row for row in data.rows("verbs")}


def cell(verb: str, column: str) -> str:
    return _rows().get(verb, {}).get(column) or ""


def events(verb: str, columns: Iterable[str] = (*MOST_TYPICAL, *OF_ONE_AGENT)) -> list[dict[str, str]]:
    listed = [words.split() for column in columns for words in cell(verb, column).split(",") if words]
    return [{"verb": verb, **dict(zip(_ORDER, words, strict=False))} for words in listed]


@cache
def circles() -> list[list[str]]:
    """Groups of people who meet, such as those of a hospital."""
    return [row["people"].split() for row in data.rows("circles")]


def are_of_one_field(person: str, other: str) -> bool:
    """Whether their trades are so near that one might do the other's work, as a nurse might a dentist's."""
    return any({person, other} <= set(row["people"].split()) for row in data.rows("trades"))


def nouns() -> set[str]:
    """All that these tables and their groups name."""
    cells = [cell for row in data.rows("verbs") for column, cell in row.items() if cell and column != "verb"]
    cells += [row["members"] for row in data.rows("noun_groups")]
    return set(" ".join(cells).replace(",", " ").split()).union(*circles())
