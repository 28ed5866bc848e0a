"""Clauses in turns of speech and in a table's cells, with their speakers and the disfluencies round them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from rolecast.core.sentence import Sentence
from rolecast.formats import transcript
from rolecast.formats.turns import FILLER, REPAIR, Disfluency, Turn
from rolecast.reader.passages import passages
from rolecast.reader.reader import Reader
from rolecast.that_choice import parsing
from rolecast.that_choice.clause import Clause
from rolecast.that_choice.parsing import Analysis, Finder

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("fillers", "repairs", "disfluent_before", "disfluent_at_onset", "disfluent_inside")
_TURNS_AT_ONCE = 1000


def turns_of(table: pd.DataFrame, column: str | None) -> Iterator[Turn]:
    """Each row is a turn, and all its cells go with it. A repeated header is numbered."""
    from rolecast.formats import tables  # pandas is slow to import

    place = list(table.columns).index(tables.sentence_column(table, column))
    seen: Counter[str] = Counter()
    names = []
    for name in map(str, table.columns):
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name}_{seen[name]}")
    lines = table.index if "source" in table.attrs else range(1, len(table) + 1)
    for line, cells in zip(lines, table.itertuples(index=False, name=None), strict=True):
        if isinstance(cells[place], str):
            yield transcript.cleaned(Turn(cells[place], 0, line, dict(zip(names, cells, strict=True))))


def of_turns(turns: Iterable[Turn], document: str, reader: Reader, wanted: Sequence[Finder]) -> Iterator[Analysis]:
    """No sentence runs from one turn into the next. A clause's line is that of its turn."""
    remaining = iter(turns)
    while batch := list(islice(remaining, _TURNS_AT_ONCE)):
        texts = (replace(p, document=str(n)) for n, turn in enumerate(batch) for p in passages([turn.text], ""))
        analyses = list(parsing.of_read(reader.read_passages(texts), reader, wanted))
        first = 0  # where the sentence before it in the turn ended; a hesitation between two belongs to the second
        for (sentence, clauses), following in zip(analyses, [*analyses[1:], None], strict=False):
            turn = batch[int(sentence.document)]
            goes_on = following is not None and following[0].document == sentence.document
            stop = sentence.start + len(sentence.text) if goes_on else len(turn.text)
            for clause in clauses:
                near = [
                    d._replace(start=d.start - sentence.start) for d in turn.disfluencies if first <= d.start < stop
                ]
                clause.columns, clause.disfluencies = turn.columns, counted(near, sentence, clause)
            first = stop if goes_on else 0
            sentence.document, sentence.start, sentence.line = document, turn.start + sentence.start, turn.line
            yield sentence, clauses


def counted(disfluencies: Sequence[Disfluency], sentence: Sentence, clause: Clause) -> dict[str, int]:
    """By kind, and by place. A repeated *that* has no place, as it would give the speaker's choice away."""
    tokens = sentence.tokens
    edges = (tokens[clause.verb].end, tokens[clause.span[0]].end, tokens[clause.span[1] - 1].end)
    kinds = Counter(disfluency.kind for disfluency in disfluencies)
    places = Counter(sum(one.start >= edge for edge in edges) for one in disfluencies if one.words != "that")
    return dict(zip(COLUMNS, (kinds[FILLER], kinds[REPAIR], places[0], places[1], places[2]), strict=True))
