"""One form in, ranked sentences out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from rolecast import models
from rolecast.core.errors import InputError
from rolecast.core.form import LogicalForm
from rolecast.formats.files import StrPath
from rolecast.lm import language
from rolecast.lm.language import Word
from rolecast.ranking import ranker
from rolecast.ranking.ranker import Ranker
from rolecast.realizer import orthography, propbank, read_back
from rolecast.realizer.candidates import THAT_MODES, Realized, candidates
from rolecast.realizer.chart import Settings
from rolecast.realizer.grammar import Grammar
from rolecast.realizer.locales import Locale
from rolecast.that_choice.chooser import Chooser

MAX_ALTERNATIVES = 100
_DISORDER = 10.0  # the least by which a row's usual order, or the order of `:place`, leads any other
# Reading back; chosen on the EWT and GUM dev sets, and on round trips of prose.
MAX_READ = 6  # candidates for one form
CORE_COST, OTHER_COST = 4.0, 1.0  # off the score, for each link that the reader does not find
MAX_OTHERS_MISSING = 1  # in a sentence that still counts as faithful


class Alternative(NamedTuple):
    text: str
    score: float


@dataclass(frozen=True)
class Realization:
    """The best sentence for a form.

    Attributes:
        text: The sentence.
        tokens: Its words and punctuation, split as in the treebanks.
        score: The ranker's score, comparable only with those of the alternatives; 0 if there was no choice.
        alternatives: The next best sentences in order, each with its `text` and `score`.
        fallback: True if part of the form was said outside the grammar.
        explanation: If asked for, the features that most separate this sentence from the next, with their shares.
        faithful: False if the sentence may be understood otherwise than the form means; check it by eye.

    Example:
        >>> import rolecast
        >>> (said,) = rolecast.say("(b / bark :tense past :subj (d / dog :det def))")
        >>> said.text, said.faithful
        ('The dog barked.', True)
    """

    text: str
    tokens: list[str]
    score: float
    alternatives: list[Alternative]
    fallback: bool
    explanation: dict[str, float] | None = None
    faithful: bool = True


@dataclass
class Ranked:
    """A candidate with the ranker's score, and what was taken off that score and why."""

    candidate: Realized
    ranker_score: float
    costs: dict[str, float] = field(default_factory=dict)
    reading: read_back.Reading = field(default_factory=read_back.Reading)

    @property
    def score(self) -> float:
        return self.ranker_score - sum(self.costs.values())

    @property
    def faithful(self) -> bool:
        root = next(reversed(self.candidate.layout.spans))
        return "doubtful" not in root.flags and not self.reading.core and self.reading.others <= MAX_OTHERS_MISSING


@cache
def _settings(n: int) -> Settings:
    return Settings(final=max(Settings.final, n))


def _cost(reading: read_back.Reading) -> float:
    return CORE_COST * reading.core + OTHER_COST * reading.others


def _without_that(candidate: Realized) -> tuple[Word, ...]:
    return tuple(candidate.layout.words)


def check_options(n: int, that: str) -> None:
    if not isinstance(n, int) or not 1 <= n <= MAX_ALTERNATIVES:
        raise InputError(f"the number of alternatives must be 1 to {MAX_ALTERNATIVES}, not {n!r}")
    if that not in THAT_MODES:
        raise InputError(f"`that` must be auto, always or never, not {that!r}")


