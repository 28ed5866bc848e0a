"""The reader's network, run in ONNX Runtime: a BiLSTM encoder, a tagger and a role labeller, a graph each."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from rolecast.models import runtime
from rolecast.reader import paths
from rolecast.reader.paths import Indices
from rolecast.reader.pieces import WordFeatures

Floats = NDArray[np.float32]
BATCH_WORDS = 500  # few enough for the activations to stay in cache


class Encoded(NamedTuple):
    """One sentence as the encoder sees it."""

    vectors: Floats  # a row per word
    arcs: Floats  # by word and head, as `tree` takes them


class Network(Protocol):
    """What the reader needs of a network. Words are counted through all the sentences of a batch."""

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Encoded]: ...

    def tag(self, words: Floats, heads: Indices) -> list[Floats]:
        """Scores for each word's tag, its two flags (is a predicate; opens a sentence), and its relation."""

    def label(
        self, words: Floats, predicates: Indices, owners: Indices, candidates: Indices, path: Indices
    ) -> list[Floats]:
        """Scores for each candidate's role; a vector for each predicate's sense; and scores for thematic roles."""


def of_one_length(lengths: Sequence[int], most: int) -> list[list[int]]:
    """Positions in `lengths`, in batches that need no padding and hold about `most` items or fewer."""
    by_length = defaultdict(list)
    for position, length in enumerate(lengths):
        by_length[length].append(position)
    sizes = {length: max(most // length, 1) for length in by_length}
    return [
        group[first : first + sizes[length]]
        for length, group in by_length.items()
        for first in range(0, len(group), sizes[length])
    ]


@lru_cache(maxsize=128)
def _distances(length: int) -> Indices:
    return paths.distance(np.arange(length) - np.arange(length)[:, None])


class Graphs:
    def __init__(self, folder: Path) -> None:
        self._encoder, self._tagger, self._labeller = (
            runtime.session((folder / f"{name}.onnx").read_bytes()) for name in ("encoder", "tagger", "labeller")
        )

    def tag(self, words: Floats, heads: Indices) -> list[Floats]:
        distances = paths.distance(heads - np.arange(len(heads)))
        scores: list[Floats] = self._tagger.run(None, {"words": words, "heads": heads, "distances": distances})
        return scores

    def label(
        self, words: Floats, predicates: Indices, owners: Indices, candidates: Indices, path: Indices
    ) -> list[Floats]:
        feed = {"words": words, "predicates": predicates, "owners": owners, "candidates": candidates, "path": path}
        scores: list[Floats] = self._labeller.run(None, feed)
        return scores


class BiLSTM(Graphs):
    def __init__(self, folder: Path, features: WordFeatures) -> None:
        super().__init__(folder)
        self.features = features

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Encoded]:
        encoded: dict[int, Encoded] = {}
        for batch in of_one_length([len(words) for words in sentences], BATCH_WORDS):
            length = len(sentences[batch[0]])
            features = self.features.of_words(chain.from_iterable(sentences[n] for n in batch))
            distances = _distances(length) if length < 128 else _distances.__wrapped__(length)
            feed = {"features": features.reshape(len(batch), length, -1), "distances": distances}
            encoded.update(zip(batch, map(Encoded, *self._encoder.run(None, feed)), strict=True))
        return [encoded[n] for n in range(len(sentences))]
