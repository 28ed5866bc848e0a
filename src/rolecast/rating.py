"""`rate`: the rater on tables of sentences, or of events that the realizer says first."""

import logging
import os
import re
import warnings
from collections.abc import Sequence

import numpy as np
import pandas as pd

from rolecast import models
from rolecast.core.errors import InputError, RolecastWarning
from rolecast.core.roles import ROLES
from rolecast.events import columns
from rolecast.formats import tables
from rolecast.formats.files import StrPath
from rolecast.rater.model import DECIMALS, PART, TOO_LONG, Rater
from rolecast.rater.text import tidy

Table = pd.DataFrame | StrPath | Sequence[str]

_BLANK = re.compile(r"_{2,}")

log = logging.getLogger(__name__)


def rate(
    table: Table,
    *,
    column: str | None = None,
    context: str | None = None,
    calibrate: pd.DataFrame | StrPath | None = None,
    rating: str = "rating",
    model: StrPath | None = None,
    signature: bool = False,
) -> pd.DataFrame:
    """Rate how plausible each row is, from 1 to 7, as the mean of a norming study would.

    Args:
        table: A DataFrame, a table's path, a sentence, or a list of sentences. A table has a `sentence` column; or
            `context` and `target`; or role columns (`agent`, `verb`, `patient`, ...), which become a sentence.
        column: The column of sentences, if it has another name.
        context: The column of text that comes before each sentence, if it isn't named `context`; or "none".
        calibrate: A pilot study: a table like `table`, with people's ratings. Results are then on its scale.
        rating: The pilot's column of ratings.
        model: A folder of your own models.
        signature: Whether to add a column with the version, the model and the settings.

    Returns:
        The rows with four columns added: `plausibility`; `plausibility_low` and `plausibility_high`, an 80% interval
        for people's mean; and `oddest`, the word most to blame, which is empty for a plausible sentence. After
        calibrating, `.attrs["calibration"]` has the pilot's `items`, its cross-validated `error`, and the
        `baseline_error` of always guessing the mean.

    Example:
        >>> import rolecast
        >>> rated = rolecast.rate(["The farmer milked the goat.", "The farmer milked the tractor."])
        >>> (rated["plausibility"] > 4).tolist()
        [True, False]
        >>> rated["oddest"][1]
        'tractor'
    """
    frame, calibration = _frame(table, column, context), None
    texts, settings = texts_of(frame, column, context, model)
    if calibrate is not None:
        from rolecast.rater.calibration import Calibration  # SciPy is slow to import

        pilot = _frame(calibrate, column, context)
        items = rated_items(pilot, rating, column, context, model)
        scores, means = items["plausibility"].to_numpy(), items["rating"].to_numpy()
        calibration = Calibration.of(scores, means, (items["min"].min(), items["max"].max()), tables.source_of(pilot))
        settings["calibration"] = calibration.digest()
    added = _ratings(frame, texts, model)
    if calibration:
        added[added.columns[:3]] = np.round(calibration.predict(added["plausibility"].to_numpy()), DECIMALS).T
    if signature:
        added["signature"] = models.signature([PART], model, **settings)
    result = columns.extended(frame, added.to_dict("series"))  # type: ignore[arg-type]
    if calibration:
        result.attrs["calibration"] = errors = calibration.errors()
        message = "calibrated on %d items; cross-validated mean error %.2f, against %.2f for always guessing the mean"
        log.info(message, errors["items"], errors["error"], errors["baseline_error"])
        if errors["error"] >= errors["baseline_error"]:
            warnings.warn("the rater doesn't predict the pilot's ratings", RolecastWarning, stacklevel=2)
    return result


def rated_items(
    frame: pd.DataFrame, rating: str, column: str | None, context: str | None, model: StrPath | None
) -> pd.DataFrame:
    """A row per distinct text that people rated: the rater's columns, and their mean `rating`, its `min` and `max`."""
    ratings = tables.numbers(frame, tables.require_column(frame, rating))
    texts, _ = texts_of(frame, column, context, model)
    rows = _ratings(frame, texts, model).assign(rating=ratings).dropna(subset=["plausibility", "rating"])
    by_text = rows.groupby([tidy(texts[row]) for row in rows.index], sort=False)
    if by_text.ngroups < len(rows):
        log.info("%s: averaged %d ratings into %d items", tables.source_of(frame), len(rows), by_text.ngroups)
    return by_text.first().assign(**by_text["rating"].agg(rating="mean", min="min", max="max"))


def _frame(table: Table, *headers: str | None) -> pd.DataFrame:
    if isinstance(table, pd.DataFrame):
        return table
    if isinstance(table, str) and _is_sentence(table):
        table = [table]
    if isinstance(table, str | os.PathLike):
        return tables.load(table, expect=expected_headers(*headers), keep_empty=True)
    return pd.DataFrame({"sentence": list(table)})


