"""`rate`, `train rater` and `eval rater`."""

from pathlib import Path
from typing import Annotated

import typer

import rolecast
from rolecast.cli.app import app, eval_app, train_app
from rolecast.cli.options import Column, Encoding, Format, Model, ModelFolder, Output, Seed, Signature
from rolecast.cli.output import check_table, write_table
from rolecast.core.errors import InputError
from rolecast.formats import storage

Context = Annotated[
    str | None, typer.Option(help="The column of text before each sentence, if it isn't named context; or none.")
]
RatingColumn = Annotated[str, typer.Option(help="The column of people's ratings.")]


@app.command()
def rate(
    table: Annotated[
        str, typer.Argument(help="CSV, TSV or .xlsx, with sentences or role columns; - for standard input.")
    ],
    column: Column = None,
    context: Context = None,
    calibrate: Annotated[
        str | None, typer.Option(metavar="PILOT", help="A table of some 30 items that people rated; use its scale.")
    ] = None,
    rating: RatingColumn = "rating",
    signature: Signature = False,
    output: Output = None,
    format: Format = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Rate how plausible each row's sentence is, from 1 to 7, as people would."""
    from rolecast.formats import tables
    from rolecast.rating import expected_headers

    check_table(output, format, [table, calibrate])
    headers = expected_headers(column, context)
    frame = tables.load(table, encoding, headers, keep_empty=True)
    pilot = None if calibrate is None else tables.load(calibrate, encoding, headers)
    rated = rolecast.rate(
        frame, column=column, context=context, calibrate=pilot, rating=rating, model=model, signature=signature
    )
    write_table(rated, output, format)


@train_app.command("rater")
def train_rater(
    ratings: Annotated[
        Path, typer.Argument(help="A folder of rated sentences, such as the repository's data/ratings.")
    ],
    corpus: Annotated[Path, typer.Option(help="A folder that `corpus build` wrote.")],
    output: ModelFolder,
    epochs: Annotated[float, typer.Option(min=0.001, max=100, help="How many passes over the ratings.")] = 7,
    seed: Seed = 1,
    work: Annotated[Path | None, typer.Option(help="Where to keep checkpoints; by default OUTPUT.work.")] = None,
) -> None:
    """Train the rater on rated sentences, which takes a GPU. Run it again to resume."""
    from rolecast.training.rater import recipe

    recipe.train_rater(ratings, corpus, output, work or Path(storage.extended(output, ".work")), epochs, seed)


@eval_app.command("rater")
def eval_rater(
    norms: Annotated[str | None, typer.Option(help="Your own table, as for `rate`, with a rating column.")] = None,
    rating: RatingColumn = "rating",
    column: Column = None,
    context: Context = None,
    data: Annotated[Path | None, typer.Option(help="A folder with the published sets in sentences/.")] = None,
    output: Output = None,
    format: Format = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Measure how well `rate` agrees with people: on your own ratings, or on published ones."""
    from rolecast.evaluation.rater import evaluate
    from rolecast.formats import tables
    from rolecast.rating import expected_headers

    if not (norms or data):
        raise InputError("nothing to measure on; give --norms FILE or --data DIR")
    check_table(output, format, [norms, data])
    frame = tables.load(norms, encoding, expected_headers(column, context)) if norms else None
    write_table(evaluate(frame, rating, column, context, data, model), output, format)
