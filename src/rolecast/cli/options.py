"""Options that several commands share."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from rolecast.core.errors import InputError, RolecastWarning

Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file, not standard output.")]
Format = Annotated[str | None, typer.Option("--format", help="table (default on a terminal), tsv, csv or jsonl.")]
Data = Annotated[Path, typer.Option("--data", help="The data folder, which holds treebanks/; see docs/training.md.")]
Model = Annotated[
    Path | None, typer.Option("--model", help="A folder of your own models; shipped parts fill the rest.")
]
ModelFolder = Annotated[
    Path, typer.Option("--output", "-o", file_okay=False, help="The model folder to write, for --model.")
]
Column = Annotated[str | None, typer.Option("--column", help="The column of sentences, if it isn't named sentence.")]
Encoding = Annotated[str, typer.Option("--encoding", help="The input's text encoding.")]
Seed = Annotated[int, typer.Option("--seed", min=0, help="The same seed gives the same result.")]
Ray = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on this Ray cluster: HOST:PORT, or auto.")]
Signature = Annotated[bool, typer.Option("--signature", help="Add the version, model and settings.")]
SkipBad = Annotated[bool, typer.Option("--skip-bad", help="Skip malformed CoNLL-U sentences, and count them.")]


@contextmanager
def skipping(skip_bad: bool) -> Iterator[Callable[[InputError], None] | None]:
    """The `on_error` for `--skip-bad`, which reports the skips at the end."""
    count, first = 0, ""

    def skip(error: InputError) -> None:
        nonlocal count, first
        count, first = count + 1, first or str(error)

    yield skip if skip_bad else None
    if count:
        message = f"skipped {count} malformed sentence{'s' * (count > 1)}; the first: {first}"
        warnings.warn(message, RolecastWarning, stacklevel=1)
