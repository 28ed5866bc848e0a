"""Categories: an atomic target and a stack of arguments, innermost first (Baldridge 2002, chapter 8).

A category holds no nominals, only numbered *slots* for them. Each edge carries its own slots' values, so one
unification serves every phrase that has the same syntax.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rolecast.categorial.hierarchy import TOP, Types

FORWARD, BACKWARD, EITHER = "/", "\\", "|"
MODES = (".", "*", "^", "x", "x>", "<x", ">", "<")
_WIDER = {"^": (">", "<"), "x": ("x>", "<x", ">", "<"), "x>": (">",), "<x": ("<",)}
_MATCHING = {(a, b) for a in MODES for b in MODES if a == b or "." in (a, b) or b in _WIDER.get(a, ())}
MATCHING_MODES = _MATCHING | {(b, a) for a, b in _MATCHING}


class Var(NamedTuple):
    number: int
    mask: int = TOP
    slot: bool = False  # stands for a term of the logical form


Value = Var | int  # a variable, or a type's bit set
Features = dict[str, Value]


class Slash(NamedTuple):
    direction: str = EITHER
    mode: str | int = "."  # a number is a variable over modes
    ability: str = ""  # "active", "inert", or either


class Arg(NamedTuple):
    slash: Slash
    shape: "Shape"


class Dollar(NamedTuple):
    slash: Slash
    number: int


class SetArg(NamedTuple):
    members: tuple[Arg, ...]


Stack = tuple[Arg | Dollar | SetArg, ...]


class Shape(NamedTuple):
    type: str
    node: int  # the target's feature structure; atoms that share one are coindexed
    stack: Stack = ()


def members(stack: Stack) -> Iterator[Arg | Dollar]:
    for arg in stack:
        if isinstance(arg, SetArg):
            yield from arg.members
        else:
            yield arg


def atoms(shape: Shape) -> Iterator[Shape]:
    """The shape and every argument within it, each of which contributes one atom."""
    yield shape
    for arg in members(shape.stack):
        if isinstance(arg, Arg):
            yield from atoms(arg.shape)


def pop(stack: Stack) -> list[tuple[Stack, Arg]]:
    """Each way to take the outermost argument, with the stack that it leaves."""
    if not stack or isinstance(outer := stack[-1], Dollar):
        return []
    if isinstance(outer, Arg):
        return [(stack[:-1], outer)]
    rests = [outer.members[:i] + outer.members[i + 1 :] for i in range(len(outer.members))]
    return [
        ((*stack[:-1], SetArg(rest) if len(rest) > 1 else rest[0]), member)
        for rest, member in zip(rests, outer.members, strict=True)
    ]


def _renumber(shape: Shape) -> Shape:
    def slash(old: Slash) -> Slash:
        return old if isinstance(old.mode, str) else old._replace(mode=~old.mode)

    def basic(arg: Arg) -> Arg:
        return Arg(slash(arg.slash), _renumber(arg.shape))

    stack: list[Arg | Dollar | SetArg] = []
    for arg in shape.stack:
        if isinstance(arg, Dollar):
            stack.append(Dollar(slash(arg.slash), ~arg.number))
        else:
            stack.append(basic(arg) if isinstance(arg, Arg) else SetArg(tuple(map(basic, arg.members))))
    return Shape(shape.type, ~shape.node, tuple(stack))


class Category:
    """A category whose nodes and variables are numbered in order of appearance. Equal ones are one object."""

    def __init__(self, shape: Shape, nodes: dict[int, Features], slots: int) -> None:
        self.shape, self.nodes, self.slots = shape, nodes, slots
        self.size = sum(1 for _ in atoms(shape))
        self.outer = pop(shape.stack)
        self.index = self.index_of(shape)
        self.modifies = bool(self.outer) and self.index == self.index_of(self.outer[0][1].shape)

    def index_of(self, atom: Shape) -> int | None:
        """The slot of an atom's `index` feature."""
        value = self.nodes[atom.node].get("index")
        return value.number if isinstance(value, Var) and value.slot else None

    @cached_property
    def apart(self) -> tuple[Shape, dict[int, Features]]:
        """A copy with negative numbers, which shares no variable with any category."""
        nodes = {
            ~node: {k: Var(~v.number, v.mask, v.slot) if isinstance(v, Var) else v for k, v in features.items()}
            for node, features in self.nodes.items()
        }
        return _renumber(self.shape), nodes

    def show(self, types: Types, features: bool = False) -> str:
        """Such as `s\\np/np`; with features, `s[dcl]\\<np[nom]/>np[acc]`."""

        def slash(it: Slash) -> str:
            mode = it.mode if features and isinstance(it.mode, str) and it.mode != "." else ""
            return it.direction + ("!" if features and it.ability == "inert" else "") + mode

        def argument(arg: Arg | Dollar | SetArg) -> str:
            if isinstance(arg, Dollar):
                return "$"
            if isinstance(arg, SetArg):
                return "{" + ",".join(map(argument, arg.members)) + "}"
            return slash(arg.slash) + (f"({whole(arg.shape)})" if arg.shape.stack else whole(arg.shape))

        def whole(shape: Shape) -> str:
            known = [(k, types.name(v)) for k, v in self.nodes[shape.node].items() if features and isinstance(v, int)]
            values = ",".join(value + name if value in "+-" else value for name, value in known)
            return shape.type + (f"[{values}]" if values else "") + "".join(map(argument, shape.stack))

        return whole(self.shape)
