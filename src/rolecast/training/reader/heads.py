"""The outputs that the teacher and the shipped network share: tags, arcs, relations, predicates, senses and roles."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional as F

from rolecast.core.roles import ROLES
from rolecast.reader import paths
from rolecast.training.reader.data import Batch, Labels

SENSE_WIDTH = 96
ROUND_ROWS = 128
IMPOSSIBLE = -1e4


class Dropout(nn.Module):
    """Dropout from a random window of one fixed mask: on a CPU, drawing masks costs as much as the layers."""

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.rate = rate
        self.mask = ((torch.rand(1 << 22) >= rate) / (1 - rate)).bfloat16()

    def forward(self, x: Tensor) -> Tensor:
        if not self.training or not self.rate:
            return x
        if self.mask.device != x.device or 2 * x.numel() > len(self.mask):
            self.mask = self.mask.repeat(1 + 2 * x.numel() // len(self.mask)).to(x.device)
        first = random.randrange(len(self.mask) - x.numel())
        return x * self.mask[first : first + x.numel()].view(x.shape)


class Linear(nn.Linear):
    """Trains on a round number of rows: on a CPU, torch compiles a kernel for each new shape, which is slow."""

    def forward(self, input: Tensor) -> Tensor:
        if not self.training:
            return super().forward(input)
        return super().forward(F.pad(input, (0, 0, 0, -len(input) % ROUND_ROWS)))[: len(input)]


class Parser(nn.Module, ABC):
    """Scores everything from word vectors, which a subclass supplies."""

    def __init__(self, labels: Labels, width: int, arc_width: int, hidden: int, dropout: float) -> None:
        super().__init__()
        self.labels, self.drop = labels, Dropout(dropout)
        self.tag = Linear(width, len(labels.tags))
        self.flag_hidden, self.flags = Linear(width, 64), Linear(64, 2)  # is a predicate; opens a sentence
        self.dependent, self.governor = Linear(width, arc_width), Linear(width, arc_width)
        self.arc, self.arc_distance = Linear(arc_width, arc_width), Linear(arc_width, paths.DISTANCES)
        self.relation_word, self.relation_head = Linear(width, hidden), Linear(width, hidden)
        self.relation_distance = nn.Embedding(paths.DISTANCES, hidden)
        self.relation = Linear(hidden, len(labels.relations))
        self.sense_hidden, self.sense = Linear(width, SENSE_WIDTH), Linear(SENSE_WIDTH, len(labels.senses))
        self.role_predicate, self.role_word = Linear(width, 2 * hidden), Linear(width, 2 * hidden)
        self.role_path = nn.EmbeddingBag(paths.feature_count(len(labels.relations)), hidden, mode="sum")
        self.role_product, self.role = Linear(hidden, hidden), Linear(hidden, len(labels.roles))
        self.thematic = Linear(hidden, len(ROLES))
        self.thematic_of_role = nn.Embedding(len(labels.roles), len(ROLES))
        for table in (self.relation_distance, self.role_path, self.arc, self.thematic_of_role):
            nn.init.zeros_(table.weight)

    @abstractmethod
    def encode(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        """A vector for each word, the sentences end to end."""

    @abstractmethod
    def batches(self, sentences: Sequence[Sequence[str]]) -> list[list[int]]:
        """The positions of the sentences, in batches that suit `encode`."""

    @abstractmethod
    def rates(self) -> list[tuple[list[nn.Parameter], float]]:
        """The weights that learn, in groups, each with its peak learning rate."""

    def tables(self) -> dict[str, NDArray[np.float16]]:
        """The weights that the reader applies itself, outside the graphs."""
        tensors = {**dict(self.sense.named_parameters()), "thematic_of_role": self.thematic_of_role.weight}
        return {name: weight.detach().half().cpu().numpy() for name, weight in tensors.items()}

    def tensor(self, values: object) -> Tensor:
        return torch.as_tensor(values, dtype=torch.int64, device=self.tag.weight.device)

    def arcs(self, words: Tensor, batch: Batch) -> Tensor:
        """Each word's score for each position of its sentence as its head. Its own position means the root."""
        dependent, governor = (self.drop(F.relu(layer(words))) for layer in (self.dependent, self.governor))
        columns = np.arange(batch.lengths.max())
        padded = self.tensor(batch.firsts[:, None] + np.minimum(columns, batch.lengths[:, None] - 1))
        pairs = F.embedding(padded, self.arc(dependent)) @ F.embedding(padded, governor).mT
        scores = pairs.flatten(0, 1).index_select(0, self.tensor(batch.sentence * len(columns) + batch.position))
        distances = self.tensor(paths.distance(columns - batch.position[:, None]))
        both: Tensor = scores.float() + self.arc_distance(dependent).float().gather(1, distances)
        return both.masked_fill(self.tensor(columns >= batch.lengths[batch.sentence, None]) > 0, IMPOSSIBLE)

    def flag_scores(self, words: Tensor) -> Tensor:
        scores: Tensor = self.flags(F.relu(self.flag_hidden(words)))
        return scores

    def relations(self, as_word: Tensor, as_head: Tensor, heads: paths.Indices) -> Tensor:
        """Scores for each word's relation to its head, from the outputs of `relation_word` and `relation_head`."""
        distances = self.tensor(paths.distance(heads - np.arange(len(heads))))
        hidden = as_word + as_head.index_select(0, self.tensor(heads)) + self.relation_distance(distances)
        scores: Tensor = self.relation(self.drop(F.relu(hidden)))
        return scores

    def senses(self, words: Tensor, predicates: paths.Indices) -> Tensor:
        scores: Tensor = self.sense(self.sense_hidden(words.index_select(0, self.tensor(predicates))))
        return scores

    def arguments(self, words: Tensor, *indices: paths.Indices) -> Tensor:
        """A vector for each candidate argument. `indices` are the predicates, then what `paths.candidates` gives."""
        predicates, owners, candidates, path = map(self.tensor, indices)
        as_predicate = self.role_predicate(words.index_select(0, predicates))
        predicate, predicate_factor = as_predicate.index_select(0, owners).chunk(2, -1)
        word, word_factor = self.role_word(words).index_select(0, candidates).chunk(2, -1)
        product = self.role_product(self.drop(predicate_factor * word_factor))
        hidden: Tensor = self.drop(F.relu(predicate + word + product + self.role_path(path)))
        return hidden
