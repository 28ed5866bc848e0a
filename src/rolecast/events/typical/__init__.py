"""Tables of typical events, written by a language model. They teach `train refine` and guide the stimulus designer."""

import csv
from collections import Counter, defaultdict
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class Rating(NamedTuple):
    """How common it is, from 1 to 7, for a noun to have a role in a verb's event."""

    verb: str
    role: str
    noun: str
    value: int


def _rows(name: str) -> list[dict[str, str]]:
    """Each row's filled cells."""
    with files(__name__).joinpath(f"{name}.tsv").open(encoding="utf-8") as file:
        return [{column: cell for column, cell in row.items() if cell} for row in csv.DictReader(file, delimiter="\t")]


@cache
def fillers() -> dict[tuple[str, str], dict[str, list[str]]]:
    """By a role and its word, the words that typically fill each other role, the most typical first."""
    lists: dict[tuple[str, str], dict[str, list[str]]] = {}
    for row in _rows("fillers"):
        lists.setdefault((row["given"], row["word"]), {})[row["role"]] = row["fillers"].split(",")
    return lists


@cache
def events() -> list[dict[str, str]]:
    """Whole events, each a word by role."""
    return _rows("events")


def ratings() -> list[Rating]:
    """Of likely and unlikely nouns alike."""
    return [
        Rating(row["verb"], row["role"], noun, int(value))
        for row in _rows("ratings")
        for noun, value in map(str.split, row["ratings"].split(","))
    ]


@cache
def uses() -> dict[str, Counter[str]]:
    """By role, how often each word is named as a typical filler."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for roles in fillers().values():
        for role, words in roles.items():
            counts[role].update(words)
    for event in events():
        for role, word in event.items():
            counts[role][word] += 1
    return counts
