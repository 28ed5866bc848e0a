"""`rolecast train rater`: a large network (the teacher) learns the written ratings, and rates millions of further
sentences. A small one (the student) learns from both, and is the rater."""

import hashlib
import json
import logging
import math
import random
from collections.abc import Sequence
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from rolecast import models
from rolecast.rater.model import FORMAT, GRAPH_FILE, PART, TOKENIZER_FILE
from rolecast.training import hardware
from rolecast.training.provenance import REVISIONS
from rolecast.training.rater import examples, export, material, ratings, vocabulary
from rolecast.training.rater.batches import Batch, batched
from rolecast.training.rater.intervals import INTERVALS
from rolecast.training.rater.inventing import Inventor
from rolecast.training.rater.network import Network
from rolecast.training.rater.ratings import Rated
from rolecast.training.rater.train import Plan, fine_tune, labelled

TEACHER = Plan("FacebookAI/roberta-large", layers=24, rate=3e-5, batch_rows=48, rounded=False)
# The encoder's twelfth layer would take the wheel past its size.
STUDENT = Plan("FacebookAI/roberta-base", layers=11, rate=1.2e-4, batch_rows=128, rounded=True)
TEACHER_PASSES = 3
LESSONS_PER_PASS = 8  # a pass over the ratings is drawn in this many parts, which keeps memory small
HELD_OUT_SHARE = 0.02

log = logging.getLogger(__name__)


def split(sets: Sequence[list[Rated]]) -> tuple[list[list[Rated]], list[list[Rated]]]:
    """Sets to train on, and sets held out. No sentence is in both, and the seed doesn't change them."""
    held_out = random.Random(0).sample(sets, math.ceil(len(sets) * HELD_OUT_SHARE))
    held = {one.text for rated in held_out for one in rated}
    return [kept for rated in sets if (kept := [one for one in rated if one.text not in held])], held_out


def _download(plan: Plan, name: str) -> Path:
    return Path(hf_hub_download(plan.encoder, name, revision=REVISIONS[plan.encoder]))


class Lessons:
    """The batches of both networks, which share their word pieces."""

    def __init__(self, sets: Sequence[list[Rated]], real: material.Material, seed: int) -> None:
        self._train, held_out = split(sets)
        self._inventor = Inventor(real, [one.text for rated in self._train for one in rated])
        self._seed = seed
        self.tokenizer, self.pieces = vocabulary.trimmed(_download(STUDENT, "tokenizer.json"))
        self.held_out = list(batched(map(examples.with_blame, held_out), self.tokenizer, TEACHER.batch_rows))

    def lesson(self, plan: Plan, number: int) -> list[Batch]:
        rng = random.Random(f"{self._seed} {plan.encoder} {number}")
        draw = examples.for_teacher if plan is TEACHER else examples.for_student
        sets = draw(self._train[number % LESSONS_PER_PASS :: LESSONS_PER_PASS], self._inventor, rng)
        return list(batched(rng.sample(sets, len(sets)), self.tokenizer, plan.batch_rows))

    def passes(self, plan: Plan, count: float) -> list[Batch]:
        return [batch for number in range(math.ceil(count * LESSONS_PER_PASS)) for batch in self.lesson(plan, number)]


def _pretrained(plan: Plan, pieces: Sequence[int]) -> Network:
    return Network.pretrained(load_file(_download(plan, "model.safetensors")), pieces, plan.layers).to(
        hardware.device()
    )


def train_rater(ratings_folder: Path, corpus: Path, output: Path, work: Path, epochs: float, seed: int) -> None:
    models.place_for(PART, output)
    sets, real = ratings.load(ratings_folder), material.read(corpus)
    data = hashlib.sha256(json.dumps([sets, real]).encode()).hexdigest()[:12]
    settings = {"teacher": TEACHER.encoder, "encoder": STUDENT.encoder, "layers": STUDENT.layers}
    settings |= {"data": data, "epochs": epochs, "seed": seed}
    lessons = Lessons(sets, real, seed)
    work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(seed)

    teacher, batches = _pretrained(TEACHER, lessons.pieces), lessons.passes(TEACHER, min(TEACHER_PASSES, epochs))
    fine_tune(teacher, TEACHER, batches, lessons.held_out, work / "teacher.pt", settings)
    log.info("the teacher is rating new sentences")
    batches = [labelled(batch, teacher) for batch in lessons.passes(STUDENT, epochs)]
    del teacher

    student = _pretrained(STUDENT, lessons.pieces)
    rounded = fine_tune(student, STUDENT, batches, lessons.held_out, work / "student.pt", settings)
    with models.writing_part(PART, FORMAT, output, settings | {"intervals": INTERVALS}) as folder:
        export.export(student, rounded, folder / GRAPH_FILE)
        lessons.tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
