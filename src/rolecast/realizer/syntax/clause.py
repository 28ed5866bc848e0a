"""A clause's slots."""

from rolecast.english.conjunctions import COORDINATORS
from rolecast.english.determiners import CORRELATIVES
from rolecast.english.modifiers import FOCUSING, INVERTING, POSTVERBAL, PREVERBAL
from rolecast.english.prepositions import BARE_PLACES, NEVER_ADVERBS, PARTICLES, SETTINGS
from rolecast.english.verb_classes import GERUND, OBJECT_AS_SUBJECT
from rolecast.realizer.graph import Vertex
from rolecast.realizer.syntax import dependents, nominal, relative, tag_question, verb_group, wording
from rolecast.realizer.syntax.agreement import referent
from rolecast.realizer.syntax.slots import AFTER_HEAD, ANYWHERE, Mark, Place, Range, Slot, at, fixed, spell
from rolecast.realizer.word_facts import Lexicon

_SHORT_OBJECT, _SHORT_MODIFIER = 4, 6  # words; longer ones may be put off
_ARGUMENTS = {"iobj": Place.INDIRECT, "obj": Place.OBJECT, "pred": Place.PREDICATE, "wh": Place.WH}
_INTRODUCED = Place.MARKER + 3


def slots(clause: Vertex, lexicon: Lexicon) -> list[Slot]:
    found = _addressee(clause)
    subject, fronted = clause.subject(), _fronted(clause)
    dummy, place = _subject(clause, subject) if subject and subject.kind != "gap" else ("", None)
    dummy = "it" if not subject and dependents.needs_it(clause) else dummy
    if dummy:
        found.append(fixed("dummy", Place.SUBJECT, spell(dummy, "EX" if dummy == "there" else "PRP"), lemma=dummy))
    agreeing = None if dummy == "it" else _agreeing(clause, subject)
    found += verb_group.slots(clause, agreeing, bool(place or dummy), lexicon)
    if clause.wording.get("mood") == "tag":
        found.append(
            tag_question.slot(clause, agreeing, "there" if subject and subject.word == "there" else dummy, lexicon)
        )
    if relativizers := relative.relativizers(clause, lexicon):
        found.append(fixed("relativizer", Place.WH, *relativizers))
    embedded = not verb_group.is_direct(clause)
    if embedded and clause.features.get("mood") == "question" and not clause.flags & {"wh", "shares-subject"}:
        clause.features.setdefault("conj", "whether")

    front: int = _INTRODUCED if clause.features.keys() & {"conj", "prep"} or "that" in clause.flags else Place.START
    if relativizers or "relative site" in clause.flags or (embedded and "wh" in clause.flags):
        front = (Place.SUBJECT if "wh-subject" in clause.flags else Place.WH) + 1
    for _, child in clause.edges:
        if child.kind != "gap" and not wording.is_elided(child, clause):
            dependents.prepare(child, clause)
            places = place if place and child is subject else _places(child, clause, front)
            found.append(dependents.slot(child, clause, places))
    if fronted:
        _bring_forward(found, clause, front)
    return found


def _agreeing(clause: Vertex, subject: Vertex | None) -> Vertex | None:
    """In "there seem to be cats", the verb agrees with the cats."""
    if not subject or referent(subject).word != "there":
        return subject
    lowest = clause
    while below := lowest.child("comp"):
        lowest = below
    return lowest.child("pred") or clause.child("pred") or subject


def _fronted(clause: Vertex) -> list[Vertex]:
    """The phrases asked for at the front. Settles the inversion that they bring, or that needs one of them."""
    subject = clause.subject()
    fronted = [child for _, child in clause.edges if child.wording and child.asks("fronted") and child is not subject]
    if any(map(inverts, fronted)):
        clause.wording.setdefault("inversion", "auxiliary")
    inversion = clause.wording.get("inversion", "none")
    if inversion == "auxiliary" and clause.features.get("conj") == "if":  # "had I known"
        del clause.features["conj"]
    elif inversion != "none" and not fronted and "mood" not in clause.features and "wh" not in clause.flags:
        phrases = [child for child in clause.children("pred", "mod") if child.kind != "gap"]
        if inversion == "verb":
            fronted = [c for c in phrases if c.role == "pred" or "prep" in c.features or c.word in BARE_PLACES][:1]
        else:
            fronted = [c for c in phrases if inverts(c) or c.word == "so"][:1]
        for phrase in fronted:
            phrase.wording["fronted"] = "+"
    return fronted


