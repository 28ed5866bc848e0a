"""Pretrained models' vectors for texts. They are kept on disk, so a run resumes for free."""

import json
import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from uuid import uuid4

import torch
import transformers
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor
from torch.nn import functional as F

from rolecast.formats.files import replacing
from rolecast.reader.graphs import of_one_length
from rolecast.training import hardware
from rolecast.training.provenance import REVISIONS

BATCH_TOKENS, SAVED_EVERY = 768, 4000

log = logging.getLogger(__name__)


class Answers:
    """The vectors that `compute` gives for texts, each computed once."""

    def __init__(self, work: Path, name: str, compute: Callable[[list[str]], Tensor]) -> None:
        self.name, self.folder, self.compute = name, work / name.rpartition("/")[2], compute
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
            with torch.no_grad(), hardware.autocast():
                vectors = self.compute(part).half().cpu()
            with replacing(self.folder / f"{uuid4().hex}.safetensors") as scratch:
                save_file({"vectors": vectors}, scratch, {"questions": json.dumps(part)})
            self.vectors.update(zip(part, vectors, strict=True))
            log.info("%s: %d of %d texts like %r", self.name, first + len(part), len(missing), part[0][-60:])
        return torch.stack([self.vectors[text] for text in texts]).float()


def unpadded(run: Callable[[Tensor], Tensor], sequences: Sequence[Sequence[int]]) -> Tensor:
    """`run`'s row for each sequence of token ids, from batches of one length."""
    rows: dict[int, Tensor] = {}
    for places in of_one_length([len(ids) for ids in sequences], BATCH_TOKENS):
        batch = torch.tensor([sequences[place] for place in places], device=hardware.device())
        rows.update(zip(places, run(batch), strict=True))
    return torch.stack([rows[place] for place in range(len(sequences))])


def encodings(name: str, texts: Sequence[str], work: Path) -> Tensor:
    """A sentence encoder's vector for each text, centred and of unit length."""
    tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name, revision=REVISIONS.get(name))
    model = transformers.AutoModel.from_pretrained(name, revision=REVISIONS.get(name)).eval().to(hardware.device())
    answers = Answers(
        work, name, lambda part: unpadded(lambda ids: model(ids)[0].mean(1), tokenizer(part)["input_ids"])
    )
    vectors = F.normalize(answers.ask(texts))
    return F.normalize(vectors - vectors.mean(0))
