"""Number and person."""

import re

from rolecast.english.determiners import EITHER_NUMBER, NUMBERS, PARTITIVES, PLURAL_MODIFIERS, UNCOUNTED
from rolecast.english.symbols import UNIT_SYMBOLS
from rolecast.realizer.graph import Vertex
from rolecast.realizer.word_facts import Lexicon


def referent(vertex: Vertex) -> Vertex:
    return vertex.antecedent or vertex


_NUMBER_WORDS = NUMBERS | {"zero", "one"}
_FIGURE = re.compile(r"[-−+]?(?:\d[\d,]*(?:\.\d+)?|\.\d+)(?:[-–]\d[\d,.]*|\+)?")


def _is_many(vertex: Vertex) -> bool:
    """Every figure but 1 counts as many, and so does *twenty-one*: "2.5 pounds", "0 degrees"."""
    word = vertex.word
    if word[0].isalpha():
        return word != "one" and {*word.replace("-", " ").split()} <= _NUMBER_WORDS
    return bool(_FIGURE.fullmatch(word)) and word.lstrip("-−+") != "1"


def takes_plural(noun: Vertex) -> bool:
    """Whether a noun is inflected: by its own :num or, without one, by a numeral or *many*."""
    if "num" in noun.features:
        return noun.features["num"] == "pl"
    if not noun.edges or noun.word in UNIT_SYMBOLS or not noun.word.replace(" ", "").replace("-", "").isalpha():
        return False
    compound = noun.role == "mod" and "prep" not in noun.features and noun.parent and noun.parent.tag.startswith("NN")
    if (
        noun.tag != "NN"
        or compound
        or not noun.word.islower()
        or noun.word in UNCOUNTED
        or noun.features.get("det") == "indef"
    ):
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
    if takes_plural(vertex):
        return True
    if (vertex.word in PARTITIVES or vertex.word[-1] == "%") and (vertex.word, vertex.features.get("det")) != (
        "number",
        "def",
    ):
        whole = next((m for m in vertex.children("mod") if m.features.get("prep") == "of"), None)
        if whole:
            return is_plural(whole, lexicon, depth + 1)
    if "num" in vertex.features:
        return False
    if (vertex.tag.startswith("NNP") or (vertex.tag == "JJ" and vertex.word.istitle())) and not vertex.quoted:
        return lexicon.is_plural_name(" ".join(vertex.words()), vertex.features.get("det") == "def")
    if vertex.word in ("some", "most") or vertex.word in NUMBERS:
        return True
    if vertex.tag == "CD" and _is_many(vertex):
        return len(vertex.word) != 4 and "." not in vertex.word  # not a year, nor an amount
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
    varies = noun.word in EITHER_NUMBER and not noun.child("mod")
    return ["sg", "pl"] if varies and "num" not in noun.features else ["sg"]


def given_pronoun(noun: Vertex, lexicon: Lexicon) -> str | None:
    """he, she, it, or they for a person of either sex: as the form says, or else the lexicon. None if neither knows."""
    known = lexicon.pronoun(noun.words())
    given = noun.wording.get("pronoun")
    return known if given is None or (given == "they" and known in ("he", "she")) else given
