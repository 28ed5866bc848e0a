"""Finding complement clauses and predicting *that*."""

import json
import os
import tempfile
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import pandas as pd

from rolecast.core.errors import RolecastWarning
from rolecast.formats.files import StrPath, name_of
from rolecast.reader.api import OnError
from rolecast.that_choice import edits, sources, table
from rolecast.that_choice.chooser import Chooser

Source = str | os.PathLike[str] | Iterable[StrPath]
Rows = Callable[[], Iterator[dict[str, object]]]  # from the first, at each call

_ROWS_IN_MEMORY = 1 << 20  # bytes


def scored(
    source: Source, model: StrPath | None, encoding: str, on_error: OnError = None
) -> Iterator[tuple[str, table.Scored]]:
    """Each clause, with the name of its source."""
    chooser = Chooser.load(model)
    if isinstance(source, str):
        analyses = [("text", sources.loads(source, model))]
    else:
        paths = [source] if isinstance(source, os.PathLike) else source
        analyses = [(name_of(path), sources.load(path, model, encoding, on_error)) for path in paths]
    return ((name, one) for name, own in analyses for one in table.scored(own, chooser))


@contextmanager
def tabulated(clauses: Iterable[tuple[str, table.Scored]], chooser: Chooser) -> Iterator[tuple[list[str], Rows]]:
    """The columns and the rows. The last clause may bring a new column, so the rows wait in a temporary file."""
    names = dict.fromkeys(table.COLUMNS)
    limit = len(names) + table.MAX_METADATA
    with tempfile.SpooledTemporaryFile(_ROWS_IN_MEMORY, "w+", encoding="ascii") as waiting:
        for name, one in clauses:
            row = table.row(one, name, chooser)
            if len(names) <= limit:
                names |= dict.fromkeys(row)
            waiting.write(json.dumps(row) + "\n")
        if len(names) > limit:
            message = f"only the first {table.MAX_METADATA} kinds of metadata are kept"
            warnings.warn(message, RolecastWarning, stacklevel=4)

        def rows() -> Iterator[dict[str, object]]:
            waiting.seek(0)
            return map(json.loads, waiting)

        yield list(names)[:limit], rows


def that(source: Source, *, model: StrPath | None = None, encoding: str = "utf-8") -> pd.DataFrame:
    """A row for each complement clause, with `has_that`, `p_that`, its place and its predictors.

    A string is the text. A Path, or a list of paths, names text, CoNLL-U, Penn Treebank trees, CCGbank derivations,
    a folder of them, or a corpus.
    """
    with tabulated(scored(source, model, encoding), Chooser.load(model)) as (columns, rows):
        return pd.DataFrame(rows(), columns=columns)


def suggest_that(
    source: Source, *, confidence: float = edits.CONFIDENCE, model: StrPath | None = None, encoding: str = "utf-8"
) -> pd.DataFrame:
    """The places where a text departs from a confident prediction, with the strongest reasons."""
    rows = edits.suggestions(scored(source, model, encoding), Chooser.load(model), confidence)
    return pd.DataFrame(rows, columns=list(edits.SUGGESTION))
