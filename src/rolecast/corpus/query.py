"""Counts and concordance lines from a corpus, to check a score against real sentences."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rolecast.core.errors import InputError
from rolecast.core.machine import cores
from rolecast.core.progress import counted
from rolecast.core.roles import parse_role
from rolecast.core.sharing import in_threads
from rolecast.corpus import store
from rolecast.english.lemmas import by_dictionary
from rolecast.formats.files import StrPath

COLUMNS = ["verb", "role", "filler", "count", "sentence", "document", "start"]
_MOST_THREADS = 8  # each holds two shards in memory


def query_corpus(
    corpus: StrPath,
    *,
    verb: str | None = None,
    role: str | None = None,
    filler: str | None = None,
    top: int = 20,
    examples: int = 1,
) -> pd.DataFrame:
    """Count a verb's participants in a finished corpus, with sentences that show them.

    Args:
        corpus: a folder that `build_corpus` wrote.
        verb: the verb's lemma, with any particle.
        role: only participants in this role.
        filler: only participants with this head lemma. Give a verb, a filler or both.
        top: how many of the commonest matches to list.
        examples: how many sentences to show for each.

    Returns:
        A row per example: `verb`, `role`, `filler`, `count`, the `sentence` with the participant's phrase in square
        brackets, its `document` and its `start`.

    Example:
        >>> import pathlib, tempfile, rolecast
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     _ = (text := pathlib.Path(folder, "owls.txt")).write_text("Owls hunt mice.")
        ...     rolecast.build_corpus([text], f"{folder}/corpus", workers=1)
        ...     query_corpus(f"{folder}/corpus", verb="hunt", role="patient")["sentence"].tolist()
        ['Owls hunt [mice].']
    """
    if verb is None and filler is None:
        raise InputError("give a verb, a filler or both")
    if top < 1 or examples < 1:
        raise InputError("top and examples must be at least 1")
    role = None if role is None else parse_role(role)
    rows = _matches(corpus, [verb, role, filler], top, examples)
    if not rows and (lemmas := [_lemma(verb, "VBD"), role, _lemma(filler, "NNS")]) != [verb, role, filler]:
        rows = _matches(corpus, lemmas, top, examples)
    return pd.DataFrame(rows, columns=COLUMNS)


def _lemma(typed: str | None, tag: str) -> str | None:
    """Of "mice", or of the first word of "gave up"."""
    words = (typed or "").lower().split()
    return " ".join([by_dictionary(words[0], tag), *words[1:]]) if words else typed


def _matches(corpus: StrPath, wanted: list[str | None], top: int, examples: int) -> list[tuple[object, ...]]:
    counts: Counter[tuple[str, ...]] = Counter()
    lines: dict[tuple[str, ...], list[tuple[str, str, int]]] = defaultdict(list)
    shards = store.shards(corpus, finished=True)
    for table in counted(in_threads(_table, shards, min(cores(), _MOST_THREADS)), "shards searched", len(shards)):
        events = table["events"].chunk(0)
        lists = events.flatten().field("participants")
        parts, owners = lists.flatten(), lists.value_parent_indices()
        keys = [events.flatten().field("verb").take(owners), parts.field("thematic"), parts.field("head")]
        matching = np.ones(len(parts), bool)
        for column, value in zip(keys, wanted, strict=True):
            if value is not None:
                matching &= np.asarray(pc.equal(column, " ".join(value.lower().split())))
        found, sentences = np.flatnonzero(matching), events.value_parent_indices().take(owners)
        for n, *cells in zip(found.tolist(), *(column.take(found).to_pylist() for column in keys), strict=True):
            counts[key := tuple(cells)] += 1
            if counts[key] <= examples:
                lines[key].append(_line(table, sentences[n].as_py(), parts[n]))
    return [(*key, count, *line) for key, count in counts.most_common(top) for line in lines[key]]


def _table(shard: StrPath) -> pa.Table:
    places = ["tokens.list.element.start", "tokens.list.element.end"]
    return store.read_shard(shard, ["document", "start", "text", "events", *places]).combine_chunks()


def _line(table: pa.Table, row: int, participant: pa.StructScalar) -> tuple[str, str, int]:
    text, tokens = table["text"][row].as_py(), table["tokens"][row]
    start = tokens[participant["first"].as_py()]["start"].as_py()
    end = tokens[participant["stop"].as_py() - 1]["end"].as_py()
    marked = " ".join(f"{text[:start]}[{text[start:end]}]{text[end:]}".split())
    return marked, table["document"][row].as_py(), table["start"][row].as_py()
