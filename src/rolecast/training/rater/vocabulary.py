"""The encoder's word pieces, less those that English sentences seldom need."""

import json
import re
from pathlib import Path

from tokenizers import Tokenizer, models, pre_tokenizers, processors

COMMON_PIECES = 16_000  # the encoder numbers its pieces by frequency; rarer ones stay only if they are lower-case


def trimmed(tokenizer_file: Path) -> tuple[Tokenizer, list[int]]:
    """A tokenizer that spells the dropped pieces with shorter ones, and the encoder's number for each of its pieces."""
    original = json.loads(tokenizer_file.read_bytes())["model"]
    numbers: dict[str, int] = original["vocab"]
    kept = {p for p, n in numbers.items() if n < COMMON_PIECES or re.fullmatch(r"Ġ?[a-z]+|.", p)}  # Ġ is a space
    merges = [tuple(merge.split(" ")) for merge in original["merges"]]
    for left, right in reversed(merges):
        if left + right in kept:
            kept |= {left, right}
    pieces = sorted(kept, key=numbers.__getitem__)
    merges = [merge for merge in merges if "".join(merge) in kept]
    tokenizer = Tokenizer(models.BPE({piece: n for n, piece in enumerate(pieces)}, merges))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=True)
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", numbers["</s>"]), ("<s>", numbers["<s>"]))
    return tokenizer, [numbers[piece] for piece in pieces]
