"""The surprisal of each word of a text, in bits, from the word trigram or from a causal model."""

import math
import os
from collections.abc import Sequence
from functools import lru_cache

from rolecast.core.errors import ModelError
from rolecast.english.frequency import frequency
from rolecast.formats.files import StrPath
from rolecast.lm.language import LanguageModels, symbols
from rolecast.lm.sentence_starts import sentences_of, tokens_of
from rolecast.lm.trigram import END, NO_HISTORY, START, UNKNOWN, Trigram


def word_surprisals(
    texts: Sequence[Sequence[str]],
    lm: StrPath | None = None,
    *,
    model: StrPath | None = None,
    space_correction: bool = True,
) -> list[list[float]]:
    """For each text, a number for each word, given the words before it. Give many texts at once: it is quicker.

    A word is what stands between spaces, with its punctuation. `lm` names a causal model on Hugging Face, or its
    folder; without it, the trigram of `model`, or the shipped one, is used. For `space_correction`, see `CausalModel`.
    """
    if lm is None:
        trigram = LanguageModels.load(model).trigrams[0]
        return [_by_trigram(trigram, words) for words in texts]
    try:
        from rolecast.lm.causal import CausalModel
    except ModuleNotFoundError as error:
        if error.name not in ("torch", "transformers"):
            raise
        raise ModelError(
            'a causal model needs the lm extra; in the rolecast folder, run: pip install ".[lm]"'
        ) from None
    return CausalModel.load(os.fspath(lm)).surprisals(texts, space_correction)


def _by_trigram(trigram: Trigram, words: Sequence[str]) -> list[float]:
    """A word costs what its tokens do. A sentence's first word also pays for the end of the sentence before."""
    surprisals, log_p = [], 0.0
    for sentence in sentences_of(words):
        first, second = NO_HISTORY, START
        for word in sentence:
            for token in tokens_of(word):
                symbol = symbols((token, ""))[0]
                current = trigram.ids.get(symbol, UNKNOWN)
                log_p += trigram.step(first, second, current)
                if current == UNKNOWN:
                    log_p += _share_of_unknown(trigram, symbol)
                first, second = second, current
            surprisals.append(0.0 - log_p * math.log2(10))
            log_p = 0.0
        log_p = trigram.step(first, second, END)
    return surprisals


@lru_cache(maxsize=4096)
def _share_of_unknown(trigram: Trigram, word: str) -> float:
    """The model gives one probability to all the words that it lacks. Each gets a share of that, by its frequency."""
    return min(0.0, math.log10(frequency(word)) - trigram.frequencies.item(UNKNOWN))
