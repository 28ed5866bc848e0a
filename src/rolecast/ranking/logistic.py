"""Logistic regression that starts from another model's log odds and is pulled back towards them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

Floats = NDArray[np.float32]
Matrix = sparse.csr_array


def loss(logits: NDArray[Any], labels: Floats) -> NDArray[np.float64]:
    """Each example's cross-entropy, in nats."""
    return np.asarray(np.logaddexp(0, logits) - labels * logits, np.float64)


def fit(x: Matrix | Floats, labels: Floats, penalty: float | Floats, start: Floats | float = 0.0) -> Floats:
    """The weights w that minimise the loss of `start + x w`, plus `penalty w² / 2`."""
    # Rare and common features differ a thousandfold in curvature; scaling by it saves most of the iterations.
    scale = (np.asarray((x * x).T @ np.full(len(labels), 0.15, np.float32)) + penalty) ** -0.5

    def objective(scaled: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights = scaled * scale
        logits = (start + x @ weights.astype(np.float32)).astype(np.float64)
        gradient = x.T @ (special.expit(logits) - labels).astype(np.float32) + penalty * weights
        return float(loss(logits, labels).sum() + (penalty * weights) @ weights / 2), gradient * scale

    options: Any = {"maxiter": 150, "ftol": 1e-6}
    result = optimize.minimize(objective, np.zeros(x.shape[1]), jac=True, method="L-BFGS-B", options=options)
    return np.asarray(result.x * scale, np.float32)
