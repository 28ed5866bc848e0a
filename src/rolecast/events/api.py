"""`fit`, `predict`, `similar` and `embed`: the event model on tables."""

import logging
import warnings
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rolecast import models
from rolecast.core.errors import InputError, RolecastWarning
from rolecast.core.machine import seldom_collecting
from rolecast.events import columns, table_events
from rolecast.events.ambiguity import with_verbs_chosen
from rolecast.events.model import Context, EventModel, Item
from rolecast.events.participants import DECIMALS
from rolecast.events.vocabulary import UNKNOWN
from rolecast.formats import tables
from rolecast.formats.cells import is_missing
from rolecast.formats.files import StrPath

Table = pd.DataFrame | StrPath

log = logging.getLogger(__name__)


def _frame(table: Table, *headers: str | None) -> pd.DataFrame:
    return table if isinstance(table, pd.DataFrame) else tables.load(table, expect=list(filter(None, headers)))


def fit(
    table: Table,
    *,
    column: str | None = None,
    context: Sequence[str] | str | None = None,
    role: str | None = None,
    model: StrPath | None = None,
    signature: bool = False,
) -> pd.DataFrame:
    """Score how typical each row's filler is in its role, or how plausible its sentence is.

    Args:
        table: A DataFrame or a table's path. It has the columns `verb`, `role` and `filler`, and any context columns
            named by role (`agent`, `patient`, ...); or else a `sentence` column.
        column: The column of sentences to score, even if the table has fillers too; or "none", to leave a `sentence`
            column aside.
        context: The context columns, each as COLUMN or COLUMN=ROLE, if not all that are named by role.
        role: Every row's role. Without a `filler` column, that role's column then holds the fillers.
        model: A folder of your own models.
        signature: Whether to add a column with the version, the model and the settings.

    Returns:
        The rows with `fit`, `surprisal`, `percentile`, `known`, `scored_as` and `verb_scored_as` added. A sentence's
        `fit` is the `plausibility` that `rate` gives it.

    Example:
        >>> import pandas as pd, rolecast
        >>> table = pd.DataFrame({"verb": "cut", "role": "instrument", "filler": ["Knives", "a pillow"]})
        >>> scored = rolecast.fit(table)
        >>> scored["scored_as"].tolist(), (scored["percentile"] > 50).tolist()
        (['knife', 'pillow'], [True, False])
    """
    frame, events = _frame(table, column), EventModel.load(model)
    has_fillers = column is None and tables.find_column(frame, "filler") is not None
    if role is not None or has_fillers or table_events.is_none(column):
        named = [context] if isinstance(context, str) else context
        groups, used = table_events.filler_items(frame, named, role, column, events)
        columns.warn_unscored(frame, [row for row, group in enumerate(groups) if not group], "no verb, role or filler")
        added, settings = _mean_scores(groups, events, lemmas=False), {"context": ",".join(used) or "none"}
    else:
        sentences = tables.sentence_column(frame, column, ("filler", *tables.TEXT_HEADERS))
        log.info("scoring the sentences of the column %r", sentences)
        added = _sentence_scores(frame, sentences, events, model)
        settings = {part: models.digest(part, model) for part in ("reader", "rater")}
    if signature:
        added["signature"] = [models.signature(["events"], model, **settings)] * len(frame)
    return columns.extended(frame, added)


def _sentence_scores(frame: pd.DataFrame, column: str, events: EventModel, model: StrPath | None) -> dict[str, object]:
    """`fit` is the rater's, which sees the whole sentence. The other columns are means over its participants."""
    from rolecast.rater.model import TOO_LONG, Rater

    rater, texts = Rater.load(model), columns.filled_cells(frame, column)
    groups, fits = table_events.sentence_items(frame, column, model), rater.plausibility(texts)
    long = {row for row in np.flatnonzero(np.isnan(fits)).tolist() if rater.too_long(texts[row])}
    columns.warn_unscored(frame, sorted(long), TOO_LONG)
    groups = [[] if np.isnan(fits[row]) and row not in long else group for row, group in enumerate(groups)]
    empty = [row for row, group in enumerate(groups) if not group and row not in long]
    columns.warn_unscored(frame, empty, "no English event with a participant")
    fits[empty] = np.nan
    return _mean_scores(groups, events, lemmas=True) | {"fit": fits}


