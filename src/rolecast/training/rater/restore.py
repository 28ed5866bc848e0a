"""A stored rater back in PyTorch, to train further."""

from itertools import count, takewhile

import onnx
import torch
from tokenizers import Tokenizer
from torch import Tensor

from rolecast import models
from rolecast.formats.files import StrPath
from rolecast.rater.model import FORMAT, GRAPH_FILE, PART, TOKENIZER_FILE
from rolecast.training.rater.four_bits import Rounded
from rolecast.training.rater.network import Network
from rolecast.training.rater.rounding import LINEARS


def _unpacked(packed: Tensor, scales: Tensor) -> Tensor:
    levels = torch.stack([packed % 16, packed // 16], -1).flatten(1) - 8.0
    return Rounded(levels, scales.flatten(1).float()).values()


def restored(model: StrPath | None = None) -> tuple[Network, Tokenizer]:
    """The reverse of `export`."""
    folder = models.open_part(PART, FORMAT, model).folder
    graph = onnx.load(folder / GRAPH_FILE).graph
    stored = {weight.name: torch.tensor(onnx.numpy_helper.to_array(weight)) for weight in graph.initializer}
    state = {
        "pieces.weight": _unpacked(stored["table"], stored["table_scales"]),
        "positions.weight": stored["positions"],
    }
    state |= {"norm.weight": stored["gain"], "norm.bias": stored["shift"]}
    state |= {"head.weight": stored["head_weight"].T, "head.bias": stored["head_bias"]}
    layers = list(takewhile(lambda n: f"norm1_gain{n}" in stored, count()))
    for n in layers:
        for name in LINEARS:
            weight = (
                _unpacked(stored[f"{name}{n}_levels"], stored[f"{name}{n}_half_scales"]) * stored[f"{name}{n}_shrink"]
            )
            bias = stored[f"{name}{n}_bias"] - weight @ stored[f"{name}{n}_mean"]
            state |= {f"layers.{n}.{name}.weight": weight, f"layers.{n}.{name}.bias": bias}
        for name in ("norm1", "norm2"):
            state |= {f"layers.{n}.{name}.weight": stored[f"{name}_gain{n}"]}
            state |= {f"layers.{n}.{name}.bias": stored[f"{name}_shift{n}"]}
    pieces, width = state["pieces.weight"].shape
    network = Network(pieces, len(layers), width)
    network.load_state_dict(state)
    return network, Tokenizer.from_file(str(folder / TOKENIZER_FILE))
