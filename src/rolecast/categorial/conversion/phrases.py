"""Binary phrases that know only what their arguments are. Given its own category, each hands its parts theirs.

This is Hockenmaier and Steedman's (2007) procedure. A gap adds an argument to every category between it and its filler.
"""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from rolecast.categorial.bank import notation, steps
from rolecast.categorial.bank.constituent import GLUE_RULE, Constituent
from rolecast.categorial.bank.notation import BACKWARD, CONJUNCT, FORWARD, GLUE, featureless, functor, split

MAX_MODIFIED_ATOMS = 8  # each modifier of a modifier doubles the category; past this size, it is glued
_CLOSING, _OPENING = ("RRB", "RQU"), ("LRB", "LQU")

Marks = list[str]  # the category of each punctuation mark in the sentence


class Result(NamedTuple):
    part: Constituent
    gap: str = ""  # the category of a gap in it that is not yet filled


class Phrase(Protocol):
    def derive(self, category: str, marks: Marks) -> Result: ...


@dataclass(slots=True)
class Token:
    index: int

    def derive(self, category: str, marks: Marks) -> Result:
        return Result(Constituent(category, self.index, self.index + 1))


@dataclass(slots=True)
class WithArgument:
    head: Phrase
    slash: str
    argument: Phrase
    category: str  # the argument's
    determines: bool = False  # a determiner is the functor, but its noun is the head

    def derive(self, category: str, marks: Marks) -> Result:
        result = "NP[nb]" if self.determines and category == "NP" else category
        head, head_gap = self.head.derive(functor(result, self.slash, self.category), marks)
        argument, gap = self.argument.derive(self.category, marks)
        if head_gap and not gap:
            argument = _raised(argument, featureless(category), self.slash)
        parent = _lacking(category, head_gap or gap)
        if self.slash == FORWARD:
            return Result(_joined(head, argument, parent, int(result != category), marks), head_gap or gap)
        return Result(_joined(argument, head, parent, 1, marks, marks_go_left=True), head_gap or gap)


@dataclass(slots=True)
class WithAdjunct:
    head: Phrase
    slash: str  # the adjunct's: forward if it comes first
    adjunct: Phrase
    sentential: bool = False  # it is S/S even where the clause has no subject

    def derive(self, category: str, marks: Marks) -> Result:
        head, head_gap = self.head.derive(category, marks)
        modified = "S" if self.sentential and category.startswith("S[") else notation.modified(category)
        too_deep = len(notation.atoms(modified)) > MAX_MODIFIED_ATOMS
        adjunct, gap = self.adjunct.derive("NP" if too_deep else functor(modified, self.slash, modified), marks)
        if gap and not head_gap and self.slash == BACKWARD:
            head = _raised(head, modified, BACKWARD, sought=modified)
        parent = _lacking(category, head_gap or gap)
        if self.slash == FORWARD:
            return Result(_joined(adjunct, head, parent, 1, marks), head_gap or gap)
        return Result(_joined(head, adjunct, parent, 0, marks), head_gap or gap)


@dataclass(slots=True)
class Coordination:
    first: Phrase
    conjunction: Phrase | int  # a word, or the position of a comma or the like
    second: Phrase
    category: str = ""  # the second's, where the two are unlike

    def derive(self, category: str, marks: Marks) -> Result:
        first, gap = self.first.derive(category, marks)
        second, second_gap = self.second.derive(self.category or category, marks)
        if isinstance(self.conjunction, int):
            conjunction = _mark(self.conjunction, marks)
        else:
            conjunction = self.conjunction.derive("conj", marks).part
        tail = _joined(conjunction, second, _lacking(category, second_gap) + CONJUNCT, 1, marks)
        return Result(_joined(first, tail, first.category, 0, marks, marks_go_left=False), gap)


@dataclass(slots=True)
class Changed:
    """A phrase that keeps its own category, and becomes what is asked for by a unary rule."""

    phrase: Phrase
    category: str

    def derive(self, category: str, marks: Marks) -> Result:
        part, gap = self.phrase.derive(self.category, marks)
        parent = _lacking(category, gap)
        if part.category == parent:
            return Result(part, gap)
        if rule := steps.unary_rule(part.category, parent):
            return Result(Constituent(parent, part.start, part.stop, rule, (part,)), gap)
        return Result(_loose(part))


