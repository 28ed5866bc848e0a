"""The words of a table that has a sentence in each row."""

import re
from collections.abc import Iterator

import pandas as pd

from rolecast.events import columns
from rolecast.formats import tables
from rolecast.predictors.spans import Span

REGION_MARK = "|"
_STRANDED = re.compile(r"(?<=[^\s|])(\|++)([.,;:!?)\]”’]++)(?=[\s|]|$)")  # "bread|." has the word "bread."


def texts_of(frame: pd.DataFrame, column: str | None, context: str | None) -> Iterator[list[Span]]:
    """Each row's words. A row without a sentence gives one empty span."""
    sentences = columns.filled_cells(frame, tables.sentence_column(frame, column))
    if column is None and (marked := tables.find_column(frame, "regions")) is not None:  # as `stimuli` writes it
        sentences = list(map(_marked_if_same, sentences, columns.filled_cells(frame, marked)))
    contexts = [""] * len(frame) if context is None else columns.filled_cells(frame, context)
    for row, (before, sentence) in enumerate(zip(contexts, sentences, strict=True)):
        earlier, words = [word for word, _ in split(before)], split(sentence)
        if earlier == [word for word, _ in words[: len(earlier)]]:  # the sentence has its context in it
            earlier = []
        text, start = " ".join([*earlier, *(word for word, _ in words)]), len(earlier)
        spans = [Span(row, word, n, region, text, start + n, start + n + 1) for n, (word, region) in enumerate(words)]
        yield spans or [Span(row)]


def split(sentence: str) -> list[tuple[str, int]]:
    """Each word, with the number of its region. An empty region keeps its number, so that conditions line up."""
    regions = _STRANDED.sub(r"\2\1", sentence).split(REGION_MARK)
    return [(word, number) for number, region in enumerate(regions, 1) for word in region.split()]


def _marked_if_same(sentence: str, marked: str) -> str:
    same = REGION_MARK not in sentence and [word for word, _ in split(marked)] == sentence.split()
    return marked if same else sentence
