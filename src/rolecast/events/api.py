"""`fit`, `predict`, `similar` and `embed`: the event model on tables."""

import logging
import warnings
from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
import pandas as pd

from rolecast import models
from rolecast.core.errors import InputError, RolecastWarning
from rolecast.core.roles import find_role, parse_role
from rolecast.core.sentence import Sentence
from rolecast.events import columns
from rolecast.events.model import EventModel, Item
from rolecast.events.network import Floats
from rolecast.events.participants import DECIMALS, GRAMMATICAL, context_of, items_of, main_event
from rolecast.formats import tables
from rolecast.formats.files import StrPath

Table = pd.DataFrame | StrPath

log = logging.getLogger(__name__)


def _frame(table: Table) -> pd.DataFrame:
    return table if isinstance(table, pd.DataFrame) else tables.load(table)


def _read_cells(table: pd.DataFrame, column: str, model: StrPath | None) -> list[list[Sentence]]:
    from rolecast.reader.reader import Reader

    return Reader.load(model).read_each(columns.filled_cells(table, column))


def fit(
    table: Table,
    *,
    context: Sequence[str] | str | None = None,
    role: str | None = None,
    model: StrPath | None = None,
    signature: bool = False,
) -> pd.DataFrame:
    """The table's rows with `fit`, `surprisal`, `percentile`, `known` and `scored_as` added.

    The table has the columns `verb`, `role` and `filler`, with any context columns named by role; or a `sentence`
    column. `context` names the context columns, each as COLUMN or COLUMN=ROLE. `role` is every row's role; without
    a `filler` column, that role's column is then the filler. `signature` adds the version, model and settings.
    """
    frame, events = _frame(table), EventModel.load(model)
    sentence = tables.find_column(frame, "sentence")
    if sentence is not None and role is None and tables.find_column(frame, "filler") is None:
        log.info("scoring the sentences of the column %r", sentence)
        groups = [
            [item for s in cell for participant, item in items_of(s) if participant.role not in GRAMMATICAL]
            for cell in _read_cells(frame, sentence, model)
        ]
        cause, lemmas, settings = "no event with a participant", True, {"reader": models.digest("reader", model)}
    else:
        groups, used = _items(frame, [context] if isinstance(context, str) else context, role)
        cause, lemmas, settings = "no verb, role or filler", False, {"context": ",".join(used) or "none"}
    columns.warn_unscored(frame, [row for row, group in enumerate(groups) if not group], cause)

    scores = events.score([item for group in groups for item in group], lemmas, zeroed=False)
    sizes = np.array([len(group) for group in groups], np.int64)
    rows, spans = np.repeat(np.arange(len(groups)), sizes), list(pairwise(accumulate(sizes.tolist(), initial=0)))

    def means(values: object, decimals: int = DECIMALS) -> np.ndarray:
        return np.round(np.bincount(rows, np.asarray(values), len(groups)) / np.where(sizes, sizes, np.nan), decimals)

    new: dict[str, object] = {
        "fit": means(scores.fit),
        "surprisal": means(scores.surprisal),
        "percentile": means(scores.percentile, 2),
        "known": pd.arrays.BooleanArray(means(scores.known, 9) == 1, sizes == 0),
        "scored_as": ["; ".join(scores.scored_as[first:stop]) or None for first, stop in spans],
    }
    if signature:
        new["signature"] = [models.signature(["events"], model, **settings)] * len(frame)
    return columns.extended(frame, new)


def _items(frame: pd.DataFrame, context: Sequence[str] | None, role: str | None) -> tuple[list[list[Item]], list[str]]:
    """Each row's item, if it is whole; and the roles taken as context."""
    named = columns.role_columns(frame, named=context)
    if role is None:
        filler = tables.require_column(frame, "filler", "sentence")
        roles = columns.filled_cells(frame, tables.require_column(frame, "role"))
    else:
        filler, roles = tables.require_column(frame, "filler", role, parse_role(role)), [role] * len(frame)
    if "verb" not in named:
        named["verb"] = tables.require_column(frame, "verb")
    used = {name: column for name, column in named.items() if name != "verb" and column != filler}
    log.info("context columns: %s", ", ".join(str(column).strip() for column in used.values()) or "none")

    parsed, groups = {name: find_role(name) for name in set(roles)}, []
    rows = zip(columns.contexts(frame, named), roles, columns.filled_cells(frame, filler), strict=True)
    for row, (event, name, word) in enumerate(rows):
        target = parsed[name]
        if target is None and name:
            parse_role(name, f"{tables.source_of(frame)}, {columns.place(frame, row)}")
        groups.append([Item(event, target, word)] if target and word and ("verb" in event or target == "verb") else [])
    return groups, list(used)