@dataclass(slots=True)
class WithGap:
    """A head whose next argument has been extracted."""

    head: Phrase
    category: str

    def derive(self, category: str, marks: Marks) -> Result:
        return Result(self.head.derive(functor(category, FORWARD, self.category), marks).part, self.category)


@dataclass(slots=True)
class Lacking:
    """The phrase at which a gap is filled. Its category, such as S[dcl]/NP, names the gap."""

    phrase: Phrase

    def derive(self, category: str, marks: Marks) -> Result:
        return Result(self.phrase.derive(split(category)[0], marks).part)


@dataclass(slots=True)
class WithTopic:
    topic: Phrase
    category: str
    clause: Phrase

    def derive(self, category: str, marks: Marks) -> Result:
        topic, clause = self.topic.derive(self.category, marks).part, self.clause.derive(category, marks).part
        result = featureless(category)
        raised = functor(result, FORWARD, functor(result, FORWARD, self.category))
        topic = Constituent(raised, topic.start, topic.stop, ">T", (topic,))
        return Result(_joined(topic, clause, category, 1, marks))


@dataclass(slots=True)
class WithLoosePiece:
    """A piece that has no place in the grammar, such as a false start."""

    head: Phrase
    piece: Phrase
    category: str

    def derive(self, category: str, marks: Marks) -> Result:
        head, gap = self.head.derive(category, marks)
        piece = _loose(self.piece.derive(self.category, marks).part)
        pair = (head, piece) if head.start < piece.start else (piece, head)
        return Result(_joined(*pair, head.category, pair.index(head), marks), gap)


def whole(phrase: Phrase, category: str, marks: Marks, start: int, stop: int) -> Constituent:
    """The derivation of a sentence, with the punctuation at both its ends."""
    return _absorbing(phrase.derive(category, marks).part, start, stop, marks)


def glued(left: Constituent, right: Constituent, category: str, head: int) -> Constituent:
    """Join what no rule joins. Unless one of the two is marked as loose already, the one that isn't the head is."""
    if GLUE not in (left.category, right.category):
        left, right = (_loose(left), right) if head else (left, _loose(right))
    return Constituent(category, left.start, right.stop, GLUE_RULE, (left, right), head)


def _loose(part: Constituent) -> Constituent:
    return part if part.category == GLUE else Constituent(GLUE, part.start, part.stop, GLUE_RULE, (part,))


def _lacking(category: str, gap: str) -> str:
    return functor(category, FORWARD, gap) if gap else category


def _raised(part: Constituent, result: str, slash: str, sought: str = "") -> Constituent:
    """Type raising, over the functor that seeks it with `slash`."""
    seeker = functor(result, slash, sought or part.category)
    category = functor(result, FORWARD if slash == BACKWARD else BACKWARD, seeker)
    rule = steps.unary_rule(part.category, category)
    return Constituent(category, part.start, part.stop, rule, (part,)) if rule else part


def _mark(index: int, marks: Marks) -> Constituent:
    return Constituent(marks[index], index, index + 1)


def _absorbing(part: Constituent, start: int, stop: int, marks: Marks) -> Constituent:
    """The part, with the punctuation that extends it to `start` and `stop`."""
    for index in reversed(range(start, part.start)):
        part = Constituent(part.category, index, part.stop, steps.ABSORPTION, (_mark(index, marks), part), 1)
    for index in range(part.stop, stop):
        part = Constituent(part.category, part.start, index + 1, steps.ABSORPTION, (part, _mark(index, marks)))
    return part


def _joined(
    left: Constituent, right: Constituent, category: str, head: int, marks: Marks, marks_go_left: bool | None = None
) -> Constituent:
    """One checked step. Brackets and quotes between the two go with what they enclose, other marks with the head."""
    if left.stop < right.start:
        between = range(left.stop, right.start)
        cut = right.start if (not head if marks_go_left is None else marks_go_left) else left.stop
        cut = min([cut, *(index for index in between if marks[index] in _OPENING)])
        cut = max([cut, *(index + 1 for index in between if marks[index] in _CLOSING)])
        left, right = _absorbing(left, left.start, cut, marks), _absorbing(right, cut, right.stop, marks)
    rule = steps.binary_rule(left.category, right.category, category)
    if rule is None or GLUE in (left.category, right.category):
        return glued(left, right, category, head)
    return Constituent(category, left.start, right.stop, rule, (left, right), head)
