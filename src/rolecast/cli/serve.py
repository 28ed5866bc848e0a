"""`serve`."""

import logging
import socket
from typing import Annotated

import typer

from rolecast.cli.app import app
from rolecast.cli.options import Model
from rolecast.core.errors import InputError


@app.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on. The page has no login.")] = "127.0.0.1",
    allow_host: Annotated[list[str] | None, typer.Option(help="A further name that browsers may use for it.")] = None,
    model: Model = None,
) -> None:
    """Read, explore, norm and say in a browser."""
    import uvicorn

    from rolecast.events.model import EventModel
    from rolecast.web.app import create_app

    EventModel.load(model)  # a wrong --model stops here, not at the first request
    name = f"[{host}]" if ":" in host else host
    config = uvicorn.Config(create_app(model, [name, *(allow_host or [])]), log_level="warning", ws="none")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"can't listen on {name}:{port} ({error.strerror}); choose another --port or --host") from None
    with listener:
        logging.getLogger(__name__).info("Open http://%s:%d/ (Ctrl-C stops it)", name, listener.getsockname()[1])
        uvicorn.Server(config).run([listener])
