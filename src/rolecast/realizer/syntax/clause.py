"""A clause's slots."""

from rolecast.english.conjunctions import COORDINATORS
from rolecast.english.modifiers import FOCUSING, POSTVERBAL
from rolecast.english.prepositions import PARTICLES, SETTINGS
from rolecast.english.verb_classes import GERUND, OBJECT_AS_SUBJECT
from rolecast.realizer.graph import Vertex
from rolecast.realizer.syntax import dependents, relative, verb_group
from rolecast.realizer.syntax.slots import AFTER_HEAD, ANYWHERE, Place, Range, Slot, at, fixed, spell
from rolecast.realizer.word_facts import Lexicon

_SHORT_OBJECT, _SHORT_MODIFIER = 4, 6  # words; longer ones may be put off
_ARGUMENTS = {"iobj": Place.INDIRECT, "obj": Place.OBJECT, "pred": Place.PREDICATE, "wh": Place.WH}
_INTRODUCED = Place.MARKER + 3


def slots(clause: Vertex, lexicon: Lexicon) -> list[Slot]:
    found = _addressee(clause)
    subject = clause.subject()
    dummy, place = _subject(clause, subject) if subject and subject.kind != "gap" else ("", None)
    dummy = "it" if dependents.needs_it(clause) else dummy
    if dummy:
        found.append(fixed("dummy", Place.SUBJECT, spell(dummy, "EX" if dummy == "there" else "PRP"), lemma=dummy))
    agreeing = None if dummy == "it" else subject
    if subject and subject.word == "there":  # "there seem to be cats"
        agreeing = (clause.child("comp") or clause).child("pred") or clause.child("pred") or subject
    found += verb_group.slots(clause, agreeing, bool(place or dummy), lexicon)
    if relativizers := relative.relativizers(clause, lexicon):
        found.append(fixed("relativizer", Place.WH, *relativizers))
    embedded = not verb_group.is_direct(clause)
    if embedded and clause.features.get("mood") == "question" and not clause.flags & {"wh", "shares-subject"}:
        clause.features.setdefault("conj", "whether")

    front: int = _INTRODUCED if clause.features.keys() & {"conj", "prep"} or "that" in clause.flags else Place.START
    if relativizers or (embedded and "wh" in clause.flags):
        front = (Place.SUBJECT if "wh-subject" in clause.flags else Place.WH) + 1
    for _, child in clause.edges:
        if child.kind != "gap":
            dependents.prepare(child, clause)
            places = place if place and child is subject else _places(child, clause, front)
            found.append(dependents.slot(child, clause, places))
    return found


def _addressee(clause: Vertex) -> list[Slot]:
    """An imperative leaves *you* unsaid, and says *we* as *let's*."""
    subject = clause.subject()
    if clause.features.get("mood") != "imperative" or not subject or not dependents.is_pronoun(subject):
        return []
    if subject.word in ("you", "we"):
        clause.edges.remove((subject.role, subject))
    if subject.word != "we":
        return []
    negation = spell("not", "RB") if clause.features.pop("polarity", None) else ()
    return [fixed("let", Place.SUBJECT, (("let", "VB"), ("'s", "PRP"), *negation))]


def _subject(clause: Vertex, subject: Vertex) -> tuple[str, Range]:
    """The dummy word that takes the subject's place, if any, and where the subject goes."""
    first, features, whole = subject.first(), clause.features, clause.outermost()
    verbal = first.kind == "clause" and "quote" not in subject.features and "wh" not in first.flags
    if verbal and ("finite" in first.flags or not first.features.keys() & {"progressive", "prep"}):
        subject.flags.add("extraposed")
        return "it", at(Place.COMPLEMENT)
    if _is_existential(clause, first):
        return "there", at(Place.INDIRECT)
    if "finite" in clause.flags:
        _nominative(subject)
        reports = any("quote" in complement.features for complement in clause.children("comp"))
        if reports and subject.tag != "PRP" and features.keys() == {"tense"} and features["tense"] != "future":
            return "", (Place.SUBJECT, Place.INDIRECT)  # "…," said the baker
    else:
        matrix = whole.parent.word if whole.parent and whole.parent.kind == "clause" and whole.role == "comp" else ""
        participle = features.keys() & {"prep", "conj", "progressive"} or ("voice" in features and not matrix)
        if not participle and matrix not in OBJECT_AS_SUBJECT | GERUND:
            subject.features.setdefault("prep", "for")
    return "", at(Place.SUBJECT)


