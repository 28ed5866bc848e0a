"""Fitting one of the hypertagger's classifiers: multinomial logistic regression, by AdaGrad."""

from collections import Counter

import numpy as np
from scipy import sparse, special

from rolecast.ccg.hypertagger.model import Classifier

BATCH = 64
MIN_PASSES, MIN_STEPS = 4, 30  # a small set of examples gets more passes
RATE = 0.3
LARGE = 500  # with more examples than this, a feature that occurs once is dropped
SMALLEST_WEIGHT = 0.05

Example = tuple[list[str], str]  # a node's features, and the right answer


def fit(examples: list[Example], seed: int = 0) -> Classifier:
    """A feature gets a weight only for answers that it was seen with, which keeps the classifier small."""
    answers = [answer for answer, _ in Counter(answer for _, answer in examples).most_common()]
    if len(answers) == 1:
        return Classifier(answers, {})
    counts = Counter(feature for features, _ in examples for feature in features)
    names = [feature for feature, count in counts.items() if count > (len(examples) > LARGE)]
    columns, numbers = {name: i for i, name in enumerate(names)}, {answer: i for i, answer in enumerate(answers)}
    rows = [[columns[feature] for feature in features if feature in columns] for features, _ in examples]
    starts = np.cumsum([0, *map(len, rows)])
    inputs = sparse.csr_array((np.ones(starts[-1], np.float32), np.concatenate(rows), starts))
    right = np.array([numbers[answer] for _, answer in examples])

    seen = np.zeros((len(names), len(answers)), bool)
    seen[inputs.indices, np.repeat(right, np.diff(starts))] = True
    weights, squares = np.zeros(seen.shape, np.float32), np.full(seen.shape, 0.1, np.float32)
    random = np.random.default_rng(seed)
    batches = -(-len(examples) // BATCH)
    for _ in range(max(MIN_PASSES, MIN_STEPS // batches)):
        for batch in np.array_split(random.permutation(len(examples)), batches):
            chosen = inputs[batch]
            active, compact = np.unique(chosen.indices, return_inverse=True)
            chosen = sparse.csr_array((chosen.data, compact, chosen.indptr))
            errors = special.softmax(chosen @ weights[active], axis=1)
            errors[np.arange(len(batch)), right[batch]] -= 1
            gradient = (chosen.T @ errors) * seen[active]
            squares[active] += gradient**2
            weights[active] -= RATE * gradient / np.sqrt(squares[active])

    kept: dict[str, list[tuple[int, float]]] = {}
    for row, column in np.argwhere(abs(weights) >= SMALLEST_WEIGHT).tolist():
        kept.setdefault(names[row], []).append((column, round(float(weights[row, column]), 2)))
    return Classifier(answers, kept)
