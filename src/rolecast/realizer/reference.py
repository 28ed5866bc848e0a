"""A writer's sentence as a task for the realizer: its form, and the choices of *that* to learn from or match."""

from collections.abc import Iterable

from rolecast.core.form import LogicalForm
from rolecast.core.sentence import Sentence
from rolecast.realizer import abstraction
from rolecast.that_choice import dependency
from rolecast.that_choice.clause import Clause

Clauses = list[tuple[str | None, Clause]]


def task(sentence: Sentence, clauses: Iterable[Clause] | None = None) -> tuple[LogicalForm, Clauses]:
    """A sentence's form, and its clauses with an optional *that*, each with its variable if the form has one."""
    form, origins = abstraction.abstract(sentence)
    # A clause is known by where its verb stands; of nested ones, the outermost comes first among the nodes.
    embedded = [
        to for node in form.nodes.values() for role, to in node.edges if role in ("comp", "subj", "obj", "pred")
    ]
    finite = [v for v in embedded if _is_finite(form, v)]
    found: Clauses = []
    for clause in dependency.find(sentence) if clauses is None else clauses:
        if clause.optional:
            inside = (v for v in finite if clause.span[0] <= origins[_first(form, v)].start < clause.span[1])
            found.append((next(inside, None), clause))
    return form, found


def _first(form: LogicalForm, variable: str) -> str:
    member = dict(form.nodes[variable].edges).get("op1")
    return _first(form, member) if member else variable


def _is_finite(form: LogicalForm, variable: str) -> bool:
    return any(
        name in ("tense", "modal") and value != "none" for name, value in form.nodes[_first(form, variable)].features
    )
