"""A left-to-right language model's answers to the prompts."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor

from rolecast.training import hardware
from rolecast.training.events.answers import Answers
from rolecast.training.events.refining.continuation import last_states
from rolecast.training.provenance import REVISIONS

RIDGE = 3.0


class Lists(Answers):
    def __init__(self, name: str, work: Path) -> None:
        super().__init__(work, name, self._states)
        self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name, revision=REVISIONS.get(name))
        whole: Any = transformers.AutoModelForCausalLM.from_pretrained(
            name, revision=REVISIONS.get(name), dtype=hardware.narrow()
        )
        self.weight = whole.get_output_embeddings().weight.detach().float()
        self.model = whole.base_model.eval().to(hardware.device())

    def _states(self, texts: list[str]) -> Tensor:
        return last_states(self.model, self.tokenizer([self.tokenizer.bos_token + text for text in texts])["input_ids"])

    def output_vectors(self, words: Sequence[str], meanings: Tensor) -> tuple[Tensor, Tensor]:
        """The vector that scores each word, and whether the model has the word in one piece.

        For any other word it is estimated, by ridge regression, from the word's row of `meanings`.
        """
        pieces = self.tokenizer([f" {word}" for word in words], add_special_tokens=False)["input_ids"]
        whole = torch.tensor([len(ids) == 1 for ids in pieces])
        vectors, known = self.weight[[ids[0] for ids in pieces]], meanings[whole]
        mean, middle = vectors[whole].mean(0), known.mean(0)
        known = known - middle
        penalised = known.T @ known + RIDGE * torch.eye(known.shape[1])
        slopes = torch.linalg.solve(penalised, known.T @ (vectors[whole] - mean))
        vectors[~whole] = (meanings[~whole] - middle) @ slopes + mean
        return vectors, whole
