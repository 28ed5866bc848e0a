"""The bottom-up search. Each phrase gets a beam of orders, built from the best orders of its dependents."""

from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from rolecast.lm.language import END, START, LanguageModels, Word
from rolecast.realizer import cues, ordering
from rolecast.realizer.ordering import COMMA, MARKS, MASKS, Encoded, Floats, Network
from rolecast.realizer.syntax.progress import Progress, Stage, mark_between, stage_after
from rolecast.realizer.syntax.slots import Mark, Phrase, Slot, Words
from rolecast.realizer.word_facts import Lexicon

MAX_OPEN = 16  # slots weighed at one step; a phrase with more is ordered in batches, and flagged
_EARLIEST = attrgetter("earliest")
_A, _AN = ("a", "DT"), ("an", "DT")


@dataclass(frozen=True)
class Settings:
    """A score is the network's natural log probability, plus `lm_weight` times the language models' score."""

    beam: int = 6
    kept: int = 4  # orders of a dependent
    final: int = 16  # orders of the whole sentence
    margin: float = 7.0  # how far below the best a hypothesis may fall
    lm_weight: float = 0.5
    word_bonus: float = 1.2  # offsets the language models' liking for fewer words


class Step(NamedTuple):
    slot: Slot
    mark: Word | None
    words: Words
    inner: "Item | None"


class Item(NamedTuple):
    """A phrase in one order. `owes_comma` if it ends in something set off, whose closing comma is still to come."""

    score: float
    log_probability: float
    words: Words
    steps: tuple[Step, ...]
    owes_comma: bool


class _Option(NamedTuple):
    """One way to fill a slot. A dependent is one option, with a filler for each of its orders."""

    slot: int
    fillers: list[tuple[float, Words, Item | None]]


class _Partial(NamedTuple):
    item: Item
    progress: Progress
    context: Floats  # the network's view of the phrase and of the slots left
    option: int = -1
    mark: int = 0


class _Move(NamedTuple):
    score: float
    log_probability: float
    source: _Partial
    option: int
    mark: int
    step: Step