@seldom_collecting()
def _mean_scores(groups: Sequence[Sequence[Item]], events: EventModel, lemmas: bool) -> dict[str, object]:
    """`fit`'s columns, with a row for each group of items."""
    items, sizes = [item for group in groups for item in group], [len(group) for group in groups]
    scores, rows = events.score(items, lemmas, zeroed=False), np.repeat(np.arange(len(groups)), sizes)
    spans, is_row_per_item = list(pairwise(accumulate(sizes, initial=0))), set(sizes) == {1}

    def means(values: np.ndarray, decimals: int = DECIMALS) -> np.ndarray:
        if is_row_per_item:
            return values.astype(float).round(decimals)
        present = ~np.isnan(values)
        totals, counts = (np.bincount(rows[present], weights, len(groups)) for weights in (values[present], None))
        return (totals / np.where(counts, counts, np.nan)).round(decimals)

    known = means(scores.known, 9)
    verbs = [events.scored_as(item.context["verb"], "verb", lemmas) for item in items]
    return {
        "fit": means(scores.fit),
        "surprisal": means(scores.surprisal),
        "percentile": means(scores.percentile, 2),
        "known": pd.arrays.BooleanArray(known == 1, np.isnan(known)),
        "scored_as": ["; ".join(scores.scored_as[first:stop]) or None for first, stop in spans],
        "verb_scored_as": ["; ".join(dict.fromkeys(verbs[first:stop])) or None for first, stop in spans],
    }


def predict(
    *,
    role: str | None = None,
    word: str | None = None,
    top: int = 10,
    model: StrPath | None = None,
    **event: str | None,
) -> pd.DataFrame:
    """Complete an event: list the best fillers of a role, or the likeliest roles of a word.

    Args:
        role: The role to fill. Give this or `word`.
        word: The word whose role is asked for.
        top: How many fillers or roles to list.
        model: A folder of your own models.
        **event: The event's words by role, such as verb="cut", agent="chef".

    Returns:
        For a `role`, the columns `filler`, `fit` and `probability`; for a `word`, `role` and `probability`. If the verb
        doesn't take the role, there are no rows, and a warning says so.

    Example:
        >>> import rolecast
        >>> rolecast.predict(verb="cut", agent="chef", role="instrument", top=1)["filler"].tolist()
        ['knife']
    """
    given = {columns.require_role(name): typed for name, typed in event.items() if typed and not is_missing(typed)}
    if (role is None) == (word is None):
        raise InputError("give either a role, for its likely fillers, or a word, for its likely roles")
    if not given:
        raise InputError("give the verb or at least one participant")
    if top < 1:
        raise InputError(f"top must be at least 1, not {top}")
    events = EventModel.load(model)
    (context,) = with_verbs_chosen([given], events)
    _name_chosen_verbs([(given, context)], events)
    if "verb" in context and events.scored_as(context["verb"], "verb") == UNKNOWN:
        raise InputError(
            f"the verb {context['verb'][:40]!r} is unknown, so there is nothing to go by; check its spelling"
        )
    asked = [] if word is None else [("other" if "verb" in context else "verb", word)]
    for name, typed in [*context.items(), *asked]:
        if not events.entry(typed, name).known:
            message = f"{typed!r} is unknown, and taken as {events.scored_as(typed, name)!r}"
            warnings.warn(message, RolecastWarning, stacklevel=2)
    if word is not None:
        probabilities = events.role_probabilities([context], [word])[0].astype(float)
        best: list[int] = np.argsort(-probabilities, kind="stable")[:top].tolist()
        return pd.DataFrame({"role": [events.roles[n] for n in best], "probability": probabilities[best].round(4)})
    target = columns.require_role(role or "")
    fits, chances = events.fillers(context, target)
    best = events.best_fillers(fits, context, target, top)
    if "verb" in context and not events.takes(context["verb"], target):
        message = f"{events.scored_as(context['verb'], 'verb')!r} takes no {target}, so there is nothing to list"
        warnings.warn(message, RolecastWarning, stacklevel=2)
        best = []
    result = {"filler": [events.vocabulary.words[n] for n in best], "fit": fits[best].astype(float).round(DECIMALS)}
    return pd.DataFrame(result | {"probability": np.array([float(f"{p:.3g}") for p in chances[best].tolist()])})


def _name_chosen_verbs(pairs: Iterable[tuple[Context, Context]], events: EventModel) -> None:
    """Says which verb was taken for a typed word that can be two."""
    taken = {(typed["verb"], chosen["verb"]) for typed, chosen in pairs if "verb" in typed}
    for typed, chosen in sorted(taken):
        if events.vocabulary.other_verb(typed):
            log.info("%r is taken as the verb %r", typed, events.scored_as(chosen, "verb"))


