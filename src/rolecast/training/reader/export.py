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
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import save
from torch import Tensor, nn

from rolecast.reader.paths import FEATURES
from rolecast.training.reader.student import INPUT_LIMIT, Student
from rolecast.training.rounding import in_8_bits

# Without VNNI, x86 sums pairs of products in 16 bits; 7-bit weights can't overflow that sum.
WEIGHT_LIMIT = 63
FUSED = "com.microsoft"
FLOAT, INT, BYTE = TensorProto.FLOAT, TensorProto.INT64, TensorProto.UINT8
_GATES = [0, 3, 1, 2]  # torch has input, forget, cell, output; ONNX has input, output, forget, cell
_SATURATED = 30.0  # a gate with this bias is wide open

Ranges = dict[nn.Module, tuple[float, float]]


def measure_ranges(network: Student, run: Callable[[], object]) -> Ranges:
    """The span of each linear layer's input while `run` runs, clipped where that lowers the rounding error."""
    seen: dict[nn.Module, list[Tensor]] = defaultdict(list)
    hooks = [
        layer.register_forward_pre_hook(lambda layer, inputs: seen[layer].append(inputs[0].flatten()[::7].float()))
        for layer in network.modules()
        if isinstance(layer, nn.Linear) and layer.bias is not None
    ]
    with torch.no_grad():
        run()
    for hook in hooks:
        hook.remove()
    ranges = {layer: _best_range(torch.cat(values)) for layer, values in seen.items()}
    # The word vectors are rounded once, for all the layers that take them.
    return ranges | {layer: ranges[network.tag] for layer in ranges if layer.in_features == network.tag.in_features}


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

    def _scale(self, layer: Any) -> tuple[np.float32, np.uint8]:
        low, high = self.ranges[layer]
        step = np.float32((high - low) / 255)
        return step, np.uint8(round(-low / step))

    def rounded(self, x: str, layer: Any) -> str:
        """A layer's input in 8 bits."""
        return self.op("QuantizeLinear", x, *self._scale(layer))

    def product(self, rounded: str, layer: Any, rows: slice = slice(None)) -> str:
        (step, zero), (weight, scale) = self._scale(layer), in_8_bits(layer.weight[rows].detach().numpy(), WEIGHT_LIMIT)
        return self.op("MatMulIntegerToFloat", rounded, weight.T, step, scale, zero, "", layer.bias[rows], domain=FUSED)

    def linear(self, x: str, layer: Any) -> str:
        return self.product(self.rounded(x, layer), layer)

    def embed(self, ids: str, table: Tensor, count: int) -> list[str]:
        """The table's rows for each of the `count` arrays that are stacked in `ids`."""
        weight, scale = in_8_bits(table.detach().numpy())
        weights, scales = self.name(weight), self.name(scale[:, None])
        return [
            self.op("Mul", self.op("Cast", self.op("Gather", weights, each), to=FLOAT), self.op("Gather", scales, each))
            for each in (self.op("Gather", ids, np.int64(n)) for n in range(count))
        ]

    def save(self, path: Path, **outputs: tuple[str, int]) -> None:
        self.nodes += [helper.make_node("Identity", [value], [name]) for name, (value, _) in outputs.items()]
        results = [helper.make_tensor_value_info(name, kind, None) for name, (_, kind) in outputs.items()]
        graph = helper.make_graph(self.nodes, path.stem, self.inputs, results, self.weights)
        versions = [helper.make_opsetid("", 18), helper.make_opsetid(FUSED, 1)]
        onnx.save(helper.make_model(graph, opset_imports=versions, ir_version=9), path)


def _lstm(g: _Graph, x: str, layer: nn.LSTM, live_inputs: NDArray[np.int64], inputs: int) -> str:
    """A bidirectional layer in 8 bits, whose input is `inputs` wide, with the trained ones at `live_inputs`.

    The runtime scales what it rounds by the least and the greatest value in the batch. So each direction gets two
    more units, stuck at 1 and -1: the scales are then constant, and no sentence affects another.
    """
    size = layer.hidden_size

    def widened(name: str, columns: NDArray[np.int64], width: int) -> NDArray[np.float32]:
        """By direction, gate, unit and input."""
        both = np.stack([getattr(layer, f"{name}_l0{side}").detach().numpy() for side in ("", "_reverse")])
        wide = np.zeros((2, 4, size + 2, width), np.float32)
        wide[:, :, :size, columns] = both.reshape(2, 4, size, -1)[:, _GATES]
        return wide

    biases = np.stack([widened(name, np.array([0]), 1)[..., 0] for name in ("bias_ih", "bias_hh")], 1)
    biases[:, 0, :, size:] = _SATURATED
    biases[:, 0, 3, -1] = -_SATURATED
    weights, scales = [], []
    for wide in (widened("weight_ih", live_inputs, inputs), widened("weight_hh", np.arange(size), size + 2)):
        rounded, scale = in_8_bits(wide.reshape(-1, wide.shape[-1]), WEIGHT_LIMIT)
        weights.append(rounded.reshape(2, -1, wide.shape[-1]).transpose(0, 2, 1).copy())
        scales += [scale.reshape(2, -1), np.zeros((2, 4 * (size + 2)), np.int8)]
    cell = np.zeros((2, 1, size + 2), np.float32)
    cell[..., size:] = _SATURATED, -_SATURATED
    batch = g.op("Concat", [1], g.op("Shape", x, start=1, end=2), [1], axis=0)
    arguments = (x, *weights, biases.reshape(2, -1), "lengths", "", g.op("Expand", cell, batch), "", *scales)
    output = g.op("DynamicQuantizeLSTM", *arguments, direction="bidirectional", hidden_size=size + 2, domain=FUSED)
    return g.op("Reshape", g.op("Transpose", output, perm=[0, 2, 1, 3]), [0, 0, -1])


