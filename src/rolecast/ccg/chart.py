"""What parsing and realization share: packed edges, their slots' values, and the limits of a search."""

import math
import time
from collections.abc import Iterable

from rolecast.categorial.category import Category
from rolecast.categorial.rules import Step
from rolecast.ccg.sign import Sign
from rolecast.core.errors import InputError

TIME_LIMIT = 10.0
MAX_DERIVATIONS = 2_000_000
MAX_SIZE = 48  # atoms in a derived category
OVERSIZED = f"the rules built a category past the limit of {MAX_SIZE} atoms"


class Edge:
    """Every phrase with one category that covers the same input, packed."""

    __slots__ = ("category", "chain", "composed", "coverage", "derivations", "signs", "values")

    def __init__(
        self, category: Category, values: tuple[int, ...], coverage: int, composed: bool | None = None, chain: int = 0
    ) -> None:
        self.category = category
        self.values = values
        self.coverage = coverage  # a bit for each word, or for each elementary predication
        self.composed = composed  # the direction of the composition that made it, for Eisner's normal form
        self.chain = chain  # a bit for each unary rule since the last binary one: none may apply twice
        self.signs: list[Sign] = []
        self.derivations: list[tuple[Step, Edge, Edge]] = []  # the primary edge first


def carry(step: Step, values: tuple[int, ...], width: int) -> tuple[int, ...] | None:
    """The values of a result's slots. Each is a sort's bit set, above `width` bits for the nominals that it may be."""
    merged = list(values)
    nominals = (1 << width) - 1
    for first, others, sort, _ in step.merges:
        value = merged[first] & (sort << width | nominals)
        for other in others:
            value &= merged[other]
        if not (value & nominals and value >> width + 2):
            return None
        merged[first] = value
    return tuple([merged[slot] for slot in step.kept])


def reachable(roots: Iterable[Edge]) -> list[Edge]:
    """The edges that the roots are made of, daughters first wherever there is no cycle."""
    order: list[Edge] = []
    seen: set[Edge] = set()
    pending = [(root, False) for root in roots]
    while pending:
        edge, finished = pending.pop()
        if finished:
            order.append(edge)
        elif edge not in seen:
            seen.add(edge)
            pending.append((edge, True))
            pending += [(part, False) for _, *parts in edge.derivations for part in parts if part not in seen]
    return order


class LimitError(InputError):
    """A search that could not finish."""


class Budget:
    """Limits a search's processor time, so that other work on the machine doesn't change results, and its memory."""

    def __init__(self, seconds: float) -> None:
        if not 0 < seconds < math.inf:
            raise InputError(f"the time limit must be a positive number of seconds, not {seconds}")
        self.seconds, self.spent = seconds, 0
        self._deadline = time.thread_time() + seconds
        self._next_check = 0

    @property
    def is_spent(self) -> bool:
        return time.thread_time() > self._deadline

    def spend(self, work: int) -> None:
        self.spent += work
        if self.spent >= self._next_check:
            self._next_check = self.spent + 500
            if self.is_spent:
                raise LimitError(f"the search reached its time limit of {self.seconds:g} s")

    def check_size(self, derivations: int) -> None:
        if derivations > MAX_DERIVATIONS:
            raise LimitError(f"the search reached its limit of {MAX_DERIVATIONS:,} derivation steps")