def inverts(phrase: Vertex) -> bool:
    """*Never*, *under no circumstances*, *only then*."""
    inside = {modifier.word for modifier in phrase.children("mod")}
    inside |= {phrase.features.get(name, "").partition(" ")[0] for name in ("prep", "conj")}
    return phrase.role in ("mod", "") and (phrase.word in INVERTING or not inside.isdisjoint(("no", "only")))


def _bring_forward(found: list[Slot], clause: Vertex, front: int) -> None:
    """Before the subject; and with inversion, right before the verb."""
    inverted = clause.wording.get("inversion", "none") != "none"
    for slot in found:
        if slot.dependent and slot.dependent.asks("fronted") and slot.dependent is not clause.subject():
            slot.earliest, slot.latest = max(front, Place.START + 1), max(front, Place.WH - 1)  # after "but"
            slot.mark, slot.closed = Mark.ANY, slot.closed and not inverted
        elif inverted and slot.name in ("head", "aux"):
            slot.mark = Mark.NONE


def _addressee(clause: Vertex) -> list[Slot]:
    """An imperative leaves *you* unsaid, and says *we* as *let's*."""
    subject = clause.subject()
    if clause.features.get("mood") != "imperative" or not subject or not dependents.is_pronoun(subject):
        return []
    if subject.word in ("you", "we"):
        clause.edges.remove((subject.role, subject))
    if subject.word != "we":
        return []
    clause.flags.add("let's")
    negation = spell("not", "RB") if clause.features.pop("polarity", None) else ()
    return [fixed("let", Place.SUBJECT, (("let", "VB"), ("'s", "PRP"), *negation))]


def _subject(clause: Vertex, subject: Vertex) -> tuple[str, Range]:
    """The dummy word that takes the subject's place, if any, and where the subject goes."""
    first, features, whole = subject.first(), clause.features, clause.outermost()
    verbal = first.kind == "clause" and "quote" not in subject.features and "wh" not in first.flags
    if clause.wording.get("inversion") == "verb":
        _nominative(subject)
        return "", at(Place.PREDICATE + 1)
    if (first.kind == "clause" and subject.wording.get("fronted") == "-") or (
        verbal
        and not subject.asks("fronted")
        and first.wording.get("nonfinite") != "participle"
        and ("finite" in first.flags or not first.features.keys() & {"progressive", "prep"})
    ):
        subject.flags.add("extraposed")
        return "it", at(Place.COMPLEMENT)
    if _is_existential(clause, first):
        return "there", at(Place.INDIRECT)
    if "finite" in clause.flags:
        _nominative(subject)
        if verbal and "finite" in first.flags and "conj" not in first.features:
            subject.flags.add("that")
        reports = any(map(dependents.is_speech, clause.children("comp")))
        if reports and subject.tag != "PRP" and features.keys() == {"tense"} and features["tense"] != "future":
            return "", (Place.SUBJECT, Place.INDIRECT)  # "…," said the baker
    else:
        matrix = whole.parent.word if whole.parent and whole.parent.kind == "clause" and whole.role == "comp" else ""
        participle = (features.keys() | whole.features.keys()) & {"prep", "conj", "progressive"} or (
            "voice" in features and not matrix
        )
        participle = participle or ("perfect" in features and whole.role == "mod") or "ellipsis" in clause.wording
        if "nonfinite" in clause.wording:
            participle = clause.wording["nonfinite"] != "infinitive"
        if (
            not participle
            and features.get("conj") not in ("with", "without")
            and matrix not in OBJECT_AS_SUBJECT | GERUND
        ):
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
    if (
        "ellipsis" in clause.wording
        or subject.tag == "PRP"
        or subject.word in ("this", "that", "there")
        or "wh-subject" in clause.flags
    ):
        return False
    located = any("prep" in m.features or m.word in ("here", "there") for m in clause.children("mod"))
    named = subject.tag == "NNP" and not subject.features.keys() & {"num", "det"}
    definite = subject.features.get("det") == "def" or named or subject.child("poss") is not None
    asked = any(phrase.word in ("where", "how", "when") for phrase in clause.children("wh"))
    return not (definite and located) and not asked


