"""The training loop of both the teacher and the shipped network."""

import logging
import os
import random
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import torch

from rolecast.training import checkpoint, hardware
from rolecast.training.reader.data import Example
from rolecast.training.reader.heads import Parser
from rolecast.training.reader.objective import Objective

WARM_UP = 0.04  # the share of training in which the learning rate rises; it then falls to zero
LOSS_SCALE = 1000  # about the words of a batch

os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "6000")  # kernels: enough for every length of sentence

log = logging.getLogger(__name__)


def _shuffled(parser: Parser, examples: Sequence[Example], rng: random.Random) -> list[list[Example]]:
    order = rng.sample(examples, len(examples))
    batches = parser.batches([example.forms for example in order])
    return [[order[n] for n in batch] for batch in rng.sample(batches, len(batches))]


def train(
    parser: Parser,
    examples_of_epoch: Callable[[int, random.Random], Sequence[Example]],
    dev: Sequence[Example],
    saved: Path,
    epochs: int,
    seed: int,
    inputs: Mapping[str, object],
    rate_share: float = 1.0,
) -> None:
    """Train `parser` in place. It resumes from the checkpoint `saved`, if that is of a run with the same `inputs`."""
    objective = Objective(parser.to(hardware.device()))
    groups = [{"params": weights, "peak": rate_share * rate} for weights, rate in parser.rates()]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    settings, done = {"epochs": epochs, "seed": seed, **inputs}, 0
    if state := checkpoint.load(saved, settings):
        parser.load_state_dict(state["network"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["epoch"]
    for epoch in range(done, epochs):
        began, rng = time.monotonic(), random.Random(seed * 1000 + epoch)
        random.seed(rng.random())
        torch.manual_seed(seed * 1000 + epoch)
        steps = _shuffled(parser, examples_of_epoch(epoch, rng), rng)
        parser.train()
        for step, batch in enumerate(steps):
            progress = (epoch + (step + 1) / len(steps)) / epochs
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
            with hardware.autocast():
                loss = objective(batch) / LOSS_SCALE
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(parser.parameters(), 2.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            if step % 50 == 0:
                log.debug("step %d of %d, %.0f s; %s", step, len(steps), time.monotonic() - began, objective.report())
        objective.report()
        parser.eval()
        with torch.no_grad(), hardware.autocast():
            for batch in _shuffled(parser, dev, rng):
                objective(batch)
        log.info("epoch %d of %d, %.0f s; dev %s", epoch + 1, epochs, time.monotonic() - began, objective.report())
        checkpoint.save(saved, settings, epoch=epoch + 1, network=parser.state_dict(), optimizer=optimizer.state_dict())
    parser.eval()
