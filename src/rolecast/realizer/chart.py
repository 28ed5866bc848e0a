"""The bottom-up search. Each phrase gets a beam of orders, built from the best orders of its dependents."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rolecast.ranking.language import END, START, LanguageModels, Word
from rolecast.realizer import cues, network
from rolecast.realizer.lexicon import Lexicon
from rolecast.realizer.network import COMMA, MARKS, Floats, Network
from rolecast.realizer.syntax.slots import Mark, Phrase, Slot, Words

MAX_OPEN = 16  # slots weighed at one step; a phrase with more is ordered in batches, and flagged
_A = ("a", "DT")
_OPENERS = ("``", "-LRB-")
_ALLOWED = {Mark.ANY: range(6), Mark.NONE: (0,), Mark.SOME: (1, 3, 4, 5), Mark.STRONG: (3, 4, 5)}
MASKS = np.array([[0 if mark in _ALLOWED[rule] else -1e9 for mark in range(len(MARKS))] for rule in Mark], np.float32)


@dataclass(frozen=True)
class Settings:
    """Scores are natural logarithms of the network's probabilities, plus `lm_weight` times those of the models."""

    beam: int = 6
    kept: int = 4  # orders of a dependent
    final: int = 16  # orders of the whole sentence
    margin: float = 7.0  # how far below the best a hypothesis may fall
    lm_weight: float = 0.8
    word_bonus: float = 1.5  # offsets the language models' liking for fewer words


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


class _Partial(NamedTuple):
    item: Item
    left: tuple[int, ...]  # slots not yet said
    remaining: Floats
    previous: int
    stage: int
    mark: int


def open_slots(slots: list[Slot], left: tuple[int, ...], after_tight: bool) -> list[int]:
    """The slots that may come next."""
    limit = min([slots[index].latest for index in left])
    ready = [index for index in left if slots[index].earliest <= limit]
    return (after_tight and [index for index in ready if slots[index].tight]) or ready


def mark_rule(slot: Slot, words: Words, before: Words) -> Mark:
    return slot.mark if words and before and before[-1][1] not in _OPENERS else Mark.NONE


