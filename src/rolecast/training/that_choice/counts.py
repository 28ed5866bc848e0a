"""Counting each verb's uses, clauses and objects, or each noun's uses and relative clauses, in a corpus."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rolecast.lm.language import symbols
from rolecast.that_choice.relatives.site import HEAD_TAGS
from rolecast.that_choice.verbs import Verbs

MAX_NOUNS, MAX_PAIRS = 6000, 15_000
MAX_HEADS = 11_000  # a rarer noun is counted as nouns in general


class VerbCounts:
    def __init__(self) -> None:
        self._words = 0
        self._uses: Counter[str] = Counter()
        self._pairs: Counter[tuple[str, str]] = Counter()

    def add(self, batch: pa.RecordBatch) -> None:
        tokens, lengths = batch["tokens"].flatten(), pc.list_value_length(batch["tokens"]).to_numpy()
        lemmas, heads = pc.utf8_lower(tokens.field("lemma")), tokens.field("head").to_numpy()
        self._words += len(tokens)
        self._uses.update(lemmas.filter(pc.match_substring_regex(tokens.field("xpos"), "^(VB|JJ)")).to_pylist())
        objects = np.flatnonzero(np.asarray(pc.equal(tokens.field("deprel"), "obj")) & (heads >= 0))
        verbs = lemmas.take((heads + np.repeat(np.cumsum(lengths) - lengths, lengths))[objects]).to_pylist()
        forms, tags = (tokens.field(name).take(objects).to_pylist() for name in ("form", "xpos"))
        self._pairs.update((verb, symbols((f, t))[1]) for verb, f, t in zip(verbs, forms, tags, strict=True))

    def verbs(self, matrix_lemmas: Iterable[str]) -> Verbs:
        """`matrix_lemmas` has an entry for each clause in the same sentences."""
        clauses = Counter(matrix_lemmas)
        by_verb: Counter[str] = Counter()
        by_noun: Counter[str] = Counter()
        for (lemma, noun), count in self._pairs.items():
            by_verb[lemma] += count
            by_noun[noun] += count
        uses = {w: [max(self._uses[w], n, by_verb[w]), n, by_verb[w]] for w, n in clauses.items() if n > 1}
        total = by_noun.total()
        objects = {noun: max(round(n / total * 1e6), 1) for noun, n in by_noun.most_common(MAX_NOUNS)}
        # The pairs that matter most are those of verbs that often take a clause.
        worth = {(w, noun): n * clauses[w] / uses[w][0] for (w, noun), n in self._pairs.items() if w in uses and n > 1}
        best = sorted(worth, key=worth.__getitem__, reverse=True)[:MAX_PAIRS]
        return Verbs(self._words, uses, objects, {" ".join(pair): self._pairs[pair] for pair in best})


class NounCounts(VerbCounts):
    def add(self, batch: pa.RecordBatch) -> None:
        tokens = batch["tokens"].flatten()
        nouns = pc.match_substring_regex(tokens.field("xpos"), HEAD_TAGS.pattern)
        self._words += len(tokens)
        self._uses.update(pc.utf8_lower(tokens.field("lemma").filter(nouns)).to_pylist())

    def verbs(self, matrix_lemmas: Iterable[str]) -> Verbs:
        clauses = Counter(matrix_lemmas)
        kept = self._uses.most_common(MAX_HEADS)
        return Verbs(self._words, {noun: [uses, min(clauses[noun], uses), 0] for noun, uses in kept}, {}, {})
