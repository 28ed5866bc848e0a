"""`rolecast train refine`: an event model and corpora in, a better event model out."""

import shutil
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from itertools import chain, islice
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file, save

from rolecast import models
from rolecast.core.errors import InputError
from rolecast.core.roles import ROLES
from rolecast.events import typical
from rolecast.events.model import FORMAT, PART, EventModel
from rolecast.events.network import VARIANTS, Ids
from rolecast.events.samples import corpus_events
from rolecast.training import provenance
from rolecast.training.events import finish
from rolecast.training.events.refining.corrections import Corrections, meanings_of, views
from rolecast.training.events.refining.knowledge import Knowledge, verb_prior
from rolecast.training.events.refining.paraphrases import Paraphrases, plain_events
from rolecast.training.events.refining.prompts import PROMPTS
from rolecast.training.events.refining.settings import Refinement
from rolecast.training.events.refining.train import Refiner
from rolecast.training.events.refining.widening import widened
from rolecast.training.events.sampling import every_sample
from rolecast.training.events.variants import Network

MAX_EVENTS = 400_000  # of the corpora's; they only stand for the contexts that occur
MIN_PLAIN_EVENTS = 10


def _events(model: EventModel, corpora: Sequence[str], split: str) -> Ids:
    found = chain.from_iterable(islice(corpus_events(corpus, split), MAX_EVENTS // len(corpora)) for corpus in corpora)
    return model.contexts(list(found), lemmas=True)[0]


def _check(model: EventModel) -> None:
    settings = model.settings
    if "refinement" in settings:
        raise InputError("this event model is already refined; give --model a folder that `train events` wrote")
    if VARIANTS[settings["variant"]][0] == "NNRF" or model.roles != ROLES or not settings["normalising"]:
        raise InputError(
            "only a RoFA or ResRoFA model with all nine roles, of the default or corpus preset, can be refined"
        )


def refine(start: Path, corpora: Sequence[str], output: Path, work: Path, settings: Refinement) -> None:
    """`work` keeps the teachers' answers and a checkpoint."""
    first = EventModel.load(start)
    _check(first)
    models.place_for(PART, output)
    work.mkdir(parents=True, exist_ok=True)
    model = widened(first, work / "widened")
    events, held_out = (_events(model, corpora, split) for split in ("train", "dev"))
    plain = plain_events(model, events, settings.paraphrases, np.random.default_rng(settings.seed))
    if len(plain) < MIN_PLAIN_EVENTS:
        raise InputError(f"the corpus has only {len(plain)} events of a verb and two common nouns; read more text")

    cache = work / "answers"
    meanings = meanings_of(model, cache)
    corrections = Corrections(model, list(views(model, PROMPTS, meanings, cache)), settings)
    Knowledge(corrections, meanings, settings).correct()
    network = Network.restored(model)
    refiner = Refiner(network, corrections, Paraphrases(model, plain, cache), every_sample(events), settings)
    inputs = {"model": model.digest, "events": zlib.crc32(events.data), "prompts": zlib.crc32(repr(PROMPTS).encode())}
    inputs |= provenance.checksums(Path(typical.__file__).parent.glob("*.tsv"))
    refiner.run(work / f"refined-{settings.seed}.pt", asdict(settings) | inputs)

    source = models.open_part(PART, FORMAT, work / "widened").folder
    arrays = load_file(source / "weights.safetensors") | network.cpu().arrays()
    corrections.prior[model.column("verb")] += verb_prior(model, settings)
    arrays["prior"] = corrections.prior.astype(np.float16)
    arrays["temperature"] = finish.calibrate(
        network, torch.tensor(model.bias), every_sample(held_out), model.temperature
    )
    with models.writing_part(PART, FORMAT, output, model.settings | {"refinement": asdict(settings)}) as folder:
        (folder / "weights.safetensors").write_bytes(save(arrays))
        shutil.copyfile(source / "vocabulary.json", folder / "vocabulary.json")
