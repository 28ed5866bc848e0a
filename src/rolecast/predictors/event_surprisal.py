"""The event model's surprisal for the user's words, each of which may be several tokens or none."""

import math
from collections.abc import Sequence
from itertools import chain, islice

from rolecast.english.frequency import frequency
from rolecast.events.incremental import WordScore, incremental
from rolecast.formats.files import StrPath
from rolecast.lm.sentence_starts import sentences_of, tokens_of


def event_surprisals(texts: Sequence[Sequence[str]], model: StrPath | None = None) -> list[list[float]]:
    """In bits, for each word of each text."""
    sentences = [sentence for words in texts for sentence in sentences_of(words)]
    tokenized = [[token for word in sentence for token in tokens_of(word)] for sentence in sentences]
    scores = chain.from_iterable(incremental(tokenized, model))
    return [[_of_word(word, list(islice(scores, len(tokens_of(word))))) for word in words] for words in texts]


def _of_word(word: str, of_tokens: list[WordScore | None]) -> float:
    """A word with no place in an event, such as "the", is predicted from no context: by its frequency."""
    if scored := [score.surprisal for score in of_tokens if score]:
        return scored[-1]  # the head of "cheese-maker" is its last part
    return -math.log2(frequency(word)) if any(map(str.isalnum, word)) else 0.0
