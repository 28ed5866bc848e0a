"""Telling English from other languages, whose sentences a model would score with no sign of trouble."""

import math
import re

# Those of wordfreq's languages that use the Latin alphabet, less some that are close to one of these.
OTHER_LANGUAGES = "ca cs da de es fi fil fr hu id is it lt lv nl pl pt ro sh sv tr vi".split()
_WORD = re.compile(r"[^\W\d_]+")
_LATIN_LETTER = re.compile(r"[a-zß-ɏḀ-ỿ]")
# These were set on the rated sentences of data/ratings and on EWT's dev split, which must count as English.
COMMON = 3e-6  # a frequency; the English list has rarer words such as "avec" too
MIN_STRANGE_WORDS = 2  # that are not common in English; one may be a loan
CLEARLY_LIKELIER = 1.2  # log10 of how much commoner the average word must be in the other language
UNLISTED = 1e-7  # the frequency of a word in a language whose list lacks it


def is_english(text: str) -> bool:
    """False if the text has no letters, is mostly in another script, or is clearly in another language.

    Names and made-up words belong to no language, so "Giuseppe daxed a wug" is English.
    """
    words = _WORD.findall(text.lower())
    if 2 * len(_LATIN_LETTER.findall("".join(words))) <= sum(map(len, words)):
        return False
    if "the" in words:  # so that most sentences need no word list
        return True
    if sum(_frequencies("en").get(word, 0) < COMMON for word in words) < MIN_STRANGE_WORDS:
        return True
    english = _mean_log_frequency(words, "en")
    return all(_mean_log_frequency(words, other) < english + CLEARLY_LIKELIER for other in OTHER_LANGUAGES)


def _frequencies(language: str) -> dict[str, float]:
    from wordfreq import get_frequency_dict  # slow to import; it keeps the lists that it has loaded

    frequencies: dict[str, float] = get_frequency_dict(language, "small")
    return frequencies


def _mean_log_frequency(words: list[str], language: str) -> float:
    frequencies = _frequencies(language)
    return sum(math.log10(frequencies.get(word, UNLISTED)) for word in words) / len(words)
