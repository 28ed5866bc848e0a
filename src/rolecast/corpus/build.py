"""Cutting many files into the shards of a corpus, resumably."""

import heapq
import logging
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rolecast import models
from rolecast.core.errors import InputError
from rolecast.core.machine import seldom_collecting
from rolecast.core.sentence import Sentence
from rolecast.corpus import guard, store
from rolecast.corpus.workers import Job
from rolecast.corpus.workers import run as run_locally
from rolecast.formats import storage
from rolecast.formats.files import StrPath, name_of
from rolecast.reader.api import OnError, Unit, units
from rolecast.reader.reader import PART

SHARD_CHARACTERS = 1_000_000
OPEN_FILES = 64  # more files than this share a turn, one after another
_SCRATCH = re.compile(r"\.\w+\.(shard-\d+\.parquet|corpus\.json)")  # left by a run that was killed
_OCCUPIED = "is not empty and holds no corpus; choose another folder"
_EDITED = "has changed since this corpus was begun; choose another folder, or delete this one"

Runner = Callable[[Iterable[Job], StrPath | None, int | None], Iterator[int]]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Settings:
    """How the files are read: the options of `build_corpus` that shape the corpus."""

    model: StrPath | None = None
    encoding: str = "utf-8"
    words: int | None = None
    lines: bool = False
    column: str | None = None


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


def _first_words(stream: Iterable[Unit], words: int) -> Iterator[Unit]:
    """Up to and including the paragraph, or the sentence of CoNLL-U, that has the last of so many words."""
    for unit in stream:
        yield unit
        words -= len(unit.tokens if isinstance(unit, Sentence) else unit.text.split())
        if words <= 0:
            return


def _shards(stream: Iterable[Unit], characters: int) -> Iterator[list[Unit]]:
    held: list[Unit] = []
    size = 0
    for unit in stream:
        held.append(unit)
        size += len(unit.text)
        if size >= characters:
            yield held
            held, size = [], 0
    if held:
        yield held


@seldom_collecting()
def build_corpus(
    files: Sequence[StrPath],
    output: StrPath,
    *,
    model: StrPath | None = None,
    encoding: str = "utf-8",
    workers: int | None = None,
    on_error: OnError = None,
    words: int | None = None,
    lines: bool = False,
    column: str | None = None,
) -> None:
    """Read files into a corpus: a folder of analysed sentences. The same call continues an unfinished one.

    Args:
        files: whatever `read` takes, as paths or as URIs that pyarrow's file systems know.
        output: the corpus's folder, as a path or a URI.
        model: a folder of your own models. The built-in ones are used for any that it lacks.
        encoding: the files' encoding.
        workers: how many processes read at once; by default one per core.
        on_error: is given the error of each malformed CoNLL-U sentence, which is then skipped.
        words: end the corpus after about this many words, drawn from all the files.
        lines: take each line as exactly one sentence.
        column: the files are tables, with their sentences in this column.

    Returns:
        Nothing: the corpus is in `output`.

    Example:
        >>> import os, pathlib, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     _ = (text := pathlib.Path(folder, "owls.txt")).write_text("Owls hunt mice.")
        ...     build_corpus([text], f"{folder}/corpus", workers=1)
        ...     sorted(os.listdir(f"{folder}/corpus"))
        ['corpus.json', 'shard-000000.parquet']
    """
    build_with(run_locally, files, output, Settings(model, encoding, words, lines, column), workers, on_error)


