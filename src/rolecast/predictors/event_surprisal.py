"""The event model's surprisal for the user's words, each of which may be several tokens or none."""

import math
import re
from collections.abc import Sequence
from itertools import chain, islice

from rolecast.english.frequency import frequency
from rolecast.english.writing import CLITICS
from rolecast.events.incremental import WordScore, incremental
from rolecast.formats.files import StrPath
from rolecast.lm.sentence_starts import sentences_of, tokens_of

_FREE = re.compile(rf"[\W_]+|n\Wt|\W(?:{'|'.join(CLITICS)})", re.IGNORECASE)


def event_surprisals(texts: Sequence[Sequence[str]], model: StrPath | None = None) -> list[list[float]]:
    """In bits, for each word of each text."""
    sentences = [sentence for words in texts for sentence in sentences_of(words)]
    tokenized = [[token for word in sentence for token in tokens_of(word)] for sentence in sentences]
    scores = chain.from_iterable(incremental(tokenized, model))
    return [[_of_word(word, list(islice(scores, len(tokens_of(word))))) for word in words] for words in texts]


def _of_word(word: str, scores: list[WordScore | None]) -> float:
    """The parts of "cheese-maker" are summed. Punctuation is free, and so is the clitic of "she'd"."""
    parts = [(token, score) for token, score in zip(tokens_of(word), scores, strict=True) if not _FREE.fullmatch(token)]
    if "".join(token for token, _ in parts) in word:  # "gonna" is two tokens, but has one part
        parts = parts[:1]
    if len(parts) == 1 and parts[0][1] is None:
        return _without_context(word)
    return sum((score.surprisal if score else _without_context(token) for token, score in parts), 0.0)


def _without_context(word: str) -> float:
    """A word with no place in an event, such as "the", is predicted by its frequency."""
    return -math.log2(frequency(word))
