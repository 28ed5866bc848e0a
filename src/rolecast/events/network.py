"""The event network of Hong, Sayeed & Demberg (2018), in NumPy. Weights are named as in the paper.

A batch of contexts is a matrix with a column per role, holding word ids, or ABSENT. Nothing else is passed in: there
is no order, padding or slot position from which a head could learn which role was left out.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rolecast.events.word_table import WordTable

Floats = NDArray[np.float32]
Ids = NDArray[np.int64]

ABSENT = -1

# composition, and whether the role head is trained too
VARIANTS = {
    "NNRF": ("NNRF", False),
    "NNRF-MT": ("NNRF", True),
    "RoFA-ST": ("RoFA", False),
    "RoFA-MT": ("RoFA", True),
    "ResRoFA-ST": ("ResRoFA", False),
    "ResRoFA-MT": ("ResRoFA", True),
}


def prelu(x: Floats, slope: Floats) -> Floats:
    return np.where(x > 0, x, slope * x)


def log_sum_exp(logits: Floats) -> Floats:
    """Per row. Overwrites its argument."""
    top = logits.max(1)
    logits -= top[:, None]
    total: Floats = np.log(np.exp(logits, out=logits).sum(1)) + top
    return total


def log_softmax(logits: Floats) -> Floats:
    return logits - log_sum_exp(logits.copy())[:, None]


@dataclass(frozen=True)
class Network:
    """Word tables have a row per word, and may be 8-bit with a `_scale` per row.

    In a tied network the heads' tables are products: A_w = W P_w and A_r = W P_r, for one stored table W.
    """

    variant: str
    weights: dict[str, NDArray[np.generic]]

    def __getitem__(self, name: str) -> Floats:
        return self.weights[name].astype(np.float32, copy=False)

    def rows(self, table: str, words: Ids | slice) -> Floats:
        rows = self.weights[table][words].astype(np.float32)
        if f"{table}_scale" in self.weights:
            rows *= self[f"{table}_scale"][words][..., None]
        return rows

    @property
    def tied(self) -> bool:
        return "W" in self.weights

    def filler_rows(self, words: Ids | slice) -> Floats:
        """These words' rows of the filler head's stored table."""
        return self.rows("W" if self.tied else "A_w", words)

    @cached_property
    def _word_table(self) -> WordTable | None:
        name = "W" if self.tied else "A_w"
        return WordTable(self.weights[name], self[f"{name}_scale"]) if self.weights[name].dtype == np.int8 else None

    def hidden(self, contexts: Ids) -> Floats:
        """h, the vector of each context."""
        composition = VARIANTS[self.variant][0]
        present = (contexts != ABSENT)[..., None]
        total = np.zeros((len(contexts), len(self["C_w"])), np.float32)
        for role in np.flatnonzero(present.any(0)).tolist():
            filled = np.flatnonzero(present[:, role])
            words, word_of_row = np.unique(contexts[filled, role], return_inverse=True)  # most words come often
            r = self.rows("A_e", words) * self["B_e"][role]
            p = r @ self["C_e"]
            if composition == "RoFA":
                p = prelu(p, self["slope"][role])
            elif composition == "ResRoFA":
                p = prelu(p, self["slope"][role]) @ self["W_h"] + r
            total[filled] += p[word_of_row]
        if composition == "NNRF":
            return prelu(total + self["b"], self["slope"][0])
        mean: Floats = total / np.maximum(present.sum(1, dtype=np.float32), 1)
        return mean

    def slots(self, hidden: Floats, roles: Ids) -> Floats:
        """(h C_w) ∘ B_w[role]: a filler's logit is its product with the filler's row of A_w."""
        factors = (hidden @ self["C_w"]) * self["B_w"][roles]
        return factors @ self["P_w"].T if self.tied else factors

    def filler_logit(self, slots: Floats, words: Ids) -> Floats:
        """One word's logit for each slot, without the bias."""
        logits: Floats = np.einsum("nk,nk->n", slots, self.filler_rows(words))
        return logits

    def filler_logits(self, slots: Floats) -> Floats:
        """Every word's logit for each slot, without the bias."""
        no_bias = np.zeros(1, np.float32)
        return np.concatenate([logits for logits, _ in self.distributions(slots, no_bias, digits=3)])

    def distributions(self, slots: Floats, bias: Floats, digits: int = 2) -> Iterator[tuple[Floats, Floats]]:
        """For some slots at a time: every word's logit with its bias, and its probability. `digits`: see WordTable."""
        if self._word_table is not None:
            yield from self._word_table.distributions(slots, bias, digits)
        else:
            logits = slots @ self.filler_rows(slice(None)).T + bias
            yield logits, np.exp(log_softmax(logits))

    def role_logits(self, hidden: Floats, words: Ids) -> Floats:
        """((h C_r) ∘ A_r[word]) B_r + b_r."""
        word = self.rows("W", words) @ self["P_r"] + self["c_r"] if self.tied else self.rows("A_r", words)
        logits: Floats = ((hidden @ self["C_r"]) * word) @ self["B_r"] + self["b_r"]
        return logits
