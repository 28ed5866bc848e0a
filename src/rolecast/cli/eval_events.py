"""`eval events`."""

from pathlib import Path
from typing import Annotated

import typer

from rolecast.cli.app import eval_app
from rolecast.cli.options import Encoding, Format, Output
from rolecast.cli.output import check_output, choose_format, write_table
from rolecast.core.errors import InputError


@eval_app.command("events")
def events(
    data: Annotated[Path | None, typer.Option(help="A folder with norms/ and, optionally, treebanks/.")] = None,
    split: Annotated[str, typer.Option(help="test (the paper's sets), or dev for choosing among models.")] = "test",
    model: Annotated[list[Path] | None, typer.Option(help="A model folder; repeat it for several seeds.")] = None,
    against: Annotated[list[Path] | None, typer.Option(help="A model folder to compare with; may repeat.")] = None,
    corpus: Annotated[Path | None, typer.Option(help="The training corpus, for its held-out documents.")] = None,
    nltk_data: Annotated[Path | None, typer.Option(help="NLTK's data folder, for the Penn Treebank sample.")] = None,
    conll: Annotated[list[Path] | None, typer.Option(help="A CoNLL-2005 or CoNLL-2009 file; may repeat.")] = None,
    norms: Annotated[str | None, typer.Option(help="Your own table, as for `fit`, with a rating column.")] = None,
    rating: Annotated[str, typer.Option(help="The name of that column.")] = "rating",
    context: Annotated[list[str] | None, typer.Option(help="Its context columns, as for `fit`.")] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw those ratings against fit: .png, .svg or .pdf.")] = None,
    output: Output = None,
    format: Format = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Print the tables of the 2018 paper for an event model, or its correlation with your own ratings."""
    import pandas as pd

    from rolecast.evaluation.events import own_norms
    from rolecast.evaluation.events.figure import Meter
    from rolecast.evaluation.events.report import evaluate, summarise
    from rolecast.formats import plots, tables
    from rolecast.statistics import RESAMPLES

    if not (data or corpus or nltk_data or conll or norms):
        raise InputError("nothing to measure on; give --data DIR or --norms FILE")
    if plot and not norms:
        raise InputError("--plot draws your own ratings; give --norms FILE")
    inputs = [data, corpus, nltk_data, norms, *(conll or []), *(model or []), *(against or [])]
    choose_format(output, format)
    plots.check(plot, output)
    for path in (output, plot):
        check_output(path, inputs)
    parts = []
    if norms:
        frame, meter = tables.load(norms, encoding, [rating.lower()]), Meter(RESAMPLES)
        folders: list[Path | None] = [*(model or [])]
        points = [own_norms.scored(frame, rating, context, one) for one in folders or [None]]
        others = [own_norms.scored(frame, rating, context, one) for one in against or []]
        runs = [[own_norms.measure(one, tables.source_of(frame), meter) for one in side] for side in (points, others)]
        parts.append(summarise(*runs))
    if data or corpus or nltk_data or conll:
        ours, theirs = model or [], against or []
        parts.append(
            evaluate(data, *ours, split=split, corpus=corpus, nltk_data=nltk_data, conll=conll or [], against=theirs)
        )
    if plot:
        plots.save(own_norms.plot(points[0]), plot)
    write_table(pd.concat(parts), output, format)
