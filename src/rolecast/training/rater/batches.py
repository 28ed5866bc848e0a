"""Examples as tensors. A set stays in one batch, since its sentences are compared with each other."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import torch
from tokenizers import Encoding, Tokenizer
from torch import Tensor

from rolecast.training import hardware
from rolecast.training.rater.examples import Example
from rolecast.training.rater.network import Rows

ROW_WIDTH = 64  # pieces; a set with a longer sentence is left out
BATCH_PIECES = 1130  # with the last set and the padding, about 19 rows

Encoded = list[tuple[Example, Encoding]]


class Batch(NamedTuple):
    rows: Rows
    ratings: Tensor
    sets: Tensor  # the number of each sentence's set
    originals: Tensor  # the sentence that each one rewords, or itself
    blamed: Tensor  # (sentences, all pieces)


def grouped(sets: Iterable[Sequence[Example]], tokenizer: Tokenizer) -> Iterator[list[Encoded]]:
    """The sets of each batch."""
    group: list[Encoded] = []
    size = 0
    for examples in sets:
        encoded = [(example, tokenizer.encode(example.text)) for example in examples]
        lengths = [len(encoding) for _, encoding in encoded]
        if max(lengths) <= ROW_WIDTH:
            group.append(encoded)
            size += sum(lengths)
        if size >= BATCH_PIECES:
            yield group
            group, size = [], 0
    if group:
        yield group


def _starts(lengths: Sequence[int]) -> list[int]:
    """Where each sentence begins, counting through the rows. Each row takes the sentences that fill it best."""
    starts, waiting, row = [0] * len(lengths), sorted(range(len(lengths)), key=lambda n: -lengths[n]), 0
    while waiting:
        ways = {lengths[waiting[0]]: [waiting[0]]}  # for each total length, sentences that add up to it
        for n in waiting[1:]:
            ways = {size + lengths[n]: [*way, n] for size, way in ways.items() if size + lengths[n] <= ROW_WIDTH} | ways
        place = row * ROW_WIDTH
        for n in ways[max(ways)]:
            starts[n], place = place, place + lengths[n]
            waiting.remove(n)
        row += 1
    return starts


def batch(group: Sequence[Encoded]) -> Batch:
    sentences = [pair for encoded in group for pair in encoded]
    starts = _starts([len(encoding) for _, encoding in sentences])
    size = (max(starts) // ROW_WIDTH + 1) * ROW_WIDTH
    pieces, positions, owners = [0] * size, [0] * size, [-1] * size
    blamed = torch.zeros(len(sentences), size, dtype=torch.bool)
    for n, ((example, encoding), start) in enumerate(zip(sentences, starts, strict=True)):
        span = slice(start, start + len(encoding))
        pieces[span], positions[span], owners[span] = encoding.ids, range(len(encoding)), [n] * len(encoding)
        for place, (_, end) in enumerate(encoding.offsets, start):
            if any(first < end <= stop for first, stop in example.blamed):
                blamed[n, place] = True
    sets: list[int] = []
    originals: list[int] = []
    for number, encoded in enumerate(group):
        originals += [len(sets) + (n if one.same_as is None else one.same_as) for n, (one, _) in enumerate(encoded)]
        sets += [number] * len(encoded)
    on = hardware.device()
    rows = Rows(*(torch.tensor(values, device=on).view(-1, ROW_WIDTH) for values in (pieces, positions, owners)))
    ratings = torch.tensor([example.rating for example, _ in sentences], device=on)
    return Batch(rows, ratings, torch.tensor(sets, device=on), torch.tensor(originals, device=on), blamed.to(on))
