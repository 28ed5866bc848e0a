"""The recipe for the three language models."""

import warnings
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, repeat
from pathlib import Path, PurePath
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rolecast import models
from rolecast.core.errors import InputError, RolecastWarning
from rolecast.core.progress import counted
from rolecast.corpus import store
from rolecast.formats import arpa, lines
from rolecast.formats.files import StrPath, name_of, replacing
from rolecast.lm import kneser_ney
from rolecast.lm.kneser_ney import Size, Text
from rolecast.lm.language import FOLDS, KINDS, PART, LanguageModels, fold_of, symbols
from rolecast.lm.trigram import END, MARKERS, NEVER, START, UNKNOWN, Trigram

SIZES = (Size(50_000, 650_000, 900_000), Size(35_000, 450_000, 650_000), Size(1_000))
HELD_OUT = 0


def shards(corpora: Iterable[StrPath], columns: list[str], limits: Sequence[int] = ()) -> Iterator[pa.RecordBatch]:
    """`limits` says how many shards to take from the first corpus, the second, ...; by default, all."""
    pairs = zip(corpora, chain(limits, repeat(None)), strict=False)
    for path in [path for corpus, limit in pairs for path in store.shards(corpus)[:limit]]:
        yield from (batch for batch in store.read_shard(path, columns).to_batches() if len(batch))


def origins(corpora: Iterable[StrPath], limits: Sequence[int] = ()) -> list[dict[str, Any]]:
    """For a model's manifest: each corpus's reader, the checksums of its texts, and how many shards were used."""
    found = []
    for corpus, limit in zip(corpora, chain(limits, repeat(None)), strict=False):
        manifest = store.manifest(corpus)
        sources = zip(manifest.get("sources", ()), manifest.get("digests", ()), strict=False)
        texts = {PurePath(name).name: digest for (name, _), digest in sources}
        found.append({"reader": manifest.get("reader"), "texts": texts, "shards": len(store.written(corpus)[:limit])})
    return found


class Counts:
    """A corpus as the three models see it, so that models of any of its folds can be estimated."""

    def __init__(self, batches: Iterable[pa.RecordBatch] = ()) -> None:
        self.texts = [Text() for _ in KINDS]
        self._folds = bytearray()
        for batch in counted(batches, "sentences counted", size=len):
            self.add(batch)

    def add(self, batch: pa.RecordBatch) -> None:
        tokens, lengths = batch["tokens"].flatten(), pc.list_value_length(batch["tokens"]).to_numpy()
        words = pc.binary_join_element_wise(tokens.field("xpos"), tokens.field("form"), "\t").dictionary_encode()
        distinct = (word.partition("\t") for word in words.dictionary.to_pylist())
        kinds = [symbols((form, tag)) for tag, _, form in distinct]
        ends = np.cumsum(lengths + 2)
        inside = np.ones(ends[-1], bool)
        inside[ends - 1] = inside[ends - lengths - 2] = False
        for text, column in zip(self.texts, zip(*kinds, strict=True), strict=True):
            stream = np.full(len(inside), START, np.intc)
            stream[ends - 1] = END
            stream[inside] = np.array([text.ids[symbol] for symbol in column])[words.indices.to_numpy()]
            text.stream.frombytes(stream.tobytes())
        folds = np.array([fold_of(document) for document in batch["document"].to_pylist()], np.uint8)
        self._folds += np.repeat(folds, lengths + 2).tobytes()

    def estimate(self, without: Collection[int] = (HELD_OUT,)) -> LanguageModels:
        part = np.array([fold not in without for fold in range(FOLDS)])[np.frombuffer(self._folds, np.uint8)]
        if not part.any():
            raise InputError("too few documents to estimate language models and hold some out; add more")
        pairs = zip(self.texts, SIZES, strict=True)
        return LanguageModels([kneser_ney.estimate(text, size, part) for text, size in pairs])

    def perplexities(self, lms: LanguageModels) -> dict[str, float]:
        """On the held-out fold, if it has any documents."""
        part = np.frombuffer(self._folds, np.uint8) == HELD_OUT
        rows = zip(KINDS, self.texts, lms.trigrams, strict=True) if part.any() else ()
        return {kind: round(model.perplexity(text.encode(model)[part]), 1) for kind, text, model in rows}


def train(corpora: Sequence[StrPath], output: StrPath, limits: Sequence[int] = ()) -> dict[str, float]:
    """Write the `lm` part; gives the held-out perplexities."""
    models.place_for(PART, output)
    counts = Counts(shards(corpora, ["document", "tokens.list.element.form", "tokens.list.element.xpos"], limits))
    lms = counts.estimate()
    perplexities = counts.perplexities(lms)
    sentences = int((np.asarray(counts.texts[0].stream) == START).sum())
    settings = {"corpus_tokens": len(counts.texts[0].stream) - 2 * sentences, "held_out_perplexity": perplexities}
    sizes = [[len(order.keys) for order in model.orders] for model in lms.trigrams]
    lms.save(output, settings | {"ngrams": sizes, "corpora": origins(corpora, limits)})
    return perplexities


def from_arpa(path: StrPath, output: StrPath, model: StrPath | None = None, encoding: str = "utf-8") -> None:
    """Write an `lm` part whose word trigram is an ARPA file's."""
    source = name_of(path)
    tables = _lower_cased(arpa.load(lines.load(path, encoding), source), source)
    if (MARKERS[UNKNOWN],) not in tables[0]:
        cause = f"the model has no <unk>, so a word that it lacks gets the log probability {NEVER:g}"
        warnings.warn(f"{source}: {cause}; estimate it with one (SRILM's -unk)", RolecastWarning, stacklevel=2)
    words = Trigram.from_arpa(tables, source)
    LanguageModels([words, *LanguageModels.load(model).trigrams[1:]]).save(output, {"word_model": "ARPA"})


def _lower_cased(tables: arpa.Tables, source: str) -> arpa.Tables:
    """Words are looked up in lower case, but models for speech recognition are often all in capitals."""
    vocabulary = {word for (word,) in tables[0]}
    with_capitals = sorted(word for word in vocabulary if word != word.lower() and word.lower() not in MARKERS)
    if len({word.lower() for word in vocabulary}) == len(vocabulary):
        return arpa.respelt(tables, {word: word.lower() for word in with_capitals})
    if with_capitals:
        cause = f"words are looked up in lower case, so {with_capitals[0]!r} and any like it will never be used"
        warnings.warn(f"{source}: {cause}; estimate the model on lower-cased text", RolecastWarning, stacklevel=3)
    return tables


def to_arpa(folder: StrPath, model: StrPath | None = None) -> None:
    trigrams = LanguageModels.load(model).trigrams
    Path(folder).mkdir(parents=True, exist_ok=True)
    for kind, trigram in zip(KINDS, trigrams, strict=True):
        with (
            replacing(Path(folder) / f"{kind}.arpa") as scratch,
            scratch.open("w", encoding="utf-8", newline="") as out,
        ):
            arpa.dump(trigram.to_arpa(), out)
