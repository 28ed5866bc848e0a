"""A form flattened for realization: a bit for each elementary predication (White 2006).

A disjunctive form has several *readings*, each a set of predications; one chart serves them all.
"""

from collections import defaultdict
from itertools import product
from typing import NamedTuple

from rolecast.categorial.hierarchy import SEMANTIC, Types, meet
from rolecast.core.errors import InputError
from rolecast.formats.hlds import Form, Node

MAX_NOMINALS = 200
MAX_PREDICATIONS = 2000
MAX_READINGS = 4096


class Predication(NamedTuple):
    head: int  # a nominal's number
    relation: str  # "" for a predicate
    value: int | str | None  # a nominal's number, a proposition, or anything


class Goal:
    def __init__(self, form: Form, types: Types, chunked: bool = True) -> None:
        self._types = types
        self.nominals: dict[str, int] = {}
        self.sorts: list[int] = []
        self.eps: list[Predication] = []
        self._chunks: list[int] = []
        self._references: dict[int, int] = defaultdict(int)  # the relations that lead to each nominal
        self._shared: set[int] = set()
        self._described: dict[int, int] = defaultdict(int)  # what is written of it where no relation leads
        readings = self._all([self._unattached(node) for node in form], 0)
        self.readings = {self._without_unused(reading) for reading in readings} - {0}
        if not self.readings:
            raise InputError("the logical form says nothing")
        self.chunks = sorted(self._chunks, key=int.bit_count) if chunked else []
        self._open: dict[int, int] = {}

        self.bound = sum({1 << ep.value for ep in self.eps if ep.relation == "BoundVar" and isinstance(ep.value, int)})
        tuples = {ep.head for ep in self.eps if ep[1:] == ("", "tup")}
        self.pairs = [
            sum({1 << value for head, _, value in self.eps if head == nominal and isinstance(value, int)})
            for nominal in tuples
        ]

    def _nominal(self, node: Node) -> int:
        number = self.nominals.setdefault(node.id, len(self.nominals))
        if number >= MAX_NOMINALS:
            raise InputError(f"the form has more nodes than the limit of {MAX_NOMINALS}")
        self.sorts += [SEMANTIC] * (number == len(self.sorts))
        self.sorts[number] = meet(self.sorts[number], self._types.mask(node.sort))
        if not self.sorts[number]:
            raise InputError(f"the node {node.id} has two sorts that don't unify; one is {node.sort}")
        return number

    def _add(self, head: int, relation: str, value: int | str | None) -> int:
        if len(self.eps) >= MAX_PREDICATIONS:
            raise InputError(f"the form has more predications than the limit of {MAX_PREDICATIONS}")
        self.eps.append(Predication(head, relation, value))
        return 1 << len(self.eps) - 1

    def _since(self, start: int) -> int:
        return (1 << len(self.eps)) - (1 << start)

    @staticmethod
    def _all(parts: list[list[int]], covered: int) -> list[int]:
        readings = [covered]
        for part in parts:
            if len(readings) * len(part) > MAX_READINGS:
                raise InputError(f"the form's choices give more readings than the limit of {MAX_READINGS}")
            readings = [a | b for a, b in product(readings, part)]
        return readings

    def _unattached(self, node: Node) -> list[int]:
        start = len(self.eps)
        readings = self._flatten(node)
        self._described[self._nominal(node)] |= self._since(start)
        return readings

    def _flatten(self, node: Node) -> list[int]:
        start, head = len(self.eps), self._nominal(node)
        covered = self._add(head, "", node.pred) if node.pred else 0
        for name, value in node.features:
            covered |= 0 if name == "mark" else self._add(head, name, value)  # `mark` only labels OpenCCG's XML output
        parts = []
        for name, target in node.relations:
            covered |= (bit := self._add(head, name, self._nominal(target)))
            self._references[self._nominal(target)] |= bit
            self._shared |= {self._nominal(target)} if target.shared else set()
            parts.append(self._flatten(target))
        for choice in node.choices:
            parts.append(
                [reading for option in choice.options for reading in self._flatten(option)] + [0] * choice.optional
            )
        parts += [self._unattached(other) for other in node.beside]
        if node.chunk:
            self._chunks.append(self._since(start))
        return self._all(parts, covered)

    def _without_unused(self, reading: int) -> int:
        """A shared node is part of a reading only with one of its references."""
        shared = [(self._references[nominal], self._described[nominal]) for nominal in self._shared]
        while unused := [eps for references, eps in shared if reading & eps and not reading & references]:
            reading &= ~unused[0]
        return reading

    def open_chunk(self, coverage: int) -> int:
        """The smallest chunk that is begun but not complete; -1 if there is none, 0 if no reading has this coverage."""
        if coverage not in self._open:
            readings = [reading for reading in self.readings if not coverage & ~reading]
            begun = (chunk for chunk in self.chunks if chunk & coverage)
            unfinished = (chunk for chunk in begun if all(chunk & reading & ~coverage for reading in readings))
            self._open[coverage] = next(unfinished, -1) if readings else 0
        return self._open[coverage]

    def describe(self, bits: int) -> str:
        names = list(self.nominals)
        shown = [
            f"the predicate {value!r}"
            if not relation
            else f"<{relation}>{names[value] if isinstance(value, int) else value or ''} of {names[head]}"
            for bit, (head, relation, value) in sorted(enumerate(self.eps), key=lambda pair: bool(pair[1].relation))
            if bits >> bit & 1
        ]
        return ", ".join(shown[:5]) + ", ..." * (len(shown) > 5)
