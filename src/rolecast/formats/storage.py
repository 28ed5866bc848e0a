"""Files and folders named by a local path, or by a URI that one of Arrow's file systems takes (`s3://bucket/key`)."""

import hashlib
import os
import re
import shutil
import uuid
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast
from urllib.parse import quote, unquote

from rolecast.core.errors import InputError

StrPath = str | os.PathLike[str]

# A user with a password, which may have a slash that should have been escaped; or options.
_SECRETS = re.compile(r"(?<=://)[^/]*:(?:[^/]*|(?!\d+/)[^?@]*)@|\?.*")


def is_uri(path: StrPath) -> bool:
    return isinstance(path, str) and re.match(r"[a-z][a-z0-9+]+://", path) is not None


def shown(path: StrPath) -> str:
    """The path for messages and records: a URI's password and options, which can hold keys, are left out."""
    return _SECRETS.sub("", str(path)) if is_uri(path) else os.fspath(path)


def base_name(path: StrPath) -> str:
    return Path(unquote(shown(path)) if is_uri(path) else path).name


def absolute(path: StrPath) -> str:
    """A name that holds in any working folder."""
    return str(path if is_uri(path) else Path(path).resolve())


def extended(path: StrPath, ending: str) -> str:
    """The absolute name with `ending` added, before any options of a URI."""
    if not is_uri(path):
        return absolute(path) + ending
    place, mark, options = str(path).partition("?")
    return place.rstrip("/") + quote(ending) + mark + options


def child(folder: StrPath, name: str) -> StrPath:
    return extended(folder, f"/{name}") if is_uri(folder) else Path(folder) / name


def locate(path: StrPath) -> tuple[Any, str]:
    """Arrow's file system for a path, and the path within it."""
    from pyarrow import fs

    if not is_uri(path):
        return fs.LocalFileSystem(), absolute(path)
    try:
        return cast(tuple[Any, str], fs.FileSystem.from_uri(path))
    except (ValueError, OSError, ImportError, NotImplementedError) as error:
        raise InputError(str(error).replace(str(path), shown(path)), shown(path)) from None


def size(path: StrPath) -> int | None:
    """A file's bytes; None for a folder, or for nothing."""
    system, inner = locate(path)
    info = system.get_file_info(inner)
    return int(info.size) if info.is_file else None


def names(folder: StrPath, recursive: bool = False) -> list[str]:
    """What a folder holds, sorted; or with `recursive`, its files at any depth. Empty if there is no such folder."""
    from pyarrow import fs

    system, inner = locate(folder)
    if system.get_file_info(inner).type != fs.FileType.Directory:
        return []
    found = system.get_file_info(fs.FileSelector(inner, recursive=recursive))
    return sorted(info.path.removeprefix(inner).lstrip("/") for info in found if info.is_file or not recursive)


def open_bytes(path: StrPath) -> IO[bytes]:
    if not is_uri(path):
        return open(path, "rb")
    system, inner = locate(path)
    return cast(IO[bytes], system.open_input_file(inner))


def checksum(path: StrPath) -> str:
    """The start of a file's SHA-256."""
    digest = hashlib.sha256()
    with open_bytes(path) as stream:
        while block := stream.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()[:16]


def make_folder(folder: StrPath) -> None:
    system, inner = locate(folder)
    system.create_dir(inner)


def remove(path: StrPath) -> None:
    system, inner = locate(path)
    with suppress(FileNotFoundError):
        system.delete_file(inner)


def upload(file: Path, uri: StrPath) -> None:
    """Whole or not at all. An object store keeps what a broken stream had sent, hence the scratch name there too."""
    system, inner = locate(uri)
    folder, _, name = inner.rpartition("/")
    scratch = f"{folder}/.{uuid.uuid4().hex}.{name}"
    system.create_dir(folder)
    try:
        with file.open("rb") as source, system.open_output_stream(scratch, compression=None) as target:
            shutil.copyfileobj(source, target, 1 << 23)
        system.move(scratch, inner)
    except BaseException:
        with suppress(OSError):
            system.delete_file(scratch)
        raise


def download(uri: StrPath, file: Path) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with open_bytes(uri) as source, file.open("wb") as target:
        shutil.copyfileobj(source, target, 1 << 23)
