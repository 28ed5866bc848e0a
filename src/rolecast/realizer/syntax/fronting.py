"""Moving a wh-phrase to the front of its question or relative clause."""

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
        if role in ("subj", "obj", "iobj", "pred", "mod", "comp") and "fronted" not in target.flags and is_wh(target):
            return target
    asks = clause.features.get("mood") == "question" or clause.outermost().role == "rel"
    for target in vertex.children("comp", "pred"):
        asked = target.role == "comp" and vertex.word in ASKING
        closed = asked or target.features.keys() & {"mood", "conj", "quote"} or target.kind == "coordination"
        if not closed and (asks or "finite" not in target.flags) and (found := _find(target, clause)):
            return found
    return None


def front(clause: Vertex) -> None:
    """Call top down. Flags the clause `wh`, and the phrase `fronted` unless it is the clause's own subject."""
    phrase = _find(clause, clause) if clause.kind == "clause" else None
    if phrase is None or phrase.parent is None:
        return
    clause.flags.add("wh")
    if phrase is clause.subject():
        clause.flags.add("wh-subject")
        return
    source = phrase.parent
    left = Vertex(phrase.word, kind="gap", role=phrase.role, parent=source, antecedent=phrase)
    if "prep" in phrase.features and phrase.word in ("what", "who", "where") and clause.outermost().role != "rel":
        left = Vertex(phrase.features.pop("prep"), role=phrase.role, parent=source, tag="IN", flags={"particle"})
    elif phrase.role == "subj" and "voice" in source.features:
        phrase.features["prep"] = "by"
    elif phrase.role == "iobj" and phrase is not source.subject():
        phrase.features.setdefault("prep", "to")
    source.edges[source.edges.index((phrase.role, phrase))] = (phrase.role, left)
    phrase.role, phrase.parent = "wh", clause
    phrase.flags.add("fronted")
    clause.edges.append(("wh", phrase))
