"""The seeded source of every choice."""

import random
from collections.abc import Sequence
from typing import TypeVar

from rolecast.training.reader.tables import word_lists

Item = TypeVar("Item")


class Chance:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed).random
        self._lists = word_lists()

    def __call__(self, probability: float) -> bool:
        return self.random() < probability

    def pick(self, items: Sequence[Item]) -> Item:
        """Repeating an item makes it likelier."""
        return items[int(self.random() * len(items))]

    def word(self, list_name: str) -> str:
        """From a list of word_lists.tsv."""
        return self.pick(self._lists[list_name])
