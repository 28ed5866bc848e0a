"""`:place` and `:scope phrase`, with which a form fixes the order of a word's dependents."""

from itertools import pairwise

from rolecast.realizer.syntax.slots import Place, Slot

_PARTICIPANTS = ("subj", "obj", "iobj")


def arrange(slots: list[Slot]) -> None:
    """Chain the slots that have a place to one another and to the head, stretching their ranges as far as needed."""
    _keep_outside_markers(slots)
    placed = {slot: place for slot in slots if (place := _place(slot))}
    if not placed:
        return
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


def _keep_outside_markers(slots: list[Slot]) -> None:
    """`:scope phrase` puts a modifier before the preposition or conjunction: "six months after", "all around"."""
    for slot in slots:
        if slot.dependent and slot.dependent.wording.get("scope") == "phrase":
            slot.earliest, slot.latest, slot.tight, slot.closed = Place.START, Place.MARKER - 2, False, False


def _place(slot: Slot) -> int:
    movable = slot.dependent and slot.name not in ("member", "wh", "poss")
    return int(slot.dependent.wording.get("place", 0)) if movable and slot.dependent else 0
