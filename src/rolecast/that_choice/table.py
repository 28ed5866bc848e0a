"""The table of clauses: a row for each, with its place in the source, its probability and its predictors."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from rolecast.core.sentence import Sentence
from rolecast.reader.passages import LINE_END
from rolecast.that_choice import paper
from rolecast.that_choice.chooser import Chooser
from rolecast.that_choice.clause import Clause
from rolecast.that_choice.predictors import Predictors, predictors
from rolecast.that_choice.site import category
from rolecast.that_choice.sources import Analysis

MAIN = ("sentence", "verb", "has_that", "p_that", "optional", "construction", "clause")
PLACE = ("source", "document", "line", "start", "end", "verb_index", "onset_index")
_COMMON = ("mvInd", "mvCCDist", "ccLen", "mvPos", "mvForm")
_PAPER = (*_COMMON, "mvSt", *(f"{name}_{end}" for name in paper.UID for end in ("that", "bare")), "paper_margin")
COLUMNS = (*MAIN, *PLACE, *_PAPER, *Predictors.__annotations__)
MAX_METADATA = 200  # columns


@dataclass(slots=True)
class Scored:
    sentence: Sentence
    clause: Clause
    p_that: float
    metadata: dict[str, str]

    @property
    def start(self) -> int:
        """Where the clause begins in the sentence's text, at its *that* if it has one."""
        return self.sentence.tokens[self.clause.span[0] if self.clause.marker is None else self.clause.marker].start

    @property
    def line(self) -> int:
        return self.sentence.line + len(LINE_END.findall(self.sentence.text, 0, self.start))


def _described(analyses: Iterable[Analysis]) -> Iterator[tuple[Sentence, Clause, dict[str, str]]]:
    """A comment such as `# meta::genre = news` holds for the rest of its document; any other, for its sentence."""
    lasting: dict[str, str] = {}
    document = None
    for sentence, clauses in analyses:
        if sentence.document != document:
            document, lasting = sentence.document, {}
        own = {k: v for k, v in sentence.metadata.items() if k != "text" and not k.startswith(("newdoc", "global."))}
        lasting |= {key: value for key, value in own.items() if key.startswith("meta::")}
        for clause in clauses:
            items = (lasting | own).items()
            yield sentence, clause, {"meta_" + re.sub(r"\W+", "_", k.removeprefix("meta::")): v for k, v in items}


def scored(analyses: Iterable[Analysis], chooser: Chooser) -> Iterator[Scored]:
    described = _described(analyses)
    while batch := list(islice(described, 500)):
        for (sentence, clause, metadata), p in zip(batch, chooser.predict([c.site for _, c, _ in batch]), strict=True):
            yield Scored(sentence, clause, p, metadata)


def row(one: Scored, source: str, chooser: Chooser) -> dict[str, object]:
    sentence, clause, site = one.sentence, one.clause, one.clause.site
    bare, marked = (paper.values(site, has_that, chooser.lms) for has_that in (False, True))
    cells: dict[str, object] = {
        "sentence": " ".join(sentence.text.split()),
        "verb": site.lemma,
        "has_that": int(clause.has_that),
        "p_that": one.p_that,
        "optional": int(clause.optional),
        "construction": clause.construction,
        "clause": sentence.phrase(*clause.span),
        "source": source,
        "document": sentence.document,
        "line": one.line,
        "start": sentence.start + one.start,
        "end": sentence.start + sentence.tokens[clause.span[1] - 1].end,
        "verb_index": clause.verb,
        "onset_index": clause.span[0],
        **{name: bare[name] for name in _COMMON},
        "mvSt": site.category or category(site.words[site.verb][1]),
        **{f"{name}_{end}": own[name] for name in paper.UID for end, own in (("that", marked), ("bare", bare))},
        "paper_margin": paper.margin(chooser.paper["all"], paper.alternatives(site, chooser.lms)),
        **predictors(site, chooser.lms, chooser.verbs),
    }
    return {name: round(cell, 5) if isinstance(cell, float) else cell for name, cell in cells.items()} | one.metadata
