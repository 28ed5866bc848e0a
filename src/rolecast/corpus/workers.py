"""Reading shards on this machine's cores."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

import pyarrow as pa

from rolecast.core import sharing
from rolecast.core.machine import GC_THRESHOLD as GC_THRESHOLD
from rolecast.core.machine import cores
from rolecast.corpus import store
from rolecast.formats.files import StrPath
from rolecast.reader.api import SHARED_CHARACTERS, Unit, analysed, characters
from rolecast.reader.reader import Reader


class Job(NamedTuple):
    """One shard of a corpus, to be read."""

    folder: StrPath
    number: int
    unread: list[Unit]
    by_line: bool


class _Piece(NamedTuple):
    """Some of a job's text. Cores share pieces, so that even a corpus of one shard keeps them all busy."""

    job: Job
    is_last: bool


def _pieces(jobs: Iterable[Job]) -> Iterator[_Piece]:
    for job in jobs:
        batches = list(sharing.in_batches(job.unread, SHARED_CHARACTERS, characters))
        yield from (_Piece(job._replace(unread=batch), batch is batches[-1]) for batch in batches)


def _read(model: StrPath | None, pieces: Iterable[_Piece]) -> Iterator[tuple[pa.RecordBatch, int, StrPath | None]]:
    """Each piece's rows, its number of tokens, and the path of the shard that it ends, if it ends one."""
    for job, is_last in pieces:
        sentences = list(analysed(Reader.load(model, threads=1), job.unread, job.by_line))
        tokens = sum(len(sentence.tokens) for sentence in sentences)
        yield store.to_batch(sentences), tokens, store.shard_path(job.folder, job.number) if is_last else None


def run(jobs: Iterable[Job], model: StrPath | None, workers: int | None) -> Iterator[int]:
    """Analyse and write the shards, in order; gives each one's number of tokens as it ends."""
    batches, total = [], 0
    with sharing.processes(workers or cores()):
        for batch, tokens, path in sharing.in_processes(partial(_read, model), _pieces(jobs), 1):
            batches.append(batch)
            total += tokens
            if path is not None:
                store.write_shard(path, batches)
                yield total
                batches, total = [], 0


def read_shard(job: Job, model: StrPath | None) -> int:
    """One shard on one core, as a cluster's task reads it."""
    return sum(run([job], model, 1))
