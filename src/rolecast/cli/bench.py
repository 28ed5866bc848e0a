"""`bench`."""

from pathlib import Path
from typing import Annotated

import typer

from rolecast.cli.app import app
from rolecast.cli.options import Format, Output
from rolecast.cli.output import write_table


@app.command()
def bench(
    text: Annotated[
        Path | None, typer.Argument(help="Plain text to read, a paragraph a line; 50,000 words is enough.")
    ] = None,
    job: Annotated[list[str] | None, typer.Option(help="Measure only this job; may be repeated.")] = None,
    rounds: Annotated[int, typer.Option(min=1)] = 3,
    output: Output = None,
    format: Format = None,
) -> None:
    """Measure speed and memory beside other tools."""
    from rolecast.evaluation.bench import bench

    write_table(bench(text, job or [], rounds), output, format, [text])
