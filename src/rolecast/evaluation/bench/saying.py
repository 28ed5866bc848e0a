"""The sides that make sentences: from events, and from a CCG grammar's testbed."""

import random
import tempfile
import warnings
from collections.abc import Sequence
from functools import cache
from itertools import filterfalse
from pathlib import Path

import rolecast
from rolecast.english.determiners import NUMBERS
from rolecast.english.noun_classes import noun_classes
from rolecast.evaluation.bench.measure import MissingError, Round, rate
from rolecast.formats.cells import is_missing

PACKAGE = Path(rolecast.__file__).parent
_NOUN_ROLES = ("agent", "patient", "instrument")
_CELLS = {
    "verb": "break carry clean cover lift mark move open paint push repair strike touch wash",
    "tense": "past present future",
    "voice": "active passive",
}


@cache
def _nouns() -> list[str]:
    """Over ten thousand, so that neither side gains by remembering its words."""
    nouns = filterfalse(is_missing, noun_classes().keys() - NUMBERS)  # "nil" would be an empty cell
    return sorted(noun for noun in nouns if noun.isalpha() and noun.islower() and not noun.endswith("s"))


@cache
def _teach_pyrealb() -> None:
    from pyrealb import addToLexicon, getLexicon

    for noun in _nouns():
        if "N" not in getLexicon().get(noun, {}):
            addToLexicon(noun, {"N": {"tab": "n1", "cnt": "yes"}})


def events(count: int, seed: int) -> list[dict[str, str]]:
    generator = random.Random(seed)
    choices = dict.fromkeys(_NOUN_ROLES, _nouns()) | {name: cells.split() for name, cells in _CELLS.items()}
    return [{name: generator.choice(cells) for name, cells in choices.items()} for _ in range(count)]


def said(rows: list[dict[str, str]]) -> list[str]:
    import pandas as pd

    from rolecast.realizer.api import say

    return list(say(pd.DataFrame(rows))["text"])


def said_by_pyrealb(rows: list[dict[str, str]]) -> list[str]:
    from pyrealb import NP, PP, VP, D, N, P, S, V

    _teach_pyrealb()

    def sentence(row: dict[str, str]) -> str:
        agent, patient, tool = (NP(D("the"), N(row[role])) for role in _NOUN_ROLES)
        verb = V(row["verb"]).t({"past": "ps", "present": "p", "future": "f"}[row["tense"]])
        return str(S(agent, VP(verb, patient, PP(P("with"), tool))).typ({"pas": row["voice"] == "passive"}).realize())

    return [sentence(row).strip() for row in rows]


def say(count: int, peer: bool) -> Round:
    work = said_by_pyrealb if peer else said
    work(events(1, 0))

    def sentences_a_second(n: int) -> float:
        rows = events(count, n)
        return rate(count, lambda: work(rows))

    return sentences_a_second


def ccg_test(grammars: Sequence[Path]) -> Round:
    """Load each grammar and run its testbed."""
    if not grammars:
        raise MissingError("there is no grammar; give one with --grammar")
    from rolecast.ccg.api import test

    warnings.simplefilter("ignore")  # of items that are meant to fail
    tested: list[object] = []

    def run() -> None:
        tested.clear()
        for grammar in grammars:
            tested.extend(test(grammar))

    return lambda n: rate(1, run) * len(tested)


def ccg_extract(texts: Sequence[str]) -> Round:
    """From a file of a text's derivations to a grammar's folder. Deriving them is not timed."""

    def words_a_second(n: int) -> float:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "text.auto")
            path.write_text("".join(sentence["auto"] for sentence in rolecast.ccg_derive(texts[n])), "utf-8")
            return rate(len(texts[n].split()), lambda: rolecast.ccg_extract(path, Path(folder, "grammar")))

    return words_a_second
