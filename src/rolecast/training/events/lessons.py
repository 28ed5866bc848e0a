"""What a taught model learns beside the corpus, as word ids: the tables, and the teacher's answers."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rolecast import models
from rolecast.events import typical
from rolecast.events.network import ABSENT, Floats, Ids
from rolecast.training.events.data import Data
from rolecast.training.events.vocabulary import entry_of

WIDTH = 12  # words in a row of the tables
FIRST_LISTED, LISTED_STEP = 7.0, 0.15  # the least rating of a list's first filler, and how much less each next one gets
WRONG = 2.0  # the most that a wrong filler may get
CORRECTION_REPEATS = 3  # so that they are drawn more often than the other tables' rows

Range = tuple[str, float, float]  # a word, and the least and the most that its rating should be


class Rated(NamedTuple):
    """A row for each slot, with some words and the range of each one's rating, on the scale from 1 to 7."""

    contexts: Ids
    roles: Ids
    words: Ids  # ABSENT where a row has fewer
    low: Floats
    high: Floats


class Meanings(NamedTuple):
    contexts: Ids  # whole events
    vectors: NDArray[np.float16]


class Coder:
    """Turns the tables' words into ids. What has a word or a role that the model lacks is left out."""

    def __init__(self, words: Sequence[str], roles: Sequence[str]) -> None:
        self.ids, self.roles = {word: n for n, word in enumerate(words)}, roles

    def event(self, event: Mapping[str, str]) -> list[int] | None:
        row = [ABSENT] * len(self.roles)
        for role, word in event.items():
            if entry_of(word) not in self.ids or role not in self.roles:
                return None
            row[self.roles.index(role)] = self.ids[entry_of(word)]
        return row

    def rated(self, slots: Iterable[tuple[Mapping[str, str], str, list[Range]]]) -> Rated:
        contexts, roles, cells = [], [], []
        for event, role, ranges in slots:
            known = [(self.ids[entry_of(word)], low, high) for word, low, high in ranges if entry_of(word) in self.ids]
            if role in self.roles and (context := self.event(event)):
                for first in range(0, len(known), WIDTH):
                    contexts.append(context)
                    roles.append(self.roles.index(role))
                    cells.append((known[first:] + [(ABSENT, -math.inf, math.inf)] * WIDTH)[:WIDTH])
        words, low, high = np.array(cells, np.float32).reshape(-1, WIDTH, 3).transpose(2, 0, 1)
        rows = np.array(contexts, np.int64).reshape(-1, len(self.roles))
        return Rated(rows, np.array(roles, np.int64), words.astype(np.int64), low.copy(), high.copy())


def _listed(words: Sequence[str]) -> list[Range]:
    return [(word, FIRST_LISTED - LISTED_STEP * place, math.inf) for place, word in enumerate(words)]


def _slots() -> Iterator[tuple[Mapping[str, str], str, list[Range]]]:
    for (verb, role), ratings in groupby(typical.ratings(), lambda rating: (rating.verb, rating.role)):
        yield {"verb": verb}, role, [(rating.noun, rating.value, rating.value) for rating in ratings]
    for (given, word), lists in typical.fillers().items():
        yield from (({given: word}, role, _listed(words)) for role, words in lists.items())
    for event in typical.events():
        yield from (({r: w for r, w in event.items() if r != role}, role, _listed([event[role]])) for role in event)
    for contrast in typical.contrasts("train") + CORRECTION_REPEATS * typical.corrections():
        yield contrast.event, contrast.role, _listed(contrast.right) + [(w, -math.inf, WRONG) for w in contrast.wrong]


class Paraphrases:
    """Sets of events that share words. Within a set, those with one number mean the same."""

    def __init__(self, coder: Coder) -> None:
        self.sets, self.swap = [], np.arange(len(coder.roles))
        for groups in typical.paraphrases("train"):
            rows = [[*row, n] for n, group in enumerate(groups) for event in group if (row := coder.event(event))]
            self.sets.append(np.array(rows, np.int64).reshape(-1, len(coder.roles) + 1))
        if {"agent", "patient"} <= set(coder.roles):
            both = [coder.roles.index("agent"), coder.roles.index("patient")]
            self.swap[both] = both[::-1]

    def draw(self, sets: int, rng: np.random.Generator) -> tuple[Ids, Ids]:
        """Events and the numbers of their meanings. Some come again with agent and patient swapped, like no other."""
        drawn = [self.sets[n] for n in rng.choice(len(self.sets), min(sets, len(self.sets)), replace=False)]
        rows = np.concatenate(drawn)
        meanings = rows[:, -1] * sets + np.repeat(np.arange(len(drawn)), [len(events) for events in drawn])
        swapped = rows[::5, self.swap]
        return np.concatenate([rows[:, :-1], swapped]), np.concatenate([meanings, -1 - np.arange(len(swapped))])


@dataclass
class Lessons:
    tables: Rated
    paraphrases: Paraphrases
    rated_words: NDArray[np.bool_]  # by role, the words that the teacher is asked about
    sources: dict[str, str]  # their checksums
    answers: list[tuple[Rated, Meanings]] = field(default_factory=list)  # the teacher's, for each round so far


def from_tables(data: Data, roles: Sequence[str]) -> Lessons:
    coder, rated_words = Coder(data.words, roles), np.zeros((len(roles), len(data.words)), bool)
    kinds = {"verb": data.verbs, "manner": data.adverbs, "other": []}
    for column, role in enumerate(roles):
        rated_words[column, kinds.get(role, range(data.nouns))] = True
    sources = {name: checksum for name, checksum in data.checksums.items() if name != "events"}
    return Lessons(coder.rated(_slots()), Paraphrases(coder), rated_words, sources | {"rater": models.digest("rater")})
