"""A corpus's events, as the event model sees them."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from rolecast.core.roles import LABELS
from rolecast.corpus import store
from rolecast.events.network import Ids
from rolecast.events.participants import GRAMMATICAL
from rolecast.formats.files import StrPath

SPLITS = ("train", "dev", "test")
_COLUMNS = ["document", "events", "tokens.list.element.upos"]
_PAPERS_ROLES = {label: role for label, role in LABELS.items() if label != "ARG2"}  # the rest are `other`


def split_of(document: str) -> int:
    """The place in SPLITS of a document: 99.2, 0.4 and 0.4 per cent, as in the paper."""
    return {0: 1, 1: 2}.get(zlib.crc32(document.encode()) % 250, 0)


@dataclass
class Members:
    """A row for the verb and each participant of every event of a shard, in the order of the text."""

    event: Ids
    split: Ids
    position: Ids
    role: pa.Array
    word: pa.Array
    upos: pa.Array


def members(path: StrPath, propbank: bool = False) -> Members:
    """With their thematic roles, or else with the paper's, which stand for PropBank's labels.

    The columns are handled whole, since a corpus has tens of millions of participants.
    """
    table = store.read_shard(path, _COLUMNS).combine_chunks()
    tokens, events = table["tokens"].chunk(0), table["events"].chunk(0)
    upos, sentence = tokens.flatten().field("upos"), events.value_parent_indices().to_numpy()
    events, first = events.flatten(), tokens.offsets.to_numpy()[sentence].astype(np.int64)
    verb_at = first + events.field("index").to_numpy()
    verb_upos = upos.take(verb_at)
    # A nominal predicate counts as its verb: "decision" has the sense decide.01.
    stem = pc.replace_substring(pc.replace_substring_regex(events.field("sense"), r"\.[^.]*$", ""), "_", " ")
    verb = pc.if_else(pc.equal(verb_upos, "NOUN"), stem, events.field("verb"))

    owner = events.field("participants").value_parent_indices().to_numpy()
    parts = events.field("participants").flatten()
    at = first[owner] + parts.field("index").to_numpy()
    if propbank:
        places = pc.index_in(parts.field("role"), pa.array(list(_PAPERS_ROLES)))
        role = pa.array(list(_PAPERS_ROLES.values())).take(places).fill_null("other")
        tools = users = np.empty(0, np.int64)
    else:
        role = pc.if_else(pc.is_in(parts.field("role"), pa.array(GRAMMATICAL)), "grammatical", parts.field("thematic"))
        tools, users = _implied_instruments(verb, verb_at, owner, at, parts)

    event = np.concatenate([np.arange(len(events)), owner, users])
    position = np.concatenate([verb_at, at, at[tools]])
    roles = [pa.repeat("verb", len(events)), role, pa.repeat("instrument", len(tools))]
    words = [verb, parts.field("head"), parts.field("head").take(tools)]
    order = np.lexsort((position, event))
    splits = np.array([split_of(document) for document in table["document"].to_pylist()], np.int64)
    return Members(
        event[order],
        splits[sentence[event[order]]],
        (position - first[event])[order],
        pa.concat_arrays(roles).take(order),
        pa.concat_arrays(words).take(order),
        upos.take(position[order]),
    )


def _implied_instruments(verb: pa.Array, verb_at: Ids, owner: Ids, at: Ids, parts: pa.Array) -> tuple[Ids, Ids]:
    """In "used a knife to cut it", the knife is the instrument of cutting: such participants, and their events."""
    using = np.asarray(pc.equal(verb, "use"))[owner]
    things = np.flatnonzero(using & np.asarray(pc.equal(parts.field("role"), "ARG1")))
    purposes = np.flatnonzero(using & np.asarray(pc.is_in(parts.field("role"), pa.array(["ARG2", "ARGM-PRP"]))))
    purposes = purposes[np.isin(at[purposes], verb_at) & np.isin(owner[purposes], owner[things])]
    return things[np.searchsorted(owner[things], owner[purposes])], np.searchsorted(verb_at, at[purposes])


def corpus_events(folder: StrPath, split: str, propbank: bool = False) -> Iterator[dict[str, str]]:
    """Role to lemma, for each event with a participant. Where a role comes twice, the last one wins."""
    for path in store.shards(folder):
        found = members(path, propbank)
        rows = np.flatnonzero(
            (found.split == SPLITS.index(split)) & np.asarray(pc.not_equal(found.role, "grammatical"))
        )
        events: dict[int, dict[str, str]] = {}
        columns = (found.event[rows].tolist(), found.role.take(rows).to_pylist(), found.word.take(rows).to_pylist())
        for event, role, word in zip(*columns, strict=True):
            events.setdefault(event, {})[role] = word
        yield from (event for event in events.values() if len(event) > 1)