class Chart:
    """The search for one form. `crowded` is set if some phrase had too many free slots to weigh them all."""

    def __init__(self, model: Network, lms: LanguageModels, lexicon: Lexicon, settings: Settings) -> None:
        self.model, self.lms, self.lexicon, self.settings = model, lms, lexicon, settings
        self.crowded = False

    def search(self, phrase: Phrase) -> list[Item]:
        """The phrase's best orders, best first. Their scores are comparable only with each other."""
        slots, settings, root = phrase.slots, self.settings, phrase.vertex.parent is None
        inner = {slot: self.search(slot.phrase) for slot in slots if slot.phrase}
        if only := _only_order(phrase, inner):
            return [only]
        options = [
            _Option(number, found)
            for number, slot in enumerate(slots)
            for found in self._fillers(slot, inner.get(slot))
        ]
        described, numbers = cues.of_slots(slots)
        encoded = self.model.encode(cues.of_phrase(phrase), described)
        context = encoded.phrase + encoded.remaining[[of_slot[0] for of_slot in numbers]].sum(0)
        beam = [_Partial(Item(0.0, 0.0, (), (), False), Progress(tuple(range(len(slots)))), context)]
        for count in range(len(slots), 0, -1):
            width = settings.final if root else settings.beam if count > 1 else settings.kept
            likely = self._likely(phrase, beam, options, numbers, encoded, 2 * width)
            moves = [move for choice in likely for move in self._moves(phrase, options, *choice)]
            moves.sort(key=lambda move: -move.score)
            found: dict[tuple[Words, tuple[int, ...]], _Partial] = {}
            for move in moves:
                if len(found) == width or move.score < moves[0].score - settings.margin:
                    break
                number = options[move.option].slot
                partial = _extend(phrase, move, number, encoded.remaining[numbers[number][0]])
                found.setdefault((partial.item.words, partial.progress.left), partial)
            beam = list(found.values())
        return [partial.item for partial in beam]

    def _join(self, before: Words, words: Words, root: bool = False) -> float:
        """The language models' share for the first two words, the only ones that a new neighbour affects."""
        step = self.lms.step
        first, second = (None, START if root else None, *before[-2:])[-2:]
        if second == _A and self.lexicon.article(words[0][0]) == "an":
            second = _AN
        score = step(first, second, words[0])[3] + (step(second, words[0], words[1])[3] if len(words) > 1 else 0.0)
        return self.settings.lm_weight * score

    def _fillers(self, slot: Slot, items: list[Item] | None) -> list[list[tuple[float, Words, Item | None]]]:
        """What can fill each option, less its score out of context, so that early and late slots compete fairly."""
        if items:
            return [[(item.score - items[0].score - self._join((), item.words), item.words, item) for item in items]]
        bonus, usual = self.settings.lm_weight * self.settings.word_bonus, max(slot.options, key=len)
        base = self._join((), usual) + bonus * len(usual[:2])
        return [[(bonus * len(words[:2]) - base, words, None)] for words in slot.options]

    def _likely(
        self,
        phrase: Phrase,
        beam: list[_Partial],
        options: list[_Option],
        numbers: list[range],
        encoded: Encoded,
        most: int,
    ) -> list[tuple[_Partial, int, int, float]]:
        """The continuations that the network alone likes best: an option, its mark, and their log probability."""
        slots = phrase.slots
        offered: list[int] = []
        sources, rules, starts = [], [], []
        for source, partial in enumerate(beam):
            ready = partial.progress.ready(slots)
            if len(ready) > MAX_OPEN:
                self.crowded, ready = True, sorted(ready, key=lambda number: slots[number].latest)[:MAX_OPEN]
            starts.append(len(offered) * len(MARKS))
            for number in ready:
                for option in numbers[number]:
                    offered.append(option)
                    sources.append(source)
                    rules.append(partial.progress.rule(phrase, slots[number], options[option].fillers[0][1]))
        contexts = (
            np.array([partial.context for partial in beam]) + encoded.previous[[partial.option for partial in beam]]
        )
        contexts += self.model.weights["state"][[ordering.state(partial.progress, partial.mark) for partial in beam]]
        logits = self.model.logits(contexts[sources] + encoded.option[offered]).astype(np.float64) + MASKS[rules]
        logs = logits - np.logaddexp.reduceat(logits.ravel(), starts)[sources, None]
        totals = (logs + np.array([partial.item.score for partial in beam])[sources, None]).ravel()
        best = np.argsort(-totals, kind="stable")[:most]
        best = best[totals[best] > totals[best[0]] - self.settings.margin]
        pairs = (divmod(move, len(MARKS)) for move in best.tolist())
        return [(beam[sources[row]], offered[row], mark, logs.item(row, mark)) for row, mark in pairs]

    def _moves(
        self, phrase: Phrase, options: list[_Option], source: _Partial, option: int, mark: int, log: float
    ) -> list[_Move]:
        item, (number, fillers), root = source.item, options[option], phrase.vertex.parent is None
        slot, said, opening = phrase.slots[number], MARKS[mark], fillers[0][1][:1]
        if item.owes_comma and not said and opening and opening[0][1] not in ("-LRB-", "-RRB-", "''", ".", "POS"):
            said = MARKS[COMMA]
        before, score, moves = item.words[-2:], item.score + log, []
        if said:
            score += self._join(before, (said,), root) + self.settings.lm_weight * self.settings.word_bonus
            before = (*before[-1:], said)
        for offset, words, inner in fillers:
            joined = self._join(before, words, root) if words else 0.0
            if root and len(source.progress.left) == 1:
                joined += self._join((*before, *words[-2:]), (END,), root)
            moves.append(_Move(score + offset + joined, log, source, option, mark, Step(slot, said, words, inner)))
        return moves


def _only_order(phrase: Phrase, inner: dict[Slot, list[Item]]) -> Item | None:
    """The phrase, if grammar leaves no choice of order, word or punctuation."""
    stage, previous, log_probability, latest = Stage.EMPTY, None, 0.0, -1
    said: Words = ()
    steps = []
    for slot in sorted(phrase.slots, key=_EARLIEST):
        items = inner.get(slot)
        if slot.earliest <= latest or slot.closed or len(items or slot.options) > 1 or (items and items[0].owes_comma):
            return None
        item = items[0] if items else None
        words, latest = item.words if item else slot.options[0], slot.latest
        if words:
            if previous and mark_between(previous, slot, phrase, stage) is not Mark.NONE:
                return None
            stage, previous, said = stage_after(slot, stage), slot, said + words
        steps.append(Step(slot, None, words, item))
        log_probability += item.log_probability if item else 0.0
    return Item(0.0, log_probability, said, tuple(steps), False)


def _extend(phrase: Phrase, move: _Move, number: int, said: Floats) -> _Partial:
    item, (_, mark, words, inner) = move.source.item, move.step
    progress = move.source.progress.after(phrase.slots, number, words)
    if item.owes_comma and not mark and (not words or words[0][1] in ("-LRB-", "''")):
        owes = True  # the comma waits until after the bracket or quotation mark
    else:
        owes = bool(words) and (
            progress.sets_off(phrase, move.mark == COMMA) or (inner is not None and inner.owes_comma)
        )
    log = item.log_probability + move.log_probability + (inner.log_probability if inner else 0.0)
    whole = (*item.words, mark, *words) if mark else item.words + words
    extended = Item(move.score, log, whole, (*item.steps, move.step), owes)
    return _Partial(extended, progress, move.source.context - said, move.option, move.mark)
