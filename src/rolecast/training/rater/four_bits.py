"""Rounding weights to 4 bits, in the layout of ONNX Runtime's MatMulNBits."""

from typing import NamedTuple

import torch
from torch import Tensor

BLOCK = 128  # weights in a row that share a scale
DAMPING = 0.01  # GPTQ's share of the mean variance that is added to each input's


class Rounded(NamedTuple):
    levels: Tensor  # whole numbers from -8 to 7; (rows, columns)
    scales: Tensor  # (rows, columns / BLOCK)

    def values(self) -> Tensor:
        return self.levels * self.scales.repeat_interleave(BLOCK, 1)

    def packed(self) -> Tensor:
        """Two levels a byte, the first in its low half; (rows, blocks, BLOCK / 2)."""
        halves = (self.levels + 8).to(torch.uint8).view(len(self.levels), -1, BLOCK // 2, 2)
        return halves[..., 0] | halves[..., 1] << 4


def _levels(weights: Tensor, scales: Tensor) -> Tensor:
    return (weights / scales).round().clamp(-8, 7)


def _scales(weights: Tensor) -> Tensor:
    """Each block's scale, of a few tried, that rounds it best. Its sign puts the largest weight on the side of -8."""
    blocks = weights.view(len(weights), -1, BLOCK)
    widest = blocks.gather(2, blocks.abs().argmax(2, keepdim=True)) / -8
    widest = torch.where(widest.abs() < 1e-6, 1e-6, widest)
    tried = torch.stack([(widest * share).half().float() for share in (1.0, 0.93, 0.86, 0.79)])
    errors = torch.stack([(_levels(blocks, one) * one - blocks).square().sum(2, keepdim=True) for one in tried])
    return tried.gather(0, errors.argmin(0, keepdim=True))[0, ..., 0]


def nearest(weights: Tensor) -> Rounded:
    scales = _scales(weights)
    return Rounded(_levels(weights, scales.repeat_interleave(BLOCK, 1)), scales)


def compensated(weights: Tensor, covariance: Tensor) -> Rounded:
    """GPTQ (Frantar et al. 2023): round a column at a time, and let the later columns make up for its error.

    `covariance` is that of the layer's inputs. The inputs that vary most go first, while most columns can still move.
    """
    scales, order = _scales(weights), covariance.diagonal().argsort(descending=True)
    damped = covariance[order][:, order] + (DAMPING * covariance.diagonal().mean() + 1e-8) * torch.eye(len(order))
    spread = torch.linalg.cholesky(torch.cholesky_inverse(torch.linalg.cholesky(damped)), upper=True).contiguous()
    columns, column_scales = weights.T[order].contiguous(), scales.T[order // BLOCK].contiguous()
    levels, errors = torch.empty_like(columns), torch.empty_like(columns)
    for first in range(0, len(order), BLOCK):  # in groups, so that most of the work is one matrix product
        stop = first + BLOCK
        for n in range(first, stop):
            column = columns[n] - spread[first:n, n] @ errors[first:n]
            levels[n] = _levels(column, column_scales[n])
            errors[n] = (column - levels[n] * column_scales[n]) / spread[n, n]
        columns[stop:] -= spread[first:stop, stop:].T @ errors[first:stop]
    return Rounded(levels[order.argsort()].T.contiguous(), scales)
