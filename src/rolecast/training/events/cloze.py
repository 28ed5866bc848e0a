"""Asking a pretrained language model to fill a blank."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor

from rolecast.training import hardware
from rolecast.training.events.answers import Answers, unpadded
from rolecast.training.provenance import REVISIONS

BLANK = "_"


class Cloze(Answers):
    """A masked model sees the whole question; a left-to-right one sees what precedes the blank."""

    def __init__(self, name: str, work: Path) -> None:
        super().__init__(work, name, lambda questions: unpadded(self._run, self._encode(questions)))
        self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name, revision=REVISIONS.get(name))
        self.masked = self.tokenizer.mask_token is not None
        kind: Any = transformers.AutoModelForMaskedLM if self.masked else transformers.AutoModelForCausalLM
        self.model = kind.from_pretrained(name, revision=REVISIONS.get(name)).eval().requires_grad_(False)
        output = self.model.get_output_embeddings()
        self.weight = output.weight.detach().clone()
        self.bias = torch.zeros(len(self.weight)) if output.bias is None else output.bias.detach().clone()
        # With no output layer the model gives the vector that would be scored, which serves any list of words.
        path = next(path for path, module in self.model.named_modules() if module is output)
        self.model.set_submodule(path, torch.nn.Identity())
        for module in self.model.to(hardware.device()).modules():  # autocast would round these again for every batch
            if isinstance(module, torch.nn.Linear | transformers.Conv1D):
                module.to(hardware.narrow())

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
        narrow = hardware.narrow(vectors.device)
        # Centred first, since the part that all words share is large and would swamp 16-bit products.
        weight, middle = self.weight[ids] - self.weight[ids].mean(0), vectors.mean(0)
        logits = ((vectors - middle).to(narrow) @ weight.T.to(narrow)).float() + (weight @ middle + self.bias[ids])
        scores = torch.full((len(vectors), len(words)), torch.nan)
        scores[:, whole] = logits.log_softmax(-1)
        return scores
