"""The combinatory rules of multi-modal CCG (Steedman 2000; Baldridge 2002).

The *primary* category is the functor X/Y; the *secondary* supplies Y. Each pair is unified once and remembered.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from rolecast.categorial.category import (
    BACKWARD,
    FORWARD,
    Arg,
    Category,
    Dollar,
    SetArg,
    Shape,
    Slash,
    Stack,
    Var,
    members,
    pop,
)
from rolecast.categorial.hierarchy import SEMANTIC
from rolecast.categorial.unify import Resolved, Unifier

UNARY = "unary"
_MAX_REMEMBERED = 50_000
_CONTRARY = {(FORWARD, "<"), (FORWARD, "<x"), (BACKWARD, ">"), (BACKWARD, "x>")}


class Combinator(NamedTuple):
    kind: str  # "" for application, "B" for composition, "S" for substitution
    forward: bool
    crossed: bool = False

    @property
    def name(self) -> str:
        return (">" if self.forward else "<") + self.kind + ("x" if self.crossed else "")

    @property
    def slashes(self) -> tuple[Slash, Slash]:
        """What the slashes of Y and of Z must match."""
        mode = "." if not self.kind else "x" if self.crossed else "^"
        z_direction = FORWARD if self.forward != self.crossed else BACKWARD
        return Slash(FORWARD if self.forward else BACKWARD, mode, "active"), Slash(z_direction, mode)


class Merge(NamedTuple):
    """Slots that have become one term, by position among the primary's and then the secondary's."""

    first: int
    others: tuple[int, ...]
    mask: int
    ground: bool  # the term is the type `mask` itself


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """One use of a rule: the resulting category, and what becomes of the slots."""

    rule: str
    forward: bool
    result: Category
    merges: tuple[Merge, ...]
    kept: tuple[int, ...]  # where each slot of the result comes from
    composed: bool | None = None  # for harmonic composition, its `forward`


class _Use(NamedTuple):
    """A rule that a primary category's slashes allow."""

    rule: Combinator
    y_slash: Slash
    z_slash: Slash
    x: Stack
    y: Arg
    z: Arg | None  # for substitution
    cut: tuple[str, int | None, Slash]  # all that decides how a secondary's arguments divide


class Want(NamedTuple):
    forward: bool
    target: str  # Y's atomic category
    slot: int | None  # of Y's index
    steps: Callable[[Category], tuple[Step, ...]]  # with a secondary category


class Rules:
    def __init__(self, combinators: Sequence[Combinator], distributive: Sequence[str]) -> None:
        self.distributive = distributive
        self._combinators = [(rule, *rule.slashes) for rule in dict.fromkeys(combinators)]
        self._categories: dict[object, Category] = {}
        self._uses: dict[Category, list[_Use]] = {}
        self._ways: dict[object, list[tuple[Stack, Stack]]] = {}
        self._binary: dict[object, Callable[[Category], tuple[Step, ...]]] = {}
        self._unary: dict[tuple[Category, Category], Step | None] = {}
        self._bound: dict[object, Step] = {}
        self._wants: dict[object, list[Want]] = {}

    def trim(self) -> None:
        """Between searches, forget what was remembered if it has grown large."""
        if len(self._categories) > _MAX_REMEMBERED:
            memories = self._categories, self._uses, self._ways, self._binary, self._unary, self._bound, self._wants
            for memory in memories:
                memory.clear()

    def intern(self, resolved: Resolved) -> Category:
        key = resolved.shape, resolved.nodes
        category = self._categories.get(key)
        if category is None:
            nodes = {node: dict(features) for node, features in enumerate(resolved.nodes)}
            category = self._categories[key] = Category(resolved.shape, nodes, len(resolved.slots))
        return category

    def _uses_of(self, primary: Category) -> list[_Use]:
        if primary not in self._uses:
            found = self._uses[primary] = []
            for rule, y_slash, z_slash in self._combinators:
                for rest, outer in primary.outer:
                    ways = [(rest, outer, None)] if rule.kind != "S" else [(*each, outer) for each in pop(rest)]
                    found += [
                        _Use(rule, y_slash, z_slash, x, y, z, (rule.kind, _arity(y.shape.stack), z_slash))
                        for x, y, z in ways
                        if _UNBOUND.allows(y.slash, y_slash) and (not z or _UNBOUND.allows(z.slash, z_slash))
                    ]
        return self._uses[primary]

    def wants(self, primary: Category, composed: bool | None) -> list[Want]:
        """What a category can combine with, given the composition that made it, if any did."""
        key = primary, composed
        if key not in self._wants:
            groups: dict[tuple[bool, str, int | None], list[_Use]] = {}
            for use in self._uses_of(primary):
                # Eisner's normal form: what composition made is no functor of application or composition the same way.
                if use.rule.forward != composed or use.rule.kind == "S":
                    groups.setdefault((use.rule.forward, use.y.shape.type, primary.index_of(use.y.shape)), []).append(
                        use
                    )
            wants = [Want(*group, self._combiner(primary, tuple(uses))) for group, uses in groups.items()]
            self._wants[key] = wants
        return self._wants[key]

    def _combiner(self, primary: Category, uses: tuple[_Use, ...]) -> Callable[[Category], tuple[Step, ...]]:
        if (primary, uses) not in self._binary:
            self._binary[primary, uses] = cache(lambda secondary: tuple(self._combine(primary, uses, secondary)))
        return self._binary[primary, uses]

    def _combine(self, primary: Category, uses: tuple[_Use, ...], secondary: Category) -> Iterator[Step]:
        other, nodes = secondary.apart
        target: Unifier | None = None
        tried = -1
        for rule, y_slash, z_slash, x_stack, y, z, cut in uses:
            ways = self._ways.get((secondary, cut))
            if ways is None:
                ways = self._ways[secondary, cut] = _splits(other.stack, *cut)
            if not ways:
                continue
            if tried != y.shape.node:
                tried, target = y.shape.node, Unifier(primary.nodes | nodes)
                target = target if target.features(y.shape.node, other.node) else None
            if target is None:
                continue
            for y_stack, z_stack in ways:  # Y takes the first members of a set that it can
                unifier = target.copy().stacks(y.shape.stack, y_stack)
                if unifier and z:
                    unifier = unifier.shapes(z.shape, pop(z_stack)[0][1].shape)
                # The slashes are tried again, because their mode variables may now be bound.
                if unifier and unifier.allows(y.slash, y_slash) and _all_allow(unifier, z_stack, z_slash):
                    passed = (z,) if z else _crossed(unifier, y.slash, z_stack) if rule.crossed else z_stack
                    result = Shape(primary.shape.type, primary.shape.node, x_stack + passed)
                    composed = rule.forward if rule.kind == "B" and not rule.crossed else None
                    yield self._step(rule.name, rule.forward, unifier, result, primary, secondary, composed)
                    break

    def apply(self, rule: Category, argument: Category) -> Step | None:
        """Application whatever the rules file says: a unary rule is a functor without words."""
        key = rule, argument
        if key not in self._unary:
            (rest, y), (other, nodes) = rule.outer[0], argument.apart
            result = Shape(rule.shape.type, rule.shape.node, rest)
            unifier = Unifier(rule.nodes | nodes).shapes(y.shape, other)
            self._unary[key] = self._step(UNARY, True, unifier, result, rule, argument) if unifier else None
        return self._unary[key]

    def bind(self, category: Category, types: Mapping[int, int]) -> Step:
        """Put types in place of some slots."""
        key = category, *types.items()
        if key not in self._bound:
            unifier = Unifier(category.nodes)
            for slot, mask in types.items():
                unifier.values(Var(slot, SEMANTIC, True), mask)
            self._bound[key] = self._step("", True, unifier, category.shape, category, None)
        return self._bound[key]

    def _step(
        self,
        name: str,
        forward: bool,
        unifier: Unifier,
        result: Shape,
        primary: Category,
        secondary: Category | None,
        composed: bool | None = None,
    ) -> Step:
        resolved = unifier.resolve(result, self.distributive if secondary else ())
        groups: dict[Var, list[int]] = {}
        for position, slot in enumerate(_slots(primary.slots, secondary.slots if secondary else 0)):
            groups.setdefault(unifier.variable(slot), []).append(position)
        merges = tuple(
            Merge(group[0], tuple(group[1:]), unifier.ground.get(var, var.mask), var in unifier.ground)
            for var, group in groups.items()
            if len(group) > 1 or var.mask != SEMANTIC or var in unifier.ground
        )
        kept = tuple(groups[var][0] for var in resolved.slots)
        return Step(name, forward, self.intern(resolved), merges, kept, composed)


