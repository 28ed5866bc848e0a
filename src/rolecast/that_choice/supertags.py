"""The matrix word's CCG category, the paper's `mvSt`, from a derivation of the sentence without *that*."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rolecast.categorial import conversion
from rolecast.core.sentence import Sentence
from rolecast.reader.reader import Reader
from rolecast.that_choice.clause import Clause, without
from rolecast.that_choice.site import CLAUSE

COMPLEMENT = re.compile(r"/(S\[(?:em|bem|dcl)\]|\(S\[dcl\]\\NP\))")  # the last, where the subject is extracted


def add(analyses: Iterable[tuple[Sentence, Sequence[Clause]]], reader: Reader | None = None) -> None:
    """Give its category to each complement clause's site that has none. With `reader`, the sentences lack trees."""
    wanted = []
    for sentence, clauses in analyses:
        if lacking := [clause for clause in clauses if not (clause.relativizer or clause.site.category)]:
            markers = {clause.marker for clause in clauses if clause.marker is not None and not clause.relativizer}
            wanted.append((lacking, markers, without(sentence.tokens, markers)))
    if reader:
        reader.complete([bare for _, _, bare in wanted])
    for lacking, markers, bare in wanted:
        supertags = conversion.derive(bare).supertags
        for clause in lacking:
            verb = clause.verb - sum(marker < clause.verb for marker in markers)
            clause.site = replace(clause.site, category=written(supertags[verb]))


def written(label: str) -> str:
    """In OpenCCG's notation: lower case, and no brackets where slashes associate to the left."""
    label = COMPLEMENT.sub(f"/{CLAUSE}", label, count=1).lower()
    opening = len(label) - len(label.lstrip("("))
    kept, depth = [], 0
    for character in label[opening:]:
        depth += (character == "(") - (character == ")")
        if depth >= 0:
            kept.append(character)
        depth = max(depth, 0)
    return "".join(kept)
