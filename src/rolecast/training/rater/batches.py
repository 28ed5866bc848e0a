"""Examples as tensors. A set stays in one batch, since its sentences are compared with each other."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Encoding, Tokenizer
from torch import Tensor

from rolecast.rater.model import HIGHEST, LOWEST
from rolecast.training.rater.examples import Example
from rolecast.training.rater.network import Rows

ROW_WIDTH = 128  # pieces; a set with a longer sentence is left out


class Batch(NamedTuple):
    rows: Rows
    targets: Tensor  # each sentence's rating, from 0 to 1; NaN until the teacher has given one
    sets: Tensor  # the first sentence of each one's set
    originals: Tensor  # the sentence that each one rewords, or itself
    blamed: Tensor  # for each piece of the rows, whether it is in a word that may be the oddest

    def to(self, device: torch.device) -> "Batch":
        pieces, positions, owners, *others = (tensor.to(device) for tensor in (*self.rows[:3], *self[1:]))
        return Batch(Rows(pieces, positions, owners, self.rows.sentences), *others)


class _Placed(NamedTuple):
    example: Example
    encoding: Encoding
    start: int  # counting through the rows


def _place(examples: Sequence[Example], encodings: Sequence[Encoding], start: int) -> list[_Placed]:
    """End to end from `start`. A sentence that doesn't fit in its row begins the next."""
    placed = []
    for example, encoding in zip(examples, encodings, strict=True):
        if len(encoding) > (room := ROW_WIDTH - start % ROW_WIDTH):
            start += room
        placed.append(_Placed(example, encoding, start))
        start += len(encoding)
    return placed


def _end(placed: Sequence[_Placed]) -> int:
    return placed[-1].start + len(placed[-1].encoding)


def _batch(group: Sequence[Sequence[_Placed]]) -> Batch:
    sentences = [one for placed in group for one in placed]
    size = -(-_end(sentences) // ROW_WIDTH) * ROW_WIDTH
    pieces, positions, owners, blamed = [0] * size, [0] * size, [len(sentences)] * size, np.zeros(size, bool)
    for n, (example, encoding, start) in enumerate(sentences):
        span = slice(start, start + len(encoding))
        pieces[span], positions[span], owners[span] = encoding.ids, range(len(encoding)), [n] * len(encoding)
        for first, stop in example.blamed:
            blamed[span] |= [first < end <= stop for _, end in encoding.offsets]
    sets: list[int] = []
    originals: list[int] = []
    for placed in group:
        originals += [len(sets) + (n if one.same_as is None else one.same_as) for n, (one, _, _) in enumerate(placed)]
        sets += [len(sets)] * len(placed)
    tables = (torch.tensor(values).view(-1, ROW_WIDTH) for values in (pieces, positions, owners))
    rows = Rows(next(tables), next(tables), next(tables), len(sentences))
    targets = (torch.tensor([one.example.rating for one in sentences]) - LOWEST) / (HIGHEST - LOWEST)
    return Batch(rows, targets, torch.tensor(sets), torch.tensor(originals), torch.from_numpy(blamed))


def batched(sets: Iterable[Sequence[Example]], tokenizer: Tokenizer, rows: int) -> Iterator[Batch]:
    group: list[list[_Placed]] = []
    for examples in sets:
        encodings = [tokenizer.encode(example.text) for example in examples]
        if max(map(len, encodings)) > ROW_WIDTH:
            continue
        placed = _place(examples, encodings, _end(group[-1]) if group else 0)
        if group and _end(placed) > rows * ROW_WIDTH:
            yield _batch(group)
            group, placed = [], _place(examples, encodings, 0)
        group.append(placed)
    if group:
        yield _batch(group)
