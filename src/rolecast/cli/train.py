"""`train reader`, `train events`, `train variants` and `train nouns`."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from rolecast.cli.app import train_app
from rolecast.cli.options import Data, Ray, Seed
from rolecast.cli.output import write_table
from rolecast.core.errors import InputError
from rolecast.core.roles import ROLES, parse_role
from rolecast.formats import storage
from rolecast.formats.files import writing

_OUTPUT = typer.Option("--output", "-o", help="The model folder to write, for --model.")
_WORK = typer.Option(help="Where to keep checkpoints; by default OUTPUT.work.")
Folder = Annotated[Path, _OUTPUT]
Work = Annotated[Path | None, _WORK]


@train_app.command("reader")
def train_reader(
    data: Data, output: Folder, epochs: Annotated[int, typer.Option(min=1)] = 14, seed: Seed = 1, work: Work = None
) -> None:
    """Train a reader on treebanks and plain text. Run it again to resume."""
    from rolecast.training.reader import recipe

    recipe.train_reader(data, output, work or Path(storage.extended(output, ".work")), epochs, seed)


@train_app.command("events")
def train_events(
    inputs: Annotated[list[str], typer.Argument(help="Corpus folders, or tables with a column per role.")],
    output: Annotated[str, _OUTPUT],
    preset: Annotated[
        Literal["default", "corpus", "paper"],
        typer.Option(help="default: the shipped recipe; corpus: without pretrained models; paper: the 2018 settings."),
    ] = "default",
    variant: Annotated[
        str | None, typer.Option(help="NNRF, NNRF-MT, RoFA-ST, RoFA-MT, ResRoFA-ST, ResRoFA-MT or AttRoFA-MT.")
    ] = None,
    roles: Annotated[str | None, typer.Option(help="The roles to tell apart, with commas; the rest are other.")] = None,
    words: Annotated[int | None, typer.Option(min=2, help="The vocabulary's size.")] = None,
    steps: Annotated[int | None, typer.Option(min=1, help="How many batches to train on.")] = None,
    wordnet: Annotated[Path | None, typer.Option(help="WordNet's folder, to score rare nouns by relatives.")] = None,
    blend: Annotated[Path | None, typer.Option(help="An earlier model's folder, whose scores to blend in.")] = None,
    seed: Seed = 1,
    work: Annotated[str | None, _WORK] = None,
    ray: Ray = None,
    workers: Annotated[int | None, typer.Option(min=1, help="With --ray; by default one per GPU, or per node.")] = None,
) -> None:
    """Train an event model. Run it again to resume. The inputs, output and work folder may be URIs."""
    if workers and ray is None:
        raise InputError("--workers needs --ray; on one machine, training uses every core")
    from rolecast.events.network import VARIANTS
    from rolecast.training.events import recipe
    from rolecast.training.events.settings import PRESETS

    changes: dict[str, Any] = {name: value for name, value in {"words": words, "steps": steps}.items() if value}
    variant = variant or PRESETS[preset].variant
    changes["variant"] = next((name for name in VARIANTS if name.lower() == variant.lower()), None)
    if changes["variant"] is None:
        raise InputError(f"unknown variant {variant!r}; use {', '.join(VARIANTS)}")
    if roles is not None:
        chosen = {"verb", "other", *map(parse_role, roles.split(","))}
        changes["roles"] = tuple(role for role in ROLES if role in chosen)
    settings = replace(PRESETS[preset], seed=seed, **changes)
    work = work or storage.extended(output, ".work")
    recipe.train_events(inputs, output, work, settings, wordnet, ray, workers, blend)


@train_app.command()
def variants(
    corpus: Annotated[Path, typer.Argument(help="A folder from `corpus build`.")],
    data: Data,
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the tables.")],
    samples: Annotated[int, typer.Option(min=1, help="How many samples a run learns from.")] = 25_000_000,
    seeds: Annotated[int, typer.Option(min=2, help="How many runs of each variant.")] = 3,
    work: Work = None,
) -> None:
    """Repeat the 2018 paper's experiment: train its six variants, and compare them. Run it again to resume."""
    from rolecast.evaluation.events import study

    with writing(output):
        output.mkdir(parents=True, exist_ok=True)
    results = study.all_runs(corpus, data, work or Path(storage.extended(output, ".work")), samples, seeds)
    for name, table in {"runs": results, "means": study.means(results), "tests": study.tests(results)}.items():
        write_table(table.round(4), output / f"{name}.tsv", None)


@train_app.command()
def nouns(
    corpus: Annotated[Path, typer.Option(help="A folder from `corpus build`.")],
    wordnet: Annotated[Path, typer.Option(help="WordNet 3.0's database, such as nltk_data/corpora/wordnet.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model folder.")],
    texts: Annotated[list[Path] | None, typer.Argument(help="Plain text, in which to count words' ties.")] = None,
) -> None:
    """Derive the nouns, classes, frequencies and verb frames that `stimuli` draws on."""
    from rolecast.training.designer.recipe import build

    lexicon = build(wordnet, corpus, output, texts or [])
    logging.getLogger(__name__).info("%d nouns and %d verbs", len(lexicon.nouns), len(lexicon.verbs))
