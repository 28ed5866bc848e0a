"""The hidden layer: one layer of rectified units over the commonest features and the encoder's vectors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

from rolecast.ranking.logistic import Floats, Matrix


@dataclass(frozen=True)
class Settings:
    width: int = 96
    epochs: int = 8
    batch: int = 512
    rate: float = 2e-3
    decay: float = 0.1
    dropout: float = 0.25


@dataclass
class Layer:
    common: Floats
    encoded: Floats
    output: Floats

    def units(self, x: Matrix, vectors: NDArray[np.floating]) -> Floats:
        return np.asarray(np.maximum(x[:, : len(self.common)] @ self.common + vectors @ self.encoded, 0), np.float32)


def fit(
    x: Matrix, vectors: NDArray[np.float16], labels: Floats, rows: NDArray[np.int64], settings: Settings, seed: int
) -> Layer:
    """Train on `rows` by AdamW with a falling rate. The first column of `x` is the constant 1."""
    generator, width = np.random.default_rng(seed), settings.width
    sample = vectors[rows[:: 1 + len(rows) // 5000]].astype(np.float32)
    centre, scale = sample.mean(0), 0.25 / (sample.std(0) + 1e-3)
    shapes = [(x.shape[1], width), (vectors.shape[1], width), (width,)]
    common, encoded, output = weights = [generator.standard_normal(shape, np.float32) * 0.02 for shape in shapes]
    moments = [(np.zeros_like(array), np.zeros_like(array)) for array in weights]
    order = np.concatenate([generator.permutation(rows) for _ in range(settings.epochs)])
    batches = np.array_split(order, max(len(order) // settings.batch, 1))

    def kept(*shape: int) -> Floats:
        mask = generator.integers(256, size=shape, dtype=np.uint8) >= 256 * settings.dropout
        return mask * np.float32(1 / (1 - settings.dropout))

    for step, batch in enumerate(batches, 1):
        named, dense = x[batch], (vectors[batch] - centre) * scale
        named.data *= kept(named.nnz)
        dense *= kept(*dense.shape)
        sums = named @ common + dense @ encoded
        slopes = (sums > 0) * kept(*sums.shape)
        units = sums * slopes
        errors = (special.expit(units @ output) - labels[batch]) / len(batch)
        back = errors[:, None] * output * slopes
        rate = settings.rate * min(step / 20, 1 - (step - 1) / len(batches))
        for array, gradient, (mean, square) in zip(
            weights, (named.T @ back, dense.T @ back, errors @ units), moments, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            array *= 1 - rate * settings.decay
            array -= rate * (1 - 0.99**step) ** 0.5 * mean / (np.sqrt(square) + 1e-5)
    encoded *= scale[:, None]
    common[0] -= centre @ encoded
    return Layer(common, encoded, output)


def average(layers: Sequence[Layer]) -> Layer:
    """Side by side, layers are one wider layer."""
    output = np.concatenate([layer.output for layer in layers]) / np.float32(len(layers))
    return Layer(np.hstack([layer.common for layer in layers]), np.hstack([layer.encoded for layer in layers]), output)
