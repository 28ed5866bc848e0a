"""Tables of typical events, written by a language model. They teach the event model and guide the stimulus designer."""

import csv
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

_FOLDER = Path(__file__).parent
FILES = sorted(_FOLDER.glob("*.tsv"))


class Rating(NamedTuple):
    """How common it is, from 1 to 7, for a noun to have a role in a verb's event."""

    verb: str
    role: str
    noun: str
    value: int


class Contrast(NamedTuple):
    """Typical fillers of a slot, and wrong ones that belong to the scene or to the verb."""

    event: dict[str, str]
    role: str
    right: list[str]
    wrong: list[str]


def _split_of(key: str) -> str:
    """A twenty-fifth of the contrasts and of the paraphrases is for choosing a model, and as many for measuring it."""
    return {0: "dev", 1: "test"}.get(zlib.crc32(key.encode()) % 25, "train")


def _rows(name: str) -> list[dict[str, str]]:
    """Each row's filled cells."""
    with (_FOLDER / f"{name}.tsv").open(encoding="utf-8") as file:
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


def _contrast(row: dict[str, str]) -> Contrast:
    right, wrong = (row.pop(column).split(",") if column in row else [] for column in ("right", "wrong"))
    role = row.pop("role")
    return Contrast(row, role, right, wrong)


@cache
def _contrasts_by_split() -> dict[str, list[Contrast]]:
    found: dict[str, list[Contrast]] = {"train": [], "dev": [], "test": []}
    for contrast in map(_contrast, _rows("contrasts")):
        found[_split_of(" ".join(sorted(contrast.event.values())))].append(contrast)
    return found


def contrasts(split: str) -> list[Contrast]:
    return _contrasts_by_split()[split]


def corrections() -> list[Contrast]:
    """For slots that an event model filled: the best fillers, and those of its guesses that make no sense."""
    return list(map(_contrast, _rows("corrections")))


def paraphrases(split: str) -> list[list[list[dict[str, str]]]]:
    """Sets of groups of events. A group's events mean the same; the first of each group in a set only share words."""
    return [
        [
            [dict(zip(("agent", "verb", "patient"), event.split(), strict=True)) for event in group.split(",")]
            for group in row.values()
        ]
        for row in _rows("paraphrases")
        if _split_of(row["first"]) == split
    ]


def word_counts() -> Iterator[tuple[str, str, int]]:
    """Roles and their words, each with a number of uses, in all the tables for training. A pair may come again."""
    yield from ((role, word, times) for role, counts in uses().items() for word, times in counts.items())
    yield from ((role, word, len(lists)) for (role, word), lists in fillers().items())
    for contrast in contrasts("train"):
        yield from ((contrast.role, word, 1) for word in contrast.right)
    events = (event for groups in paraphrases("train") for group in groups for event in group)
    yield from ((role, word, 1) for event in events for role, word in event.items())


def verbs_with(role: str) -> set[str]:
    """The verbs for which the tables name a filler of the role."""
    listed = {word for (given, word), lists in fillers().items() if given == "verb" and role in lists}
    listed |= {contrast.event.get("verb", "") for contrast in contrasts("train") if contrast.role == role}
    return listed | {event["verb"] for event in events() if role in event}
