"""Finding complement clauses and predicting *that*."""

import warnings
from collections.abc import Iterator

import pandas as pd

from rolecast.clauses import sources, table
from rolecast.clauses.chooser import Chooser
from rolecast.core.errors import InputError, RolecastWarning
from rolecast.formats.files import StrPath, name_of
from rolecast.reader.api import OnError


def scored(
    paths: tuple[StrPath, ...], text: str | None, model: StrPath | None, encoding: str, on_error: OnError
) -> Iterator[tuple[str, table.Scored]]:
    """Each clause, with the name of its source."""
    if bool(paths) == (text is not None):
        raise InputError("give files, or else text=...")
    chooser = Chooser.load(model)
    analyses = [("text", sources.loads(text, model))] if text is not None else []
    analyses += [(name_of(path), sources.load(path, model, encoding, on_error)) for path in paths]
    return ((name, one) for name, own in analyses for one in table.scored(own, chooser))


def that(
    *paths: StrPath,
    text: str | None = None,
    model: StrPath | None = None,
    encoding: str = "utf-8",
    on_error: OnError = None,
) -> pd.DataFrame:
    """A row for each complement clause, with `has_that`, `p_that`, its place and its predictors.

    A path is raw text, CoNLL-U, Penn Treebank trees, CCGbank derivations, a folder of them, or a corpus.
    """
    chooser = Chooser.load(model)
    rows = [table.row(one, name, chooser) for name, one in scored(paths, text, model, encoding, on_error)]
    columns = list(dict.fromkeys([*table.COLUMNS, *(name for row in rows for name in row)]))
    if len(columns) > (limit := len(table.COLUMNS) + table.MAX_METADATA):
        warnings.warn(f"only the first {table.MAX_METADATA} kinds of metadata are kept", RolecastWarning, stacklevel=2)
    return pd.DataFrame(rows, columns=columns[:limit])
