"""Reading shards on this machine's cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from typing import NamedTuple

from rolecast.core.errors import RolecastError
from rolecast.core.machine import cores
from rolecast.core.sentence import Sentence
from rolecast.corpus import store
from rolecast.formats.files import StrPath
from rolecast.reader.api import analysed
from rolecast.reader.passages import Passage
from rolecast.reader.reader import ENCODED_WORDS, Reader, batched

GC_THRESHOLD = 200_000  # sentences hold no cycles, and searching them for some takes a tenth of the time

Unit = Passage | Sentence


class Job(NamedTuple):
    """One shard of a corpus, to be read."""

    folder: StrPath
    number: int
    unread: list[Unit]
    by_line: bool


def read_shard(job: Job, model: StrPath | None) -> int:
    """Analyse and write one shard; gives its number of tokens."""
    batches, tokens = [store.to_batch([])], 0
    for sentences in batched(analysed(Reader.load(model, threads=1), iter(job.unread), job.by_line), ENCODED_WORDS):
        batches.append(store.to_batch(sentences))
        tokens += sum(len(sentence.tokens) for sentence in sentences)
    store.write_shard(store.shard_path(job.folder, job.number), batches)
    return tokens


def _start_worker() -> None:
    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, lambda *_: os._exit(1))
    threading.Thread(target=leave_with_parent, daemon=True).start()
    gc.set_threshold(GC_THRESHOLD)


def run(jobs: Iterable[Job], model: StrPath | None, workers: int | None) -> Iterator[int]:
    """Each shard's tokens as it ends."""
    workers = workers or cores()
    if workers == 1:
        yield from (read_shard(job, model) for job in jobs)
        return
    running: set[Future[int]] = set()
    try:
        with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker) as pool:
            for job in jobs:
                running.add(pool.submit(read_shard, job, model))
                if len(running) > workers:
                    done, running = wait(running, return_when=FIRST_COMPLETED)
                    yield from (future.result() for future in done)
            yield from (future.result() for future in running)
    except BrokenProcessPool:
        raise RolecastError("a worker was stopped; finished shards are kept, so run the command again") from None
