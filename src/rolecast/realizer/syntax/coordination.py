"""A coordination's slots: its members in their order, with the coordinator before the last."""

from rolecast.english.determiners import CORRELATIVES
from rolecast.realizer.graph import Vertex
from rolecast.realizer.syntax import dependents, nominal
from rolecast.realizer.syntax.slots import ANYWHERE, Mark, Place, Slot, at, fixed, spell
from rolecast.realizer.word_facts import Lexicon


def slots(whole: Vertex, lexicon: Lexicon) -> list[Slot]:
    members, found = whole.members(), []
    last = Place.MEMBER + 2 * (len(members) - 1)
    for number, member in enumerate(members):
        if whole.features.get("num") == "pl" and member.kind == "word" and whole.word != "name":
            member.features.setdefault("num", "pl")
        slot = dependents.slot(member, whole, at(Place.MEMBER + 2 * number))
        listed = (member is not members[-1] or whole.word == "list") and whole.word != "name"
        if number:
            separator = Mark.SOME if whole.word == "list" else Mark.COMMA
            slot.mark = separator if listed and "aside" not in member.features else Mark.NONE
        slot.tight = True
        found.append(slot)
    if whole.word not in ("list", "name"):
        serial = whole.wording.get("serial")
        serial = None if serial == "+" and len(members) < 3 else serial
        mark = Mark.ANY if serial is None else Mark.COMMA if serial == "+" else Mark.NONE
        found.append(fixed("head", last - 1, spell(whole.word, "CC", whole.quoted), mark=mark))
    found += nominal.determiners(whole, lexicon)
    for role, child in whole.edges:
        if child.kind == "gap" or role.startswith("op") or role == "poss":
            continue
        dependents.prepare(child, whole)
        free = role in ("mod", "parallel", "topic", "address")
        if child.word in CORRELATIVES or (role == "mod" and child.tag == "JJ" and not child.edges):
            places = (Place.ARTICLE + 2 if child.tag == "JJ" else Place.START, Place.MEMBER - 4)
        elif free and (whole.first().kind == "clause" or not dependents.is_heavy(child)):
            places = ANYWHERE
        else:
            places = (last + 1, Place.END)
        found.append(dependents.slot(child, whole, places))
    return found
