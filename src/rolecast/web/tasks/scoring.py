"""Loading a user's table, and adding scores to it."""

import pandas as pd

from rolecast import rating
from rolecast.core.errors import InputError
from rolecast.core.roles import ROLES
from rolecast.designer import revising
from rolecast.events import api as events
from rolecast.events import columns
from rolecast.formats import tables
from rolecast.formats.files import StrPath
from rolecast.predictors.api import surprisal
from rolecast.web import limits, schemas
from rolecast.web.tasks import column_uses, designing
from rolecast.web.tasks.frames import fields_of, frame_of, with_numbers
from rolecast.web.worker import Progress

ROWS_PER_STEP = 200  # are rated between two reports of progress
# For each measure: the sets of columns that are enough for it, and the same in words.
_NEEDS = {
    "rate": ([{"sentence"}, {"verb"}, {"target"}], "the sentence, or the verb and its participants"),
    "fit": ([{"sentence"}, {"verb"}], "the sentence; or the verb, the role and the filler"),
    "surprisal": ([{"sentence"}, {"word", "item"}], "the sentence; or the word, and the item that it belongs to"),
    "set": ([{"item", "condition", "sentence"}], "the item, the condition and the sentence"),
}


def _loaded(upload: schemas.Upload) -> pd.DataFrame:
    frame = tables.loads(upload.data, "the file", upload.encoding, ["item", "condition", *rating.expected_headers()])
    limits.check(len(frame), limits.MAX_ROWS, "rows")
    return frame


def _check_length(frame: pd.DataFrame, *names: str) -> None:
    found = filter(None, (tables.find_column(frame, name) for name in names))
    length = sum(len(cell) for column in found for cell in columns.cells(frame, column))
    limits.check(length, limits.MAX_TABLE_TEXT, "characters of sentences")


def fit_file(upload: schemas.Upload, model: StrPath | None, _: Progress) -> schemas.TableAnswer:
    frame = _loaded(upload)
    if not tables.find_column(frame, "filler"):
        _check_length(frame, *tables.TEXT_HEADERS)
    return schemas.TableAnswer(**fields_of(events.fit(frame, model=model)))


def load(upload: schemas.Upload, *_: object) -> schemas.UploadAnswer:
    frame = _loaded(upload)
    return schemas.UploadAnswer(
        **fields_of(with_numbers(frame)),
        lines=frame.index.tolist(),
        measure=column_uses.suited_measure(frame),
        uses={measure: column_uses.guess(frame, measure) for measure in column_uses.USES},
    )


def score(body: schemas.ScoreRequest, model: StrPath | None, progress: Progress) -> schemas.TableAnswer:
    """The user's columns come back as they were, with the scores after them."""
    if not body.rows or len(body.lines or body.rows) != len(body.rows):
        raise InputError("the table has no rows" if not body.rows else "`lines` needs a number for each row")
    frame = frame_of(body, body.lines)
    uses = column_uses.guess(frame, body.measure) if body.uses is None else body.uses
    given, chosen = column_uses.renamed(frame, body.measure, uses), {use for use in uses if uses[use] is not None}
    enough, wanted = _NEEDS[body.measure]
    if not any(needed <= chosen for needed in enough):
        raise InputError(f"under “Columns”, choose {wanted}")
    _check_length(given, "sentence", "context", "target", "word")
    if body.measure == "set":
        return designing.answer_for(revising.revise_stimuli(given, model=model, progress=progress))
    origins = list(range(len(given)))
    if body.measure == "rate":
        scored = _rate(given, chosen, model, progress)
    elif body.measure == "fit":
        scored = _fit(given, chosen, body.role, model)
    else:  # it gives several rows for one, and a column of row numbers goes along with them
        given = columns.extended(given, {"origin": origins})
        scored = _surprisal(given, chosen, model)
        origins = scored.iloc[:, given.shape[1] - 1].tolist()
    added = {name: cells.array for name, cells in scored.iloc[:, given.shape[1] :].items()}
    table = columns.extended(frame.iloc[origins].reset_index(drop=True), added)  # type: ignore[arg-type]
    return schemas.TableAnswer(**fields_of(table), origins=origins)


def _rate(table: pd.DataFrame, chosen: set[str], model: StrPath | None, progress: Progress) -> pd.DataFrame:
    # Role columns are judged as wholes, to be participants or bookkeeping, so only sentences can be taken in steps.
    step, parts = ROWS_PER_STEP if "sentence" in chosen else len(table), []
    for first in range(0, len(table), step):
        progress(first, len(table))
        context = "context" if "context" in chosen else "none"
        parts.append(rating.rate(table.iloc[first : first + step], context=context, model=model))
    return pd.concat(parts)


def _fit(table: pd.DataFrame, chosen: set[str], role: str | None, model: StrPath | None) -> pd.DataFrame:
    if not role and not chosen & {"filler", "sentence"}:
        raise InputError("under “Columns”, choose the role to score; or the columns of the role and the filler")
    return events.fit(table, context=[name for name in ROLES if name in chosen], role=role, model=model)


def _surprisal(table: pd.DataFrame, chosen: set[str], model: StrPath | None) -> pd.DataFrame:
    if "word" not in chosen:
        return surprisal(table, context="context" if "context" in chosen else None, model=model)
    by = [name for name in ("item", "condition") if name in chosen]
    return surprisal(table, column="word", by=by, position="position" if "position" in chosen else None, model=model)
