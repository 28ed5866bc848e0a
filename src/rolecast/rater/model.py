"""Running the rater in ONNX Runtime: `Rater.load().rate(sentences)`."""

import math
from collections.abc import Iterable
from contextlib import nullcontext
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from rolecast import models
from rolecast.core.progress import counted
from rolecast.core.sharing import in_threads
from rolecast.english.language import is_english
from rolecast.formats.files import StrPath
from rolecast.models import runtime
from rolecast.rater.text import WORD, tidy

PART, FORMAT = "rater", 1
GRAPH_FILE, TOKENIZER_FILE = "network.onnx", "tokenizer.json"
LOWEST, HIGHEST = 1.0, 7.0
MAX_PIECES = 256  # word pieces in a text, which is about 200 words
MAX_CHARACTERS = 20 * MAX_PIECES  # a longer text is refused without counting its pieces
TOO_LONG = f"too long: a text may have {MAX_PIECES} word pieces, which is about 200 words"
ODD_BELOW = 4.5  # between the training data's "possible but unlikely" and "a little surprising"
DECIMALS = 2


class Rating(NamedTuple):
    plausibility: float  # from 1 to 7; NaN for a text that can't be rated
    low: float  # with `high`, an 80% interval for the mean of people's ratings
    high: float
    oddest: str | None  # the word most to blame, if the text is implausible


UNRATED = Rating(math.nan, math.nan, math.nan, None)


class Rater:
    def __init__(self, model: StrPath | None) -> None:
        part = models.open_part(PART, FORMAT, model)
        self._running = nullcontext if part.shipped else part.reading  # a damaged graph fails only when it runs
        with part.reading() as folder:
            self._tokenizer = Tokenizer.from_buffer((folder / TOKENIZER_FILE).read_bytes())
            self._session = runtime.session((folder / GRAPH_FILE).read_bytes())
            self._knots, self._lows, self._highs = np.array(part.settings["intervals"], float).T

    @staticmethod
    def load(model: StrPath | None = None) -> "Rater":
        """The rater of a model folder, or the shipped one; loaded once."""
        return models.load(Rater, model, PART)

    def too_long(self, text: str) -> bool:
        return len(text) > MAX_CHARACTERS or len(self._tokenizer.encode(tidy(text))) > MAX_PIECES

    def rate(self, texts: Iterable[str], threads: int | None = None) -> list[Rating]:
        """A rating for each text; UNRATED for one that is too long or is not English.

        Each text runs through the network alone, so its rating is the same whatever comes with it.
        """
        texts = list(texts)
        distinct = list(dict.fromkeys(texts))
        with self._running():
            rated = counted(in_threads(self._rate, distinct, threads), "sentences rated", len(distinct))
            ratings = dict(zip(distinct, rated, strict=True))
        return [ratings[text] for text in texts]

    def plausibility(self, texts: Iterable[str]) -> NDArray[np.float64]:
        """Only the ratings from 1 to 7."""
        return np.array([rating.plausibility for rating in self.rate(texts)], np.float64)

    def _rate(self, typed: str) -> Rating:
        if self.too_long(typed) or not is_english(text := tidy(typed)):
            return UNRATED
        encoding = self._tokenizer.encode(text)
        share, blame = self._session.run(None, {"pieces": np.array([encoding.ids], np.int64)})
        rating = round(LOWEST + (HIGHEST - LOWEST) * share.item(), DECIMALS)
        low, high = (round(float(np.interp(rating, self._knots, ends)), DECIMALS) for ends in (self._lows, self._highs))
        oddest = _as_typed(_most_blamed(text, encoding, blame.ravel()), typed) if rating < ODD_BELOW else None
        return Rating(rating, low, high, oddest)


def _most_blamed(text: str, encoding: Encoding, blame: NDArray[np.float32]) -> str:
    """A word's blame is the sum of its pieces'."""
    ends = np.array([end for _, end in encoding.offsets])
    return max(WORD.finditer(text), key=lambda word: blame[(word.start() < ends) & (ends <= word.end())].sum())[0]


def _as_typed(word: str, typed: str) -> str:
    return next((found for found in WORD.findall(typed) if tidy(found).lower() == tidy(word).lower()), word)
