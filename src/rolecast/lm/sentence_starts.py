"""A user's words as tokens in sentences, without looking ahead: no word changes how an earlier one is cut."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from rolecast.english.writing import SENTENCE_OPENERS
from rolecast.reader.tokens import tokenize

_CLOSERS = "\"')]}’”»*_"


@lru_cache(maxsize=16_384)
def tokens_of(word: str) -> tuple[str, ...]:
    """ "didn't," has three tokens: did, n't and the comma."""
    return tuple(tokenize(word).forms)


def sentences_of(words: Sequence[str]) -> Iterator[Sequence[str]]:
    first = 0
    for index in range(1, len(words)):
        if _starts_sentence(words[index - 1], words[index]):
            yield words[first:index]
            first = index
    if words:
        yield words[first:]


def _starts_sentence(before: str, word: str) -> bool:
    before = before.rstrip(_CLOSERS)
    if not before.endswith((".", "!", "?")) or before.endswith(".."):
        return False
    opening = next((token for token in tokens_of(word) if token[0].isalnum()), "")
    if not opening or opening[0].islower():
        return False
    is_initial = len(before) == 2 and before[0].isupper()
    return opening in SENTENCE_OPENERS if is_initial or tokens_of(before)[-1][0].isalpha() else True
