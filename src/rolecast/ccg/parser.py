"""A CKY parser. The chart packs by syntax alone; meanings are then built only for edges that reach a parse."""

import difflib
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from rolecast.categorial.category import Arg, Category, SetArg, Shape, Var
from rolecast.categorial.rules import UNARY, Step, Want
from rolecast.ccg import layout
from rolecast.ccg.chart import MAX_SIZE, OVERSIZED, TIME_LIMIT, Budget, Edge, carry, reachable
from rolecast.ccg.derivation import Derivation
from rolecast.ccg.grammar import Grammar
from rolecast.ccg.sign import Meaning, Sign, conjoin
from rolecast.ccg.tokens import MAX_TOKENS, tokenize
from rolecast.core.errors import InputError, RolecastWarning
from rolecast.formats.hlds import Form


class UnknownWordError(InputError):
    """A word that the lexicon lacks."""


@dataclass
class Parse:
    derivation: Derivation
    form: Form  # as the grammar has it, before any transform


class _Cell:
    def __init__(self) -> None:
        self.edges: dict[object, Edge] = {}
        self.by_target: dict[str, list[Edge]] = defaultdict(list)
        self.functors: dict[bool, list[tuple[Edge, Want]]] = {True: [], False: []}  # by direction


def _sorts(sign: Sign) -> tuple[int, ...]:
    return tuple(term.sort << 1 | 1 for term in sign.meaning.slots)


class _Chart:
    def __init__(self, grammar: Grammar, budget: Budget) -> None:
        self.grammar, self.rules, self.budget = grammar, grammar.rules, budget
        self.size, self.oversized = 0, False
        self.unary: dict[str, list[tuple[int, Edge]]] = defaultdict(list)
        for number, sign in enumerate(grammar.unary):
            edge = Edge(sign.category, _sorts(sign), 0)
            edge.signs.append(sign)
            self.unary[sign.category.outer[0][1].shape.type].append((1 << number, edge))

    def fill(self, words: list[list[Sign]]) -> list[Edge]:
        cells: dict[tuple[int, int], _Cell] = {}
        for stop, signs in enumerate(words, 1):
            for start in reversed(range(stop)):
                cell = cells[start, stop] = _Cell()
                for sign in signs if start == stop - 1 else ():
                    edge = Edge(sign.category, _sorts(sign), 1 << start)
                    cell.edges.setdefault((edge.category, edge.values, None, 0), edge).signs.append(sign)
                for middle in range(start + 1, stop):
                    self._combine(cells[start, middle], cells[middle, stop], True, cell)
                    self._combine(cells[middle, stop], cells[start, middle], False, cell)
                self._close(cell)
        return list(cells[0, len(words)].edges.values())

    def _combine(self, primaries: _Cell, secondaries: _Cell, forward: bool, cell: _Cell) -> None:
        for primary, want in primaries.functors[forward] if secondaries.edges else ():
            if want.target in secondaries.by_target:
                self.budget.spend(len(secondaries.by_target[want.target]))
                for secondary in secondaries.by_target[want.target]:
                    for step in want.steps(secondary.category):
                        self._add(cell, step, primary, secondary, 0)

    def _add(self, cell: _Cell, step: Step, primary: Edge, secondary: Edge, chain: int) -> Edge | None:
        """The edge, if it is new."""
        values = carry(step, primary.values + secondary.values, 1)
        if values is None:
            return None
        self.size += 1
        key = step.result, values, step.composed, chain
        edge = known = cell.edges.get(key)
        if edge is None:
            if step.result.size > MAX_SIZE:
                self.oversized = True
                return None
            edge = Edge(step.result, values, primary.coverage | secondary.coverage, step.composed, chain)
            cell.edges[key] = edge
        edge.derivations.append((step, primary, secondary))
        return None if known else edge

    def _close(self, cell: _Cell) -> None:
        edges = list(cell.edges.values())
        for edge in edges:  # grows as it is read
            self.budget.spend(10)
            self.budget.check_size(self.size)
            category = edge.category
            for bit, rule in self.unary.get(category.shape.type, ()):
                step = None if edge.chain & bit else self.rules.apply(rule.category, category)
                if step and (new := self._add(cell, step, rule, edge, edge.chain | bit)):
                    edges.append(new)
            cell.by_target[category.shape.type].append(edge)
            for want in self.rules.wants(category, edge.composed):
                cell.functors[want.forward].append((edge, want))

    def unpack(self, roots: list[Edge]) -> Iterator[tuple[Meaning, Derivation]]:
        """Each root's distinct meanings, each with its simplest derivation."""
        readings: dict[Edge, list[tuple[Meaning, Derivation]]] = {}
        for edge in reachable(roots):
            found: dict[object, tuple[Meaning, Derivation]] = {}
            for meaning, derivation in self._readings(edge, readings):
                key = meaning.slots, len(meaning.eps), frozenset(meaning.eps)
                if key not in found or derivation.cost < found[key][1].cost:
                    found[key] = meaning, derivation
            readings[edge] = list(found.values())
        for root in roots:
            yield from readings[root]

    def _readings(
        self, edge: Edge, readings: dict[Edge, list[tuple[Meaning, Derivation]]]
    ) -> Iterator[tuple[Meaning, Derivation]]:
        for sign in edge.signs:
            yield sign.meaning.at(edge.coverage.bit_length() - 1), Derivation.of_word(sign)
        for step, primary, secondary in edge.derivations:
            firsts = readings[primary]
            if step.rule == UNARY:  # the rule's nominals are its own at each place where it applies
                place = (edge.coverage << len(self.grammar.unary) | edge.chain) + MAX_TOKENS
                firsts = [(meaning.at(place), derivation) for meaning, derivation in firsts]
            for first, left in firsts:
                for second, right in readings[secondary]:
                    self.size += 3 + (len(first.eps) + len(second.eps)) // 2  # about what it takes in memory
                    self.budget.spend(10)
                    self.budget.check_size(self.size)
                    if meaning := conjoin(step, first, second, self.grammar.types):
                        yield meaning, Derivation.of_step(step, left, right)


