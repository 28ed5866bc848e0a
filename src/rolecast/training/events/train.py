"""The event model's losses and its training loop."""

import logging
import time
import zlib
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from rolecast.formats.files import StrPath
from rolecast.training import checkpoint, hardware
from rolecast.training.events.sampling import Sampler, Samples, log_frequencies
from rolecast.training.events.settings import Settings
from rolecast.training.events.variants import WORD_TABLES, Network

if TYPE_CHECKING:
    from rolecast.training.events.teacher import Lessons

DEV_SAMPLES = 4000
CUT_AFTER, STOP_AFTER = 3, 5  # checks without gain, for Adagrad

log = logging.getLogger(__name__)


def schedule(optimizer: torch.optim.Optimizer, rate: float, step: int, steps: int) -> None:
    """Set the learning rate for a step: it warms up, holds at `rate`, and falls to 0."""
    for group in optimizer.param_groups:
        group["lr"] = rate * min(25 * (step + 1) / steps, 1, 1.5 * (1 - step / steps))


@dataclass(frozen=True)
class Share:
    """One worker's part. All draw the same batch and each takes some rows, so their gradients add up to one run's."""

    rank: int = 0
    workers: int = 1

    def of(self, batch: Any) -> Any:
        """Samples or a lesson, cut to this worker's rows. Neighbours stay together, as they share contexts."""
        own = slice(*(len(batch.roles) * rank // self.workers for rank in (self.rank, self.rank + 1)))
        answers = "words" if isinstance(batch, Samples) else "targets"
        return replace(batch, **{name: getattr(batch, name)[own] for name in ("contexts", "roles", answers)})

    def add_up(self, tensors: list[Tensor]) -> None:
        """Make each tensor the sum of all workers'."""
        if self.workers > 1:
            joined = torch.cat([tensor.flatten() for tensor in tensors])  # so that the workers meet once a step
            torch.distributed.all_reduce(joined)
            for tensor, total in zip(tensors, torch.split(joined, [t.numel() for t in tensors]), strict=True):
                tensor.copy_(total.view_as(tensor))


class Trainer:
    def __init__(
        self, network: Network, sampler: Sampler, settings: Settings, lessons: "Lessons | None" = None
    ) -> None:
        self.device, self.share = hardware.device(), Share()
        self.network, self.sampler, self.settings, self.lessons = network.to(self.device), sampler, settings, lessons
        self.drawn_bias = self.tensor(log_frequencies(sampler.drawn_counts))
        noise = (sampler.drawn_counts.sum(0) + 1) ** 0.75
        self.noise_sums = np.cumsum(noise / noise.sum())
        self.log_noise = self.tensor(np.log(max(settings.negatives, 1) * noise / noise.sum()).astype(np.float32))
        weights = dict(network.w.items())
        groups = [
            {"params": [w for name, w in weights.items() if (name in WORD_TABLES) == kind]} for kind in (True, False)
        ]
        self.optimizer: torch.optim.Optimizer = (
            torch.optim.Adagrad(groups, settings.rate, initial_accumulator_value=1e-6)
            if settings.optimizer == "Adagrad"
            else torch.optim.AdamW(groups, settings.rate, (0.9, 0.99), weight_decay=0.02, fused=True)
        )

    def tensor(self, values: object) -> Tensor:
        return torch.as_tensor(values, device=self.device)

    @property
    def bias(self) -> Tensor:
        return self.drawn_bias if self.settings.fixed_bias else self.network.w["b_w"].expand_as(self.drawn_bias)

    def loss(self, rng: np.random.Generator) -> Tensor:
        """Filler cross-entropy + α × role cross-entropy, plus the pulls to log Z = 0 and to the teachers."""
        network, settings, samples = self.network, self.settings, self.share.of(self.sampler.draw(rng))
        size, whole = len(samples.words), self.lessons.draw(rng) if self.lessons else []
        lesson = [self.share.of(part) for part in whole]
        words, roles = self.tensor(samples.words), self.tensor(samples.roles)
        noise = self.tensor(np.searchsorted(self.noise_sums[:-1], rng.random(settings.negatives)))
        hidden = network.hidden(self.tensor(np.concatenate([samples.contexts, *(part.contexts for part in lesson)])))
        slots = network.slots(hidden, self.tensor(np.concatenate([samples.roles, *(part.roles for part in lesson)])))
        slot, *taught_slots = torch.split(slots, [size, *(len(part.roles) for part in lesson)])
        wanted = [words, noise, *(self.tensor(part.words) for part in lesson)]
        own, rivals, *taught_words = (F.embedding(ids, network.fillers, sparse=True) for ids in wanted)

        right = (slot * own).sum(-1).float() + self.bias[roles, words]
        if settings.negatives:
            # Sampled softmax: the noise words, weighted by their rarity, stand for all the words but the target.
            others = (slot @ rivals.T).float() + (self.bias[:, noise] - self.log_noise[noise])[roles]
            log_z = torch.logaddexp(right, others.masked_fill_(words[:, None] == noise, -1e4).logsumexp(-1))
        else:
            log_z = ((slot @ network.fillers.T).float() + self.bias[roles]).logsumexp(-1)
        loss: Tensor = (log_z - right + settings.normalising * log_z.square()).sum()
        if network.multi_task:
            role_logits = network.role_logits(hidden[:size], words, own).float()
            loss = loss + settings.alpha * F.cross_entropy(role_logits, roles, reduction="sum")
        loss = loss / settings.batch
        for part, drawn, taught_slot, taught_word in zip(lesson, whole, taught_slots, taught_words, strict=True):
            if portion := len(part.roles) / len(drawn.roles):  # a lesson's loss is a mean over its rows
                loss = loss + settings.teacher * portion * part.loss((taught_slot @ taught_word.T).float())
        return loss

    def backward(self, rng: np.random.Generator) -> None:
        self.network.clear_gradients()
        with hardware.autocast(self.settings.bfloat16):
            loss = self.loss(rng)
        torch.autograd.backward(loss)
        self.share.add_up([weight.grad for weight in self.network.parameters() if weight.grad is not None])

    @torch.no_grad()
    def dev_loss(self, dev: Samples) -> float:
        """The filler cross-entropy of held-out samples, under the true word frequencies."""
        bias = self.tensor(log_frequencies(self.sampler.counts)) if self.settings.fixed_bias else self.bias
        chosen = np.linspace(0, len(dev.words) - 1, min(len(dev.words), DEV_SAMPLES)).astype(int)
        total = self.tensor(np.zeros(1))
        for rows in np.array_split(chosen, len(chosen) // 250 + 1)[self.share.rank :: self.share.workers]:
            roles = self.tensor(dev.roles[rows])
            slots = self.network.slots(self.network.hidden(self.tensor(dev.contexts[rows])), roles)
            logits = slots @ self.network.fillers.T + bias[roles]
            total += float(F.cross_entropy(logits, self.tensor(dev.words[rows]), reduction="sum"))
        self.share.add_up([total])
        return float(total) / len(chosen)

    @property
    def identity(self) -> dict[str, Any]:
        """What a run must have in common with a checkpoint to go on from it."""
        identity = asdict(self.settings) | {"events": zlib.crc32(np.ascontiguousarray(self.sampler.events).data)}
        del identity["frequency_share"], identity["role_share"]  # applied after training
        return identity

    def run(self, dev: Samples, path: StrPath) -> None:
        """Train to the end, from the checkpoint at `path` if there is one. Each step has its own random numbers."""
        settings, optimizer = self.settings, self.optimizer
        step, best, stalled = 0, float("inf"), 0
        if state := checkpoint.load(path, self.identity):
            self.network.load_state_dict(state["network"])
            optimizer.load_state_dict(state["optimizer"])
            step, best, stalled = state["progress"]
        began, first = time.monotonic(), step
        while step < settings.steps and stalled < STOP_AFTER:
            if settings.optimizer == "Adam":
                schedule(optimizer, settings.rate, step, settings.steps)
            self.backward(np.random.default_rng([settings.seed, step]))
            optimizer.step()
            step += 1
            if step % settings.steps_per_check and step < settings.steps:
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
