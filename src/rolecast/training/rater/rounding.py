"""Rounding the network's weights to 4 bits, so as to change their outputs least."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from rolecast.training import hardware
from rolecast.training.rater import four_bits
from rolecast.training.rater.network import Network, Rows

LINEARS = ("qkv", "out", "up", "down")  # of a layer


class Spread(NamedTuple):
    """Of a linear layer's inputs."""

    mean: Tensor
    covariance: Tensor


def _measure_spreads(
    network: Network, linears: Collection[nn.Linear], sample: Sequence[Rows]
) -> dict[nn.Module, Spread]:
    sums: dict[nn.Module, Any] = dict.fromkeys(linears, 0)
    products: dict[nn.Module, Any] = dict.fromkeys(linears, 0)

    def gather(linear: nn.Module, inputs: tuple[Tensor]) -> None:
        x = inputs[0][rows.owners < rows.sentences].float()
        with torch.autocast(x.device.type, enabled=False):
            sums[linear] += x.sum(0).cpu()
            products[linear] += (x.T @ x).cpu()

    hooks = [linear.register_forward_pre_hook(gather) for linear in linears]
    for rows in sample:
        with hardware.autocast():
            network(rows)
    for hook in hooks:
        hook.remove()
    count = sum(int((rows.owners < rows.sentences).sum()) for rows in sample)
    means = {linear: total / count for linear, total in sums.items()}
    return {linear: Spread(mean, products[linear] / count - mean.outer(mean)) for linear, mean in means.items()}


def _round(linear: nn.Linear, spread: Spread) -> dict[str, Tensor]:
    weight, deviation = linear.weight.cpu(), spread.covariance.diagonal().clamp(min=1e-12).sqrt()
    size = (deviation / deviation.median()).clamp(min=1).sqrt()  # half of an outsize input moves into its weights
    rounded = four_bits.compensated(weight * size, spread.covariance / size.outer(size))
    bias = linear.bias.cpu() + weight @ spread.mean  # for centred inputs
    linear.weight.copy_(rounded.values() / size)
    linear.bias.copy_(bias - linear.weight.cpu() @ spread.mean)
    stored = {"levels": rounded.packed(), "half_scales": rounded.scales.half()}
    return stored | {"mean": spread.mean, "shrink": 1 / size, "bias": bias}


@torch.no_grad()
def round_layers(network: Network, numbers: Sequence[int], sample: Sequence[Rows]) -> dict[str, Tensor]:
    """Round these layers in place. Gives their weights as the exported graph stores and names them."""
    linears = {f"{name}{n}": getattr(network.layers[n], name) for n in numbers for name in LINEARS}
    spreads = _measure_spreads(network, linears.values(), sample)
    rounded = {name: _round(linear, spreads[linear]) for name, linear in linears.items()}
    return {f"{name}_{kind}": value for name, weights in rounded.items() for kind, value in weights.items()}


@torch.no_grad()
def round_table(network: Network) -> dict[str, Tensor]:
    """Likewise for the table of pieces."""
    rounded = four_bits.nearest(network.pieces.weight)
    network.pieces.weight.copy_(rounded.values())
    return {"table": rounded.packed().cpu(), "table_scales": rounded.scales.half()[..., None, None].cpu()}
