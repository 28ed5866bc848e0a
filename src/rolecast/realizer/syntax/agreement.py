"""Number and person."""

from rolecast.english.determiners import NUMBERS, PARTITIVES, PLURAL_MODIFIERS, UNCOUNTED
from rolecast.realizer.graph import Vertex
from rolecast.realizer.word_facts import Lexicon


def referent(vertex: Vertex) -> Vertex:
    return vertex.antecedent or vertex


def _is_many(vertex: Vertex) -> bool:
    return vertex.word in NUMBERS or (vertex.word.replace(",", "").isdecimal() and vertex.word != "1")


def takes_plural(noun: Vertex) -> bool:
    """Whether a noun is inflected: by its own :num or, without one, by a numeral or *many*."""
    if "num" in noun.features:
        return noun.features["num"] == "pl"
    compound = noun.role == "mod" and "prep" not in noun.features and noun.parent and noun.parent.tag.startswith("NN")
    if noun.tag != "NN" or compound or noun.word in UNCOUNTED or noun.features.get("det") == "indef":
        return False
    modifiers = [modifier for modifier in noun.children("mod") if not modifier.features.keys() & {"prep", "aside"}]
    return any(modifier.word in PLURAL_MODIFIERS or _is_many(modifier) for modifier in modifiers)


def is_plural(vertex: Vertex, lexicon: Lexicon, depth: int = 0) -> bool:
    """Whether a subject takes a plural verb."""
    if vertex.kind == "gap" or "relative" in vertex.flags:
        vertex = referent(vertex)
    if vertex.kind == "clause" or vertex.first().kind == "clause" or depth > 9:  # members may mention one another
        return False
    if vertex.kind == "coordination":
        both = vertex.word in ("and", "&", "list", "plus") and len(vertex.members()) > 1
        return both or is_plural(vertex.members()[-1 if "or" in vertex.word else 0], lexicon, depth + 1)
    if takes_plural(vertex) or "num" in vertex.features:
        return takes_plural(vertex)
    whole = next((m for m in vertex.children("mod") if m.features.get("prep") == "of"), None)
    if vertex.word in PARTITIVES and whole and (vertex.word, vertex.features.get("det")) != ("number", "def"):
        return is_plural(whole, lexicon, depth + 1)
    if vertex.word in ("some", "most") or (_is_many(vertex) and len(vertex.word) != 4) or vertex.word in NUMBERS:
        return True
    return vertex.kind == "word" and lexicon.is_plural(vertex.word)


def persons(subject: Vertex | None, lexicon: Lexicon) -> list[str]:
    """`1`, `sg` or `pl`; two of them where usage varies, the usual one first."""
    if subject is None:
        return ["sg"]
    noun = referent(subject) if subject.kind == "gap" else subject
    if noun.word == "I" and noun.tag == "PRP":
        return ["1"]
    if is_plural(subject, lexicon):
        return ["pl"]
    varies = noun.word in ("staff", "data", "media", "all", "none", "majority") and not noun.child("mod")
    return ["sg", "pl"] if varies and "num" not in noun.features else ["sg"]
