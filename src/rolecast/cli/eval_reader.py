"""`eval reader`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from rolecast.cli.app import eval_app
from rolecast.cli.options import Format, Model, Output
from rolecast.cli.output import check_table, write_table
from rolecast.core.errors import InputError


@eval_app.command("reader")
def eval_reader(
    data: Annotated[
        Path | None, typer.Option(help="The data folder, which holds treebanks/; see docs/training.md.")
    ] = None,
    constructions: Annotated[
        Path | None, typer.Option(help="A table of sentences and their right participants.")
    ] = None,
    split: Literal["dev", "test"] = "test",
    output: Output = None,
    format: Format = None,
    model: Model = None,
) -> None:
    """Measure tags, trees and roles on the treebanks, or participants on a table of constructions."""
    if data and not constructions:
        from rolecast.evaluation.reader import evaluate

        check_table(output, format, [data / "treebanks"])
        write_table(evaluate(data / "treebanks", split, model), output, format)
    elif constructions and not data:
        from rolecast.evaluation import constructions as checks
        from rolecast.reader.reader import Reader

        check_table(output, format, [constructions])
        write_table(checks.evaluate(Reader.load(model), constructions).scores, output, format)
    else:
        raise InputError("give either --data or --constructions")
