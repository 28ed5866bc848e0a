"""Finding clauses and predicting *that*."""

from __future__ import annotations

import json
import os
import tempfile
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.core.machine import seldom_collecting
from rolecast.core.progress import counted
from rolecast.formats.files import StrPath, name_of
from rolecast.that_choice import edits, habit, neural, table
from rolecast.that_choice.chooser import Chooser
from rolecast.that_choice.site import RELATIVE
from rolecast.that_choice.sources import Search

if TYPE_CHECKING:
    import pandas as pd

Source: TypeAlias = "str | os.PathLike[str] | Iterable[StrPath] | pd.DataFrame"
Rows = Callable[[], Iterator[dict[str, Any]]]  # from the first, at each call

_BYTES_IN_MEMORY = 1 << 20
_ROWS_AT_ONCE = 200


def scored(source: Source, search: Search) -> Iterator[tuple[str, table.Scored]]:
    """Each clause, with the name of its source."""
    chooser, search = Chooser.load(search.model), replace(search, only_clauses=True)
    if isinstance(source, str):
        if search.column:
            raise InputError("a string is the text itself, and has no columns; give a Path or a DataFrame")
        analyses = [("text", search.in_text(source))]
    elif hasattr(source, "itertuples"):  # a DataFrame; pandas is slow to import
        analyses = [("table", search.in_table(cast("pd.DataFrame", source)))]
    else:
        paths = [source] if isinstance(source, os.PathLike) else source
        analyses = [(name_of(path), search.in_path(path)) for path in paths]
    return counted(((name, one) for name, found in analyses for one in table.scored(found, chooser)), "clauses found")


def _rows(
    clauses: Iterator[tuple[str, table.Scored]], lm: StrPath | None
) -> Iterator[tuple[table.Scored, dict[str, Any]]]:
    while batch := list(islice(clauses, _ROWS_AT_ONCE)):
        densities = neural.densities([one.clause.site for _, one in batch], lm) if lm else [{}] * len(batch)
        for (name, one), density in zip(batch, densities, strict=True):
            yield one, table.row(one, name) | {column: round(value, 5) for column, value in density.items()}


@contextmanager
def tabulated(source: Source, search: Search, lm: StrPath | None = None) -> Iterator[tuple[list[str], Rows]]:
    """The columns and the rows. The last clause bears on the first row's habit, so rows wait in a temporary file."""
    names = dict.fromkeys([*table.COLUMNS, *table.RELATIVE_COLUMNS * search.relative])
    limit, habits = len(names) + table.MAX_METADATA, habit.Habits()
    typed: list[dict[str, object]] = []  # a user's cells that JSON would change, such as a workbook's dates
    with tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY, "w+", encoding="ascii") as waiting:
        for one, row in _rows(scored(source, search), lm):
            row |= (passed := one.passed_on)
            if len(names) <= limit:
                names |= dict.fromkeys(row)
            if row["optional"]:
                habits.add((row["source"], row["construction"] == RELATIVE), one.writer, row["has_that"], row["p_that"])
            if cells := {name: cell for name, cell in passed.items() if type(cell) is not str}:
                typed.append(cells)
            waiting.write(json.dumps([row | dict.fromkeys(cells), one.writer, len(typed) if cells else 0]) + "\n")
        if len(names) > limit:
            message = f"only the first {table.MAX_METADATA} kinds of metadata are kept"
            warnings.warn(message, RolecastWarning, stacklevel=4)

        def rows() -> Iterator[dict[str, Any]]:
            waiting.seek(0)
            for row, writer, place in map(json.loads, waiting):
                group = row["source"], row["construction"] == RELATIVE
                row |= habits.columns(group, writer, row["has_that"], row["p_that"], bool(row["optional"]))
                yield row | typed[place - 1] if place else row

        yield list(names)[:limit], rows


def that(
    source: Source,
    *,
    relative: bool = False,
    column: str | None = None,
    lm: StrPath | None = None,
    model: StrPath | None = None,
    encoding: str = "utf-8",
) -> pd.DataFrame:
    """Find the clauses before which *that* can be left out, and predict the writer's choice.

    Args:
        source: The text, as a string; a table, as a DataFrame; or a Path, or a list of paths, to text, transcripts,
            tables, CoNLL-U, Penn Treebank trees, CCGbank derivations, a folder of them, or a corpus.
        relative: Also list relative clauses, as in "the book (that) I read".
        column: A table's column of text, if it isn't named `sentence`, `text` or `utterance`.
        lm: A causal language model, such as "gpt2", to measure information density with. Needs the `lm` extra.
        model: A folder of your own models, such as a house style.
        encoding: That of the files.

    Returns:
        A row for each clause, with `has_that`, `p_that`, its place and its predictors.

    Example:
        >>> rows = rolecast.that("I think we lost the map that you drew.", relative=True)
        >>> rows[["verb", "construction", "has_that"]].to_numpy().tolist()
        [['think', 'verb', 0], ['map', 'relative', 1]]
    """
    import pandas as pd

    search = Search(model, encoding, relative=relative, column=column)
    with seldom_collecting(), tabulated(source, search, lm) as (columns, rows):
        return pd.DataFrame(rows(), columns=columns)


@seldom_collecting()
def suggest_that(
    source: Source, *, confidence: float = edits.CONFIDENCE, model: StrPath | None = None, encoding: str = "utf-8"
) -> pd.DataFrame:
    """List the places where a writer's own prose departs from a confident prediction.

    Args:
        source: The text, as a string; or a Path, or a list of paths, as for `that`.
        confidence: The probability, from 0.5 to 1, that the other choice must pass.
        model: A folder of your own models, such as a house style.
        encoding: That of the files.

    Returns:
        A row for each place, with the passage before and after the change, and the strongest reasons.

    Example:
        >>> rolecast.suggest_that("I guess that I was wrong.")[["change", "after"]].to_numpy().tolist()
        [['remove', 'I guess I was wrong.']]
    """
    import pandas as pd

    rows = edits.suggestions(scored(source, Search(model, encoding, for_editing=True)), confidence)
    return pd.DataFrame(rows, columns=list(edits.SUGGESTION))
