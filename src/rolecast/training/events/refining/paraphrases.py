"""A loss that pulls paraphrased events together: cosines of h should follow those of sentence encoders."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from rolecast.events.model import EventModel
from rolecast.events.network import ABSENT, Ids
from rolecast.training.events import questions
from rolecast.training.events.answers import encodings
from rolecast.training.events.refining import candidates
from rolecast.training.events.refining.prompts import MEANINGS, PARAPHRASES

_FRAMES = ("to {VB} something", "They {VBD} it.")
_NEAR = 40  # a pair's second half is among this many nearest to its first, or for some events anywhere
_CORE = ("agent", "verb", "patient")


@dataclass
class Pairs:
    first: Ids
    second: Ids
    cosines: Tensor

    def loss(self, cosines: Tensor) -> Tensor:
        """Only the correlation counts: an encoder's scale means nothing."""
        return 1 - torch.corrcoef(torch.stack([cosines.float(), self.cosines.to(cosines.device)]))[0, 1].nan_to_num()


def plain_events(model: EventModel, events: Ids, limit: int, rng: np.random.Generator) -> Ids:
    """Up to `limit` distinct events, cut to a verb with two common nouns."""
    agent, verb, patient = core = [model.column(role) for role in _CORE]
    nouns = events[:, [agent, patient]]
    usable = ((nouns != ABSENT) & (nouns < model.vocabulary.nouns)).all(1)
    usable &= np.isin(events[:, verb], candidates.answers(model, "verb"))
    cut = np.where(np.isin(np.arange(len(model.roles)), core), events[usable], ABSENT)
    return rng.permutation(np.unique(cut, axis=0))[:limit]


class Paraphrases:
    def __init__(self, model: EventModel, events: Ids, work: Path) -> None:
        """`events` are plain ones."""
        words, self.events, self.verb = model.vocabulary.words, events, model.column("verb")
        self.nouns = [model.column("agent"), model.column("patient")]
        self.verbs = candidates.answers(model, "verb")
        asked = [[questions.about(frame, words[n]) for n in self.verbs] for frame in _FRAMES]
        self.of_verbs = torch.cat([encodings(name, own, work) for name in (MEANINGS, PARAPHRASES) for own in asked], 1)
        sentences = [questions.sentence({role: words[row[model.column(role)]] for role in _CORE}) for row in events]
        self.of_events = encodings(PARAPHRASES, sentences, work)
        self.near_verbs = candidates.nearest(self.of_verbs, _NEAR)[1].numpy()
        self.near_events = candidates.nearest(self.of_events, _NEAR)[1].numpy()

    def swapped(self, events: Ids) -> Ids:
        """The events with agent and patient exchanged."""
        swapped = events.copy()
        swapped[:, self.nouns] = events[:, self.nouns[::-1]]
        return swapped

    def draw(self, rng: np.random.Generator, size: int) -> list[Pairs]:
        """Events that differ in the verb alone, and any two events."""
        own = candidates.places(rng, self.verbs, size)
        other = self.near_verbs[own, rng.integers(self.near_verbs.shape[1], size=size)]
        first = self.events[rng.integers(len(self.events), size=size)]
        second = first.copy()
        first[:, self.verb], second[:, self.verb] = self.verbs[own], self.verbs[other]
        reworded = Pairs(first, second, (self.of_verbs[own] * self.of_verbs[other]).sum(1))

        own, anywhere = rng.integers(len(self.events), size=(2, size))
        near = self.near_events[own, rng.integers(self.near_events.shape[1], size=size)]
        other = np.where(rng.random(size) < 0.5, near, anywhere)
        cosines = (self.of_events[own] * self.of_events[other]).sum(1)
        return [reworded, Pairs(self.events[own], self.events[other], cosines)]