def _is_sentence(text: str) -> bool:
    """Several words, unless they name a file or end as a file's name does."""
    return len(text.split()) > 1 and not re.search(r"\.[A-Za-z]{2,6}$", text) and not os.path.exists(text)


def expected_headers(*named: str | None) -> list[str]:
    """Headers that tell a table's header row from a title above it."""
    return [name.lower() for name in ("context", "target", *named) if name]


def _ratings(frame: pd.DataFrame, texts: Sequence[str], model: StrPath | None) -> pd.DataFrame:
    rater = Rater.load(model)
    if long := [row for row, text in enumerate(texts) if rater.too_long(text)]:
        places = columns.some(long, lambda row: columns.place(frame, row))
        raise InputError(f"{TOO_LONG}; shorten or split it", f"{tables.source_of(frame)}, {places}")
    names = {"plausibility": float, "plausibility_low": float, "plausibility_high": float, "oddest": object}
    added = pd.DataFrame(rater.rate(texts), columns=list(names)).astype(names)
    columns.warn_unscored(frame, added.index[added["plausibility"].isna()].tolist(), "no English text")
    return added


def texts_of(
    frame: pd.DataFrame, column: str | None, context: str | None, model: StrPath | None
) -> tuple[list[str], dict[str, str]]:
    """Each row's text, or "" if it has none; and what a signature should say of how they were made."""
    in_context = tables.find_column(frame, "context") or context
    defaults = ("sentence", "target", "verb") if in_context else ("sentence", "verb", "target")
    chosen = tables.sentence_column(frame, column, (*defaults, *tables.TEXT_HEADERS))
    if column is None and chosen == tables.find_column(frame, "verb"):
        log.info("rating the sentences that the role columns make")
        return _said(frame, model), {part: models.digest(part, model) for part in ("realizer", "lm")}
    texts, target = columns.filled_cells(frame, chosen), tables.find_column(frame, "target")
    if target not in (None, chosen):  # a sentence may leave a blank for it
        texts = [
            _filled(text, word) for text, word in zip(texts, columns.filled_cells(frame, str(target)), strict=True)
        ]
    before = columns.context_column(frame, context, required=chosen == target)
    if before is None or before == chosen:
        log.info("rating the column %r", chosen)
        return texts, {"context": "none"}
    log.info("rating the column %r after the column %r", chosen, before)
    pairs = zip(columns.filled_cells(frame, before), texts, strict=True)
    return [_in_context(earlier, text) for earlier, text in pairs], {"context": before}


def _filled(text: str, word: str) -> str:
    return _BLANK.sub(lambda _: word, text, 1) if word or not _BLANK.search(text) else ""


def _in_context(context: str, target: str) -> str:
    """The target fills the context's blank, or continues it, or follows it as a sentence of its own."""
    if not target or not context or tidy(target).startswith(tidy(context).rstrip(".")):
        return target
    if _BLANK.search(context):
        return _filled(context, target)
    is_sentence = target[0].isupper() and len(target.split()) >= columns.MIN_CONTEXT_WORDS
    return f"{tidy(context) if is_sentence else context.removesuffix('...').removesuffix('…')} {target}"


def _said(frame: pd.DataFrame, model: StrPath | None) -> list[str]:
    from rolecast.realizer.api import say_events
    from rolecast.realizer.realizer import Realizer

    events = _events(frame)
    whole = [row for row, event in enumerate(events) if "verb" in event and len(event) > 1]
    sayable = frame.loc[:, [columns.role_named(str(name)) is None for name in frame.columns]]  # tense, voice and so on
    sayable = sayable.drop(columns=list(_role_and_filler(frame) or ()))
    sayable = sayable.assign(**{role: [event.get(role, "") for event in events] for role in ROLES})
    texts = [""] * len(frame)
    for row, said in zip(whole, say_events(Realizer(model), sayable.iloc[whole], 1, "auto", False), strict=True):
        texts[row] = said.text
    return texts


def _role_and_filler(frame: pd.DataFrame) -> tuple[str, str] | None:
    """The two columns that make it a table for `fit`, if it has both."""
    role, filler = tables.find_column(frame, "role"), tables.find_column(frame, "filler")
    return None if role is None or filler is None else (role, filler)


def _events(frame: pd.DataFrame) -> list[dict[str, str]]:
    """Each row's participants. In a table for `fit`, the filler joins them in its role."""
    events = columns.contexts(frame, columns.role_columns(frame))
    if (found := _role_and_filler(frame)) is None:
        return events
    role_column, filler_column = found
    pairs = zip(columns.filled_cells(frame, role_column), columns.filled_cells(frame, filler_column), strict=True)
    for row, (role, filler) in enumerate(pairs):
        place = f"{tables.source_of(frame)}, {columns.place(frame, row)}"
        events[row] = (
            {"agent": "someone"} | events[row] | {columns.require_role(role, place): filler} if role and filler else {}
        )
    return events
