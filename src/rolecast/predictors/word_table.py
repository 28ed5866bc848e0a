"""The texts of a table that has a word in each row, as eye-tracking and self-paced reading data do."""

import logging
import math
import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

import numpy as np
import pandas as pd

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.events import columns
from rolecast.formats import tables
from rolecast.formats.cells import header_key
from rolecast.predictors.spans import Span

# Usual headers, without their spaces, dots and underscores.
_POSITION = re.compile(r"word(index|idx|number|num|nr|no|position|pos)|wnum|zone|iaid|position")
_READER = re.compile(r"(participant|subject|subj|reader|worker|pp)(id|number|nr)?|recordingsessionlabel")
_CONDITION = re.compile(r"condition|cond")
_MIN_REPEATED_WORDS = 3  # "no no" is one text, but the same three words over again are two readings of one

Places = list[list[int]]  # for each word of a text in order, the rows that have it

log = logging.getLogger(__name__)


class WordTable:
    """A text's words are put in order by a column of positions, or else stand in the order of the rows."""

    def __init__(self, frame: pd.DataFrame, column: str | None, by: Sequence[str], position: str | None) -> None:
        self.frame, self.source = frame, tables.source_of(frame)
        self.column = tables.require_column(frame, column or "word")
        self.by = [tables.require_column(frame, name) for name in by]
        self.words = [" ".join(cell.split()) for cell in columns.cells(frame, self.column)]
        self.region = tables.find_column(frame, "region")
        self.reader = next(self._headed(_READER), None)
        self.position: str | None = None
        if position is None:
            self.position = next(filter(self._counts_words, self._headed(_POSITION)), None)
            if self.position is not None:
                log.info("the words are in the order of the column %r", self.position)
        elif position.lower() != "none":
            self.position = tables.require_column(frame, position)
        self._checks_conditions = position is None

    def texts(self) -> Iterator[list[Span]]:
        """The words of each reader's reading of each text. Rows without a word come last, as empty spans."""
        regions: Sequence[object] = columns.cells(self.frame, self.region) if self.region else [1] * len(self.words)
        readers = self._cells(self.reader)
        for places in self._by_position(self.position) if self.position else self._by_row():
            words = [self.words[rows[0]] for rows in places]
            text, starts = " ".join(words), [0, *accumulate(word.count(" ") + 1 for word in words)]
            readings: dict[tuple[str, int], list[Span]] = {}
            for n, rows in enumerate(places):
                times: dict[str, int] = {}
                for row in rows:
                    times[readers[row]] = times.get(readers[row], 0) + 1
                    span = Span(row, words[n], n, regions[row], text, starts[n], starts[n + 1])
                    readings.setdefault((readers[row], times[readers[row]]), []).append(span)
            yield from readings.values()
        yield from ([Span(row)] for row, word in enumerate(self.words) if not word)

    def _headed(self, names: re.Pattern[str]) -> Iterator[str]:
        return (name for name in self.frame.columns if names.fullmatch(re.sub(r"[ ._-]", "", header_key(str(name)))))

    def _cells(self, column: str | None) -> list[str]:
        return [""] * len(self.words) if column is None else columns.cells(self.frame, column)

    def _counts_words(self, column: str) -> bool:
        cells = {cell for cell, word in zip(self._cells(column), self.words, strict=True) if word}
        return column not in self.by and len(cells) > 1 and all(re.fullmatch(r"\d+(\.0+)?", cell) for cell in cells)

    def _error(self, cause: str, row: int) -> InputError:
        return InputError(cause, f"{self.source}, {columns.place(self.frame, row)}")

    def _rows_of_texts(self) -> list[list[int]]:
        texts: dict[tuple[str, ...], list[int]] = {}
        for row, name in enumerate(zip(*map(self._cells, self.by), strict=True)):
            if self.words[row]:
                if not any(name):
                    raise self._error(f"the column {self.by[0]!r} is empty, so this word is in no text", row)
                texts.setdefault(name, []).append(row)
        return list(texts.values())

    def _by_position(self, column: str) -> Iterator[Places]:
        positions, after_gaps = tables.numbers(self.frame, column), []
        for rows in self._rows_of_texts():
            at: dict[float, list[int]] = {}
            for row in rows:
                if np.isnan(positions[row]):
                    raise self._error(f"the column {column!r} doesn't give this word's position", row)
                same = at.setdefault(positions[row], [])
                same.append(row)
                if self.words[same[0]] != self.words[row]:
                    cause = f"{self.words[same[0]][:40]!r} and {self.words[row][:40]!r} have the same {column!r}"
                    advice = "add the column that tells their texts apart to --by, or name another --position (or none)"
                    raise self._error(f"{cause} in one text; {advice}", row)
            order = sorted(at)
            after_gaps += [at[later][0] for earlier, later in pairwise(order) if later - earlier > 1]
            yield [at[position] for position in order]
        self._warn(after_gaps, f"{column!r} skips a number, so a word is missing from the context")

    def _by_row(self) -> Iterator[Places]:
        readers, differing = self._cells(self.reader), []
        condition = next(self._headed(_CONDITION), None) if self._checks_conditions else None
        conditions = self._cells(condition)
        for rows in self._rows_of_texts():
            readings: dict[str, list[int]] = {}
            for row in rows:
                reading = readings.setdefault(readers[row], [])
                reading.append(row)
                if conditions[row] != conditions[reading[0]]:
                    advice = f"add it to --by, or give --position none if {condition!r} describes single words"
                    raise self._error(f"the column {condition!r} changes within a text; {advice}", row)
            versions: dict[str, list[str]] = {}
            for reading in readings.values():
                words = [self.words[row] for row in reading]
                if versions.setdefault(conditions[reading[0]], words) != words:
                    differing.append(reading[0])
                yield _without_repeats(reading, words)
        self._warn(differing, "readers have different words for one text; if rows were removed, give --position")

    def _warn(self, rows: Sequence[int], cause: str) -> None:
        if rows:
            places = columns.some(rows, lambda row: columns.place(self.frame, row))
            warnings.warn(f"{self.source}, {places}: {cause}", RolecastWarning, stacklevel=2)


def _without_repeats(rows: list[int], words: list[str]) -> Places:
    """Several people's or measures' rows may repeat each word in turn, or the whole text."""
    runs = [len(list(run)) for _, run in groupby(words)]
    if len(runs) >= _MIN_REPEATED_WORDS and (copies := math.gcd(*runs)) > 1:
        return [rows[first : first + copies] for first in range(0, len(rows), copies)]
    lengths = (n for n in range(_MIN_REPEATED_WORDS, len(words)) if len(words) % n == 0 and words[n:] == words[:-n])
    length = next(lengths, len(words))
    return [rows[first::length] for first in range(length)]
