"""The rater in PyTorch: RoBERTa's first layers, with a head for the rating and one for the oddest word."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from rolecast.rater.model import MAX_PIECES

HEAD_WIDTH, EPSILON = 64, 1e-5
FIRST_POSITION = 2  # RoBERTa keeps two positions for padding


def sums(values: Tensor, groups: Tensor, count: int) -> Tensor:
    """The sum of the values in each of `count` numbered groups."""
    return values.new_zeros(count).index_add(0, groups, values)


class Rows(NamedTuple):
    """Sentences laid end to end in rows of one width, so that little is padding. Each tensor is (rows, width)."""

    pieces: Tensor
    positions: Tensor
    owners: Tensor  # the number of each piece's sentence; for padding, one past the last
    sentences: int

    def sum(self, values: Tensor) -> Tensor:
        """From a value for each piece to one for each sentence."""
        return sums(values, self.owners.flatten(), self.sentences + 1)[:-1]

    def softmax(self, logits: Tensor) -> Tensor:
        """Each piece's share within its sentence."""
        owners, count = self.owners.flatten(), self.sentences + 1
        highest = logits.new_zeros(count).scatter_reduce(0, owners, logits.detach(), "amax", include_self=False)
        weights = (logits - highest[owners]).exp()
        return weights / sums(weights, owners, count).index_select(0, owners)


class Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.norm1, self.norm2 = nn.LayerNorm(width, EPSILON), nn.LayerNorm(width, EPSILON)

    def forward(self, x: Tensor, same_sentence: Tensor) -> Tensor:
        query, key, value = self.qkv(x).unflatten(2, (3, -1, HEAD_WIDTH)).permute(2, 0, 3, 1, 4)
        mixed = F.scaled_dot_product_attention(query, key, value, same_sentence).transpose(1, 2).flatten(2)
        x = self.norm1(x + self.out(mixed))
        result: Tensor = self.norm2(x + self.down(F.gelu(self.up(x))))
        return result


class Network(nn.Module):
    def __init__(self, pieces: int, layers: int, width: int) -> None:
        super().__init__()
        self.pieces, self.positions = nn.Embedding(pieces, width), nn.Embedding(MAX_PIECES, width)
        self.norm = nn.LayerNorm(width, EPSILON)
        self.layers = nn.ModuleList(Layer(width) for _ in range(layers))
        self.head = nn.Linear(width, 3)  # for each piece: a rating's logit, its weight in the sentence's, and blame
        nn.init.zeros_(self.head.weight)
        nn.init.zeros_(self.head.bias)

    @staticmethod
    def pretrained(pretrained: Mapping[str, Tensor], kept: Sequence[int], layers: int) -> "Network":
        """RoBERTa's first layers, and the word pieces with the numbers `kept`."""
        weights = {name.removeprefix("roberta."): value for name, value in pretrained.items()}
        table = weights["embeddings.word_embeddings.weight"][list(kept)]
        common = table.mean(0)  # moves to the positions, which are never rounded to 4 bits
        positions = weights["embeddings.position_embeddings.weight"][FIRST_POSITION:][:MAX_PIECES]
        positions = positions + common + weights["embeddings.token_type_embeddings.weight"][0]
        state = {"pieces.weight": table - common, "positions.weight": positions.half().float()}
        sources = {"qkv": [f"attention.self.{part}" for part in ("query", "key", "value")]}
        sources |= {"out": ["attention.output.dense"], "norm1": ["attention.output.LayerNorm"]}
        sources |= {"up": ["intermediate.dense"], "down": ["output.dense"], "norm2": ["output.LayerNorm"]}
        for kind in ("weight", "bias"):
            state[f"norm.{kind}"] = weights[f"embeddings.LayerNorm.{kind}"]
            for n in range(layers):
                for name, parts in sources.items():
                    tensors = [weights[f"encoder.layer.{n}.{part}.{kind}"] for part in parts]
                    state[f"layers.{n}.{name}.{kind}"] = torch.cat(tensors)
        network = Network(len(kept), layers, len(common))
        network.load_state_dict(network.state_dict() | state)
        return network

    def forward(self, rows: Rows) -> tuple[Tensor, Tensor]:
        """The logit of each sentence's rating, and each piece's share of its sentence's blame."""
        x = self.norm(self.pieces(rows.pieces) + self.positions(rows.positions))
        same_sentence = (rows.owners[:, :, None] == rows.owners[:, None, :])[:, None]
        for layer in self.layers:
            x = layer(x, same_sentence)
        with torch.autocast(x.device.type, enabled=False):
            logits, weights, blame = self.head(x.float().flatten(0, 1)).T
            return rows.sum(rows.softmax(weights) * logits), rows.softmax(blame)
