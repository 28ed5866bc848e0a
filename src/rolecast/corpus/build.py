"""Reading many files into a corpus, on all cores, resumably."""

import gc
import heapq
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

from rolecast import models
from rolecast.core.errors import InputError, RolecastError
from rolecast.core.sentence import Sentence
from rolecast.corpus import store
from rolecast.formats.files import StrPath, name_of
from rolecast.reader.api import OnError, analysed, units
from rolecast.reader.passages import Passage
from rolecast.reader.reader import ENCODED_WORDS, PART, Reader, batched, cores

SHARD_CHARACTERS = 1_000_000
OPEN_FILES = 64  # more files than this share a turn, one after another

Unit = Passage | Sentence
Job = tuple[Path, list[Unit]]

log = logging.getLogger(__name__)


def _sources(files: Sequence[StrPath]) -> list[tuple[str, int]]:
    """Each file's name in the corpus, and its size on disk."""
    for file in files:
        if file != "-" and not os.path.isfile(file):
            raise InputError("no such file", file)
    names = [Path(name_of(file)).name for file in files]
    if len(set(names)) < len(names):
        names = [Path(name_of(file)).as_posix() for file in files]
    if len(set(names)) < len(names):
        raise InputError("a file is named twice")
    return [(name, 0 if file == "-" else os.path.getsize(file)) for name, file in zip(names, files, strict=True)]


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


def _jobs(folder: Path, stream: Iterable[Unit], characters: int) -> Iterator[Job]:
    held: list[Unit] = []
    number = size = 0
    for unit in stream:
        held.append(unit)
        size += len(unit.text)
        if size >= characters:
            yield store.shard_path(folder, number), held
            held, number, size = [], number + 1, 0
    if held:
        yield store.shard_path(folder, number), held


def read_shard(path: Path, unread: list[Unit], model: StrPath | None) -> int:
    """Analyse and write one shard; gives its number of tokens."""
    batches, tokens = [store.to_batch([])], 0
    for sentences in batched(analysed(Reader.load(model, threads=1), iter(unread)), ENCODED_WORDS):
        batches.append(store.to_batch(sentences))
        tokens += sum(len(sentence.tokens) for sentence in sentences)
    store.write_shard(path, batches)
    return tokens


def _start_worker() -> None:
    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, lambda *_: os._exit(1))
    threading.Thread(target=leave_with_parent, daemon=True).start()
    gc.set_threshold(200_000)  # sentences hold no cycles, and searching them for some takes a tenth of the time


def _run_locally(jobs: Iterable[Job], model: StrPath | None, workers: int) -> Iterator[int]:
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
    """Read text or CoNLL-U files into the folder `output`. The same call continues an unfinished corpus."""
    folder, sources = Path(output), _sources(files)
    plan: dict[str, object] = {
        "reader": models.digest(PART, model),
        "encoding": encoding,
        "sources": [list(s) for s in sources],
    }
    plan["shard_characters"] = SHARD_CHARACTERS
    if (folder / store.MANIFEST).exists():
        earlier = store.manifest(folder)
        if "-" in files:
            raise InputError("already holds a corpus, and one read from standard input can't be resumed", folder)
        changed = [key for key, value in plan.items() if earlier.get(key) != value]
        if changed and any(folder.glob("shard-*.parquet")):
            raise InputError(
                f"holds a corpus with other {' and '.join(changed)} settings; choose another folder", folder
            )
    elif folder.exists() and any(folder.iterdir()):
        raise InputError("is not empty and holds no corpus; choose another folder", folder)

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
                folder.mkdir(parents=True, exist_ok=True)
                store.write_manifest(folder, plan)
            if not job[0].exists():
                yield job

    began, tokens = time.monotonic(), 0
    for done, size in enumerate(_run_locally(unfinished(), model, workers or cores()), 1):
        tokens += size
        log.info("%d shards read, %s tokens, %.0f a second", done, f"{tokens:,}", tokens / (time.monotonic() - began))
    if not count:
        raise InputError("the files hold no sentences")
    for scratch in folder.glob(".*.shard-*.parquet"):  # left by a run that was killed
        scratch.unlink(missing_ok=True)
    store.write_manifest(folder, {**plan, "shards": count})
    log.info("%s is complete: %d shards", folder, count)
