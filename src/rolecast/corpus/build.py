"""Cutting many files into the shards of a corpus, resumably."""

import heapq
import logging
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from rolecast import models
from rolecast.core.errors import InputError
from rolecast.corpus import store
from rolecast.corpus.workers import Job, Unit
from rolecast.corpus.workers import run as run_locally
from rolecast.formats import storage
from rolecast.formats.files import StrPath, name_of
from rolecast.reader.api import OnError, units
from rolecast.reader.reader import PART

SHARD_CHARACTERS = 1_000_000
OPEN_FILES = 64  # more files than this share a turn, one after another
_SCRATCH = re.compile(r"\.\w+\.(shard-\d+\.parquet|corpus\.json)")  # left by a run that was killed

Runner = Callable[[Iterable[Job], StrPath | None, int | None], Iterator[int]]

log = logging.getLogger(__name__)


def _sources(files: Sequence[StrPath]) -> list[tuple[str, int]]:
    """Each file's name in the corpus, and its size on disk."""
    sizes = []
    for file in files:
        if (size := 0 if file == "-" else storage.size(file)) is None:
            raise InputError("a folder; name its files" if storage.names(file) else "no such file", name_of(file))
        sizes.append(size)
    names = [name_of(file) if file == "-" else storage.base_name(file) for file in files]
    if len(set(names)) < len(names):
        names = [name_of(file) if storage.is_uri(file) else Path(name_of(file)).as_posix() for file in files]
    if len(set(names)) < len(names):
        raise InputError("a file is named twice")
    return list(zip(names, sizes, strict=True))


def interleaved(streams: Sequence[tuple[Iterable[Unit], int]]) -> Iterator[Unit]:
    """Draw on each stream in proportion to its size, so that any opening stretch is a fair sample."""

    def progress(stream: Iterable[Unit], size: int) -> Iterator[tuple[float, Unit]]:
        taken, share, document = 0, 0.0, None
        for unit in stream:
            if unit.document != document:  # a document's sentences stay together
                share, document = taken / max(size, 1), unit.document
            yield share, unit
            taken += len(unit.text)

    return (unit for _, unit in heapq.merge(*(progress(*stream) for stream in streams), key=lambda pair: pair[0]))


def _jobs(folder: StrPath, stream: Iterable[Unit], characters: int) -> Iterator[Job]:
    held: list[Unit] = []
    number = size = 0
    for unit in stream:
        held.append(unit)
        size += len(unit.text)
        if size >= characters:
            yield folder, number, held
            held, number, size = [], number + 1, 0
    if held:
        yield folder, number, held


def build_corpus(
    files: Sequence[StrPath],
    output: StrPath,
    *,
    model: StrPath | None = None,
    encoding: str = "utf-8",
    workers: int | None = None,
    on_error: OnError = None,
) -> None:
    """Read text or CoNLL-U files into the folder `output`. The same call continues an unfinished corpus.

    The files and the folder may be URIs that pyarrow's file systems take.
    """
    build_with(run_locally, files, output, model, encoding, workers, on_error)


def build_with(
    run: Runner,
    files: Sequence[StrPath],
    folder: StrPath,
    model: StrPath | None,
    encoding: str,
    workers: int | None,
    on_error: OnError,
) -> None:
    """Cut the files into shards, and have `run` read those that the folder lacks."""
    sources, name = _sources(files), storage.shown(folder)
    plan: dict[str, object] = {
        "reader": models.digest(PART, model),
        "encoding": encoding,
        "sources": [list(s) for s in sources],
        "shard_characters": SHARD_CHARACTERS,
    }
    present = {entry for entry in storage.names(folder) if not _SCRATCH.fullmatch(entry)}
    if store.MANIFEST in present:
        earlier = store.manifest(folder)
        if "-" in files:
            raise InputError("already holds a corpus, and one read from standard input can't be resumed", name)
        changed = [key for key, value in plan.items() if earlier.get(key) != value]
        if changed and store.written(folder):
            raise InputError(f"holds a corpus with other {' and '.join(changed)} settings; choose another folder", name)
    elif present or storage.size(folder) is not None:
        raise InputError("is not empty and holds no corpus; choose another folder", name)

    def turn(first: int) -> tuple[Iterable[Unit], int]:
        own = range(first, len(files), OPEN_FILES)
        stream = (unit for n in own for unit in units(files[n], encoding, on_error, sources[n][0]))
        return stream, sum(sources[n][1] for n in own)

    count = 0

    def unfinished() -> Iterator[Job]:
        nonlocal count
        turns = [turn(first) for first in range(min(len(files), OPEN_FILES))]
        for count, job in enumerate(_jobs(folder, interleaved(turns), SHARD_CHARACTERS), 1):
            if count == 1:
                storage.make_folder(folder)
                store.write_manifest(folder, plan)
            if storage.base_name(store.shard_path(folder, job[1])) not in present:
                yield job

    began, tokens = time.monotonic(), 0
    for done, size in enumerate(run(unfinished(), model, workers), 1):
        tokens += size
        log.info("%d shards read, %s tokens, %.0f a second", done, f"{tokens:,}", tokens / (time.monotonic() - began))
    if not count:
        raise InputError("the files hold no sentences")
    for scratch in filter(_SCRATCH.fullmatch, storage.names(folder)):
        storage.remove(storage.child(folder, scratch))
    store.write_manifest(folder, {**plan, "shards": count})
    log.info("%s is complete: %d shards", name, count)
