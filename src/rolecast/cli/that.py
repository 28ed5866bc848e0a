"""`that`, `train that`, `train lm` and `eval that`."""

import logging
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from rolecast import models
from rolecast.cli.app import app, eval_app, train_app
from rolecast.cli.options import (
    Column,
    Encoding,
    Format,
    Model,
    ModelFolder,
    Output,
    Seed,
    Signature,
    SkipBad,
    skipping,
)
from rolecast.cli.output import check_output, check_table, choose_format, open_output, report, write_rows, write_table
from rolecast.core.errors import InputError
from rolecast.formats import plots

Shards = Annotated[list[int] | None, typer.Option(min=1, help="Take only this many shards; repeat it for each corpus.")]
Relative = Annotated[bool, typer.Option("--relative", help='Take relative clauses: "the book (that) I read".')]
Lm = Annotated[str | None, typer.Option("--lm", help="Measure density with this causal model, such as gpt2.")]
_SOURCES = "Text, transcripts, tables, CoNLL-U, .mrg trees or .auto derivations; folders of them; a corpus; or -."


@app.command()
def that(
    files: Annotated[list[str], typer.Argument(help=_SOURCES)],
    relative: Annotated[
        bool, typer.Option("--relative", help='Also list relatives: "the book (that) I read".')
    ] = False,
    column: Column = None,
    lm: Lm = None,
    summary: Annotated[bool, typer.Option("--summary", help="Give rates by construction and verb.")] = False,
    plot: Annotated[Path | None, typer.Option(help="Also plot the rate against density: .png, .svg or .pdf.")] = None,
    suggest: Annotated[bool, typer.Option("--suggest", help="List departures from a confident prediction.")] = False,
    fix: Annotated[bool, typer.Option("--fix", help="Write the text with those places changed.")] = False,
    confidence: Annotated[float, typer.Option(min=0.5, max=1, help="How sure --suggest and --fix must be.")] = 0.9,
    output: Output = None,
    format: Format = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
    skip_bad: SkipBad = False,
    signature: Signature = False,
) -> None:
    """List complement clauses, with the probability that a writer would say "that"."""
    from rolecast.that_choice import api, edits, table
    from rolecast.that_choice.sources import Search

    if suggest + fix + bool(summary or plot) > 1:
        raise InputError("--suggest and --fix go neither together nor with --summary or --plot")
    if signature and (suggest or fix):
        raise InputError("--signature is for the table of clauses, not for --suggest or --fix")
    if (relative or lm) and (suggest or fix):
        raise InputError("--relative and --lm are for the table of clauses, not for --suggest or --fix")
    check_output(output, files)
    if fix:
        if len(files) > 1 or format or column:
            raise InputError("--fix takes one text file and no --format or --column")
        fixed, made = edits.fix_file(files[0], model, encoding, confidence)
        with open_output(output, files) as stream:
            stream.buffer.write(fixed)  # type: ignore[attr-defined]
        _list(made)
        return
    chosen = choose_format(output, format)
    plots.check(plot, output)
    check_output(plot, files)
    with ExitStack() as held:
        with skipping(skip_bad) as on_error:
            search = Search(model, encoding, on_error, relative, column, for_editing=suggest)
            if suggest:
                suggestions = edits.suggestions(api.scored(files, search), confidence)
                write_rows(suggestions, edits.SUGGESTION, output, format, files)
                return
            columns, rows = held.enter_context(api.tabulated(files, search, lm))
        if summary or plot:
            from rolecast.that_choice import study  # pandas is slow to import

            studied = study.frame(rows())
        if plot:
            study.plot(studied, plot)
        parts, settings = ("that", *["relative"] * relative, "lm", "reader"), {"causal": lm} if lm else {}
        signed = {"signature": models.signature(parts, model, **settings)} if signature else {}
        if summary:
            write_table(study.summary(studied).assign(**signed), output, format, files)
            return
        if chosen == "table":  # forty columns can't be read on a screen
            columns = [
                "line",
                *["speaker"] * ("speaker" in columns),
                *table.MAIN[1:5],
                *["relativizer"] * relative,
                "sentence",
            ]
        write_rows((row | signed for row in rows()), [*columns, *signed], output, format, files)


def _list(edits: list[dict[str, object]]) -> None:
    """On standard error, since the text may be going to standard output."""
    log = logging.getLogger(__name__)
    for edit in edits:
        log.info("line %s: %r is now %r", edit["line"], edit["before"], edit["after"])
    log.info("%d edit%s made", len(edits), "" if len(edits) == 1 else "s")


@train_app.command("that")
def train_that(
    sources: Annotated[list[str], typer.Argument(help="Corpora, and any texts or trees in the style wanted.")],
    output: ModelFolder,
    adapt: Annotated[bool, typer.Option("--adapt", help="Adapt a trained chooser to these files; no corpus.")] = False,
    relative: Relative = False,
    shards: Shards = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
    seed: Seed = 0,
) -> None:
    """Adapt the chooser of "that" to a house style, or train one from a corpus."""
    from rolecast.that_choice import house_style
    from rolecast.training.that_choice import recipe

    if adapt and shards:
        raise InputError("--shards is for training from a corpus, not for --adapt")
    if adapt:
        report(house_style.adapt_that(sources, output, relative=relative, model=model, encoding=encoding, seed=seed))
    else:
        report(recipe.train_that(sources, output, model, encoding, seed, shards or (), relative))


@train_app.command("lm")
def train_lm(
    corpus: Annotated[list[Path] | None, typer.Argument(help="Folders that `corpus build` wrote.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="The model folder to write.")] = None,
    from_arpa: Annotated[Path | None, typer.Option(help="Take the word trigram from this file; no corpus.")] = None,
    to_arpa: Annotated[Path | None, typer.Option(help="Write word.arpa, class.arpa and tag.arpa here.")] = None,
    shards: Shards = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Estimate the word, class and tag trigram models, or exchange them as ARPA files."""
    from rolecast.training import lm

    if (corpus and from_arpa) or bool(corpus or from_arpa) != bool(output) or not (output or to_arpa):
        raise InputError("give CORPUS -o DIR, or --from-arpa FILE -o DIR, or --to-arpa DIR")
    if corpus and output:
        report({f"{kind} perplexity": value for kind, value in lm.train(corpus, output, shards or ()).items()})
    if from_arpa and output:
        lm.from_arpa(from_arpa, output, model, encoding)
    if to_arpa:
        lm.to_arpa(to_arpa, output or model)


@eval_app.command("that")
def eval_that(
    files: Annotated[list[str], typer.Argument(help=_SOURCES)],
    train: Annotated[
        list[str] | None, typer.Option(help="Adapt the default chooser and train the paper's on this; may repeat.")
    ] = None,
    finder: Annotated[bool, typer.Option("--finder", help="Also find the trees' clauses in their raw text.")] = False,
    relative: Relative = False,
    lm: Lm = None,
    output: Output = None,
    format: Format = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
    seed: Seed = 0,
) -> None:
    """The tables of Rajkumar & White (2011), for the paper's chooser and the default one."""
    from rolecast.evaluation.that import evaluate

    inputs = [*files, *(train or [])]
    check_table(output, format, inputs)
    frame = evaluate(
        files, train=train or (), finder=finder, relative=relative, lm=lm, model=model, encoding=encoding, seed=seed
    )
    write_table(frame, output, format, inputs)
