"""A lexical entry or unary rule, with the meaning that its category implies.

A word's arguments are `Arg0` (the subject), `Arg1` and so on. A modifier hangs from what it modifies by `Mod`, a
determiner by `Det`, a punctuation mark by `Punct`, and a clause that modifies without a word of its own by `GenRel`.
"""

from functools import lru_cache
from typing import NamedTuple

from rolecast.categorial.bank import heads, notation
from rolecast.categorial.bank.heads import OWN, Argument, core_and_arguments, subject_of
from rolecast.categorial.bank.notation import (
    BACKWARD,
    DETERMINERS,
    FORWARD,
    atoms,
    functor,
    is_functor,
    is_modifier,
    split,
)
from rolecast.ccg.hypertagger.graph import CLAUSAL, DETERMINER, MODIFIER
from rolecast.english.inflections import Features

NONE = -1  # the variable of an atom that stands for nothing, such as an expletive or an imperative's subject

Predication = tuple[int, str, int]  # a relation between two variables


class Entry(NamedTuple):
    """Each atom has two variables, as slots: first the `index` of every atom, and then the `self` of every atom.

    A modifier's result has the index of what it modifies. So its own variable is in its argument's `self`, where
    "very" can find "big" in N/N.
    """

    category: str  # a unary rule is written as a functor, result/argument
    slots: tuple[int, ...]
    predications: tuple[Predication, ...] = ()
    has_predicate: bool = True
    copies: int = 0  # the category begins with this many copies of one part, which agree in features and slash modes
    width: int = 0  # the atoms in that part
    is_rule: bool = False
    composes: bool = False  # a modifier that joins its head before the head has all its arguments
    features: Features = ()


class Head(NamedTuple):
    """Where a category holds the variable of its head, and which of its atoms have a `self`."""

    place: int = 0
    is_self: bool = False
    selves: frozenset[int] = frozenset()


@lru_cache(20_000)
def head_of(category: str) -> Head:
    core, _ = core_and_arguments(category)
    if not is_functor(core):
        return Head()
    half, inner = len(atoms(core)) // 2, head_of(split(core)[0]).selves
    return Head(half, True, inner | {half} | {half + place for place in inner})


