"""What a dependent needs in any phrase: its preposition or complementizer, and the punctuation before it."""

from rolecast.english.conjunctions import COORDINATORS
from rolecast.english.prepositions import PREPOSITIONS
from rolecast.english.verb_classes import ALTERNATING, FOR_DATIVE, RAISING, TO_DATIVE, WEATHER
from rolecast.realizer.graph import Vertex
from rolecast.realizer.syntax import relative
from rolecast.realizer.syntax.slots import Mark, Place, Range, Slot


def is_pronoun(vertex: Vertex | None) -> bool:
    return vertex is not None and vertex.tag == "PRP" and not vertex.edges


def is_speech(vertex: Vertex) -> bool:
    """A quotation; or a clause placed before the verb that reports it, as in "It rained, said Ann"."""
    leads = vertex.wording.get("place", "").startswith("-") and "finite" in vertex.first().flags
    return vertex.role == "comp" and ("quote" in vertex.features or leads)


def needs_it(clause: Vertex) -> bool:
    """*It rains*, *it seems that*, *it is said that*."""
    if "finite" not in clause.flags or clause.subject() or clause.features.get("mood") == "imperative":
        return False
    impersonal = clause.word in RAISING or "voice" in clause.features
    reports = any("finite" in complement.first().flags for complement in clause.children("comp"))
    return clause.word in WEATHER or (impersonal and reports)


def is_heavy(modifier: Vertex) -> bool:
    """Whether a modifier has to follow a noun."""
    if not modifier.features.keys().isdisjoint(("prep", "conj", "restrictive")):
        return True
    if modifier.kind == "coordination":
        shared = (target for role, target in modifier.edges if not role.startswith("op"))
        first, *later = modifier.members()
        return is_heavy(first) or any(is_heavy(part) for part in (*later, *shared) if first.tag in ("JJ", "VB"))
    if modifier.kind == "clause":
        reduced = modifier.features.keys() & {"voice", "progressive"} and "finite" not in modifier.flags
        return not reduced or any((role != "mod" and t.kind != "gap") or is_heavy(t) for role, t in modifier.edges)
    if modifier.tag in ("CD", "NNP", "$", "SYM") or "num" in modifier.features:
        return False
    return any(role == "comp" or is_heavy(t) for role, t in modifier.edges if t.tag != "CD" and role in ("comp", "mod"))


def _is_statement(vertex: Vertex) -> bool:
    """Whether *that* can introduce it."""
    first = vertex.first()
    subject = first.subject()
    if "finite" not in first.flags or "wh" in first.flags or (subject and subject.kind == "gap"):
        return False
    marked = (vertex.features.keys() | first.features.keys()) & {"conj", "prep", "quote", "mood"}
    return not marked and not is_speech(vertex) and bool(subject or needs_it(first))


def prepare(child: Vertex, parent: Vertex) -> None:
    """Give a dependent the preposition that its role calls for, or flag it `that` or, if that is optional, `site`."""
    role, in_clause = child.role, parent.kind == "clause"
    if (role in ("comp", "pred", "obj") or "extraposed" in child.flags) and _is_statement(child):
        first = child.first()
        demanded = first.wording.get("mood") == "subjunctive" and first.features["tense"] != "past"
        optional = (in_clause or parent.tag.startswith("JJ")) and not demanded and not child.asks("fronted")
        child.flags.add("site" if optional else "that")
    elif in_clause and child is parent.subject():
        return
    elif role == "subj" and parent.kind != "coordination":
        child.features.setdefault("prep", "by")
    elif role == "obj" and parent.kind in ("word", "name") and parent.word not in PREPOSITIONS:
        child.features.setdefault("prep", "of")
    elif role == "iobj":
        theme = parent.child("obj")
        light = theme is not None and is_pronoun(theme) and (not is_pronoun(child) or theme.word == "it")
        usual = "prepositional" if not in_clause or light or parent.word in TO_DATIVE else "double"
        if "to-dative" in parent.flags or parent.wording.get("dative", usual) == "prepositional":
            child.features.setdefault("prep", "for" if parent.word in FOR_DATIVE else "to")
        elif theme and parent.word in ALTERNATING and "dative" not in parent.wording and "prep" not in child.features:
            parent.open_choices.append(("dative", "prepositional"))


def _is_absolute(clause: Vertex) -> bool:
    """A clause with a subject and no word to open it: "had I known", "the meeting having ended"."""
    if clause.kind != "clause" or not (subject := clause.subject()) or subject.kind == "gap":
        return False
    if clause.wording.get("inversion") == "auxiliary":
        return clause.features.get("conj") == "if"
    marked = (clause.features.keys() | clause.outermost().features.keys()) & {"conj", "prep", "tense", "modal"}
    return not marked and bool(clause.features.keys() & {"perfect", "progressive", "voice"})


def slot(child: Vertex, parent: Vertex, places: Range) -> Slot:
    first, mark = child.first(), Mark.NONE if child.turn or "stranded" in child.flags else Mark.ANY
    speech = is_speech(child)
    if "aside" in child.features:
        mark = Mark.NONE
        places = (max(places[0], Place.ARTICLE + 1), places[1]) if places[1] > Place.HEAD else places
    elif child.role == "rel":
        mark = Mark.SOME if relative.is_set_off(child) else Mark.NONE
    elif child.role in ("appos", "mod", "parallel", "pred", "topic") and (
        "restrictive" in child.features or child.asks("restrictive")
    ):
        set_off = Mark.COMMA if child.role == "parallel" else Mark.SOME
        mark = set_off if "restrictive" in child.features else Mark.NONE
    elif child.role == "appos" and child.tag == "CD" and not child.edges and not child.features:  # "room 5"
        mark = Mark.NONE
    elif child.role == "parallel" and "elided" in child.flags and "mood" in child.features:  # a tag question
        mark, places = Mark.COMMA, (Place.END, Place.END)
    elif child.role == "parallel" and "finite" in parent.first().flags & first.flags:
        # "I think" and "she said" need only commas; a whole second sentence needs more.
        if first.children("obj", "pred", "comp", "mod", "wh") and "quote" not in parent.features:
            linked = any(m.word == "so" or m.word in COORDINATORS for m in first.children("mod") if not m.edges)
            mark, places = Mark.SOME if linked else Mark.STRONG, (Place.END, Place.END)
        else:
            mark = Mark.SOME
    elif "site" in child.flags:
        mark = Mark.NONE
    elif (
        ((speech or child.role == "parallel") and "finite" in first.flags)
        or child.role == "address"
        or (child.role == "mod" and _is_absolute(first))
    ):
        mark = Mark.SOME
    preamble = parent.kind == "clause" and child.role in ("mod", "parallel") and first.kind == "clause"
    closed = speech or child.role == "address" or (preamble and "aside" not in child.features)
    closed |= child.wording.get("scope") == "outside" and "det" in child.features  # "the more you eat, the …"
    closed |= child.role in ("mod", "parallel", "topic") and parent.kind == "clause" and "restrictive" in child.features
    graded = "det" in child.features and ("degree" in child.features or child.word in ("more", "less"))  # "the more"
    marked = (child.role != "mod" and not graded) or "ordered" in parent.flags  # a table's rows all get the comma
    closed |= (
        child.asks("fronted")
        and marked
        and child is not parent.subject()
        and parent.wording.get("inversion", "none") == "none"
    )
    name = "member" if child.role.startswith("op") else child.role
    return Slot(name, *places, dependent=child, mark=mark, closed=closed)
