"""`form`, `say`, `train ranker` and `eval say`."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Annotated, Any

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
from rolecast.cli.output import check_table, open_output, report, write_rows, write_table
from rolecast.core.errors import InputError, RolecastWarning
from rolecast.core.progress import counted

Grammar = Annotated[Path | None, typer.Option("--grammar", help="Use this OpenCCG grammar: a folder or a .ccg file.")]
Lm = Annotated[Path | None, typer.Option("--lm", help="With --grammar: rank by this ARPA language model.")]
Record = dict[str, Any]


def _refuse(reason: str, **options: object) -> None:
    for name, given in options.items():
        if given:
            raise InputError(f"--{name} {reason}")


@app.command()
def form(
    file: Annotated[str, typer.Argument(help="Text, a table or CoNLL-U, or -.")],
    column: Column = None,
    output: Output = None,
    format: Annotated[str | None, typer.Option(help="penman, or hlds (the default for -o FILE.xml).")] = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
    skip_bad: SkipBad = False,
) -> None:
    """Write a logical form for each sentence."""
    from rolecast.formats import penman
    from rolecast.formats.files import suffix_of
    from rolecast.realizer import api, hlds

    notation = (format or ("hlds" if output and suffix_of(output) == ".xml" else "penman")).lower()
    if notation not in ("penman", "hlds"):
        raise InputError(f"unknown format {format!r}; use penman or hlds")
    with skipping(skip_bad) as on_error, open_output(output, [file]) as stream:
        forms = api.forms_of_file(file, model, encoding, on_error, column)
        forms = counted(forms, "forms made")
        stream.writelines(hlds.document(forms) if notation == "hlds" else (penman.dumps(one) + "\n\n" for one in forms))


def _ranked(record: Record) -> Iterator[Record]:
    """A row for each sentence of a form, for the formats that have no nested lists."""
    reasons = "; ".join(f"{name} {share:+.2f}" for name, share in (record.get("explanation") or {}).items())
    yield record | {"rank": 1, "explanation": reasons}
    for rank, alternative in enumerate(record["alternatives"], 2):  # only the best is vouched for
        yield record | alternative | {"rank": rank, "explanation": "", "faithful": None}


def _counting(on_error: Callable[[InputError], None], numbers: Iterator[int]) -> Callable[[InputError], None]:
    def skip(error: InputError) -> None:
        next(numbers)
        on_error(error)

    return skip


def _in_place(errors: list[InputError], forms: Iterator[object]) -> Iterator[object]:
    """The forms, with the errors that reading adds to the list among them. Forms are read before their turn comes."""
    for one in forms:
        yield from [*errors, one]
        errors.clear()
    yield from errors


def _lines(rows: Iterable[Record]) -> Iterator[str]:
    """The sentences alone. They have no column for `faithful`, so a warning takes its place."""
    doubtful = []
    for number, row in enumerate(rows, 1):
        yield row["text"] + "\n"
        if row["text"] and row.get("faithful") is False:
            doubtful.append(str(number))
    if doubtful:
        listed = ", ".join(doubtful[:10]) + (f" and {len(doubtful) - 10} more" if len(doubtful) > 10 else "")
        cause = "may be understood otherwise than the form means; check by eye"
        warnings.warn(f"line{'s' * (len(doubtful) > 1)} {listed} of the output {cause}", RolecastWarning, stacklevel=1)


@app.command()
def say(
    file: Annotated[str, typer.Argument(help="PENMAN, HLDS XML or a table of events, or -.")],
    n: Annotated[int, typer.Option("-n", "--n-best", min=1, help="List this many sentences for each form.")] = 1,
    that: Annotated[str, typer.Option(help='Optional "that": auto, always or never.')] = "auto",
    explain: Annotated[bool, typer.Option("--explain", help="Show the features that separate the top two.")] = False,
    lexicon: Annotated[Path | None, typer.Option(help="A table of irregular forms: lemma, plural, past, …")] = None,
    grammar: Grammar = None,
    lm: Lm = None,
    time_limit: Annotated[float, typer.Option(min=0, help="With --grammar: the seconds allowed for a form.")] = 10.0,
    output: Output = None,
    format: Annotated[
        str | None, typer.Option(help="table (default on a terminal), tsv, csv, jsonl, or text for sentences alone.")
    ] = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
    signature: Signature = False,
    locale: Annotated[str | None, typer.Option(help="Write figures, dates and lists as en_US, en_GB, … does.")] = None,
    skip_bad: Annotated[bool, typer.Option("--skip-bad", help="Go on past a bad form or row, and count them.")] = False,
) -> None:
    """Turn logical forms, or a table of events, into ranked sentences."""
    plain = (format or "").lower() == "text" or (not format and output is not None and output.suffix == ".txt")
    _refuse("needs a --format with columns", signature=signature and plain)
    inputs = [file, lexicon, lm, grammar]
    chosen = check_table(output, "tsv" if plain else format, inputs)
    frame = None
    records: Iterable[Record]
    with skipping(skip_bad) as on_error:
        if grammar:
            from rolecast.ccg import api as ccg

            unused = {"that": that != "auto", "lexicon": lexicon, "locale": locale}
            _refuse("does not go with --grammar", **unused, **{"skip-bad": skip_bad})
            records = ccg.say(
                file, grammar, lm, model, n, time_limit, explain=explain, signature=signature, encoding=encoding
            )
            columns = ["text", "tokens", "score", "alternatives", "complete", *["explanation"] * explain]
            columns += ["signature"] * signature
            records = (record | {"form": number} for number, record in enumerate(records, 1))
        else:
            from rolecast.realizer import api, sources
            from rolecast.realizer.realizer import Realizer, check_options

            _refuse("needs --grammar; `train lm --from-arpa` makes a model for --model", lm=lm)
            check_options(n, that)
            numbers = count(1)  # a form that is skipped uses up its number
            on_bad_form = _counting(on_error, numbers) if on_error else None
            unreadable: list[InputError] = []
            source = sources.load(file, encoding, unreadable.append if on_error else None)
            realizer = Realizer(model, sources.lexicon(lexicon, encoding) if lexicon else None, locale)
            if isinstance(source, Iterator):
                results = api.say_forms(realizer, _in_place(unreadable, source), n, that, explain, on_bad_form)
            else:
                frame, results = source, api.say_events(realizer, source, n, that, explain, on_error)
            records, columns = (api.record(one) | {"form": next(numbers)} for one in results), api.columns(explain)
            if signature:
                parts = ("realizer", "ranker", "that", "relative", "lm", "reader")
                settings = {"that": that, "lexicon": "yes" if lexicon else "no"} | (
                    {"locale": locale} if locale else {}
                )
                signed = {"signature": models.signature(parts, model, **settings)}
                records, columns = (record | signed for record in records), [*columns, *signed]

        rows = iter(records)
        if chosen != "jsonl":
            rows = (row for record in records for row in _ranked(record))
            numbered = ["form", "rank"][frame is not None :] if n > 1 else []
            columns = numbered + [name for name in columns if name not in ("tokens", "alternatives")]
        if plain:
            with open_output(output, inputs) as stream:
                stream.writelines(_lines(rows))
        elif frame is None:
            write_rows(rows, columns, output, format, inputs)
        else:
            listed: list[Record] = list(rows)
            table = api.with_results(frame.iloc[[row["form"] - 1 for row in listed]], listed, columns)
            write_table(table, output, format, inputs)


@train_app.command("ranker")
def train_ranker(
    output: ModelFolder,
    treebanks: Annotated[Path | None, typer.Option(help="The folder with ewt-train and gum-train.")] = None,
    corpus: Annotated[Path | None, typer.Option(help="A folder that `corpus build` wrote.")] = None,
    words: Annotated[int, typer.Option(min=0, help="Learn word order from this many words of the corpus.")] = 2_000_000,
    grammar: Grammar = None,
    testbed: Annotated[Path | None, typer.Option(help="With --grammar: learn from this testbed.")] = None,
    folds: Annotated[int, typer.Option(min=0, help="With --grammar: also cross-validate in this many folds.")] = 0,
    lm: Lm = None,
    encoding: Annotated[str, typer.Option(help="The text encoding of --lm.")] = "utf-8",
    model: Model = None,
    seed: Seed = 0,
) -> None:
    """Train the realizer and its global ranker; or, with --grammar, a ranker for a CCG grammar."""
    if grammar:
        from rolecast.ccg import api as ccg

        _refuse("does not go with --grammar", treebanks=treebanks, corpus=corpus)
        report(ccg.train_ranker(grammar, output, testbed, lm, folds, seed, model, encoding=encoding))
        return
    _refuse("needs --grammar", testbed=testbed, folds=folds, lm=lm)
    if treebanks is None:
        raise InputError("give --treebanks DIR, or --grammar DIR for a CCG grammar")
    from rolecast.training.realizer import recipe

    recipe.train(treebanks, corpus, output, model, words, seed)


@eval_app.command("say")
def eval_say(
    files: Annotated[list[str], typer.Argument(help="CoNLL-U or Penn Treebank .mrg files, measured as one set.")],
    output: Output = None,
    format: Format = None,
    model: Model = None,
    encoding: Encoding = "utf-8",
    seed: Seed = 0,
    grammar: Annotated[Path | None, typer.Option(help="Measure this grammar from `ccg extract` instead.")] = None,
) -> None:
    """Say each sentence again from its form: BLEU, speed and "that", for each ranker."""
    from rolecast.evaluation import ccg_say
    from rolecast.evaluation.say import evaluate

    check_table(output, format, [*files, grammar])
    measure = partial(ccg_say.evaluate, grammar=grammar) if grammar else evaluate
    write_table(measure(files, model=model, encoding=encoding, seed=seed), output, format, files)
