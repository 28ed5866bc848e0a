"""Finding complement clauses and predicting *that*."""

import os
import warnings
from collections.abc import Iterable, Iterator

import pandas as pd

from rolecast.clauses import edits, sources, table
from rolecast.clauses.chooser import Chooser
from rolecast.core.errors import RolecastWarning
from rolecast.formats.files import StrPath, name_of
from rolecast.reader.api import OnError

Source = str | os.PathLike[str] | Iterable[StrPath]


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


def frame(clauses: Iterable[tuple[str, table.Scored]], chooser: Chooser) -> pd.DataFrame:
    rows = [table.row(one, name, chooser) for name, one in clauses]
    columns = list(dict.fromkeys([*table.COLUMNS, *(name for row in rows for name in row)]))
    if len(columns) > (limit := len(table.COLUMNS) + table.MAX_METADATA):
        warnings.warn(f"only the first {table.MAX_METADATA} kinds of metadata are kept", RolecastWarning, stacklevel=3)
    return pd.DataFrame(rows, columns=columns[:limit])


def that(source: Source, *, model: StrPath | None = None, encoding: str = "utf-8") -> pd.DataFrame:
    """A row for each complement clause, with `has_that`, `p_that`, its place and its predictors.

    A string is the text. A Path, or a list of paths, names text, CoNLL-U, Penn Treebank trees, CCGbank derivations,
    a folder of them, or a corpus.
    """
    return frame(scored(source, model, encoding), Chooser.load(model))


def suggest_that(
    source: Source, *, confidence: float = edits.CONFIDENCE, model: StrPath | None = None, encoding: str = "utf-8"
) -> pd.DataFrame:
    """The places where a text departs from a confident prediction, with the strongest reasons."""
    rows = edits.suggestions(scored(source, model, encoding), Chooser.load(model), confidence)
    return pd.DataFrame(rows, columns=list(edits.SUGGESTION))
