"""Finding clauses in raw text, against those in the same text's trees."""

from collections.abc import Iterator, Sequence

import numpy as np

from rolecast import statistics
from rolecast.formats import treebanks
from rolecast.formats.files import StrPath
from rolecast.that_choice import sources
from rolecast.that_choice.sources import Analysis

Key = tuple[int, int, bool]  # the offsets of the verb and of the clause's first word, and whether it has *that*


def _keys(analysis: Analysis, offset: int) -> set[Key]:
    tokens = analysis[0].tokens
    return {(offset + tokens[c.verb].start, offset + tokens[c.span[0]].start, c.has_that) for c in analysis[1]}


def rows(analyses: Sequence[Analysis], model: StrPath | None, seed: int) -> Iterator[dict[str, object]]:
    """The sentences run on as paragraphs, so that the reader must find their boundaries too."""
    text, starts = treebanks.running_text(sentence for sentence, _ in analyses)
    gold = {key for analysis, start in zip(analyses, starts, strict=True) for key in _keys(analysis, start)}
    found = {key for analysis in sources.loads(text, model) for key in _keys(analysis, analysis[0].start)}
    in_gold, in_found = (np.array([key in keys for key in sorted(gold | found)]) for keys in (gold, found))
    both = in_gold & in_found
    for name, wholes in (("precision", [in_found]), ("recall", [in_gold]), ("F1", [in_gold, in_found])):
        whole = np.mean(wholes, axis=0)

        def score(items: statistics.Indices, whole: statistics.Floats = whole) -> float:
            return float(100 * both[items].sum() / max(whole[items].sum(), 0.5))

        low, high = statistics.interval(statistics.bootstrap(score, len(both), seed=seed))
        row = {"table": "finder", "subset": name, "model": "reader", "n": len(found if name == "precision" else gold)}
        yield row | {"score": score(np.arange(len(both))), "low": low, "high": high}
