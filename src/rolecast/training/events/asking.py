"""Asking the teacher about the model's own best guesses, since those are the errors that users see."""

import logging
import math

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional as F

from rolecast.events.network import ABSENT, Ids
from rolecast.training import hardware
from rolecast.training.events.lessons import Lessons, Meanings, Rated
from rolecast.training.events.teacher import NO_ROLE, Teacher, attested, filled, random_words, word_chances
from rolecast.training.events.train import Trainer

GUESSES = 8  # of each kind in a slot: the best by fit, the likeliest, and random ones
# How often each role is asked about, if the event lacks it.
ASKED = {
    "verb": 100,
    "agent": 32,
    "patient": 32,
    "instrument": 11,
    "location": 11,
    "recipient": 5,
    "manner": 5,
    "time": 4,
}
FLATTER = 0.6  # a power of the words' chances, so that rare words too are asked about
SURE_BELOW, SURE_ABOVE = 1.3, 6.7  # beyond these ratings the teacher makes no distinctions, and the corpus may
SLOTS_AT_ONCE, EVENTS_AT_ONCE = 2048, 131_072

Slots = tuple[Ids, Ids, Ids]  # contexts, roles, and each one's words

log = logging.getLogger(__name__)


def lone_words(chances: NDArray[np.float64], roles: Ids, rng: np.random.Generator) -> Ids:
    """For each of these roles, an event that has only a random word in it."""
    return filled(np.full((len(roles), len(chances)), ABSENT), roles, random_words(chances, roles, 1, rng)[:, 0])


class Asker:
    def __init__(self, trainer: Trainer, lessons: Lessons, teacher: Teacher, seed: int) -> None:
        self.trainer, self.lessons, self.teacher = trainer, lessons, teacher
        self.rng, self.chances = (
            np.random.default_rng([trainer.settings.seed, seed]),
            word_chances(trainer.sampler, lessons),
        )
        self.asked = np.array([ASKED.get(role, 0) for role in trainer.settings.roles]) * self.chances.any(1)
        torch.manual_seed(int(self.rng.integers(2**31)))

    @torch.no_grad()
    def _guesses(self, contexts: Ids, roles: Ids) -> Slots:
        """Noise on the scores makes a slot that is asked again get other good words."""
        trainer, network, best = self.trainer, self.trainer.network, [np.empty((0, 2 * GUESSES), np.int64)]
        for first in range(0, len(roles), SLOTS_AT_ONCE):
            context, role = (trainer.tensor(column[first : first + SLOTS_AT_ONCE]) for column in (contexts, roles))
            with hardware.autocast():
                logits = (network.slots(network.hidden(context), role) @ network.fillers.T).float()
            logits.masked_fill_(~trainer.rated_words[role], -math.inf)
            kinds = (2.5 * logits, 1.2 * logits + 0.7 * trainer.drawn_bias[role])
            drawn = [(kind - torch.empty_like(kind).exponential_().log_()).topk(GUESSES).indices for kind in kinds]
            best.append(torch.cat(drawn, 1).numpy(force=True))
        return contexts, roles, np.hstack([np.concatenate(best), random_words(self.chances, roles, GUESSES, self.rng)])

    def _open(self, events: Ids, weights: Ids) -> Slots:
        """For each event, a role that it lacks, drawn by these weights."""
        keys = (events == ABSENT) * weights / self.rng.exponential(size=events.shape)
        return self._guesses(events[keys.any(1)], keys[keys.any(1)].argmax(1))

    def _events(self, slots: Slots, count: int) -> Ids:
        """Some of the slots, each filled with one of its words: seldom with a random one."""
        contexts, roles, words = slots
        rows = self.rng.integers(len(roles), size=count if len(roles) else 0)
        return filled(contexts[rows], roles[rows], words[rows, self.rng.integers(2 * GUESSES + 3, size=len(rows))])

    def _lone_words(self, count: int, weights: Ids) -> Ids:
        roles = self.rng.choice(len(weights), count, p=weights / weights.sum())
        return lone_words(self.chances**FLATTER, roles, self.rng)

    @torch.no_grad()
    def _ask(self, events: Ids, roles: Ids, output: int) -> torch.Tensor:
        answers = []
        for first in range(0, len(events), EVENTS_AT_ONCE):
            rows = slice(first, first + EVENTS_AT_ONCE)
            answer = self.teacher(events[rows], roles[rows])[output]
            answers.append((F.normalize(answer).half() if output else answer).cpu())
            log.info("the teacher has read %d of %d events", first + len(answers[-1]), len(events))
        return torch.cat(answers)

    def answers(self, count: int) -> tuple[Rated, Meanings]:
        """The teacher's ratings for about `count` slots, and its vectors for seven times as many events."""
        sampler, names = self.trainer.sampler, np.array(self.trainer.settings.roles)
        ones = self._open(self._lone_words(count // 2, self.asked * np.where(names == "verb", 4, 1)), self.asked)
        twos = self._open(self._events(ones, count // 4), self.asked)
        threes = self._open(self._events(twos, count // 12), self.asked)
        written = attested(sampler, self.lessons, 2 * count, self.rng)
        real = self._guesses(written[0][: count // 6], written[1][: count // 6])
        real[2][:, -1] = written[2][: count // 6]
        contexts, roles, words = map(np.concatenate, zip(ones, twos, threes, real, strict=True))
        each, its_role = contexts.repeat(words.shape[1], 0), roles.repeat(words.shape[1])
        ratings = self._ask(filled(each, its_role, words.ravel()), its_role, 0).numpy().reshape(words.shape)
        low = np.where(ratings < SURE_BELOW, -np.inf, np.minimum(ratings, SURE_ABOVE))
        high = np.where(ratings > SURE_ABOVE, np.inf, np.maximum(ratings, SURE_BELOW))

        # Most events that users compare have an agent, a verb and a patient.
        core = self.asked * np.isin(names, ["verb", "agent", "patient"])
        pairs = self._events(self._open(self._lone_words(count // 2, core), core), count)
        triples = self._events(self._open(pairs, core), 4 * count)
        events = np.concatenate([triples, filled(*written), self._events((contexts, roles, words), count)])
        vectors = self._ask(events, np.full(len(events), NO_ROLE), 1).numpy()
        return Rated(contexts, roles, words, low, high), Meanings(events, vectors)
