"""`rolecast train reader`: treebanks in, a reader part out."""

import json
import random
from dataclasses import asdict
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from rolecast import models
from rolecast.formats import frames, treebanks
from rolecast.reader.pieces import Pieces
from rolecast.reader.reader import FORMAT, PART
from rolecast.training.reader import export, lexicon
from rolecast.training.reader.data import Labels, examples
from rolecast.training.reader.network import ENCODER, Network
from rolecast.training.reader.train import Objective, batches, fine_tune

CALIBRATION_SENTENCES = 400


def train_reader(data: Path, output: Path, work: Path, epochs: int, seed: int) -> None:
    models.place_for(PART, output)
    train = treebanks.ewt_with_roles(data, "train") + treebanks.load(data, "gum-train")
    dev, words = treebanks.ewt_with_roles(data, "dev"), lexicon.build(train, frames.load(data))
    labels = Labels.of(train)
    vocabulary = Path(hf_hub_download(ENCODER, "vocab.txt")).read_text("utf-8").rstrip("\n").split("\n")
    torch.manual_seed(seed)
    network = Network(labels)
    network.start_from(load_file(hf_hub_download(ENCODER, "model.safetensors")))
    objective = Objective(network, labels, Pieces(vocabulary))
    work.mkdir(parents=True, exist_ok=True)
    fine_tune(objective, train, dev, work / "checkpoint.pt", epochs, seed)

    rng = random.Random(seed)
    sample = batches(examples(rng.sample(train, min(len(train), CALIBRATION_SENTENCES)), rng), objective.pieces, rng)
    ranges = export.measure_ranges(network, lambda: [objective(batch) for batch in sample])
    with models.writing_part(PART, FORMAT, output, {"encoder": ENCODER, "epochs": epochs, "seed": seed}) as folder:
        export.export(network, ranges, folder)
        for name, content in (("labels", asdict(labels) | {"pieces": vocabulary}), ("lexicon", asdict(words))):
            (folder / f"{name}.json").write_text(json.dumps(content, separators=(",", ":")), "utf-8")
