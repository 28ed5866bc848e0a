"""The reader on the constructions that experiments use: does each verb get the participants that it must have?

A table has the columns `construction`, `plausible` (yes or no), `sentence` and `right`. A cell of `right` such as
`read agent=sister !any=newspaper; slide any=newspaper` lists verbs, each with conditions on its event. A condition is
a thematic role, a PropBank label or `any`, then a head lemma; `!` forbids it. `/` parts alternatives, and `_` joins a
verb to its particle.
"""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from rolecast.core.progress import counted
from rolecast.core.sentence import Event
from rolecast.formats import tables
from rolecast.formats.files import StrPath
from rolecast.reader.reader import Reader

COLUMNS = ("construction", "plausible", "sentence", "right")


class Result(NamedTuple):
    scores: pd.DataFrame  # per construction and for "all": sentences, and the percentage right of all and of each half
    failures: pd.DataFrame  # the rows read wrongly, with the events `found`


def _holds(condition: str, event: Event) -> bool:
    role, _, heads = condition.removeprefix("!").partition("=")
    present = any(role in ("any", p.role, p.thematic) and p.head in heads.split("/") for p in event.participants)
    return present != condition.startswith("!")


def is_right(expected: str, events: Sequence[Event]) -> bool:
    """Whether each verb of a `right` cell has an event that meets all its conditions."""
    return all(
        any(e.verb.replace(" ", "_") in verbs.split("/") and all(_holds(c, e) for c in conditions) for e in events)
        for verbs, *conditions in map(str.split, expected.split(";"))
    )


def _described(events: Sequence[Event]) -> str:
    return "; ".join(" ".join([e.verb, *(f"{p.thematic}={p.head}" for p in e.participants)]) for e in events)


def _scores(construction: str, rows: pd.DataFrame) -> dict[str, object]:
    plausible = rows["plausible"] == "yes"
    parts = {"right": rows, "plausible": rows[plausible], "implausible": rows[~plausible]}
    shares = {name: round(100 * part["passed"].mean(), 1) for name, part in parts.items()}
    return {"construction": construction, "sentences": len(rows), **shares}


def evaluate(reader: Reader, table: StrPath) -> Result:
    """Read each sentence of a table, such as `data/reader/constructions-dev.tsv`, on its own."""
    frame = tables.load(table, expect=COLUMNS)
    rows = pd.DataFrame({name: frame[tables.require_column(frame, name)] for name in COLUMNS})
    texts = counted(rows["sentence"], "sentences read", len(rows))
    events = [[event for sentence in reader.read(text) for event in sentence.events] for text in texts]
    rows["found"] = [_described(found) for found in events]
    rows["passed"] = [is_right(expected, found) for expected, found in zip(rows["right"], events, strict=True)]
    scores = [_scores(str(name), group) for name, group in rows.groupby("construction", sort=False)]
    return Result(pd.DataFrame([*scores, _scores("all", rows)]), rows[~rows["passed"]].drop(columns="passed"))
