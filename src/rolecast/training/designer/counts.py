"""How a corpus uses its nouns and verbs."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rolecast.core.progress import counted
from rolecast.corpus import store

_TOKEN_COLUMNS = ("lemma", "upos", "xpos", "head", "deprel")
_MERGE_EVERY = 50  # shards


@dataclass
class Counts:
    words: int = 0
    uses: Counter[tuple[str, str]] = field(default_factory=Counter)  # lemma, and a tag or a dependent's relation
    contexts: Counter[tuple[str, str]] = field(default_factory=Counter)  # noun, and a word it is linked to
    verbs: Counter[tuple[str, str]] = field(default_factory=Counter)  # verb, and "" or a dependent's relation
    phrases: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # verb, preposition or "", and noun
    fillers: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # verb, role and head word


def count(corpus: Path) -> Counts:
    tallies: dict[str, list[pa.Table]] = defaultdict(list)  # by field of `Counts`
    words = 0
    for path in counted(store.shards(corpus), "shards counted"):
        shard = store.read_shard(path, [*(f"tokens.list.element.{name}" for name in _TOKEN_COLUMNS), "events"])
        sentences, events = shard["tokens"].combine_chunks(), shard["events"].combine_chunks().flatten()
        words += int((~_among(sentences.flatten().field("upos"), "PUNCT")).sum())
        participants = events.field("participants")
        verbs = events.field("verb").take(pc.list_parent_indices(participants))
        fillers = [verbs, *(participants.flatten().field(name) for name in ("thematic", "head"))]
        for name, keys in [("fillers", fillers), *_observations(sentences)]:
            columns = {str(place): key for place, key in enumerate(keys)}
            tallies[name].append(pa.table({**columns, "times": np.ones(len(keys[0]), np.int64)}))
        if len(tallies["fillers"]) > _MERGE_EVERY:
            tallies.update({name: [_summed(tables)] for name, tables in tallies.items()})
    counts = Counts(words)
    for name, tables in tallies.items():
        *keys, times = (column.to_numpy().tolist() for column in _summed(tables).columns)
        getattr(counts, name).update(dict(zip(zip(*keys, strict=True), times, strict=True)))
    return counts


def _summed(tables: list[pa.Table]) -> pa.Table:
    """A row for each key. With one thread the rows' order is the same in every run."""
    *keys, times = tables[0].column_names
    summed = pa.concat_tables(tables).group_by(keys, use_threads=False).aggregate([(times, "sum")])
    return summed.select([*keys, f"{times}_sum"]).rename_columns([*keys, times])


def _among(column: pa.Array, *values: str) -> Any:
    return pc.is_in(column, pa.array(values)).to_numpy(zero_copy_only=False)


def _observations(sentences: Any) -> Iterator[tuple[str, list[pa.Array]]]:
    """What to count: a field of `Counts`, and the columns of its keys."""
    tokens = sentences.flatten()
    upos, xpos, deprel = (tokens.field(name) for name in ("upos", "xpos", "deprel"))
    lemma, head = pc.utf8_lower(tokens.field("lemma")), tokens.field("head").to_numpy()
    starts = sentences.offsets.to_numpy()[pc.list_parent_indices(sentences).to_numpy()]
    head = np.where(head < 0, np.arange(len(head)), head + starts)

    def child(relation: str) -> pa.Array:
        """The lemma of each word's dependent in this relation, or ""."""
        found, chosen = np.full(len(head), -1), np.flatnonzero(_among(deprel, relation))
        found[head[chosen]] = chosen
        return lemma.take(pa.array(found, mask=found < 0)).fill_null("")

    def keys(chosen: Any, *columns: pa.Array | str) -> list[pa.Array]:
        return [pa.repeat(key, chosen.sum()) if isinstance(key, str) else key.filter(chosen) for key in columns]

    noun, verb, case, head_lemma = _among(upos, "NOUN"), _among(upos, "VERB"), child("case"), lemma.take(head)
    yield "uses", keys(~_among(upos, "PUNCT"), lemma, upos)
    yield "uses", keys(noun & _among(xpos, "NN"), lemma, "singular")
    yield "uses", keys(noun & ~_among(child("det"), ""), lemma, "det")
    yield "uses", keys(noun[head] & _among(case, "of"), head_lemma, "of")
    yield "uses", keys(noun & _among(deprel, "obl"), lemma, case)
    yield "contexts", keys(noun, lemma, pc.binary_join_element_wise(deprel, case, head_lemma, " "))
    yield "contexts", keys(noun[head] & _among(deprel, "amod", "compound"), head_lemma, lemma)

    phrasal = pc.utf8_rtrim(pc.binary_join_element_wise(lemma, child("compound:prt"), " "), " ")
    head_verb, has_object = phrasal.take(head), ~_among(child("obj"), "")
    passive = _among(xpos, "VBN") & ~_among(child("aux"), "have")
    yield "verbs", keys(verb, phrasal, "")
    yield "verbs", keys(verb & (has_object | passive), phrasal, "object")
    yield "verbs", keys(verb[head] & _among(deprel, "ccomp") & _among(child("mark"), "that"), head_verb, "that")
    yield "verbs", keys(verb[head] & _among(deprel, "iobj"), head_verb, "iobj")
    yield "phrases", keys(verb[head] & _among(deprel, "obj", "nsubj:pass"), head_verb, "", lemma)
    dative = verb[head] & _among(deprel, "obl") & _among(case, "to", "for") & has_object[head]
    yield "phrases", keys(dative, head_verb, case, lemma)
