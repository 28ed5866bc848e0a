"""The three language models: trigrams over words, over words with names and numbers as classes, and over tags."""

import math
import re
import unicodedata
import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from rolecast import models
from rolecast.core.sentence import PLAIN
from rolecast.english.times import DAYS, MONTHS
from rolecast.formats.files import StrPath
from rolecast.lm import packing
from rolecast.lm.trigram import MARKERS, NO_HISTORY, UNKNOWN, Trigram

Word = tuple[str, str]  # a form and its Penn Treebank tag
START: Word = ("<s>", "<s>")
END: Word = ("</s>", "</s>")

PART, FORMAT = "lm", 1
KINDS = ("word", "class", "tag")
MIXTURE = (0.5, 0.3, 0.2)
FOLDS = 10

_YEAR = re.compile(r"(1[5-9]|20)\d\d")
DATES = dict.fromkeys(DAYS, "<day>") | dict.fromkeys(MONTHS, "<month>")


def fold_of(document: str) -> int:
    """A document's fold, from its name alone. The language models never see fold 0 of a corpus."""
    return zlib.crc32(document.encode(errors="replace")) % FOLDS


@lru_cache(maxsize=4096)
def symbols(word: Word) -> tuple[str, str, str]:
    """What each of the three models sees of a word."""
    form, tag = word
    if word in (START, END):
        return form, form, form
    plain = "_".join(unicodedata.normalize("NFC", form).translate(PLAIN).lower().split())
    if not plain or plain in MARKERS:
        plain = MARKERS[UNKNOWN]
    kind = plain
    if tag in ("NNP", "NNPS"):
        kind = DATES.get(plain, "<name>")
    elif tag == "CD" and plain != "one":
        kind = "<year>" if _YEAR.fullmatch(plain) else "<number>"
    return plain, kind, "_".join(tag.split()) or MARKERS[UNKNOWN]


class LanguageModels:
    """`ids` and `step` are cached, for a beam search. All scores are logarithms to base 10."""

    def __init__(self, trigrams: Sequence[Trigram], digest: str = "") -> None:
        self.trigrams, self.digest = trigrams, digest
        self.ids = lru_cache(maxsize=4096)(self._ids)
        self.step = lru_cache(maxsize=16_384)(self._step)

    @classmethod
    def load(cls, model: StrPath | None = None) -> "LanguageModels":
        return models.load(_load, model, PART)

    def save(self, model: StrPath, settings: Mapping[str, Any]) -> None:
        with models.writing_part(PART, FORMAT, model, settings) as folder:
            for kind, trigram in zip(KINDS, self.trigrams, strict=True):
                packing.save(trigram, folder, kind)

    def _ids(self, word: Word | None) -> tuple[int, ...]:
        if word is None:
            return (NO_HISTORY,) * len(KINDS)
        return tuple(model.ids.get(symbol, UNKNOWN) for model, symbol in zip(self.trigrams, symbols(word), strict=True))

    def _step(self, first: Word | None, second: Word | None, word: Word) -> tuple[float, float, float, float]:
        """The word's score under the word, class and tag models, and their mixture. None is an unknown history."""
        words, classes, tags = self.trigrams
        (w1, c1, t1), (w2, c2, t2), (w3, c3, t3) = self.ids(first), self.ids(second), self.ids(word)
        by_word, by_class, by_tag = words.step(w1, w2, w3), classes.step(c1, c2, c3), tags.step(t1, t2, t3)
        # To be mixed, all three must predict words, so a class or tag shares out its probability by frequency.
        frequency = words.frequencies.item(w3)
        mixed = MIXTURE[0] * 10**by_word
        mixed += MIXTURE[1] * 10 ** (by_class + min(0.0, frequency - classes.frequencies.item(c3)))
        mixed += MIXTURE[2] * 10 ** (by_tag + min(0.0, frequency - tags.frequencies.item(t3)))
        return by_word, by_class, by_tag, math.log10(mixed + 1e-99)

    def score(self, words: Sequence[Word]) -> tuple[float, ...]:
        """A whole sentence's four scores, in the order of `step`."""
        padded = [None, START, *words]
        return tuple(map(sum, zip(*map(self.step, padded, padded[1:], [*words, END]), strict=True)))


def _load(model: StrPath | None) -> LanguageModels:
    with models.open_part(PART, FORMAT, model).reading() as folder:
        return LanguageModels([packing.load(folder, kind) for kind in KINDS], models.digest(PART, model))
