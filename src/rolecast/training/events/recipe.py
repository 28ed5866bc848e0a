"""`rolecast train events`: corpora or tables of events in, an event model out."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import torch

from rolecast import models
from rolecast.core.errors import InputError
from rolecast.events.model import PART
from rolecast.formats import storage, wordnet
from rolecast.formats.files import StrPath, writing
from rolecast.formats.mirror import mirrored
from rolecast.training import checkpoint, hardware
from rolecast.training.events import blending, finish, lessons, teacher
from rolecast.training.events.asking import Asker
from rolecast.training.events.data import Data, prepare
from rolecast.training.events.sampling import Sampler, every_sample
from rolecast.training.events.settings import Settings
from rolecast.training.events.train import Trainer
from rolecast.training.events.variants import WORD_TABLES, Network

MIN_TAUGHT_WORDS = 500  # with fewer, too little of the tables is left
START_LENGTH = 3.0  # of a pretrained word vector
ASKED_AFTER = (0.1, 0.3, 0.6)  # shares of the steps
# The teacher's work grows with the run, so that a short trial is quick.
TEACHER_STEPS_PER_STEP, SAMPLES_PER_SLOT = 0.3, 330

log = logging.getLogger(__name__)


def trainer_for(data: Data, settings: Settings, work: Path) -> Trainer:
    torch.manual_seed(settings.seed)
    network, sampler = Network(settings, len(data.words)), Sampler(data.train, len(data.words), settings)
    if not settings.taught:
        return Trainer(network, sampler, settings)
    from rolecast.training.events.vectors import starting_table

    for name in set(WORD_TABLES) & set(network.w):
        network.w[name].data = START_LENGTH * starting_table(data.words, network.w[name].shape[1], work)
    return Trainer(network, sampler, settings, lessons.from_tables(data, settings.roles))


def stages(trainer: Trainer, words: Sequence[str], work: Path) -> Iterator[int]:
    """The steps to train up to. After each but the last, the teacher is asked; `work` keeps it and its answers."""
    settings, learned = trainer.settings, trainer.lessons
    name = f"{settings.variant}-{settings.seed}"

    @cache
    def trained_teacher() -> teacher.Teacher:
        assert learned
        torch.manual_seed(settings.seed)
        made = teacher.Teacher(words, settings.roles, learned.rated_words, settings.k).to(trainer.device)
        if state := checkpoint.load(work / f"{name}-teacher.pt", trainer.identity):
            made.load_state_dict(state["weights"])
        else:
            teacher.train(made, trainer.sampler, learned, max(1, round(TEACHER_STEPS_PER_STEP * settings.steps)))
            checkpoint.save(work / f"{name}-teacher.pt", trainer.identity, weights=made.state_dict())
        return made

    for number, share in enumerate(ASKED_AFTER if learned else ()):
        assert learned
        yield round(share * settings.steps)
        path = work / f"{name}-answers-{number}.pt"
        if not (state := checkpoint.load(path, trainer.identity)):
            slots = max(24, settings.steps * settings.batch // SAMPLES_PER_SLOT)
            answers = Asker(trainer, learned, trained_teacher(), number).answers(slots)
            state = {"answers": [list(map(torch.from_numpy, part)) for part in answers]}
            checkpoint.save(path, trainer.identity, **state)
        rated, meanings = ([column.numpy() for column in part] for part in state["answers"])
        learned.answers.append((lessons.Rated(*rated), lessons.Meanings(*meanings)))
    yield settings.steps


def train_events(
    inputs: Sequence[StrPath],
    output: StrPath,
    work: StrPath,
    settings: Settings,
    lexicon: Path | None = None,
    ray: str | None = None,
    workers: int | None = None,
    blend: Path | None = None,
) -> None:
    """`work` keeps the events as numbers, and a checkpoint for each variant and seed.

    `lexicon` is WordNet's folder. With `ray`, a cluster's address, that many `workers` there take the steps.
    `blend` is the folder of an earlier model, for closing steps on this machine.
    """
    if not storage.is_uri(output):
        models.place_for(PART, output)
    if settings.taught and settings.words < MIN_TAUGHT_WORDS:
        raise InputError(f"the default preset needs at least {MIN_TAUGHT_WORDS} words; give --preset corpus for fewer")
    if settings.taught and hardware.device().type == "cpu":
        log.info("without a GPU, the teacher takes about half an hour for each 100 steps; --preset corpus has none")
    senses = wordnet.load(lexicon) if lexicon else {}
    earlier = blending.earlier_model(blend, settings) if blend else None
    with ExitStack() as held:
        if ray is not None:
            from rolecast.training.cluster import connected, training

            held.enter_context(connected(ray))
            scaling = training.scaling(workers)
        kept = held.enter_context(mirrored(work))
        kept.local.mkdir(parents=True, exist_ok=True)
        data = prepare(inputs, settings, kept.local)
        trainer, dev = trainer_for(data, settings, kept.local), every_sample(data.dev[:, 0])
        saved = storage.absolute(storage.child(work, f"{settings.variant}-{settings.seed}.pt"))
        for until in stages(trainer, data.words, kept.local):
            kept.push()
            if ray is not None:
                training.run(trainer, dev, saved, until, storage.absolute(work), scaling)
            trainer.run(dev, saved, until)  # after a cluster's run, this only loads the last checkpoint
        if earlier and trainer.lessons:
            closing = blending.Blender(trainer, data.words, earlier)
            closing.run(dev, storage.child(work, f"{settings.variant}-{settings.seed}-blend.pt"), settings.steps)
            trainer.lessons.sources = closing.learned.sources
        with writing(output), mirrored(output, f"{PART}/") as model:
            finish.write(trainer, data, dev, model.local, senses)
