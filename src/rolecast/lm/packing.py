"""A trigram model on disk: 8-bit scores in a trie, at about four bytes an n-gram."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from safetensors.numpy import save as to_bytes

from rolecast.lm.trigram import MARKERS, MAX_VOCABULARY, Floats, Order, Trigram

Tensors = dict[str, NDArray[Any]]


def _quantise(name: str, values: Floats) -> Tensors:
    """Half the levels follow the data, and half are evenly spaced so that rare values stay close too."""
    levels = np.unique(values)
    if len(levels) > 256:
        dense, even = np.quantile(values, np.linspace(0, 1, 128)), np.linspace(levels[0], levels[-1], 128)
        levels = np.unique(np.concatenate([dense, even]).astype(np.float32))
    return {name: np.searchsorted((levels[1:] + levels[:-1]) / 2, values).astype(np.uint8), f"{name}.levels": levels}


def save(model: Trigram, folder: Path, name: str) -> None:
    base, (unigrams, bigrams, trigrams) = len(model.words), model.orders
    tensors: Tensors = {"scores1": unigrams.scores, "backoffs1": unigrams.backoffs, "frequencies": model.frequencies}
    for length, above, order in ((2, unigrams, bigrams), (3, bigrams, trigrams)):
        # The trie in unary: a 1 for each n-gram under a context, then a 0.
        bits = np.zeros(len(above.keys) + len(order.keys), bool)
        bits[np.searchsorted(above.keys, order.keys // base) + np.arange(len(order.keys))] = True
        tensors[f"trie{length}"] = np.packbits(bits)
        tensors[f"words{length}"] = (order.keys % base).astype(np.min_scalar_type(base - 1))
        tensors |= _quantise(f"scores{length}", order.scores)
    tensors |= _quantise("backoffs2", bigrams.backoffs)
    (folder / f"{name}.json").write_text(json.dumps(list(model.words), separators=(",", ":")), "utf-8")
    (folder / f"{name}.safetensors").write_bytes(to_bytes(tensors))


def load(folder: Path, name: str) -> Trigram:
    """Raises whatever its libraries do on damaged files: call it inside `Part.reading`."""
    words, tensors = json.loads((folder / f"{name}.json").read_bytes()), load_file(folder / f"{name}.safetensors")
    if tuple(words[: len(MARKERS)]) != MARKERS or len(words) > MAX_VOCABULARY + len(MARKERS):
        raise ValueError(f"{name}.json is not a vocabulary")

    def floats(key: str, size: int) -> Floats:
        values = tensors[f"{key}.levels"][tensors[key]] if f"{key}.levels" in tensors else tensors[key]
        if values.shape != (size,) or not np.abs(values).max(initial=0) <= 1000:
            raise ValueError(f"{key} in {name}.safetensors is not {size} logarithms")
        return values.astype(np.float32, copy=False)

    base = len(words)
    orders = [Order(np.arange(base), floats("scores1", base), floats("backoffs1", base))]
    for length in (2, 3):
        ones = np.flatnonzero(np.unpackbits(tensors[f"trie{length}"]))
        keys = orders[-1].keys[ones - np.arange(len(ones))] * base + tensors[f"words{length}"].reshape(len(ones))
        backoffs = floats("backoffs2", len(keys)) if length == 2 else np.zeros(len(keys), np.float32)
        orders.append(Order(keys.astype(np.int64, casting="safe"), floats(f"scores{length}", len(keys)), backoffs))
    return Trigram(words, orders, floats("frequencies", base))
