"""Weights as they are stored in 8 bits."""

import numpy as np
from numpy.typing import NDArray


def in_8_bits(rows: NDArray[np.float32], limit: int = 127) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Whole numbers from -limit to limit, and each row's scale."""
    scale = np.abs(rows).max(1).clip(min=1e-8) / limit
    return (rows / scale[:, None]).round().astype(np.int8), scale
