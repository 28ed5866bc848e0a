"""The JSON API."""

import io
import re
import threading
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Annotated, Any

import pandas as pd
from fastapi import APIRouter, Depends, Query, Request, Response

from rolecast import reading
from rolecast.core.errors import InputError, RolecastWarning
from rolecast.core.roles import parse_role
from rolecast.designer import api as design
from rolecast.designer import balance, lists
from rolecast.events import api as events
from rolecast.formats import rows, tables, workbook
from rolecast.formats.files import StrPath
from rolecast.integrations import drawing
from rolecast.reader.reader import Reader
from rolecast.realizer import api as realizer
from rolecast.that_choice import sources
from rolecast.that_choice import table as clauses
from rolecast.that_choice.chooser import Chooser
from rolecast.web import limits, schemas

router = APIRouter(
    prefix="/api",
    responses={400: {"description": "Bad input; `detail` names the cause."}, 413: {"description": "Past a limit."}},
)
_SURROGATE = re.compile(r"[\ud800-\udfff]")  # JSON can hold one
_TURN = threading.Lock()


def _model(request: Request) -> StrPath | None:
    model: StrPath | None = request.app.state.model
    return model


async def _body(request: Request) -> bytes:
    return await request.body()


Model = Annotated[StrPath | None, Depends(_model)]


def _check_characters(values: Iterable[object]) -> None:
    if any(isinstance(value, str) and _SURROGATE.search(value) for value in values):
        raise InputError("the text has half of a surrogate pair, which is no character")


@contextmanager
def _turn(*texts: str) -> Iterator[list[str]]:
    """Requests take turns, since the models' caches and Python's warnings are shared. Gives the turn's warnings."""
    limits.check(sum(len(text) + 1 for text in texts) - 1, limits.MAX_TEXT, "characters")
    _check_characters(texts)
    found: list[str] = []
    with _TURN, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", RolecastWarning)
        yield found
    found += dict.fromkeys(str(one.message) for one in caught if one.category is RolecastWarning)


def _table(frame: pd.DataFrame) -> dict[str, Any]:
    return {"columns": list(frame.columns), "rows": rows.plain(list(frame.itertuples(index=False, name=None)))}


@router.post("/read")
def read(body: schemas.ReadRequest, model: Model) -> schemas.ReadAnswer:
    """The events of a text, with each participant's fit, and each optional "that" with its probability."""
    with _turn(body.text) as notes:
        sentences = reading.read(body.text, model=model)
        thats: dict[int, list[drawing.That]] = defaultdict(list)  # by where their sentence starts
        for one in clauses.scored(sources.of_read(sentences, Reader.load(model)), Chooser.load(model)):
            if one.clause.optional:
                index = one.clause.span[0] if one.clause.marker is None else one.clause.marker
                thats[one.sentence.start].append(drawing.That(index, one.clause.has_that, round(one.p_that, 5)))
    return schemas.ReadAnswer(
        sentences=[reading.record(s) | {"thats": [vars(that) for that in thats[s.start]]} for s in sentences],
        html="".join(drawing.draw(s, thats[s.start]) for s in sentences) + drawing.LEGEND * bool(sentences),
        warnings=notes,
    )


@router.post("/predict")
def predict(body: schemas.PredictRequest, model: Model) -> schemas.PredictAnswer:
    """The likely fillers of some roles, given the others."""
    with _turn(*chain(body.event, body.event.values(), body.roles)) as notes:
        event: dict[str, Any] = {parse_role(role): word for role, word in body.event.items()}
        if len(event) < len(body.event):
            raise InputError("the event names one role twice")
        found = {role: events.predict(role=role, top=body.top, model=model, **event) for role in body.roles}
    fillers: Any = {role: frame.to_dict("records") for role, frame in found.items()}
    return schemas.PredictAnswer(fillers=fillers, warnings=notes)


_FILE = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


@router.post("/fit", openapi_extra={"requestBody": _FILE})
def fit(
    data: Annotated[bytes, Depends(_body)],
    model: Model,
    encoding: Annotated[str, Query(description="The text's encoding.", pattern=r"^[\w-]{1,20}$")] = "utf-8",
) -> schemas.TableAnswer:
    """Score a table as `rolecast fit` does. The body is the file itself: CSV, TSV or .xlsx."""
    limits.check(len(data), limits.MAX_UPLOAD, "bytes in a file")
    with _turn() as notes:
        frame = tables.loads(data, "the file", encoding)
        limits.check(len(frame), limits.MAX_ROWS, "rows")
        if not tables.find_column(frame, "filler") and (column := tables.find_column(frame, "sentence")):
            limits.check(sum(map(len, frame[column])), limits.MAX_TABLE_TEXT, "characters of sentences")
        scored = events.fit(frame, model=model)
    return schemas.TableAnswer(**_table(scored), warnings=notes)


@router.post("/stimuli")
def stimuli(body: schemas.StimuliRequest, model: Model) -> schemas.TableAnswer:
    """Propose matched sentence sets, as `rolecast stimuli` does."""
    limits.check(max(len(body.verbs), body.items or 0), design.MAX_ITEMS, "items or verbs")
    with _turn(*body.verbs, *body.exclude) as notes:
        table = design.stimuli(**body.model_dump(), model=model)
        summary = schemas.Table(**_table(balance.balance(table)))
    return schemas.TableAnswer(**_table(table), balance=summary, warnings=notes)


@router.post("/say")
def say(body: schemas.SayRequest, model: Model) -> schemas.SayAnswer:
    """Ranked sentences for an event or for logical forms."""
    if (body.form is None) == (body.event is None):
        raise InputError("give either a form or an event")
    event = body.event or {}
    with _turn(body.form or "", *event, *event.values()) as notes:
        results: Any
        if body.form is not None:
            results = [realizer.record(one) for one in realizer.say(body.form, body.n, body.that, model=model)]
        else:
            said = realizer.say(pd.DataFrame([event]), body.n, body.that, model=model).iloc[:, len(event) :]
            results = said.set_axis(realizer.columns(False), axis=1).to_dict("records")
    return schemas.SayAnswer(results=results, warnings=notes)


@router.post("/export", response_class=Response)
def export(body: schemas.ExportRequest) -> Response:
    """A table as a file to download."""
    limits.check(len(body.rows), limits.MAX_ROWS, "rows")
    if any(len(row) != len(body.columns) for row in body.rows):
        raise InputError("every row needs a cell for each column")
    _check_characters(chain(body.columns, *body.rows))
    stream = io.BytesIO()
    with _turn():
        if body.format == "xlsx":
            workbook.dump(body.rows, body.columns, stream)
        elif body.format == "csv":
            stream.write("".join(rows.lines(body.rows, body.columns, "csv")).encode())
        else:
            with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
                for name, text in lists.files(pd.DataFrame(body.rows, None, body.columns, object), body.seed).items():
                    archive.writestr(name, text)
    name = "lists.zip" if body.format == "lists" else f"rolecast.{body.format}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(stream.getvalue(), headers=headers, media_type="application/octet-stream")
