"""What the encoder sees of a word: its word pieces, and the shape that lower-casing hides."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from tokenizers import BertWordPieceTokenizer

from rolecast.core.sentence import PLAIN

MAX_PIECES = 6  # per word
SHAPES = 17  # 0 for the markers, then 8 shapes for a first piece and 8 for a later one


def shape(word: str) -> int:
    if any(character.isdigit() for character in word):
        return 1 if any(character.isalpha() for character in word) else 2
    if word.islower():
        return 3
    if word.isupper():
        return 4 if len(word) > 1 else 5
    if word.istitle():
        return 6
    return 7 if any(character.isalpha() for character in word) else 8


class Pieces:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._ids = ids = {piece: index for index, piece in enumerate(vocabulary)}
        self._tokenizer = BertWordPieceTokenizer(ids, lowercase=True)
        self.first, self.last, self.mask, self.unknown = ids["[CLS]"], ids["[SEP]"], ids["[MASK]"], ids["[UNK]"]
        self.of_word = lru_cache(maxsize=4096)(self._of_word)

    def _of_word(self, word: str) -> tuple[list[int], list[int]]:
        plain = unicodedata.normalize("NFC", word).translate(PLAIN)
        lower = plain[:100].lower()
        if lower.isalpha() and lower.isascii() and lower in self._ids:
            return [self._ids[lower]], [shape(plain)]
        ids = self._tokenizer.encode(lower, add_special_tokens=False).ids or [self.unknown]
        if len(ids) > MAX_PIECES:
            ids = ids[: MAX_PIECES - 2] + ids[-2:]
        kind = shape(plain)
        return ids, [kind] + [kind + 8] * (len(ids) - 1)

    def encode(self, words: Sequence[str]) -> tuple[list[int], list[int], list[int]]:
        """Piece ids between the two markers, their shapes, and the position of each word's first piece."""
        ids, shapes, starts = [self.first], [0], []
        for word in words:
            word_ids, word_shapes = self.of_word(word)
            starts.append(len(ids))
            ids += word_ids
            shapes += word_shapes
        return [*ids, self.last], [*shapes, 0], starts