class Chart:
    """The search for one form. `crowded` is set if some phrase had too many free slots to weigh them all."""

    def __init__(self, model: Network, lms: LanguageModels, lexicon: Lexicon, settings: Settings) -> None:
        self.model, self.lms, self.lexicon, self.settings = model, lms, lexicon, settings
        self.crowded = False

    def _join(self, before: Words, words: Words, root: bool) -> float:
        """The language models' score for the first two words, the only ones that a new neighbour affects."""
        step = self.lms.step
        first, second = (None, START if root else None, *before[-2:])[-2:]
        if second == _A and self.lexicon.article(words[0][0]) == "an":
            second = ("an", "DT")
        score = step(first, second, words[0])[3]
        return score + step(second, words[0], words[1])[3] if len(words) > 1 else score

    def _fillers(self, slot: Slot) -> list[list[tuple[float, Words, Item | None]]]:
        """For each option, what can fill it, scored so that slots said early and late compete fairly."""
        settings = self.settings
        if slot.phrase:
            items = self.search(slot.phrase)
            alone = [item.score - settings.lm_weight * self._join((), item.words, False) for item in items]
            return [[(score - items[0].score, item.words, item) for score, item in zip(alone, items, strict=True)]]
        usual = max(slot.options, key=len)
        base = self._join((), usual, False) + settings.word_bonus * min(len(usual), 2)
        return [[(settings.lm_weight * (settings.word_bonus * min(len(w), 2) - base), w, None)] for w in slot.options]

    def search(self, phrase: Phrase) -> list[Item]:
        """The phrase's best orders, best first. Their scores are comparable only with each other."""
        slots, settings, root = phrase.slots, self.settings, phrase.vertex.parent is None
        if len(slots) == 1 and len(slots[0].options) == 1:
            words = slots[0].options[0]
            return [Item(0.0, 0.0, words, (Step(slots[0], None, words, None),), False)]
        fillers, owners, options, rows_of = [], [], [], []
        for index, slot in enumerate(slots):
            found = self._fillers(slot)
            rows_of.append(range(len(fillers), len(fillers) + len(found)))
            fillers += found
            owners += [index] * len(found)
            options += cues.of_options(slot)
        encoded = self.model.encode(cues.of_phrase(phrase), options)
        previous = np.vstack([encoded.previous, np.zeros_like(encoded.phrase)])
        states = self.model.weights["state"]
        remaining = encoded.phrase + encoded.remaining[[rows[0] for rows in rows_of]].sum(0)
        beam = [_Partial(Item(0.0, 0.0, (), (), False), tuple(range(len(slots))), remaining, -1, 0, 0)]
        joins, nominal = phrase.vertex.kind == "coordination", phrase.vertex.first().kind != "clause"

        for count in range(len(slots), 0, -1):
            rows, sources, rules, starts = [], [], [], []
            for number, partial in enumerate(beam):
                ready = open_slots(slots, partial.left, partial.previous >= 0 and slots[owners[partial.previous]].tight)
                if len(ready) > MAX_OPEN:
                    self.crowded, ready = True, sorted(ready, key=lambda index: slots[index].latest)[:MAX_OPEN]
                starts.append(len(rows))
                for index in ready:
                    for row in rows_of[index]:
                        rows.append(row)
                        sources.append(number)
                        rules.append(mark_rule(slots[index], fillers[row][0][1], partial.item.words))
            contexts = (
                np.array([partial.remaining for partial in beam]) + previous[[partial.previous for partial in beam]]
            )
            contexts += states[[network.state(partial.stage, partial.mark, count == 1) for partial in beam]]
            logits = self.model.logits(contexts[sources] + encoded.option[rows]).astype(np.float64) + MASKS[rules]
            logs = logits - np.logaddexp.reduceat(logits.ravel(), np.multiply(starts, len(MARKS)))[sources, None]
            totals = (logs + np.array([partial.item.score for partial in beam])[sources, None]).ravel()
            width = settings.final if root else settings.beam
            best = np.argsort(-totals, kind="stable")[: 2 * width]
            best = best[totals[best] > totals[best[0]] - settings.margin]

            moves = []
            for move in best.tolist():
                place, mark = divmod(move, len(MARKS))
                partial, row, log = beam[sources[place]], rows[place], logs.item(move)
                item, slot = partial.item, slots[owners[row]]
                said = MARKS[mark]
                if item.owes_comma and not said and fillers[row][0][1] and slot.name not in ("stop", "close", "'s"):
                    said = None if fillers[row][0][1][0][1] == "-LRB-" else MARKS[COMMA]
                before, score = item.words[-2:], item.score + log
                if said:
                    score += settings.lm_weight * (self._join(before, (said,), root) + settings.word_bonus)
                    before = (*before[-1:], said)
                for offset, words, inner in fillers[row]:
                    joined = self._join(before, words, root) if words else 0.0
                    if root and count == 1:
                        joined += self._join((*before, *words[-2:]), (END,), root)
                    moves.append(
                        (score + offset + settings.lm_weight * joined, log, partial, row, mark, said, words, inner)
                    )
            moves.sort(key=lambda move: -move[0])

            beam, seen = [], set()
            width = width if root or count > 1 else settings.kept
            for score, log, partial, row, mark, said, words, inner in moves:
                if len(beam) == width or score < moves[0][0] - settings.margin:
                    break
                item, index = partial.item, owners[row]
                slot, left = slots[index], tuple([other for other in partial.left if other != index])
                whole = (*item.words, said, *words) if said else item.words + words
                if (whole, left) in seen:
                    continue
                seen.add((whole, left))
                set_off = mark == COMMA and (slot.name == "rel" or (nominal and not joins and partial.stage == 2))
                set_off |= slot.closed and partial.stage < 2
                owes = set_off or (
                    inner.owes_comma if inner else item.owes_comma and (not words or slot.name == "stop")
                )
                owes |= item.owes_comma and not said and bool(words) and words[0][1] == "-LRB-"
                log += item.log_probability + (inner.log_probability if inner else 0.0)
                item = Item(score, log, whole, (*item.steps, Step(slot, said, words, inner)), owes)
                stage = 2 if slot.name == "head" else max(partial.stage, 1)
                beam.append(
                    _Partial(item, left, partial.remaining - encoded.remaining[rows_of[index][0]], row, stage, mark)
                )
        return [partial.item for partial in beam]