def predict(
    *,
    role: str | None = None,
    word: str | None = None,
    top: int = 10,
    model: StrPath | None = None,
    **event: str | None,
) -> pd.DataFrame:
    """The best fillers of `role`, or the likeliest roles of `word`, given an event: verb="cut", agent="chef"."""
    context = {parse_role(name): typed for name, typed in event.items() if typed and typed.strip()}
    if (role is None) == (word is None):
        raise InputError("give either a role, for its likely fillers, or a word, for its likely roles")
    if not context:
        raise InputError("give the verb or at least one participant")
    if top < 1:
        raise InputError(f"top must be at least 1, not {top}")
    events = EventModel.load(model)
    words = events.vocabulary.words
    for name, typed in [
        *context.items(),
        *([] if word is None else [("other" if "verb" in context else "verb", word)]),
    ]:
        if not (entry := events.entry(typed, name)).known:
            warnings.warn(f"{typed!r} is unknown, and taken as {words[entry.ids[0]]!r}", RolecastWarning, stacklevel=2)
    if word is not None:
        probabilities = events.role_probabilities([context], [word])[0].astype(float)
        best = np.argsort(-probabilities, kind="stable")[:top]
        return pd.DataFrame({"role": [events.roles[n] for n in best], "probability": probabilities[best].round(4)})
    target = parse_role(role or "")
    fits, probabilities = (values.astype(float) for values in events.fillers(context, target))
    best = events.best_fillers(fits, context, target)[:top]
    result = {"filler": [words[n] for n in best], "fit": fits[best].round(DECIMALS)}
    return pd.DataFrame(result | {"probability": [float(f"{p:.3g}") for p in probabilities[best]]})


def _vectors(frame: pd.DataFrame, ending: str, model: StrPath | None) -> Floats:
    """The vector of each row's event, from role columns or else from a sentence's main event; NaN without one."""
    named, lemmas = columns.role_columns(frame, ending), False
    sentence = tables.find_column(frame, f"sentence{ending}")
    if "verb" in named or (named and sentence is None):
        contexts = columns.contexts(frame, named)
    else:
        cells, lemmas = (
            _read_cells(frame, tables.require_column(frame, f"sentence{ending}", f"verb{ending}"), model),
            True,
        )
        contexts = [next((context_of(s, event) for s in cell if (event := main_event(s))), {}) for cell in cells]
    empty = [row for row, context in enumerate(contexts) if not context]
    columns.warn_unscored(frame, empty, "no event")
    events = EventModel.load(model)
    unknown = {word for own in contexts for role, word in own.items() if not events.entry(word, role, lemmas).known}
    if unknown:
        message = f"unknown, and taken as similar words: {columns.some(sorted(unknown), repr)}"
        warnings.warn(message, RolecastWarning, stacklevel=3)
    vectors = events.embed(contexts, lemmas)
    vectors[empty] = np.nan
    return vectors


def similar(table: Table, *, model: StrPath | None = None) -> pd.DataFrame:
    """The rows with `similarity` added: the cosine of two events, in `verb1`, `agent1`, ... or `sentence1`, and 2."""
    frame = _frame(table)
    first, second = (_vectors(frame, ending, model).astype(float) for ending in "12")
    cosines = (first * second).sum(1) / (np.linalg.norm(first, axis=1) * np.linalg.norm(second, axis=1))
    return columns.extended(frame, {"similarity": cosines.round(4)})


def embed(table: Table, *, model: StrPath | None = None) -> pd.DataFrame:
    """The rows with their events' vectors added, as `v0`, `v1`, ...; from role columns or a `sentence` column."""
    frame = _frame(table)
    vectors = _vectors(frame, "", model).astype(float).round(5)
    return columns.extended(frame, {f"v{n}": vectors[:, n] for n in range(vectors.shape[1])})
