"""What a row of the result is about: a word, a region or a target, in its text."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from rolecast.core.sentence import PLAIN

_EDGES = re.compile(r"^[\W_]+|(?<=[^\W_])[\W_]+$")


class Span(NamedTuple):
    """The words `first` to `stop` (excluded) of a text. With the defaults, a row that can't be scored."""

    row: int  # of the user's table, from 0
    word: str = ""  # those words, with a space between them
    word_index: int | None = None
    region: object = None
    text: str = ""  # all that the models see, with a space between words
    first: int = 0
    stop: int = 0


def joined(spans: Sequence[Span]) -> Span:
    """Neighbouring spans of one text as one, which has the first one's row, index and region."""
    return spans[0]._replace(word=" ".join(span.word for span in spans), stop=spans[-1].stop)


def by_region(words: Sequence[Span]) -> list[Span]:
    return [joined(list(region)) for _, region in groupby(words, lambda span: span.region)]


def occurrences(target: str, words: Sequence[Span]) -> list[Span]:
    """Where a word or phrase stands, whatever its case and punctuation. If it is a whole region, only there."""
    wanted = _bare(target)
    if regions := [region for region in by_region(words) if _bare(region.word) == wanted]:
        return regions
    bare, after = _bare(words[0].text), {span.stop: n + 1 for n, span in enumerate(words)}
    starts = (n for n, span in enumerate(words) if bare[span.first : span.first + len(wanted)] == wanted)
    return [joined(words[n : after[stop]]) for n in starts if (stop := words[n].first + len(wanted)) in after]


def _bare(phrase: str) -> list[str]:
    return [_EDGES.sub("", word) or word for word in phrase.translate(PLAIN).casefold().split()]
