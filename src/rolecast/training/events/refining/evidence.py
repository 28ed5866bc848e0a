"""What the tables of typical events say of any two words, listed together or only like some that are."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import permutations

import numpy as np
import torch
from scipy import sparse
from torch import Tensor
from torch.nn import functional as F

from rolecast.events import typical
from rolecast.events.model import EventModel
from rolecast.events.network import Ids
from rolecast.training.events.refining import candidates

_DECAY, _EVENT = 0.15, 0.4  # the nth word of a list counts 1 / (1 + _DECAY × n), and a pair in an event _EVENT
_NEIGHBOURS, _SHARPNESS = 40, 4  # a neighbour's weight is its cosine to this power
_WIDTH = 192

Mentions = dict[tuple[str, str], list[tuple[str, str, float]]]


def components(rows: Tensor, count: int) -> Tensor:
    """The rows' main principal components."""
    centred = rows - rows.mean(0)
    with torch.random.fork_rng():
        torch.manual_seed(0)
        left, spread, _ = torch.svd_lowrank(centred, min(count, *centred.shape))
    scores: Tensor = left * spread
    return scores


class Space:
    """The verbs or the nouns that a teacher may answer with, by several measures of their likeness."""

    def __init__(self, model: EventModel, role: str, measures: Sequence[Tensor]) -> None:
        self.ids = candidates.answers(model, role)
        self.places = {model.vocabulary.words[n]: place for place, n in enumerate(self.ids)}
        self.vectors = F.normalize(components(torch.cat([F.normalize(own) for own in measures], 1), _WIDTH))
        cosines, others = candidates.nearest(self.vectors, _NEIGHBOURS)
        weights, size = F.normalize(cosines.clamp(min=0) ** _SHARPNESS, p=1), len(self.ids)
        starts = np.arange(size + 1) * others.shape[1]
        self.neighbours = sparse.csr_array((weights.ravel().numpy(), others.ravel().numpy(), starts), (size, size))


def mentions() -> Mentions:
    """For two roles, the words given in the first with those named for the second, and the weight of that."""
    found: Mentions = defaultdict(list)
    for (given, word), roles in typical.fillers().items():
        for asked, words in roles.items():
            found[given, asked] += [(word, other, 1 / (1 + _DECAY * n)) for n, other in enumerate(words)]
    for event in typical.events():
        for given, asked in permutations(event, 2):
            found[given, asked].append((event[given], event[asked], _EVENT))
    return found


class Evidence:
    """For words in one role (rows) and words in another (columns)."""

    def __init__(self, given: str, asked: str, spaces: Mapping[str, Space], said: Mentions) -> None:
        self.rows, self.columns = spaces[given], spaces[asked]
        self.forward = _counts(said.get((given, asked), []), self.rows, self.columns)
        self.backward = _counts(said.get((asked, given), []), self.columns, self.rows).T.tocsr()
        counts = self.forward + self.backward
        self.listed = torch.from_numpy(self.forward.sum(1) > 0)
        self.uses = torch.from_numpy(counts.sum(0))
        self._near = counts @ self.columns.neighbours.T
        gist = counts @ self.columns.vectors.numpy()
        self._gists = [F.normalize(torch.from_numpy(own)) for own in (gist, self.rows.neighbours @ gist)]

    def __call__(self, rows: Ids) -> list[Tensor]:
        """A table for each feature of a pair of words.

        Each lists the other; the row lists the column's neighbours, or its neighbours do; and the column is like the
        mean of the row's list, or of its neighbours' lists.
        """
        near = (self._near[rows], self.rows.neighbours[rows] @ self._near)
        counted = (self.forward[rows], self.backward[rows], *(own.sqrt() for own in near))
        return [
            *(torch.from_numpy(own.toarray()) for own in counted),
            *(gist[rows] @ self.columns.vectors.T for gist in self._gists),
        ]


def _counts(said: Sequence[tuple[str, str, float]], rows: Space, columns: Space) -> sparse.csr_array:
    known = [(rows.places[a], columns.places[b], n) for a, b, n in said if a in rows.places and b in columns.places]
    first, second, weights = np.array(known).reshape(-1, 3).T
    cells = (first.astype(int), second.astype(int))
    return sparse.csr_array((weights, cells), (len(rows.ids), len(columns.ids)), np.float32).log1p()
