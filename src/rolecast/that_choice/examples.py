"""Clauses as training examples. The label is free: it is what the writer chose."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count

import numpy as np
from scipy import sparse

from rolecast.core.progress import counted
from rolecast.lm.language import LanguageModels
from rolecast.ranking import perceptron
from rolecast.ranking.logistic import Floats, Matrix
from rolecast.that_choice import paper
from rolecast.that_choice.chooser import Chooser
from rolecast.that_choice.site import Site
from rolecast.that_choice.verbs import Verbs


@dataclass(frozen=True, slots=True)
class Example:
    site: Site
    has_that: bool
    document: str


@dataclass
class Table:
    """Examples with their features under both choosers. Each batch may be scored by other language models."""

    kind: type[Chooser] = Chooser
    examples: list[Example] = field(default_factory=list)
    pairs: list[list[dict[str, float]]] = field(default_factory=list)  # the paper's two alternatives
    _ids: defaultdict[str, int] = field(default_factory=lambda: defaultdict(count().__next__))
    _columns: "array[int]" = field(default_factory=lambda: array("i"))
    _values: "array[float]" = field(default_factory=lambda: array("f"))
    _ends: list[int] = field(default_factory=lambda: [0])

    def add(self, examples: Iterable[Example], lms: LanguageModels, verbs: Verbs) -> None:
        for example in counted(examples, "clauses described"):
            row = self.kind.features_of(example.site, lms, verbs)
            self._columns.extend(map(self._ids.__getitem__, row))
            self._values.extend(row.values())
            self._ends.append(len(self._columns))
            self.examples.append(example)
            if self.kind.ablations:
                self.pairs.append(paper.alternatives(example.site, lms))

    @property
    def labels(self) -> Floats:
        return np.array([example.has_that for example in self.examples], np.float32)

    def commonest(self, least: int, most: int) -> list[str]:
        counts, names = np.bincount(np.asarray(self._columns)), list(self._ids)
        return [names[index] for index in np.argsort(-counts, kind="stable")[:most] if counts[index] >= least]

    def matrix(self, names: Sequence[str]) -> Matrix:
        """A row per example and a column per name."""
        columns = [self._ids[name] for name in names]
        parts = (np.array(self._values), np.array(self._columns), np.array(self._ends, np.int32))
        return sparse.csr_array(parts, shape=(len(self.examples), len(self._ids)))[:, columns]

    def train_paper(self, rows: Sequence[int], seed: int) -> dict[str, dict[str, float]]:
        """The paper's chooser in each ablation. A row may be listed more than once."""
        trained = {}
        for key in counted(self.kind.ablations, "of the paper's choosers trained"):
            names = paper.ABLATIONS[key]
            examples: dict[int, perceptron.Example] = {}
            for row in set(rows):
                pair = [{n: x for n, x in one.items() if n.split(":")[1] in names} for one in self.pairs[row]]
                examples[row] = pair, int(self.examples[row].has_that)
            # A small set needs more passes for the average to settle.
            epochs = min(50, 2 + 200_000 // len(rows))
            trained[key] = paper.train([examples[row] for row in rows], seed, epochs)
        return trained
