"""How much a request may ask for. Past a limit the answer is 413."""

import re
from collections.abc import Iterable

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rolecast.core.errors import InputError

MAX_BODY = 8_000_000  # bytes
MAX_UPLOAD = 2_000_000  # bytes
MAX_ROWS = 10_000
MAX_WORD_ROWS = 100_000  # in a download, since `surprisal` gives a row for each word
MAX_TEXT = 20_000  # characters, of text, of forms, or of an event's words
MAX_TABLE_TEXT = 500_000  # characters in a table's sentences

_SURROGATE = re.compile(r"[\ud800-\udfff]")  # JSON can hold one


class TooLarge(InputError):
    """A request past a limit."""


def check(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise TooLarge(f"the page takes at most {limit:,} {unit}; the command line takes more")


def check_characters(values: Iterable[object]) -> None:
    if any(isinstance(value, str) and _SURROGATE.search(value) for value in values):
        raise InputError("the text has half of a surrogate pair, which is no character")


def check_texts(*texts: str) -> int:
    """Their length together, if the page can take them."""
    length = sum(len(text) + 1 for text in texts) - 1
    check(length, MAX_TEXT, "characters")
    check_characters(texts)
    return length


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
            try:
                check(size, MAX_BODY, "bytes")
            except TooLarge as error:  # while FastAPI reads a body, it lets only this kind of error through
                raise HTTPException(413, str(error)) from None
            return message

        await self.app(scope, counted, send)
