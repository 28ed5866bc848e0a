"""Opening input, and writing output whole or not at all."""

import bz2
import gzip
import io
import lzma
import os
import shutil
import sys
import tempfile
import uuid
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, cast

from rolecast.core.errors import InputError
from rolecast.formats import signatures, storage
from rolecast.formats.storage import StrPath as StrPath

COMPRESSED: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}


def name_of(path: StrPath) -> str:
    """How messages name a file."""
    return "standard input" if path == "-" else storage.shown(path)


def suffix_of(path: StrPath) -> str:
    """The lower-case ending that gives a file's format, whether or not the file is compressed."""
    lowered = Path(storage.base_name(path).lower())
    return (lowered.with_suffix("") if lowered.suffix in COMPRESSED else lowered).suffix


def _cause(error: Exception) -> str:
    number = getattr(error, "errno", None)  # Arrow wraps the system's words in its own
    return os.strerror(number) if number else str(error)


@contextmanager
def opened(path: StrPath) -> Iterator[io.BufferedReader]:
    """The bytes of a plain or compressed file, or of "-", as a stream that can `peek`."""
    try:
        with ExitStack() as streams:
            stream: Any = streams.enter_context(sys.stdin.buffer if path == "-" else storage.open_bytes(path))
            if unpack := COMPRESSED.get(Path(storage.base_name(path)).suffix.lower()):
                stream = streams.enter_context(unpack(stream, "rb"))
            yield cast(io.BufferedReader, stream) if hasattr(stream, "peek") else io.BufferedReader(stream)
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(_cause(error), name_of(path)) from None


def read_bytes(path: StrPath, limit: int) -> bytes:
    """The file's content; or, if that is longer than `limit`, enough of it to show so."""
    with opened(path) as stream:
        return bytes_of(stream, limit)


def bytes_of(stream: IO[bytes], limit: int) -> bytes:
    content = io.BytesIO()
    while content.tell() <= limit and (part := stream.read(1 << 20)):  # one `read` would reserve all of `limit`
        content.write(part)
    return content.getvalue()


@contextmanager
def decoding(path: StrPath, encoding: str) -> Iterator[None]:
    """Refuse an unknown encoding, and name `path` in an error of decoding."""
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)  # unlike `codecs.lookup`, refuses those that are not for text
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}") from None
    try:
        yield
    except UnicodeError:
        cause = f"not {encoding} text; if it is text, name its encoding with --encoding (such as cp1252 or utf-16)"
        raise InputError(cause, name_of(path)) from None


@contextmanager
def open_text(path: StrPath, encoding: str = "utf-8") -> Iterator[IO[str]]:
    """A plain or compressed file, or "-". Line ends and any byte-order mark are kept, so offsets match the file."""
    with opened(path) as raw, _as_text(raw, path, encoding) as stream:
        yield stream


@contextmanager
def _as_text(raw: io.BufferedReader, path: StrPath, encoding: str) -> Iterator[IO[str]]:
    if objection := signatures.objection(raw.peek(100)):
        raise InputError(objection, name_of(path))
    with decoding(path, encoding), io.TextIOWrapper(raw, encoding, newline="") as stream:
        yield stream


def read_lines(path: StrPath, encoding: str = "utf-8", longest: int = -1, keep_mark: bool = False) -> Iterator[str]:
    """Stream lines with their ends, in parts of at most `longest` characters. Refuses an empty or binary file."""
    with opened(path) as raw:
        yield from lines_of(raw, path, encoding, longest, keep_mark)


def lines_of(raw: io.BufferedReader, path: StrPath, encoding: str, longest: int, keep_mark: bool) -> Iterator[str]:
    """`read_lines` for a file that is open already."""
    empty, number = True, 1
    with _as_text(raw, path, encoding) as stream:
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
def writing(path: StrPath, scratch: Path | None = None) -> Iterator[None]:
    """Name `path` in an error that names its `scratch` file; or no file, as that of a full disk doesn't."""
    try:
        yield
    except OSError as error:
        if (error.filename and str(error.filename) != str(scratch)) or not error.errno:
            raise
        raise OSError(error.errno, _cause(error), name_of(path)) from None


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """A local scratch path whose content takes the place of `path` only if the block ends well."""
    if storage.is_uri(path):
        with writing(path), tempfile.TemporaryDirectory() as folder:
            yield (scratch := Path(folder) / storage.base_name(path))
            storage.upload(scratch, path)
        return
    if Path(path).exists() and not Path(path).is_file():  # a device or pipe can't be replaced
        with writing(path):
            yield Path(path)
        return
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise InputError("its folder does not exist", os.fspath(path))
    # Random, as machines can share a process id. The name's end gives the format, and must leave room.
    scratch = target.with_name(f".{uuid.uuid4().hex[:12]}.{target.name[-60:]}")
    try:
        with writing(path, scratch):
            yield scratch
            with suppress(FileNotFoundError, PermissionError):  # a new file, or a disk that keeps no permissions
                shutil.copymode(target, scratch)
            scratch.replace(target)
    finally:
        with suppress(OSError):
            scratch.unlink()
