"""The table of clauses: a row for each, with its place in the source, its probability and its predictors."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from rolecast.core.sentence import Sentence
from rolecast.reader.passages import LINE_END
from rolecast.that_choice import habit, paper, speech
from rolecast.that_choice.chooser import Chooser
from rolecast.that_choice.clause import Clause
from rolecast.that_choice.parsing import Analysis
from rolecast.that_choice.predictors import Predictors, clause_predictors, predictors
from rolecast.that_choice.relatives import predictors as relatives
from rolecast.that_choice.relatives.chooser import RelativeChooser
from rolecast.that_choice.site import RELATIVE

MAIN = ("sentence", "verb", "has_that", "p_that", "optional", "construction", "clause")
PLACE = ("source", "document", "line", "start", "end", "verb_index", "onset_index")
_COMMON = ("mvInd", "mvCCDist", "ccLen", "mvPos", "mvForm")
_PAPER = (*_COMMON, "mvSt", *(f"{name}_{end}" for name in paper.UID for end in ("that", "bare")), "paper_margin")
COLUMNS = (*MAIN, *PLACE, *_PAPER, *Predictors.__annotations__, *habit.COLUMNS)
_OF_NOUNS = [name for name in relatives.RelativePredictors.__annotations__ if name not in COLUMNS]
RELATIVE_COLUMNS = ("relativizer", *_OF_NOUNS, "adjacent")
MAX_METADATA = 2100  # columns: as many as a table may have, and some
_OURS = frozenset([*COLUMNS, *RELATIVE_COLUMNS, *speech.COLUMNS, "signature"])
_WRITERS = ("speaker", "meta_speaker", "author", "meta_author", "writer", "participant")


@dataclass(slots=True)
class Scored:
    sentence: Sentence
    clause: Clause
    p_that: float
    metadata: dict[str, str]
    chooser: Chooser  # the one for this kind of clause

    @property
    def passed_on(self) -> dict[str, object]:
        """The user's own columns. One that has the name of one of ours gets `meta_` before it."""
        cells: dict[str, object] = {**self.metadata}
        for name, cell in self.clause.columns.items():
            while name in _OURS or name in cells:
                name = f"meta_{name}"
            cells[name] = cell
        return cells

    @property
    def writer(self) -> str:
        """The document, and the speaker or author in it if a column names one."""
        cells = (self.metadata | dict(self.clause.columns)).items()
        return "\t".join([self.sentence.document, *(str(cell) for name, cell in cells if name.lower() in _WRITERS)])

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
        comments = {
            k: v for k, v in sentence.metadata.items() if k != "text" and not k.startswith(("newdoc", "global."))
        }
        lasting |= {key: value for key, value in comments.items() if key.startswith("meta::")}
        for clause in clauses:
            items = (lasting | comments).items()
            yield sentence, clause, {"meta_" + re.sub(r"\W+", "_", k.removeprefix("meta::")): v for k, v in items}


def scored(analyses: Iterable[Analysis], chooser: Chooser) -> Iterator[Scored]:
    """`chooser` is for complement clauses; that for relative clauses comes from the same folder."""
    for_relatives = None
    for sentence, clause, metadata in _described(analyses):
        deciding = chooser
        if clause.construction == RELATIVE:
            deciding = for_relatives = for_relatives or RelativeChooser.load(chooser.model)
        yield Scored(sentence, clause, deciding.quick(clause.site), metadata, deciding)


def row(one: Scored, source: str) -> dict[str, Any]:
    """Without the writer's habit, which needs the other rows, and without the user's own columns."""
    sentence, clause, site, chooser = one.sentence, one.clause, one.clause.site, one.chooser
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
        **{f"{name}_{end}": version[name] for name in paper.UID for end, version in (("that", marked), ("bare", bare))},
        **clause.disfluencies,
    }
    if clause.construction == RELATIVE:
        cells |= {**clause_predictors(site, chooser.lms), **relatives.predictors(site, chooser.verbs)}
        cells |= {"relativizer": clause.relativizer, "adjacent": int(not site.gap)}
    else:
        cells |= predictors(site, chooser.lms, chooser.verbs)
        cells["mvSt"] = site.category
        cells["paper_margin"] = paper.margin(chooser.paper["all"], paper.alternatives(site, chooser.lms))
    return {name: round(cell, 5) if isinstance(cell, float) else cell for name, cell in cells.items()}
