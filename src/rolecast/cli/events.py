"""`fit`, `predict`, `similar` and `embed`."""

from typing import Annotated

import typer

import rolecast
from rolecast import models
from rolecast.cli.app import app
from rolecast.cli.options import Column, Encoding, Format, Model, Output, Signature
from rolecast.cli.output import check_table, write_table

Table = Annotated[str, typer.Argument(help="CSV, TSV, .xlsx or JSON lines; - for standard input.")]
Word = Annotated[str | None, typer.Option(help="The event's word in this role.", rich_help_panel="The event")]


@app.command()
def fit(
    table: Table,
    column: Annotated[
        str | None, typer.Option(help="Score the sentences of this column; or none, to leave a sentence column aside.")
    ] = None,
    context: Annotated[
        list[str] | None,
        typer.Option(help="The context columns, with commas, each COLUMN or COLUMN=ROLE; or none."),
    ] = None,
    role: Annotated[str | None, typer.Option(help="Every row's role; its column may hold the filler.")] = None,
    signature: Signature = False,
    output: Output = None,
    format: Format = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Score how typical each row's filler, or sentence, is."""
    from rolecast.formats import tables

    check_table(output, format, [table])
    frame = tables.load(table, encoding, [column or "sentence"])
    scored = rolecast.fit(frame, column=column, context=context, role=role, model=model, signature=signature)
    write_table(scored, output, format)


@app.command()
def predict(
    role: Annotated[str | None, typer.Option(help="List the best fillers of this role.")] = None,
    word: Annotated[str | None, typer.Option(help="List the likely roles of this word.")] = None,
    verb: Word = None,
    agent: Word = None,
    patient: Word = None,
    recipient: Word = None,
    instrument: Word = None,
    manner: Word = None,
    location: Word = None,
    time: Word = None,
    other: Word = None,
    top: Annotated[int, typer.Option("--top", "-n", min=1, help="How many to list.")] = 10,
    output: Output = None,
    format: Format = None,
    model: Model = None,
) -> None:
    """Complete an event: likely fillers of a role, or likely roles of a word."""
    event = {"verb": verb, "agent": agent, "patient": patient, "recipient": recipient, "instrument": instrument}
    event |= {"manner": manner, "location": location, "time": time, "other": other}
    write_table(rolecast.predict(role=role, word=word, top=top, model=model, **event), output, format)


@app.command()
def similar(
    table: Table,
    column: Annotated[
        list[str] | None, typer.Option(help="The two columns of sentences, with a comma, if they have other names.")
    ] = None,
    output: Output = None,
    format: Format = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
    signature: Signature = False,
) -> None:
    """Compare two events a row: verb1, agent1, ... with verb2, agent2, ...; or sentence1 with sentence2."""
    from rolecast.events.api import two_columns
    from rolecast.events.columns import extended
    from rolecast.formats import tables

    check_table(output, format, [table])
    frame = tables.load(table, encoding, list(filter(None, two_columns(column))))
    scored = rolecast.similar(frame, column=column, model=model)
    if signature:
        scored = extended(scored, {"signature": [models.signature(("events", "reader"), model)] * len(scored)})
    write_table(scored, output, format)


@app.command()
def embed(
    table: Table,
    column: Column = None,
    output: Output = None,
    format: Format = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Give each row's event, or sentence, a vector."""
    from rolecast.formats import tables

    check_table(output, format, [table])
    frame = tables.load(table, encoding, [column or "sentence"])
    write_table(rolecast.embed(frame, column=column, model=model), output, format)
