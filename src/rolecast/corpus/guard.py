"""What keeps a corpus true to its files: digests of its sources, and a lock against a second build."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from pyarrow import fs

from rolecast.core.errors import InputError
from rolecast.corpus import store
from rolecast.formats import storage
from rolecast.formats.files import StrPath

LOCK = ".building"
BUSY = "another `corpus build` is writing to this folder; wait for it to end, or choose another folder"
_UNSEEN_BYTES = bytes([*range(ord("!")), *range(ord("~") + 1, 256)])


def file_digest(file: StrPath) -> str:
    return "" if file == "-" else storage.checksum(file)


def text_digest(texts: Iterable[str]) -> bytes:
    """The same for passages as for their sentences: only ASCII's visible characters count, which no cut drops."""
    return hashlib.sha256("".join(texts).encode(errors="ignore").translate(None, _UNSEEN_BYTES)).digest()


def shard_digest(folder: StrPath, number: int) -> bytes:
    return text_digest(store.read_shard(store.shard_path(folder, number), ["text"])["text"].to_pylist())


@contextmanager
def locked(folder: StrPath) -> Iterator[None]:
    """Keep other builds out of a local folder. The system frees the lock if the process is killed."""
    system, inner = storage.locate(folder)
    if not isinstance(system, fs.LocalFileSystem):
        yield
        return
    path = Path(inner)
    is_new = not path.exists()
    path.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(path / LOCK).acquire(blocking=False)
    except Timeout:
        raise InputError(BUSY, storage.shown(folder)) from None
    try:
        with lock:
            try:
                yield
            finally:
                with suppress(OSError):
                    (path / LOCK).unlink()
    finally:
        if is_new:
            with suppress(OSError):  # it stays unless it is empty
                path.rmdir()
