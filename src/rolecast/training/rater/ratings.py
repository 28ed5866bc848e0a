"""The notation of data/ratings: one set of rated sentences a line.

The {farmer 7|banker 4|bucket 1} milked the goat.       alternatives, each with its rating
The [vet] vaccinated the [puppy]. 7 1                   the rating as written, then with the two swapped
"""

import re
from pathlib import Path
from typing import NamedTuple

from rolecast.core.errors import InputError
from rolecast.formats.files import read_lines
from rolecast.rater.text import tidy

_PLAIN = r"([^{}\[\]|]*)"
_RATING = r"([1-6](?:\.\d)?|7)"
_ALTERNATIVES = re.compile(rf"{_PLAIN}\{{([^{{}}\[\]]+)\}}{_PLAIN}")
_ALTERNATIVE = re.compile(rf"(?:(.*) )?{_RATING}")
_SWAP = re.compile(rf"{_PLAIN}\[{_PLAIN}\]{_PLAIN}\[{_PLAIN}\]{_PLAIN} {_RATING} {_RATING}")


class Rated(NamedTuple):
    text: str
    rating: float


def expand(line: str) -> list[Rated]:
    """The sentences of a line; none if it is malformed."""
    if swap := _SWAP.fullmatch(line):
        before, first, between, second, after, as_written, swapped = swap.groups()
        return [
            Rated(tidy(before + first + between + second + after), float(as_written)),
            Rated(tidy(before + second + between + first + after), float(swapped)),
        ]
    if frame := _ALTERNATIVES.fullmatch(line):
        before, choices, after = frame.groups()
        found = [_ALTERNATIVE.fullmatch(choice.strip()) for choice in choices.split("|")]
        if all(found):
            return [Rated(tidy(before + (choice[1] or "") + after), float(choice[2])) for choice in found if choice]
    return []


def load(folder: Path) -> list[list[Rated]]:
    """The sets in a folder's .txt files."""
    sets = []
    for path in sorted(folder.glob("*.txt")):
        for number, line in enumerate(read_lines(path), 1):
            if rated := expand(line.strip()):
                sets.append(rated)
            elif line.strip():
                cause = "expected `The {cook 7|spoon 1} sang.` or `The [cook] held the [spoon]. 7 1`"
                raise InputError(cause, path, number)
    if not sets:
        raise InputError("holds no .txt file of ratings; give the repository's data/ratings", folder)
    return sets
