"""Labelled sentences from a small grammar, for the syntax that experiments use and treebanks lack.

Half of them have absurd participants, so that a reader trained on them lets syntax decide who did what.
`planner` chooses verbs and nouns, `clauses` puts them in order, and `constructions` says what is made and how often.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from rolecast.core.sentence import Sentence
from rolecast.training.reader.generated.chance import Chance
from rolecast.training.reader.generated.constructions import WEIGHTS
from rolecast.training.reader.generated.evidence import Evidence
from rolecast.training.reader.generated.grammar import Grammar
from rolecast.training.reader.generated.lexicon import Lexicon
from rolecast.training.reader.generated.spelling import written

_evidence = cache(Evidence)


@cache
def _lexicon(treebanks: Path, held_out: bool) -> Lexicon:
    return Lexicon(_evidence(treebanks), held_out)


def sentences(count: int, seed: int, treebanks: Path, held_out: bool = False) -> Iterator[Sentence]:
    """Sentences with trees and roles, labelled as the English Web Treebank is; a comment names each construction.

    `treebanks` is the folder with PropBank's frames and the training files. With `held_out`, the nouns and the plain
    transitive verbs come from a tenth that is otherwise never used.
    """
    chance = Chance(seed)
    grammar = Grammar(_lexicon(treebanks, held_out), chance)
    constructions = [construction for construction, weight in WEIGHTS.items() for _ in range(weight)]
    for _ in range(count):
        grammar.begin_sentence()
        construction = chance.pick(constructions)
        yield written(construction(grammar), construction.__name__.replace("_", "-"), chance)
