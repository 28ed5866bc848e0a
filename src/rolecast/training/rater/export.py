"""The trained network as an ONNX graph with 4-bit weights, for one text at a time."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnx
import onnx.parser
import torch
from torch import Tensor

from rolecast.training.rater import four_bits
from rolecast.training.rater.network import EPSILON, HEAD_WIDTH, Layer, Network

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


def _layer(layer: Layer, n: int, weights: dict[str, Tensor]) -> str:
    """The layer's part of the graph. Its unrounded weights are added to `weights`."""
    linears = {}
    for name, source in _INPUTS.items():
        linear = getattr(layer, name)
        sizes = {"inputs": linear.in_features, "outputs": linear.out_features, "block": four_bits.BLOCK}
        linears[name] = _LINEAR.format(name=f"{name}{n}", x=f"{source}{n}", **sizes)
    for name, norm in (("norm1", layer.norm1), ("norm2", layer.norm2)):
        weights |= {f"{name}_gain{n}": norm.weight, f"{name}_shift{n}": norm.bias}
    return _LAYER.format(n=n, next=n + 1, heads=layer.out.in_features // HEAD_WIDTH, epsilon=EPSILON, **linears)


def export(network: Network, rounded: Mapping[str, Tensor], path: Path) -> None:
    """`rounded` has the weights of the table of pieces and of the linear layers."""
    byte = torch.arange(256)
    weights = dict(rounded)
    weights |= {"pairs": torch.stack([byte % 16, byte // 16], 1) - 8.0, "positions": network.positions.weight.half()}
    weights |= {"flat": torch.tensor([0, 0, -1]), "zero": torch.tensor([0])}
    weights |= {"gain": network.norm.weight, "shift": network.norm.bias}
    weights |= {"head_weight": network.head.weight.T, "head_bias": network.head.bias}
    body = _EMBEDDING.format(epsilon=EPSILON)
    for n, layer in enumerate(network.layers):
        assert isinstance(layer, Layer)
        body += _layer(layer, n, weights)
    model = onnx.parser.parse_model(_MODEL.format(body=body + _HEAD.format(n=len(network.layers))))
    for name, value in weights.items():
        model.graph.initializer.append(
            onnx.numpy_helper.from_array(np.ascontiguousarray(value.numpy(force=True)), name)
        )
    onnx.save(model, path)
