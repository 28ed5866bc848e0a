"""`stimuli`."""

from __future__ import annotations

import logging
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rolecast.cli.app import app
from rolecast.cli.options import Column, Encoding, Format, Model, Output, Seed, Signature
from rolecast.cli.output import check_output, choose_format, open_output, write_table
from rolecast.cli.surprisal import Lm
from rolecast.core.errors import InputError, RolecastWarning
from rolecast.formats import plots

if TYPE_CHECKING:
    import pandas as pd

_DESIGNS = "typicality (default), graded, reversal, crossed, voice, that, relative or dative."
_STUDY_FILE = re.compile(r"list_[A-Z]\.(csv|json)|lists\.csv|experiment\.html", re.I)  # what --lists writes


@app.command()
def stimuli(
    verbs: Annotated[
        str | None,
        typer.Option(help='Verbs: "cut paint stir", a file of them, or a table whose columns pin words; - for stdin.'),
    ] = None,
    role: Annotated[str | None, typer.Option(help="The role under study; by default the patient.")] = None,
    items: Annotated[int | None, typer.Option(help="How many items; by default one for each verb.")] = None,
    design: Annotated[str | None, typer.Option(help=_DESIGNS)] = None,
    spillover: Annotated[bool, typer.Option("--spillover", help="Add neutral words after the critical one.")] = False,
    questions: Annotated[bool, typer.Option("--questions", help="Give each trial a yes/no question.")] = False,
    fillers: Annotated[int, typer.Option(help="How many filler trials.")] = 0,
    practice: Annotated[int | None, typer.Option(help="How many practice trials; 4 if there are fillers.")] = None,
    source: Annotated[
        str | None, typer.Option("--from", metavar="TABLE", help="An edited set, or your own, to score afresh.")
    ] = None,
    keep: Annotated[str | None, typer.Option(help="With --from: keep these items (1,4,7-12), redraw the rest.")] = None,
    redraw: Annotated[str | None, typer.Option(help="With --from: redraw these items, keep the rest.")] = None,
    column: Column = None,
    exclude: Annotated[str | None, typer.Option(help='Words never to choose: "gun sword", or a file.')] = None,
    match: Annotated[
        list[str] | None, typer.Option(help="Match on more: surprisal, or a table of words and numbers. Repeatable.")
    ] = None,
    lm: Lm = None,
    lists: Annotated[Path | None, typer.Option(help="Write lists and an experiment into this folder.")] = None,
    balance: Annotated[Path | None, typer.Option(help="Write the balance table to this file.")] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw the balance: .png, .svg or .pdf.")] = None,
    seed: Seed = 0,
    output: Output = None,
    format: Format = None,
    model: Model = None,
    signature: Signature = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Design a reading experiment from verbs, or mend one. Scores narrow the candidates; they don't replace norming."""
    from rolecast.designer import api
    from rolecast.designer import balance as matching
    from rolecast.designer.layout import Layout
    from rolecast.designer.lists import files
    from rolecast.formats import tables

    _check_options(verbs, source, {"--role": role, "--items": items, "--design": design}, keep, redraw, column)
    inputs: list[str | Path | None] = [verbs, source, exclude, *(match or []), model]
    outputs = [path for path in (output, balance, plot) if path]
    choose_format(output, format)
    plots.check(plot, output, balance)
    for path in outputs:
        check_output(path, inputs)
    excluded = _word_table(exclude, "word", encoding) if exclude else None
    listed = _word_table(verbs, "verb", encoding) if verbs is not None else None
    options: dict[str, Any] = {
        "exclude": [] if excluded is None else excluded[tables.require_column(excluded, "word")],
        "match": [name if name.lower() == "surprisal" else tables.load(name, encoding) for name in match or []],
        **{"spillover": spillover, "questions": questions, "fillers": fillers, "practice": practice},
        **{"seed": seed, "lm": lm, "model": model, "signature": signature},
    }
    with _progress_bar() as progress:
        if source is not None:
            from rolecast.designer import revising  # it loads the reader's code

            given = revising.load(source, encoding, column)
            if lists and (fault := Layout.of(given).fault()):  # now, while rows can be named by their lines
                raise InputError(fault, tables.source_of(given))
            options |= {"keep": keep, "redraw": redraw or (), "verbs": listed, "column": column}
            table = revising.revise_stimuli(given, **options, progress=progress)
        else:
            assert listed is not None
            if tables.find_column(listed, "sentence") and tables.find_column(listed, "condition"):
                message = "--verbs reads only verbs and pinned words; to keep this table's sentences, use --from"
                warnings.warn(message, RolecastWarning, stacklevel=1)
            table = api.stimuli(listed, role, items, design=design or "typicality", **options, progress=progress)
    if lists:
        in_lines = table.set_axis(range(2, len(table) + 2))  # as they will be under the header
        in_lines.attrs["source"] = str(output or "the table")
        _write_lists(files(in_lines, seed), lists, [*inputs, *outputs])
    for measure, by_condition in matching.means(table).items():
        means = ", ".join(f"{name} {mean:.2f}" for name, mean in by_condition.items())
        logging.getLogger(__name__).info("mean %s: %s", measure, means)
    if balance:
        write_table(matching.balance(table), balance)
    if plot:
        plots.save(matching.plot(table), plot)
    write_table(table, output, format)


def _check_options(verbs: str | None, source: str | None, designing: dict[str, object], *revising: str | None) -> None:
    if source is None and verbs is None:
        raise InputError("give --verbs to design a set, or --from to revise one")
    if source is None and any(option is not None for option in revising):
        raise InputError("--keep, --redraw and --column go with --from")
    if source is not None and (given := [name for name, value in designing.items() if value is not None]):
        raise InputError(f"with --from, the table decides the design, the role and the items; drop {', '.join(given)}")


def _word_table(given: str, header: str, encoding: str) -> pd.DataFrame:
    """A file of words, or the words themselves. What has a dot or a slash is a file's name, even if mistyped."""
    import pandas as pd

    from rolecast.formats import tables

    if given == "-" or any(mark in given for mark in "./\\") or os.path.exists(given):
        return tables.load(given, encoding, listing=header)
    return pd.DataFrame({header: [given]})


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """On a terminal only."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Designing items", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _write_lists(texts: dict[str, str], folder: Path, inputs: list[str | Path | None]) -> None:
    """The folder then has one study's files. Any of an earlier study are moved into a new folder inside it."""
    folder.mkdir(parents=True, exist_ok=True)
    earlier = sorted(path for path in folder.iterdir() if path.is_file() and _STUDY_FILE.fullmatch(path.name))
    for path in [*earlier, *(folder / name for name in texts)]:
        check_output(path, inputs)
    if any(
        path.name not in texts or path.read_bytes() != texts[path.name].encode(errors="replace") for path in earlier
    ):
        aside = next(path for number in count(1) if not os.path.lexists(path := folder / f"earlier_{number}"))
        aside.mkdir()
        for path in earlier:
            path.rename(aside / path.name)
        logging.getLogger(__name__).info("moved the earlier lists to %s", aside)
    for name, text in texts.items():
        with open_output(folder / name) as stream:
            stream.write(text)
