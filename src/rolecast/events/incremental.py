"""Scoring a sentence word by word, from the words so far alone.

P(word | words so far) = Σ over its readings of  weight × P(lemma | its role, the members of its event so far)
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from rolecast.core.progress import counted
from rolecast.core.sentence import PLAIN
from rolecast.core.sharing import in_batches, in_processes
from rolecast.english.frequency import frequency
from rolecast.english.function_words import FUNCTION_WORDS
from rolecast.events.beginnings import Beginning, Reading, readings
from rolecast.events.model import EventModel, log_softmax, log_sum_exp
from rolecast.events.network import ABSENT
from rolecast.events.participants import DECIMALS
from rolecast.formats.files import StrPath
from rolecast.reader.reader import Reader

WINDOW = 20  # tokens; the beginning is read again at each word, so this keeps the time per word level
_BLOCK = 32
_SHARED = 10 * _BLOCK  # beginnings, or their readings, for a process to take at a time


class WordScore(NamedTuple):
    """`surprisal` is over all of the word's readings. The rest describe its plainest one."""

    verb: str | None  # None until the verb has come
    thematic: str
    surprisal: float  # bits
    entropy: float  # of the slot, in bits; NaN unless asked for
    known: bool  # whether the event model knows the word and its context


class _Slot(NamedTuple):
    log_p: float  # natural, of the word that fills it
    entropy: float
    known: bool


def incremental(
    sentences: Sequence[Sequence[str]], model: StrPath | None = None, entropy: bool = False
) -> list[list[WordScore | None]]:
    """For each token of each sentence: its score, or None if it is neither a verb nor the head of a participant."""
    beginnings = [[_beginning(forms, index) for index in range(len(forms))] for forms in sentences]
    distinct = list(dict.fromkeys(beginning for sentence in beginnings for beginning in sentence if beginning))
    read = counted(in_processes(partial(_readings, model), distinct, _SHARED), "words read", len(distinct))
    weighted = dict(zip(distinct, read, strict=True))
    needed = list(dict.fromkeys(reading for weights in weighted.values() for reading in weights))
    scored = in_processes(partial(_all_slots, model, entropy), needed, _SHARED)
    slots = dict(zip(needed, counted(scored, "readings scored", len(needed)), strict=True))
    scores = {beginning: _summed(weights, slots) for beginning, weights in weighted.items() if weights}
    return [[scores.get(beginning) for beginning in sentence] for sentence in beginnings]


def _beginning(forms: Sequence[str], index: int) -> Beginning:
    """Empty for a word that isn't worth the reading."""
    form = forms[index].translate(PLAIN)
    if not any(map(str.isalpha, form)) or form.lower() in FUNCTION_WORDS:
        return ()
    return tuple(forms[max(0, index + 1 - WINDOW) : index + 1])


def _readings(model: StrPath | None, beginnings: Iterable[Beginning]) -> Iterator[dict[Reading, float]]:
    return readings(list(beginnings), Reader.load(model))


def _all_slots(model: StrPath | None, entropy: bool, needed: Iterable[Reading]) -> Iterator[_Slot]:
    events = EventModel.load(model)
    return (slot for block in in_batches(needed, _BLOCK) for slot in _slots(block, events, entropy))


def _summed(weights: dict[Reading, float], slots: dict[Reading, _Slot]) -> WordScore:
    log_p = np.logaddexp.reduce([math.log(weight) + slots[reading].log_p for reading, weight in weights.items()])
    plainest = next(iter(weights))
    verb = plainest.lemma if plainest.role == "verb" else dict(plainest.context).get("verb")
    surprisal, entropy = (round(float(nats) / math.log(2), DECIMALS) for nats in (-log_p, slots[plainest].entropy))
    return WordScore(verb, plainest.role, surprisal, entropy, slots[plainest].known)


def _slots(block: Sequence[Reading], model: EventModel, entropy: bool) -> list[_Slot]:
    """Every product here has the same shape whatever is scored, so not even rounding depends on other words."""
    network, roles = model.network, [model.column(reading.role) for reading in block]
    contexts, guessed = model.contexts([dict(reading.context) for reading in block], lemmas=True)
    contexts[range(len(block)), roles], guessed[range(len(block)), roles] = ABSENT, False
    vectors = [network.slots(network.hidden(contexts[[n]]), np.array([role])) for n, role in enumerate(roles)]
    all_logits = network.filler_logits(np.concatenate(vectors + vectors[:1] * (_BLOCK - len(block))))
    slots = []
    for n, (reading, role) in enumerate(zip(block, roles, strict=True)):
        log_p = log_softmax(all_logits[[n]] * model.temperature[role] + model.bias[role])[0]
        entry = model.vocabulary.lemma(reading.lemma)
        of_word = float(log_p[list(entry.ids)].mean())
        if not entry.known:
            # Similar words stand in for it, but they are commoner. They tell only how much the context helps.
            without_context = model.bias[role, list(entry.ids)].mean() - log_sum_exp(model.bias[[role]])[0]
            of_word = min(0.0, of_word - float(without_context) + math.log(frequency(reading.lemma)))
        spread = -float((np.exp(log_p) * log_p).sum()) if entropy else math.nan
        slots.append(_Slot(of_word, spread, entry.known and not guessed[n].any()))
    return slots
