"""Keeps other sites out: they may neither send requests here nor put their scripts in the page."""

from fastapi.responses import JSONResponse
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # or after an upgrade a browser may mix old scripts with new
}


class SameSite:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers, app = Headers(raw=list(scope.get("headers", []))), self.app
        if "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host"):
            app = JSONResponse({"detail": "a page from another site may not use this server"}, 403)
        await app(scope, receive, with_headers)
