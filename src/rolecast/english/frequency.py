"""How common a word is, from the wordfreq library (Speer 2022), which pools subtitles, books, news and the web."""

import math
from functools import lru_cache

from wordfreq import word_frequency

RAREST = 1e-8  # the least that wordfreq lists; a word that it lacks counts as this rare


@lru_cache(maxsize=16_384)
def frequency(word: str) -> float:
    """The word's share of running text, whatever its case and the punctuation around it."""
    return float(word_frequency(word, "en", minimum=RAREST))


def zipf(word: str) -> float:
    """log10 of the word's count in a billion words (van Heuven et al. 2014). NaN for punctuation alone."""
    return round(math.log10(frequency(word)) + 9, 2) if any(map(str.isalnum, word)) else math.nan
