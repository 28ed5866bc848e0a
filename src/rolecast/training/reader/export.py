"""The trained network as three ONNX graphs with 8-bit weights.

The graphs are written out here, not traced, to use ONNX Runtime's fused operators. Activation scales are fixed at
export, so a sentence's analysis doesn't depend on the rest of its batch.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import save
from torch import Tensor, nn

from rolecast.reader.paths import FEATURES
from rolecast.training.reader.network import EPSILON, HEADS, HIDDEN, WIDTH, Network
from rolecast.training.rounding import in_8_bits

# Without VNNI, x86 sums pairs of products in 16 bits; 7-bit weights can't overflow that sum.
WEIGHT_LIMIT = 63
FUSED = "com.microsoft"
FLOAT, INT = TensorProto.FLOAT, TensorProto.INT64

Ranges = dict[nn.Module, tuple[float, float]]


def measure_ranges(network: Network, run: Callable[[], object]) -> Ranges:
    """The span of each linear layer's input while `run` runs, clipped where that lowers the rounding error."""
    seen: dict[nn.Module, list[Tensor]] = defaultdict(list)
    hooks = [
        layer.register_forward_pre_hook(lambda layer, inputs: seen[layer].append(inputs[0].flatten()[::7].clone()))
        for layer in network.modules()
        if isinstance(layer, nn.Linear)
    ]
    with torch.no_grad():
        run()
    for hook in hooks:
        hook.remove()
    return {layer: _best_range(torch.cat(values)) for layer, values in seen.items()}


def _best_range(values: Tensor) -> tuple[float, float]:
    def error(span: tuple[float, float]) -> float:
        step = (span[1] - span[0]) / 255
        return float(((values.clamp(*span) / step).round() * step - values).square().mean())

    low, high = min(float(values.min()), 0.0), max(float(values.max()), 1e-6)
    shares = (1.0, 0.85, 0.7, 0.55, 0.4)
    high = min(((low, high * share) for share in shares), key=error)[1]
    return min(((low * share, high) for share in shares), key=error)


