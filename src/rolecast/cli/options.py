"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file, not standard output.")]
Format = Annotated[str | None, typer.Option("--format", help="table (default on a terminal), tsv, csv or jsonl.")]
Model = Annotated[Path | None, typer.Option("--model", help="A folder of your own models; shipped parts fill the rest.")]
Encoding = Annotated[str, typer.Option("--encoding", help="The input's text encoding.")]
Seed = Annotated[int, typer.Option("--seed", min=0, help="The same seed gives the same result.")]