def _variable(slots: list[int], head: Head, offset: int = 0) -> int:
    return slots[head.place + offset + head.is_self * (len(slots) // 2)]


def _slots(indices: list[int], selves: set[int], copies: int = 0, width: int = 0) -> list[int]:
    """The indices, and a `self` for each atom that has one. Copies share theirs."""
    size = len(indices)
    shared = [place % width if place < copies * width else place for place in range(size)]
    return indices + [size + 1 + shared[place] if place in selves else NONE for place in range(size)]


@lru_cache(20_000)
def word(category: str, subject_controls: bool = False) -> Entry:
    """The entry of a word that has a predicate."""
    core, arguments = core_and_arguments(category)
    half = len(atoms(core)) // 2
    copies = 2 * is_modifier(core)
    selves = {*head_of(category).selves}
    selves |= {argument.place + place for argument in arguments for place in head_of(argument.category).selves}
    slots = _slots(list(heads.variables(category, subject_controls)), selves, copies, half)
    predications = [
        (OWN, role, _variable(slots, head_of(argument.category), argument.place))
        for role, argument in _roles(category, arguments)
    ]
    if half:
        slots[len(slots) // 2 + half] = OWN
        relation = DETERMINER if core in DETERMINERS else MODIFIER
        predications.append((_variable(slots, head_of(split(core)[0])), relation, OWN))
    return Entry(category, tuple(slots), tuple(predications), True, copies, half)


def _roles(category: str, arguments: list[Argument]) -> list[tuple[str, Argument]]:
    """A passive's subject is `Arg1`. Objects are numbered before other complements, the last one first."""
    subject = subject_of(category)
    is_passive = atoms(category)[0] == ("S", "pss")
    others = sorted((each for each in arguments if each != subject), key=lambda each: not each.category.startswith("N"))
    roles = [(f"Arg{number}", argument) for number, argument in enumerate(others, 1 + is_passive)]
    return [(f"Arg{int(is_passive)}", subject), *roles] if subject else roles


@lru_cache(20_000)
def modifier(modified: str, slash: str, relation: str, head: Head) -> Entry:
    """For a word that nothing else modifies, such as a comma. `head` is that of the category which it modifies."""
    width = len(atoms(modified))
    selves = {place + copy * width for place in head.selves for copy in (0, 1)}
    slots = _slots([*range(1, width + 1)] * 2, selves, 2, width)
    predication = _variable(slots, head), relation, OWN
    return Entry(functor(modified, slash, modified), tuple(slots), (predication,), True, 2, width)


@lru_cache(20_000)
def conjunction(first: str, second: str) -> Entry:
    """`(X\\X)/X`, whose conjuncts share all their arguments. Unlike conjuncts share only a subject."""
    is_like = notation.compatible(first, second)
    first, second = (notation.featureless(first),) * 2 if is_like else (first, second)
    head, other = head_of(first), head_of(second)
    width, extra = len(atoms(first)), len(atoms(second))
    indices = [*range(1, width + 1)] * 2 + [*(range(1, width + 1) if is_like else range(width + 1, width + extra + 1))]
    if not is_like and width == extra == 2 and not (head.is_self or other.is_self):
        indices[-1] = indices[1]
    selves = {place + copy * width for place in head.selves for copy in (0, 1)}
    selves |= {2 * width + place for place in other.selves}
    slots = _slots(indices, selves, 2 + is_like, width)
    left, right = 2 * len(indices) + 1, 2 * len(indices) + 2
    for offset, where, variable in ((0, head, OWN), (width, head, left), (2 * width, other, right)):
        slots[offset + where.place + where.is_self * len(indices)] = variable
    predications = [(OWN, "First", left), (OWN, "Next", right)]
    if head.is_self:
        predications.append((_variable(slots, head_of(split(core_and_arguments(first)[0])[0])), MODIFIER, OWN))
    category = functor(functor(first, BACKWARD, first), FORWARD, second)
    return Entry(category, tuple(slots), tuple(predications), True, 2 + is_like, width)


def conjunction_head(first: str, copies: int) -> Head:
    """The head of a conjunction, which has three copies of its conjuncts' category, or of "and Kim", which has two."""
    head, width = head_of(first), len(atoms(first))
    return head._replace(selves=frozenset(place + copy * width for place in head.selves for copy in range(copies)))


@lru_cache(20_000)
def linker(category: str, is_rule: bool = False) -> Entry:
    """For a word or rule without a predicate: its last clause or noun takes the place that its own would have."""
    entry = word(category)
    core, arguments = core_and_arguments(category)
    if category == "NP/N":
        return Entry(category, (1, 1, NONE, NONE), (), False, is_rule=is_rule)
    if not arguments:  # an expletive
        return Entry(category, (NONE,) * len(entry.slots), (), False)
    content = arguments[-1] if is_rule else next((a for a in arguments if a != subject_of(category)), arguments[0])
    slots = list(entry.slots)
    if is_rule and is_functor(core) and core.startswith("N") and content.category.endswith("NP") and core != "N\\N":
        slots[content.place + len(atoms(content.category)) - 1] = slots[0]  # the noun fills a reduced relative's gap
    inner = _variable(slots, head_of(content.category), content.place)
    slots = [inner if variable == OWN else variable for variable in slots]
    predications = tuple((head, CLAUSAL, inner) for head, _, value in entry.predications if value == OWN)
    return entry._replace(slots=tuple(slots), predications=predications, has_predicate=False, is_rule=is_rule)


@lru_cache(20_000)
def raising(result: str, child: str) -> Entry:
    """The rule from X to T/(T\\X) or T\\(T/X)."""
    kept = split(result)[0]
    width, size = len(atoms(kept)), len(atoms(child))
    indices = [*range(1, width + 1)] * 2 + [*range(width + 1, width + size + 1)] * 2
    selves = {place + copy * width for place in head_of(kept).selves for copy in (0, 1)}
    slots = _slots(indices, selves, 2, width)
    return Entry(functor(result, FORWARD, child), tuple(slots), (), False, 2, width, is_rule=True, composes=True)


def with_feature(category: str, place: int, feature: str) -> str:
    """The category with a feature on one of its atoms."""
    result, slash, argument = split(category)
    if not slash:
        return f"{atoms(category)[0][0]}[{feature}]"
    size = len(atoms(result))
    if place < size:
        return functor(with_feature(result, place, feature), slash, argument)
    return functor(result, slash, with_feature(argument, place - size, feature))


def complement_clause(entry: Entry) -> Argument | None:
    """The clause of a verb or adjective, which may come with "that" or without."""
    if not entry.has_predicate or entry.copies or subject_of(entry.category) is None:
        return None
    _, arguments = core_and_arguments(entry.category)
    return next((each for each in arguments if each.slash == FORWARD and each.category in ("S[em]", "S[dcl]")), None)
