"""Scoring every word of the vocabulary at once, which is most of what `surprisal` and `percentile` cost.

The table of words is stored in 8-bit integers, and processors multiply those several times faster than floats. So a
slot's vector is written as digits in base 126, each digit is multiplied with the table exactly, and the products are
added up. One digit would put surprisal off by hundredths of a bit. Two keep it within 0.001, and three are as exact as
floats.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from rolecast.formats import onnx_graph
from rolecast.formats.onnx_graph import Node
from rolecast.models import runtime

Floats = NDArray[np.float32]

_ZERO = 64  # digits run from -63 to 63, and are stored 64 higher. An eighth bit would overflow on older processors
_BASE = 126
_ROWS = 12  # slots scored at once: the table is read once for them all, and their scores still fit in the cache
_STRIP = 256  # words turned on their side at once, which is quicker than all at once


class WordTable:
    """A row of 8-bit numbers for each word, and the scale of each row."""

    def __init__(self, rows: NDArray[np.generic], scales: Floats) -> None:
        columns = np.empty(rows.shape[::-1], np.int8)
        for first in range(0, len(rows), _STRIP):
            columns[:, first : first + _STRIP] = rows[first : first + _STRIP].T
        product = ["digits", "words", "one", "scales", "zero"]
        graph = onnx_graph.dumps(
            [
                Node("MatMulIntegerToFloat", product, "products", onnx_graph.RUNTIME_DOMAIN),
                Node("MatMul", ["place_values", "products"], "sums"),
                Node("Add", ["sums", "bias"], "logits"),
                Node("Softmax", ["logits"], "probabilities"),
            ],
            inputs={"digits": np.uint8, "place_values": np.float32, "bias": np.float32},
            outputs={"logits": np.float32, "probabilities": np.float32},
            weights={
                "words": columns,
                "scales": scales,
                "one": np.ones((), np.float32),
                "zero": np.array(_ZERO, np.uint8),
            },
        )
        self._session = runtime.session(graph, optimize=False)

    def distributions(self, slots: Floats, bias: Floats, digits: int) -> Iterator[tuple[Floats, Floats]]:
        """For a few slots at a time: every word's logit with its bias, and the softmax of those."""
        written, place_values = _in_digits(slots, digits)
        for first in range(0, len(slots), _ROWS):
            rows = slice(first, first + _ROWS)
            given = {"digits": written[rows], "place_values": place_values[rows], "bias": bias}
            logits, probabilities = self._session.run(["logits", "probabilities"], given)
            yield logits[:, 0], probabilities[:, 0]


def _in_digits(slots: Floats, count: int) -> tuple[NDArray[np.uint8], Floats]:
    """Each slot's digits, the highest first, and what a digit is worth in each place."""
    digits = np.empty((len(slots), count, slots.shape[1]), np.uint8)
    highest = np.maximum(np.abs(slots).max(1, keepdims=True), 1e-20) / (_BASE // 2)
    rest = slots / highest
    for place in range(count):
        digit = np.rint(rest)
        digits[:, place], rest = digit + _ZERO, (rest - digit) * _BASE
    return digits, (highest / _BASE ** np.arange(count)).astype(np.float32)[:, None]
