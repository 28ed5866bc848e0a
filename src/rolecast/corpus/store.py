"""The stored form of a corpus: `corpus.json` and numbered Parquet shards with a row per sentence."""

import json
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from rolecast.core.errors import InputError, ModelError, RolecastWarning
from rolecast.core.sentence import Event, Participant, Predicate, Sentence, Token
from rolecast.formats import storage
from rolecast.formats.files import StrPath, name_of, replacing

READING_PACKAGES = ("core", "english", "reader")  # their rules and tables shape what a shard holds
FORMAT = 1
MANIFEST = "corpus.json"

_TEXT, _NUMBER = pa.string(), pa.int32()
_TOKEN = pa.struct(
    [
        *((name, _TEXT) for name in ("form", "lemma", "upos", "xpos", "feats")),
        *(("head", _NUMBER), ("deprel", _TEXT), ("start", _NUMBER), ("end", _NUMBER), ("deps", _TEXT), ("misc", _TEXT)),
    ]
)
_PREDICATE = pa.struct([("index", _NUMBER), ("sense", _TEXT), ("labels", pa.map_(_NUMBER, _TEXT))])
_PARTICIPANT = pa.struct(
    [("role", _TEXT), ("thematic", _TEXT), ("head", _TEXT), ("index", _NUMBER), ("first", _NUMBER), ("stop", _NUMBER)]
)
_EVENT = pa.struct([("verb", _TEXT), ("index", _NUMBER), ("sense", _TEXT), ("participants", pa.list_(_PARTICIPANT))])
SCHEMA = pa.schema(
    [
        ("document", _TEXT),
        ("start", pa.int64()),
        ("line", pa.int64()),
        ("text", _TEXT),
        ("tokens", pa.list_(_TOKEN)),
        ("predicates", pa.list_(_PREDICATE)),
        ("events", pa.list_(_EVENT)),
        ("comments", pa.list_(_TEXT)),
        ("other_rows", pa.map_(_NUMBER, pa.list_(_TEXT))),
    ],
    metadata={"rolecast_corpus": str(FORMAT)},
)


def to_batch(sentences: Sequence[Sentence]) -> pa.RecordBatch:
    rows = [
        (
            s.document,
            s.start,
            s.line,
            s.text,
            [
                (t.form, t.lemma, t.upos, t.xpos, t.feats, t.head, t.deprel, t.start, t.end, t.deps, t.misc)
                for t in s.tokens
            ],
            [(p.index, p.sense, sorted(p.labels.items())) for p in s.predicates or []],
            [
                (e.verb, e.index, e.sense, [(p.role, p.thematic, p.head, p.index, *p.span) for p in e.participants])
                for e in s.events
            ],
            s.comments,
            list(s.other_rows.items()),
        )
        for s in sentences
    ]
    return pa.RecordBatch.from_struct_array(pa.array(rows, pa.struct(SCHEMA)))


def _structs(column: pa.Array) -> list[list[tuple[Any, ...]]]:
    """A column of lists of flat structs, as tuples; several times quicker than Arrow's dictionaries."""
    flat = list(
        zip(*(field.to_numpy(zero_copy_only=False).tolist() for field in column.flatten().flatten()), strict=True)
    )
    offsets = (column.offsets.to_numpy() - column.offsets[0].as_py()).tolist()
    return [flat[first:stop] for first, stop in pairwise(offsets)]


def from_batch(batch: pa.RecordBatch) -> Iterator[Sentence]:
    for tokens, row in zip(_structs(batch["tokens"]), batch.drop_columns("tokens").to_pylist(), strict=True):
        predicates = [Predicate(p["index"], p["sense"], dict(p["labels"])) for p in row["predicates"]]
        sentence = Sentence(row["text"], [Token(*token) for token in tokens], predicates)
        sentence.document, sentence.start, sentence.line = row["document"], row["start"], row["line"]
        sentence.comments, sentence.other_rows = row["comments"], dict(row["other_rows"])
        for event in row["events"]:
            participants = [
                Participant(p["role"], p["thematic"], p["head"], p["index"], sentence.phrase(*span), span)
                for p in event["participants"]
                for span in [(p["first"], p["stop"])]
            ]
            sentence.events.append(Event(event["verb"], event["index"], event["sense"], participants))
        yield sentence


def shard_path(folder: StrPath, number: int) -> StrPath:
    return storage.child(folder, f"shard-{number:06}.parquet")


def written(folder: StrPath) -> list[StrPath]:
    return [storage.child(folder, name) for name in storage.names(folder) if re.fullmatch(r"shard-.*\.parquet", name)]


def write_shard(path: StrPath, batches: Sequence[pa.RecordBatch]) -> None:
    with replacing(path) as scratch:
        pq.write_table(pa.Table.from_batches(batches).cast(SCHEMA), scratch, compression="zstd")


def read_shard(path: StrPath, columns: Sequence[str] | None = None) -> pa.Table:
    """A shard, or only some columns; a nested one is named like `tokens.list.element.lemma`."""
    try:
        with storage.open_bytes(path) as stream, pq.ParquetFile(stream) as file:
            if file.schema_arrow != SCHEMA:
                raise pa.ArrowInvalid("other columns")
            return file.read(columns, use_threads=False)
    except (pa.ArrowException, OSError) as error:
        cause = f"the shard is damaged ({error}); delete it and run `corpus build` again"
        raise ModelError(f"{name_of(path)}: {cause}") from error


def manifest(folder: StrPath) -> dict[str, Any]:
    name = name_of(folder)
    try:
        with storage.open_bytes(storage.child(folder, MANIFEST)) as stream:
            content: dict[str, Any] = json.load(stream)
        version = content["format"]
    except InputError:
        raise
    except (OSError, ValueError, KeyError, TypeError):
        raise ModelError(f"{name}: not a corpus; make one with `rolecast corpus build FILES -o DIR`") from None
    if version != FORMAT:
        raise ModelError(f"{name}: corpus format {version}, but this rolecast reads {FORMAT}; upgrade it")
    return content


def write_manifest(folder: StrPath, content: dict[str, Any]) -> None:
    given = {key: value for key, value in content.items() if value is not None}
    with replacing(storage.child(folder, MANIFEST)) as scratch:
        scratch.write_text(json.dumps({"format": FORMAT, **given}, indent=1) + "\n", "utf-8")


def shards(folder: StrPath, finished: bool = False) -> list[StrPath]:
    """The shards in order. Those of an unfinished corpus are a fair sample to train on, unless `finished` is asked."""
    expected, found = manifest(folder).get("shards"), written(folder)
    if expected is None:
        cause = f"{name_of(folder)}: the corpus is unfinished, with {len(found)} shard{'s' * (len(found) != 1)} so far"
        if finished:
            raise ModelError(f"{cause}; wait for `corpus build` to end, or run it again to resume")
        warnings.warn(cause, RolecastWarning, stacklevel=2)
    elif len(found) != expected:
        raise ModelError(f"{name_of(folder)}: {len(found)} of {expected} shards are here; run `corpus build` again")
    return found


def sentences(folder: StrPath) -> Iterator[Sentence]:
    return sentences_in(shards(folder, finished=True))


def sentences_in(paths: Iterable[StrPath]) -> Iterator[Sentence]:
    for path in paths:
        for batch in read_shard(path).to_batches(1000):
            yield from from_batch(batch)
