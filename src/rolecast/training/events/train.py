"""The event model's losses and its training loop."""

import logging
import time
import zlib
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from rolecast.events.network import ABSENT
from rolecast.formats.files import StrPath
from rolecast.training import checkpoint, hardware
from rolecast.training.events.lessons import Lessons, Rated
from rolecast.training.events.losses import full_cross_entropy, paraphrase_loss, rate_factor, rating_loss
from rolecast.training.events.sampling import Batch, Sampler, Samples, log_frequencies, picked, some_rows
from rolecast.training.events.settings import Settings
from rolecast.training.events.variants import WORD_TABLES, Network

FIT_PER_POINT, RATING_AT_ZERO = 0.75, 2.5  # the scale of fit, on which a rating of 7 is 3.4
DEV_SAMPLES = 4000
CUT_AFTER, STOP_AFTER = 3, 5  # checks without gain, for Adagrad
WARM_UP = 200  # steps. At its full rate, Adagrad's first step would change every weight by more than its size
MAX_GRADIENT = 10.0  # a norm; sound steps stay under 5. Adagrad never forgets a huge one, and stops learning

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Share:
    """One worker's part. All draw the same batch and each takes some rows, so their gradients add up to one run's."""

    rank: int = 0
    workers: int = 1

    def of(self, batch: Batch) -> Batch:
        """This worker's rows. Neighbours stay together, as they share contexts."""
        rows = slice(*(len(batch[0]) * rank // self.workers for rank in (self.rank, self.rank + 1)))
        return picked(batch, rows)

    def add_up(self, tensors: list[Tensor]) -> None:
        """Make each tensor the sum of all workers'."""
        if self.workers > 1:
            joined = torch.cat([tensor.flatten() for tensor in tensors])  # so that the workers meet once a step
            torch.distributed.all_reduce(joined)
            for tensor, total in zip(tensors, torch.split(joined, [t.numel() for t in tensors]), strict=True):
                tensor.copy_(total.view_as(tensor))


class Trainer:
    def __init__(self, network: Network, sampler: Sampler, settings: Settings, lessons: Lessons | None = None) -> None:
        self.device, self.share = hardware.device(), Share()
        self.network, self.sampler, self.settings, self.lessons = network.to(self.device), sampler, settings, lessons
        self.drawn_bias = self.tensor(log_frequencies(sampler.drawn_counts))
        noise = (sampler.drawn_counts.sum(0) + 1) ** 0.75
        self.noise_sums = np.cumsum(noise / noise.sum())
        self.log_noise = self.tensor(np.log(max(settings.negatives, 1) * noise / noise.sum()).astype(np.float32))
        self.rated_words = self.tensor(lessons.rated_words if lessons else False)
        weights = [weight for weight in network.parameters() if weight.requires_grad]
        self.optimizer: torch.optim.Optimizer = (
            torch.optim.Adagrad(weights, settings.rate, initial_accumulator_value=1e-6)
            if settings.optimizer == "Adagrad"
            else torch.optim.AdamW(weights, settings.rate, (0.9, 0.99), weight_decay=0.02, fused=True)
        )

    def tensor(self, values: object) -> Tensor:
        return torch.as_tensor(values, device=self.device)

    def _bias(self, frequencies: Tensor) -> Tensor:
        """By role and word."""
        if self.settings.learned_bias:
            return torch.broadcast_to(self.network.w["b_w"], frequencies.shape)
        return frequencies + self.network.bias_change * self.rated_words

    def _corpus_loss(self, rng: np.random.Generator) -> Tensor:
        """The paper's: filler cross-entropy + α × role cross-entropy."""
        network, settings = self.network, self.settings
        contexts, roles, words = map(self.tensor, self.share.of(self.sampler.draw(rng)))
        hidden = network.hidden(contexts)
        slots = network.slots(hidden, roles)
        if settings.negatives:
            loss = self._sampled_cross_entropy(slots, roles, words, rng)
        else:
            loss = full_cross_entropy(slots, network.fillers, network.w["b_w"], words)
        if network.multi_task:
            loss = loss + settings.alpha * F.cross_entropy(network.role_logits(hidden, words), roles, reduction="sum")
        return loss / settings.batch

    def _sampled_cross_entropy(self, slots: Tensor, roles: Tensor, words: Tensor, rng: np.random.Generator) -> Tensor:
        """Some noise words, weighted by their rarity, stand for all the words but the target. Log Z is pulled to 0."""
        noise = self.tensor(np.searchsorted(self.noise_sums[:-1], rng.random(self.settings.negatives)))
        bias = self._bias(self.drawn_bias)
        right = self.network.filler_logits(slots, words[:, None])[:, 0] + bias[roles, words]
        others = (slots @ F.embedding(noise, self.network.fillers, sparse=True).T).float()
        others = others + F.embedding(roles, bias[:, noise] - self.log_noise[noise])
        log_z = torch.logaddexp(right, others.masked_fill_(words[:, None] == noise, -1e4).logsumexp(-1))
        return (log_z - right + self.settings.normalising * log_z.square()).sum()

    def _rating_loss(self, rated: Rated) -> Tensor:
        contexts, roles, words, low, high = map(self.tensor, self.share.of(rated))
        logits = self.network.filler_logits(
            self.network.slots(self.network.hidden(contexts), roles), words.clamp(min=0)
        )
        return rating_loss(logits / FIT_PER_POINT + RATING_AT_ZERO, low, high) / int((rated.words != ABSENT).sum())

    def _meanings(self, events: object) -> Tensor:
        return self.network.meaning(self.network.hidden(self.tensor(events))).float()

    def loss(self, rng: np.random.Generator) -> Tensor:
        """A taught model also learns the tables' ratings and paraphrases, and the teacher's answers so far."""
        settings, lessons, loss = self.settings, self.lessons, self._corpus_loss(rng)
        if lessons is None:
            return loss
        rows = settings.batch // 4
        loss = loss + settings.table_weight * self._rating_loss(some_rows(lessons.tables, rows // 4, rng))
        events, meanings = lessons.paraphrases.draw(rows // 16 + 1, rng)
        alike = paraphrase_loss(self._meanings(events), self.tensor(meanings))
        loss = loss + settings.paraphrase_weight * alike / self.share.workers  # each worker takes all of these
        if lessons.answers:
            rated, vectors = lessons.answers[rng.integers(len(lessons.answers))]
            loss = loss + settings.teacher_weight * self._rating_loss(some_rows(rated, rows, rng))
            asked = self.share.of(some_rows(vectors, 2 * rows, rng))
            cosines = F.cosine_similarity(self._meanings(asked.contexts), self.tensor(asked.vectors).float())
            loss = loss + settings.meaning_weight * (1 - cosines).sum() / (2 * rows)
        return loss

    def backward(self, rng: np.random.Generator) -> None:
        if self.settings.optimizer == "Adagrad" and self.share.workers == 1:
            self.network.zero_grad()  # the word tables' gradients stay sparse, and only their rows are updated
        else:
            self.network.clear_gradients()
        with hardware.autocast(self.settings.bfloat16):
            loss = self.loss(rng)
        torch.autograd.backward(loss)
        gradients = [weight.grad for weight in self.network.parameters() if weight.grad is not None]
        self.share.add_up(gradients)
        if self.settings.optimizer == "Adagrad":
            self._clip(gradients)

    def _clip(self, gradients: list[Tensor]) -> None:
        """By the norm of the layers' gradients, since the word tables' may be sparse."""
        layers = [w.grad for name, w in self.network.w.items() if name not in WORD_TABLES and w.grad is not None]
        if (norm := float(torch.nn.utils.get_total_norm(layers))) > MAX_GRADIENT:
            log.info("clipped a gradient of norm %.0f", norm)
            for gradient in gradients:
                gradient.mul_(MAX_GRADIENT / norm)

    @torch.no_grad()
    def dev_loss(self, dev: Samples) -> float:
        """The filler cross-entropy of held-out samples, under the true word frequencies."""
        bias = self._bias(self.tensor(log_frequencies(self.sampler.counts)))
        chosen = np.linspace(0, len(dev.words) - 1, min(len(dev.words), DEV_SAMPLES)).astype(int)
        total = self.tensor(np.zeros(1))
        for rows in np.array_split(chosen, len(chosen) // 250 + 1)[self.share.rank :: self.share.workers]:
            roles = self.tensor(dev.roles[rows])
            slots = self.network.slots(self.network.hidden(self.tensor(dev.contexts[rows])), roles)
            logits = slots @ self.network.fillers.T + bias[roles]
            total += float(F.cross_entropy(logits, self.tensor(dev.words[rows]), reduction="sum"))
        self.share.add_up([total])
        return float(total) / len(chosen)

    @cached_property
    def identity(self) -> dict[str, Any]:
        """What a run must have in common with a checkpoint to go on from it."""
        identity = asdict(self.settings) | {"events": zlib.crc32(np.ascontiguousarray(self.sampler.events).data)}
        del identity["frequency_share"], identity["role_share"]  # applied after training
        return identity | (self.lessons.sources if self.lessons else {})

    def run(self, dev: Samples, path: StrPath, until: int) -> None:
        """Train up to step `until`, from the checkpoint at `path` if there is one. Each step has its own seed."""
        settings, optimizer = self.settings, self.optimizer
        step, best, stalled = 0, float("inf"), 0
        if state := checkpoint.load(path, self.identity):
            self.network.load_state_dict(state["network"])
            optimizer.load_state_dict(state["optimizer"])
            step, best, stalled = state["progress"]
        began, first = time.monotonic(), step
        while step < until and stalled < STOP_AFTER:
            if settings.optimizer == "Adam":
                optimizer.param_groups[0]["lr"] = settings.rate * rate_factor(step, settings.steps)
            elif step < WARM_UP:
                optimizer.param_groups[0]["lr"] = settings.rate * (step + 1) / WARM_UP
            self.backward(np.random.default_rng([settings.seed, step]))
            # Adagrad warns of sparse gradients unless it is told whether to check them.
            with torch.sparse.check_sparse_tensor_invariants(False):  # type: ignore[no-untyped-call]
                optimizer.step()
            step += 1
            if step % settings.steps_per_check and step < until:
                continue
            loss = self.dev_loss(dev)
            if settings.optimizer == "Adagrad":
                best, stalled = min(best, loss), 0 if loss < best else stalled + 1
                for group in optimizer.param_groups:
                    group["lr"] /= 10 if stalled == CUT_AFTER else 1
            if self.share.rank:
                continue
            speed = (step - first) * settings.batch / (time.monotonic() - began)
            log.info(
                "step %d of %d, %.0f samples a second; dev perplexity %.1f", step, settings.steps, speed, np.exp(loss)
            )
            weights = {"network": self.network.state_dict(), "optimizer": optimizer.state_dict()}
            checkpoint.save(path, self.identity, progress=[step, best, stalled], **weights)
