"""Drawing training samples: each member of an event is the target in turn, and the others are its context."""

from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from rolecast.events.network import ABSENT, Floats, Ids
from rolecast.training.events.settings import Settings

_CHUNK = 1_000_000

Batch = TypeVar("Batch", bound=tuple[Any, ...])  # a named tuple of arrays, with a row for each example


class Samples(NamedTuple):
    contexts: Ids
    roles: Ids
    words: Ids


def picked(batch: Batch, rows: object) -> Batch:
    return type(batch)(*(column[rows] for column in batch))


def some_rows(batch: Batch, count: int, rng: np.random.Generator) -> Batch:
    return picked(batch, rng.integers(len(batch[0]), size=count))


def every_sample(events: NDArray[np.integer]) -> Samples:
    """`events` has a row of word ids for each."""
    rows, roles = np.nonzero(events != ABSENT)
    contexts = events[rows].astype(np.int64)
    contexts[np.arange(len(rows)), roles] = ABSENT
    return Samples(contexts, roles, events[rows, roles].astype(np.int64))


def log_frequencies(counts: NDArray[np.float64]) -> Floats:
    """log P(word | role), smoothed towards the word's share of all roles, and towards every word alike."""
    overall = (counts.sum(0) + 1) / (counts.sum() + counts.shape[1])
    mass = np.maximum(np.count_nonzero(counts, axis=1), 1)[:, None]
    smoothed = counts + mass * (overall + 1 / counts.shape[1]) / 2
    return np.asarray(np.log(smoothed / smoothed.sum(1, keepdims=True)), np.float32)


class Sampler:
    def __init__(self, events: NDArray[np.int32], words: int, settings: Settings) -> None:
        self.events, self.settings, self.verb = events, settings, settings.roles.index("verb")
        self.counts = self._count(np.ones(words))
        share = self.counts.sum(0) / self.counts.sum() + 1e-12
        self.keep = np.minimum(np.sqrt(settings.subsample / share), 1) if settings.subsample else np.ones(words)
        # Events of the very commonest verbs (be, have, say) tell little about their participants.
        self.keep_event = np.minimum(4 * self.keep, 1)
        self.drawn_counts = self._count(self.keep_event) * self.keep

    def _count(self, by_verb: NDArray[np.float64]) -> NDArray[np.float64]:
        counts = np.zeros((self.events.shape[2], len(by_verb)))
        for first in range(0, len(self.events), _CHUNK):
            words = np.array(self.events[first : first + _CHUNK, 0])
            for role, column in enumerate(words.T):
                filled = column != ABSENT
                counts[role] += np.bincount(column[filled], by_verb[words[filled, self.verb]], len(by_verb))
        return counts

    def draw(self, rng: np.random.Generator) -> Samples:
        settings = self.settings
        enough = int(1.2 * settings.batch * len(self.events) / self.drawn_counts.sum()) + 1
        events = self.events[rng.integers(len(self.events), size=enough)]
        words = events[:, 0]
        chance = (words != ABSENT) * self.keep[words] * self.keep_event[words[:, self.verb], None]
        rows, roles = (found[: settings.batch] for found in np.nonzero(rng.random(words.shape) < chance))
        contexts, positions, samples = words[rows].astype(np.int64), events[rows, 1], np.arange(len(rows))
        targets, kind = contexts[samples, roles], rng.random(len(rows))[:, None]
        contexts[samples, roles] = ABSENT
        not_verb = np.arange(words.shape[1]) != self.verb
        contexts[(kind < settings.verb_alone) & not_verb & (roles != self.verb)[:, None]] = ABSENT
        contexts[(kind > 1 - settings.left_only) & (positions > positions[samples, roles][:, None])] = ABSENT
        return Samples(contexts, roles, targets)
