"""The teacher: a large, slow parser that labels text for the shipped network to learn from. It is not shipped."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from rolecast.core.sentence import PLAIN
from rolecast.training.provenance import REVISIONS
from rolecast.training.reader.data import Labels
from rolecast.training.reader.heads import Parser

ENCODER = "FacebookAI/roberta-base"
REVISION = REVISIONS[ENCODER]
LAYERS = 8  # of 12: syntax lies in the middle layers, and each one costs time
MAX_PIECES_A_WORD, MAX_PIECES = 5, 500
BATCH_PIECES = 1000
ENCODER_RATE, HEAD_RATE = 1.2e-4, 1.5e-3
MASKED = 0.03  # the share of pieces hidden in training


class Teacher(Parser):
    def __init__(self, labels: Labels) -> None:
        encoder = AutoModel.from_pretrained(
            ENCODER,
            revision=REVISION,
            num_hidden_layers=LAYERS,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
        )
        super().__init__(labels, encoder.config.hidden_size, arc_width=256, hidden=256, dropout=0.15)
        self.encoder, self.tokenizer = encoder, AutoTokenizer.from_pretrained(ENCODER, revision=REVISION)
        # Frozen, so that words outside the treebanks stay comparable with those inside.
        encoder.embeddings.word_embeddings.requires_grad_(False)
        self.pieces = lru_cache(maxsize=None)(self._pieces)

    def _pieces(self, word: str) -> list[int]:
        text = " " + word.translate(PLAIN)
        pieces: list[int] = self.tokenizer.backend_tokenizer.encode(text, add_special_tokens=False).ids
        return pieces if len(pieces) <= MAX_PIECES_A_WORD else pieces[: MAX_PIECES_A_WORD - 1] + pieces[-1:]

    def encode(self, sentences: Sequence[Sequence[str]]) -> Tensor:
        rows, firsts = [], []
        for number, forms in enumerate(sentences):
            row = [self.tokenizer.cls_token_id]
            for form in forms:
                firsts.append((number, len(row)))
                row += self.pieces(form)
            rows.append([*row, self.tokenizer.sep_token_id])
        width, pad = max(map(len, rows)), self.tokenizer.pad_token_id
        ids = self.tensor([row + [pad] * (width - len(row)) for row in rows])
        present = ids != pad
        if self.training:
            hidden = (torch.rand(ids.shape, device=ids.device) < MASKED) & present
            ids = ids.masked_fill(hidden, self.tokenizer.mask_token_id)
        vectors = self.encoder(ids, attention_mask=present).last_hidden_state.flatten(0, 1)
        words: Tensor = self.drop(vectors.index_select(0, self.tensor(np.array(firsts) @ (width, 1))))
        return words

    def size(self, forms: Sequence[str]) -> int:
        return 2 + sum(len(self.pieces(form)) for form in forms)

    def batches(self, sentences: Sequence[Sequence[str]]) -> list[list[int]]:
        """Each batch has sentences of about one length. One too long for the encoder is left out."""
        groups: list[list[int]] = []
        for size, position in sorted((self.size(forms), n) for n, forms in enumerate(sentences)):
            if size > MAX_PIECES:
                break
            if not groups or size * (len(groups[-1]) + 1) > BATCH_PIECES:
                groups.append([])
            groups[-1].append(position)
        return groups

    def rates(self) -> list[tuple[list[nn.Parameter], float]]:
        free = [(name.startswith("encoder"), w) for name, w in self.named_parameters() if w.requires_grad]
        return [
            ([weight for pretrained, weight in free if pretrained], ENCODER_RATE),
            ([weight for pretrained, weight in free if not pretrained], HEAD_RATE),
        ]
