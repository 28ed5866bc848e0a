"""Finding clauses in raw text, against those in the same text's trees."""

import io
from collections.abc import Iterator, Sequence

import numpy as np

from rolecast import statistics
from rolecast.core.progress import counted
from rolecast.formats import treebanks
from rolecast.that_choice.sources import Analysis, Search

Key = tuple[int, int, bool]  # the offsets of the verb and of the clause's first word, and whether it has *that*


def _keys(analysis: Analysis, offset: int, relative: bool) -> set[Key]:
    tokens = analysis[0].tokens
    clauses = (clause for clause in analysis[1] if bool(clause.relativizer) == relative)
    return {(offset + tokens[c.verb].start, offset + tokens[c.span[0]].start, c.has_that) for c in clauses}


def rows(analyses: Sequence[Analysis], search: Search, seed: int) -> Iterator[dict[str, object]]:
    """The sentences run on as paragraphs, so that the reader must find their boundaries too."""
    text, starts = treebanks.running_text(sentence for sentence, _ in analyses)
    gold = {
        key for analysis, start in zip(analyses, starts, strict=True) for key in _keys(analysis, start, search.relative)
    }
    read = counted(search.in_lines(io.StringIO(text, newline=""), "text", "text"), "sentences read as raw text")
    found = {key for analysis in read for key in _keys(analysis, analysis[0].start, search.relative)}
    in_gold, in_found = (np.array([key in keys for key in sorted(gold | found)]) for keys in (gold, found))
    both = in_gold & in_found
    for name, wholes in (("precision", [in_found]), ("recall", [in_gold]), ("F1", [in_gold, in_found])):
        whole = np.mean(wholes, axis=0)

        def score(items: statistics.Indices, whole: statistics.Floats = whole) -> float:
            return float(100 * both[items].sum() / max(whole[items].sum(), 0.5))

        low, high = statistics.interval(statistics.bootstrap(score, len(both), seed=seed))
        row = {"table": "finder", "subset": name, "model": "reader", "n": len(found if name == "precision" else gold)}
        yield row | {"score": score(np.arange(len(both))), "low": low, "high": high}
