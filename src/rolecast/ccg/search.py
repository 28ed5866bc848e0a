"""From a form to its best sentences: a best-first search under the ranker's score, then unpacking."""

from dataclasses import dataclass, field

from rolecast.ccg.chart import TIME_LIMIT, Budget, Edge, LimitError
from rolecast.ccg.derivation import Derivation
from rolecast.ccg.forest import Unpacker
from rolecast.ccg.ranker import Phrase, Ranker
from rolecast.ccg.realizer import realize
from rolecast.ccg.rules import Step
from rolecast.core.errors import InputError
from rolecast.formats.hlds import Form

BEAM = 32


@dataclass
class Outcome:
    sentences: list[tuple[float, tuple[str, ...]]]  # best first
    stopped: str | None  # the limit that cut the search short, if any did
    explanation: dict[str, float] = field(default_factory=dict)  # of the first sentence's lead over the second


def candidates(ranker: Ranker, roots: list[Edge], beam: int = BEAM, budget: Budget | None = None) -> list[Derivation]:
    """The best derivation of each of the best strings, by the part of the score that adds up over phrases."""

    def join(step: Step, primary: Phrase, secondary: Phrase) -> Phrase:
        if budget:
            budget.spend(10)
        return ranker.join(step, primary, secondary)

    return _distinct(Unpacker(ranker.word, join, beam).unpack(roots))[: 2 * beam]


def _distinct(phrases: list[Phrase]) -> list[Derivation]:
    best: dict[tuple[str, ...], Derivation] = {}
    for phrase in sorted(phrases, key=lambda phrase: (-round(phrase.score, 9), phrase.tokens)):
        best.setdefault(phrase.tokens, phrase.derivation)
    return list(best.values())


def best_sentences(ranker: Ranker, form: Form, n_best: int, time_limit: float = TIME_LIMIT) -> Outcome:
    first: dict[Edge, Phrase] = {}  # each edge's first phrase: its place on the agenda, and the answer if time runs out

    def phrase_of(edge: Edge) -> Phrase:
        if edge not in first:
            ways = [ranker.join(step, phrase_of(a), phrase_of(b)) for step, a, b in edge.derivations[:1]]
            first[edge] = max([*ways, *map(ranker.word, edge.signs)], key=lambda phrase: phrase.score)
        return first[edge]

    def per_word(edge: Edge) -> float:
        return phrase_of(edge).score / len(phrase_of(edge).tokens)

    forest = realize(ranker.grammar, form, time_limit, per_word)
    if not forest.roots:
        pieces = [phrase_of(edge) for edge in forest.pieces]
        if not (forest.stopped and pieces):
            shown = " | ".join(" ".join(piece.tokens) for piece in pieces[:6])
            raise InputError(forest.stopped or f"no derivation covers the whole form; the largest pieces are: {shown}")
        tokens = tuple(token for piece in pieces for token in piece.tokens)
        stopped = f"{forest.stopped} before any sentence was whole, so this is only its pieces"
        return Outcome([(sum(piece.score for piece in pieces), tokens)], stopped)
    try:
        derivations = candidates(ranker, forest.roots, max(BEAM, n_best), Budget(time_limit / 2))
    except LimitError:
        derivations = _distinct([phrase_of(root) for root in forest.roots])[: max(BEAM, n_best)]
        forest.stopped = forest.stopped or f"ranking reached its time limit of {time_limit / 2:g} s"
    ranked = ranker.rank(ranker.offer(derivations))
    return Outcome(
        [(score, candidate.forms) for score, candidate in ranked[:n_best]],
        forest.stopped and f"{forest.stopped}; this is the best so far",
        ranker.explain(ranked[0][1], ranked[1][1]) if ranked[1:] else {},
    )
