"""The application: the API, the page's own files, and the checks around both."""

from collections.abc import Awaitable, Callable, Sequence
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
from rolecast.web import limits
from rolecast.web.routes import router

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")
_STATIC = Path(__file__).with_name("static")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}
_DESCRIPTION = (
    f"A body may have {limits.MAX_BODY:,} bytes, a file {limits.MAX_UPLOAD:,} bytes, a table {limits.MAX_ROWS:,} rows "
    f"and {limits.MAX_TABLE_TEXT:,} characters of sentences, and a text {limits.MAX_TEXT:,} characters. "
    "Past a limit the status is 413. No request names a file on the server."
)


def create_app(model: StrPath | None = None, hosts: Sequence[str] = ()) -> FastAPI:
    """`hosts` are the names, beyond loopback's, that requests may use. Checking them stops DNS rebinding."""
    # FastAPI's own pages load scripts from elsewhere, so /docs is ours.
    app = FastAPI(
        title="rolecast", version=version("rolecast"), description=_DESCRIPTION, docs_url=None, redoc_url=None
    )
    app.state.model = model
    app.add_middleware(limits.BodyLimit)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=[*LOOPBACK, *hosts], www_redirect=False)

    @app.middleware("http")
    async def guard(request: Request, call_next: Callable[[Request], Awaitable[Response]]) -> Response:
        origin = request.headers.get("origin")
        if origin is not None and origin.partition("://")[2] != request.headers.get("host"):
            return JSONResponse({"detail": "a page from another site may not use this server"}, 403)
        response = await call_next(request)
        response.headers.update(_HEADERS)
        return response

    @app.exception_handler(RolecastError)
    def refuse(_: Request, error: RolecastError) -> Response:
        detail = str(error).encode(errors="replace").decode()
        return JSONResponse({"detail": detail}, 400 if isinstance(error, InputError) else 500)

    @app.exception_handler(RequestValidationError)
    def malformed(_: Request, error: RequestValidationError) -> Response:
        causes = (f"{'.'.join(map(str, one['loc'][1:])) or 'body'}: {one['msg']}" for one in error.errors()[:5])
        return JSONResponse({"detail": "; ".join(causes).encode(errors="replace").decode()}, 422)

    def serve(route: str, path: Path) -> None:
        app.get(route, include_in_schema=False)(lambda: FileResponse(path))

    app.include_router(router)
    serve("/", _STATIC / "index.html")
    serve("/docs", _STATIC / "docs.html")
    serve("/static/drawing.css", drawing.STYLE)
    app.mount("/static", StaticFiles(directory=_STATIC))
    return app
