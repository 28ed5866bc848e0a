"""Fine-tuning the teacher and the student, and the teacher's rating of new sentences."""

import logging
import math
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from rolecast import statistics
from rolecast.rater.model import HIGHEST, LOWEST
from rolecast.training import checkpoint, hardware
from rolecast.training.rater.batches import Batch
from rolecast.training.rater.network import Network, sums
from rolecast.training.rater.rounding import round_layers, round_table

HEAD_RATE = 5e-4
RATE_DECAY = 0.93  # each layer learns at this times the rate of the one above
WARM_UP = 0.07
# The share of the steps after which the student's table of pieces is rounded and frozen; and likewise each fifth of its
# layers. Rounding the lowest moves ratings most, so they go first, while those above can still make up for it.
ROUND_TABLE_AFTER, ROUND_LAYERS_AFTER = 0.5, (0.6, 0.72, 0.82, 0.91, 1.0)
ROUNDING_BATCHES = 4
CONTRAST_WEIGHT, PARAPHRASE_WEIGHT, BLAME_WEIGHT = 2.0, 6.0, 0.06
MARGIN = 0.015  # keeps the targets off 0 and 1, which no logit reaches
STEPS_PER_REPORT = 500

log = logging.getLogger(__name__)


class Plan(NamedTuple):
    encoder: str
    layers: int  # the first ones of the encoder's
    rate: float  # of the top layer
    batch_rows: int
    rounded: bool  # to 4 bits


def _group_means(values: Tensor, groups: Tensor) -> Tensor:
    """Each value replaced by the mean of those with its group's number."""
    return sums(values, groups, len(values))[groups] / sums(torch.ones_like(values), groups, len(values))[groups]


def loss_of(network: Network, batch: Batch) -> Tensor:
    """Error in the ratings, in the differences within a set, between paraphrases, and in the blame."""
    with hardware.autocast():
        logits, blame = network(batch.rows)
    targets, predicted = batch.targets.clamp(MARGIN, 1 - MARGIN), logits.sigmoid()
    errors = predicted - targets
    has_blame, found = (batch.rows.sum(values) for values in (batch.blamed.float(), blame * batch.blamed))
    loss = F.binary_cross_entropy_with_logits(logits, targets, reduction="sum")
    loss += CONTRAST_WEIGHT * (errors - _group_means(errors, batch.sets)).square().sum()
    loss += PARAPHRASE_WEIGHT * (predicted - predicted[batch.originals]).square().sum()
    loss -= BLAME_WEIGHT * ((found + 1e-9).log() * (has_blame > 0)).sum()
    return loss / len(logits)


@torch.no_grad()
def labelled(batch: Batch, teacher: Network) -> Batch:
    """The unrated sentences get the teacher's rating. A sentence and its rewordings all get the mean of theirs."""
    moved = batch.to(hardware.device())
    with hardware.autocast():
        logits, _ = teacher(moved.rows)
    given = _group_means(logits.sigmoid(), moved.originals).cpu()
    return batch._replace(targets=torch.where(batch.targets.isnan(), given, batch.targets))


@torch.no_grad()
def report(network: Network, batches: Sequence[Batch]) -> str:
    with hardware.autocast():
        predicted = torch.cat([network(batch.to(hardware.device()).rows)[0] for batch in batches]).sigmoid().cpu()
    targets = torch.cat([batch.targets for batch in batches])
    error = (HIGHEST - LOWEST) * (predicted - targets).abs().mean()
    return f"held out: rho {statistics.rho(predicted.tolist(), targets.tolist()):.3f}, mean error {error:.2f}"


def _optimizer(network: Network, plan: Plan) -> torch.optim.AdamW:
    """Also freezes whatever it doesn't train. The teacher keeps its pieces, since the ratings use few of them."""
    parts: list[nn.Module] = [*reversed(network.layers), *([network.pieces] if plan.rounded else [])]
    rates = {part: plan.rate * RATE_DECAY**depth for depth, part in enumerate(parts)} | {network.head: HEAD_RATE}
    network.requires_grad_(False)
    groups = [{"params": list(part.requires_grad_().parameters()), "peak": rate} for part, rate in rates.items()]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-6, weight_decay=0.01, fused=True)


def _last_steps(network: Network, steps: int) -> dict[nn.Module, int]:
    """The step after which each part is rounded."""
    shares: dict[nn.Module, float] = {network.pieces: ROUND_TABLE_AFTER}
    for depth, layer in enumerate(reversed(network.layers)):
        shares[layer] = ROUND_LAYERS_AFTER[-1 - depth * len(ROUND_LAYERS_AFTER) // len(network.layers)]
    return {part: math.ceil(share * steps) for part, share in shares.items()}


def fine_tune(
    network: Network,
    plan: Plan,
    train: Sequence[Batch],
    held_out: Sequence[Batch],
    saved: Path,
    settings: Mapping[str, Any],
) -> dict[str, Tensor]:
    """One step for each batch of `train`, from where the checkpoint `saved` left off. Gives the rounded weights."""
    torch.set_flush_denormal(True)  # tiny gradients slow a CPU severalfold
    optimizer, done, began = _optimizer(network, plan), 0, time.monotonic()
    rounded: dict[str, Tensor] = {}
    last_steps = _last_steps(network, len(train)) if plan.rounded else {}
    if state := checkpoint.load(saved, settings):
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        done, rounded = state["step"], state["rounded"]
        log.info("%s: resuming after step %d", saved.stem, done)
    for step, batch in enumerate(train[done:], done + 1):
        pace = min(step / (WARM_UP * len(train)), (len(train) + 1 - step) / ((1 - WARM_UP) * len(train)), 1)
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * pace
        for part, last in last_steps.items():
            if step > last:
                part.requires_grad_(False)
        torch.autograd.backward(loss_of(network, batch.to(hardware.device())))
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if last_steps.get(network.pieces) == step:
            rounded |= round_table(network)
        if due := [n for n, layer in enumerate(network.layers) if last_steps.get(layer) == step]:
            sample = [recent.to(hardware.device()).rows for recent in train[:step][-ROUNDING_BATCHES:]]
            rounded |= round_layers(network, due, sample)
        if step % STEPS_PER_REPORT == 0 or step == len(train):
            states = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
            checkpoint.save(saved, settings, **states, rounded=rounded, step=step)
            progress = f"step {step} of {len(train)}, {(time.monotonic() - began) / 60:.1f} minutes"
            log.info("%s: %s; %s", saved.stem, progress, report(network, held_out))
    return rounded
