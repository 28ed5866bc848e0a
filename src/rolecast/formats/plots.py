"""Saving a plot, whole or not at all."""

from pathlib import Path
from typing import TYPE_CHECKING

from rolecast.core.errors import InputError
from rolecast.formats.files import replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def check(path: Path | None, *tables: Path | None) -> None:
    """Refuse a plot's name before the work is done. `tables` are the command's other outputs."""
    if path and path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError("a plot's name must end in .png, .svg or .pdf", path)
    named = [file.resolve() for file in (path, *tables) if file]
    if len(set(named)) < len(named):
        raise InputError("each output needs a file of its own")


def save(figure: "Figure", path: Path) -> None:
    check(path)
    with replacing(path) as scratch:
        figure.savefig(scratch, format=path.suffix.lower()[1:], dpi=150)
