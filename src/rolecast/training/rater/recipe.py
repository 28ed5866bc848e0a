"""`rolecast train rater`: rated sentences in, a rater part out."""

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
from rolecast.training.rater import batches, examples, export, ratings, vocabulary
from rolecast.training.rater.intervals import INTERVALS
from rolecast.training.rater.network import ENCODER, Network
from rolecast.training.rater.ratings import Rated
from rolecast.training.rater.train import fine_tune

LAYERS = 11  # of the encoder's 12: the last would take the wheel past its size
HELD_OUT_SHARE = 0.02

log = logging.getLogger(__name__)


def split(sets: Sequence[list[Rated]]) -> tuple[list[list[Rated]], list[list[Rated]]]:
    """Sets to train on, and sets held out. No sentence is in both, and the seed doesn't change them."""
    held_out = random.Random(0).sample(sets, math.ceil(len(sets) * HELD_OUT_SHARE))
    held = {one.text for rated in held_out for one in rated}
    return [kept for rated in sets if (kept := [one for one in rated if one.text not in held])], held_out


def train_rater(ratings_folder: Path, text_folder: Path, output: Path, work: Path, epochs: float, seed: int) -> None:
    models.place_for(PART, output)
    sets, real, rng = ratings.load(ratings_folder), examples.real_texts(text_folder), random.Random(seed)
    train, held_out = split(sets)
    passes = [examples.draw(train, real, rng) for _ in range(math.ceil(epochs))]
    passes[0] = passes[0][: math.ceil(len(passes[0]) * (epochs - len(passes) + 1))]  # any part of a pass comes first
    tokenizer, kept = vocabulary.trimmed(Path(hf_hub_download(ENCODER, "tokenizer.json", revision=REVISIONS[ENCODER])))
    steps = list(batches.grouped((drawn for one in passes for drawn in one), tokenizer))
    log.info("%d rated sentences, %d steps", sum(map(len, train)), len(steps))

    torch.manual_seed(seed)
    pretrained = load_file(hf_hub_download(ENCODER, "model.safetensors", revision=REVISIONS[ENCODER]))
    network = Network(len(kept), LAYERS, pretrained["roberta.embeddings.LayerNorm.weight"].numel())
    table = network.start_from(pretrained, kept)
    del pretrained
    data = hashlib.sha256(json.dumps([sets, real]).encode()).hexdigest()[:12]
    settings = {"encoder": ENCODER, "layers": LAYERS, "data": data, "epochs": epochs, "seed": seed}
    work.mkdir(parents=True, exist_ok=True)
    checks = list(batches.grouped(map(examples.with_blame, held_out), tokenizer))
    rounded = fine_tune(network.to(hardware.device()), steps, checks, work / "checkpoint.pt", settings)

    with models.writing_part(PART, FORMAT, output, settings | {"intervals": INTERVALS}) as folder:
        export.export(network, table, rounded, folder / GRAPH_FILE)
        tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
