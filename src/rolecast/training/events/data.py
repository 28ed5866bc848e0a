"""Corpora and tables of events as a vocabulary and a matrix of word ids on disk, so that neither need fit in memory."""

import json
import logging
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from rolecast.core.errors import InputError
from rolecast.core.roles import fold_role
from rolecast.corpus import store
from rolecast.events import columns, typical
from rolecast.events.network import ABSENT
from rolecast.events.samples import Members, members
from rolecast.events.vocabulary import UNKNOWN
from rolecast.formats import storage, tables
from rolecast.formats.files import StrPath, replacing, suffix_of, writing
from rolecast.training import provenance
from rolecast.training.events import vocabulary
from rolecast.training.events.settings import Settings

TRAIN_EVENTS, DEV_EVENTS = "train.int32", "dev.int32"

log = logging.getLogger(__name__)


@dataclass
class Data(vocabulary.Words):
    """An event is two rows with a column per role: word ids, and the words' positions in their sentence."""

    checksums: dict[str, str]  # of the inputs, and of the tables that a taught model learns from
    train: NDArray[np.int32]
    dev: NDArray[np.int32]


def _table_members(path: StrPath) -> Members:
    table = tables.load(path)
    tables.require_column(table, "verb")
    events = columns.contexts(table, columns.role_columns(table))
    order = {"agent": 0, "verb": 1, "patient": 2}
    rows = [
        (n, order.get(role, 3), role, word.lower()) for n, event in enumerate(events) for role, word in event.items()
    ]
    event, position = (np.array([row[n] for row in rows], np.int64) for n in (0, 1))
    roles, words = (pa.array([row[n] for row in rows], pa.string()) for n in (2, 3))
    upos = pa.array(["VERB" if row[2] == "verb" else "NOUN" for row in rows], pa.string())
    return Members(event, (event % 100 == 99).astype(np.int64), position, roles, words, upos)


def files_of(inputs: Sequence[StrPath]) -> list[StrPath]:
    for path in inputs:
        if storage.size(path) is None and not storage.names(path):
            raise InputError("no such file or corpus", storage.shown(path))
    return [file for path in inputs for file in (store.shards(path) if storage.size(path) is None else [path])]


def _members(files: Sequence[StrPath], settings: Settings) -> Iterator[Members]:
    return (members(f, settings.propbank) if suffix_of(f) == ".parquet" else _table_members(f) for f in files)


def _matrices(found: Members, ids: dict[str, int], roles: Sequence[str]) -> Iterator[NDArray[np.int32]]:
    """The train and dev events that have at least two members."""
    words, names = found.word.dictionary_encode(), found.role.dictionary_encode()
    word = np.array([ids.get(vocabulary.entry_of(w), ids[UNKNOWN]) for w in words.dictionary.to_pylist()], np.int32)
    column = np.array([roles.index(fold_role(name, roles)) for name in names.dictionary.to_pylist()], np.int64)
    word, column = word[words.indices.to_numpy()], column[names.indices.to_numpy()]
    # Modals and connectives are kept in one event in twenty: enough to be scored, too few to act as context.
    grammatical = np.array([name == "grammatical" for name in names.dictionary.to_pylist()], bool)
    kept = ~grammatical[names.indices.to_numpy()] | (found.event % 20 == 0)
    for split in (0, 1):
        rows = np.flatnonzero(kept & (found.split == split))[::-1]
        rows = rows[np.unique(found.event[rows] * len(roles) + column[rows], return_index=True)[1]]  # the last one wins
        events = np.full((found.event.max(initial=0) + 1, 2, len(roles)), ABSENT, np.int32)
        events[found.event[rows], 0, column[rows]] = word[rows]
        events[found.event[rows], 1, column[rows]] = found.position[rows]
        yield events[(events[:, 0] != ABSENT).sum(1) > 1]


def mapped(file: Path, settings: Settings) -> NDArray[np.int32]:
    """Stored events, which are read from disk as they are drawn."""
    return np.memmap(file, np.int32, "r").reshape(-1, 2, len(settings.roles))


def prepare(inputs: Sequence[StrPath], settings: Settings, work: Path) -> Data:
    """Two passes over the inputs, whose result is kept in `work` for runs on the same inputs and vocabulary."""
    files, summary = files_of(inputs), work / "vocabulary.json"
    checksums = {"events": provenance.checksum_of_all(files)}
    checksums |= provenance.checksums(typical.FILES) if settings.taught else {}
    key = [checksums, list(settings.roles), settings.propbank, settings.words, settings.content_words_only]
    saved = json.loads(summary.read_bytes()) if summary.exists() else {}
    paths = [work / TRAIN_EVENTS, work / DEV_EVENTS]
    if saved.pop("key", None) != key:
        summary.unlink(missing_ok=True)
        shards = [file for file in files if suffix_of(file) == ".parquet"]
        saved = asdict(vocabulary.choose(vocabulary.count(_members(files, settings), shards, settings), settings))
        ids = {word: index for index, word in enumerate(saved["words"])}
        with writing(work), paths[0].open("wb") as train, paths[1].open("wb") as dev:
            for found in _members(files, settings):
                for stream, events in zip((train, dev), _matrices(found, ids, settings.roles), strict=True):
                    stream.write(events.tobytes())
        with replacing(summary) as scratch:
            scratch.write_text(json.dumps({"key": key, **saved}), "utf-8")
    if not paths[0].stat().st_size:
        raise InputError("the input has no event with a verb and a participant")
    events = mapped(paths[0], settings)
    held_out = np.fromfile(paths[1], np.int32).reshape(-1, *events.shape[1:])
    log.info(
        "%s events to train on, %s held out, %s words", *(f"{len(x):,}" for x in (events, held_out, saved["words"]))
    )
    if not len(held_out):
        log.info("too few events to hold any out; surprisal is calibrated on the training events")
    return Data(
        **saved, checksums=checksums, train=events, dev=held_out if len(held_out) else np.array(events[:10_000])
    )
