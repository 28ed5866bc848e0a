"""What a dependent needs in any phrase: its preposition or complementizer, and the punctuation before it."""

from rolecast.english.verb_classes import FOR_DATIVE, RAISING, TO_DATIVE, WEATHER
from rolecast.realizer.graph import Vertex
from rolecast.realizer.syntax import relative
from rolecast.realizer.syntax.slots import Mark, Place, Range, Slot


def is_pronoun(vertex: Vertex | None) -> bool:
    return vertex is not None and vertex.tag == "PRP" and not vertex.edges


def needs_it(clause: Vertex) -> bool:
    """*It rains*, *it seems that*, *it is said that*."""
    if "finite" not in clause.flags or clause.subject() or clause.features.get("mood") == "imperative":
        return False
    impersonal = clause.word in RAISING or "voice" in clause.features
    reports = any("finite" in complement.first().flags for complement in clause.children("comp"))
    return clause.word in WEATHER or (impersonal and reports)


def is_heavy(modifier: Vertex) -> bool:
    """Whether a modifier has to follow a noun."""
    first = modifier.first()
    if (modifier.features.keys() | first.features.keys()) & {"prep", "conj"}:
        return True
    if first.kind == "clause":
        reduced = first.features.keys() & {"voice", "progressive"} and "finite" not in first.flags
        return not reduced or any((role != "mod" and t.kind != "gap") or is_heavy(t) for role, t in first.edges)
    return first.tag == "JJ" and any(role == "comp" or "prep" in t.features for role, t in first.edges)


def _is_statement(vertex: Vertex) -> bool:
    """Whether *that* can introduce it."""
    first = vertex.first()
    subject = first.subject()
    if "finite" not in first.flags or "wh" in first.flags or (subject and subject.kind == "gap"):
        return False
    marked = (vertex.features.keys() | first.features.keys()) & {"conj", "prep", "quote", "mood"}
    return not marked and bool(subject or needs_it(first))


def prepare(child: Vertex, parent: Vertex) -> None:
    """Give a dependent the preposition that its role calls for, or flag it `that` or, if that is optional, `site`."""
    role, in_clause = child.role, parent.kind == "clause"
    if _is_statement(child) and (role in ("comp", "pred", "obj") or "extraposed" in child.flags):
        child.flags.add("site" if in_clause or parent.tag.startswith("JJ") else "that")
    elif in_clause and child is parent.subject():
        return
    elif role == "subj" and parent.kind != "coordination":
        child.features.setdefault("prep", "by")
    elif role == "obj" and parent.kind in ("word", "name"):
        child.features.setdefault("prep", "of")
    elif role == "iobj":
        theme = parent.child("obj")
        light = theme is not None and is_pronoun(theme) and (not is_pronoun(child) or theme.word == "it")
        if not in_clause or light or "to-dative" in parent.flags or parent.word in TO_DATIVE:
            child.features.setdefault("prep", "for" if parent.word in FOR_DATIVE else "to")


def slot(child: Vertex, parent: Vertex, places: Range) -> Slot:
    first, mark = child.first(), Mark.ANY
    speech = child.role == "comp" and "quote" in child.features
    if "aside" in child.features:
        mark = Mark.NONE
        places = (max(places[0], Place.ARTICLE + 1), places[1]) if places[1] > Place.HEAD else places
    elif child.role == "rel":
        mark = Mark.SOME if relative.is_set_off(child) else Mark.NONE
    elif child.role == "parallel" and "finite" in parent.first().flags & first.flags:
        # "I think" and "she said" need only commas; a whole second sentence needs more.
        if first.children("obj", "pred", "comp", "mod", "wh") and "quote" not in parent.features:
            mark, places = Mark.STRONG, (Place.END, Place.END)
        else:
            mark = Mark.SOME
    elif "site" in child.flags:
        mark = Mark.NONE
    elif ((speech or child.role == "parallel") and "finite" in first.flags) or child.role == "address":
        mark = Mark.SOME
    preamble = parent.kind == "clause" and child.role in ("mod", "parallel") and first.kind == "clause"
    closed = speech or child.role == "address" or (preamble and "aside" not in child.features)
    name = "member" if child.role.startswith("op") else child.role
    return Slot(name, *places, dependent=child, mark=mark, closed=closed)
