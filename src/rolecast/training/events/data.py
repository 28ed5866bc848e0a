"""Corpora and tables of events as a vocabulary and a matrix of word ids on disk, so that neither need fit in memory."""

import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import lemminflect
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from rolecast.core.errors import InputError
from rolecast.core.roles import fold_role
from rolecast.corpus import store
from rolecast.events import columns
from rolecast.events.network import ABSENT
from rolecast.events.samples import Members, members, split_of
from rolecast.events.vocabulary import UNKNOWN, word_class
from rolecast.formats import storage, tables
from rolecast.formats.files import StrPath, replacing, suffix_of, writing
from rolecast.training.events.settings import Settings

COMMON_NOUNS, VERBS, RARE = 11_000, 4000, 40_000
TRAIN_EVENTS, DEV_EVENTS = "train.int32", "dev.int32"
_NAME_WEIGHT = 0.1  # a name must be ten times as frequent as another word to get a place
_UNLISTED_WEIGHT = 0.25  # for words outside the dictionary, most of which are jargon or misread
_CONTENT = ("NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADV")

log = logging.getLogger(__name__)


@dataclass
class Data:
    """An event is two rows with a column per role: word ids, and the words' positions in their sentence."""

    words: list[str]  # the common nouns first, by frequency
    nouns: int
    verbs: list[int]
    noun_counts: dict[str, int]
    verb_counts: dict[str, int]
    rare: list[str]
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


def _members(files: Sequence[StrPath]) -> Iterator[Members]:
    return (members(file) if suffix_of(file) == ".parquet" else _table_members(file) for file in files)


def dictionary() -> set[str]:
    """The lemmas that lemminflect lists, to which it offers no public way."""
    return set(lemminflect.Inflections()._getInflDict())


def _modifying_nouns(shard: StrPath) -> dict[str, int]:
    """How often each noun modifies another in the training documents. They are no participants, but show its use."""
    table = store.read_shard(shard, ["document", *(f"tokens.list.element.{c}" for c in ("lemma", "upos", "deprel"))])
    training = [split_of(document) == 0 for document in table["document"].to_pylist()]
    tokens = pa.Table.from_struct_array(pc.list_flatten(table["tokens"].filter(pa.array(training, pa.bool_()))))
    nouns = tokens.filter((pc.field("upos") == "NOUN") & pc.field("deprel").isin(["nmod", "compound", "conj", "appos"]))
    return Counter(pc.utf8_lower(nouns["lemma"]).to_pylist())


def _vocabulary(files: Sequence[StrPath], settings: Settings) -> dict[str, Any]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for found in _members(files):
        table = pa.table({"word": found.word, "upos": found.upos, "role": found.role}).filter(found.split == 0)
        groups = table.group_by(["word", "upos", "role"], use_threads=False).aggregate([([], "count_all")])
        for word, upos, role, count in zip(*groups.to_pydict().values(), strict=True):
            if upos in _CONTENT or not settings.content_words_only:
                kind = upos if role != "verb" else "verb" if upos in ("VERB", "AUX") else "predicate"
                counts[kind][word_class(word)] += count
    for file in files:
        if suffix_of(file) == ".parquet":
            counts["NOUN"].update(_modifying_nouns(file))
    listed = dictionary()
    weights: dict[str, float] = defaultdict(float)
    for kind, own in counts.items():
        for word, count in own.items():
            weights[word] += count * (_NAME_WEIGHT if kind == "PROPN" else 1 if word in listed else _UNLISTED_WEIGHT)
    ranked = sorted((word for word in weights if word and word != UNKNOWN), key=lambda word: (-weights[word], word))
    kept = ranked[: settings.words - 1]

    def commonest(kind: str, limit: int, shortest: int) -> list[str]:
        own, named = counts[kind], counts["PROPN"]
        plain = [word for word in kept if word.replace(" ", "").replace("-", "").isalpha() and len(word) >= shortest]
        usual = [word for word in plain if own[word] >= min(max(0.02 * weights[word], 0.2 * named[word], 1), 12)]
        return sorted(usual, key=lambda word: -own[word] * (1 if word in listed else _UNLISTED_WEIGHT))[:limit]

    nouns = [word for word in commonest("NOUN", COMMON_NOUNS, 3) if counts["NOUN"][word] > counts["PRON"][word]]
    words = list(dict.fromkeys([*nouns, *kept, UNKNOWN]))
    ids = {word: index for index, word in enumerate(words)}
    rare = [
        word
        for word in ranked[len(kept) :]
        if word.isalpha() and counts["NOUN"][word] + counts["verb"][word] > max(counts["PROPN"][word], 1)
    ]
    return {
        "words": words,
        "nouns": len(nouns),
        "verbs": [ids[verb] for verb in commonest("verb", VERBS, 2)],
        "noun_counts": {word: counts["NOUN"][word] for word in words if counts["NOUN"][word]},
        "verb_counts": {word: counts["verb"][word] for word in words if counts["verb"][word]},
        "rare": rare[:RARE],
    }


def _matrices(found: Members, ids: dict[str, int], roles: Sequence[str]) -> Iterator[NDArray[np.int32]]:
    """The train and dev events that have at least two members."""
    words, names = found.word.dictionary_encode(), found.role.dictionary_encode()
    word = np.array([ids.get(word_class(w), ids[UNKNOWN]) for w in words.dictionary.to_pylist()], np.int32)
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
    key = [[[storage.shown(storage.absolute(file)), storage.checksum(file)] for file in files], list(settings.roles)]
    key += [[settings.words, settings.content_words_only]]
    saved = json.loads(summary.read_bytes()) if summary.exists() else {}
    paths = [work / TRAIN_EVENTS, work / DEV_EVENTS]
    if saved.pop("key", None) != key:
        summary.unlink(missing_ok=True)
        saved = _vocabulary(files, settings)
        ids = {word: index for index, word in enumerate(saved["words"])}
        with writing(work), paths[0].open("wb") as train, paths[1].open("wb") as dev:
            for found in _members(files):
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
    return Data(**saved, train=events, dev=held_out if len(held_out) else np.array(events[:10_000]))