class Realizer:
    def __init__(
        self,
        model: StrPath | None = None,
        lexicon: Mapping[str, Mapping[str, str]] | None = None,
        locale: str | None = None,
    ) -> None:
        grammar = Grammar.load(model)
        self.grammar = Grammar(grammar.lexicon.with_entries(lexicon), grammar.network) if lexicon else grammar
        self.chooser = Chooser.load(model)
        self.ranker = models.load(Ranker.load, model, ranker.PART, language.PART)
        self.model, self.locale = model, None if locale is None else Locale(locale)
        self._arguments = model, lexicon, locale

    def __reduce__(self) -> tuple[object, ...]:
        """Another process loads the models itself."""
        return Realizer, self._arguments

    def say(
        self, form: LogicalForm, n: int = 1, that: str = "auto", explain: bool = False, order: Sequence[str] = ()
    ) -> Realization:
        """Sentences that have the variables of `order` in that order go before those that don't."""
        check_options(n, that)
        form = form if order else propbank.plain(form, self.grammar.lexicon)  # a row's form is plain as it is made
        form = self.locale.applied(form) if self.locale else form
        ranked = self.ranked_sentences(form, n, that, order)
        if (n > 1 or explain) and ((free := form.without("place")) != form or order):
            shift = ranked[0].ranker_score - self.ranker.score(ranked[0].candidate)  # 0, unless it had no rival
            offered = candidates(free, self.grammar, self.chooser, that, _settings(n))
            others = [Ranked(candidate, score + shift) for score, candidate in self.ranker.rank(offered)]
            cost = _DISORDER + max(0.0, others[0].score - ranked[-1].score)
            reason = "order of the columns" if order else "places asked for"
            ranked += [replace(other, costs={reason: cost}) for other in others]
        distinct: dict[str, Ranked] = {}
        for one in ranked:
            distinct.setdefault(orthography.text(one.candidate.words), one)
        (text, best), *rest = distinct.items()
        said = Realization(
            text,
            orthography.tokens(best.candidate.words),
            round(best.score, 4),
            [Alternative(other_text, round(other.score, 4)) for other_text, other in rest[: n - 1]],
            best.candidate.fallback,
            (self._explain(best, rest[0][1]) if rest else {}) if explain else None,
            best.faithful,
        )
        # With no cycles, a tree is freed at once; that saves a fifth of the time.
        for vertex in best.candidate.layout.spans:
            vertex.parent = None
        return said

    def ranked_sentences(
        self, form: LogicalForm, n: int = 1, that: str = "auto", order: Sequence[str] = ()
    ) -> list[Ranked]:
        """For a form without PropBank's roles. A row, which has an `order`, is not read back."""
        ranked = self.ranked(candidates(form, self.grammar, self.chooser, that, _settings(n), order))
        return ranked if order else self.checked(ranked)

    def ranked(self, offered: Sequence[Realized]) -> list[Ranked]:
        """A sentence with no rival is not scored, which would take a third of a simple event's time."""
        if len(offered) == 1:
            return [Ranked(offered[0], 0.0)]
        return [Ranked(candidate, score) for score, candidate in self.ranker.rank(offered)]

    def checked(self, ranked: list[Ranked]) -> list[Ranked]:
        """Ranked again, after reading back the best candidate and, if it is misread, those that might overtake it."""
        best = ranked[0]
        if not read_back.is_called_for(best.candidate):
            return ranked
        (first,) = read_back.read([best.candidate], self.model)
        readings = {_without_that(best.candidate): first}
        rivals: dict[tuple[Word, ...], Realized] = {}
        for one in ranked:
            words = _without_that(one.candidate)
            if one.score > best.score - _cost(first) and words not in readings and len(rivals) < MAX_READ - 1:
                rivals.setdefault(words, one.candidate)
        if rivals:
            readings |= zip(rivals, read_back.read(list(rivals.values()), self.model), strict=True)
        for one in ranked:  # one that was not read is taken to fare like the best
            one.reading = readings.get(_without_that(one.candidate), first)
            one.costs["reading back"] = _cost(one.reading)
        return sorted(ranked, key=lambda one: -round(one.score, 9))

    def _explain(self, best: Ranked, second: Ranked) -> dict[str, float]:
        costs = {name: cost - best.costs.get(name, 0.0) for name, cost in second.costs.items()}
        return self.ranker.explain(best.candidate, second.candidate, costs)
