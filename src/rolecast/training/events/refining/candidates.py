"""Which words the teachers are asked about. They are chosen by the corpus and the model, never from the norms."""

from functools import lru_cache

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from rolecast.events import typical
from rolecast.events.model import EventModel
from rolecast.events.network import Ids
from rolecast.training.events.questions import VERBS

# A kind of noun is what the model takes for the patients of these verbs, and this many of them.
_BEINGS = (("hire", "thank", "interview", "pay", "meet", "feed", "scold", "frighten", "chase"), 2800)
_THINGS = (("touch", "wash", "carry", "grab", "clean", "buy", "cut", "drop", "use", "borrow"), 3400)
_PLACES = (("visit", "enter", "leave", "build", "reach", "explore"), 1600)
_KINDS: dict[str, list[tuple[tuple[str, ...], int]]] = {
    "agent": [_BEINGS],
    "patient": [_BEINGS, _THINGS],
    "instrument": [_THINGS],
    "location": [_PLACES],
}
ROLES = ("verb", *_KINDS)  # that a question can be about


def answers(model: EventModel, role: str) -> Ids:
    """The words that a teacher may answer with."""
    return model.vocabulary.verbs[:VERBS] if role == "verb" else np.arange(model.vocabulary.nouns)


def places(rng: np.random.Generator, words: Ids, count: int) -> Ids:
    """Random places in a list of words, more often near its start, where the commoner ones are."""
    return (len(words) * rng.random(count) ** 1.5).astype(np.int64)


def nearest(vectors: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """For each row, its products with up to `count` nearest other rows, and their places."""
    best = [(part @ vectors.T).topk(min(count + 1, len(vectors))) for part in torch.split(vectors, 1024)]
    return torch.cat([own.values[:, 1:] for own in best]), torch.cat([own.indices[:, 1:] for own in best])


def chances(model: EventModel, role: str, words: Ids) -> NDArray[np.float64]:
    """Running sums, up to 1, of how often to draw each word in a role: common ones more, and its typical fillers."""
    uses = typical.uses()[role]
    typically = np.array([uses[model.vocabulary.words[n]] for n in words], np.float64) ** 0.5
    commonly = np.arange(1, len(words) + 1) ** (-1 / 3)
    sums = np.cumsum(commonly / commonly.sum() + typically / max(typically.sum(), 1))
    return np.asarray(sums / sums[-1])


@lru_cache(maxsize=len(ROLES))
def subjects(model: EventModel, role: str) -> Ids:
    """The words worth a question in `role`: nobody asks what an *isolation* is used for."""
    if role == "verb":
        return answers(model, role)
    found = []
    for verbs, count in _KINDS[role]:
        fits = np.mean([model.fillers({"verb": verb}, "patient")[0] for verb in verbs], 0)
        found.append(np.argsort(-fits[: model.vocabulary.nouns], kind="stable")[:count])
    return np.unique(np.concatenate(found))
