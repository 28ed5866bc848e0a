"""Asking a left-to-right language model many questions that begin alike, at the price of their endings alone."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Tensor

BATCH_TOKENS = 1024


class Tree:
    """Token sequences with their common beginnings merged. A node attends to its ancestors only."""

    def __init__(self) -> None:
        self.nodes: dict[tuple[int, int], int] = {}  # (parent, token) to node; the root's parent is -1
        self.ends: list[int] = []

    def add(self, tokens: Sequence[int]) -> None:
        node = -1
        for token in tokens:
            node = self.nodes.setdefault((node, token), len(self.nodes))
        self.ends.append(node)

    def inputs(self) -> dict[str, Tensor]:
        seen = torch.eye(len(self.nodes), dtype=torch.bool)
        for (parent, _), node in self.nodes.items():
            if parent >= 0:
                seen[node] |= seen[parent]
        return {
            "input_ids": torch.tensor([[token for _, token in self.nodes]]),
            "position_ids": seen.sum(1)[None] - 1,
            "attention_mask": torch.where(seen, 0.0, torch.finfo(torch.bfloat16).min)[None, None],
        }


def _trees(sequences: Sequence[Sequence[int]]) -> Iterator[Tree]:
    tree = Tree()
    for tokens in sequences:
        if len(tree.nodes) >= BATCH_TOKENS:
            yield tree
            tree = Tree()
        tree.add(tokens)
    yield tree


def last_states(model: Any, sequences: Sequence[Sequence[int]]) -> Tensor:
    """The state after each sequence, as if `model` (one without its output layer) had read it alone."""
    order, states = sorted(range(len(sequences)), key=lambda n: tuple(sequences[n])), []
    for tree in _trees([sequences[n] for n in order]):
        inputs = {name: value.to(model.device) for name, value in tree.inputs().items()}
        states.append(model(**inputs, use_cache=False).last_hidden_state[0, tree.ends])
    return torch.cat(states)[torch.tensor(order).argsort()]
