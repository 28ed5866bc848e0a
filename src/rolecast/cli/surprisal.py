"""`surprisal` and `eval surprisal`."""

from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from rolecast.cli.app import app, eval_app
from rolecast.cli.options import Encoding, Format, Model, Output, Signature
from rolecast.cli.output import check_output, check_table, write_cells, write_rows
from rolecast.core.errors import InputError
from rolecast.formats import plots

Lm = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="A causal model on Hugging Face, such as openai-community/gpt2, or its folder (lm extra)."
    ),
]
Column = Annotated[str | None, typer.Option(help="The column of sentences, or with --by of words, if named otherwise.")]
By = Annotated[
    list[str] | None,
    typer.Option(metavar="COLUMN", help="For a word in each row: the column that names its text. May be repeated."),
]
Position = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="With --by: each word's place in its text; none for row order.")
]
Plot = Annotated[Path | None, typer.Option(help="Draw each condition, region by region: a .png, .svg or .pdf.")]
Condition = Annotated[
    str | None,
    typer.Option(metavar="COLUMN", help="For --plot: the column of conditions, if it isn't named condition."),
]


@app.command()
def surprisal(
    table: Annotated[
        str, typer.Argument(help="CSV, TSV or .xlsx, with a sentence or a word in each row; - for standard input.")
    ],
    lm: Lm = None,
    column: Column = None,
    context: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="The text read before each sentence, if it isn't named context; or none."),
    ] = None,
    by: By = None,
    position: Position = None,
    regions: Annotated[
        bool, typer.Option("--regions", help="A row per region; mark them with | in a sentence.")
    ] = False,
    target: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="A row per item, for the critical word in this column.")
    ] = None,
    space_correction: Annotated[
        bool, typer.Option(help="With --lm: charge a space to the word that it ends, not to the next.")
    ] = True,
    plot: Plot = None,
    condition: Condition = None,
    signature: Signature = False,
    output: Output = None,
    format: Format = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Give each word of your items its surprisal, event surprisal, frequency and length."""
    from rolecast.predictors.api import Request, column_names
    from rolecast.predictors.plot import RegionPlot

    check_table(output, format, [table, lm])
    check_output(plot, [table, lm])
    plots.check(plot, output)
    names = column_names(by or [])
    request = Request(lm, column, context, names, position, regions, target, space_correction, model, signature)
    frame = request.frame(table, encoding)
    drawn = RegionPlot(frame, condition) if plot else None
    parts = request.parts(frame, drawn)
    first = next(parts)
    rows = chain.from_iterable(part.itertuples(index=False, name=None) for part in chain([first], parts))
    write_cells(rows, list(first.columns), output, format, ())
    if drawn and plot:
        drawn.save(plot)


@eval_app.command("surprisal")
def eval_surprisal(
    table: Annotated[str | None, typer.Argument(help="Your own reading times, with a word in each row.")] = None,
    by: By = None,
    position: Position = None,
    column: Annotated[str | None, typer.Option(help="The column of words, if it isn't named word.")] = None,
    time: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The column of reading times, if it isn't named ms or rt.")
    ] = None,
    data: Annotated[Path | None, typer.Option(help="A folder with the published sets in sentences/.")] = None,
    lm: Lm = None,
    spillover: Annotated[int, typer.Option(min=0, max=5, help="How many earlier words also predict a time.")] = 2,
    plot: Plot = None,
    condition: Condition = None,
    output: Output = None,
    format: Format = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Measure what `surprisal` explains of reading times, beyond length and frequency."""
    from rolecast.evaluation import surprisal as evaluation
    from rolecast.predictors.api import Request, column_names
    from rolecast.predictors.plot import RegionPlot

    if not (table or data):
        raise InputError("nothing to measure on; give a table of reading times, or --data DIR")
    if table and not by:
        raise InputError("name the column that tells its texts apart, as in --by item", table)
    check_table(output, format, [table, data, lm])
    check_output(plot, [table, data, lm])
    plots.check(plot, output)
    request, rows = Request(lm, column, by=column_names(by or []), position=position, model=model), []
    if table:
        frame = request.frame(table, encoding)
        drawn = RegionPlot(frame, condition) if plot else None
        rows += list(evaluation.reading_times(frame, request, time, spillover, drawn))
        if drawn and plot:
            drawn.save(plot)
    if data:
        rows += evaluation.published(data, request, spillover, None if table else plot)
    write_rows(rows, [name for name in evaluation.COLUMNS if any(name in row for row in rows)], output, format)
