"""`:place` and `:scope phrase`, with which a form fixes the order of a word's dependents."""

from itertools import pairwise

from rolecast.realizer.syntax.slots import Place, Slot

_TIED = ("member", "wh", "poss")  # grammar leaves these no choice
_PARTICIPANTS = ("subj", "obj", "iobj")


def arrange(slots: list[Slot]) -> None:
    wordings = {slot: slot.dependent.wording for slot in slots if slot.dependent and slot.dependent.wording}
    for slot, wording in wordings.items():
        if wording.get("scope") == "phrase":  # before the preposition or conjunction: "six months after"
            slot.earliest, slot.latest, slot.tight, slot.closed = Place.START, Place.MARKER - 2, False, False
    placed = {slot: int(asked["place"]) for slot, asked in wordings.items() if "place" in asked}
    if placed:
        _chain({slot: place for slot, place in placed.items() if slot.name not in _TIED}, slots)


def _chain(placed: dict[Slot, int], slots: list[Slot]) -> None:
    """Make each slot follow the one before it, and stretch their ranges as far as that needs."""
    # The head of a coordination, for this purpose, is all its members.
    heads = [slot for slot in slots if slot.name == "member"] or [slot for slot in slots if slot.name == "head"]
    first, last = (heads[0].earliest, heads[-1].earliest) if heads else (Place.HEAD, Place.HEAD)
    ordered = sorted(placed, key=placed.__getitem__)
    # Grammar decides a participant's side of the verb, so that a form can still be made passive, or a question.
    before = [s for s in ordered if placed[s] < 0 and (s.name not in _PARTICIPANTS or s.earliest < first)]
    after = [s for s in ordered if placed[s] > 0 and (s.name not in _PARTICIPANTS or s.latest > last)]
    for slot in reversed(before):
        first = slot.earliest = min(slot.earliest, first)
    for slot in after:
        last = slot.earliest = max(slot.earliest, last)
        slot.latest = max(slot.latest, last)
    for earlier, later in pairwise([*before, *heads, *after]):
        later.follows = earlier
