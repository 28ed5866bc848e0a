"""Signs: a category with its meaning, as a bag of elementary predications over nominals and variables."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rolecast.categorial.category import Category, Value, Var
from rolecast.categorial.hierarchy import SEMANTIC, SYNTACTIC, TOP, Types, meet
from rolecast.categorial.rules import Rules, Step
from rolecast.categorial.unify import Unifier
from rolecast.ccg.template import DEFAULT, Predication, Structure, Symbol, Template
from rolecast.core.errors import InputError

MAX_PREDICATIONS = 100
CONSTANT, HEAD, NOMINAL, VARIABLE = range(4)  # when two terms unify, the one of the lower kind stays
_CONSTANTS = {"val": SYNTACTIC, "prop": SEMANTIC}
_OWN = None, DEFAULT  # the predication of a word's own predicate


class Term(NamedTuple):
    kind: int  # a HEAD is a nominal that has a predicate
    position: int  # of the word or rule that brought it in
    name: str
    sort: int = SEMANTIC


EP = tuple[Term, str, Term | str]  # nominal, relation ("" for a predicate), value


class Meaning(NamedTuple):
    slots: tuple[Term, ...]
    eps: tuple[EP, ...]

    def at(self, position: int) -> "Meaning":
        """A copy whose variables are its own."""
        terms = {*self.slots, *(term for ep in self.eps for term in ep if isinstance(term, Term))}
        moved = {term: term._replace(position=position) for term in terms if term.kind != CONSTANT}
        return Meaning(tuple(moved.get(term, term) for term in self.slots), _substitute(self.eps, moved))


def _substitute(eps: tuple[EP, ...], new: Mapping[Term, Term | str]) -> tuple[EP, ...]:
    get = new.get
    return tuple([(get(a, a), name, get(b, b)) for a, name, b in eps])  # type: ignore[arg-type, misc]


def conjoin(step: Step, primary: Meaning, secondary: Meaning, types: Types) -> Meaning | None:
    """The meaning of a step's result. There is none if sorts clash, or a nominal would get two predicates."""
    terms = [*primary.slots, *secondary.slots]
    new: dict[Term, Term | str] = {}
    for first, others, sort, ground in step.merges:
        group = sorted({terms[first], *(terms[other] for other in others)})
        for term in group:
            sort = meet(sort, term.sort)
        kinds = [term.kind for term in group]
        if not sort or kinds.count(HEAD) > 1 or len({term.name for term in group if term.kind == CONSTANT}) > 1:
            return None
        terms[first] = group[0]._replace(sort=sort)
        new |= dict.fromkeys(group, types.name(sort) if ground and kinds[0] == VARIABLE else terms[first])
    return Meaning(tuple([terms[slot] for slot in step.kept]), _substitute(primary.eps + secondary.eps, new))


@dataclass(frozen=True, slots=True, eq=False)
class Sign:
    """A word's category and meaning, or a unary rule's."""

    category: Category
    meaning: Meaning
    form: str  # the word, or the rule's name
    pos: str = ""
    word_class: str = ""
    stem: str = ""
    node: str = ""  # the node of a form that a hypertagger proposed it for
    score: float = 0.0  # and its log probability there


@dataclass
class Macro:
    structures: list[Structure]
    predications: list[Predication]


