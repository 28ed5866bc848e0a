"""Fitting the ordering network to derivations, by Adam, in NumPy."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from rolecast.realizer import ordering
from rolecast.realizer.ordering import MARKS, MASKS, Floats, Network
from rolecast.training.realizer.derivations import Derivation

WIDTH, HIDDEN, MAX_CUES = 64, 128, 16_000
BATCH, DROPOUT, WORD_DROPOUT = 192, 0.05, 0.2
Ids = NDArray[np.int32]


@dataclass(slots=True)
class Batch:
    """`vectors` are phrases and options; a step is one choice; a row is one option offered at a step."""

    context: dict[str, csr_array]  # steps by vectors, for the phrase, the previous option and the remaining ones
    cues: Ids  # of all vectors, end to end
    cue_starts: Ids
    states: Ids
    offered: Ids  # each row's vector
    rules: Ids
    row_starts: Ids
    right: Ids  # each step's answer, as row * len(MARKS) + mark


class Cues:
    """Numbers cues as they are met, so that derivations need not be kept."""

    def __init__(self) -> None:
        self.ids: dict[str, int] = {"": 0}

    def batches(self, derivations: Iterable[Derivation]) -> list[Batch]:
        stream, batches = iter(derivations), []
        while some := list(islice(stream, BATCH)):
            batches.append(self._batch(some))
        return batches

    def _batch(self, derivations: list[Derivation]) -> Batch:
        ids, cue_starts, states, rules, row_starts, right = [], [0], [], [], [0], []
        offered: list[int] = []
        context: dict[str, list[list[int]]] = {"phrase": [], "previous": [], "remaining": []}
        for derivation in derivations:
            base = len(cue_starts)  # the first option's vector; the phrase's is just before
            for cues in (derivation.phrase, *derivation.options):
                ids += [0, *(self.ids.setdefault(cue, len(self.ids)) for cue in cues)]
                cue_starts.append(len(ids))
            for choice in derivation.choices:
                context["phrase"].append([base - 1])
                context["previous"].append([base + choice.previous] if choice.previous >= 0 else [])
                context["remaining"].append([base + option for option in choice.remaining])
                states.append(choice.state)
                right.append((len(offered) + choice.offered.index(choice.option)) * len(MARKS) + choice.mark)
                offered += [base + option for option in choice.offered]
                rules += choice.rules
                row_starts.append(len(offered))
        matrices = {}
        for name, rows in context.items():
            starts = np.cumsum([0, *map(len, rows)])
            matrices[name] = _ones(
                np.array([index for row in rows for index in row], np.int32), starts, len(cue_starts) - 1
            )
        columns = (ids, cue_starts, states, offered, rules, row_starts, right)
        return Batch(matrices, *(np.array(column, np.int32) for column in columns))


def _ones(columns: Ids, starts: NDArray[np.integer], width: int) -> csr_array:
    return csr_array((np.ones(len(columns), np.float32), columns, starts), shape=(len(starts) - 1, width))


def _scatter(places: Ids, values: Floats, size: int) -> Floats:
    return np.asarray(_ones(places, np.arange(len(places) + 1), size).T @ values)


class Trainer:
    def __init__(self, cues: Cues, batches: Sequence[Batch], seed: int) -> None:
        """Keeps the cues that are commonest in `batches`."""
        counts = np.bincount(np.concatenate([batch.cues for batch in batches]), minlength=len(cues.ids))
        kept = np.argsort(-counts, kind="stable")[: min(MAX_CUES, int((counts >= 6).sum()))]
        names = list(cues.ids)
        self.cues = [names[index] for index in kept]
        self.numbers = np.full(len(names), -1)
        self.numbers[kept] = np.arange(len(kept))
        wordy = [cue.startswith(("w=", "with=", "comp-of=", "rel-of=")) for cue in self.cues]
        self.dropout = np.where(wordy, WORD_DROPOUT, DROPOUT)
        self.dropout[0] = 0
        self.random = np.random.default_rng(seed)
        self.weights: dict[str, Floats] = {}
        for name, shape in ordering.shapes(len(kept), WIDTH, HIDDEN).items():
            scale = 0.03 if name in ("cues", "state") or len(shape) == 1 else shape[0] ** -0.5
            self.weights[name] = (self.random.standard_normal(shape) * scale).astype(np.float32)
        self.moments = {name: (np.zeros_like(array), np.zeros_like(array)) for name, array in self.weights.items()}
        self.steps = 0

    def network(self) -> Network:
        """Rounded as it will be stored."""
        return Network(
            self.cues, {name: array.astype(np.float16).astype(np.float32) for name, array in self.weights.items()}
        )

    def fit(self, batches: Sequence[Batch], epochs: int, first_rate: float, last_rate: float) -> None:
        rates = iter(np.linspace(first_rate, last_rate, epochs * len(batches)))
        for epoch in range(epochs):
            losses = [self.loss(batches[index], float(next(rates))) for index in self.random.permutation(len(batches))]
            logging.getLogger(__name__).info("ordering network, pass %d: loss %.4f", epoch + 1, np.mean(losses))

    def loss(self, batch: Batch, rate: float = 0.0) -> float:
        """The mean loss of a step. With a `rate`, also learns from the batch."""
        w = self.weights
        numbers = self.numbers[batch.cues]
        on = (numbers >= 0) & (self.random.random(len(numbers)) >= self.dropout[numbers] * bool(rate))
        used, columns = np.unique(numbers[on], return_inverse=True)
        present = _ones(columns.astype(np.int32), np.concatenate([[0], np.cumsum(on)])[batch.cue_starts], len(used))
        vectors = np.maximum(present @ w["cues"][used], 0)
        inputs = {name: matrix @ vectors for name, matrix in batch.context.items()}
        contexts = w["state"][batch.states] + sum(inputs[name] @ w[name] for name in inputs)
        steps = np.repeat(np.arange(len(batch.states), dtype=np.int32), np.diff(batch.row_starts))
        hidden = np.maximum(contexts[steps] + (vectors @ w["option"])[batch.offered], 0)
        middle = np.maximum(hidden @ w["middle"] + w["bias"], 0)
        logits = middle @ w["marks"] + w["prior"] + MASKS[batch.rules]
        logits -= np.maximum.reduceat(logits.max(1), batch.row_starts[:-1])[steps, None]
        error = np.exp(np.maximum(logits, -30))
        error /= np.add.reduceat(error.sum(1), batch.row_starts[:-1])[steps, None]
        loss = float(-np.log(error.ravel()[batch.right]).mean())
        if not rate:
            return loss

        error.ravel()[batch.right] -= 1
        d_middle = (error @ w["marks"].T) * (middle > 0)
        d_hidden = (d_middle @ w["middle"].T) * (hidden > 0)
        d_contexts, d_options = (
            _scatter(steps, d_hidden, len(contexts)),
            _scatter(batch.offered, d_hidden, len(vectors)),
        )
        gradients = {
            "prior": error.sum(0),
            "marks": middle.T @ error,
            "bias": d_middle.sum(0),
            "middle": hidden.T @ d_middle,
        }
        gradients |= {"option": vectors.T @ d_options, "state": _scatter(batch.states, d_contexts, len(w["state"]))}
        d_vectors = d_options @ w["option"].T
        for name, matrix in batch.context.items():
            gradients[name] = inputs[name].T @ d_contexts
            d_vectors += matrix.T @ (d_contexts @ w[name].T)
        gradients["cues"] = present.T @ (d_vectors * (vectors > 0))
        self.steps += 1
        for name, gradient in gradients.items():
            rows = used if name == "cues" else slice(None)
            means, squares = self.moments[name]
            mean = means[rows] = 0.9 * means[rows] + 0.1 * gradient
            square = squares[rows] = 0.995 * squares[rows] + 0.005 * gradient**2
            # The large epsilon keeps a cue seen once from moving as far as a common one.
            w[name][rows] -= rate * min(1, self.steps / 100) * mean / (np.sqrt(square) + 0.03)
        return loss
