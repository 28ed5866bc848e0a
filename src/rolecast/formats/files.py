"""Opening input, and writing output whole or not at all."""

import bz2
import gzip
import io
import lzma
import os
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from rolecast.core.errors import InputError

StrPath = str | os.PathLike[str]
COMPRESSED: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}


def name_of(path: StrPath) -> str:
    """How messages name a file."""
    return "standard input" if path == "-" else os.fspath(path)


def suffix_of(path: StrPath) -> str:
    """The lower-case ending that gives a file's format, whether or not the file is compressed."""
    lowered = Path(os.fspath(path).lower())
    return (lowered.with_suffix("") if lowered.suffix in COMPRESSED else lowered).suffix


@contextmanager
def open_text(path: StrPath, encoding: str = "utf-8") -> Iterator[IO[str]]:
    """A plain or compressed file, or "-". Line ends and any byte-order mark are kept, so offsets match the file."""
    try:
        raw = sys.stdin.buffer if path == "-" else COMPRESSED.get(Path(path).suffix.lower(), open)(path, "rb")
        try:
            stream = io.TextIOWrapper(raw, encoding, newline="")
        except LookupError:
            raw.close()
            raise InputError(f"unknown encoding {encoding!r}") from None
        with stream:
            yield stream
    except UnicodeError:
        cause = f"not {encoding} text; if it is text, name its encoding with --encoding (such as cp1252 or utf-16)"
        raise InputError(cause, name_of(path)) from None
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(getattr(error, "strerror", None) or str(error), name_of(path)) from None


def read_lines(path: StrPath, encoding: str = "utf-8", longest: int = -1, keep_mark: bool = False) -> Iterator[str]:
    """Stream lines with their ends, in parts of at most `longest` characters. Refuses an empty or binary file."""
    empty, number = True, 1
    with open_text(path, encoding) as stream:
        while line := stream.readline(longest):
            if "\0" in line:
                cause = "a binary file, not text (for UTF-16 text, give --encoding utf-16)"
                raise InputError(cause, name_of(path), number)
            empty = empty and not line.lstrip("\ufeff").strip()
            yield line if keep_mark else line.removeprefix("\ufeff")
            number += line.endswith(("\n", "\r"))
    if empty:
        raise InputError("the file is empty", name_of(path))


def read_text(path: StrPath, encoding: str = "utf-8") -> str:
    """A whole file, without its byte-order mark."""
    return "".join(read_lines(path, encoding))


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """A scratch path beside `path` that takes its place only if the block ends well."""
    if Path(path).exists() and not Path(path).is_file():  # a device or pipe can't be replaced
        yield Path(path)
        return
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise InputError("its folder does not exist", os.fspath(path))
    scratch = target.with_name(f".{os.getpid()}.{target.name}")
    try:
        yield scratch
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)
