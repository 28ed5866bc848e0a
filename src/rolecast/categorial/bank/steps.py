"""Which rule, if any, makes a category from its children's.

Combinators are left to the rules that parse and realize. The rest are CCGbank's own (Hockenmaier & Steedman 2007).
"""

from functools import lru_cache

from rolecast.categorial.bank import notation
from rolecast.categorial.bank.notation import BACKWARD, CONJUNCT, FORWARD, PUNCTUATION, compatible, split
from rolecast.categorial.category import Arg, Category, Features, Shape, Slash, Var
from rolecast.categorial.hierarchy import Types
from rolecast.categorial.rules import Combinator, Rules
from rolecast.categorial.unify import Unifier

CHANGE, ABSORPTION, COORDINATION = "change", "punct", "conj"

_CLAUSE_MODIFIERS = ("S/S", "S\\S", "(S\\NP)/(S\\NP)", "(S\\NP)\\(S\\NP)")
_MODIFIERS = (*_CLAUSE_MODIFIERS, "NP\\NP", "NP/NP", "N\\N", "(S[adj]\\NP)\\(S[adj]\\NP)")
_TYPE_CHANGES = {
    "N": ("NP",),
    "S[ng]\\NP": ("NP", *_MODIFIERS),
    "S[pss]\\NP": _MODIFIERS,
    "S[adj]\\NP": _MODIFIERS,
    "S[to]\\NP": _MODIFIERS,
    "(S[to]\\NP)/NP": ("NP\\NP", "N\\N"),
    "S[dcl]/NP": ("NP\\NP",),
    "S[dcl]\\NP": ("NP\\NP",),
    "S[dcl]": ("NP\\NP", *_CLAUSE_MODIFIERS),
    "S[dcl]/S[dcl]": ("NP\\NP", *_CLAUSE_MODIFIERS),
    "S[ng]": _CLAUSE_MODIFIERS,
    "S[pss]": _CLAUSE_MODIFIERS,
    "S[inv]": _CLAUSE_MODIFIERS,
}

_TYPES = Types({})
_RULES = Rules(
    [
        Combinator(kind, forward, crossed)
        for kind, crossed in (("", False), ("B", False), ("B", True), ("S", True))
        for forward in (True, False)
    ],
    (),
)


@lru_cache(20_000)
def unary_rule(child: str, parent: str) -> str | None:
    """Type raising, which may also put a topic before its clause, or one of the changes of type."""
    result, slash, seeker = split(parent)
    sought_result, _, sought = split(seeker)
    if sought and compatible(sought, child) and result == sought_result and not notation.is_modifier(seeker):
        return ">T" if slash == FORWARD else "<T"
    if slash == FORWARD and compatible(result, child) and seeker == notation.functor(result, BACKWARD, result):
        return ">T"  # over its own modifier, as "some" is in "some of which"
    return CHANGE if parent in _TYPE_CHANGES.get(child, ()) else None


@lru_cache(100_000)
def binary_rule(left: str, right: str, parent: str) -> str | None:
    if (left in PUNCTUATION and right == parent) or (right in PUNCTUATION and left == parent):
        return ABSORPTION
    if parent.endswith(CONJUNCT):
        return COORDINATION if left in PUNCTUATION or left == "conj" else None
    if right.endswith(CONJUNCT):
        return COORDINATION if compatible(left, right.removesuffix(CONJUNCT)) and compatible(left, parent) else None
    if left.endswith(CONJUNCT):
        return None
    _RULES.trim()
    names = [
        step.rule
        for forward, primary, secondary in ((True, left, right), (False, right, left))
        for want in _RULES.wants(_category(primary), None)
        if want.forward == forward and want.target == notation.atoms(secondary)[0][0]
        for step in want.steps(_category(secondary))
        if compatible(_written(step.result, step.result.shape), parent)
    ]
    return min(names, key=len, default=None)


def _category(written: str) -> Category:
    """As the combinatory rules take it. Every S without a feature shares one variable, so modifiers pass theirs on."""
    nodes: dict[int, Features] = {}

    def shape(part: str) -> Shape:
        name, feature = notation.atoms(part)[0]
        node = len(nodes)
        nodes[node] = {"form": _TYPES.mask(feature)} if feature else {"form": Var(0)} if name == "S" else {}
        return Shape(name, node, tuple(Arg(Slash(slash), shape(each)) for slash, each in notation.arguments(part)))

    whole = shape(written)
    return _RULES.intern(Unifier(nodes).resolve(whole))


def _written(category: Category, shape: Shape) -> str:
    feature = category.nodes[shape.node].get("form")
    text = f"{shape.type}[{_TYPES.name(feature)}]" if isinstance(feature, int) else shape.type
    for argument in shape.stack:
        if isinstance(argument, Arg):
            text = notation.functor(text, argument.slash.direction, _written(category, argument.shape))
    return text