@dataclass
class Signs:
    """Makes signs from templates."""

    types: Types
    rules: Rules
    attributes: Mapping[str, Collection[str]]  # those that the lexicon uses with each atomic category
    semantic: Collection[str]  # those that it gives a term of a logical form as value

    def build(
        self, template: Template, macros: Sequence[Macro] = (), pred: str = DEFAULT, word_class: str = ""
    ) -> tuple[Category, Meaning] | None:
        """None if the word's class or macros contradict the category."""
        structures = [dict(structure.features) for structure in template.structures]
        predications = list(template.predications)
        for macro in macros:
            predications += macro.predications
            for added in macro.structures:
                for structure, features in zip(template.structures, structures, strict=True):
                    if structure.id == added.id:
                        features |= added.features  # a macro overwrites

        if len(predications) > MAX_PREDICATIONS:
            raise InputError(f"an entry for {pred!r} has more predications than the limit of {MAX_PREDICATIONS}")
        variables = self._variables(structures, predications, word_class)
        if not all(var.mask for var in variables.values()):
            return None

        def constant(symbol: Symbol) -> str:
            return pred if symbol.name == DEFAULT else symbol.name

        def feature(symbol: Symbol) -> Value:
            kind = _CONSTANTS.get(symbol.kind)
            return self.types.mask(constant(symbol)) & kind if kind else variables[symbol[:2]]

        unifier = Unifier({node: {k: feature(v) for k, v in fs.items()} for node, fs in enumerate(structures)})
        if not self._coindex(template, unifier, len(variables)):
            return None
        resolved = unifier.resolve(template.shape)

        # Where coindexing has merged variables, a constant names them before a nominal, and that before any other.
        ranked = sorted(variables, key=lambda key: (key[0] == "nom", key[0] == "nomvar", key[0] == "var"))
        keys = {unifier.variable(variables[key]): key for key in ranked}
        headed = {unifier.variable(variables[head[:2]]) for head, relation, _ in predications if relation is None}

        def term(var: Var) -> Term | str:
            var = unifier.variable(var)
            kind, name = keys[var]
            if kind != "var":
                return Term(CONSTANT if kind == "nom" else HEAD if var in headed else NOMINAL, 0, name, var.mask)
            return self.types.name(unifier.ground[var]) if var in unifier.ground else Term(VARIABLE, 0, name, var.mask)

        def part(symbol: Symbol) -> Term | str:
            return constant(symbol) if symbol.kind == "prop" else term(variables[symbol[:2]])

        eps = tuple((part(head), name or "", part(value)) for head, name, value in predications)
        return self.rules.intern(resolved), Meaning(tuple(map(term, resolved.slots)), eps)  # type: ignore[arg-type]

    def _variables(
        self, structures: list[dict[str, Symbol]], predications: list[Predication], word_class: str
    ) -> dict[tuple[str, str], Var]:
        """By kind and name. Each takes every sort that it is given anywhere, and the word's own takes its class."""
        in_form = [symbol for head, _, value in predications for symbol in (head, value)]
        classed = [head._replace(sort=word_class) for head, name, value in predications if (name, value.name) == _OWN]
        sorts: dict[tuple[str, str], int] = {}
        for symbol in (*(each for features in structures for each in features.values()), *in_form, *classed):
            if symbol.kind not in _CONSTANTS:
                widest = TOP if symbol.kind == "featvar" else SEMANTIC
                sorts[symbol[:2]] = meet(sorts.get(symbol[:2], widest), self.types.mask(symbol.sort))
        slots = {symbol[:2] for symbol in in_form} | {key for key in sorts if key[0] in ("nom", "nomvar")}
        return {key: Var(number, mask, key in slots) for number, (key, mask) in enumerate(sorts.items())}

    def _coindex(self, template: Template, unifier: Unifier, fresh: int) -> bool:
        """Share the structures that have one id, spread distributive features, and compile out `inheritsFrom`."""
        first: dict[int, int] = {}
        for node, structure in enumerate(template.structures):
            if structure.id and not unifier.features(first.setdefault(structure.id, node), node):
                return False
        nodes = [unifier.nodes[unifier.node(node)] for node in range(len(template.structures))]
        for name in self.rules.distributive:
            values = {features[name] for features in nodes if name in features}
            if len(values) == 1:
                for features in nodes:
                    features[name] = next(iter(values))
        for structure, features in zip(template.structures, nodes, strict=True):
            if structure.inherits in first:
                source = nodes[first[structure.inherits]]
                for name in sorted({*source, *self.attributes.get(structure.type, ())} - features.keys()):
                    fresh += 1
                    features[name] = source.setdefault(name, Var(fresh, SEMANTIC if name in self.semantic else TOP))
        return True
