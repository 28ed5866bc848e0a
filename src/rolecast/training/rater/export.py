"""The trained network as an ONNX graph with 4-bit weights, for one text at a time."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
import onnx.parser
import torch
from torch import Tensor, nn

from rolecast.training import hardware
from rolecast.training.rater import four_bits
from rolecast.training.rater.network import EPSILON, HEAD_WIDTH, Layer, Network, Rows

# In ONNX's text notation. A byte of the table of pieces holds two weights, which `pairs` looks up.
_EMBEDDING = """
    bytes = Gather(table, pieces)
    codes = Cast<to=7>(bytes)
    levels = Gather(pairs, codes)
    half_scales = Gather(table_scales, pieces)
    scales = Cast<to=1>(half_scales)
    blocks = Mul(levels, scales)
    words = Reshape(blocks, flat)
    length = Shape<start=1>(pieces)
    half_places = Slice(positions, zero, length)
    places = Cast<to=1>(half_places)
    placed = Add(words, places)
    x0 = LayerNormalization<epsilon={epsilon}>(placed, gain, shift)
"""
# Products are taken in 8 bits (accuracy_level 4). That needs inputs of even size, so they are centred and scaled first.
_LINEAR = """
    {name}_centred = Sub({x}, {name}_mean)
    {name}_even = Mul({name}_centred, {name}_shrink)
    {name}_scales = Cast<to=1>({name}_half_scales)
    {name}_product = com.microsoft.MatMulNBits<K={inputs}, N={outputs}, bits=4, block_size={block}, accuracy_level=4>(
        {name}_even, {name}_levels, {name}_scales)
    {name} = Add({name}_product, {name}_bias)
"""
_LAYER = """
    {qkv}
    query{n}, key{n}, value{n} = Split<axis=2, num_outputs=3>(qkv{n})
    mixed{n} = com.microsoft.MultiHeadAttention<num_heads={heads}>(query{n}, key{n}, value{n})
    {out}
    attended{n} = Add(x{n}, out{n})
    middle{n} = LayerNormalization<epsilon={epsilon}>(attended{n}, norm1_gain{n}, norm1_shift{n})
    {up}
    active{n} = com.microsoft.Gelu(up{n})
    {down}
    fed{n} = Add(middle{n}, down{n})
    x{next} = LayerNormalization<epsilon={epsilon}>(fed{n}, norm2_gain{n}, norm2_shift{n})
"""
_HEAD = """
    head_product = MatMul(x{n}, head_weight)
    head = Add(head_product, head_bias)
    logits, weights, blame_logits = Split<axis=2, num_outputs=3>(head)
    shares = Softmax<axis=1>(weights)
    weighted = Mul(shares, logits)
    logit = ReduceSum(weighted)
    rating = Sigmoid(logit)
    blame = Softmax<axis=1>(blame_logits)
"""
_MODEL = """
<ir_version: 9, opset_import: ["": 18, "com.microsoft": 1]>
rater (int64[1, N] pieces) => (float[1, 1, 1] rating, float[1, N, 1] blame) {{ {body} }}
"""
_INPUTS = {"qkv": "x", "out": "mixed", "up": "middle", "down": "active"}  # of each linear layer, as _LAYER names them


class Spread(NamedTuple):
    """Of a linear layer's inputs."""

    mean: Tensor
    covariance: Tensor


def measure_spreads(network: Network, sample: Sequence[Rows]) -> dict[nn.Module, Spread]:
    linears = [module for module in network.layers.modules() if isinstance(module, nn.Linear)]
    sums: dict[nn.Module, Any] = dict.fromkeys(linears, 0)
    products: dict[nn.Module, Any] = dict.fromkeys(linears, 0)

    def gather(linear: nn.Module, inputs: tuple[Tensor]) -> None:
        x = inputs[0][rows.owners >= 0].float()
        with torch.autocast(x.device.type, enabled=False):
            sums[linear] += x.sum(0).cpu()
            products[linear] += (x.T @ x).cpu()

    hooks = [linear.register_forward_pre_hook(gather) for linear in linears]
    for rows in sample:
        with torch.no_grad(), hardware.autocast():
            network(rows)
    for hook in hooks:
        hook.remove()
    count = sum(int((rows.owners >= 0).sum()) for rows in sample)
    means = {linear: total / count for linear, total in sums.items()}
    return {linear: Spread(mean, products[linear] / count - mean.outer(mean)) for linear, mean in means.items()}


def _linear_weights(linear: nn.Linear, spread: Spread) -> dict[str, Tensor]:
    deviation = spread.covariance.diagonal().clamp(min=1e-12).sqrt()
    size = (deviation / deviation.median()).clamp(min=1).sqrt()  # half of an outsize input moves into its weights
    rounded = four_bits.compensated(linear.weight * size, spread.covariance / size.outer(size))
    weights = {"mean": spread.mean, "shrink": 1 / size, "bias": linear.bias + linear.weight @ spread.mean}
    return weights | {"levels": rounded.packed(), "half_scales": rounded.scales.half()}


def _layer(layer: Layer, n: int, spreads: dict[nn.Module, Spread], weights: dict[str, Tensor]) -> str:
    """The layer's part of the graph. Its weights are added to `weights`."""
    linears = {}
    for name, source in _INPUTS.items():
        linear = getattr(layer, name)
        weights |= {f"{name}{n}_{kind}": value for kind, value in _linear_weights(linear, spreads[linear]).items()}
        sizes = {"inputs": linear.in_features, "outputs": linear.out_features, "block": four_bits.BLOCK}
        linears[name] = _LINEAR.format(name=f"{name}{n}", x=f"{source}{n}", **sizes)
    for name, norm in (("norm1", layer.norm1), ("norm2", layer.norm2)):
        weights |= {f"{name}_gain{n}": norm.weight, f"{name}_shift{n}": norm.bias}
    return _LAYER.format(n=n, next=n + 1, heads=layer.out.in_features // HEAD_WIDTH, epsilon=EPSILON, **linears)


@torch.no_grad()
def export(network: Network, table: four_bits.Rounded, sample: Sequence[Rows], path: Path) -> None:
    """`table` is the rounded table of pieces. The layers are rounded so as to change least on `sample`."""
    spreads, byte = measure_spreads(network, sample), torch.arange(256)
    network.cpu()
    weights = {"table": table.packed(), "table_scales": table.scales.half()[..., None, None]}
    weights |= {"pairs": torch.stack([byte % 16, byte // 16], 1) - 8.0, "positions": network.positions.weight.half()}
    weights |= {"flat": torch.tensor([0, 0, -1]), "zero": torch.tensor([0])}
    weights |= {"gain": network.norm.weight, "shift": network.norm.bias}
    weights |= {"head_weight": network.head.weight.T, "head_bias": network.head.bias}
    body = _EMBEDDING.format(epsilon=EPSILON)
    for n, layer in enumerate(network.layers):
        assert isinstance(layer, Layer)
        body += _layer(layer, n, spreads, weights)
    model = onnx.parser.parse_model(_MODEL.format(body=body + _HEAD.format(n=len(network.layers))))
    for name, value in weights.items():
        model.graph.initializer.append(onnx.numpy_helper.from_array(np.ascontiguousarray(value.detach().numpy()), name))
    onnx.save(model, path)
