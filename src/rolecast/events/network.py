"""The event network of Hong, Sayeed & Demberg (2018), in NumPy. Weights are named as in the paper.

Two things are not in the paper: the variant AttRoFA-MT (`_interactions`), and the layer that gives `embed` its vectors
(`meaning`).

A batch of contexts is a matrix with a column per role, holding word ids, or ABSENT. Nothing else is passed in: there
is no order, padding or slot position from which a head could learn which role was left out.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rolecast.events.product import Product
from rolecast.events.word_table import WordTable

Floats = NDArray[np.float32]
Ids = NDArray[np.int64]

ABSENT = -1

# composition, and whether the role head is trained too
PAPER_VARIANTS = {
    "NNRF": ("NNRF", False),
    "NNRF-MT": ("NNRF", True),
    "RoFA-ST": ("RoFA", False),
    "RoFA-MT": ("RoFA", True),
    "ResRoFA-ST": ("ResRoFA", False),
    "ResRoFA-MT": ("ResRoFA", True),
}
VARIANTS = PAPER_VARIANTS | {"AttRoFA-MT": ("AttRoFA", True)}
RESIDUAL = ("ResRoFA", "AttRoFA")
KEY_WIDTH = 32  # of attention's queries and keys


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

    @cached_property
    def _times(self) -> dict[str, Product]:
        return {name: Product(self[name]) for name in ("C_e", "W_h", "A_a", "W_a") if name in self.weights}

    def hidden(self, contexts: Ids) -> Floats:
        """h, the vector of each context."""
        composition = VARIANTS[self.variant][0]
        present = contexts != ABSENT
        rows, roles = present.nonzero()
        # A word in a role has one vector, however many contexts it is in.
        pairs, pair_of_member = contexts[rows, roles] * contexts.shape[1] + roles, np.arange(len(rows))
        if len(contexts) > 1:
            pairs, pair_of_member = np.unique(pairs, return_inverse=True)
        words, roles = np.divmod(pairs, contexts.shape[1])
        r = self.rows("A_e", words) * self["B_e"][roles]
        p = self._times["C_e"](r)
        if composition != "NNRF":
            p = prelu(p, self["slope"][roles])
        if composition in RESIDUAL:
            p = self._times["W_h"](p) + r
        attending = self._times["A_a"](p) if composition == "AttRoFA" else None

        hidden, sizes = np.zeros((len(contexts), p.shape[1]), np.float32), present.sum(1)
        for size in set(sizes.tolist()) - {0}:  # contexts with equally many members make one array
            of_size, members = sizes == size, pair_of_member[sizes[rows] == size].reshape(-1, size)
            total = p[members].sum(1)
            if attending is not None:
                total += self._times["W_a"](self._interactions(attending[members]).sum(1))
            hidden[of_size] = total if composition == "NNRF" else total / size
        return prelu(hidden + self["b"], self["slope"][0]) if composition == "NNRF" else hidden

    def _interactions(self, members: Floats) -> Floats:
        """Each member attends to its event's members, and multiplies what it finds there by a gate of its own.

        So what *eat* adds to the event can depend on *cow*. `members` has the axes context, member and p A_a.
        """
        queries, keys = members[..., :KEY_WIDTH], members[..., KEY_WIDTH : 2 * KEY_WIDTH]
        middle = 2 * KEY_WIDTH + len(self["W_a"])
        values, gates = members[..., 2 * KEY_WIDTH : middle], members[..., middle:]
        scores = queries @ keys.transpose(0, 2, 1)
        attention = np.exp(scores - scores.max(2, keepdims=True))
        found: Floats = (attention / attention.sum(2, keepdims=True)) @ values
        return gates * found

    def meaning(self, hidden: Floats) -> Floats:
        """The event's vector for comparing it with others: h itself, unless the model has learned from paraphrases."""
        if "W_m" not in self.weights:
            return hidden
        gated: Floats = np.maximum(hidden @ self["G_m"], 0) * (hidden @ self["V_m"])
        return hidden @ self["P_m"] + gated @ self["W_m"]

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
