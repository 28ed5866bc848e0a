"""Running the reader's three graphs in ONNX Runtime."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain, groupby
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from rolecast.reader import paths
from rolecast.reader.paths import Indices
from rolecast.reader.pieces import Pieces

Floats = NDArray[np.float32]
Window = tuple[list[int], list[int], list[int]]  # as `Pieces.encode` gives it
Encoded = Iterator[tuple[Floats, Floats]]
Map = Callable[..., Iterator[Any]]

WINDOW = 200  # pieces encoded at once; the treebanks hold hardly any longer sentence
BATCH_PIECES = 512  # small enough for the activations to stay in cache
_UNSEEN_ARC = -1e4


def _session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # threads take whole batches, which shares the work better
    options.enable_mem_pattern = False  # plans are kept per input shape, and shapes seldom repeat
    options.log_severity_level = 4
    # Loading from bytes leaves a graph no folder in which to name other files.
    # The fused SkipLayerNormalization is six times slower on a CPU than the two operators it replaces.
    slow = ["SkipLayerNormFusion"]
    return onnxruntime.InferenceSession(
        path.read_bytes(), options, ["CPUExecutionProvider"], disabled_optimizers=slow, enable_fallback=0
    )


class Network:
    def __init__(self, folder: Path, vocabulary: Sequence[str], threads: int) -> None:
        onnxruntime.disable_telemetry_events()  # for Windows builds, which ignore ORT_DISABLE_TELEMETRY
        self.pieces, self._threads = Pieces(vocabulary), threads
        self._encoder, self._tagger, self._labeller = (
            _session(folder / f"{name}.onnx") for name in ("encoder", "tagger", "labeller")
        )

    def _windows(self, words: Sequence[str]) -> Iterator[Window]:
        """A sentence in parts that fit the window, cut after punctuation where there is some."""
        whole = self.pieces.encode(words)
        if len(whole[0]) <= WINDOW:
            yield whole
            return
        starts, first = [*whole[2], len(whole[0])], 0
        while first < len(words):
            stop = int(np.searchsorted(starts, starts[first] + WINDOW - 2, side="right")) - 1
            if stop < len(words):
                late = range(stop, (first + stop) // 2, -1)
                stop = next((n for marks in (";:.", ",") for n in late if words[n - 1] in marks), stop)
            yield self.pieces.encode(words[first:stop])
            first = stop

    @contextmanager
    def workers(self) -> Iterator[Map]:
        """A `map` for `begin`, whose threads end with the block."""
        if self._threads == 1:
            yield map
            return
        pool = ThreadPoolExecutor(self._threads)
        try:
            yield pool.map
        finally:
            pool.shutdown(cancel_futures=True)

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[tuple[Floats, Floats]]:
        """Each sentence's word vectors and arc scores (as `tree` takes them)."""
        with self.workers() as workers:
            return list(self.begin(sentences, workers))

    def begin(self, sentences: Sequence[Sequence[str]], workers: Map) -> Encoded:
        """`encode`, which any threads start on at once. Batches have one length: no padding."""
        windows = [(n, *window) for n, words in enumerate(sentences) for window in self._windows(words)]
        by_length = defaultdict(list)
        for index, window in enumerate(windows):
            by_length[len(window[1])].append(index)
        batches = []
        for length, group in by_length.items():
            count = -(-len(group) * length // BATCH_PIECES)
            batches += [group[n::count] for n in range(count)]
        outputs = workers(self._encode_batch, ([windows[n][1:] for n in batch] for batch in batches))

        def gathered() -> Encoded:
            results = dict(zip(chain.from_iterable(batches), chain.from_iterable(outputs), strict=True))
            for _, indices in groupby(range(len(windows)), lambda index: windows[index][0]):
                own = [results.pop(index) for index in indices]
                yield own[0] if len(own) == 1 else _stitched(own)

        return gathered()

    def _encode_batch(self, windows: list[Window]) -> list[tuple[Floats, Floats]]:
        ids, shapes, firsts = zip(*windows, strict=True)
        length, results = len(ids[0]), []
        feed = {
            "ids": np.array(ids, np.int64),
            "shapes": np.array(shapes, np.int64),
            "positions": np.arange(length, dtype=np.int64),
        }
        for starts, vectors, arcs in zip(map(np.array, firsts), *self._encoder.run(None, feed), strict=True):
            arcs.flat[:: length + 1] = arcs[:, 0]
            results.append((vectors[starts], arcs[starts[:, None], starts]))
        return results

    def tag(self, words: Floats, heads: Indices) -> list[Floats]:
        """Scores for each word's tag, its two flags, and its relation to its head."""
        distances = paths.distance(heads - np.arange(len(heads)))
        scores: list[Floats] = self._tagger.run(None, {"words": words, "heads": heads, "distances": distances})
        return scores

    def label(
        self, words: Floats, predicates: Indices, owners: Indices, candidates: Indices, path: Indices
    ) -> list[Floats]:
        """Scores for each candidate's role, and a vector for each predicate's sense."""
        feed = {"words": words, "predicates": predicates, "owners": owners, "candidates": candidates, "path": path}
        scores: list[Floats] = self._labeller.run(None, feed)
        return scores


def _stitched(parts: list[tuple[Floats, Floats]]) -> tuple[Floats, Floats]:
    """One sentence from its windows: the root of each later window hangs from that of the first."""
    vectors = np.concatenate([vectors for vectors, _ in parts])
    scores = np.full((len(vectors), len(vectors)), _UNSEEN_ARC, np.float32)
    root, first = int((parts[0][1].diagonal() - parts[0][1].max(1)).argmax()), 0
    for _, arcs in parts:
        words = np.arange(first, first + len(arcs))
        scores[np.ix_(words, words)] = arcs
        if first:
            scores[words, root], scores[words, words] = arcs.diagonal(), _UNSEEN_ARC
        first += len(arcs)
    return vectors, scores
