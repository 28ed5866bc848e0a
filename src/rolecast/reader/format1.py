"""The network of a reader saved in format 1: a MiniLM encoder over word pieces, with no thematic roles."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from rolecast.reader.graphs import Encoded, Graphs, of_one_length
from rolecast.reader.pieces import Pieces, shape

Window = tuple[list[int], list[int], list[int]]  # piece ids, their shapes, and where each word's first piece is

WINDOW = 200  # pieces encoded at once
BATCH_PIECES = 512
_LATER_PIECE = 8  # added to the shape of all but a word's first piece
_UNSEEN_ARC = -1e4


class MiniLM(Graphs):
    def __init__(self, folder: Path, pieces: Pieces) -> None:
        super().__init__(folder)
        self._pieces = pieces

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Encoded]:
        windows = [(n, window) for n, words in enumerate(sentences) for window in self._windows(words)]
        results: dict[int, Encoded] = {}
        for batch in of_one_length([len(ids) for _, (ids, _, _) in windows], BATCH_PIECES):
            results.update(zip(batch, self._encode_batch([windows[n][1] for n in batch]), strict=True))
        by_sentence = groupby(range(len(windows)), lambda index: windows[index][0])
        return [_stitched([results[index] for index in indices]) for _, indices in by_sentence]

    def _window(self, words: Sequence[str]) -> Window:
        ids, shapes, starts = [self._pieces.ids["[CLS]"]], [0], []
        for word in words:
            word_ids, kind = self._pieces.of_word(word), shape(word)
            starts.append(len(ids))
            ids += word_ids
            shapes += [kind] + [kind + _LATER_PIECE] * (len(word_ids) - 1)
        return [*ids, self._pieces.ids["[SEP]"]], [*shapes, 0], starts

    def _windows(self, words: Sequence[str]) -> Iterator[Window]:
        """A sentence in parts that fit the window, cut after punctuation where there is some."""
        whole = self._window(words)
        if len(whole[0]) <= WINDOW:
            yield whole
            return
        starts, first = [*whole[2], len(whole[0])], 0
        while first < len(words):
            stop = int(np.searchsorted(starts, starts[first] + WINDOW - 2, side="right")) - 1
            if stop < len(words):
                late = range(stop, (first + stop) // 2, -1)
                stop = next((n for marks in (";:.", ",") for n in late if words[n - 1] in marks), stop)
            yield self._window(words[first:stop])
            first = stop

    def _encode_batch(self, windows: list[Window]) -> Iterator[Encoded]:
        ids, shapes, firsts = zip(*windows, strict=True)
        length = len(ids[0])
        feed = {
            "ids": np.array(ids, np.int64),
            "shapes": np.array(shapes, np.int64),
            "positions": np.arange(length, dtype=np.int64),
        }
        for starts, vectors, arcs in zip(map(np.array, firsts), *self._encoder.run(None, feed), strict=True):
            arcs.flat[:: length + 1] = arcs[:, 0]
            yield Encoded(vectors[starts], arcs[starts[:, None], starts])


def _stitched(parts: list[Encoded]) -> Encoded:
    """One sentence from its windows: the root of each later window hangs from that of the first."""
    if len(parts) == 1:
        return parts[0]
    vectors = np.concatenate([part.vectors for part in parts])
    scores = np.full((len(vectors), len(vectors)), _UNSEEN_ARC, np.float32)
    root, first = int((parts[0].arcs.diagonal() - parts[0].arcs.max(1)).argmax()), 0
    for _, arcs in parts:
        words = np.arange(first, first + len(arcs))
        scores[np.ix_(words, words)] = arcs
        if first:
            scores[words, root], scores[words, words] = arcs.diagonal(), _UNSEEN_ARC
        first += len(arcs)
    return Encoded(vectors, scores)
