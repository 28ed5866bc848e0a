"""`surprisal` and `eval surprisal`."""

from itertools import chain
from typing import Annotated

import typer

from rolecast.cli.app import app
from rolecast.cli.options import Encoding, Format, Model, Output, Signature
from rolecast.cli.output import _write, check_table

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


@app.command()
def surprisal(
    table: Annotated[
        str, typer.Argument(help="CSV, TSV or .xlsx, with a sentence or a word in each row; - for standard input.")
    ],
    lm: Lm = None,
    column: Column = None,
    context: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Text that was read before each sentence.")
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
    signature: Signature = False,
    output: Output = None,
    format: Format = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Give each word of your items its surprisal, event surprisal, frequency and length."""
    from rolecast.predictors.api import Request, column_names

    check_table(output, format, [table, lm])
    names = column_names(by or [])
    request = Request(lm, column, context, names, position, regions, target, space_correction, model, signature)
    parts = request.parts(request.frame(table, encoding))
    first = next(parts)
    rows = chain.from_iterable(part.itertuples(index=False, name=None) for part in chain([first], parts))
    _write(rows, list(first.columns), output, format, ())
