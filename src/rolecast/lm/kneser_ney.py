"""Estimating a trigram model: interpolated modified Kneser-Ney (Chen & Goodman 1998), pruned as it is counted.

A kept n-gram passes a count of 1 to the order below, and a pruned one its whole count (Kneser 1996).
Pruning afterwards would leave lower orders that were only ever meant for unseen n-grams.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from rolecast.lm.trigram import END, MARKERS, NEVER, START, UNKNOWN, Ids, Order, Trigram

Reals = NDArray[np.float64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Size:
    """The most that a model keeps. The bigrams inside kept trigrams are kept even past the limit."""

    words: int = 65_000
    bigrams: int = 10**9
    trigrams: int = 10**9


class Text:
    """Sentences as one stream of ids, at four bytes a word."""

    def __init__(self, sentences: Iterable[Iterable[str]] = ()) -> None:
        self.ids = defaultdict(count(len(MARKERS)).__next__, dict.fromkeys(MARKERS, UNKNOWN))
        self.stream = array("i")
        for sentence in sentences:
            self.add(sentence)

    def add(self, sentence: Iterable[str]) -> None:
        self.stream.extend([START, *map(self.ids.__getitem__, sentence), END])

    def encode(self, model: Trigram) -> Ids:
        """The stream in a model's ids."""
        return np.array([model.ids.get(word, UNKNOWN) for word in self.ids], np.int64).take(np.asarray(self.stream))


def estimate(text: Text, size: Size, part: Mask | None = None) -> Trigram:
    """A model of `text`, or of the whole sentences that `part` marks in its stream."""
    words, stream = _vocabulary(text, size.words, part)
    base = len(words)
    totals = np.bincount(stream, minlength=base).astype(np.float64)
    totals[START] = 0
    frequencies = (totals + 0.5) / (totals + 0.5).sum()

    pairs = stream[:-1] * base + stream[1:]
    keys2, raw2 = np.unique(pairs[stream[1:] != START], return_counts=True)
    inside = (stream[1:-1] != START) & (stream[2:] != START)
    keys3, counts3 = np.unique(pairs[:-1][inside] * base + stream[2:][inside], return_counts=True)
    contexts3, shorter3 = np.searchsorted(keys2, keys3 // base), np.searchsorted(keys2, keys3 % base**2)
    contexts2, shorter2 = np.divmod(keys2, base)

    kept3 = _best(_gains(counts3, contexts3, (raw2 / _sums(raw2, contexts2))[shorter3]), size.trigrams)
    counts2 = np.where(contexts2 == START, raw2, _passed_down(counts3, kept3, shorter3, len(keys2)))
    gains2 = _gains(counts2, contexts2, frequencies[shorter2])
    gains2[contexts3[kept3]] = gains2[shorter3[kept3]] = np.inf
    kept2 = _best(gains2, max(size.bigrams, int(np.isinf(gains2).sum())))
    counts1 = _passed_down(counts2, kept2, shorter2, base)

    p1, _ = _interpolate(counts1, counts1 > 0, np.zeros(base, np.int64), 1, np.full(base, 1 / (base - 1)))
    p2, backoffs1 = _interpolate(counts2, kept2, contexts2, base, p1[shorter2])
    p3, backoffs2 = _interpolate(counts3, kept3, contexts3, len(keys2), p2[shorter3])
    orders = [
        Order(np.arange(base), _log(p1), _log(backoffs1)),
        Order(keys2[kept2], _log(p2[kept2]), _log(backoffs2[kept2])),
        Order(keys3[kept3], _log(p3[kept3]), np.zeros(kept3.sum(), np.float32)),
    ]
    orders[0].scores[START] = NEVER
    return Trigram(words, orders, _log(frequencies))


def _vocabulary(text: Text, limit: int, part: Mask | None) -> tuple[list[str], Ids]:
    """The commonest words and the stream in their ids. Words seen once teach the model about unknown ones."""
    stream = np.asarray(text.stream) if part is None else np.asarray(text.stream)[part]
    counts, spellings = np.bincount(stream, minlength=len(text.ids)), list(text.ids)
    counts[: len(MARKERS)] = 0
    common = np.argsort(-counts, kind="stable")[: min(limit, int((counts > 1).sum()))]
    kept = np.concatenate([np.arange(len(MARKERS)), common])
    renumbered = np.full(len(counts), UNKNOWN)
    renumbered[kept] = np.arange(len(kept))
    return [spellings[index] for index in kept], renumbered[stream]


def _log(values: Reals) -> NDArray[np.float32]:
    return np.log10(values).astype(np.float32)


def _sums(counts: Ids, contexts: Ids) -> Reals:
    return np.bincount(contexts, counts)[contexts].astype(np.float64)


def _discounted(counts: Ids) -> Reals:
    """Counts less the discount for 1, 2, or 3 and more, which the counts of counts give."""
    n = np.bincount(np.minimum(counts, 5), minlength=6)[1:5]
    discounts = np.array([0.5, 1.0, 1.5])  # for a text too small or too regular to estimate them
    if n.all():
        k = np.arange(1, 4)
        estimated = k - (k + 1) * n[0] / (n[0] + 2 * n[1]) * n[1:] / n[:-1]
        discounts = np.where(estimated > 0, estimated, discounts)
    return np.asarray(counts - np.concatenate([[0.0], discounts])[np.minimum(counts, 3)], np.float64)


def _gains(counts: Ids, contexts: Ids, lower: Reals) -> Reals:
    """Roughly the log likelihood lost by pruning each n-gram (Seymore & Rosenfeld 1996)."""
    discounted = _discounted(counts)
    return discounted * np.log1p(discounted / _sums(counts, contexts) / lower)


def _best(gains: Reals, limit: int) -> Mask:
    if len(gains) <= limit:
        return np.ones(len(gains), bool)
    return gains > float(np.partition(gains, -limit - 1)[-limit - 1])


def _passed_down(counts: Ids, kept: Mask, shorter: Ids, size: int) -> Ids:
    return np.bincount(shorter, np.where(kept, 1, counts), size).astype(np.int64)


def _interpolate(counts: Ids, kept: Mask, contexts: Ids, size: int, lower: Reals) -> tuple[Reals, Reals]:
    """Each n-gram's probability, and each context's weight on the order below."""
    direct = np.where(kept, _discounted(counts), 0) / np.maximum(_sums(counts, contexts), 1)
    backoffs = 1.0 - np.bincount(contexts, direct, size).astype(np.float64)
    return direct + backoffs[contexts] * lower, backoffs
