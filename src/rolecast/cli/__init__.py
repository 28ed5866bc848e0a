"""The command line: a thin front end over the public API. Commands import what they need when they run."""

import atexit
import gc
import importlib
import logging
import pkgutil
import sys
import warnings
from functools import partial
from typing import TYPE_CHECKING

from rolecast.core import sharing
from rolecast.core.errors import RolecastError, RolecastWarning
from rolecast.core.machine import GC_THRESHOLD

if TYPE_CHECKING:
    import typer

_EXTRAS = {"torch": "train", "transformers": "train", "onnx": "train", "huggingface_hub": "train"}
_EXTRAS |= {"fastapi": "web", "uvicorn": "web", "ray": "cluster"}


def commands() -> "typer.Typer":
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    from rolecast.cli.app import app

    return app


def _show_warning(shown: set[str], message: Warning | str, *_: object, **__: object) -> None:
    """Once, though every process that loads a model may warn of it."""
    if str(message) not in shown:
        shown.add(str(message))
        print(f"warning: {message}", file=sys.stderr)


def main(arguments: list[str] | None = None) -> None:
    gc.set_threshold(GC_THRESHOLD)
    atexit.register(gc.freeze)  # or Python would search all objects for cycles on its way out, which can take 0.3 s
    sys.setswitchinterval(0.0002)  # or the network's thread waits 5 ms for its turn after each 3 ms of work
    log, handler = logging.getLogger("rolecast"), logging.StreamHandler()
    log.setLevel(logging.INFO)
    log.addHandler(handler)
    try:
        with warnings.catch_warnings(), sharing.processes():
            warnings.simplefilter("default", RolecastWarning)
            warnings.showwarning = partial(_show_warning, set())
            commands()(arguments, prog_name="rolecast")
        return
    except KeyboardInterrupt:  # while the commands load; after that, Typer ends the same way
        sys.exit(130)
    except RolecastError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except ModuleNotFoundError as error:
        extra = _EXTRAS.get((error.name or "").partition(".")[0])
        if extra is None:
            raise
        message = f'this command needs the {extra} extra; in the rolecast folder, run: pip install ".[{extra}]"'
    finally:
        log.removeHandler(handler)
    print(f"error: {message}", file=sys.stderr)
    sys.exit(2)
