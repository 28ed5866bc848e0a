"""The slots of a noun, name, adjective or adverb."""

from rolecast.english import spelling
from rolecast.english.determiners import (
    APPROXIMATORS,
    DETERMINERS,
    NUMBERS,
    ORDINALS,
    PLURAL_DEMONSTRATIVES,
    PREDETERMINERS,
)
from rolecast.english.modifiers import ADJECTIVE_ORDER, DEGREE_WORDS, FLAT_ADVERBS, FOCUSING, POSTPOSED
from rolecast.english.pronouns import INDEFINITE_PRONOUNS, PRONOUNS
from rolecast.english.symbols import CURRENCIES, SIGNS_AFTER, UNIT_SYMBOLS
from rolecast.english.times import CLOCK_WORDS, DATE_WORDS
from rolecast.realizer.graph import Vertex
from rolecast.realizer.syntax import agreement, dependents
from rolecast.realizer.syntax.slots import AFTER_HEAD, ANYWHERE, Place, Range, Slot, Words, at, fixed, spell
from rolecast.realizer.word_facts import Lexicon

_CASES = {"reflexive": 4, "independent": 3, "genitive": 2, "nominative": 0}  # columns of PRONOUNS
_ATTRIBUTE = Place.ARTICLE + 2


def slots(head: Vertex, lexicon: Lexicon) -> list[Slot]:
    found = [fixed("head", Place.HEAD, _head(head, lexicon)), *determiners(head, lexicon)]
    for role, child in head.edges:
        if child.kind != "gap" and role != "poss" and not role.startswith("op"):
            dependents.prepare(child, head)
            found.append(dependents.slot(child, head, _places(child, head)))
            found[-1].tight = _clings(child, head)
    return found


def _clings(child: Vertex, head: Vertex) -> bool:
    """Nothing comes between the two: *very close*, *$15*."""
    grades = child.word in DEGREE_WORDS and head.tag in ("JJ", "RB") and child.role == "mod" and not child.features
    return grades or (head.word in CURRENCIES and child.first().tag == "CD" and not child.features)


def determiners(noun: Vertex, lexicon: Lexicon) -> list[Slot]:
    """The article or the possessor, and *no*."""
    features, owner, found = noun.features, noun.child("poss"), []
    article = features.get("det")
    if owner and owner.kind != "gap":
        demonstrative = any(m.word in DETERMINERS - {"every"} and not m.features for m in noun.children("mod"))
        if article == "indef" or demonstrative or owner.child("rel") or "prep" in owner.features:  # "a friend of mine"
            owner.features.setdefault("prep", "of")
            owner.flags.add("independent")
            found.append(dependents.slot(owner, noun, at(Place.END) if noun.kind == "coordination" else AFTER_HEAD))
        else:
            genitive(owner)
            found.append(dependents.slot(owner, noun, at(Place.ARTICLE)))
            article = None
    if "polarity" in features:
        counted = noun.tag.startswith("NN") and noun.role in ("subj", "obj", "iobj") and article != "def" and not owner
        found.append(fixed("not", Place.ARTICLE - 2, spell("no", "DT") if counted else spell("not", "RB")))
        article = None if counted else article
    if article == "def":
        found.append(fixed("article", Place.ARTICLE, spell("the", "DT"), lemma="the"))
    elif article and not (agreement.takes_plural(noun) or (noun.tag == "NNS" and "num" not in features)):
        found.append(fixed("article", Place.ARTICLE, spell("a", "DT"), lemma="a"))
    return found


def genitive(vertex: Vertex) -> None:
    if vertex.kind == "coordination":  # "his and her", but "Ann and Bo's"
        members = vertex.members()
        for member in members if any(member.tag == "PRP" for member in members) else members[-1:]:
            genitive(member)
    else:
        vertex.flags.add("genitive" if _declines(vertex) else "possessor")


def _declines(vertex: Vertex) -> bool:
    return vertex.tag in ("PRP", "WP") and vertex.word in PRONOUNS and not vertex.quoted


def _pronoun(vertex: Vertex) -> Words:
    word, parent = vertex.word, vertex.parent
    case = next((number for flag, number in _CASES.items() if flag in vertex.flags), 1 if parent else 0)
    if case == 1 and word == "who" and "prep" in vertex.features:
        return spell("whom", "WP")
    if case == 1 and word == "we" and parent and (parent.word, parent.features.get("mood")) == ("let", "imperative"):
        return spell("'s", "PRP")
    return spell(PRONOUNS[word][case], f"{vertex.tag}$" if case == 2 else vertex.tag)


