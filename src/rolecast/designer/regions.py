"""A sentence in regions, of which one is critical: "The chef cut the | bread | before the others arrived." """

from collections.abc import Sequence
from typing import NamedTuple

from rolecast.predictors.sentence_table import REGION_MARK, split

_PUNCTUATION = ".,;:!?\"'“”‘’()[]"


class Regions(NamedTuple):
    parts: tuple[str, ...]
    critical: int | None  # an index of `parts`; None in a filler

    @staticmethod
    def around(before: str, critical: str, after: str) -> "Regions":
        """A sentence from its pieces, with a capital and a full stop. The critical word is always the second region."""
        parts = [" ".join(part.split()) for part in (before, critical, after)[: 3 if after else 2]]
        first = 0 if parts[0] else 1
        parts[first] = parts[first][0].upper() + parts[first][1:]
        parts[-1] += "."
        return Regions(tuple(parts), 1)

    @staticmethod
    def at(sentence: str, first: int, stop: int) -> "Regions":
        """A whole sentence, whose words from `first` up to `stop` are critical."""
        words = sentence.split()
        parts = (words[:first], words[first:stop], words[stop:])[: 3 if words[stop:] else 2]
        return Regions(tuple(map(" ".join, parts)), 1)

    @staticmethod
    def of_cell(cell: str, critical_word: str = "") -> "Regions":
        """As a table has it. The critical region is the last whose text is `critical_word`, if any is."""
        words = split(cell)
        count = words[-1][1] if words else 1
        parts = tuple(" ".join(word for word, region in words if region == n) for n in range(1, count + 1))
        found = [n for n, part in enumerate(parts) if part and bare_words(part) == bare_words(critical_word)]
        return Regions(parts, found[-1] if found else None)

    @staticmethod
    def of_row(sentence: str, regions: str, critical_word: str) -> "Regions":
        """The `regions` cell counts only while it has the sentence's words, and the sentence has no marks itself."""
        typed, marked = Regions.of_cell(sentence, critical_word), Regions.of_cell(regions, critical_word)
        return marked if marked.sentence == typed.sentence and len(typed.parts) == 1 else typed

    @property
    def sentence(self) -> str:
        return " ".join(filter(None, self.parts))

    @property
    def cell(self) -> str:
        return f" {REGION_MARK} ".join(self.parts).strip()

    @property
    def critical_word(self) -> str:
        return "" if self.critical is None else bare(self.parts[self.critical])

    @property
    def span(self) -> tuple[int, int]:
        """The index of the first critical word, and of the word after the last."""
        if self.critical is None:
            return 0, 0
        first = sum(len(part.split()) for part in self.parts[: self.critical])
        return first, first + len(self.parts[self.critical].split())

    def with_ending(self, ending: str) -> "Regions":
        """The ending goes before the full stop, and stays out of the critical region."""
        *earlier, last = self.parts
        words = last.rstrip(".!?")
        ending += last[len(words) :]
        ended = [words, ending] if self.critical == len(earlier) else [f"{words} {ending}"]
        return Regions((*earlier, *ended), self.critical)


def bare(word: str) -> str:
    return word.strip(_PUNCTUATION)


def bare_words(text: str) -> list[str]:
    """In lower case, without punctuation or marks of regions."""
    return [bare(word).lower() for word in text.replace(REGION_MARK, " ").split() if bare(word)]


def last_differences(sentences: Sequence[str]) -> list[int]:
    """For each of an item's sentences, the index of the last word before the ending that they all share."""
    words = [tuple(bare(word).lower() for word in sentence.split()) for sentence in sentences]
    backwards = zip(*map(reversed, words), strict=False)
    shared = next((n for n, column in enumerate(backwards) if len(set(column)) > 1), min(map(len, words)))
    return [max(len(sentence) - 1 - shared * (len(set(words)) > 1), 0) for sentence in words]
