"""The chart realizer (White 2006): an agenda of packed edges, each covering a set of the goal's predications."""

import heapq
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from rolecast.categorial.rules import Step, Want
from rolecast.ccg.chart import MAX_SIZE, OVERSIZED, TIME_LIMIT, Budget, Edge, LimitError, carry
from rolecast.ccg.goal import Goal
from rolecast.ccg.grammar import Grammar
from rolecast.ccg.lookup import Lookup
from rolecast.ccg.sign import Sign
from rolecast.formats.hlds import Form

T = TypeVar("T")
_ANY = -1
# An edge, its coverage, the same or all bits if empty, the nominals in its category, and its open chunk
_Record = tuple[T, int, int, int, int]
_Index = dict[str, dict[int, list[_Record[T]]]]  # by atomic category, then by its index


@dataclass
class Forest:
    roots: list[Edge]  # the edges that cover a whole reading
    pieces: list[Edge]  # failing those, the largest edges that don't overlap
    stopped: str | None  # the limit that ended the search, if any did


class _Search:
    def __init__(self, lookup: Lookup, guide: Callable[[Edge], float] | None) -> None:
        self.rules, self.goal, self.budget = lookup.grammar.rules, lookup.goal, lookup.budget
        self.lookup, self.guide = lookup, guide
        self.width, self.free = lookup.width, lookup.free
        self.bits: dict[Sign, int] = {}  # one for each unary rule
        self.edges: dict[object, Edge] = {}
        self.agenda: list[tuple[int, float, int, Edge]] = []
        self.turns: dict[object, int] = {}
        self.offers: _Index[Edge] = defaultdict(lambda: defaultdict(list))
        self.wants: _Index[tuple[Edge, Want]] = defaultdict(lambda: defaultdict(list))
        self.unary: dict[str, list[_Record[Edge]]] = defaultdict(list)
        self.size = 0
        self.stopped: str | None = None

    def run(self) -> None:
        words, rules = self.lookup.seeds()
        for rule in rules:
            self.bits.setdefault(rule.signs[0], 1 << len(self.bits))
            edge, coverage, _, nominals, _ = self._record(rule)  # chunks don't hold back unary rules
            self.unary[rule.category.outer[0][1].shape.type].append((edge, coverage, _ANY, nominals, _ANY))
        for edge in words:
            self._schedule((edge.category, edge.values, edge.coverage, None, 0), edge)
        while self.agenda:
            self._process(heapq.heappop(self.agenda)[-1])
            self.budget.check_size(self.size)

    def _schedule(self, key: object, edge: Edge) -> None:
        self.edges[key] = edge
        # Edges that differ only in which modifiers they cover are exponentially many. They take turns, so that
        # some realization is ready early; within a turn, the best score goes first.
        kind = edge.category, edge.values, edge.coverage.bit_count(), edge.composed
        turn = self.turns[kind] = self.turns.get(kind, 0) + 1 if edge.derivations else 0  # words come first
        heapq.heappush(self.agenda, (turn, -self.guide(edge) if self.guide else 0.0, len(self.edges), edge))

    def _record(self, edge: Edge) -> _Record[Edge]:
        nominals, free = 0, self.free
        for value in edge.values:
            if value & free != free:
                nominals |= value & free
        for pair in self.goal.pairs:  # the items of a tuple may join, as in argument clusters and gapping
            nominals |= pair if nominals & pair else 0
        return edge, edge.coverage, edge.coverage or _ANY, nominals or _ANY, self.goal.open_chunk(edge.coverage)

    def _partners(self, records: list[_Record[T]], ours: _Record[Edge]) -> list[T]:
        """Those that don't overlap our edge, share a nominal with it, and respect both sides' chunks."""
        _, coverage, reach, nominals, chunk = ours
        found = [e for e, c, r, n, k in records if not c & coverage and n & nominals and r & chunk and k & reach]
        self.budget.spend(len(records) // 8 + 4 * len(found))
        return found

    def _find(self, index: dict[int, list[_Record[T]]], nominal: int, ours: _Record[Edge]) -> list[T]:
        lists = index.values() if nominal == self.free else (index[nominal], index[self.free])
        return self._partners([record for records in lists for record in records], ours)

    def _process(self, edge: Edge) -> None:
        category, values, free = edge.category, edge.values, self.free
        record = self._record(edge)
        target, index = category.shape.type, free if category.index is None else values[category.index] & free
        self.budget.spend(10)
        for primary, want in self._find(self.wants[target], index, record):
            for step in want.steps(category):
                self._add(step, primary, edge, 0)
        for want in self.rules.wants(category, edge.composed):
            nominal = free if want.slot is None else values[want.slot] & free
            for secondary in self._find(self.offers[want.target], nominal, record):
                for step in want.steps(secondary.category):
                    self._add(step, edge, secondary, 0)
            self.wants[want.target][nominal].append(((edge, want), *record[1:]))
        self.offers[target][index].append(record)
        for rule in self._partners(self.unary[target], record):
            bit = self.bits[rule.signs[0]]
            if not edge.chain & bit and (change := self.rules.apply(rule.category, category)):
                self._add(change, rule, edge, edge.chain | bit)

    def _add(self, step: Step, primary: Edge, secondary: Edge, chain: int) -> None:
        values = carry(step, primary.values + secondary.values, self.width)
        if values is None:
            return
        coverage = primary.coverage | secondary.coverage
        key = step.result, values, coverage, step.composed, chain
        self.size += 1
        if edge := self.edges.get(key):
            edge.derivations.append((step, primary, secondary))
        elif step.result.size > MAX_SIZE:
            self.stopped = OVERSIZED
        elif self.goal.open_chunk(coverage):
            edge = Edge(step.result, values, coverage, step.composed, chain)
            edge.derivations.append((step, primary, secondary))
            self.size += 4
            self._schedule(key, edge)

    def forest(self) -> Forest:
        roots = [edge for edge in self.edges.values() if self.lookup.is_whole(edge)]
        pieces, covered = [], 0
        for edge in (
            () if roots else sorted(self.edges.values(), key=lambda e: (-e.coverage.bit_count(), e.category.size))
        ):
            if edge.coverage and not edge.coverage & covered and self.goal.open_chunk(edge.coverage | covered):
                pieces.append(edge)
                covered |= edge.coverage
        return Forest(roots, pieces, self.stopped)


def search(lookup: Lookup, guide: Callable[[Edge], float] | None = None) -> Forest:
    """Fill one chart with what the look-up finds. `guide` scores edges for the agenda."""
    chart = _Search(lookup, guide)
    try:
        chart.run()
    except LimitError as error:
        chart.stopped = str(error)
    return chart.forest()


def realize(
    grammar: Grammar, form: Form, time_limit: float = TIME_LIMIT, guide: Callable[[Edge], float] | None = None
) -> Forest:
    """Every realization of a form that has been through the grammar's transforms, packed.

    Chunks only narrow the search, so if they leave nothing it runs again without them.
    """
    grammar.rules.trim()
    budget = Budget(time_limit)
    forest = Forest([], [], None)
    for chunked in (True, False):
        goal = Goal(form, grammar.types, chunked)
        forest = search(Lookup(grammar, goal, budget), guide)
        if forest.roots or forest.stopped or not goal.chunks:
            break
    return forest
