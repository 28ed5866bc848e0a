"""The losses and the schedule of learning rates that the event model and its teacher use."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

SHARPNESS = 14.0  # a cosine of 1 is this logit, in choosing an event's paraphrase


def rate_factor(step: int, steps: int) -> float:
    """The learning rate warms up, holds, and falls to 0."""
    return min(25 * (step + 1) / steps, 1, 1.5 * (1 - step / steps))


def rating_loss(ratings: Tensor, low: Tensor, high: Tensor) -> Tensor:
    """The sum of each rating's squared distance from the range that it should lie in."""
    return (F.relu(low - ratings) + F.relu(ratings - high)).square().sum()


def paraphrase_loss(vectors: Tensor, meanings: Tensor) -> Tensor:
    """Each event must pick out, by cosine, those that have its number in `meanings`."""
    unit, itself = F.normalize(vectors), torch.eye(len(vectors), dtype=torch.bool, device=vectors.device)
    log_p = (SHARPNESS * unit @ unit.T).float().masked_fill(itself, -1e4).log_softmax(1)
    alike = (meanings[:, None] == meanings) & ~itself
    return -(log_p * alike).sum() / alike.sum().clamp(min=1)


class _FullCrossEntropy(torch.autograd.Function):
    """Autograd would keep three tables of every word's score in every slot, and spend most of a step on them."""

    @staticmethod
    def forward(ctx: Any, slots: Tensor, table: Tensor, bias: Tensor, words: Tensor) -> Tensor:
        logits, target = F.linear(slots, table, bias), (torch.arange(len(words), device=words.device), words)
        errors = logits.softmax(1, dtype=logits.dtype)
        loss = -errors[target].float().clamp(min=1e-30).log().sum()
        errors[target] -= 1
        ctx.save_for_backward(errors @ table, errors.T @ slots, errors.sum(0))
        return loss

    @staticmethod
    def backward(ctx: Any, *outer: Tensor) -> tuple[Tensor | None, ...]:
        return *(outer[0] * gradient for gradient in ctx.saved_tensors), None


def full_cross_entropy(slots: Tensor, table: Tensor, bias: Tensor, words: Tensor) -> Tensor:
    """Summed over the slots, for a softmax over all the words of the table."""
    loss: Tensor = _FullCrossEntropy.apply(slots, table, bias, words)  # type: ignore[no-untyped-call]
    return loss
