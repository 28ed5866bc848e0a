"""`corpus build` and `corpus query`."""

from pathlib import Path
from typing import Annotated

import typer

from rolecast.cli.app import corpus_app
from rolecast.cli.options import Encoding, Model, SkipBad, skipping


@corpus_app.command()
def build(
    files: Annotated[list[str], typer.Argument(help="Text or CoNLL-U, plain or compressed; - for standard input.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The corpus folder.")],
    workers: Annotated[int | None, typer.Option(min=1, help="Processes; by default one per core.")] = None,
    skip_bad: SkipBad = False,
    model: Model = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Read files into Parquet shards of full analyses. Run it again to resume."""
    from rolecast.corpus.build import build_corpus

    with skipping(skip_bad) as on_error:
        build_corpus(files, output, model=model, encoding=encoding, workers=workers, on_error=on_error)
