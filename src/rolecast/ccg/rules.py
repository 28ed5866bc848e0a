"""The combinatory rules of multi-modal CCG (Steedman 2000; Baldridge 2002).

The *primary* category is the functor X/Y; the *secondary* supplies Y. Each pair is unified once and remembered.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rolecast.ccg.category import (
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
from rolecast.ccg.hierarchy import SEMANTIC
from rolecast.ccg.unify import Resolved, Unifier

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


def is_normal(rule: str, composed: bool | None) -> bool:
    """Eisner's normal form: what composition made is not the functor of application or composition the same way."""
    return composed is None or composed != (rule[0] == ">") or "S" in rule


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


class Rules:
    def __init__(self, combinators: Sequence[Combinator], distributive: Sequence[str]) -> None:
        self.distributive = distributive
        self._combinators = [(rule, *rule.slashes) for rule in dict.fromkeys(combinators)]
        self._categories: dict[object, Category] = {}
        self._usable: dict[Category, list[tuple[Combinator, Slash, Slash, Stack, Arg, Arg | None]]] = {}
        self._binary: dict[Category, dict[Category, tuple[Step, ...]]] = {}
        self._unary: dict[tuple[Category, Category], Step | None] = {}
        self._bound: dict[object, Step] = {}
        self._wants: dict[object, list[tuple[bool, str, int | None]]] = {}

    def trim(self) -> None:
        """Between searches, forget what was remembered if it has grown large."""
        if len(self._categories) > _MAX_REMEMBERED:
            for memory in (self._categories, self._usable, self._binary, self._unary, self._bound, self._wants):
                memory.clear()

    def intern(self, resolved: Resolved) -> Category:
        key = resolved.shape, resolved.nodes
        category = self._categories.get(key)
        if category is None:
            nodes = {node: dict(features) for node, features in enumerate(resolved.nodes)}
            category = self._categories[key] = Category(resolved.shape, nodes, len(resolved.slots))
        return category

    def usable(self, primary: Category) -> list[tuple[Combinator, Slash, Slash, Stack, Arg, Arg | None]]:
        """The rules that a category's slashes allow, each with its patterns, X's stack, Y and, for S, Z."""
        if primary not in self._usable:
            allows = Unifier({}).allows
            found = self._usable[primary] = []
            for rule, y_slash, z_slash in self._combinators:
                for rest, outer in primary.outer:
                    if rule.kind != "S":
                        found += [(rule, y_slash, z_slash, rest, outer, None)] * allows(outer.slash, y_slash)
                    elif allows(outer.slash, z_slash):
                        found += [(rule, y_slash, z_slash, x, y, outer) for x, y in pop(rest) if allows(y[0], y_slash)]
        return self._usable[primary]

    def wants(self, primary: Category, composed: bool | None) -> list[tuple[bool, str, int | None]]:
        """What a category can combine with: whether forwards, Y's atomic target, and the slot of Y's index."""
        key = primary, composed
        if key not in self._wants:
            uses = [(rule, y.shape) for rule, _, _, _, y, _ in self.usable(primary) if is_normal(rule.name, composed)]
            self._wants[key] = list(dict.fromkeys((rule.forward, y.type, primary.index_of(y)) for rule, y in uses))
        return self._wants[key]

    def known(self, primary: Category) -> dict[Category, tuple[Step, ...]]:
        """The results so far for a primary category, for inner loops to look in before calling `combine`."""
        return self._binary.setdefault(primary, {})

    def combine(self, primary: Category, secondary: Category) -> tuple[Step, ...]:
        known = self.known(primary)
        if secondary not in known:
            known[secondary] = tuple(self._combine(primary, secondary))
        return known[secondary]

    def _combine(self, primary: Category, secondary: Category) -> Iterator[Step]:
        target: Unifier | None = None
        tried = -1
        for rule, y_slash, z_slash, x_stack, y, z in self.usable(primary):
            if y.shape.type != secondary.shape.type:
                continue
            other, nodes = secondary.apart
            ways = _splits(rule.kind, y.shape.stack, other.stack, z_slash)
            if not ways:
                continue
            if tried != y.shape.node:
                tried, target = y.shape.node, Unifier(primary.nodes | nodes)
                target = target if target.features(y.shape.node, other.node) else None
            if target is None:
                continue
            for y_stack, z_stack in ways:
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
            self._unary[key] = unifier and self._step(UNARY, True, unifier, result, rule, argument)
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
        numbers = [*range(primary.slots), *(~slot for slot in range(secondary.slots if secondary else 0))]
        groups: dict[Var, list[int]] = {}
        for position, number in enumerate(numbers):
            groups.setdefault(unifier.variable(Var(number, SEMANTIC, True)), []).append(position)
        merges = tuple(
            Merge(group[0], tuple(group[1:]), unifier.ground.get(var, var.mask), var in unifier.ground)
            for var, group in groups.items()
            if len(group) > 1 or var.mask != SEMANTIC or var in unifier.ground
        )
        kept = tuple(groups[var][0] for var in resolved.slots)
        return Step(name, forward, self.intern(resolved), merges, kept, composed)


_UNBOUND = Unifier({})


def _all_allow(unifier: Unifier, stack: Stack, pattern: Slash) -> bool:
    return all(unifier.allows(arg.slash, pattern) for arg in members(stack))


def _splits(kind: str, y: Stack, stack: Stack, z_slash: Slash) -> list[tuple[Stack, Stack]]:
    """The ways to divide the secondary's arguments into those that belong to Y and those, Z, that are passed on."""
    open_ended = any(isinstance(arg, Dollar) for arg in y)
    if not kind:
        return [(stack, ())] if y or not stack or all(isinstance(arg, Dollar) for arg in stack) else []
    if kind == "S":
        ways: list[tuple[Stack, Stack]] = [(rest, (outer,)) for rest, outer in pop(stack)]
    elif open_ended:
        ways = [(stack[:-1], stack[-1:])]
    else:
        ways = list(_prefixes(stack, sum(1 for _ in members(y))))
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