def build_with(
    run: Runner, files: Sequence[StrPath], folder: StrPath, settings: Settings, workers: int | None, on_error: OnError
) -> None:
    """Cut the files into shards, and have `run` read those that the folder lacks."""
    if settings.words is not None and settings.words < 1:
        raise InputError("words must be at least 1")
    sources = _sources(files)
    if storage.size(folder) is not None:
        raise InputError(_OCCUPIED, storage.shown(folder))
    plan: dict[str, Any] = {
        "reader": models.digest(PART, settings.model),
        "rules": models.rules_digest(*store.READING_PACKAGES),
        "encoding": settings.encoding,
        "sources": [list(source) for source in sources],
        "shard_characters": SHARD_CHARACTERS,
        "words": settings.words,
        "lines": settings.lines or None,
        "column": settings.column,
        "digests": [guard.file_digest(file) for file in files],
    }

    def turn(first: int) -> tuple[Iterable[Unit], int]:
        numbers = range(first, len(files), OPEN_FILES)
        streams = (units(files[n], settings.encoding, on_error, sources[n][0], settings.column) for n in numbers)
        return (unit for stream in streams for unit in stream), sum(sources[n][1] for n in numbers)

    stream = interleaved([turn(first) for first in range(min(len(files), OPEN_FILES))])
    shards = _shards(_first_words(stream, settings.words) if settings.words else stream, SHARD_CHARACTERS)
    with guard.locked(folder):
        build = _Build(folder, plan, resumable="-" not in files)
        began, tokens = time.monotonic(), 0
        for done, size in enumerate(run(build.jobs(shards, settings.lines), settings.model, workers), 1):
            tokens += size
            rate = tokens / (time.monotonic() - began)
            log.info("%d shard%s read, %s tokens, %.0f a second", done, "s" * (done != 1), f"{tokens:,}", rate)
        build.finish()


class _Build:
    """One run's dealings with the corpus's folder."""

    def __init__(self, folder: StrPath, plan: dict[str, Any], resumable: bool) -> None:
        """Refuses a folder that holds anything but the start of this very corpus."""
        self.folder, self.plan, self.name = folder, plan, storage.shown(folder)
        self.present = {name for name in storage.names(folder) if name != guard.LOCK and not _SCRATCH.fullmatch(name)}
        self.digests: list[bytes] = []  # of each shard's text
        self.unverified = False  # whether only their text can show that the present shards come from these files
        if store.MANIFEST not in self.present:
            if self.present:
                raise InputError(_OCCUPIED, self.name)
            return
        earlier = store.manifest(folder)
        if not resumable:
            raise InputError("already holds a corpus, and one read from standard input can't be resumed", self.name)
        if not store.written(folder):
            return
        if "rules" not in earlier:  # an older corpus, of which they are unknown
            del plan["rules"]
        elif earlier["rules"] != plan["rules"]:
            raise InputError("holds a corpus read by another version of rolecast; choose another folder", self.name)
        if changed := [key for key, value in plan.items() if key != "digests" and earlier.get(key) != value]:
            cause = f"holds a corpus with other {' and '.join(changed)} settings; choose another folder"
            raise InputError(cause, self.name)
        self.unverified = "digests" not in earlier
        for (file, _), old, new in zip(plan["sources"], earlier.get("digests", ()), plan["digests"], strict=False):
            if old != new:
                raise InputError(f"{file} {_EDITED}", self.name)

    def jobs(self, shards: Iterable[list[Unit]], by_line: bool) -> Iterator[Job]:
        for number, unread in enumerate(shards):
            self.digests.append(guard.text_digest(unit.text for unit in unread))
            if storage.base_name(store.shard_path(self.folder, number)) in self.present:
                if self.unverified and guard.shard_digest(self.folder, number) != self.digests[number]:
                    raise InputError(f"a file {_EDITED}", self.name)
                continue
            if number == 0 and not self.unverified:
                storage.make_folder(self.folder)
                store.write_manifest(self.folder, self.plan)
            yield Job(self.folder, number, unread, by_line)

    def finish(self) -> None:
        if not self.digests:
            raise InputError("the files hold no sentences")
        if storage.is_uri(self.folder):  # an object store has no lock to keep a second build out
            stored = [guard.shard_digest(self.folder, number) for number in range(len(store.written(self.folder)))]
            if stored != self.digests:
                raise InputError("another `corpus build` wrote here too; delete the folder and build again", self.name)
        for scratch in filter(_SCRATCH.fullmatch, storage.names(self.folder)):
            storage.remove(storage.child(self.folder, scratch))
        store.write_manifest(self.folder, {**self.plan, "shards": len(self.digests)})
        log.info("%s is complete: %d shard%s", self.name, len(self.digests), "s" * (len(self.digests) != 1))