def _places(child: Vertex, clause: Vertex, front: int) -> Range:
    """`front` is the earliest place open to a modifier."""
    role, features = child.role, child.features
    if role in ("subj", "iobj") and "prep" in features:
        fixed_order = role == "iobj" or "ordered" in clause.flags
        place = Place.OBJECT + (2 if role == "iobj" else 3)
        return place, place if fixed_order else Place.END
    if role == "comp" or "site" in child.flags:
        return ANYWHERE if "quote" in features and front == Place.START else at(Place.COMPLEMENT)
    if role in _ARGUMENTS:
        return at(_ARGUMENTS[role])
    if role in ("rel", "appos"):
        return Place.COMPLEMENT + 1, Place.END
    if role == "poss":  # "his leaving"
        nominal.genitive(child)
        return at(Place.SUBJECT - 1)
    if child.turn > 0:
        return at(Place.COMPLEMENT + child.turn)
    if child.turn < 0 and child.word not in PREVERBAL:
        return at(Place.HEAD - 1)
    earliest, latest = _modifier_places(child, clause, front)
    return (
        max(earliest, Place.SUBJECT + 1) if child.wording.get("fronted") == "-" and latest > Place.SUBJECT else earliest
    ), latest


def _modifier_places(child: Vertex, clause: Vertex, front: int) -> Range:
    bare = child.kind == "word" and child.role == "mod" and not child.features
    if not bare or any(target.kind != "gap" for _, target in child.edges):
        return front, Place.END
    if "stranded" in child.flags or child.edges or child.word in NEVER_ADVERBS:  # a preposition without its noun
        child.flags.add("particle")
        return Place.PREDICATE + 1, Place.COMPLEMENT + 1
    if "particle" in child.flags or child.word in PARTICLES:
        child.flags.add("particle")
        return _particle_places(clause)
    before_predicate = Place.INDIRECT - 1 if clause.word == "be" else Place.HEAD - 1
    if scope := child.wording.get("scope", "inside" if child.word == "ever" and "polarity" in clause.features else ""):
        after_not = Place.HEAD + 1 if clause.word == "be" else Place.AUXILIARY + 3
        return (after_not, before_predicate) if scope == "inside" else (Place.SUBJECT + 1, Place.NOT - 1)
    if child.word in POSTVERBAL or (child.word == "yet" and clause.features.keys() & {"polarity", "mood"}):
        return AFTER_HEAD if child.word != "yet" else (Place.AUXILIARY + 3, Place.END)
    if child.word in CORRELATIVES and clause.role == "op1" and clause.subject():  # "must either stay or go"
        return at(before_predicate)
    if child.word in PREVERBAL or child.word == "not only":
        after_not = Place.AUXILIARY + 3 if "polarity" in clause.features else Place.SUBJECT + 1
        return after_not, before_predicate
    if child.word.endswith("ly") and clause.features.get("mood") == "question":
        return Place.SUBJECT + 1, Place.END
    if child.word in COORDINATORS and front != Place.WH + 1:
        return at(Place.START)
    return Place.START if front == _INTRODUCED and child.word in FOCUSING else front, Place.END


def _particle_places(clause: Vertex) -> Range:
    """Before or after the object; but always after a pronoun."""
    asked = clause.wording.get("particle")
    pronoun = dependents.is_pronoun(clause.child("obj")) and "voice" not in clause.features
    last = Place.OBJECT + 1 if asked or "ordered" in clause.flags else Place.END
    if pronoun or asked == "split":
        return Place.OBJECT + 1, last
    return Place.HEAD + 1, Place.OBJECT - 1 if asked else last


def keep_clear(clause: Vertex, found: list[Slot]) -> None:
    """Rule out orders that would mislead a reader, however likely their words."""
    if "ordered" in clause.flags:
        return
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
