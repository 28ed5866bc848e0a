"""Asking a pretrained language model to fill a blank. Answers are kept on disk, so a run resumes for free."""

import json
import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from uuid import uuid4

import torch
import transformers
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor

from rolecast.formats.files import replacing
from rolecast.training import checkpoint

BLANK = "_"
BATCH_TOKENS, SAVED_EVERY = 768, 4000

log = logging.getLogger(__name__)


class Answers:
    """A model's vector for each text. `encode` gives the texts' token ids, and `run` takes a batch of one length."""

    def __init__(
        self, work: Path, name: str, encode: Callable[[list[str]], list[list[int]]], run: Callable[[Tensor], Tensor]
    ) -> None:
        self.name, self.folder, self.encode, self.run = name, work / name.rpartition("/")[2], encode, run
        self.folder.mkdir(parents=True, exist_ok=True)
        self.vectors: dict[str, Tensor] = {}
        for path in self.folder.glob("[!.]*.safetensors"):
            with safe_open(path, "pt") as file:
                self.vectors.update(
                    zip(json.loads(file.metadata()["questions"]), file.get_tensor("vectors"), strict=True)
                )

    def ask(self, texts: Sequence[str]) -> Tensor:
        missing = [text for text in dict.fromkeys(texts) if text not in self.vectors]
        for first in range(0, len(missing), SAVED_EVERY):
            part = missing[first : first + SAVED_EVERY]
            vectors = self._compute(part)
            with replacing(self.folder / f"{uuid4().hex}.safetensors") as scratch:
                save_file(
                    {"vectors": torch.stack(list(vectors.values()))}, scratch, {"questions": json.dumps(list(vectors))}
                )
            self.vectors |= vectors
            log.info("%s: %d of %d texts like %r", self.name, first + len(part), len(missing), part[0])
        return torch.stack([self.vectors[text] for text in texts]).float()

    def _compute(self, texts: list[str]) -> dict[str, Tensor]:
        vectors: dict[str, Tensor] = {}
        by_length, device = defaultdict(list), checkpoint.device()
        for text, ids in zip(texts, self.encode(texts), strict=True):
            by_length[len(ids)].append((text, ids))
        with torch.no_grad(), torch.autocast(device.type, torch.bfloat16):
            for length, group in by_length.items():
                size = max(BATCH_TOKENS // length, 1)
                for first in range(0, len(group), size):
                    own, batch = zip(*group[first : first + size], strict=True)
                    vectors.update(zip(own, self.run(torch.tensor(batch, device=device)).half().cpu(), strict=True))
        return vectors


class Cloze(Answers):
    """A masked model sees the whole question; a left-to-right one sees what precedes the blank."""

    def __init__(self, name: str, work: Path) -> None:
        super().__init__(work, name, self._encode, self._run)
        self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name)
        self.masked = self.tokenizer.mask_token is not None
        kind: Any = transformers.AutoModelForMaskedLM if self.masked else transformers.AutoModelForCausalLM
        self.model = kind.from_pretrained(name).eval().requires_grad_(False)
        output = self.model.get_output_embeddings()
        self.weight = output.weight.detach().clone()
        self.bias = torch.zeros(len(self.weight)) if output.bias is None else output.bias.detach().clone()
        # With no output layer the model gives the vector that would be scored, which serves any list of words.
        path = next(path for path, module in self.model.named_modules() if module is output)
        self.model.set_submodule(path, torch.nn.Identity())
        for module in self.model.to(checkpoint.device()).modules():  # autocast would round these again for every batch
            if isinstance(module, torch.nn.Linear | transformers.Conv1D):
                module.bfloat16()

    def _encode(self, questions: list[str]) -> list[list[int]]:
        if self.masked:
            texts = [question.replace(BLANK, self.tokenizer.mask_token) for question in questions]
        else:
            texts = [self.tokenizer.bos_token + question.partition(BLANK)[0].rstrip() for question in questions]
        ids: list[list[int]] = self.tokenizer(texts)["input_ids"]
        return ids

    def _run(self, batch: Tensor) -> Tensor:
        states: Tensor = self.model(batch).logits
        return states[batch == self.tokenizer.mask_token_id] if self.masked else states[:, -1]

    def log_probabilities(self, vectors: Tensor, words: Sequence[str]) -> Tensor:
        """Each answer's log probability of each word among `words`; NaN for a word of several pieces."""
        pieces = self.tokenizer([f" {word}" for word in words], add_special_tokens=False)["input_ids"]
        whole = torch.tensor([len(ids) == 1 for ids in pieces])
        ids = torch.tensor([ids[0] for ids in pieces])[whole]
        # Centred first, since the part that all words share is large and would swamp 16-bit products.
        weight, middle = self.weight[ids] - self.weight[ids].mean(0), vectors.mean(0)
        logits = ((vectors - middle).bfloat16() @ weight.T.bfloat16()).float() + (weight @ middle + self.bias[ids])
        scores = torch.full((len(vectors), len(words)), torch.nan)
        scores[:, whole] = logits.log_softmax(-1)
        return scores