def _head(vertex: Vertex, lexicon: Lexicon) -> Words:
    word, tag, parent = vertex.word, vertex.tag, vertex.parent
    if vertex.kind == "name":
        parts = ([] if word == "name" else [vertex]) + vertex.members()
        return tuple(said for part in parts for said in spell(part.word, "NNP", part.quoted))
    if vertex.quoted:
        return spell(word, tag, verbatim=True)
    if _declines(vertex):
        return _pronoun(vertex)
    modifies = parent if vertex.role == "mod" and not vertex.features.keys() & {"prep", "conj"} else None
    if word in PLURAL_DEMONSTRATIVES:
        agrees = modifies and modifies.tag[:2] in ("NN", "CD") and agreement.is_plural(modifies, lexicon)
        plural = agreement.takes_plural(vertex) or agrees
        return spell(PLURAL_DEMONSTRATIVES[word] if plural else word, "DT")
    if modifies and modifies.kind == "clause" and tag == "JJ" and word not in FLAT_ADVERBS:
        adverb = spelling.adverb(word)
        word, tag = (adverb, "RB") if lexicon.tags.get(adverb, "").endswith("RB") else (word, tag)
    if degree := vertex.features.get("degree"):
        ending, marker = ("R", "more") if degree == "comparative" else ("S", "most")
        form = lexicon.grade(word, f"JJ{ending}")
        return spell(form, tag + ending) if form else spell(marker, f"RB{ending}") + spell(word, tag)
    if agreement.takes_plural(vertex):
        return spell(vertex.wording.get("inflected") or lexicon.inflect(word, "NNS"), "NNPS" if tag == "NNP" else "NNS")
    return spell(word, tag)


def _places(child: Vertex, head: Vertex) -> Range:
    first, role = child.first(), child.role
    if role in ("parallel", "address"):
        return ANYWHERE
    if role == "topic":
        absolute = head.features.keys() >= {"conj", "prep"}  # "with his hat on fire"
        return at(Place.MARKER) if absolute else (Place.MARKER + 3, Place.END)
    fragment = head.parent is None and not head.tag.startswith("NN")
    if role == "mod" and (scope := child.wording.get("scope")) and head.kind != "coordination":
        return (Place.MARKER + 3, Place.ARTICLE - 1) if scope == "outside" else (_ATTRIBUTE, Place.HEAD - 1)
    if role != "mod" or (dependents.is_heavy(child) and not fragment):
        return Place.COMPLEMENT if role == "rel" else Place.HEAD + 1, Place.END
    if "aside" in child.features:
        return ANYWHERE
    if first.tag == "CD" and head.word in CURRENCIES:
        return Place.HEAD + 1, Place.HEAD + 1
    if first.tag == "CD" and (head.word in SIGNS_AFTER | UNIT_SYMBOLS or head.word.lower() in CLOCK_WORDS):
        return at(Place.HEAD - 1)
    if first.word in DEGREE_WORDS and _clings(child, head):
        return at(Place.HEAD - 1)
    if first.word == "not only":
        return at(Place.START)
    if "prep" in head.features and first.word in FOCUSING and not first.features:
        return Place.START, Place.HEAD - 1
    if first.word in APPROXIMATORS and (head.features.get("det") == "indef" or head.tag == "CD"):
        return Place.MARKER + 3, Place.ARTICLE - 1
    if not head.tag.startswith("NN") or head.word in INDEFINITE_PRONOUNS:
        return ANYWHERE
    determined = (
        head.features.get("det") == "indef" if first.word == "such" else "det" in head.features or head.child("poss")
    )
    if first.word in PREDETERMINERS and determined:
        return Place.START, Place.ARTICLE - 1
    if first.word in DETERMINERS and not first.edges:
        return at(Place.ARTICLE - 1)
    if not first.tag.startswith(("JJ", "VB", "NN", "CD")):
        return ANYWHERE
    return _attribute_places(first) if _is_attribute(first, head) else (_ATTRIBUTE, Place.END)


def _attribute_places(modifier: Vertex) -> Range:
    """Numbers and *such* go before the adjectives whose order is known. Any other word may go anywhere among them."""
    word = modifier.word
    if word == "own":
        return at(_ATTRIBUTE)
    if word in ORDINALS or word in NUMBERS:
        return at(_ATTRIBUTE + 1)
    if word == "such":
        return at(_ATTRIBUTE + 2)
    for rank, adjectives in enumerate(ADJECTIVE_ORDER):
        if word in adjectives and not modifier.edges and not modifier.features:
            return at(_ATTRIBUTE + 4 + rank)
    return _ATTRIBUTE + 1, Place.HEAD - 1


def _is_attribute(modifier: Vertex, head: Vertex) -> bool:
    """An adjective, participle, number or bare noun; but not "the meeting *this morning*", or part of a date."""
    if modifier.child("poss") or modifier.word in POSTPOSED:
        return False
    if any(inner.word in DETERMINERS or modifier.kind == "clause" for inner in modifier.children("mod")):
        return False
    dated = {head.word.lower(), modifier.word.lower()} & DATE_WORDS
    if modifier.tag in ("JJ", "VB"):
        return head.tag != "NNP" or modifier.tag == "JJ"
    return modifier.word in NUMBERS or not (dated or "det" in modifier.features or not head.word[0].isalpha())
