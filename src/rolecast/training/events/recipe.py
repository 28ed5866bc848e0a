"""`rolecast train events`: corpora or tables of events in, an event model out."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import torch

from rolecast import models
from rolecast.events.model import PART
from rolecast.formats import storage, wordnet
from rolecast.formats.files import StrPath, writing
from rolecast.formats.mirror import mirrored
from rolecast.training.events import finish
from rolecast.training.events.data import Data, prepare
from rolecast.training.events.sampling import Sampler, every_sample
from rolecast.training.events.settings import Settings
from rolecast.training.events.train import Trainer
from rolecast.training.events.variants import WORD_TABLES, Network

_START_LENGTH = 3.0  # of a pretrained word vector


def trainer_for(data: Data, settings: Settings, cache: Path) -> Trainer:
    torch.manual_seed(settings.seed)
    network = Network(settings, len(data.words))
    if settings.pretrained:
        from rolecast.training.events.vectors import starting_table

        for name in set(WORD_TABLES) & set(network.w):
            network.w[name].data = _START_LENGTH * starting_table(data.words, network.w[name].shape[1], cache)
    trainer = Trainer(network, Sampler(data.train, len(data.words), settings), settings)
    if settings.teacher:
        from rolecast.training.events.teacher import lessons

        trainer.lessons = lessons(data, settings, trainer.drawn_bias, cache)
    return trainer


def train_events(
    inputs: Sequence[StrPath],
    output: StrPath,
    work: StrPath,
    settings: Settings,
    lexicon: Path | None = None,
    ray: str | None = None,
    workers: int | None = None,
) -> None:
    """`work` keeps the events as numbers, the teachers' answers and a checkpoint for each variant and seed.

    `lexicon` is WordNet's folder. With `ray`, a cluster's address, that many `workers` there take the steps.
    """
    if not storage.is_uri(output):
        models.place_for(PART, output)
    senses = wordnet.load(lexicon) if lexicon else {}
    with ExitStack() as held:
        if ray is not None:
            from rolecast.training.cluster import connected, training

            held.enter_context(connected(ray))
            scaling = training.scaling(workers)
        kept = held.enter_context(mirrored(work))
        kept.local.mkdir(parents=True, exist_ok=True)
        data, cache = prepare(inputs, settings, kept.local), kept.local / "answers"
        trainer, dev = trainer_for(data, settings, cache), every_sample(data.dev[:, 0])
        kept.push()
        saved = storage.absolute(storage.child(work, f"{settings.variant}-{settings.seed}.pt"))
        if ray is not None:
            training.run(trainer, dev, saved, storage.absolute(work), scaling)
        trainer.run(dev, saved)  # after a cluster's run, this only loads the last checkpoint
        with writing(output), mirrored(output, f"{PART}/") as model:
            finish.write(trainer.network, data, trainer.sampler, dev, settings, model.local, cache, senses)
