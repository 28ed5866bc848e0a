"""Which events the teachers are asked about.

Most corpus events are abstract, and most stimuli are about people, animals and things, so questions lean to those.
"""

import numpy as np
from numpy.typing import NDArray
from torch import Tensor

from rolecast.events.network import ABSENT, Ids
from rolecast.training.events.data import Data

# A noun is of interest in a role to the degree that the teachers take it for a patient of these verbs.
_PROBES = {
    "agent": ("hire", "thank", "interview", "pay", "meet", "feed", "call"),
    "patient": ("touch", "wash", "carry", "grab", "clean", "buy", "cut", "open", "finish"),
}
_CHUNK = 1_000_000


class Topics:
    """`tables` has, for each role, the teachers' scores for `verbs` by the common nouns."""

    def __init__(self, data: Data, roles: tuple[str, ...], verbs: Ids, tables: dict[str, Tensor], seed: int) -> None:
        self.data, self.roles, self.verbs, self.rng = data, roles, verbs, np.random.default_rng(seed)
        self.tables = {role: tables[role].nan_to_num().numpy() for role in _PROBES}
        names = [data.words[n] for n in verbs]
        self.verb_weight = 0.7 * np.log([data.verb_counts[name] for name in names]).clip(max=8)
        self.interest: dict[str, NDArray[np.float64]] = {}
        for role, probes in _PROBES.items():
            scores = self.tables["patient"][np.isin(names, probes)].sum(0, dtype=np.float64)
            self.interest[role] = (1.5 * (scores - scores.mean()) / (scores.std() + 1e-9)).clip(max=2.5)

    def draw(self, given: tuple[str, ...], count: int) -> Ids:
        """Up to `count` distinct contexts of a verb and the `given` participants."""
        chosen = self._pairs(given[0], count) if len(given) == 1 else self._attested(given, count)
        contexts = np.full((len(chosen), len(self.roles)), ABSENT)
        contexts[:, [self.roles.index(role) for role in ("verb", *given)]] = chosen
        return contexts

    def _pairs(self, role: str, count: int) -> Ids:
        """A noun, and a verb that the teachers find typical of it; this covers nouns that the corpus seldom has."""
        weights = np.exp(self.interest[role]) / np.arange(100, 100 + self.data.nouns) ** 0.4
        nouns = self.rng.choice(self.data.nouns, count, p=weights / weights.sum())
        scores = 1.2 * self.tables[role].T[nouns] + self.verb_weight + self.rng.gumbel(size=(count, len(self.verbs)))
        return np.unique(np.column_stack([self.verbs[scores.argmax(1)], nouns]), axis=0)

    def _attested(self, given: tuple[str, ...], count: int) -> Ids:
        """Corpus events, favouring those whose words are in few others."""
        columns, found = [self.roles.index(role) for role in ("verb", *given)], []
        for first in range(0, len(self.data.train), _CHUNK):
            words = self.data.train[first : first + _CHUNK, 0][:, columns]
            usable = np.isin(words[:, 0], self.verbs) & ((words[:, 1:] >= 0) & (words[:, 1:] < self.data.nouns)).all(1)
            found.append(np.unique(words[usable], axis=0))
        events = np.unique(np.concatenate(found), axis=0).astype(np.int64)
        scores = self.rng.gumbel(size=len(events))
        for role, words in zip(("verb", *given), events.T, strict=True):
            scores -= 0.4 * np.log(np.bincount(words)[words])
            scores += 0 if role == "verb" else self.interest[role][words]
        return events[np.argsort(-scores)[:count]]
