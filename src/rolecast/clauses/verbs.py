"""What a corpus shows of each matrix word: how often it takes a clause, and which objects it takes instead."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rolecast.clauses.clause import Clause
from rolecast.core.sentence import ROOT, Sentence
from rolecast.ranking.language import Word, symbols

MAX_PAIRS = 20_000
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


class VerbCounts:
    def __init__(self) -> None:
        self._words = 0
        self._uses: Counter[str] = Counter()
        self._clauses: Counter[str] = Counter()
        self._pairs: Counter[tuple[str, str]] = Counter()

    def add(self, sentence: Sentence, clauses: Iterable[Clause]) -> None:
        tokens = sentence.tokens
        self._words += len(tokens)
        self._uses.update([token.lemma.lower() for token in tokens if token.xpos.startswith(("VB", "JJ"))])
        self._clauses.update([clause.site.lemma for clause in clauses])
        for token in tokens:
            if token.deprel == "obj" and token.head is not None and token.head != ROOT:
                self._pairs[tokens[token.head].lemma.lower(), symbols((token.form, token.xpos))[1]] += 1

    def verbs(self) -> Verbs:
        by_verb: Counter[str] = Counter()
        by_noun: Counter[str] = Counter()
        for (lemma, noun), count in self._pairs.items():
            by_verb[lemma] += count
            by_noun[noun] += count
        uses = {w: [max(self._uses[w], n, by_verb[w]), n, by_verb[w]] for w, n in self._clauses.items() if n > 1}
        total = by_noun.total()
        objects = {noun: share for noun, n in by_noun.most_common(8000) if (share := round(n / total * 1e6)) > 3}
        # The pairs that matter most are those of verbs that often take a clause.
        worth = {
            pair: n * self._clauses[pair[0]] / uses[pair[0]][0] for pair, n in self._pairs.items() if pair[0] in uses
        }
        best = sorted((pair for pair in worth if self._pairs[pair] > 1), key=worth.__getitem__, reverse=True)
        return Verbs(self._words, uses, objects, {" ".join(pair): self._pairs[pair] for pair in best[:MAX_PAIRS]})
