"""`rolecast ccg derive`, `extract`, `parse` and `test`."""

import gc
import logging
import os
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from rolecast import models
from rolecast.cli.app import app
from rolecast.cli.options import Column, Encoding, Format, Model, Output, Seed, Signature, SkipBad, skipping
from rolecast.cli.output import FORMATS, check_output, choose_format, open_output, report, write_cells, write_rows
from rolecast.core.errors import InputError, RolecastWarning
from rolecast.core.progress import counted
from rolecast.core.sharing import PerProcess
from rolecast.formats import lines
from rolecast.formats.files import name_of, suffix_of

ccg_app = typer.Typer(
    help="CCG: derive English, extract a grammar, parse with one, and test one.", no_args_is_help=True
)
app.add_typer(ccg_app, name="ccg")

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="The folder that holds grammar.xml, or a .ccg file.")]
TimeLimit = Annotated[float, typer.Option("--time-limit", min=0.001, help="Processor seconds for each search.")]
Written = TypeVar("Written")


def _sentences(text: str, encoding: str) -> Iterator[tuple[str, str | None, int | None]]:
    """Each sentence, with its file and line."""
    if text != "-" and not os.path.exists(text):
        yield text, None, None
        return
    for number, line in enumerate(lines.load(text, encoding), 1):
        if line.strip():
            yield " ".join(line.split()), name_of(text), number


@ccg_app.command()
def derive(
    files: Annotated[list[str], typer.Argument(help="Text, a table or CoNLL-U; - for standard input.")],
    output: Output = None,
    format: Annotated[
        str | None,
        typer.Option(
            "--format", help="auto (CCGbank's), table (drawn; default on a terminal), svg, tsv, csv or jsonl."
        ),
    ] = None,
    by_line: Annotated[bool, typer.Option("--lines", help="Take each line as exactly one sentence.")] = False,
    column: Column = None,
    skip_bad: SkipBad = False,
    model: Model = None,
    encoding: Encoding = "utf-8",
    signature: Signature = False,
) -> None:
    """Give each sentence a derivation in CCGbank's style."""
    from rolecast.categorial.bank import auto
    from rolecast.categorial.bank.constituent import Derived
    from rolecast.ccg import deriving, drawing

    chosen = (format or suffix_of(output or "")[1:]).lower()
    if format and chosen not in ("auto", "svg", *FORMATS):
        raise InputError(f"unknown format {format!r}; use auto, svg, {', '.join(FORMATS)}")
    chosen = chosen if chosen in ("auto", "svg") else choose_format(output, format)
    if signature and chosen in ("svg", "table"):
        raise InputError("--signature does not go with a drawing; use another --format")
    signed = {"signature": models.signature(("reader",), model)} if signature else {}

    def derived(written: Callable[[Derived], Written]) -> Iterator[Written]:
        with skipping(skip_bad) as on_error:
            found = deriving.derive_files(files, written, model, encoding, on_error, by_line, column)
            yield from counted(found, "sentences derived")

    if chosen not in ("auto", "svg", "table"):
        rows = (
            (n, *row, *signed.values())
            for n, of_sentence in enumerate(derived(deriving.word_rows))
            for row in of_sentence
        )
        write_cells(rows, ["sentence", *deriving.COLUMNS, *signed], output, chosen, files)
        return
    with open_output(output, files) as stream:
        if chosen == "svg":
            stream.write(drawing.svg(derived(deriving.figure)))
        elif chosen == "auto":
            numbered = enumerate(derived(auto.named_line), 1)
            stream.writelines(auto.with_header(*each, number, *signed.values()) for number, each in numbered)
        else:
            stream.writelines(drawing.text(each) + "\n\n" for each in derived(deriving.figure))


@ccg_app.command()
def extract(
    derivations: Annotated[list[str], typer.Argument(help="Files in CCGbank's .auto format, or folders of them.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write, for --grammar.")],
    encoding: Encoding = "utf-8",
    seed: Seed = 0,
) -> None:
    """Make a grammar in OpenCCG's XML from derivations, with a hypertagger and a testbed."""
    from rolecast.ccg import extracting

    report(extracting.extract(derivations, output, encoding=encoding, seed=seed))


@ccg_app.command()
def parse(
    folder: Folder,
    text: Annotated[str, typer.Argument(help="A sentence, or a file with one on each line.")] = "-",
    features: Annotated[bool, typer.Option("--features", help="Show features and slash modes.")] = False,
    time_limit: TimeLimit = 10.0,
    encoding: Encoding = "utf-8",
    format: Annotated[
        str | None, typer.Option("--format", help="table (drawn; default on a terminal), svg, xml, tsv, csv or jsonl.")
    ] = None,
    output: Output = None,
) -> None:
    """Parse sentences into derivations and logical forms."""
    from rolecast.ccg import drawing, parser
    from rolecast.ccg.grammar import Grammar
    from rolecast.formats import hlds

    chosen = (format or suffix_of(output or "")[1:]).lower()
    chosen = chosen if chosen in ("svg", "xml") else choose_format(output, format)
    grammar = Grammar(folder)
    types, inputs = grammar.types, [*grammar.files, text if text == "-" or os.path.exists(text) else None]
    check_output(output, inputs)

    def parses() -> Iterator[tuple[str, int, parser.Parse]]:
        for sentence, source, line in counted(_sentences(text, encoding), "sentences parsed"):
            try:
                found = parser.parse(grammar, sentence, time_limit)
            except InputError as error:
                raise InputError(str(error), source, line) from None
            if not found:
                warnings.warn(f"no parse for {sentence!r}", RolecastWarning, stacklevel=1)
            yield from ((sentence, number, each) for number, each in enumerate(found, 1))

    if chosen not in ("table", "svg", "xml"):
        write_rows((drawing.row(grammar, *each, features) for each in parses()), drawing.COLUMNS, output, chosen)
        return
    with open_output(output) as stream:
        if chosen == "svg":
            stream.write(drawing.svg(drawing.figure(each.derivation, types, features) for _, _, each in parses()))
        elif chosen == "xml":
            forms = [hlds.dumps(*grammar.write_form(each.form)) for _, _, each in parses() if each.form]
            stream.writelines(["<xml>\n", *forms, "</xml>\n"])
        else:
            for _, _, each in parses():
                form = drawing.term(grammar.write_form(each.form)[0])
                stream.write(f"{drawing.text(drawing.figure(each.derivation, types, features))}\n\n{form}\n\n")


@ccg_app.command()
def test(
    folder: Folder,
    testbed: Annotated[Path | None, typer.Option("--testbed", help="Another file than DIR/testbed.xml.")] = None,
    time_limit: TimeLimit = 10.0,
    format: Format = None,
    output: Output = None,
) -> None:
    """Parse and realize a grammar's testbed. Exits 1 if an item that is not marked `known` fails."""
    from rolecast.ccg import testbed as tests
    from rolecast.ccg.grammar import Grammar

    gc.set_threshold(1_000_000)  # the rules remember nearly all that they make, so there is little to collect
    grammar = PerProcess(Grammar, folder)
    items = tests.load(grammar.value, testbed)
    failures: list[object] = []

    def rows() -> Iterator[dict[str, object]]:
        for row in tests.run(grammar, items, time_limit):
            failures.extend([] if row["passed"] else [row["known"]])
            yield row

    write_rows(rows(), tests.COLUMNS, output, format, inputs=[*grammar.value.files, items[0].source])
    passed, known = len(items) - len(failures), failures.count(True)
    logging.getLogger(__name__).info("%d passed, %d failed, %d known to fail", passed, len(failures) - known, known)
    if len(failures) > known:
        raise typer.Exit(1)
