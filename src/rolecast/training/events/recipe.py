"""`rolecast train events`: corpora or tables of events in, an event model out."""

from collections.abc import Sequence
from pathlib import Path

import torch

from rolecast.formats import wordnet
from rolecast.training.events import finish
from rolecast.training.events.data import Data, prepare
from rolecast.training.events.network import WORD_TABLES, Network
from rolecast.training.events.sampling import Sampler, every_sample
from rolecast.training.events.settings import Settings
from rolecast.training.events.train import Trainer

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
    inputs: Sequence[Path], output: Path, work: Path, settings: Settings, lexicon: Path | None = None
) -> None:
    """`work` keeps the events as numbers, the teachers' answers and a checkpoint for each variant and seed.

    `lexicon` is WordNet's folder.
    """
    senses = wordnet.load(lexicon) if lexicon else {}
    work.mkdir(parents=True, exist_ok=True)
    data, cache = prepare(inputs, settings, work), work / "answers"
    trainer, dev = trainer_for(data, settings, cache), every_sample(data.dev)
    trainer.run(dev, work / f"{settings.variant}-{settings.seed}.pt")
    finish.write(trainer.network, data, trainer.sampler, dev, settings, output, cache, senses)