class _Graph:
    def __init__(self, ranges: Ranges, **inputs: tuple[int, int]) -> None:
        self.ranges, self.names = ranges, (f"v{n}" for n in count())
        self.inputs = [helper.make_tensor_value_info(k, kind, [None] * rank) for k, (kind, rank) in inputs.items()]
        self.nodes: list[onnx.NodeProto] = []
        self.weights: list[TensorProto] = []

    def name(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        array = value.detach().numpy() if isinstance(value, Tensor) else np.asarray(value)
        self.weights.append(numpy_helper.from_array(array, next(self.names)))
        return self.weights[-1].name

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        output = next(self.names)
        self.nodes.append(helper.make_node(kind, [self.name(value) for value in inputs], [output], **attributes))
        return output

    def linear(self, x: str, layer: Any, rows: slice = slice(None)) -> str:
        low, high = self.ranges[layer]
        step = np.float32((high - low) / 255)
        zero = np.uint8(round(-low / step))
        weight, scale = in_8_bits(layer.weight[rows].detach().numpy(), WEIGHT_LIMIT)
        x = self.op("QuantizeLinear", x, step, zero)
        return self.op("MatMulIntegerToFloat", x, weight.T, step, scale, zero, "", layer.bias[rows], domain=FUSED)

    def embed(self, ids: str, table: nn.Embedding) -> str:
        weight, scale = in_8_bits(table.weight.detach().numpy())
        rows = self.op("Cast", self.op("Gather", weight, ids), to=FLOAT)
        return self.op("Mul", rows, self.op("Gather", scale[:, None], ids))

    def norm(self, x: str, skip: str, layer: Any) -> str:
        return self.op("LayerNormalization", self.op("Add", x, skip), layer.weight, layer.bias, epsilon=EPSILON)

    def save(self, path: Path, **outputs: tuple[str, int]) -> None:
        self.nodes += [helper.make_node("Identity", [value], [name]) for name, (value, _) in outputs.items()]
        results = [helper.make_tensor_value_info(name, kind, None) for name, (_, kind) in outputs.items()]
        graph = helper.make_graph(self.nodes, path.stem, self.inputs, results, self.weights)
        versions = [helper.make_opsetid("", 18), helper.make_opsetid(FUSED, 1)]
        onnx.save(helper.make_model(graph, opset_imports=versions, ir_version=9), path)


def _encoder(network: Network, ranges: Ranges, path: Path) -> None:
    g = _Graph(ranges, ids=(INT, 2), shapes=(INT, 2), positions=(INT, 1))
    x = g.op("Add", g.embed("ids", network.pieces), g.embed("positions", network.positions))
    x = g.norm(x, g.op("Gather", network.shapes.weight, "shapes"), network.norm)
    for layer in network.layers:
        qkv = [g.linear(x, layer.qkv, slice(n * WIDTH, (n + 1) * WIDTH)) for n in range(3)]
        mixed = g.op("MultiHeadAttention", *qkv, num_heads=HEADS, domain=FUSED)
        x = g.norm(g.linear(mixed, layer.out), x, layer.norm1)
        x = g.norm(g.linear(g.op("Gelu", g.linear(x, layer.up), domain=FUSED), layer.down), x, layer.norm2)
    dependent = g.linear(g.op("Relu", g.linear(x, network.dependent)), network.arc)
    governor = g.op("Relu", g.linear(x, network.governor))
    arcs = g.op("MatMul", dependent, g.op("Transpose", governor, perm=[0, 2, 1]))
    g.save(path, vectors=(x, FLOAT), arcs=(arcs, FLOAT))


def _tagger(network: Network, ranges: Ranges, path: Path) -> None:
    g = _Graph(ranges, words=(FLOAT, 2), heads=(INT, 1), distances=(INT, 1))
    flags = g.linear(g.op("Relu", g.linear("words", network.flag_hidden)), network.flags)
    head = g.op("Gather", g.linear("words", network.relation_head), "heads")
    distance = g.op("Gather", network.relation_distance.weight, "distances")
    hidden = g.op("Relu", g.op("Sum", g.linear("words", network.relation_word), head, distance))
    relations = g.linear(hidden, network.relation)
    g.save(path, tags=(g.linear("words", network.tag), FLOAT), flags=(flags, FLOAT), relations=(relations, FLOAT))


def _labeller(network: Network, ranges: Ranges, path: Path) -> None:
    g = _Graph(ranges, words=(FLOAT, 2), predicates=(INT, 1), owners=(INT, 1), candidates=(INT, 1), path=(INT, 2))
    predicates, halves = g.op("Gather", "words", "predicates"), (slice(HIDDEN), slice(HIDDEN, None))
    own = [g.op("Gather", g.linear(predicates, network.role_predicate, half), "owners") for half in halves]
    word = [g.op("Gather", g.linear("words", network.role_word, half), "candidates") for half in halves]
    product = g.linear(g.op("Mul", own[1], word[1]), network.role_product)
    # Stored at half precision; the runtime widens the table once, when it loads.
    table = g.op("Cast", network.role_path.weight.half(), to=FLOAT)
    features = [g.op("Gather", table, g.op("Gather", "path", np.int64(n), axis=1)) for n in range(FEATURES)]
    roles = g.linear(g.op("Relu", g.op("Sum", own[0], word[0], product, *features)), network.role)
    g.save(path, roles=(roles, FLOAT), senses=(g.linear(predicates, network.sense_hidden), FLOAT))


def export(network: Network, ranges: Ranges, folder: Path) -> None:
    _encoder(network, ranges, folder / "encoder.onnx")
    _tagger(network, ranges, folder / "tagger.onnx")
    _labeller(network, ranges, folder / "labeller.onnx")
    senses = {name: weight.detach().half().numpy() for name, weight in network.sense.named_parameters()}
    (folder / "senses.safetensors").write_bytes(save(senses))
