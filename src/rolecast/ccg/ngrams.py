"""N-gram scores of phrases that are built bottom up, where a phrase's left context comes later."""

import hashlib
from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterator
from functools import lru_cache
from typing import Any

from rolecast.ccg.sign import Sign
from rolecast.ccg.tokens import is_tone, split_accent
from rolecast.formats import arpa, lines
from rolecast.formats.files import StrPath, name_of

Symbols = tuple[Any, ...]
_UNSEEN = -7.0  # for a word that a model without <unk> lacks


class Stream:
    """One view of a sentence: the symbols that each word shows, and a score for each n-gram's last symbol."""

    def __init__(
        self,
        order: int,
        symbols: Callable[[Sign], Symbols],
        step: Callable[[Symbols], float],
        ends: tuple[Hashable, Hashable] = ("<s>", "</s>"),
    ) -> None:
        self.order, self.ends = order, ends
        self.symbols, self.step = lru_cache(100_000)(symbols), lru_cache(200_000)(step)
        self._seam = lru_cache(200_000)(self._seam_of)

    def grams(self, symbols: Symbols, start: int = 0) -> Iterator[Symbols]:
        return (symbols[max(0, i + 1 - self.order) : i + 1] for i in range(start, len(symbols)))

    def score(self, symbols: Symbols, start: int = 0) -> float:
        return sum(map(self.step, self.grams(symbols, start)))

    def _seam_of(self, tail: Symbols, head: Symbols) -> float:
        return self.score(tail + head, len(tail)) - self.score(head)

    def seam(self, left: Symbols, right: Symbols) -> float:
        """What joining two phrases adds to the sum of their scores."""
        return self._seam(left[1 - self.order :], right[: self.order - 1]) if self.order > 1 else 0.0

    def sentence(self, words: tuple[Sign, ...]) -> Symbols:
        return (self.ends[0], *(symbol for word in words for symbol in self.symbols(word)), self.ends[1])


def classed(sign: Sign, replaced: Collection[str]) -> str:
    """A word, or its semantic class if the grammar's tokenizer replaces that, with its pitch accent."""
    return sign.word_class.upper() + split_accent(sign.form)[1] if sign.word_class in replaced else sign.form


def from_arpa(path: StrPath, replaced: Collection[str], encoding: str = "utf-8") -> tuple[Stream, str]:
    """A user's model of any order, and a hash of it. It sees each token in the fullest form that it knows."""
    digest = hashlib.sha256()

    def hashed() -> Iterator[str]:
        for line in lines.load(path, encoding):
            digest.update(line.encode())
            yield line

    tables = arpa.load(stream := hashed(), name_of(path))
    deque(stream, 0)  # whatever follows the model counts in its hash too

    def symbols(sign: Sign) -> Symbols:
        plain = split_accent(sign.form)[0]
        for way in (
            [sign.form],
            [classed(sign, replaced)],
            [plain],
            [plain.lower()],
            plain.split("_"),
            plain.lower().split("_"),
        ):
            if all((word,) in tables[0] for word in way):
                return tuple(way)
        return () if is_tone(sign.form) else ("<unk>",)

    def step(gram: Symbols) -> float:
        if gram in tables[len(gram) - 1]:
            return tables[len(gram) - 1][gram][0]
        return tables[len(gram) - 2].get(gram[:-1], (0.0, 0.0))[1] + step(gram[1:]) if gram[1:] else _UNSEEN

    return Stream(len(tables), symbols, step), digest.hexdigest()[:12]
