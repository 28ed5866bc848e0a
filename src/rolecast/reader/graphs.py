"""The reader's network, run in ONNX Runtime: a BiLSTM encoder, a tagger and a role labeller, a graph each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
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
Vectors = NDArray[np.float32 | np.uint8]  # a row per word, which only the network that made it can read
BATCH_WORDS = 500  # few enough for the activations to stay in cache
BATCH_COST = 0.6  # one more batch takes as long as this many more sentences


class Encoded(NamedTuple):
    """One sentence as the encoder sees it."""

    vectors: Vectors
    arcs: Floats  # by word and head, as `tree` takes them


class Network(Protocol):
    """What the reader needs of a network. Words are counted through all the sentences of a batch."""

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Encoded]: ...

    def tag(self, words: Vectors, heads: Indices) -> list[Floats]:
        """Scores for each word's tag, its two flags (is a predicate; opens a sentence), and its relation."""

    def label(
        self, words: Vectors, predicates: Indices, owners: Indices, candidates: Indices, path: Indices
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


def _of_similar_length(lengths: list[int], batch_cost: float) -> Iterator[list[int]]:
    """Positions in `lengths`, shortest first, in batches that are worth padding to their last one's length."""
    batch: list[int] = []
    for position in sorted(range(len(lengths)), key=lengths.__getitem__):
        length = lengths[position]
        padding = (length - lengths[batch[-1]]) * len(batch) if batch else 0
        if batch and (length * len(batch) >= BATCH_WORDS or padding > batch_cost * length):
            yield batch
            batch = []
        batch.append(position)
    if batch:
        yield batch


def _distances(length: int) -> Indices:
    return paths.distance(np.arange(length) - np.arange(length)[:, None])


_SHORT_DISTANCES = _distances(100)  # a shorter sentence's are in its corner


class Graphs:
    def __init__(self, folder: Path) -> None:
        self._encoder, self._tagger, self._labeller = (
            runtime.session((folder / f"{name}.onnx").read_bytes()) for name in ("encoder", "tagger", "labeller")
        )

    def tag(self, words: Vectors, heads: Indices) -> list[Floats]:
        distances = paths.distance(heads - np.arange(len(heads)))
        scores: list[Floats] = self._tagger.run(None, {"words": words, "heads": heads, "distances": distances})
        return scores

    def label(
        self, words: Vectors, predicates: Indices, owners: Indices, candidates: Indices, path: Indices
    ) -> list[Floats]:
        feed = {"words": words, "predicates": predicates, "owners": owners, "candidates": candidates, "path": path}
        scores: list[Floats] = self._labeller.run(None, feed)
        return scores


class BiLSTM(Graphs):
    def __init__(self, folder: Path, features: WordFeatures) -> None:
        super().__init__(folder)
        self.features = features
        self._inputs = [given.name for given in self._encoder.get_inputs()]  # without "lengths", it can't be padded

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Encoded]:
        lengths = np.array([len(words) for words in sentences], np.int32)
        features, firsts = self.features.of_words(chain.from_iterable(sentences)), np.cumsum(lengths) - lengths
        encoded: dict[int, Encoded] = {}
        for batch in _of_similar_length(lengths.tolist(), BATCH_COST * ("lengths" in self._inputs)):
            sizes = lengths[batch]
            longest = int(sizes[-1])
            padded = firsts[batch, None] + np.minimum(np.arange(longest), sizes[:, None] - 1)
            distances = (
                _SHORT_DISTANCES[:longest, :longest] if longest <= len(_SHORT_DISTANCES) else _distances(longest)
            )
            feed = {"features": features[padded], "lengths": sizes, "distances": distances}
            outputs = self._encoder.run(None, {name: feed[name] for name in self._inputs})
            for n, length, vectors, arcs in zip(batch, sizes.tolist(), *outputs, strict=True):
                encoded[n] = Encoded(vectors[:length], arcs[:length, :length])
        return [encoded[n] for n in range(len(sentences))]