def _events_of(frame: pd.DataFrame, ending: str, column: str | None, model: StrPath | None) -> list[Context]:
    """Each row's event; empty for a row without one, or whose verb means nothing to the model."""
    events, contexts = EventModel.load(model), table_events.whole_events(frame, ending, column, model)
    columns.warn_unscored(frame, [row for row, context in enumerate(contexts) if not context], "no event")
    if (verbs := columns.column_of(frame, "verb", ending)) is not None:
        _name_chosen_verbs(zip(columns.contexts(frame, {"verb": verbs}), contexts, strict=True), events)
    no_verb = [
        row for row, one in enumerate(contexts) if "verb" in one and events.scored_as(one["verb"], "verb") == UNKNOWN
    ]
    columns.warn_unscored(frame, no_verb, "the verb is unknown")
    for row in no_verb:
        contexts[row] = {}
    unknown = {
        f"{word!r} as {events.scored_as(word, role)!r}"
        for context in contexts
        for role, word in context.items()
        if not events.entry(word, role).known
    }
    if unknown:
        warnings.warn(f"took unknown words as others: {columns.some(sorted(unknown), str)}", RolecastWarning, 3)
    return contexts


def _vectors(contexts: Sequence[Context], events: EventModel) -> NDArray[np.float64]:
    """NaN for an empty event."""
    vectors = events.embed(contexts).astype(float)
    vectors[[not context for context in contexts]] = np.nan
    return vectors


def _differ_only_in_unknown_words(first: Context, second: Context, events: EventModel) -> bool:
    """Whether the model would take two different events for one."""
    if first.keys() != second.keys():
        return False
    taken = [(role, events.scored_as(word, role), events.scored_as(second[role], role)) for role, word in first.items()]
    hidden = any(one == UNKNOWN and first[role].lower() != second[role].lower() for role, one, _ in taken)
    return hidden and all(one == other for _, one, other in taken)


def similar(table: Table, *, column: str | Sequence[str] | None = None, model: StrPath | None = None) -> pd.DataFrame:
    """Compare the two events of each row.

    Args:
        table: A DataFrame or a table's path. The events are in role columns that end in 1 and 2 (`verb1`, `agent1`,
            `verb2`, ...), or in the columns `sentence1` and `sentence2`.
        column: The two columns of sentences, as a list or with a comma; or "text", for `text1` and `text2`; or "none",
            to leave the sentences aside.
        model: A folder of your own models.

    Returns:
        The rows with `similarity` added: the cosine of the two events' vectors.

    Example:
        >>> import pandas as pd, rolecast
        >>> second = {"verb2": ["eat", "sign"], "object2": ["stew", "treaty"]}
        >>> pairs = pd.DataFrame({"verb1": "eat", "object1": "soup", **second})
        >>> near, far = rolecast.similar(pairs)["similarity"]
        >>> near > far
        True
    """
    headers = two_columns(column)
    frame = _frame(table, *headers)
    events = EventModel.load(model)
    sides = [_events_of(frame, *side, model) for side in zip("12", headers, strict=True)]
    pairs = enumerate(zip(*sides, strict=True))
    alike = [row for row, (one, other) in pairs if _differ_only_in_unknown_words(one, other, events)]
    columns.warn_unscored(frame, alike, "the events differ only in unknown words")
    first, second = (_vectors(side, events) for side in sides)
    first[alike] = np.nan
    cosines = (first * second).sum(1) / (np.linalg.norm(first, axis=1) * np.linalg.norm(second, axis=1))
    return columns.extended(frame, {"similarity": cosines.round(4)})


def two_columns(column: str | Sequence[str] | None) -> Sequence[str | None]:
    """The headers that `similar`'s `column` stands for."""
    names = [name for given in ([column] if isinstance(column, str) else column or []) for name in given.split(",")]
    if len(names) > 2:
        raise InputError(f"`similar` compares two columns of sentences, not {len(names)}")
    if len(names) == 1:
        return names * 2 if table_events.is_none(names[0]) else [f"{names[0]}1", f"{names[0]}2"]
    return names or [None, None]


def embed(table: Table, *, column: str | None = None, model: StrPath | None = None) -> pd.DataFrame:
    """Give each row's event a vector.

    Args:
        table: A DataFrame or a table's path, with role columns (`verb`, `agent`, ...) or a `sentence` column.
        column: The column of sentences, if it has another name; or "none", to leave the sentences aside.
        model: A folder of your own models.

    Returns:
        The rows with a column added for each number of the vector: `v0`, `v1`, ...

    Example:
        >>> import pandas as pd, rolecast
        >>> rolecast.embed(pd.DataFrame({"agent": ["chef"], "verb": "cook"})).columns[:4].tolist()
        ['agent', 'verb', 'v0', 'v1']
    """
    frame = _frame(table, column)
    vectors = _vectors(_events_of(frame, "", column, model), EventModel.load(model))
    vectors.round(5, out=vectors)
    return columns.extended(frame, {f"v{n}": vectors[:, n] for n in range(vectors.shape[1])})
