"""Reading many files into a corpus, on all cores, resumably."""

import gc
import heapq
import logging
import multiprocessing
import os
import re
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

from rolecast import models
from rolecast.core.errors import InputError, RolecastError
from rolecast.core.sentence import Sentence
from rolecast.corpus import store
from rolecast.formats import storage
from rolecast.formats.files import StrPath, name_of
from rolecast.reader.api import OnError, analysed, units
from rolecast.reader.passages import Passage
from rolecast.reader.reader import ENCODED_WORDS, PART, Reader, batched, cores

SHARD_CHARACTERS = 1_000_000
OPEN_FILES = 64  # more files than this share a turn, one after another
GC_THRESHOLD = 200_000  # sentences hold no cycles, and searching them for some takes a tenth of the time
_SCRATCH = re.compile(r"\.\w+\.(shard-\d+\.parquet|corpus\.json)")  # left by a run that was killed

Unit = Passage | Sentence
Job = tuple[StrPath, int, list[Unit]]  # the corpus, and a shard's number and content
Runner = Callable[[Iterable[Job], StrPath | None, int | None], Iterator[int]]

log = logging.getLogger(__name__)


def _sources(files: Sequence[StrPath]) -> list[tuple[str, int]]:
    """Each file's name in the corpus, and its size on disk."""
    sizes = []
    for file in files:
        if (size := 0 if file == "-" else storage.size(file)) is None:
            raise InputError("no such file", name_of(file))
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


def read_shard(folder: StrPath, number: int, unread: list[Unit], model: StrPath | None) -> int:
    """Analyse and write one shard; gives its number of tokens."""
    batches, tokens = [store.to_batch([])], 0
    for sentences in batched(analysed(Reader.load(model, threads=1), iter(unread)), ENCODED_WORDS):
        batches.append(store.to_batch(sentences))
        tokens += sum(len(sentence.tokens) for sentence in sentences)
    store.write_shard(store.shard_path(folder, number), batches)
    return tokens


def _start_worker() -> None:
    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, lambda *_: os._exit(1))
    threading.Thread(target=leave_with_parent, daemon=True).start()
    gc.set_threshold(GC_THRESHOLD)


def _run_locally(jobs: Iterable[Job], model: StrPath | None, workers: int | None) -> Iterator[int]:
    workers = workers or cores()
    if workers == 1:
        yield from (read_shard(*job, model) for job in jobs)
        return
    running: set[Future[int]] = set()
    try:
        with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker) as pool:
            for job in jobs:
                running.add(pool.submit(read_shard, *job, model))
                if len(running) > workers:
                    done, running = wait(running, return_when=FIRST_COMPLETED)
                    yield from (future.result() for future in done)
            yield from (future.result() for future in running)
    except BrokenProcessPool:
        raise RolecastError("a worker was stopped; finished shards are kept, so run the command again") from None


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
    build_with(_run_locally, files, output, model, encoding, workers, on_error)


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
    }
    plan["shard_characters"] = SHARD_CHARACTERS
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
