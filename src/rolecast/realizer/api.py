"""`form` and `say`."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, TypeVar, cast, overload

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.core.form import LogicalForm
from rolecast.core.progress import counted
from rolecast.core.sentence import Sentence
from rolecast.core.sharing import in_processes
from rolecast.formats.files import StrPath, name_of
from rolecast.realizer import abstraction, event_table, form_check, sources
from rolecast.realizer.candidates import THAT_MODES
from rolecast.realizer.realizer import Realization, Realizer, check_options

if TYPE_CHECKING:
    import pandas as pd

    from rolecast.reader.passages import Passage

Entries = Mapping[str, Mapping[str, str]]
Forms = str | os.PathLike[str] | LogicalForm | Iterable[LogicalForm]
_THAT_CELLS = dict.fromkeys((*event_table.YES, "that"), "always") | dict.fromkeys(event_table.NO, "never")
_SHARED_SENTENCES, _SHARED_FORMS, _SHARED_ROWS = 20, 50, 1000  # for a process to take at a time

Result = TypeVar("Result")


def form(source: str | os.PathLike[str] | Iterable[Sentence], model: StrPath | None = None) -> list[LogicalForm]:
    """Make a logical form of each sentence, for `say` to say again.

    Args:
        source: A text, a text or CoNLL-U file given as a Path, or the sentences that `read` returned.
        model: A folder of your own models. The built-in ones are used for any that it lacks.

    Returns:
        A LogicalForm for each sentence: its `nodes` by variable, and the variable at the `top`.

    Example:
        >>> import rolecast
        >>> (one,) = rolecast.form("The dogs barked.")
        >>> [(node.concept, dict(node.features)) for node in one.nodes.values()]
        [('bark', {'tense': 'past'}), ('dog', {'num': 'pl', 'det': 'def'})]
    """
    if isinstance(source, os.PathLike):
        return list(forms_of_file(source, model))
    if isinstance(source, str):
        from rolecast.reader.reader import Reader

        source = Reader.load(model).without_events().read(source)
    realizer = Realizer(model)
    return [form_check.checked_form(sentence, realizer) for sentence in source]


def _is_parsed(unit: object) -> bool:
    if not isinstance(unit, Sentence):
        return False
    return all(t.xpos and t.deprel and t.head is not None and (t.lemma or t.deprel == "goeswith") for t in unit.tokens)


def forms_of_file(
    path: StrPath,
    model: StrPath | None = None,
    encoding: str = "utf-8",
    on_error: Callable[[InputError], None] | None = None,
    column: str | None = None,
) -> Iterator[LogicalForm]:
    from rolecast.reader import api
    from rolecast.reader.reader import Reader

    units: Iterator[Passage | Sentence] = api.units(path, encoding, on_error, column=column)
    made = partial(_forms, model, name_of(path))
    forms: Iterator[LogicalForm | InputError]
    for parsed, group in groupby(units, key=_is_parsed):
        if parsed:  # whole trees need no reader
            forms = (_or_error(_abstracted, cast(Sentence, sentence), name_of(path)) for sentence in group)
        else:
            forms = in_processes(made, api.analysed(Reader.load(model).without_events(), group), _SHARED_SENTENCES)
        yield from _without_errors(forms, on_error)


def _abstracted(sentence: Sentence, name: str) -> LogicalForm:
    return abstraction.abstract(sentence, name)[0]


def _forms(model: StrPath | None, name: str, sentences: Iterable[Sentence]) -> Iterator[LogicalForm | InputError]:
    realizer = Realizer(model)
    return (_or_error(form_check.checked_form, sentence, realizer, name) for sentence in sentences)


def _or_error(work: Callable[..., Result], *arguments: object) -> Result | InputError:
    """Only the process that reports errors knows whether to go on past one."""
    try:
        return work(*arguments)
    except InputError as error:
        return error


def _without_errors(
    results: Iterable[Result | InputError], on_error: sources.OnError, *in_its_place: Result
) -> Iterator[Result]:
    for result in results:
        if not isinstance(result, InputError):
            yield result
        elif on_error is None:
            raise result
        else:
            on_error(result)
            yield from in_its_place


@overload
def say(
    source: pd.DataFrame,
    n: int = ...,
    that: str = ...,
    *,
    lexicon: Entries | StrPath | None = ...,
    explain: bool = ...,
    model: StrPath | None = ...,
    locale: str | None = ...,
    skip_bad: bool = ...,
) -> pd.DataFrame: ...
@overload
def say(
    source: Forms,
    n: int = ...,
    that: str = ...,
    *,
    lexicon: Entries | StrPath | None = ...,
    explain: bool = ...,
    model: StrPath | None = ...,
    locale: str | None = ...,
    skip_bad: bool = ...,
) -> list[Realization]: ...
def say(
    source: pd.DataFrame | Forms,
    n: int = 1,
    that: str = "auto",
    *,
    lexicon: Entries | StrPath | None = None,
    explain: bool = False,
    model: StrPath | None = None,
    locale: str | None = None,
    skip_bad: bool = False,
) -> pd.DataFrame | list[Realization]:
    """Turn logical forms, or a table of events, into sentences.

    Args:
        source: PENMAN or HLDS text, a file given as a Path, what `form` returned, or a DataFrame with a row per event.
        n: How many sentences to give for each form, up to 100.
        that: "auto", "always" or "never", for each optional *that*.
        lexicon: Your own irregular words: a table's path, or entries such as `{"wug": {"plural": "wuggen"}}`.
        explain: Also give the features that most separate the top two sentences.
        model: A folder of your own models. The built-in ones are used for any that it lacks.
        locale: Write figures, dates and lists as this variety of English does, such as "en_GB".
        skip_bad: Warn of a bad form and leave it out, in place of raising InputError. A bad row gets an empty text.

    Returns:
        A Realization for each form. A DataFrame comes back with the columns `text`, `tokens`, `score`,
        `alternatives`, `fallback` and `faithful` added.

    Example:
        >>> import pandas as pd, rolecast
        >>> rolecast.say("(w / want-01 :ARG0 (b / boy :det def) :ARG1 (g / go-02 :ARG0 b))")[0].text
        'The boy wants to go.'
        >>> rolecast.say(pd.DataFrame({"agent": ["chef"], "verb": ["did not cut"], "patient": ["bread"]}))["text"][0]
        'The chef did not cut the bread.'
    """
    check_options(n, that)
    realizer = Realizer(model, sources.lexicon(lexicon) if isinstance(lexicon, str | os.PathLike) else lexicon, locale)
    on_error = _warn_of_skip if skip_bad else None
    if isinstance(source, os.PathLike):
        loaded = sources.load(source, on_error=on_error)
        if isinstance(loaded, Iterator):
            return list(say_forms(realizer, loaded, n, that, explain, on_error))
        return list(say_events(realizer, loaded, n, that, explain, on_error))
    if hasattr(source, "columns"):  # a DataFrame, told without importing pandas
        frame = cast("pd.DataFrame", source)
        said = say_events(realizer, frame, n, that, explain, on_error)
        return with_results(frame, list(map(record, said)), columns(explain))
    forms = sources.loads(source, on_error=on_error) if isinstance(source, str) else source
    return list(say_forms(realizer, [forms] if isinstance(forms, LogicalForm) else forms, n, that, explain, on_error))


def _warn_of_skip(error: InputError) -> None:
    warnings.warn(f"skipped {error}", RolecastWarning, stacklevel=2)


def say_forms(
    realizer: Realizer, forms: Iterable[object], n: int, that: str, explain: bool, on_error: sources.OnError = None
) -> Iterator[Realization]:
    """With `on_error`, a bad form is reported to it and left out. `forms` may hold the errors of unreadable ones."""
    said = in_processes(partial(_say_forms, realizer, n, that, explain), forms, _SHARED_FORMS)
    return _without_errors(counted(said, "forms said"), on_error)


def _say_forms(
    realizer: Realizer, n: int, that: str, explain: bool, forms: Iterable[object]
) -> Iterator[Realization | InputError]:
    for one in forms:
        if isinstance(one, InputError):
            yield one
            continue
        if not isinstance(one, LogicalForm):
            raise InputError(f"expected logical forms, not {type(one).__name__}; for sentences, call `form` first")
        result = _or_error(realizer.say, one, n, that, explain)
        if isinstance(result, Realization) and result.fallback:
            cause = "said in part by a fallback, so check the sentence"
            warnings.warn(str(one.error(cause)), RolecastWarning, stacklevel=2)
        yield result


def say_events(
    realizer: Realizer, frame: pd.DataFrame, n: int, that: str, explain: bool, on_error: sources.OnError = None
) -> Iterator[Realization]:
    """One for each row. With `on_error`, a bad row is reported to it and gets an empty text."""
    said = in_processes(partial(_say_rows, realizer, n, that, explain), sources.events(frame), _SHARED_ROWS)
    unsaid = Realization("", [], 0.0, [], False, faithful=False)
    return _without_errors(counted(said, "rows said", len(frame)), on_error, unsaid)


def _say_rows(
    realizer: Realizer, n: int, that: str, explain: bool, rows: Iterable[tuple[str, int | None, dict[str, str]]]
) -> Iterator[Realization | InputError]:
    def said(source: str, line: int | None, row: dict[str, str]) -> Realization:
        mode = row.get("that", that).lower()
        mode = _THAT_CELLS.get(mode, mode)
        if mode not in THAT_MODES:
            raise InputError(f"`that` must be auto, always (or yes) or never (or no), not {mode[:40]!r}", source, line)
        event, order = event_table.form(row, realizer.grammar.lexicon, source, line)
        return realizer.say(event, n, mode, explain, order)

    return (_or_error(said, *row) for row in rows)


def columns(explain: bool) -> list[str]:
    return ["text", "tokens", "score", "alternatives", "fallback", *["explanation"] * explain, "faithful"]


def record(result: Realization) -> dict[str, object]:
    return vars(result) | {"alternatives": [alternative._asdict() for alternative in result.alternatives]}


def with_results(frame: pd.DataFrame, records: list[dict[str, object]], names: list[str]) -> pd.DataFrame:
    """A copy with a column for each name, which gets a suffix if the table has it already."""
    from rolecast.events.columns import extended  # pandas is slow to import

    return extended(frame, {name: [one[name] for one in records] for name in names})
