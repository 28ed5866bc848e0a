"""Multiplying by a fixed matrix of weights, which is most of what an event's vector costs."""

import numpy as np
from numpy.typing import NDArray

from rolecast.formats import onnx_graph
from rolecast.formats.onnx_graph import Node
from rolecast.models import runtime

Floats = NDArray[np.float32]


class Product:
    """`rows @ matrix` in ONNX Runtime, which lays the matrix out for the processor once; NumPy does so at each call."""

    def __init__(self, matrix: Floats) -> None:
        nodes = [Node("MatMul", ["rows", "matrix"], "product")]
        graph = onnx_graph.dumps(nodes, {"rows": np.float32}, {"product": np.float32}, {"matrix": matrix})
        self._session = runtime.session(graph, optimize=False)

    def __call__(self, rows: Floats) -> Floats:
        product: Floats = self._session.run(["product"], {"rows": rows})[0]
        return product
