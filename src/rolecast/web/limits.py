"""How much a request may ask for. Past a limit the answer is 413."""

from fastapi import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 8_000_000  # bytes
MAX_UPLOAD = 2_000_000  # bytes
MAX_ROWS = 10_000
MAX_TEXT = 20_000  # characters, of text, of forms, or of an event's words
MAX_TABLE_TEXT = 500_000  # characters in a table's sentences


def check(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise HTTPException(413, f"the page takes at most {limit:,} {unit}; the command line takes more")


class BodyLimit:
    """Stops reading at the limit, whether or not the request states its length."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            check(size, MAX_BODY, "bytes")
            return message

        await self.app(scope, counted, send)
