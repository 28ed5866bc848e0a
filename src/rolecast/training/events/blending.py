"""`--blend`: closing steps, which move a model's scores part of the way to those of an earlier model.

Two models that learned from different teachers make different errors, so their mean is better than either.
"""

import copy
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from rolecast.core.errors import InputError
from rolecast.events.model import EventModel
from rolecast.events.network import ABSENT, Ids
from rolecast.training.events.asking import ASKED, FLATTER, lone_words
from rolecast.training.events.sampling import some_rows
from rolecast.training.events.settings import Settings
from rolecast.training.events.teacher import random_words, word_chances
from rolecast.training.events.train import Trainer

SHARE = 0.4  # of the earlier model's fit, chosen on the dev norms
BATCH, RATE, WEIGHT = 2048, 1.5e-3, 60.0
VERB_SLOTS, TABLE_SLOTS, CORPUS_SLOTS = 640, 384, 256  # in a step
WORDS = {"patient": 1024, "verb": 192, "manner": 32}  # scored in each of those slots: nouns, verbs and adverbs
EMPHASIS = (-0.5, 3.0)  # an error's weight is exp(fit), for fits clipped to this range, since users see the best words
OFF_KIND = 0.05  # the weight of a word that can't fill the slot, such as a verb as the agent


def earlier_model(folder: Path, settings: Settings) -> EventModel:
    earlier = EventModel.load(folder)
    if not (settings.taught and earlier.settings["normalising"] and earlier.roles == settings.roles):
        raise InputError("--blend needs the default preset, and a model of the default or corpus preset with its roles")
    return earlier


class Blender(Trainer):
    def __init__(self, trained: Trainer, words: list[str], earlier: EventModel) -> None:
        assert trained.lessons
        settings, sampler = replace(trained.settings, batch=BATCH, rate=RATE), copy.copy(trained.sampler)
        sampler.settings, sources = settings, trained.lessons.sources | {"blended": earlier.digest}
        self.learned = replace(trained.lessons, sources=sources, answers=[])
        super().__init__(trained.network, sampler, settings, self.learned)
        self.before, self.earlier = copy.deepcopy(trained.network).requires_grad_(False), earlier
        self.chances = word_chances(sampler, self.learned) ** FLATTER
        entries = [earlier.vocabulary.lemma(word) for word in words]
        self.ids = np.array([*(entry.ids[0] for entry in entries), ABSENT])  # in the earlier model; ABSENT stays so
        self.known = np.array([*(entry.known for entry in entries), True])
        self.blended = self.learned.rated_words & self.known[:-1] & (np.array(settings.roles) != "manner")[:, None]

    def _slots(self, rng: np.random.Generator) -> tuple[Ids, Ids]:
        names, alone = self.settings.roles, lone_words(self.chances, np.full(VERB_SLOTS, self.sampler.verb), rng)
        asked = np.array([ASKED.get(name, 0) * (name != "verb") for name in names])
        tables, corpus = (
            some_rows(self.learned.tables, TABLE_SLOTS, rng),
            some_rows(self.sampler.draw(rng), CORPUS_SLOTS, rng),
        )
        roles = [rng.choice(len(names), VERB_SLOTS, p=asked / asked.sum()), tables.roles, corpus.roles]
        return np.concatenate([alone, tables.contexts, corpus.contexts]), np.concatenate(roles)

    def _earlier_fits(self, contexts: Ids, roles: Ids, words: Ids) -> Tensor:
        network, ids = self.earlier.network, self.ids[words]
        slots = self.tensor(network.slots(network.hidden(self.ids[contexts]), roles))
        return slots @ self.tensor(network.filler_rows(ids)).T + self.tensor(self.earlier.prior[:, ids][roles])

    def loss(self, rng: np.random.Generator) -> Tensor:
        """In place of the teacher's answers: the blended logits, and the vectors that the model gave events before."""
        network, before, settings = self.network, self.before, self.settings
        contexts, roles = self._slots(rng)
        kinds = [(settings.roles.index(role), count) for role, count in WORDS.items() if role in settings.roles]
        words = np.concatenate([random_words(self.chances, np.array([role]), n, rng)[0] for role, n in kinds])
        hidden, was = network.hidden(self.tensor(contexts)), before.hidden(self.tensor(contexts))
        ids, in_roles = self.tensor(words), self.tensor(roles)
        logits = (network.slots(hidden, in_roles) @ F.embedding(ids, network.fillers, sparse=True).T).float()
        targets = (before.slots(was, in_roles) @ before.fillers[ids].T).float()
        shares = SHARE * self.tensor(self.blended[:, words][roles] & self.known[contexts].all(1, keepdims=True))
        targets += shares * (self._earlier_fits(contexts, roles, words) - targets)
        weights = torch.maximum(targets, logits.detach()).clamp_(*EMPHASIS).exp_()
        weights *= torch.where(self.rated_words[:, ids], 1, OFF_KIND)[in_roles]
        error = ((weights * (logits - targets).square()).sum(1) / weights.sum(1)).mean()
        drift = 1 - F.cosine_similarity(network.meaning(hidden).float(), before.meaning(was).float()).mean()
        return super().loss(rng) + WEIGHT * error + settings.meaning_weight * drift
