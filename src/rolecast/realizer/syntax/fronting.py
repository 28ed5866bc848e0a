"""Moving a wh-phrase to the front of its question or relative clause."""

from rolecast.english.prepositions import ABSTRACT_SETTINGS, NEVER_STRANDED
from rolecast.english.pronouns import WH_WORDS
from rolecast.english.verb_classes import ASKING
from rolecast.realizer.graph import Vertex


def is_wh(vertex: Vertex) -> bool:
    """*who*, *how many books*, *some of which*; but not *what he said*, which is a whole noun phrase."""
    if vertex.kind == "coordination":
        return is_wh(vertex.first())
    if vertex.kind != "word":
        return False
    if vertex.word in WH_WORDS and not vertex.quoted:
        return not vertex.child("rel")
    inner = vertex.children("mod", "poss")
    return any(is_wh(part) and ("prep" not in part.features or part.word in ("which", "who")) for part in inner)


def _find(vertex: Vertex, clause: Vertex) -> Vertex | None:
    """The wh-phrase that `clause` may take from `vertex` or its complements."""
    for role, target in vertex.edges:
        stays = "fronted" in target.flags or target.wording.get("fronted") == "-"  # "You did what?"
        if role in ("subj", "obj", "iobj", "pred", "mod", "comp") and not stays and is_wh(target):
            return target
    asks = clause.features.get("mood") == "question" or clause.outermost().role == "rel"
    for target in vertex.children("comp", "pred"):
        asked = target.role == "comp" and vertex.word in ASKING
        closed = asked or target.features.keys() & {"mood", "conj", "quote"} or target.kind == "coordination"
        if not closed and (asks or "finite" not in target.flags) and (found := _find(target, clause)):
            return found
    return None


def may_strand(phrase: Vertex) -> bool:
    return phrase.features.get("prep") not in NEVER_STRANDED and phrase.word not in ABSTRACT_SETTINGS


def _strands(phrase: Vertex, clause: Vertex) -> bool:
    """Unless the form says which, a question leaves its preposition behind and a relative clause takes it along."""
    asked = phrase.wording.get("stranded", clause.wording.get("stranded"))
    infinitive_relative = "finite" not in clause.flags and clause.outermost().role in (
        "rel",
        "mod",
    )  # "in which to act"
    if asked is None and may_strand(phrase) and not infinitive_relative:
        objects = phrase.parent.children("obj") if phrase.parent else []
        far = any(target.kind == "clause" or "prep" in target.features for o in objects for _, target in o.edges)
        usual = clause.outermost().role != "rel" and phrase.role != "subj" and not far
        clause.open_choices.append(("stranded", "-" if usual else "+"))
        return usual
    return asked == "+"


def front(clause: Vertex) -> None:
    """Call top down. Flags the clause `wh`, and the phrase `fronted` unless it is the clause's own subject."""
    gerund = "progressive" in clause.features and "finite" not in clause.flags and clause.outermost().role != "rel"
    phrase = _find(clause, clause) if clause.kind == "clause" and not gerund else None
    if phrase is None or phrase.parent is None:
        return
    clause.flags.add("wh")
    if phrase is clause.subject():
        clause.flags.add("wh-subject")
        return
    source = phrase.parent
    left = Vertex(phrase.word, kind="gap", role=phrase.role, parent=source, antecedent=phrase)
    if phrase.role == "subj" and "voice" in source.features:
        phrase.features["prep"] = "by"
    elif phrase.role == "iobj" and phrase is not source.subject():
        phrase.features.setdefault("prep", "to")
    if "prep" in phrase.features and _strands(phrase, clause):
        left = Vertex(phrase.features.pop("prep"), role=phrase.role, parent=source, tag="IN", flags={"stranded"})
        left.role, left.turn = "pred" if phrase.role == "pred" else "mod", phrase.turn
    source.edges[source.edges.index((phrase.role, phrase))] = (left.role, left)
    phrase.moved_from = (source, phrase.role)
    phrase.role, phrase.parent = "wh", clause
    phrase.flags.add("fronted")
    clause.edges.append(("wh", phrase))
