"""The JSON API. A route checks the size of its request, and hands the work to a function of `tasks`."""

import json
from collections.abc import Callable
from itertools import chain
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from rolecast.core.errors import InputError
from rolecast.designer.api import MAX_ITEMS
from rolecast.formats.files import StrPath
from rolecast.web import limits, schemas
from rolecast.web.tasks import designing, exploring, exporting, reading, saying, scoring
from rolecast.web.worker import Progress, Result, Task

router = APIRouter(
    prefix="/api",
    responses={400: {"description": "Bad input; `detail` names the cause."}, 413: {"description": "Past a limit."}},
)
# Up to these sizes a request is short: a few tenths of a second at most.
SHORT_TEXT = 1000  # characters to read, say or score
SHORT_TABLE = 50_000  # characters only to load or to write

_FILE = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


async def _run(
    request: Request, function: Callable[[Any, StrPath | None, Progress], Result], body: object, is_long: bool = False
) -> Result:
    answer: Result = await request.app.state.scheduler.run(
        Task(function, body, request.app.state.model), request, is_long
    )
    return answer


async def _upload(
    request: Request,
    encoding: Annotated[str, Query(description="The text's encoding.", pattern=r"^[\w-]{1,20}$")] = "utf-8",
) -> schemas.Upload:
    data = await request.body()
    limits.check(len(data), limits.MAX_UPLOAD, "bytes in a file")
    return schemas.Upload(data=data, encoding=encoding)


Upload = Annotated[schemas.Upload, Depends(_upload)]


def _checked_size(table: schemas.TableRequest, max_rows: int = limits.MAX_ROWS) -> int:
    """About how many characters a table has, if it is well formed."""
    limits.check(len(table.rows), max_rows, "rows")
    if any(len(row) != len(table.columns) for row in table.rows):
        raise InputError("every row needs a cell for each column")
    text = ",".join(map(str, chain(table.columns, *table.rows)))
    limits.check_characters([text])
    return len(text)


@router.post("/read")
async def read(body: schemas.ReadRequest, request: Request) -> schemas.ReadAnswer:
    """The events of a text, with each participant's fit, each sentence's plausibility, and each optional "that"."""
    return await _run(request, reading.read, body, limits.check_texts(body.text) > SHORT_TEXT)


@router.post("/predict")
async def predict(body: schemas.PredictRequest, request: Request) -> schemas.PredictAnswer:
    """The likely fillers of some roles, given the others. An unknown word is taken as the nearest known one."""
    limits.check_texts(*body.event, *body.event.values(), *body.roles)
    return await _run(request, exploring.predict, body)


@router.post("/explore")
async def explore(body: schemas.PredictRequest, request: Request) -> schemas.ExploreAnswer:
    """As /api/predict, with the fit of each word given. An unknown word is left out, and gets suggestions."""
    limits.check_texts(*body.event, *body.event.values(), *body.roles)
    return await _run(request, exploring.explore, body)


@router.post("/fit", openapi_extra={"requestBody": _FILE})
async def fit(upload: Upload, request: Request) -> schemas.TableAnswer:
    """Score a table as `rolecast fit` does. The body is the file itself: CSV, TSV or .xlsx."""
    return await _run(request, scoring.fit_file, upload, len(upload.data) > SHORT_TEXT)


@router.post("/table", openapi_extra={"requestBody": _FILE})
async def table(upload: Upload, request: Request) -> schemas.UploadAnswer:
    """A file's cells, for /api/score. The body is the file itself: CSV, TSV or .xlsx."""
    return await _run(request, scoring.load, upload, len(upload.data) > SHORT_TABLE)


@router.post("/score")
async def score(body: schemas.ScoreRequest, request: Request) -> schemas.TableAnswer:
    """Add plausibility, fit or surprisal to a table, from the columns that you choose."""
    return await _run(request, scoring.score, body, _checked_size(body) > SHORT_TEXT or body.measure == "set")


@router.get("/designs")
async def designs() -> dict[str, dict[str, Any]]:
    """Each design's `conditions`, the `roles` that it can study, what it is `about`, and an `example`."""
    return designing.designs()


@router.post("/stimuli")
async def stimuli(body: schemas.StimuliRequest, request: Request) -> schemas.TableAnswer:
    """Propose matched sentence sets, as `rolecast stimuli` does."""
    limits.check(max(len(body.verbs), body.items or 0), MAX_ITEMS, "items or verbs")
    limits.check_texts(*body.verbs, *body.exclude)
    return await _run(request, designing.stimuli, body, is_long=True)


@router.post("/revise")
async def revise(body: schemas.ReviseRequest, request: Request) -> schemas.TableAnswer:
    """Score a set of stimuli afresh after edits; redraw some of its items; or add questions and fillers to it."""
    _checked_size(body)
    limits.check_texts(*body.exclude)
    return await _run(request, designing.revise, body, is_long=True)


@router.post("/say")
async def say(body: schemas.SayRequest, request: Request) -> schemas.SayAnswer:
    """Ranked sentences for an event or for logical forms."""
    if (body.form is None) == (body.event is None):
        raise InputError("give either a form or an event")
    event = body.event or {}
    length = limits.check_texts(body.form or "", *event, *event.values())
    return await _run(request, saying.say, body, length > SHORT_TEXT)


@router.post("/export", response_class=Response)
async def export(body: schemas.ExportRequest, request: Request) -> Response:
    """A table as a file to download. Any warnings are in the header X-Warnings, as a JSON list."""
    file = await _run(request, exporting.export, body, _checked_size(body, limits.MAX_WORD_ROWS) > SHORT_TABLE)
    headers = {"Content-Disposition": f'attachment; filename="{file.name}"', "X-Warnings": json.dumps(file.warnings)}
    return Response(file.data, headers=headers, media_type="application/octet-stream")


@router.post("/progress")
async def progress(body: schemas.ProgressRequest, request: Request) -> schemas.ProgressAnswer:
    """How far another request has come."""
    if (job := request.app.state.scheduler.jobs.get(body.job)) is None:
        return schemas.ProgressAnswer(state="unknown")
    return schemas.ProgressAnswer(state="running" if job.started else "waiting", done=job.done, total=job.total)
