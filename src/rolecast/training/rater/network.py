"""The rater in PyTorch: RoBERTa's first layers, with a head for the rating and one for the oddest word."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from rolecast.rater.model import MAX_PIECES
from rolecast.training.rater import four_bits

ENCODER = "FacebookAI/roberta-base"
HEAD_WIDTH, EPSILON = 64, 1e-5
FIRST_POSITION = 2  # RoBERTa keeps two positions for padding


class Rows(NamedTuple):
    """Sentences laid end to end in rows of one width, so that little is padding. Each is (rows, width)."""

    pieces: Tensor
    positions: Tensor
    owners: Tensor  # the number of each piece's sentence; -1 for padding


class Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.qkv, self.out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.up, self.down = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.norm1, self.norm2 = nn.LayerNorm(width, EPSILON), nn.LayerNorm(width, EPSILON)

    def forward(self, x: Tensor, foreign: Tensor) -> Tensor:
        query, key, value = self.qkv(x).unflatten(2, (3, -1, HEAD_WIDTH)).permute(2, 0, 3, 1, 4)
        scores = (query / HEAD_WIDTH**0.5) @ key.transpose(2, 3)  # on a CPU, quicker to train than the fused attention
        mixed = (scores.masked_fill(foreign, -1e4).softmax(3) @ value).transpose(1, 2).flatten(2)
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

    def start_from(self, pretrained: Mapping[str, Tensor], kept: Sequence[int]) -> four_bits.Rounded:
        """Take RoBERTa's weights. The table of pieces is rounded at once, so that training gets used to that."""
        weights = {name.removeprefix("roberta."): value for name, value in pretrained.items()}
        table = weights["embeddings.word_embeddings.weight"][list(kept)]
        common = table.mean(0)  # moves to the positions, which aren't rounded
        rounded = four_bits.nearest(table - common)
        positions = weights["embeddings.position_embeddings.weight"][FIRST_POSITION:][:MAX_PIECES]
        positions = positions + common + weights["embeddings.token_type_embeddings.weight"][0]
        state = {"pieces.weight": rounded.values(), "positions.weight": positions.half().float()}
        sources = {"qkv": [f"attention.self.{part}" for part in ("query", "key", "value")]}
        sources |= {"out": ["attention.output.dense"], "norm1": ["attention.output.LayerNorm"]}
        sources |= {"up": ["intermediate.dense"], "down": ["output.dense"], "norm2": ["output.LayerNorm"]}
        for kind in ("weight", "bias"):
            state[f"norm.{kind}"] = weights[f"embeddings.LayerNorm.{kind}"]
            for n in range(len(self.layers)):
                for name, parts in sources.items():
                    tensors = [weights[f"encoder.layer.{n}.{part}.{kind}"] for part in parts]
                    state[f"layers.{n}.{name}.{kind}"] = torch.cat(tensors)
        self.load_state_dict(self.state_dict() | state)
        return rounded

    def forward(self, rows: Rows) -> tuple[Tensor, Tensor]:
        """The logit of each sentence's rating; and (sentences, all pieces), the log share of blame of each piece."""
        x = self.norm(self.pieces(rows.pieces) + self.positions(rows.positions))
        foreign = (rows.owners[:, :, None] != rows.owners[:, None, :])[:, None]
        for layer in self.layers:
            x = layer(x, foreign)
        with torch.autocast(x.device.type, enabled=False):
            logits, weights, blame = self.head(x.float().flatten(0, 1)).T
            owners = rows.owners.flatten()
            foreign = owners != torch.arange(int(owners.max()) + 1, device=x.device)[:, None]
            shares = weights.masked_fill(foreign, -1e4).softmax(1)
            return shares @ logits, blame.masked_fill(foreign, -1e4).log_softmax(1)
