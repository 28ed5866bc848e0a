"""Fine-tuning the rater."""

import logging
import math
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from rolecast import statistics
from rolecast.rater.model import HIGHEST, LOWEST
from rolecast.training import checkpoint, hardware
from rolecast.training.rater.batches import Batch, Encoded, batch
from rolecast.training.rater.network import Network
from rolecast.training.rater.rounding import round_layers

FROZEN_SHARE = 0.3  # of the layers, the lowest stay as they were pretrained, which saves a fifth of the time
TOP_RATE, RATE_DECAY, HEAD_RATE = 8e-5, 0.92, 5e-4  # each layer learns at RATE_DECAY times the rate of the one above
WARM_UP = 0.04
# The share of the steps after which each layer is rounded and frozen. Rounding the lowest layers moves ratings most, so
# they go first, while the layers above can still learn to make up for it.
ROUND_AFTER = (0.25, 0.25, 0.25, 0.6, 0.6, 0.75, 0.75, 0.88, 0.88, 1.0, 1.0)
ROUNDING_BATCHES = 24
CONTRAST_WEIGHT, PARAPHRASE_WEIGHT, BLAME_WEIGHT = 2.0, 6.0, 0.06
MARGIN = 0.015  # keeps the targets off 0 and 1, which no logit reaches
STEPS_PER_REPORT = 250

log = logging.getLogger(__name__)


def loss_of(network: Network, batch: Batch) -> Tensor:
    """Error in the ratings, in the differences within a set, between paraphrases, and in the blame."""
    with hardware.autocast():
        logits, blame = network(batch.rows)
    targets = ((batch.ratings - LOWEST) / (HIGHEST - LOWEST)).clamp(MARGIN, 1 - MARGIN)
    predicted = logits.sigmoid()
    errors, same_set = predicted - targets, (batch.sets[:, None] == batch.sets).float()
    loss = F.binary_cross_entropy_with_logits(logits, targets, reduction="sum")
    loss += CONTRAST_WEIGHT * (errors - same_set @ errors / same_set.sum(1)).square().sum()
    loss += PARAPHRASE_WEIGHT * (predicted - predicted[batch.originals]).square().sum()
    loss -= BLAME_WEIGHT * blame.masked_fill(~batch.blamed, -1e4).logsumexp(1)[batch.blamed.any(1)].sum()
    return loss / len(logits)


@torch.no_grad()
def report(network: Network, groups: Sequence[Sequence[Encoded]]) -> str:
    predicted, ratings, found = [], [], []
    for one in map(batch, groups):
        with hardware.autocast():
            logits, blame = network(one.rows)
        predicted += (LOWEST + (HIGHEST - LOWEST) * logits.sigmoid()).tolist()
        ratings += one.ratings.tolist()
        found += one.blamed.gather(1, blame.argmax(1, keepdim=True))[one.blamed.any(1), 0].tolist()
    error = sum(abs(ours - theirs) for ours, theirs in zip(predicted, ratings, strict=True)) / len(ratings)
    rho = statistics.rho(predicted, ratings)
    return f"held out: rho {rho:.3f}, mean error {error:.2f}, oddest word {sum(found) / max(len(found), 1):.0%}"


def _optimizer(network: Network) -> torch.optim.AdamW:
    """Also freezes whatever it doesn't train."""
    trained = list(network.layers)[int(len(network.layers) * FROZEN_SHARE) :]
    rates = {layer: TOP_RATE * RATE_DECAY**depth for depth, layer in enumerate(reversed(trained))}
    rates[network.head] = HEAD_RATE
    network.requires_grad_(False)
    groups = [{"params": list(part.requires_grad_().parameters()), "peak": rate} for part, rate in rates.items()]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), eps=1e-6, weight_decay=0.01, fused=True)


def fine_tune(
    network: Network,
    train: Sequence[Sequence[Encoded]],
    held_out: Sequence[Sequence[Encoded]],
    saved: Path,
    settings: Mapping[str, Any],
) -> dict[str, Tensor]:
    """One step for each group of `train`, from where the checkpoint `saved` left off. Gives the rounded layers."""
    torch.set_flush_denormal(True)  # tiny gradients slow a CPU severalfold
    optimizer, done, began = _optimizer(network), 0, time.process_time()
    rounded: dict[str, Tensor] = {}
    last_steps = [math.ceil(share * len(train)) for share in ROUND_AFTER[: len(network.layers)]]
    if state := checkpoint.load(saved, settings):
        network.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        done, rounded = state["step"], state["rounded"]
        log.info("resuming after step %d", done)
    for step, group in enumerate(train[done:], done + 1):
        pace = min(step / (WARM_UP * len(train)), (len(train) + 1 - step) / ((1 - WARM_UP) * len(train)), 1)
        for part in optimizer.param_groups:
            part["lr"] = part["peak"] * pace
        for layer, last in zip(network.layers, last_steps, strict=True):
            if step > last:
                layer.requires_grad_(False).zero_grad()
        torch.autograd.backward(loss_of(network, batch(group)))
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad(set_to_none=False)
        if due := [n for n, last in enumerate(last_steps) if last == step]:
            sample = [batch(recent).rows for recent in train[:step][-ROUNDING_BATCHES:]]
            rounded |= round_layers(network, due, sample)
        if step % STEPS_PER_REPORT == 0 or step == len(train):
            states = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
            checkpoint.save(saved, settings, **states, rounded=rounded, step=step)
            minutes = (time.process_time() - began) / 60
            log.info("step %d of %d, %.1f CPU minutes; %s", step, len(train), minutes, report(network, held_out))
    return rounded
