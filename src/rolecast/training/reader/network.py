"""The reader's network: MiniLM with word shapes, and heads for tags, arcs, relations, senses and roles."""

import random

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from rolecast.reader import paths, pieces
from rolecast.training.reader.data import Labels

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH, HEADS, LAYERS, POSITIONS, VOCABULARY = 384, 12, 6, 512, 30_522
ARC, HIDDEN, SENSE = 160, 256, 96
EPSILON = 1e-12


class Dropout(nn.Module):
    """Dropout from a random window of one fixed mask: on a CPU, drawing masks costs as much as the layers."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.mask = ((torch.rand(1 << 22) >= rate) / (1 - rate)).bfloat16()

    def forward(self, x: Tensor) -> Tensor:
        if not self.training:
            return x
        if self.mask.device != x.device or 2 * x.numel() > len(self.mask):
            self.mask = self.mask.repeat(1 + 2 * x.numel() // len(self.mask)).to(x.device)
        first = random.randrange(len(self.mask) - x.numel())
        return x * self.mask[first : first + x.numel()].view(x.shape)


class Layer(nn.Module):
    def __init__(self, drop: Dropout) -> None:
        super().__init__()
        self.qkv, self.out = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.up, self.down = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.norm1, self.norm2 = nn.LayerNorm(WIDTH, EPSILON), nn.LayerNorm(WIDTH, EPSILON)
        self.drop = drop

    def forward(self, x: Tensor, padding: Tensor) -> Tensor:
        query, key, value = self.qkv(x).float().unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        with torch.autocast(x.device.type, enabled=False):  # tiny products are quicker in float32
            mixed = (query @ key.mT * query.shape[-1] ** -0.5 + padding).softmax(-1) @ value
        x = self.norm1(x + self.drop(self.out(mixed.transpose(1, 2).flatten(2))))
        output: Tensor = self.norm2(x + self.drop(self.down(F.gelu(self.up(x)))))
        return output


class Network(nn.Module):
    def __init__(self, labels: Labels) -> None:
        super().__init__()
        self.drop, self.head_drop = Dropout(0.1), Dropout(0.2)
        # Frozen, so that words outside the treebanks stay comparable with those inside.
        self.pieces = nn.Embedding(VOCABULARY, WIDTH).requires_grad_(False)
        self.positions, self.shapes = nn.Embedding(POSITIONS, WIDTH), nn.Embedding(pieces.SHAPES, WIDTH)
        self.norm = nn.LayerNorm(WIDTH, EPSILON)
        self.layers = nn.ModuleList(Layer(self.drop) for _ in range(LAYERS))

        self.tag = nn.Linear(WIDTH, len(labels.tags))
        self.flag_hidden, self.flags = nn.Linear(WIDTH, 128), nn.Linear(128, 2)  # is a predicate; opens a sentence
        self.dependent, self.governor = nn.Linear(WIDTH, ARC), nn.Linear(WIDTH, ARC)
        self.arc = nn.Linear(ARC, ARC)
        self.relation_word, self.relation_head = nn.Linear(WIDTH, HIDDEN), nn.Linear(WIDTH, HIDDEN)
        self.relation_distance = nn.Embedding(paths.DISTANCES, HIDDEN)
        self.relation = nn.Linear(HIDDEN, len(labels.relations))
        self.sense_hidden, self.sense = nn.Linear(WIDTH, SENSE), nn.Linear(SENSE, len(labels.senses))
        self.role_predicate, self.role_word = nn.Linear(WIDTH, 2 * HIDDEN), nn.Linear(WIDTH, 2 * HIDDEN)
        self.role_path = nn.Embedding(paths.feature_count(len(labels.relations)), HIDDEN)
        self.role_product, self.role = nn.Linear(HIDDEN, HIDDEN), nn.Linear(HIDDEN, len(labels.roles))
        for table in (self.shapes, self.relation_distance, self.role_path, self.arc):
            nn.init.zeros_(table.weight)

    def start_from(self, weights: dict[str, Tensor]) -> None:
        """Take the pretrained encoder's weights, named as in a BERT checkpoint."""
        own = {
            "pieces.weight": weights["embeddings.word_embeddings.weight"],
            "positions.weight": weights["embeddings.position_embeddings.weight"]
            + weights["embeddings.token_type_embeddings.weight"][0],
        }
        names = {"out": "attention.output.dense", "norm1": "attention.output.LayerNorm"}
        names |= {"up": "intermediate.dense", "down": "output.dense", "norm2": "output.LayerNorm"}
        for kind in ("weight", "bias"):
            own[f"norm.{kind}"] = weights[f"embeddings.LayerNorm.{kind}"]
            for n in range(LAYERS):
                parts = [weights[f"encoder.layer.{n}.attention.self.{p}.{kind}"] for p in ("query", "key", "value")]
                own[f"layers.{n}.qkv.{kind}"] = torch.cat(parts)
                own |= {f"layers.{n}.{k}.{kind}": weights[f"encoder.layer.{n}.{v}.{kind}"] for k, v in names.items()}
        self.load_state_dict(own, strict=False)

    def encode(self, ids: Tensor, shapes: Tensor) -> Tensor:
        padding = torch.where(ids == 0, -1e4, 0.0)[:, None, None, :]
        x: Tensor = self.drop(self.norm(self.pieces(ids) + self.shapes(shapes) + self.positions.weight[: ids.shape[1]]))
        for layer in self.layers:
            x = layer(x, padding)
        return x

    def arcs(self, x: Tensor) -> Tensor:
        """Each piece's score for each piece as its head; the first marker stands for the root."""
        dependent, governor = (self.head_drop(F.relu(layer(x))) for layer in (self.dependent, self.governor))
        scores: Tensor = self.arc(dependent) @ governor.mT
        return scores

    def flag_scores(self, words: Tensor) -> Tensor:
        scores: Tensor = self.flags(F.relu(self.flag_hidden(words)))
        return scores

    def relations(self, words: Tensor, heads: Tensor, distances: Tensor) -> Tensor:
        hidden = self.relation_word(words) + self.relation_head(words[heads]) + self.relation_distance(distances)
        scores: Tensor = self.relation(self.head_drop(F.relu(hidden)))
        return scores

    def roles(self, words: Tensor, predicates: Tensor, owners: Tensor, candidates: Tensor, path: Tensor) -> Tensor:
        predicate, predicate_factor = self.role_predicate(words[predicates])[owners].chunk(2, -1)
        word, word_factor = self.role_word(words)[candidates].chunk(2, -1)
        product = self.role_product(self.head_drop(predicate_factor * word_factor))
        scores: Tensor = self.role(self.head_drop(F.relu(predicate + word + product + self.role_path(path).sum(1))))
        return scores
