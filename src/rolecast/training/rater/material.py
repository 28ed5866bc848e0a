"""What the rater takes from a corpus: ordinary sentences, and clauses such as "the storm damaged the roof"."""

import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rolecast.core.errors import InputError
from rolecast.corpus import store
from rolecast.training.rater.paraphrases import Clause, has_passive

MAX_SENTENCES = 300_000
MAX_NAMES = 1  # proper nouns and numbers in a sentence; with more, its plausibility is a matter of fact
_ORDINARY = re.compile(r"[A-Z][A-Za-z ,'’-]{15,180}[.?!]")
_FIELDS = ("lemma", "upos", "head", "deprel")
_FURTHER_COMPLEMENTS = ["compound:prt", "iobj", "xcomp", "ccomp"]  # without which the clause would be incomplete


class Material(NamedTuple):
    sentences: list[str]
    clauses: list[Clause]


def _tokens(shard: pa.Table) -> pd.DataFrame:
    """A row per token, with its `sentence`. Its `head` is a row of this table."""
    lists = shard["tokens"].combine_chunks()
    tokens: pd.DataFrame = pa.Table.from_struct_array(lists.flatten()).to_pandas(strings_to_categorical=True)
    sentence = pc.list_parent_indices(lists).to_numpy()
    return tokens.assign(sentence=sentence, head=tokens["head"] + lists.offsets.to_numpy()[sentence])


def _sentences(shard: pa.Table, tokens: pd.DataFrame) -> Iterator[str]:
    names, verbs = (
        np.bincount(tokens["sentence"][tokens["upos"].isin(tags)], minlength=len(shard))
        for tags in (["PROPN", "NUM"], ["VERB"])
    )
    return filter(_ORDINARY.fullmatch, shard["text"].filter((names <= MAX_NAMES) & (verbs > 0)).to_pylist())


def _clauses(tokens: pd.DataFrame) -> Iterator[Clause]:
    nouns = tokens[tokens["upos"] == "NOUN"]
    subjects, objects = (nouns.loc[nouns["deprel"] == relation, ["head", "lemma"]] for relation in ("nsubj", "obj"))
    pairs = subjects.merge(objects, on="head")
    pairs = pairs[~pairs["head"].isin(tokens["head"][tokens["deprel"].isin(_FURTHER_COMPLEMENTS)])]
    for agent, verb, patient in zip(pairs["lemma_x"], tokens["lemma"][pairs["head"]], pairs["lemma_y"], strict=True):
        if re.fullmatch("[a-z]{3,} [a-z]{3,}", f"{agent} {patient}") and has_passive(verb):
            yield Clause(f"the {agent}", verb, f"the {patient}", "")


def read(corpus: Path) -> Material:
    sentences: set[str] = set()
    clauses: set[Clause] = set()
    for path in store.shards(corpus, finished=True):
        shard = store.read_shard(path, ["text", *(f"tokens.list.element.{field}" for field in _FIELDS)])
        tokens = _tokens(shard)
        sentences.update(_sentences(shard, tokens))
        clauses.update(_clauses(tokens))
    if not (sentences and clauses):
        raise InputError("too small: it needs plain sentences with a noun as subject and a noun as object", corpus)
    sample = random.Random(0).sample(sorted(sentences), min(len(sentences), MAX_SENTENCES))
    return Material(sorted(sample), sorted(clauses))
