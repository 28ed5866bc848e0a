"""The four predictors, for spans of texts."""

import math
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from rolecast.english.frequency import zipf
from rolecast.formats.files import StrPath
from rolecast.lm.word_surprisal import word_surprisals
from rolecast.predictors.event_surprisal import event_surprisals
from rolecast.predictors.spans import Span

DECIMALS = 3
MAX_REMEMBERED_WORDS = 100_000  # a text that many people read is scored once, in bounded memory


class Predictors(NamedTuple):
    surprisal: float = math.nan
    event_surprisal: float = math.nan
    frequency: float = math.nan
    length: int | None = None


class Scorer:
    def __init__(self, lm: StrPath | None, model: StrPath | None, space_correction: bool) -> None:
        self.lm, self.model, self.space_correction = lm, model, space_correction
        self._scored: dict[str, tuple[list[float], list[float]]] = {}

    def score(self, spans: Sequence[Span]) -> list[Predictors]:
        needed = dict.fromkeys(span.text for span in spans if span.text)
        if sum(len(surprisals) for surprisals, _ in self._scored.values()) > MAX_REMEMBERED_WORDS:
            self._scored = {text: self._scored[text] for text in needed if text in self._scored}
        new = [text for text in needed if text not in self._scored]
        texts = [text.split() for text in new]
        surprisals = word_surprisals(texts, self.lm, model=self.model, space_correction=self.space_correction)
        self._scored.update(zip(new, zip(surprisals, event_surprisals(texts, self.model), strict=True), strict=True))
        return [self._of_span(span) if span.text else Predictors() for span in spans]

    def _of_span(self, span: Span) -> Predictors:
        """Several words have the sum of their surprisals and lengths, and the mean of their frequencies."""
        words = span.word.split()
        surprisal, event_surprisal = (
            round(sum(round(bits, DECIMALS) for bits in of_words[span.first : span.stop]), DECIMALS)
            for of_words in self._scored[span.text]
        )
        frequencies = [value for value in map(zipf, words) if not math.isnan(value)]
        frequency = round(sum(frequencies) / len(frequencies), DECIMALS) if frequencies else math.nan
        return Predictors(surprisal, event_surprisal, frequency, len(unicodedata.normalize("NFC", "".join(words))))
