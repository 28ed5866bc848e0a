"""A relative clause's link to its noun: whether it narrows the noun down, and where the noun is missing from it."""

from typing import NamedTuple

from rolecast.core.sentence import Token
from rolecast.english.pronouns import PRONOUNS
from rolecast.english.times import ADVERBIAL_NOUNS
from rolecast.english.verb_classes import NO_GAP_BELOW
from rolecast.realizer.abstraction.lexemes import Lexeme
from rolecast.realizer.abstraction.wordings import is_set_off
from rolecast.realizer.graph import Vertex


class Relative(NamedTuple):
    has_pronoun: bool
    opener: str  # the relative pronoun, if the clause opens with it or with its preposition
    set_off: bool
    stranded: int | None  # the place of a preposition without its noun

    @classmethod
    def of(cls, clause: Lexeme, tokens: list[Token]) -> "Relative":
        words = sorted(clause.descendants(), key=lambda word: word.start)
        return cls(
            any(word.tag.startswith("W") and word.index <= clause.index for word in words),
            next((word.token.form.lower() for word in words[:2] if word.tag.startswith("W")), ""),
            is_set_off(clause, tokens),
            next(
                (word.start for word in words if (word.relation, word.tag) == ("obl", "IN") and not word.children), None
            ),
        )


def note_kind(found: Relative, clause: Vertex, head: Vertex) -> None:
    """Commas, or their absence after a name; and the *who* or *which* that tells a person from a thing."""
    named = head.word == "name" or head.word[0].isupper()
    if clause.first().kind == "clause" and found.set_off:
        clause.features["restrictive"] = "-"
    elif clause.first().kind == "clause" and named:
        clause.wording["restrictive"] = "+"
    if head.kind != "clause" and head.word not in PRONOUNS:
        if found.opener in ("who", "whom"):
            head.first().wording["pronoun"] = "they"
        elif found.opener == "which" and (found.set_off or named):
            head.first().wording["pronoun"] = "it"


def gap(clause: Vertex, head: Vertex, stranded: Vertex | None) -> tuple[Vertex, str]:
    """For a clause with no relative pronoun: the word that lacks the noun, and the role that it lacks."""
    inner = clause
    while (below := inner.child("comp")) and below.kind == "clause" and inner.word not in NO_GAP_BELOW:
        inner = below
    if stranded and stranded in inner.children("mod"):
        return stranded, "obj"
    if head.word in ADVERBIAL_NOUNS:
        return clause, "mod"
    if not inner.subject() and inner.features.get("tense", "none") != "none":
        return inner, inner.subject_role()
    return inner, "pred" if inner.word == "be" else "obj"
