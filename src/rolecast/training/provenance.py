"""What a model is made from: pretrained models at fixed revisions, and files known by their content."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from rolecast.formats import storage
from rolecast.formats.files import StrPath

REVISIONS = {  # on huggingface.co
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "FacebookAI/roberta-large": "722cf37b1afa9454edce342e7895e588b6ff1d59",
    "openai-community/gpt2": "607a30d783dfa663caf39e06633721c8d4cfcd7e",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}


def checksums(paths: Iterable[Path]) -> dict[str, str]:
    """By file name: for a model's settings, and for a checkpoint's identity."""
    return {path.name: storage.checksum(path) for path in sorted(paths)}


def checksum_of_all(files: Iterable[StrPath]) -> str:
    """One checksum for many files, such as a corpus's shards, in their order."""
    return hashlib.sha256(" ".join(map(storage.checksum, files)).encode()).hexdigest()
