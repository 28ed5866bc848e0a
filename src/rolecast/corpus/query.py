"""Counts and concordance lines from a corpus, to check a score against real sentences."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from rolecast.core.errors import InputError
from rolecast.core.roles import parse_role
from rolecast.corpus import store
from rolecast.formats.files import StrPath

COLUMNS = ["verb", "role", "filler", "count", "sentence", "document", "start"]


def query_corpus(
    corpus: StrPath,
    *,
    verb: str | None = None,
    role: str | None = None,
    filler: str | None = None,
    top: int = 20,
    examples: int = 1,
) -> pd.DataFrame:
    """The `top` commonest matching participants, each with a row for its first `examples` sentences.

    `verb` and `filler` are lemmas. In a sentence, the participant's phrase is in square brackets.
    """
    if verb is None and filler is None:
        raise InputError("give a verb, a filler or both")
    if top < 1 or examples < 1:
        raise InputError("top and examples must be at least 1")
    wanted = [verb, None if role is None else parse_role(role), filler]
    counts: Counter[tuple[str, ...]] = Counter()
    lines: dict[tuple[str, ...], list[tuple[str, str, int]]] = defaultdict(list)
    places = ["tokens.list.element.start", "tokens.list.element.end"]
    for path in store.shards(corpus):
        table = store.read_shard(path, ["document", "start", "text", "events", *places]).combine_chunks()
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
    rows = [(*key, count, *line) for key, count in counts.most_common(top) for line in lines[key]]
    return pd.DataFrame(rows, columns=COLUMNS)


def _line(table: pa.Table, row: int, participant: pa.StructScalar) -> tuple[str, str, int]:
    text, tokens = table["text"][row].as_py(), table["tokens"][row]
    start = tokens[participant["first"].as_py()]["start"].as_py()
    end = tokens[participant["stop"].as_py() - 1]["end"].as_py()
    marked = " ".join(f"{text[:start]}[{text[start:end]}]{text[end:]}".split())
    return marked, table["document"][row].as_py(), table["start"][row].as_py()
