"""`eval reader`."""

from typing import Literal

from rolecast.cli.app import eval_app
from rolecast.cli.options import Data, Format, Model, Output
from rolecast.cli.output import check_table, write_table


@eval_app.command("reader")
def eval_reader(
    data: Data,
    split: Literal["dev", "test"] = "test",
    output: Output = None,
    format: Format = None,
    model: Model = None,
) -> None:
    """Measure tags, trees and roles on the treebanks."""
    from rolecast.evaluation.reader import evaluate

    check_table(output, format, [data / "treebanks"])
    write_table(evaluate(data / "treebanks", split, model), output, format)
