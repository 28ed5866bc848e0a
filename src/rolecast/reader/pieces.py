"""What the network sees of a word: its word pieces, its ending, and the shape that lower-casing hides."""

import struct
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import cast

import numpy as np
from numpy.typing import NDArray
from tokenizers import BertWordPieceTokenizer, Token

from rolecast.core.sentence import PLAIN

MAX_PIECES = 6  # per word
SHAPES = 9  # numbered from 1
ENDING = 3  # letters
_FEATURES = struct.Struct("=4i")


def shape(word: str) -> int:
    if word.isalpha() and word.islower():
        return 3
    word = unicodedata.normalize("NFC", word)
    if not word.isalpha() and any(map(str.isdigit, word)):
        return 1 if any(map(str.isalpha, word)) else 2
    if word.islower():
        return 3
    if word.isupper():
        return 4 if len(word) > 1 else 5
    if word.istitle():
        return 6
    return 7 if any(map(str.isalpha, word)) else 8


def plain(word: str) -> str:
    """In lower case, and with the marks that a keyboard has."""
    return (word if word.isascii() else unicodedata.normalize("NFC", word).translate(PLAIN)).lower()


class Pieces:
    """BERT's way of cutting a rare word into common parts: "snowblower" is "snow", "##bl", "##ower"."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self.ids = {piece: index for index, piece in enumerate(vocabulary)}

    @cached_property
    def _tokenizer(self) -> BertWordPieceTokenizer:
        return BertWordPieceTokenizer(self.ids, lowercase=True)

    @cached_property
    def _cut(self) -> Callable[[str], list[Token]]:
        return cast(Callable[[str], list[Token]], self._tokenizer.model.tokenize)

    def of_word(self, word: str) -> list[int]:
        lower = plain(word)[:100]
        is_one_word = lower.isascii() and (lower.isalnum() or (len(lower) == 1 and lower in self.ids))
        if not is_one_word:
            ids: list[int] = self._tokenizer.encode(lower, add_special_tokens=False).ids or [self.ids["[UNK]"]]
        elif lower in self.ids:
            return [self.ids[lower]]
        else:  # nothing in it is to be normalized or split off, which is most of the tokenizer's work
            ids = [piece.id for piece in self._cut(lower)]
        return ids if len(ids) <= MAX_PIECES else ids[: MAX_PIECES - 2] + ids[-2:]


class WordFeatures:
    """Four numbers a word: its first piece, its last piece if it has several (or 0), its shape and its ending."""

    def __init__(self, pieces: Sequence[str], endings: Sequence[str], remembered: int | None = 16_384) -> None:
        self.pieces, self._endings = Pieces(pieces), {ending: n for n, ending in enumerate(endings, 1)}
        self._packed = lru_cache(remembered)(self._pack)

    def _pack(self, word: str) -> bytes:
        first, *rest = self.pieces.of_word(word)
        return _FEATURES.pack(first, rest[-1] if rest else 0, shape(word), self._endings.get(plain(word)[-ENDING:], 0))

    def of_words(self, words: Iterable[str]) -> NDArray[np.int32]:
        return np.frombuffer(b"".join(map(self._packed, words)), np.int32).reshape(-1, 4)
