"""Teaching a network its own earlier scores, corrected."""

import copy
import logging
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from rolecast.events.network import ABSENT, Ids
from rolecast.training import checkpoint, hardware
from rolecast.training.events.refining import candidates
from rolecast.training.events.refining.corrections import Corrections, lone
from rolecast.training.events.refining.paraphrases import Paraphrases
from rolecast.training.events.refining.settings import Refinement
from rolecast.training.events.sampling import Samples
from rolecast.training.events.train import schedule
from rolecast.training.events.variants import Network

# In one step: slots from each table (more from those about a verb), from the corpus and from anywhere; pairs of events.
TABLE_ROWS, CORPUS_ROWS, ANY_ROWS, PAIRS = 40, 224, 96, 96
VERB_ROWS = {"agent": 192, "patient": 192, "instrument": 96, "location": 96}
WORDS, ANY_WORDS = 768, 96  # scored in each slot: common nouns or verbs, and others
STEPS_PER_CHECK = 250

log = logging.getLogger(__name__)


class Refiner:
    def __init__(
        self,
        network: Network,
        corrections: Corrections,
        paraphrases: Paraphrases,
        corpus: Samples,
        settings: Refinement,
    ) -> None:
        self.device, self.model = hardware.device(), corrections.model
        self.network, self.before = network.to(self.device), copy.deepcopy(network).requires_grad_(False)
        self.corrections, self.paraphrases, self.corpus, self.settings = corrections, paraphrases, corpus, settings
        model, tables = self.model, corrections.tables
        self.prior = self.tensor(corrections.prior)
        self.answers = [candidates.answers(model, role) for role in model.roles]
        self.answer_chances = [candidates.chances(model, *own) for own in zip(model.roles, self.answers, strict=True)]
        self.row_chances = {pair: candidates.chances(model, own.given, own.rows) for pair, own in tables.items()}
        self.optimizer = torch.optim.Adam(network.parameters(), settings.rate, (0.9, 0.99), fused=True)

    def tensor(self, values: object) -> Tensor:
        return torch.as_tensor(values, device=self.device)

    def draw(self, rng: np.random.Generator) -> Samples:
        """Slots, each with a word for the role head. Those that no table covers hold the network to what it knew."""
        model, size = self.model, len(self.model.vocabulary.words)
        own = rng.integers(len(self.corpus.roles), size=CORPUS_ROWS)
        parts = [(self.corpus.contexts[own], self.corpus.roles[own], self.corpus.words[own])]
        anywhere = np.full((ANY_ROWS, len(model.roles)), ABSENT)
        given, words = rng.integers(len(model.roles), size=ANY_ROWS), rng.integers(size, size=(2, ANY_ROWS))
        anywhere[np.arange(ANY_ROWS), given] = words[0]
        parts.append((anywhere, (given + rng.integers(1, len(model.roles), ANY_ROWS)) % len(model.roles), words[1]))
        for pair, table in self.corrections.tables.items():
            rows = VERB_ROWS.get(table.asked, TABLE_ROWS) if table.given == "verb" else TABLE_ROWS
            contexts = lone(model, table.given, table.rows[self.row_chances[pair].searchsorted(rng.random(rows))])
            parts.append((contexts, np.full(rows, model.column(table.asked)), rng.choice(table.columns, rows)))
        return Samples(*(np.concatenate(column) for column in zip(*parts, strict=True)))

    def _filler_loss(self, batch: Samples, hidden: Tensor, earlier: Tensor, rng: np.random.Generator) -> Tensor:
        roles, total = self.tensor(batch.roles), self.tensor(0.0)
        slots, old_slots = self.network.slots(hidden, roles), self.before.slots(earlier, roles)
        for role in np.unique(batch.roles).tolist():
            own, anywhere = batch.roles == role, rng.integers(len(self.model.vocabulary.words), size=ANY_WORDS)
            drawn = self.answers[role][self.answer_chances[role].searchsorted(rng.random(WORDS))]
            words: Ids = np.concatenate([drawn, anywhere])
            rows, ids = self.tensor(own), self.tensor(words)
            targets = (old_slots[rows] @ self.before.fillers[ids].T).float()
            targets += self.corrections(batch.contexts[own], role, words).to(self.device)
            logits = slots[rows] @ F.embedding(ids, self.network.fillers, sparse=True).T
            # The network can't hold every score, so it is spent on the few fillers that are good or taken to be.
            fits = torch.maximum(targets, logits.detach()).add_(self.prior[role, ids])
            weights = fits.clamp_(*self.settings.emphasis).exp_()
            weights /= weights.mean(1, keepdim=True)
            total = total + (weights * (logits.float() - targets).square()).mean(1).sum()
        return total / len(roles)

    def losses(self, rng: np.random.Generator) -> Tensor:
        """Those of the filler head, the role head, the two kinds of paraphrase, and swapped roles."""
        network, before, batch = self.network, self.before, self.draw(rng)
        pairs, words = self.paraphrases.draw(rng, PAIRS), self.tensor(batch.words)
        events, swapped = pairs[-1].second, self.paraphrases.swapped(pairs[-1].second)
        contexts = [batch.contexts, *(side for pair in pairs for side in (pair.first, pair.second)), swapped]
        hidden, *sides = torch.split(network.hidden(self.tensor(np.concatenate(contexts))), list(map(len, contexts)))
        earlier = before.hidden(self.tensor(batch.contexts))
        roles = self.tensor(0.0)
        if network.multi_task:
            now = network.role_logits(hidden, words, F.embedding(words, network.fillers, sparse=True))
            then = before.role_logits(earlier, words, before.fillers[words])
            roles = F.kl_div(now.float().log_softmax(1), then.float().softmax(1), reduction="batchmean")
        alike = [pair.loss(F.cosine_similarity(sides[2 * n], sides[2 * n + 1])) for n, pair in enumerate(pairs)]
        # Sentence encoders hardly tell an event from its reverse, which must stay as far off as it was.
        was = F.cosine_similarity(before.hidden(self.tensor(events)), before.hidden(self.tensor(swapped)))
        blurred = F.relu(F.cosine_similarity(sides[-2], sides[-1]) - was).mean()
        return torch.stack([self._filler_loss(batch, hidden, earlier, rng), roles, *alike, blurred])

    def run(self, path: Path, identity: Mapping[str, Any]) -> None:
        """Train to the end, from the checkpoint at `path` if there is one. Each step has its own random numbers."""
        settings, step, recent = self.settings, 0, []
        weights = self.tensor([1.0, 1.0, *settings.similarity, 1.0])
        if state := checkpoint.load(path, identity):
            self.network.load_state_dict(state["network"])
            self.optimizer.load_state_dict(state["optimizer"])
            step = state["step"]
        while step < settings.steps:
            schedule(self.optimizer, settings.rate, step, settings.steps)
            self.network.clear_gradients()
            with hardware.autocast():
                losses = self.losses(np.random.default_rng([settings.seed, step]))
            torch.autograd.backward(losses @ weights)
            self.optimizer.step()
            step += 1
            recent.append(losses.detach())
            if step % STEPS_PER_CHECK == 0 or step == settings.steps:
                means, recent = torch.stack(recent).mean(0).tolist(), []
                log.info(
                    "step %d of %d; losses: fillers %.3f, roles %.3f, verbs %.3f, events %.3f, swaps %.3f",
                    step,
                    settings.steps,
                    *means,
                )
                state = {"network": self.network.state_dict(), "optimizer": self.optimizer.state_dict()}
                checkpoint.save(path, identity, step=step, **state)
