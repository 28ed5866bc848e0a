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


class Progress(NamedTuple):
    """`left` numbers the slots still to say. `previous` is the last one that had any words."""

    left: tuple[int, ...]
    previous: Slot | None = None
    stage: Stage = Stage.EMPTY

    def ready(self, slots: list[Slot]) -> list[int]:
        limit = min([slots[index].latest for index in self.left])
        ready = [index for index in self.left if slots[index].earliest <= limit]
        if self.previous and self.previous.tight:
            return [index for index in ready if slots[index].tight] or ready
        return ready

    def rule(self, phrase: Phrase, slot: Slot, words: Words) -> Mark:
        """Punctuation borders on adjuncts and members; it never parts a subject, verb and object."""
        previous, vertex = self.previous, phrase.vertex
        if not words or previous is None or previous.name in _BINDING:
            return Mark.NONE
        if slot.mark != Mark.ANY or slot.name in _ADJUNCTS:
            return slot.mark
        if vertex.kind == "coordination" and slot.name == "head":
            return (
                Mark.ANY
                if len(vertex.members()) > 2 or vertex.first().kind == "clause" or vertex.word == "but"
                else Mark.NONE
            )
        attribute = vertex.kind != "clause" and previous.name == "mod" and previous.earliest > Place.START
        return Mark.ANY if self.stage == Stage.PREAMBLE and not attribute else Mark.NONE

    def after(self, slots: list[Slot], index: int, words: Words) -> "Progress":
        return self.after_saying(slots[index], tuple([other for other in self.left if other != index]), words)

    def after_saying(self, slot: Slot, left: tuple[int, ...], words: Words) -> "Progress":
        if not words:
            return Progress(left, self.previous, self.stage)
        opens = slot.name in _ADJUNCTS or slot.name in _INTRODUCERS
        stage = Stage.AFTER_HEAD if slot.name == "head" else Stage.PREAMBLE if opens else Stage.BEFORE_HEAD
        return Progress(left, slot, max(stage, self.stage))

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
