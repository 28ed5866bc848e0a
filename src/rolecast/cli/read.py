"""`read`."""

import json
from typing import Annotated

import typer

from rolecast import models
from rolecast.cli.app import app
from rolecast.cli.options import Encoding, Model, Output, Signature, SkipBad, skipping
from rolecast.cli.output import FORMATS, choose_format, open_output, write_rows
from rolecast.core.errors import InputError
from rolecast.formats import conllu
from rolecast.formats.files import suffix_of


@app.command()
def read(
    files: Annotated[list[str], typer.Argument(help="Text or CoNLL-U; - for standard input.")],
    output: Output = None,
    format: Annotated[
        str | None, typer.Option("--format", help="table (default on a terminal), tsv, csv, jsonl or conllu.")
    ] = None,
    incremental: Annotated[
        bool, typer.Option("--incremental", help="A row per word, with surprisal given the event's left part.")
    ] = False,
    lines: Annotated[bool, typer.Option("--lines", help="Take each line as exactly one sentence.")] = False,
    skip_bad: SkipBad = False,
    model: Model = None,
    encoding: Encoding = "utf-8",
    signature: Signature = False,
) -> None:
    """Find who did what to whom, and how typical each participant is."""
    from rolecast import reading

    format = format.lower() if format else "conllu" if output and suffix_of(output) == ".conllu" else None
    if format not in (None, "conllu", *FORMATS):
        raise InputError(f"unknown format {format!r}; use {', '.join(FORMATS)} or conllu")
    if format != "conllu":
        format = choose_format(output, format)
    elif incremental or signature:
        raise InputError("--incremental and --signature go with scores; use another --format than conllu")
    signed = {"signature": models.signature(("reader", "events"), model)} if signature else {}
    with skipping(skip_bad) as on_error:
        sentences = (
            sentence for file in files for sentence in reading.read_file(file, model, encoding, on_error, lines)
        )
        if incremental:
            rows = (row | signed for row in reading.word_rows(sentences, model))
            write_rows(rows, [*reading.WORD_COLUMNS, *signed], output, format, files)
        elif format == "conllu":
            with open_output(output, files) as stream:
                stream.writelines(map(conllu.dumps, sentences))
        elif format == "jsonl":
            with open_output(output, files) as stream:
                stream.writelines(json.dumps(reading.record(sentence) | signed) + "\n" for sentence in sentences)
        else:
            hidden = ("verb_index", "sense", "index") if format == "table" else ()  # to fit a terminal
            columns = [name for name in reading.EVENT_COLUMNS if name not in hidden]
            write_rows(
                (row | signed for row in reading.event_rows(sentences)), [*columns, *signed], output, format, files
            )
