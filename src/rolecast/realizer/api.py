"""`form` and `say`."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, cast, overload

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.core.form import LogicalForm
from rolecast.core.sentence import Sentence
from rolecast.formats.files import StrPath, name_of
from rolecast.realizer import abstraction, event_table, sources
from rolecast.realizer.candidates import THAT_MODES
from rolecast.realizer.realizer import Realization, Realizer, check_options

if TYPE_CHECKING:
    import pandas as pd

    from rolecast.reader.passages import Passage

Entries = Mapping[str, Mapping[str, str]]
Forms = str | os.PathLike[str] | LogicalForm | Iterable[LogicalForm]
_THAT_CELLS = dict.fromkeys(("yes", "true", "1", "1.0", "that"), "always") | dict.fromkeys(
    ("no", "false", "0", "0.0"), "never"
)


def form(source: str | os.PathLike[str] | Iterable[Sentence], model: StrPath | None = None) -> list[LogicalForm]:
    """A logical form for each sentence of a text, of a file (given as a Path), or of what `read` returned."""
    if isinstance(source, os.PathLike):
        return list(forms_of_file(source, model))
    if isinstance(source, str):
        from rolecast.reader.reader import Reader

        source = Reader.load(model).read(source)
    return [abstraction.abstract(sentence)[0] for sentence in source]


def _is_parsed(unit: object) -> bool:
    if not isinstance(unit, Sentence):
        return False
    return all(t.xpos and t.deprel and t.head is not None and (t.lemma or t.deprel == "goeswith") for t in unit.tokens)


def forms_of_file(
    path: StrPath,
    model: StrPath | None = None,
    encoding: str = "utf-8",
    on_error: Callable[[InputError], None] | None = None,
) -> Iterator[LogicalForm]:
    from rolecast.reader import api
    from rolecast.reader.reader import Reader

    load = cache(lambda: Reader.load(model))  # whole trees need no reader
    units: Iterator[Passage | Sentence] = api.units(path, encoding, on_error)
    for parsed, group in groupby(units, key=_is_parsed):
        for sentence in cast(Iterator[Sentence], group) if parsed else api.analysed(load(), group):
            try:
                yield abstraction.abstract(sentence, name_of(path))[0]
            except InputError as error:
                if on_error is None:
                    raise
                on_error(error)


@overload
def say(
    source: pd.DataFrame,
    n: int = ...,
    that: str = ...,
    *,
    lexicon: Entries | StrPath | None = ...,
    explain: bool = ...,
    model: StrPath | None = ...,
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
) -> list[Realization]: ...
def say(
    source: pd.DataFrame | Forms,
    n: int = 1,
    that: str = "auto",
    *,
    lexicon: Entries | StrPath | None = None,
    explain: bool = False,
    model: StrPath | None = None,
) -> pd.DataFrame | list[Realization]:
    """A Realization for each form: PENMAN or HLDS text, a file given as a Path, or LogicalForms.

    A DataFrame of events comes back with the columns `text`, `tokens`, `score`, `alternatives` and `fallback` added.
    `lexicon` is a table's path, or entries such as `{"wug": {"plural": "wuggen"}}`.
    """
    check_options(n, that)
    realizer = Realizer(model, sources.lexicon(lexicon) if isinstance(lexicon, str | os.PathLike) else lexicon)
    if isinstance(source, os.PathLike):
        loaded = sources.load(source)
        if isinstance(loaded, Iterator):
            return list(say_forms(realizer, loaded, n, that, explain))
        return list(say_events(realizer, loaded, n, that, explain))
    if hasattr(source, "columns"):  # a DataFrame, told without importing pandas
        frame = cast("pd.DataFrame", source)
        return with_results(frame, list(map(record, say_events(realizer, frame, n, that, explain))), columns(explain))
    forms = sources.loads(source) if isinstance(source, str) else source
    return list(say_forms(realizer, [forms] if isinstance(forms, LogicalForm) else forms, n, that, explain))


def say_forms(realizer: Realizer, forms: Iterable[object], n: int, that: str, explain: bool) -> Iterator[Realization]:
    for one in forms:
        if not isinstance(one, LogicalForm):
            raise InputError(f"expected logical forms, not {type(one).__name__}; for sentences, call `form` first")
        result = realizer.say(one, n, that, explain)
        if result.fallback:
            warnings.warn(
                str(one.error("said in part by a fallback, so check the sentence")), RolecastWarning, stacklevel=2
            )
        yield result


def say_events(realizer: Realizer, frame: pd.DataFrame, n: int, that: str, explain: bool) -> Iterator[Realization]:
    for source, line, row in sources.events(frame):
        mode = row.get("that", that).lower()
        mode = _THAT_CELLS.get(mode, mode)
        if mode not in THAT_MODES:
            raise InputError(f"`that` must be auto, always (or yes) or never (or no), not {mode[:40]!r}", source, line)
        event, order = event_table.form(row, realizer.grammar.lexicon, source, line)
        yield realizer.say(event, n, mode, explain, order)


def columns(explain: bool) -> list[str]:
    return ["text", "tokens", "score", "alternatives", "fallback", *["explanation"] * explain]


def record(result: Realization) -> dict[str, object]:
    return vars(result) | {"alternatives": [alternative._asdict() for alternative in result.alternatives]}


def with_results(frame: pd.DataFrame, records: list[dict[str, object]], names: list[str]) -> pd.DataFrame:
    """A copy with a column for each name, which gets a suffix if the table has it already."""
    from rolecast.events.columns import extended  # pandas is slow to import

    return extended(frame, {name: [one[name] for one in records] for name in names})
