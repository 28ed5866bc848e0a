"""`stimuli`."""

import logging
import warnings
from pathlib import Path
from typing import Annotated

import typer

from rolecast.cli.app import app
from rolecast.cli.options import Encoding, Format, Model, Output, Seed
from rolecast.cli.output import check_output, choose_format, open_output, write_table
from rolecast.core.errors import RolecastWarning
from rolecast.formats import plots


@app.command()
def stimuli(
    verbs: Annotated[str, typer.Option(help="A list of verbs, or a table whose role columns pin words; - for stdin.")],
    role: Annotated[str | None, typer.Option(help="The role under study; by default the patient.")] = None,
    items: Annotated[int | None, typer.Option(help="How many item sets; by default one for each verb.")] = None,
    design: Annotated[str, typer.Option(help="typicality, reversal, crossed, voice or that.")] = "typicality",
    exclude: Annotated[Path | None, typer.Option(help="A list of words never to choose.")] = None,
    match: Annotated[Path | None, typer.Option(help="Further norms to match on: a word column, and numbers.")] = None,
    lists: Annotated[Path | None, typer.Option(help="Write Latin-square lists into this folder.")] = None,
    balance: Annotated[Path | None, typer.Option(help="Write the balance table to this file.")] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw the balance: .png, .svg or .pdf.")] = None,
    seed: Seed = 0,
    output: Output = None,
    format: Format = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Propose matched sentence sets for an experiment. Scores narrow the candidates; they don't replace norming."""
    from rolecast.designer import api
    from rolecast.designer import balance as matching
    from rolecast.designer.lists import files
    from rolecast.formats import tables

    inputs, outputs = [verbs, exclude, match, model], [path for path in (output, balance, plot) if path]
    choose_format(output, format)
    plots.check(plot, output, balance)
    for path in outputs:
        check_output(path, inputs)
    excluded = tables.load(exclude, encoding, listing="word") if exclude else None
    table = api.stimuli(
        tables.load(verbs, encoding, listing="verb"),
        role,
        items,
        design=design,
        exclude=[] if excluded is None else excluded[tables.require_column(excluded, "word")],
        match=tables.load(match, encoding) if match else None,
        seed=seed,
        model=model,
    )
    if lists:
        _write_lists(files(table, seed), lists, [*inputs, *outputs])
    summary = matching.balance(table)
    for measure, rows in summary.groupby("measure", sort=False):
        means = ", ".join(f"{name} {mean:.2f}" for name, mean in zip(rows["condition"], rows["mean"], strict=True))
        logging.getLogger(__name__).info("mean %s: %s", measure, means)
    if balance:
        write_table(summary, balance)
    if plot:
        plots.save(matching.plot(table), plot)
    write_table(table, output, format)


def _write_lists(texts: dict[str, str], folder: Path, inputs: list[str | Path | None]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in texts:
        check_output(folder / name, inputs)
    for name, text in texts.items():
        with open_output(folder / name) as stream:
            stream.write(text)
    if stale := sorted(path.name for path in folder.glob("list_?.*") if path.name not in texts):
        warnings.warn(f"{folder} also has {', '.join(stale)}, from another design", RolecastWarning, stacklevel=1)
