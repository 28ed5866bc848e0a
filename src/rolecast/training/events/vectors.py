"""Pretrained word vectors, from which the word tables start."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from safetensors.numpy import load_file, save
from torch import Tensor
from torch.nn import functional as F

from rolecast.formats.files import replacing
from rolecast.reader.graphs import of_one_length
from rolecast.training import hardware
from rolecast.training.provenance import REVISIONS
from rolecast.training.rounding import in_8_bits

ENCODER, ROBERTA = SOURCES = "sentence-transformers/all-MiniLM-L6-v2", "FacebookAI/roberta-base"
BATCH_PIECES = 768


@torch.no_grad()
def _encodings(words: Sequence[str]) -> Tensor:
    """MiniLM's vector for each word, centred and of unit length."""
    tokenizer: Any = transformers.AutoTokenizer.from_pretrained(ENCODER, revision=REVISIONS[ENCODER])
    model = transformers.AutoModel.from_pretrained(ENCODER, revision=REVISIONS[ENCODER]).eval().to(hardware.device())
    pieces, vectors = tokenizer(list(words))["input_ids"], torch.empty(len(words), model.config.hidden_size)
    for places in of_one_length([len(ids) for ids in pieces], BATCH_PIECES):
        with hardware.autocast():
            states = model(torch.tensor([pieces[place] for place in places], device=hardware.device()))[0]
        vectors[places] = F.normalize(states.float().mean(1)).cpu()
    return F.normalize(vectors - vectors.mean(0))


def _joined(words: Sequence[str], width: int) -> Tensor:
    """MiniLM's encodings beside RoBERTa's input embeddings, reduced to `width` principal components."""
    tokenizer: Any = transformers.AutoTokenizer.from_pretrained(ROBERTA, revision=REVISIONS[ROBERTA])
    with safe_open(hf_hub_download(ROBERTA, "model.safetensors", revision=REVISIONS[ROBERTA]), "pt") as file:
        table = file.get_tensor("roberta.embeddings.word_embeddings.weight")
    pieces = tokenizer([f" {word}" for word in words], add_special_tokens=False)["input_ids"]
    inputs = torch.stack([table[ids].mean(0) for ids in pieces])
    # The pieces of a split word say little of its meaning.
    trust = torch.tensor([1.0 if len(ids) == 1 else 0.4 for ids in pieces])[:, None]
    joined = torch.cat([_encodings(words), trust * F.normalize(inputs - inputs.mean(0))], 1)
    return joined @ torch.linalg.eigh(joined.T @ joined).eigenvectors[:, -width:]  # type: ignore[no-any-return]


def starting_table(words: Sequence[str], width: int, work: Path) -> Tensor:
    """A row of unit length for each word. It is kept in `work`, in 8 bits."""
    path = work / f"start-{zlib.crc32(repr(words).encode()):x}-{width}.safetensors"
    if not path.exists():
        with replacing(path) as scratch:
            scratch.write_bytes(save({"rows": in_8_bits(_joined(words, width).numpy())[0]}))
    return F.normalize(torch.from_numpy(load_file(path)["rows"]).float())
