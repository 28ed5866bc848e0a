"""How far a phrase has been said, and so which slots and which punctuation may come next."""

from enum import IntEnum
from typing import NamedTuple

from rolecast.realizer.syntax.slots import Mark, Phrase, Place, Slot, Words

_PERIPHERAL = frozenset({"parallel", "address", "topic", "appos"})
_ADJUNCTS = _PERIPHERAL | {"mod"}
_INTRODUCERS = frozenset({"open", "conj", "prep", "that", "relativizer"})
_BINDING = _INTRODUCERS | {"article", "poss", "to", "not"}


class Stage(IntEnum):
    EMPTY = 0
    PREAMBLE = 1  # only adjuncts and introducing words so far
    BEFORE_HEAD = 2
    AFTER_HEAD = 3


_STAGES = dict.fromkeys(_ADJUNCTS | _INTRODUCERS, Stage.PREAMBLE) | {"head": Stage.AFTER_HEAD}


def stage_after(slot: Slot, stage: Stage) -> Stage:
    reached = _STAGES.get(slot.name) or Stage.BEFORE_HEAD
    return reached if reached > stage else stage


def mark_between(previous: Slot, slot: Slot, phrase: Phrase, stage: Stage) -> Mark:
    """Punctuation borders on adjuncts and members; it never parts a subject, verb and object."""
    if previous.name in _BINDING:
        return Mark.NONE
    if slot.mark != Mark.ANY or slot.name in _ADJUNCTS:
        return slot.mark
    vertex = phrase.vertex
    if vertex.kind == "coordination" and slot.name == "head":
        long = len(vertex.members()) > 2 or vertex.first().kind == "clause" or vertex.word == "but"
        return Mark.ANY if long else Mark.NONE
    attribute = vertex.kind != "clause" and previous.name == "mod" and previous.earliest > Place.START
    return Mark.ANY if stage == Stage.PREAMBLE and not attribute else Mark.NONE


class Progress(NamedTuple):
    """`left` numbers the slots still to say. `previous` is the last one that had any words."""

    left: tuple[int, ...]
    previous: Slot | None = None
    stage: Stage = Stage.EMPTY

    def ready(self, slots: list[Slot]) -> list[int]:
        limit = min([slots[index].latest for index in self.left])
        ready = [index for index in self.left if slots[index].earliest <= limit]
        if any(slots[index].follows for index in ready):
            unsaid = {slots[index] for index in self.left}
            ready = [index for index in ready if slots[index].follows not in unsaid]
        if self.previous and self.previous.tight:
            return [index for index in ready if slots[index].tight] or ready
        return ready

    def rule(self, phrase: Phrase, slot: Slot, words: Words) -> Mark:
        return mark_between(self.previous, slot, phrase, self.stage) if words and self.previous else Mark.NONE

    def after(self, slots: list[Slot], index: int, words: Words) -> "Progress":
        slot, left = slots[index], tuple([other for other in self.left if other != index])
        return (
            Progress(left, slot, stage_after(slot, self.stage)) if words else Progress(left, self.previous, self.stage)
        )

    def sets_off(self, phrase: Phrase, comma: bool) -> bool:
        """Whether the slot just said, after a `comma` or not, needs a comma after it if anything follows."""
        slot, kind = self.previous, phrase.vertex.kind
        if slot is None or (slot.closed and self.stage < Stage.AFTER_HEAD):
            return slot is not None
        if not comma or slot.name not in (*_ADJUNCTS, "rel"):
            return False
        if kind != "clause" or slot.name == "rel":
            return (self.stage == Stage.AFTER_HEAD and kind != "coordination") or slot.name in ("rel", "appos")
        unfinished = any(
            phrase.slots[i].name not in _ADJUNCTS and phrase.slots[i].earliest < Place.END for i in self.left
        )
        return unfinished and self.stage > Stage.PREAMBLE
