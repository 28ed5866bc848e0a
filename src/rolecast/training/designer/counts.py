"""How a corpus uses its nouns and verbs."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.compute as pc

from rolecast.corpus import store

_TOKEN_COLUMNS = ("lemma", "upos", "xpos", "head", "deprel")


@dataclass
class Counts:
    words: int = 0
    uses: Counter[tuple[str, str]] = field(default_factory=Counter)  # lemma, and a tag or a dependent's relation
    contexts: Counter[tuple[str, str]] = field(default_factory=Counter)  # noun, and a word it is linked to
    verbs: Counter[tuple[str, str]] = field(default_factory=Counter)  # verb, and "" or a dependent's relation
    phrases: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # verb, preposition or "", and noun
    fillers: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # verb, role and head word


def count(corpus: Path) -> Counts:
    counts = Counts()
    for path in store.shards(corpus):
        columns = [f"tokens.list.element.{name}" for name in _TOKEN_COLUMNS]
        shard = store.read_shard(path, [*columns, "events"]).combine_chunks()
        _count_tokens(shard["tokens"].chunk(0), counts)
        events = shard["events"].chunk(0).flatten()
        participants = events.field("participants")
        verbs = events.field("verb").take(pc.list_parent_indices(participants))
        roles, heads = (participants.flatten().field(name) for name in ("thematic", "head"))
        counts.fillers.update(zip(verbs.to_pylist(), roles.to_pylist(), heads.to_pylist(), strict=True))
    return counts


def _count_tokens(sentences: Any, counts: Counts) -> None:
    tokens = sentences.flatten()
    lemma, upos, xpos, head, deprel = (tokens.field(name).to_numpy(zero_copy_only=False) for name in _TOKEN_COLUMNS)
    lemma = pc.utf8_lower(tokens.field("lemma")).to_numpy(zero_copy_only=False)
    starts = sentences.offsets.to_numpy()[pc.list_parent_indices(sentences).to_numpy()]
    head = np.where(head < 0, np.arange(len(head)), head + starts)

    def child(relation: str) -> Any:
        """The lemma of each word's dependent in this relation, or ""."""
        found, chosen = np.full(len(head), "", object), deprel == relation
        found[head[chosen]] = lemma[chosen]
        return found

    def add(counter: Counter[Any], chosen: Any, *columns: Any) -> None:
        counter.update(zip(*(np.broadcast_to(column, len(head))[chosen].tolist() for column in columns), strict=True))

    noun, verb, case, particle = upos == "NOUN", upos == "VERB", child("case"), child("compound:prt")
    counts.words += int((upos != "PUNCT").sum())
    add(counts.uses, upos != "PUNCT", lemma, upos)
    add(counts.uses, noun & (xpos == "NN"), lemma, "singular")
    add(counts.uses, noun & (child("det") != ""), lemma, "det")
    add(counts.uses, noun[head] & (case == "of"), lemma[head], "of")
    add(counts.uses, noun & (deprel == "obl"), lemma, case)
    add(counts.contexts, noun, lemma, deprel + " " + case + " " + lemma[head])
    add(counts.contexts, noun[head] & ((deprel == "amod") | (deprel == "compound")), lemma[head], lemma)

    phrasal = lemma.copy()
    phrasal[particle != ""] += " " + particle[particle != ""]
    add(counts.verbs, verb, phrasal, "")
    add(counts.verbs, verb & ((child("obj") != "") | (xpos == "VBN") & (child("aux") != "have")), phrasal, "object")
    add(counts.verbs, verb[head] & (deprel == "ccomp") & (child("mark") == "that"), phrasal[head], "that")
    add(counts.verbs, verb[head] & (deprel == "iobj"), phrasal[head], "iobj")
    add(counts.phrases, verb[head] & ((deprel == "obj") | (deprel == "nsubj:pass")), phrasal[head], "", lemma)
    dative = verb[head] & (deprel == "obl") & ((case == "to") | (case == "for")) & (child("obj")[head] != "")
    add(counts.phrases, dative, phrasal[head], case, lemma)
