"""`read`."""

import json
from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import Annotated, TypeVar

import typer

from rolecast import models
from rolecast.cli.app import app
from rolecast.cli.options import Column, Encoding, Model, Output, Signature, SkipBad, skipping
from rolecast.cli.output import FORMATS, choose_format, open_output, write_cells
from rolecast.core.errors import InputError
from rolecast.core.progress import counted
from rolecast.core.sentence import Sentence
from rolecast.formats import conllu, table_signs, ud
from rolecast.formats.files import suffix_of

Lines = Annotated[bool, typer.Option("--lines", help="Take each line, or each cell of a table, as one sentence.")]
Row = tuple[object, ...]
Written = TypeVar("Written")


@app.command()
def read(
    files: Annotated[list[str], typer.Argument(help="Text, HTML, .docx, a table or CoNLL-U; - for standard input.")],
    output: Output = None,
    format: Annotated[
        str | None, typer.Option("--format", help="table (default on a terminal), tsv, csv, jsonl, conllu or ud.")
    ] = None,
    incremental: Annotated[
        bool, typer.Option("--incremental", help="A row per word, with surprisal given the event's left part.")
    ] = False,
    lines: Lines = False,
    column: Column = None,
    skip_bad: SkipBad = False,
    model: Model = None,
    encoding: Encoding = "utf-8",
    signature: Signature = False,
) -> None:
    """Find who did what to whom, and how typical each participant is."""
    from rolecast import reading

    format = format.lower() if format else "conllu" if output and suffix_of(output) == ".conllu" else None
    if format not in (None, "conllu", "ud", *FORMATS):
        raise InputError(f"unknown format {format!r}; use {', '.join(FORMATS)}, conllu or ud")
    if format not in ("conllu", "ud"):
        format = choose_format(output, format)
    elif incremental or signature:
        raise InputError(f"--incremental and --signature go with scores; use another --format than {format}")
    signed = {"signature": models.signature(("reader", "events"), model)} if signature else {}
    from_table = column is not None or any(map(table_signs.is_table, files))

    def sentences(written: Callable[[Sentence], Written]) -> Iterator[Written]:
        with skipping(skip_bad) as on_error:
            found = reading.read_files(files, written, model, encoding, on_error, lines, column)
            yield from counted(found, "sentences read")

    if format in ("conllu", "ud"):
        with open_output(output, files) as stream:
            stream.writelines(ud.documents(sentences(reading.whole)) if format == "ud" else sentences(conllu.dumps))
    elif format == "jsonl" and not incremental:
        with open_output(output, files) as stream:
            stream.writelines(json.dumps(record | signed) + "\n" for record in sentences(reading.record))
    else:
        found = reading.word_rows(sentences(reading.forms_of), model) if incremental else sentences(reading.event_rows)
        own_columns = reading.WORD_COLUMNS if incremental else reading.EVENT_COLUMNS
        columns = [*own_columns, *["line"] * from_table, *signed]  # `line` leads back to a table's row
        rows = _numbered(found, from_table, tuple(signed.values()))
        if format == "table" and not incremental:  # to fit a terminal
            shown = itemgetter(*(n for n, name in enumerate(columns) if name not in ("verb_index", "sense", "index")))
            rows, columns = map(shown, rows), shown(columns)
        write_cells(rows, columns, output, format, files)


def _numbered(found: Iterator[tuple[int, list[Row]]], with_line: bool, signature: Row) -> Iterator[Row]:
    for number, (line, rows) in enumerate(found):
        opening, ending = (number,), (line,) * with_line + signature
        yield from [opening + row + ending for row in rows]
