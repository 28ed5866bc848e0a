"""The application: the API, the page's own files, and the checks around both."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from rolecast.core.errors import InputError, RolecastError
from rolecast.formats.files import StrPath
from rolecast.integrations import drawing
from rolecast.web import guard, limits, messages
from rolecast.web.routes import router
from rolecast.web.scheduler import Scheduler

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_STATIC = Path(__file__).with_name("static")
_AS_JSON = "JSON, sent with the header Content-Type: application/json"
_DESCRIPTION = (
    f"Bodies are {_AS_JSON}, except where a route takes a file. Answers are JSON too. "
    "An error has a `detail` that names the cause.\n\n"
    "To follow a long request, give it a name of your own in the header X-Job, and ask /api/progress. "
    "To cancel it, close the connection.\n\n"
    f"A body may have {limits.MAX_BODY:,} bytes, a file {limits.MAX_UPLOAD:,} bytes, a table {limits.MAX_ROWS:,} rows "
    f"and {limits.MAX_TABLE_TEXT:,} characters of sentences, and a text {limits.MAX_TEXT:,} characters. "
    "Past a limit the status is 413. No request names a file on the server."
)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.scheduler.close()


async def _refuse(_: Request, error: Exception) -> Response:
    status = 413 if isinstance(error, limits.TooLarge) else 400 if isinstance(error, InputError) else 500
    return JSONResponse({"detail": messages.for_the_page(error)}, status)


async def _malformed(_: Request, error: Exception) -> Response:
    assert isinstance(error, RequestValidationError)
    faults = error.errors()
    if isinstance(error.body, bytes) or (error.body is None and faults[0]["loc"] == ("body",)):
        detail = f"the body must be {_AS_JSON}"
    elif faults[0]["type"] == "json_invalid":
        detail = f"the body is not valid JSON, at character {faults[0]['loc'][1]}: {faults[0]['ctx']['error']}"
    else:
        detail = "; ".join(f"{'.'.join(map(str, one['loc'][1:])) or 'body'}: {one['msg']}" for one in faults[:5])
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, 422)


def create_app(model: StrPath | None = None, hosts: Sequence[str] = ()) -> FastAPI:
    """`hosts` are the names, beyond loopback's, that requests may use. Checking them stops DNS rebinding."""
    app = FastAPI(
        title="rolecast",
        version=version("rolecast"),
        description=_DESCRIPTION,
        docs_url=None,  # FastAPI's own pages load scripts from elsewhere, so /docs is ours
        redoc_url=None,
        lifespan=_lifespan,
        exception_handlers={RolecastError: _refuse, RequestValidationError: _malformed},
    )
    app.state.model, app.state.scheduler = model, Scheduler()
    app.add_middleware(limits.BodyLimit)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=[*LOOPBACK, *hosts], www_redirect=False)
    app.add_middleware(guard.SameSite)

    def serve(route: str, path: Path) -> None:
        app.get(route, include_in_schema=False)(lambda: FileResponse(path))

    app.include_router(router)
    serve("/", _STATIC / "index.html")
    serve("/docs", _STATIC / "docs.html")
    serve("/static/drawing.css", drawing.STYLE)
    app.mount("/static", StaticFiles(directory=_STATIC))
    return app
