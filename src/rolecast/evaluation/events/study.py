"""`rolecast train variants`: the paper's experiment. Its six variants learn from a corpus alone, and are compared."""

import json
import logging
import math
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from rolecast import statistics
from rolecast.evaluation.events import held_out, pairs, similarity, thematic_fit
from rolecast.evaluation.events.figure import Meter
from rolecast.evaluation.events.norms import RATINGS, load
from rolecast.events.model import EventModel
from rolecast.events.network import PAPER_VARIANTS
from rolecast.events.samples import corpus_events
from rolecast.formats.files import replacing
from rolecast.training.events import finish
from rolecast.training.events.data import Data, prepare
from rolecast.training.events.recipe import trainer_for
from rolecast.training.events.sampling import every_sample
from rolecast.training.events.settings import PRESETS, Settings

NOISE_WORDS = 256  # a sampled softmax, since with the paper's full one a run takes seven hours on one core
SMALLER = (4, 16, 64)  # for the curve, ResRoFA-MT also learns from every nth event, with one seed
# Each finding, with the pairs of variants whose first it expects to be the better.
FINDINGS = {
    "multi-task beats single-task": [("NNRF-MT", "NNRF"), ("RoFA-MT", "RoFA-ST"), ("ResRoFA-MT", "ResRoFA-ST")],
    "averaging beats summing": [("RoFA-ST", "NNRF"), ("RoFA-MT", "NNRF-MT")],
    "residual beats plain": [("ResRoFA-ST", "RoFA-ST"), ("ResRoFA-MT", "RoFA-MT")],
}
_TESTED = ("average", "gs2013_judgements", "role accuracy")

Run = tuple[Settings, int]  # which learns from every nth event
Result = dict[str, Any]

log = logging.getLogger(__name__)


def runs(samples: int, seeds: int) -> Iterator[Run]:
    """A quarter of the events gets half the samples, so that a small corpus is not simply learned by heart."""
    paper = replace(PRESETS["paper"], negatives=NOISE_WORDS)
    for seed in range(1, seeds + 1):
        curve = [(paper.variant, every) for every in SMALLER if seed == 1]
        for variant, every in [(name, 1) for name in PAPER_VARIANTS] + curve:
            steps = math.ceil(samples / paper.batch / math.sqrt(every))
            yield replace(paper, variant=variant, seed=seed, steps=steps), every


def one_run(data: Data, run: Run, unseen: Sequence[Mapping[str, str]], norms: Path, work: Path) -> Result:
    """Train a model and measure it the paper's way. Only the figures are kept, in `work`."""
    settings, every = run
    name = f"{settings.variant}-{every}-{settings.seed}"
    kept, folder = work / f"{name}.json", work / name
    identity = json.dumps([asdict(settings), data.checksums])
    if kept.exists() and (saved := json.loads(kept.read_bytes()))["identity"] == identity:
        return dict(saved["result"])
    data = replace(data, train=data.train[::every])
    log.info("%s, seed %d, on %s events", settings.variant, settings.seed, f"{len(data.train):,}")
    folder.mkdir(exist_ok=True)
    trainer, dev = trainer_for(data, settings, work), every_sample(data.dev[:, 0])
    trainer.run(dev, folder / "checkpoint.pt", settings.steps)
    finish.write(trainer, data, dev, folder, {})
    model, meter = EventModel.load(folder), Meter(resamples=1)  # the seeds give the spread
    result: Result = {"variant": settings.variant, "events": len(data.train), "seed": settings.seed}
    for task in (thematic_fit, pairs, similarity):
        for figure in task.measure(model, norms, "test", meter):
            if figure.measure.endswith("paper's way") or task is similarity:
                result[figure.measure if figure.measure == "role-swap cosine" else figure.data] = figure.value
    result |= {figure.measure: figure.value for figure in held_out.measure(model, unseen, meter)[:2]}
    with replacing(kept) as scratch:
        scratch.write_text(json.dumps({"identity": identity, "result": result}), "utf-8")
    shutil.rmtree(folder)
    return result


def all_runs(corpus: Path, data: Path, work: Path, samples: int, seeds: int) -> pd.DataFrame:
    """A row for each run."""
    for name in RATINGS["test"]:  # a missing file should not wait for the first run to end
        load(data / "norms" / "test", name)
    work.mkdir(parents=True, exist_ok=True)
    events = prepare([corpus], PRESETS["paper"], work)
    unseen = list(islice(corpus_events(corpus, "test", propbank=True), held_out.MAX_EVENTS))
    return pd.DataFrame(one_run(events, run, unseen, data / "norms" / "test", work) for run in runs(samples, seeds))


def means(results: pd.DataFrame) -> pd.DataFrame:
    """Over the seeds, with the standard deviation of the five sets' average."""
    groups = results.drop(columns="seed").groupby(["variant", "events"], sort=False)
    return groups.mean().assign(average_sd=groups["average"].std()).reset_index()


def tests(results: pd.DataFrame) -> pd.DataFrame:
    """Each of the paper's comparisons on the whole corpus, by Welch's t-test over seeds."""
    whole, rows = results[results["events"] == results["events"].max()], []
    for finding, compared in FINDINGS.items():
        for names, measure in ((names, measure) for names in compared for measure in _TESTED):
            first, second = (whole.loc[whole["variant"] == name, measure].to_numpy() for name in names)
            if not np.isnan(difference := first.mean() - second.mean()):
                rows.append((finding, *names, measure, difference, statistics.t_test(first, second)))
    return pd.DataFrame(rows, columns=["finding", "variant", "against", "measure", "difference", "p"])
