"""Lexical look-up for realization: the words and unary rules whose predications are in the goal (White 2006)."""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from rolecast.categorial.category import Category, atoms
from rolecast.categorial.hierarchy import SEMANTIC, meet
from rolecast.ccg.chart import Budget, Edge
from rolecast.ccg.goal import Goal
from rolecast.ccg.grammar import Grammar
from rolecast.ccg.lexicon import NO_SEMANTICS
from rolecast.ccg.licensing import LicensingFeature
from rolecast.ccg.sign import CONSTANT, EP, VARIABLE, Sign, Term
from rolecast.core.errors import InputError

Bindings = dict[Term, int]  # a nominal's number, or a variable's type


class UncoveredError(InputError):
    """A part of a form that no word or rule expresses."""


@dataclass
class Lookup:
    grammar: Grammar
    goal: Goal
    budget: Budget
    forms: Container[str] | None = None  # the only words to use, if not all
    _eps: dict[object, list[int]] = field(default_factory=lambda: defaultdict(list))
    _offers: dict[tuple[str, int], set[int]] = field(default_factory=lambda: defaultdict(set))

    def __post_init__(self) -> None:
        self.width = len(self.goal.nominals) + 1  # the last bit is for constants that the goal lacks
        self.free = (1 << self.width) - 1
        for number, (head, relation, value) in enumerate(self.goal.eps):
            self._eps[relation, head].append(number)
            self._eps[relation or (value,)].append(number)

    def seeds(self) -> tuple[list[Edge], list[Edge]]:
        """The licensed edges of words, and those of unary rules."""
        lexicon = self.grammar.lexicon
        preds = dict.fromkeys(str(ep.value) for ep in self.goal.eps if not ep.relation)
        relations = [*dict.fromkeys(ep.relation for ep in self.goal.eps if ep.relation), NO_SEMANTICS]
        signs = [sign for pred in preds for sign in lexicon.by_predicate(pred, self.forms)]
        signs += [sign for relation in relations for sign in lexicon.by_relation(relation, self.forms)]
        for relation in relations:
            signs += list(lexicon.coarticulate(signs, lexicon.by_relation(relation, self.forms, coarticulations=True)))
        words = [edge for sign in dict.fromkeys(signs) for edge in self._instances(sign)]
        rules = [edge for sign in self.grammar.unary for edge in self._instances(sign)]
        words = self._license(words, rules)
        covered = reduce(or_, (edge.coverage for edge in words + rules), 0)
        if missing := min((reading & ~covered for reading in self.goal.readings), key=int.bit_count):
            raise UncoveredError(f"the lexicon has no entry that fits {self.goal.describe(missing)}")
        return words, rules

    def is_whole(self, edge: Edge) -> bool:
        """Whether an edge realizes the form."""
        return edge.coverage in self.goal.readings

    def _instances(self, sign: Sign, given: Bindings | None = None) -> Iterator[Edge]:
        if any(name not in self._eps for _, name, _ in sign.meaning.eps if name):
            return
        eps = sorted(sign.meaning.eps, key=lambda ep: bool(ep[1]))
        for coverage, bindings in self._match(eps, 0, given or {}):
            if not self.goal.open_chunk(coverage):
                continue
            category, slots = sign.category, sign.meaning.slots
            types = {i: bindings[term] for i, term in enumerate(slots) if term.kind == VARIABLE and term in bindings}
            if types:
                step = self.grammar.rules.bind(category, types)
                category, slots = step.result, tuple(slots[slot] for slot in step.kept)
            edge = Edge(category, tuple(self._value(term, bindings) for term in slots), coverage)
            edge.signs.append(sign)
            yield edge

    def _value(self, term: Term, bindings: Bindings) -> int:
        number = self.goal.nominals.get(term.name, self.width - 1) if term.kind == CONSTANT else bindings.get(term)
        if number is None:
            return term.sort << self.width | self.free
        sort = self.goal.sorts[number] if number < len(self.goal.sorts) else SEMANTIC
        return (term.sort & sort) << self.width | 1 << number

    def _match(self, eps: list[EP], coverage: int, bindings: Bindings) -> Iterator[tuple[int, Bindings]]:
        """Each way to match a sign's predications with different ones of the goal."""
        if not eps:
            yield coverage, bindings
            return
        place = next((i for i, ep in enumerate(eps) if ep[0] in bindings), 0)
        (head, relation, value), rest = eps[place], eps[:place] + eps[place + 1 :]
        for number in self._eps.get((relation, bindings[head]) if head in bindings else relation or (value,), ()):
            self.budget.spend(5)
            found, new = self.goal.eps[number], bindings.copy()
            if coverage >> number & 1 or not self._bind(head, found.head, new):
                continue
            if self._agrees(value, found.value, new) if relation else value == found.value:
                yield from self._match(rest, coverage | 1 << number, new)

    def _bind(self, term: Term, nominal: int, bindings: Bindings) -> bool:
        if term.kind == CONSTANT and self.goal.nominals.get(term.name) != nominal:
            return False
        return bindings.setdefault(term, nominal) == nominal and bool(meet(term.sort, self.goal.sorts[nominal]))

    def _agrees(self, ours: Term | str, theirs: int | str | None, bindings: Bindings) -> bool:
        if isinstance(ours, Term) and ours.kind != VARIABLE:
            return isinstance(theirs, int) and self._bind(ours, theirs, bindings)
        if not isinstance(theirs, str):
            return theirs is None
        mask = self.grammar.types.mask
        if isinstance(ours, str):
            return bool(meet(mask(ours), mask(theirs)))
        bindings[ours] = meet(bindings.get(ours, ours.sort), mask(theirs))
        return bool(bindings[ours])

    def _license(self, words: list[Edge], rules: list[Edge]) -> list[Edge]:
        """Admit a marked or empty word only once an admitted category mentions its licensing feature's value."""
        admitted: dict[object, Edge] = {}
        waiting = [(edge, *self._licenser(edge.category, empty=not edge.coverage)) for edge in words]
        new = rules
        while True:
            for edge in new:
                self._offer(edge)
            new = []
            for edge, feature, slot, value in waiting:
                for values in self._instantiations(edge, feature, slot, value) if feature else [edge.values]:
                    key = edge.category, values, edge.coverage
                    if key not in admitted:
                        admitted[key] = Edge(edge.category, values, edge.coverage)
                        new.append(admitted[key])
                    admitted[key].signs += [sign for sign in edge.signs if sign not in admitted[key].signs]
            waiting = [row for row in waiting if row[1]]
            if not new:
                return list(admitted.values())

    def _licenser(self, category: Category, empty: bool) -> tuple[LicensingFeature | None, int | None, int]:
        """The first feature that governs a category, the slot of the index beside it, and its value."""
        for feature in self.grammar.licensing:
            governs = feature.marked or (empty and (feature.empty or feature.instantiate))
            if governs and (found := feature.bearer(category)):
                return feature, category.index_of(found[0]) if empty and feature.instantiate else None, found[1]
        return None, None, 0

    def _offer(self, edge: Edge) -> None:
        attributes = {feature.attribute for feature in self.grammar.licensing}
        for atom in atoms(edge.category.shape):
            features, slot = edge.category.nodes[atom.node], edge.category.index_of(atom)
            nominal = self.free if slot is None else edge.values[slot] & self.free
            for name in attributes:
                if isinstance(value := features.get(name), int):
                    self._offers[name, value | 3].add(self.free if nominal & self.goal.bound else nominal)

    def _instantiations(
        self, edge: Edge, feature: LicensingFeature, slot: int | None, value: int
    ) -> list[tuple[int, ...]]:
        nominals = {each for wanted in (value | 3, *feature.also) for each in self._offers[feature.attribute, wanted]}
        if not nominals:
            return [] if feature.marked or feature.empty else [edge.values]
        if slot is None:
            return [edge.values]
        before, possible, after = edge.values[:slot], edge.values[slot], edge.values[slot + 1 :]
        return [(*before, possible & (~self.free | nominal), *after) for nominal in sorted(nominals)]
