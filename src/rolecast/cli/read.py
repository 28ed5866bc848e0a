"""`read`."""

import json
from collections.abc import Iterator
from operator import itemgetter
from typing import Annotated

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
    source_line = {"line": 0} if from_table else {}  # of the sentence being written, to lead back to its row

    def sentences() -> Iterator[Sentence]:
        with skipping(skip_bad) as on_error:
            found = (one for file in files for one in reading.read_file(file, model, encoding, on_error, lines, column))
            for sentence in counted(found, "sentences read"):
                source_line.update({"line": sentence.line} if from_table else {})
                yield sentence

    if format in ("conllu", "ud"):
        with open_output(output, files) as stream:
            stream.writelines(ud.documents(sentences()) if format == "ud" else map(conllu.dumps, sentences()))
    elif format == "jsonl" and not incremental:
        with open_output(output, files) as stream:
            stream.writelines(json.dumps(reading.record(sentence) | signed) + "\n" for sentence in sentences())
    else:
        rows = reading.word_rows(sentences(), model) if incremental else reading.event_rows(sentences())
        columns = [*(reading.WORD_COLUMNS if incremental else reading.EVENT_COLUMNS), *source_line, *signed]
        if source_line or signed:
            rows = ((*row, *source_line.values(), *signed.values()) for row in rows)
        if format == "table" and not incremental:  # to fit a terminal
            shown = itemgetter(*(n for n, name in enumerate(columns) if name not in ("verb_index", "sense", "index")))
            rows, columns = map(shown, rows), shown(columns)
        write_cells(rows, columns, output, format, files)
