"""The designs. Each proposes items for a draft, the best first; the first that the rater agrees with is taken."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rolecast.core.errors import InputError
from rolecast.core.roles import parse_role
from rolecast.designer import crossed_design, meaning_designs, syntax_designs
from rolecast.designer.casting import Casting
from rolecast.designer.drafts import Draft
from rolecast.designer.trials import Item


class Design(NamedTuple):
    propose: Callable[[Casting, Draft], Iterator[Item]]
    conditions: tuple[str, ...]
    roles: tuple[str, ...]  # those that it can study; the first is the default


_ANY_ROLE = ("patient", "agent", "instrument", "location", "recipient", "time")
DESIGNS = {
    "typicality": Design(meaning_designs.typicality, ("typical", "atypical"), _ANY_ROLE),
    "graded": Design(meaning_designs.graded, ("typical", "possible", "anomalous"), _ANY_ROLE),
    "reversal": Design(meaning_designs.reversal, ("canonical", "reversed"), ("patient", "agent")),
    "crossed": Design(
        crossed_design.crossed,
        ("congruent_a", "incongruent_a", "congruent_b", "incongruent_b"),
        ("patient", "instrument", "location"),
    ),
    "voice": Design(syntax_designs.voice, ("active", "passive"), ("patient", "agent")),
    "that": Design(syntax_designs.that, ("that", "no_that"), ("agent", "patient")),
    "relative": Design(syntax_designs.relative, ("subject_relative", "object_relative"), ("patient", "agent")),
    "dative": Design(syntax_designs.dative, ("double_object", "prepositional"), ("recipient", "patient")),
}


def role_of(design: str, typed: str | None) -> str:
    """The role under study, once the design and the role are known to go together."""
    if design not in DESIGNS:
        raise InputError(f"unknown design {design!r}; use {', '.join(DESIGNS)}")
    roles = DESIGNS[design].roles
    role = roles[0] if typed is None else parse_role(typed)
    if role not in roles:
        raise InputError(f"the {design} design has no {role} target; use {', '.join(roles)}")
    return role
