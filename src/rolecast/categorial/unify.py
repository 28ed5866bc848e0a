"""Typed unification of categories, and reading a result out of the bindings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

from rolecast.categorial.category import (
    EITHER,
    MATCHING_MODES,
    Arg,
    Dollar,
    Features,
    SetArg,
    Shape,
    Slash,
    Stack,
    Value,
    Var,
    members,
    pop,
)
from rolecast.categorial.hierarchy import SEMANTIC, TOP, meet
from rolecast.core.errors import InputError

MAX_SPLITS = 20_000  # their number grows by a power for each further dollar in a stack

_var, _atom = lru_cache(4096)(Var), lru_cache(4096)(Shape)  # quicker to look up than to make


@dataclass(slots=True)
class Resolved:
    """A category in canonical numbering, and the variable behind each of its slots."""

    shape: Shape
    nodes: tuple[tuple[tuple[str, Value], ...], ...]
    slots: list[Var]


class Unifier:
    """Bindings so far. Unifying categories spoils this unifier, and returns the one to go on with, or None."""

    __slots__ = ("dollars", "ground", "merged", "modes", "nodes", "same", "splits")

    def __init__(self, nodes: dict[int, Features], splits: Iterator[int] | None = None) -> None:
        self.nodes = nodes
        self.splits = splits or count()  # counts the ways tried to divide a stack, by this unifier and its copies
        self.merged: dict[int, int] = {}
        self.same: dict[Var, Var] = {}
        self.ground: dict[Var, int] = {}
        self.modes: dict[int, str | int] = {}
        self.dollars: dict[int, Stack] = {}

    def copy(self) -> "Unifier":
        other = Unifier(self.nodes.copy(), self.splits)
        other.merged, other.same, other.ground = self.merged.copy(), self.same.copy(), self.ground.copy()
        other.modes, other.dollars = self.modes.copy(), self.dollars.copy()
        return other

    def variable(self, var: Var) -> Var:
        while var in self.same:
            var = self.same[var]
        return var

    def values(self, a: Value, b: Value) -> Value:
        """The unified value, or 0."""
        if isinstance(a, int):
            if isinstance(b, int):
                return meet(a, b)
            a, b = b, a
        a = self.variable(a)
        if isinstance(b, int):
            self.ground[a] = mask = meet(self.ground.get(a, a.mask), b)
            return a if mask else 0
        b = self.variable(b)
        if a == b:
            return a
        mask = meet(self.ground.get(a, a.mask), self.ground.get(b, b.mask))
        if not mask:
            return 0
        if b.slot and not a.slot:
            a, b = b, a
        if a in self.ground or b in self.ground:
            self.ground[a] = mask
        elif mask != a.mask:
            self.same[a] = narrower = Var(a.number, mask, a.slot)
            a = narrower
        self.same[b] = a
        return a

    def node(self, node: int) -> int:
        while node in self.merged:
            node = self.merged[node]
        return node

    def features(self, a: int, b: int) -> bool:
        a, b = self.node(a), self.node(b)
        if a != b:
            first, second = self.nodes[a], self.nodes[b]
            both = first | second
            for name in first.keys() & second.keys():
                if first[name] != second[name]:
                    both[name] = value = self.values(first[name], second[name])
                    if not value:
                        return False
            self.nodes[a], self.merged[b] = both, a
        return True

    def mode(self, slash: Slash) -> str | int:
        mode = slash.mode
        while isinstance(mode, int) and mode in self.modes:
            mode = self.modes[mode]
        return mode

    def allows(self, slash: Slash, pattern: Slash) -> bool:
        """Whether two slashes match, binding nothing."""
        if slash.direction != pattern.direction and EITHER not in (slash.direction, pattern.direction):
            return False
        if slash.ability and pattern.ability and slash.ability != pattern.ability:
            return False
        a, b = self.mode(slash), self.mode(pattern)
        return isinstance(a, int) or isinstance(b, int) or (a, b) in MATCHING_MODES

    def slashes(self, first: Slash, second: Slash) -> bool:
        if not self.allows(first, second):
            return False
        a, b = self.mode(first), self.mode(second)
        if isinstance(a, int) and a != b:
            self.modes[a] = b
        elif isinstance(b, int) and a != b:
            self.modes[b] = a
        return True

    def expand(self, stack: Stack) -> Stack:
        """The stack with its bound dollars written out."""
        if not self.dollars:
            return stack
        expanded: Stack = ()
        for arg in stack:
            bound = self.dollars.get(arg.number) if isinstance(arg, Dollar) else None
            expanded += (arg,) if bound is None else self.expand(bound)
        return expanded

    def shapes(self, a: Shape, b: Shape) -> "Unifier | None":
        return self.stacks(a.stack, b.stack) if a.type == b.type and self.features(a.node, b.node) else None

    def stacks(self, a: Stack, b: Stack) -> "Unifier | None":
        """Match from the outermost argument inwards. An argument takes the first member of a set that it can."""
        a, b = self.expand(a), self.expand(b)
        if not a and not b:
            return self
        if a and isinstance(a[-1], Dollar):
            return self._dollar(a[:-1], a[-1], b)
        if b and isinstance(b[-1], Dollar):
            return self._dollar(b[:-1], b[-1], a)
        if a and b:
            ours, theirs = pop(a), pop(b)
            if len(ours) > 1 and len(theirs) > 1:  # two sets: each member must find a partner, in written order
                ours = ours[:1]
            for rest, arg in ours:
                for other_rest, other in theirs:
                    if arg.shape.type == other.shape.type:
                        branch = self.copy() if len(ours) + len(theirs) > 2 else self
                        inner = branch.slashes(arg.slash, other.slash) and branch.shapes(arg.shape, other.shape)
                        if inner and (whole := inner.stacks(rest, other_rest)):
                            return whole
        return None

    def _dollar(self, rest: Stack, dollar: Dollar, other: Stack) -> "Unifier | None":
        if other and isinstance(other[-1], Dollar) and other[-1].number == dollar.number:
            return self.stacks(rest, other[:-1])
        for cut in range(len(other) + 1 if rest else 1):
            if next(self.splits) > MAX_SPLITS:
                raise InputError(f"a category's dollars can divide another's arguments in over {MAX_SPLITS:,} ways")
            run = other[cut:]
            if all(self.allows(arg.slash, dollar.slash) for arg in members(run)) and not self._occurs(dollar, run):
                branch = self.copy() if rest else self
                branch.dollars[dollar.number] = run
                if whole := branch.stacks(rest, other[:cut]):
                    return whole
        return None

    def _occurs(self, dollar: Dollar, stack: Stack) -> bool:
        return any(
            arg.number == dollar.number if isinstance(arg, Dollar) else self._occurs(dollar, arg.shape.stack)
            for arg in members(self.expand(stack))
        )

    def resolve(self, result: Shape, distributive: Sequence[str] = ()) -> Resolved:
        """Apply the bindings. The target's distributive features overwrite those of every argument."""
        order: dict[int, int] = {}
        shape = self._number(result, order, {}, {})
        nodes = [self.nodes[node] for node in order]
        if spread := {name: nodes[0][name] for name in distributive if name in nodes[0]}:
            nodes = [features | spread for features in nodes]

        same, ground = self.same, self.ground
        rows: list[list[tuple[str, Value]]] = []
        uses: dict[Var, int] = {}
        for features in nodes:
            rows.append(row := sorted(features.items()))
            for i, (name, value) in enumerate(row):
                if not isinstance(value, int):
                    var = self.variable(value) if value in same else value
                    if var is not value or var in ground:
                        row[i] = name, ground.get(var, var)
                    uses[var] = uses.get(var, 0) + 1

        slots: list[Var] = []
        renamed: dict[Var, Var] = {}
        canonical = []
        for row in rows:
            kept: list[tuple[str, Value]] = []
            for feature in row:
                name, value = feature
                if isinstance(value, int):
                    kept.append(feature)
                elif value in renamed:
                    kept.append((name, renamed[value]))
                elif value.slot:
                    kept.append((name, renamed.setdefault(value, _var(len(slots), SEMANTIC, True))))
                    slots.append(value)
                elif uses[value] > 1 or value.mask != TOP or name in distributive:  # any other constrains nothing
                    kept.append((name, renamed.setdefault(value, _var(len(renamed), value.mask, False))))
            canonical.append(tuple(kept))
        return Resolved(shape, tuple(canonical), slots)

    def _number(self, shape: Shape, nodes: dict[int, int], modes: dict[int, int], dollars: dict[int, int]) -> Shape:
        node = nodes.setdefault(self.node(shape.node), len(nodes))
        if not shape.stack:
            return shape if node == shape.node else _atom(shape.type, node)

        def slash(old: Slash) -> Slash:
            if isinstance(old.mode, str):
                return old
            mode = self.mode(old)
            return Slash(old.direction, modes.setdefault(mode, len(modes)) if isinstance(mode, int) else mode, old[2])

        stack: list[Arg | Dollar | SetArg] = []
        for arg in self.expand(shape.stack):
            if isinstance(arg, Arg):
                stack.append(Arg(slash(arg.slash), self._number(arg.shape, nodes, modes, dollars)))
            elif isinstance(arg, Dollar):
                stack.append(Dollar(slash(arg.slash), dollars.setdefault(arg.number, len(dollars))))
            else:
                inner = [Arg(slash(m.slash), self._number(m.shape, nodes, modes, dollars)) for m in arg.members]
                stack.append(SetArg(tuple(inner)))
        return Shape(shape.type, node, tuple(stack))
