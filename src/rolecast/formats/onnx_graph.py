"""Writing a small ONNX graph. The `onnx` package would do it, but is slow to import and only installed for training.

A graph is a Protocol Buffers message: a run of numbered fields. The numbers here are those of onnx.proto.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

RUNTIME_DOMAIN = "com.microsoft"  # ONNX Runtime's own operators
_IR_VERSION, _OPERATOR_SETS = 8, {"": 17, RUNTIME_DOMAIN: 1}
_ELEMENT_TYPES = {"float32": 1, "uint8": 2, "int8": 3}

Message = list[bytes | memoryview]  # in pieces, so that the weights are copied only once


class Node(NamedTuple):
    operator: str
    inputs: Sequence[str]
    output: str
    domain: str = ""


def dumps(
    nodes: Sequence[Node],
    inputs: Mapping[str, DTypeLike],
    outputs: Mapping[str, DTypeLike],
    weights: Mapping[str, NDArray[np.generic]],
) -> bytes:
    """A model that ONNX Runtime can load. Inputs and outputs may have any shape."""
    graph = _message(
        *((1, _node(node)) for node in nodes),
        (2, "graph"),
        *((5, _tensor(name, array)) for name, array in weights.items()),
        *((11, _declared(name, dtype)) for name, dtype in inputs.items()),
        *((12, _declared(name, dtype)) for name, dtype in outputs.items()),
    )
    sets = ((8, _message((1, domain), (2, version))) for domain, version in _OPERATOR_SETS.items())
    return b"".join(_message((1, _IR_VERSION), (7, graph), *sets))


def _node(node: Node) -> Message:
    return _message(*((1, name) for name in node.inputs), (2, node.output), (4, node.operator), (7, node.domain))


def _tensor(name: str, array: NDArray[np.generic]) -> Message:
    element_type, content = _ELEMENT_TYPES[array.dtype.name], array.ravel().view(np.uint8).data
    return _message(*((1, size) for size in array.shape), (2, element_type), (8, name), (9, [content]))


def _declared(name: str, dtype: DTypeLike) -> Message:
    tensor_type = _message((1, _ELEMENT_TYPES[np.dtype(dtype).name]))
    return _message((1, name), (2, _message((1, tensor_type))))


def _message(*fields: tuple[int, int | str | Message]) -> Message:
    parts: Message = []
    for number, value in fields:
        if isinstance(value, int):
            parts += [_integer(number << 3), _integer(value)]
        else:
            content: Message = [value.encode()] if isinstance(value, str) else value
            parts += [_integer(number << 3 | 2), _integer(sum(map(len, content))), *content]
    return parts


def _integer(value: int) -> bytes:
    """Seven bits to a byte, the lowest first. The eighth bit says that more follow."""
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _integer(value >> 7)
