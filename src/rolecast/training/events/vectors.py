"""Pretrained word vectors: the start of the word tables, and stand-ins for words outside the vocabulary."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional as F

from rolecast.training.events.answers import encodings
from rolecast.training.events.questions import ROBERTA
from rolecast.training.provenance import REVISIONS

STAND_INS = 3
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"


def starting_table(words: Sequence[str], width: int, work: Path) -> Tensor:
    """MiniLM's encodings beside RoBERTa's input embeddings, reduced to `width` principal components."""
    tokenizer: Any = transformers.AutoTokenizer.from_pretrained(ROBERTA, revision=REVISIONS[ROBERTA])
    with safe_open(hf_hub_download(ROBERTA, "model.safetensors", revision=REVISIONS[ROBERTA]), "pt") as file:
        table = file.get_tensor("roberta.embeddings.word_embeddings.weight")
    pieces = tokenizer([f" {word}" for word in words], add_special_tokens=False)["input_ids"]
    inputs = torch.stack([table[ids].mean(0) for ids in pieces])
    # The pieces of a split word say little of its meaning.
    trust = torch.tensor([1.0 if len(ids) == 1 else 0.4 for ids in pieces])[:, None]
    joined = torch.cat([encodings(ENCODER, words, work), trust * F.normalize(inputs - inputs.mean(0))], 1)
    axes = torch.linalg.eigh(joined.T @ joined).eigenvectors[:, -width:]
    return F.normalize(joined @ axes)


def stand_ins(rare: Sequence[str], words: Sequence[str], allowed: Sequence[int], work: Path) -> NDArray[np.int32]:
    """For each rare word, the ids of the nearest allowed words."""
    vectors = encodings(ENCODER, [*(words[n] for n in allowed), *rare], work)
    known, count = vectors[: len(allowed)], min(STAND_INS, len(allowed))
    nearest = torch.cat([(part @ known.T).topk(count).indices for part in torch.split(vectors[len(allowed) :], 1024)])
    return np.array(allowed, np.int32).take(nearest.numpy())