def _signature(category: Category, names: list[object]) -> object:
    """A category without the numbering of its variables or the order of its sets."""

    def whole(shape: Shape) -> object:
        features = [
            (name, names[value.number] if isinstance(value, Var) else value)
            for name, value in category.nodes[shape.node].items()
            if not isinstance(value, Var) or value.slot
        ]
        stack = [
            frozenset(map(basic, a.members)) if isinstance(a, SetArg) else basic(a) if isinstance(a, Arg) else "$"
            for a in shape.stack
        ]
        return shape.type, *features, *stack

    def basic(arg: Arg) -> object:
        return arg.slash, whole(arg.shape)

    return whole(category.shape)


def parse(grammar: Grammar, text: str, time_limit: float = TIME_LIMIT) -> list[Parse]:
    """The distinct signs that span a sentence, of any category; saturated ones and simple derivations first."""
    lexicon = grammar.lexicon
    tokens = tokenize(text, lexicon.by_word)
    if not tokens:
        raise InputError("the sentence is empty")
    words = [lexicon.by_word(token) for token in tokens]
    for token, signs in zip(tokens, words, strict=True):
        if not signs:
            raise _unknown(grammar, token)
    grammar.rules.trim()
    chart = _Chart(grammar, Budget(time_limit))
    readings = sorted(chart.unpack(chart.fill(words)), key=lambda r: (r[1].category.size, r[1].cost))
    if chart.oversized:
        warnings.warn(f"parses may be missing: {OVERSIZED}", RolecastWarning, stacklevel=2)
    parses: dict[object, Parse] = {}
    for meaning, derivation in readings:
        chart.budget.spend(500)
        colours = layout.colours(meaning)
        eps = sorted((colours[a], name, hash(b) if isinstance(b, str) else colours[b]) for a, name, b in meaning.eps)
        key = _signature(derivation.category, [colours[term] for term in meaning.slots]), *eps
        if key not in parses:
            index = derivation.category.index
            root = None if index is None else meaning.slots[index]
            parses[key] = Parse(derivation, layout.tree(meaning, root, grammar.types, grammar.relation_order))
    return list(parses.values())


def _unknown(grammar: Grammar, token: str) -> UnknownWordError:
    if words := grammar.lexicon.words.get(token):
        if any(map(grammar.lexicon.has_family, words)):
            return UnknownWordError(f"the class or features of the word {token!r} clash with each of its entries")
        return UnknownWordError(f"no family takes the word {token!r}, with part of speech {words[0].pos}")
    close = difflib.get_close_matches(token[:50].lower(), grammar.lexicon.words, 1, 0.8)
    return UnknownWordError(f"the lexicon lacks the word {token[:50]!r}" + "".join(f"; is it {w!r}?" for w in close))