def _encoder(network: Student, ranges: Ranges, path: Path) -> None:
    g = _Graph(ranges, features=(TensorProto.INT32, 3), lengths=(TensorProto.INT32, 1), distances=(INT, 2))
    by_position = g.op("Transpose", "features", perm=[2, 1, 0])
    pieces = network.piece_vectors(torch.arange(len(network.pieces)))
    table = torch.cat([pieces, network.shape.weight, network.ending.weight])
    offsets = np.array([0, 0, len(pieces), len(pieces) + len(network.shape.weight)], np.int32)[:, None, None]
    x = g.op("Sum", *g.embed(g.op("Add", by_position, offsets), table, len(offsets)))
    limit = np.float32(INPUT_LIMIT)
    x = g.op("Clip", x, -limit, limit)
    for stuck in (limit, -limit):  # for constant scales, as in `_lstm`
        x = g.op("Pad", x, [0, 0, 0, 0, 0, 1], stuck)
    live, width = np.arange(table.shape[1]), table.shape[1] + 2
    for n, layer in enumerate(network.lstms()):
        output, size = _lstm(g, x, layer, live, width), layer.hidden_size
        x = g.op("Add", x, output) if n else output
        live, width = np.r_[:size, size + 2 : 2 * size + 2], 2 * size + 4
    x = g.op("Transpose", g.rounded(x, network.tag), perm=[1, 0, 2])
    halves = (g.op("Slice", x, [first], [first + len(live) // 2], [2]) for first in (0, width // 2))
    x = g.op("Concat", *halves, axis=2)
    dependent, governor = (g.op("Relu", g.product(x, layer)) for layer in (network.dependent, network.governor))
    pairs = g.op("MatMul", g.linear(dependent, network.arc), g.op("Transpose", governor, perm=[0, 2, 1]))
    distances = g.op("Expand", "distances", g.op("Shape", pairs))
    arcs = g.op("Add", pairs, g.op("GatherElements", g.linear(dependent, network.arc_distance), distances, axis=2))
    g.save(path, vectors=(x, BYTE), arcs=(arcs, FLOAT))


def _tagger(network: Student, ranges: Ranges, path: Path) -> None:
    g = _Graph(ranges, words=(BYTE, 2), heads=(INT, 1), distances=(INT, 1))
    flags = g.linear(g.op("Relu", g.product("words", network.flag_hidden)), network.flags)
    head = g.op("Gather", g.product("words", network.relation_head), "heads")
    distance = g.op("Gather", network.relation_distance.weight, "distances")
    hidden = g.op("Relu", g.op("Sum", g.product("words", network.relation_word), head, distance))
    relations = g.linear(hidden, network.relation)
    g.save(path, tags=(g.product("words", network.tag), FLOAT), flags=(flags, FLOAT), relations=(relations, FLOAT))


def _labeller(network: Student, ranges: Ranges, path: Path) -> None:
    g = _Graph(ranges, words=(BYTE, 2), predicates=(INT, 1), owners=(INT, 1), candidates=(INT, 1), path=(INT, 2))
    size = network.role.in_features
    predicates, halves = g.op("Gather", "words", "predicates"), (slice(size), slice(size, None))
    predicate = [g.op("Gather", g.product(predicates, network.role_predicate, half), "owners") for half in halves]
    word = [g.op("Gather", g.product("words", network.role_word, half), "candidates") for half in halves]
    product = g.linear(g.op("Mul", predicate[1], word[1]), network.role_product)
    # Stored at half precision; the runtime widens the table once, when it loads.
    table = g.op("Cast", network.role_path.weight.half(), to=FLOAT)
    features = [g.op("Gather", table, g.op("Gather", "path", np.int64(n), axis=1)) for n in range(FEATURES)]
    hidden = g.op("Relu", g.op("Sum", predicate[0], word[0], product, *features))
    roles, thematic = (g.linear(hidden, layer) for layer in (network.role, network.thematic))
    senses = g.product(predicates, network.sense_hidden)
    g.save(path, roles=(roles, FLOAT), senses=(senses, FLOAT), thematic=(thematic, FLOAT))


def export(network: Student, ranges: Ranges, folder: Path) -> None:
    _encoder(network, ranges, folder / "encoder.onnx")
    _tagger(network, ranges, folder / "tagger.onnx")
    _labeller(network, ranges, folder / "labeller.onnx")
    (folder / "senses.safetensors").write_bytes(save(network.tables()))
