"""What a corpus shows of each matrix word: how often it takes a clause, and which objects it takes instead."""

import math
from dataclasses import dataclass

from rolecast.lm.language import Word, symbols

_PRIOR = 20  # pseudo-counts that pull a rare verb towards verbs in general


@dataclass(frozen=True)
class Verbs:
    """Clauses count alike with *that* and without, so these figures say nothing of any one writer's choice."""

    words: int
    uses: dict[str, list[int]]  # lemma: its uses, those with a clause, those with an object
    objects: dict[str, int]  # noun: its uses per million objects of any verb
    pairs: dict[str, int]  # "lemma noun": its count

    def __post_init__(self) -> None:
        triples = [count for uses, clauses, objects in self.uses.values() for count in (uses, clauses, objects)]
        shares = [share - 1 for share in self.objects.values()]
        if not all(0 <= count < 10**15 for count in (self.words, *triples, *shares, *self.pairs.values())):
            raise ValueError("a verb's counts are out of range")

    def frequency(self, lemma: str) -> float:
        """Log10 of its uses per million words."""
        return math.log10((self.uses.get(lemma, [0])[0] + 5) / max(self.words, 1) * 1e6)

    def complement_bias(self, lemma: str) -> float:
        """P(clause | verb)."""
        uses, clauses, _ = self.uses.get(lemma, (0, 0, 0))
        return (clauses + 0.02 * _PRIOR) / (uses + _PRIOR)

    def object_bias(self, lemma: str) -> float:
        """P(object | verb)."""
        uses, _, objects = self.uses.get(lemma, (0, 0, 0))
        return (objects + 0.2 * _PRIOR) / (uses + _PRIOR)

    def as_object(self, lemma: str, noun: Word) -> float:
        """Log10 P(the verb has this noun as its object | verb)."""
        kind, objects = symbols(noun)[1], self.uses.get(lemma, (0, 0, 0))[2]
        general = self.objects.get(kind, 3) / 1e6
        share = (self.pairs.get(f"{lemma} {kind}", 0) + (_PRIOR + objects / 3) * general) / (objects + _PRIOR)
        return math.log10(self.object_bias(lemma) * min(share, 1.0))
