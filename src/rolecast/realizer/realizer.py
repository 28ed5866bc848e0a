"""One form in, ranked sentences out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from rolecast import models
from rolecast.core.errors import InputError
from rolecast.core.form import LogicalForm
from rolecast.formats.files import StrPath
from rolecast.lm import language
from rolecast.ranking import ranker
from rolecast.ranking.ranker import Ranker
from rolecast.realizer import orthography
from rolecast.realizer.candidates import THAT_MODES, Realized, candidates
from rolecast.realizer.chart import Settings
from rolecast.realizer.grammar import Grammar
from rolecast.that_choice.chooser import Chooser

MAX_ALTERNATIVES = 100
_DISORDER = 10.0  # more than the ranker ever holds against a plain order


class Alternative(NamedTuple):
    text: str
    score: float


@dataclass(frozen=True)
class Realization:
    """The best sentence for a form. `alternatives` are the next best, in order.

    `fallback` is true if part of the form was said outside the grammar. `explanation`, if asked for, has the
    features that most separate the best sentence from the next, each with its share of the lead.
    """

    text: str
    tokens: list[str]
    score: float
    alternatives: list[Alternative]
    fallback: bool
    explanation: dict[str, float] | None = None


def _disorder(candidate: Realized, order: Sequence[str]) -> float:
    heads = {vertex.variable: span.head for vertex, span in candidate.layout.spans.items()} if order else {}
    return -_DISORDER * sum(a > b for a, b in combinations([heads[v] for v in order if v in heads], 2))


def check_options(n: int, that: str) -> None:
    if not isinstance(n, int) or not 1 <= n <= MAX_ALTERNATIVES:
        raise InputError(f"the number of alternatives must be 1 to {MAX_ALTERNATIVES}, not {n!r}")
    if that not in THAT_MODES:
        raise InputError(f"`that` must be auto, always or never, not {that!r}")


class Realizer:
    def __init__(self, model: StrPath | None = None, lexicon: Mapping[str, Mapping[str, str]] | None = None) -> None:
        grammar = Grammar.load(model)
        self.grammar = Grammar(grammar.lexicon.with_entries(lexicon), grammar.network) if lexicon else grammar
        self.chooser = Chooser.load(model)
        self.ranker = models.load(Ranker.load, model, ranker.PART, language.PART)

    def say(
        self, form: LogicalForm, n: int = 1, that: str = "auto", explain: bool = False, order: Sequence[str] = ()
    ) -> Realization:
        """Sentences that have the variables of `order` in that order go before those that don't."""
        check_options(n, that)
        settings = Settings(final=max(Settings.final, n))
        ranked: dict[str, tuple[float, Realized]] = {}
        offered = self.ranker.rank(candidates(form, self.grammar, self.chooser, that, settings))
        for score, candidate in sorted(((s + _disorder(c, order), c) for s, c in offered), key=lambda pair: -pair[0]):
            ranked.setdefault(orthography.text(candidate.words), (score, candidate))
        alternatives = [Alternative(text, round(score, 4)) for text, (score, _) in ranked.items()][:n]
        best, *others = (candidate for _, candidate in ranked.values())
        explanation = (self._explain(best, others[0], order) if others else {}) if explain else None
        text, score = alternatives.pop(0)
        return Realization(text, orthography.tokens(best.words), score, alternatives, best.fallback, explanation)

    def _explain(self, best: Realized, second: Realized, order: Sequence[str]) -> dict[str, float]:
        disorder = {"order of the columns": _disorder(best, order) - _disorder(second, order)}
        return self.ranker.explain(best, second, disorder)