_UNBOUND = Unifier({})


@cache
def _slots(primary: int, secondary: int) -> list[Var]:
    return [Var(number, SEMANTIC, True) for number in (*range(primary), *(~slot for slot in range(secondary)))]


def _all_allow(unifier: Unifier, stack: Stack, pattern: Slash) -> bool:
    return all(unifier.allows(arg.slash, pattern) for arg in members(stack))


def _arity(stack: Stack) -> int | None:
    """None if a dollar leaves it open."""
    return None if any(isinstance(arg, Dollar) for arg in stack) else sum(1 for _ in members(stack))


def _splits(stack: Stack, kind: str, y_arity: int | None, z_slash: Slash) -> list[tuple[Stack, Stack]]:
    """The ways to divide the secondary's arguments into those that belong to Y and those, Z, that are passed on."""
    if not kind:
        return [(stack, ())] if y_arity is None or _arity(stack) in (None, y_arity) else []
    if kind == "S":
        ways: list[tuple[Stack, Stack]] = [(rest, (outer,)) for rest, outer in pop(stack)]
    else:
        ways = [(stack[:-1], stack[-1:])] if y_arity is None else list(_prefixes(stack, y_arity))
    return [(inner, outer) for inner, outer in ways if outer and _all_allow(_UNBOUND, outer, z_slash)]


def _prefixes(stack: Stack, length: int) -> Iterator[tuple[Stack, Stack]]:
    """Take `length` arguments from the inner end, looking inside a set if need be."""
    if not length:
        yield (), stack
    elif stack and not isinstance(first := stack[0], Dollar):
        if isinstance(first, SetArg) and len(first.members) > length:
            for rest, member in pop((first,)):
                yield from (((member, *inner), outer) for inner, outer in _prefixes(rest + stack[1:], length - 1))
        else:
            width = len(first.members) if isinstance(first, SetArg) else 1
            yield from (((first, *inner), outer) for inner, outer in _prefixes(stack[1:], length - width))


def _crossed(unifier: Unifier, y: Slash, z: Stack) -> Stack:
    """Crossing against a slash's own direction leaves Z inert: it can be extracted, but not applied."""
    if not any(
        (slash.direction, unifier.mode(slash)) in _CONTRARY for slash in (y, *(arg.slash for arg in members(z)))
    ):
        return z

    def inert(arg: Arg) -> Arg:
        return Arg(arg.slash._replace(ability="inert"), arg.shape)

    return tuple(
        inert(arg)
        if isinstance(arg, Arg)
        else SetArg(tuple(map(inert, arg.members)))
        if isinstance(arg, SetArg)
        else arg
        for arg in z
    )
