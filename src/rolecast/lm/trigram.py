"""A back-off trigram model in sorted arrays. All probabilities are logarithms to base 10, as in ARPA files."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rolecast.core.errors import InputError
from rolecast.formats import arpa

Ids = NDArray[np.int64]
Floats = NDArray[np.float32]

MARKERS = ("<unk>", "<s>", "</s>")
UNKNOWN, START, END = range(3)
NO_HISTORY = -1  # stands for a word that is not yet known, as at the left edge of a phrase
NEVER = -99.0  # ARPA's logarithm of zero
MAX_VOCABULARY = 2_000_000  # so that a trigram's key fits in 63 bits


@dataclass(frozen=True)
class Order:
    """The n-grams of one length. A key has the words' ids as its digits, in base `len(words)`."""

    keys: Ids
    scores: Floats
    backoffs: Floats

    def find(self, keys: Ids) -> tuple[Ids, NDArray[np.bool_]]:
        places = np.searchsorted(self.keys, keys)
        found = places < len(self.keys)
        found[found] = self.keys[places[found]] == keys[found]
        return places, found


class Trigram:
    """`words` begins with MARKERS. `frequencies` are the words' plain relative frequencies, as logarithms."""

    def __init__(self, words: Sequence[str], orders: Sequence[Order], frequencies: Floats) -> None:
        self.words, self.orders, self.frequencies = words, orders, frequencies
        self.ids = {word: index for index, word in enumerate(words)}
        # Python reads single items from a memoryview several times faster than from an array.
        self._views = [(order.keys.data, order.scores.data, order.backoffs.data) for order in orders]

    def step(self, first: int, second: int, word: int) -> float:
        """log P(word | first, second), by id."""
        size, backoff = len(self.words), 0.0
        (_, scores1, backoffs1), (keys2, scores2, backoffs2), (keys3, scores3, _) = self._views
        if second == NO_HISTORY:
            return float(scores1[word])
        if first != NO_HISTORY:
            context = first * size + second
            place = bisect_left(keys2, context)
            if place < len(keys2) and keys2[place] == context:
                backoff, key = backoffs2[place], context * size + word
                place = bisect_left(keys3, key)
                if place < len(keys3) and keys3[place] == key:
                    return float(scores3[place])
        key = second * size + word
        place = bisect_left(keys2, key)
        if place < len(keys2) and keys2[place] == key:
            return backoff + scores2[place]
        return backoff + backoffs1[second] + scores1[word]

    def steps(self, first: Ids, second: Ids, word: Ids) -> Floats:
        """`step` for many trigrams at once."""
        size, (unigrams, bigrams, trigrams) = len(self.words), self.orders
        scores = unigrams.scores[word] + np.where(second == NO_HISTORY, np.float32(0), unigrams.backoffs[second])
        places, found = bigrams.find(second * size + word)  # without history a key is negative, so never found
        scores[found] = bigrams.scores[places[found]]
        context = np.where(second == NO_HISTORY, NO_HISTORY, first * size + second)
        places, found = bigrams.find(context)
        scores[found] += bigrams.backoffs[places[found]]
        places, found = trigrams.find(context * size + word)
        scores[found] = trigrams.scores[places[found]]
        return scores

    def score(self, sentence: Sequence[str]) -> list[float]:
        """The log probability of each word of a sentence, and then of its end."""
        ids = [NO_HISTORY, START, *(self.ids.get(word, UNKNOWN) for word in sentence), END]
        return list(map(self.step, ids, ids[1:], ids[2:]))

    def perplexity(self, stream: NDArray[np.integer]) -> float:
        """Over the ids of sentences laid end to end, each between START and END."""
        ids = np.concatenate([[NO_HISTORY], stream])
        first, second, word = ids[:-2], ids[1:-1], ids[2:]
        scores = self.steps(np.where(second == START, NO_HISTORY, first), second, word)
        return float(10 ** -scores[word != START].mean(dtype=np.float64))

    def to_arpa(self) -> arpa.Tables:
        tables, words = [], np.array(self.words, dtype=object)
        for length, order in enumerate(self.orders, 1):
            grams = zip(*(words[ids] for ids in np.unravel_index(order.keys, [len(words)] * length)), strict=True)
            values = zip(order.scores.tolist(), order.backoffs.tolist(), strict=True)
            tables.append(dict(zip(grams, values, strict=True)))
        return tables

    @classmethod
    def from_arpa(cls, tables: arpa.Tables, source: str = "<arpa>") -> "Trigram":
        if len(tables) > 3 or len(tables[0]) > MAX_VOCABULARY:
            raise InputError(f"the limit is a trigram model of {MAX_VOCABULARY:,} words", source)
        unigrams = {(marker,): (NEVER, 0.0) for marker in MARKERS} | tables[0]
        ids = {gram[0]: index for index, gram in enumerate(unigrams)}
        orders = []
        for length, table in enumerate([unigrams, *tables[1:], {}, {}][:3], 1):
            digits = np.array([[ids[word] for word in gram] for gram in table], np.int64).reshape(-1, length)
            keys = digits @ len(ids) ** np.arange(length - 1, -1, -1)
            values = np.array(list(table.values()), np.float32).reshape(-1, 2)
            ranks = np.argsort(keys)
            orders.append(Order(keys[ranks], values[ranks, 0], values[ranks, 1]))
        return cls(list(ids), orders, orders[0].scores)
