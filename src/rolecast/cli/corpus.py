"""`corpus build` and `corpus query`."""

from typing import Annotated

import typer

from rolecast.cli.app import corpus_app
from rolecast.cli.options import Column, Encoding, Format, Model, Output, Ray, SkipBad, skipping
from rolecast.cli.output import write_table
from rolecast.cli.read import Lines


@corpus_app.command()
def build(
    files: Annotated[list[str], typer.Argument(help="Whatever `read` takes; - for standard input.")],
    output: Annotated[str, typer.Option("--output", "-o", help="The corpus folder: a path or a URI.")],
    workers: Annotated[int | None, typer.Option(min=1, help="Processes that read; by default one per core.")] = None,
    words: Annotated[int | None, typer.Option(min=1, help="End the corpus after about this many words.")] = None,
    lines: Lines = False,
    column: Column = None,
    skip_bad: SkipBad = False,
    model: Model = None,
    encoding: Encoding = "utf-8",
    ray: Ray = None,
) -> None:
    """Read files into Parquet shards of full analyses. Run it again to resume."""
    from rolecast.corpus.build import Settings, build_with
    from rolecast.corpus.workers import run

    settings = Settings(model, encoding, words, lines, column)
    with skipping(skip_bad) as on_error:
        if ray is None:
            build_with(run, files, output, settings, workers, on_error)
        else:
            from rolecast.training.cluster import connected, reading

            with connected(ray):
                build_with(reading.run, files, output, settings, workers, on_error)


@corpus_app.command()
def query(
    corpus: Annotated[str, typer.Argument(help="A folder from `corpus build`.")],
    verb: Annotated[str | None, typer.Option(help="The verb's lemma, with any particle.")] = None,
    role: Annotated[str | None, typer.Option(help="Only participants in this role.")] = None,
    filler: Annotated[str | None, typer.Option(help="Only participants with this head lemma.")] = None,
    top: Annotated[int, typer.Option("--top", "-n", min=1, help="How many fillers to list.")] = 20,
    examples: Annotated[int, typer.Option(min=1, help="Sentences for each filler.")] = 1,
    output: Output = None,
    format: Format = None,
) -> None:
    """Count a verb's participants, with sentences that show them."""
    from rolecast.corpus.query import query_corpus

    found = query_corpus(corpus, verb=verb, role=role, filler=filler, top=top, examples=examples)
    write_table(found, output, format, [corpus])
