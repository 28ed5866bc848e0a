"""From a form to its best sentences: a best-first search under the ranker's score, then unpacking."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from rolecast.categorial.rules import Step
from rolecast.ccg.chart import TIME_LIMIT, Budget, Edge, LimitError
from rolecast.ccg.derivation import Derivation
from rolecast.ccg.forest import Unpacker
from rolecast.ccg.hypertagger import realizing
from rolecast.ccg.ranker import Phrase, Ranker
from rolecast.ccg.realizer import realize
from rolecast.core.errors import InputError
from rolecast.formats.hlds import Form

BEAM, PIECE_BEAM = 32, 4


@dataclass
class Outcome:
    sentences: list[tuple[float, tuple[str, ...]]]  # best first
    stopped: str | None  # the limit that cut the search short, if any did
    explanation: dict[str, float] = field(default_factory=dict)  # of the first sentence's lead over the second


class Realizations(NamedTuple):
    whole: list[Derivation]  # the candidates for the ranker
    pieces: list[Phrase]  # failing those, fragments in their likeliest order
    stopped: str | None


def candidates(ranker: Ranker, roots: list[Edge], beam: int = BEAM, budget: Budget | None = None) -> list[Derivation]:
    """The best derivation of each of the best strings, by the part of the score that adds up over phrases."""
    return _distinct(_unpacked(ranker, roots, beam, budget))[: 2 * beam]


def _unpacked(ranker: Ranker, roots: list[Edge], beam: int, budget: Budget | None) -> list[Phrase]:
    def join(step: Step, primary: Phrase, secondary: Phrase) -> Phrase:
        if budget:
            budget.spend(10)
        return ranker.join(step, primary, secondary)

    return Unpacker(ranker.word, join, beam).unpack(roots)


def _distinct(phrases: list[Phrase]) -> list[Derivation]:
    best: dict[tuple[str, ...], Derivation] = {}
    for phrase in sorted(phrases, key=lambda phrase: (-round(phrase.score, 9), phrase.tokens)):
        best.setdefault(phrase.tokens, phrase.derivation)
    return list(best.values())


def realizations(ranker: Ranker, form: Form, beam: int = BEAM, time_limit: float = TIME_LIMIT) -> Realizations:
    first: dict[Edge, Phrase] = {}  # each edge's first phrase: its place on the agenda, and the answer if time runs out

    def phrase_of(edge: Edge) -> Phrase:
        if edge not in first:
            ways = [ranker.join(step, phrase_of(a), phrase_of(b)) for step, a, b in edge.derivations[:1]]
            first[edge] = max([*ways, *map(ranker.word, edge.signs)], key=lambda phrase: phrase.score)
        return first[edge]

    def per_word(edge: Edge) -> float:
        return phrase_of(edge).score / len(phrase_of(edge).tokens)

    is_extracted = realizing.hypertagger_of(ranker.grammar) is not None
    if is_extracted:
        forest = realizing.best_forest(ranker.grammar, form, time_limit)
    else:
        forest = realize(ranker.grammar, form, time_limit, per_word)
    budget = Budget(time_limit / 2)
    if forest.roots:
        try:
            return Realizations(candidates(ranker, forest.roots, beam, budget), [], forest.stopped)
        except LimitError:
            stopped = forest.stopped or f"ranking reached its time limit of {budget.seconds:g} s"
            return Realizations(_distinct([phrase_of(root) for root in forest.roots])[:beam], [], stopped)

    pieces = [phrase_of(edge) for edge in forest.pieces]
    cause = (
        f"{forest.stopped} before any sentence was whole" if forest.stopped else "no derivation covers the whole form"
    )
    if not (pieces and (forest.stopped or is_extracted)):
        shown = " | ".join(" ".join(piece.tokens) for piece in pieces[:6])
        raise InputError(forest.stopped or f"{cause}; the largest pieces are: {shown}")
    with suppress(LimitError):
        for place, edge in enumerate(forest.pieces):
            pieces[place] = _unpacked(ranker, [edge], PIECE_BEAM, budget)[0]
    return Realizations([], _in_order(ranker, pieces), f"{cause}, so this is only its pieces")


def _in_order(ranker: Ranker, pieces: list[Phrase]) -> list[Phrase]:
    """From the largest down, each piece goes where the language model likes it best."""
    ordered: list[Phrase] = []
    for piece in pieces:
        ways = ([*ordered[:place], piece, *ordered[place:]] for place in reversed(range(len(ordered) + 1)))
        ordered = max(ways, key=ranker.fluency)
    return ordered


def best_sentences(ranker: Ranker, form: Form, n_best: int, time_limit: float = TIME_LIMIT) -> Outcome:
    derivations, pieces, stopped = realizations(ranker, form, max(BEAM, n_best), time_limit)
    if pieces:
        tokens = tuple(token for piece in pieces for token in piece.tokens)
        return Outcome([(sum(piece.score for piece in pieces), tokens)], stopped)
    ranked = ranker.rank(ranker.offer(derivations))
    return Outcome(
        [(score, candidate.forms) for score, candidate in ranked[:n_best]],
        stopped and f"{stopped}; this is the best so far",
        ranker.explain(ranked[0][1], ranked[1][1]) if ranked[1:] else {},
    )
