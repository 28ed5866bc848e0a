"""`bench`."""

from pathlib import Path
from typing import Annotated

import typer

from rolecast.cli import main
from rolecast.cli.app import app
from rolecast.cli.options import Format, Output
from rolecast.cli.output import check_table, write_table

_JOBS = (
    "read, fit, rate, surprisal, that, say, ccg, derive, extract, query, embed, train, network, large, start, loop, "
    "page, cores or scale. By default all."
)


def create_app() -> object:
    """Imported late, so that the other jobs run without the `web` extra."""
    from rolecast.web import app as server

    return server.create_app()


@app.command()
def bench(
    text: Annotated[
        Path | None, typer.Argument(help="Plain text to read, a paragraph a line; 110,000 words is enough.")
    ] = None,
    job: Annotated[list[str] | None, typer.Option(help=_JOBS)] = None,
    rounds: Annotated[int, typer.Option(min=1, max=100)] = 3,
    size: Annotated[float, typer.Option(min=0.001, max=100, help="Multiplies the work of each round.")] = 1.0,
    grammar: Annotated[list[Path] | None, typer.Option(help="A grammar for the ccg job; may be repeated.")] = None,
    output: Output = None,
    format: Format = None,
) -> None:
    """Measure speed and memory beside other tools."""
    from rolecast.evaluation.bench.jobs import bench

    check_table(output, format, [text])
    write_table(bench(main, create_app, text, job or [], rounds, size, grammar or []), output, format, [text])