def _nominative(vertex: Vertex) -> None:
    vertex.flags.add("nominative")
    for member in vertex.members():
        _nominative(member)


def _is_existential(clause: Vertex, subject: Vertex) -> bool:
    """*Be* with nothing to say of its subject; but not "the cat is here" or "where is the cat?"."""
    if clause.word != "be" or clause.children("pred", "comp") or "voice" in clause.features:
        return False
    if subject.tag == "PRP" or subject.word in ("this", "that", "there") or "wh-subject" in clause.flags:
        return False
    located = any("prep" in m.features or m.word in ("here", "there") for m in clause.children("mod"))
    definite = subject.features.get("det") == "def" or subject.tag == "NNP" or subject.child("poss") is not None
    asked = any(phrase.word in ("where", "how", "when") for phrase in clause.children("wh"))
    return not (definite and located) and not asked


def _places(child: Vertex, clause: Vertex, front: int) -> Range:
    """`front` is the earliest place open to a modifier."""
    role, features = child.role, child.features
    if role in ("subj", "iobj") and "prep" in features:
        return at(Place.OBJECT + 1) if role == "iobj" else (Place.OBJECT + 2, Place.END)
    if role == "comp" or "site" in child.flags:
        return ANYWHERE if "quote" in features and front == Place.START else at(Place.COMPLEMENT)
    if role in _ARGUMENTS:
        return at(_ARGUMENTS[role])
    if role in ("rel", "appos"):
        return Place.COMPLEMENT + 1, Place.END
    bare = child.kind == "word" and role == "mod" and not features and all(t.kind == "gap" for _, t in child.edges)
    if "particle" in child.flags or (bare and (child.word in PARTICLES or child.edges)):
        child.flags.add("particle")
        after_object = dependents.is_pronoun(clause.child("obj")) and "voice" not in clause.features
        return (Place.OBJECT + 1, Place.END) if after_object else AFTER_HEAD
    if bare and child.word in POSTVERBAL:
        return AFTER_HEAD
    if bare and child.word in ("never", "always", "seldom", "rarely", "hardly", "scarcely", "barely"):
        return Place.SUBJECT + 1, Place.PREDICATE - 1 if clause.word == "be" else Place.HEAD - 1
    if bare and child.word in COORDINATORS and front != Place.WH + 1:
        return at(Place.START)
    return Place.START if bare and front == _INTRODUCED and child.word in FOCUSING else front, Place.END


def keep_clear(clause: Vertex, found: list[Slot]) -> None:
    """Rule out orders that would mislead a reader, however likely their words."""
    parts = {slot: slot.phrase for slot in found if slot.phrase}
    modifiers = {slot: phrase.vertex for slot, phrase in parts.items() if slot.name == "mod"}
    if any("site" in phrase.vertex.flags for phrase in parts.values()):
        for slot, modifier in modifiers.items():  # after the clause, "with sadness" would seem to belong to it
            light = modifier.first().kind != "clause" and parts[slot].length <= _SHORT_MODIFIER
            if light and "aside" not in modifier.features:
                slot.latest = max(slot.earliest, min(slot.latest, Place.COMPLEMENT - 1))
    settings_only = all(modifier.features.get("prep", "in") in SETTINGS for modifier in modifiers.values())
    for slot, phrase in parts.items():
        agent = slot.name == "subj" and "voice" in clause.features and settings_only
        short = slot.earliest > Place.HEAD and phrase.length <= _SHORT_OBJECT
        slot.tight = short and (agent or slot.name in ("obj", "iobj"))
    if any(slot.tight for slot in parts):
        for slot, modifier in modifiers.items():
            slot.tight = "particle" in modifier.flags
