"""Reading a packed forest: whether it holds a sentence, and its best sentences under a score."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Generic, Protocol, TypeVar

from rolecast.categorial.rules import UNARY, Step
from rolecast.ccg.chart import Edge, reachable
from rolecast.ccg.sign import Sign

_LAPS = 3  # passes over edges that empty words turn into themselves


def _levels(roots: Iterable[Edge]) -> Iterator[tuple[list[Edge], bool]]:
    """Edges by the size of their coverage, daughters first, and whether the level has a cycle."""
    done: set[Edge] = set()
    order = sorted(reachable(roots), key=lambda edge: edge.coverage.bit_count())
    for _, level in groupby(order, key=lambda edge: edge.coverage.bit_count()):
        edges, cyclic = list(level), False
        for edge in edges:
            cyclic = cyclic or not all(a in done and b in done for _, a, b in edge.derivations)
            done.add(edge)
        yield edges, cyclic


def contains(roots: list[Edge], tokens: Sequence[str]) -> bool:
    """Intersect the forest with a sentence, which takes no listing of the forest's own."""
    spans: dict[Edge, set[tuple[int, int]]] = {}
    for edges, changed in _levels(roots):
        for edge in edges:
            forms = {sign.form for sign in edge.signs}
            spans[edge] = {(i, i + 1) for i, token in enumerate(tokens) if token in forms} if forms else set()
        while _extend(edges, spans) and changed:
            pass
    return any((0, len(tokens)) in spans[root] for root in roots)


def _extend(edges: list[Edge], spans: dict[Edge, set[tuple[int, int]]]) -> bool:
    grew = False
    for edge in edges:
        reached, before = spans[edge], len(spans[edge])
        for step, primary, secondary in edge.derivations:
            if step.rule == UNARY:
                reached |= spans[secondary]
            elif spans[primary] and spans[secondary]:
                left, right = (primary, secondary) if step.forward else (secondary, primary)
                reached |= {(i, k) for i, j in spans[left] for middle, k in spans[right] if j == middle}
        grew |= len(reached) > before
    return grew


class Scored(Protocol):
    @property
    def score(self) -> float: ...
    @property
    def tokens(self) -> tuple[str, ...]: ...


P = TypeVar("P", bound=Scored)


class Unpacker(Generic[P]):
    """Cube pruning (Huang & Chiang 2007): each edge keeps its `beam` best strings, with one derivation of each."""

    def __init__(self, word: Callable[[Sign], P], join: Callable[[Step, P, P], P], beam: int) -> None:
        self.word, self.join, self.beam = word, join, beam
        self.best: dict[Edge, list[P]] = {}

    def unpack(self, roots: list[Edge], keep: Callable[[P], bool] | None = None) -> list[P]:
        for edges, cyclic in _levels(roots):
            for _ in range(_LAPS if cyclic else 1):
                for edge in edges:
                    self.best[edge] = self._phrases(edge, keep)
        return [phrase for root in roots for phrase in self.best[root]]

    def _phrases(self, edge: Edge, keep: Callable[[P], bool] | None) -> list[P]:
        found: dict[tuple[str, ...], P] = {}
        ways = [(step, self.best.get(a), self.best.get(b)) for step, a, b in edge.derivations]
        grids = [(step, firsts, seconds) for step, firsts, seconds in ways if firsts and seconds]
        heap = []
        for way, (step, firsts, seconds) in enumerate(grids):
            phrase = self.join(step, firsts[0], seconds[0])
            heap.append((-phrase.score, way, 0, 0, phrase))
        heap += [(-phrase.score, ~i, 0, 0, phrase) for i, phrase in enumerate(map(self.word, edge.signs))]
        heapq.heapify(heap)
        while heap and len(found) < self.beam:
            _, way, i, j, phrase = heapq.heappop(heap)
            rival = found.get(phrase.tokens)
            if (rival is None or phrase.score > rival.score) and (keep is None or way < 0 or keep(phrase)):
                found[phrase.tokens] = phrase
            if way >= 0:
                step, firsts, seconds = grids[way]
                for a, b in ((i, j + 1), (i + 1, j))[: 1 if j else 2]:
                    if a < len(firsts) and b < len(seconds):
                        phrase = self.join(step, firsts[a], seconds[b])
                        heapq.heappush(heap, (-phrase.score, way, a, b, phrase))
        return sorted(found.values(), key=lambda phrase: -phrase.score)
