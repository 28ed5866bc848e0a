"""Training the ranker on a testbed with the averaged perceptron, and cross-validating it."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rolecast.ccg import search, testbed
from rolecast.ccg.chart import TIME_LIMIT, Edge, LimitError
from rolecast.ccg.derivation import Derivation
from rolecast.ccg.forest import Unpacker, contains
from rolecast.ccg.grammar import Grammar
from rolecast.ccg.hypertagger.realizing import hypertagger_of
from rolecast.ccg.lookup import UncoveredError
from rolecast.ccg.parser import UnknownWordError, parse
from rolecast.ccg.ranker import Ranker
from rolecast.core.errors import InputError
from rolecast.core.progress import counted
from rolecast.formats import hlds
from rolecast.formats.files import StrPath
from rolecast.ranking import perceptron
from rolecast.ranking.perceptron import Features

ROUNDS = 2  # each adds the rivals that the weights so far prefer
EPOCHS = 8
STEP = 0.1
MARGIN = 2.0
_RATES = {"lm": 0.2, "hypertagger": 0.2}
# An extracted grammar's testbeds are too large to learn from whole.
SAMPLE = 750  # sentences with a complement clause, from which to learn "that"; and as many without
SAMPLE_TOKENS, SAMPLE_SECONDS = 25, 2.0  # the most for each


@dataclass
class Example:
    tokens: tuple[str, ...]
    roots: list[Edge]
    alternatives: list[Features]  # under the untrained ranker; the item's own sentence first


def examples(ranker: Ranker, path: StrPath | None = None, seed: int = 0) -> list[Example]:
    """From the good items of the testbed `path`, or the grammar's own, that are among their forms' realizations."""
    grammar, found = ranker.grammar, []
    is_sample = path is None and hypertagger_of(grammar) is not None
    items = _sample(grammar, seed) if is_sample else testbed.load(grammar, path)
    for item in counted([item for item in items if item.expected], "sentences realized to learn from"):
        try:
            found.append(_example(ranker, item, SAMPLE_SECONDS if is_sample else TIME_LIMIT))
        except (UnknownWordError, UncoveredError, LimitError) as error:
            if not is_sample:
                item.warn(f"{error}; skipped")
    if not found:
        cause = "no item can be learned from: none is among the realizations of its form"
        raise InputError(cause, items[0].source if items else grammar.folder)
    return found


def _sample(grammar: Grammar, seed: int) -> list[testbed.Item]:
    """Short sentences from all the testbeds of an extracted grammar."""
    by_clause: dict[bool, list[testbed.Item]] = {True: [], False: []}
    for path in [grammar.folder / "testbed.xml", *sorted(grammar.folder.glob("testbed-*.xml"))]:
        for item in testbed.load(grammar, path):
            if len(item.string.split()) <= SAMPLE_TOKENS:
                by_clause[any(map(_takes_clause, hlds.walk(item.form or ())))].append(item)
    shuffler = random.Random(seed)
    return [item for items in by_clause.values() for item in shuffler.sample(items, min(SAMPLE, len(items)))]


def _takes_clause(node: hlds.Node) -> bool:
    arguments = {name: target for name, target in node.relations if name.startswith("Arg")}
    return "Arg0" in arguments and any("tense" in dict(target.features) for target in arguments.values())


def _example(ranker: Ranker, item: testbed.Item, time_limit: float) -> Example:
    grammar = ranker.grammar
    form = item.form or testbed.form_of(grammar, item, parse(grammar, item.string))
    tokens = tuple(testbed.tokens_of(grammar, item))
    forests = testbed.forests(grammar, form, time_limit) if form else ()
    roots = next((forest.roots for forest in forests if contains(forest.roots, tokens)), [])
    if not (roots and (alternatives := _alternatives(ranker, tokens, roots))):
        raise UncoveredError("the sentence is not among the realizations of its form")
    return Example(tokens, roots, alternatives)


def as_seen_by(ranker: Ranker, data: Iterable[Example]) -> list[Example]:
    """The same examples, with this ranker's rivals and features."""
    ranked = counted(data, "sentences ranked")
    return [replace(each, alternatives=_alternatives(ranker, each.tokens, each.roots)) for each in ranked]


def _gold(ranker: Ranker, tokens: tuple[str, ...], roots: list[Edge]) -> list[Derivation]:
    """The best derivation of the sentence itself, as a testbed gives none."""
    parts = {tokens[start:stop] for stop in range(len(tokens) + 1) for start in range(stop)}
    phrases = Unpacker(ranker.word, ranker.join, len(parts)).unpack(roots, keep=lambda phrase: phrase.tokens in parts)
    whole = sorted((phrase for phrase in phrases if phrase.tokens == tokens), key=lambda phrase: -phrase.score)
    return [phrase.derivation for phrase in whole[:1]]


def _alternatives(ranker: Ranker, tokens: tuple[str, ...], roots: list[Edge]) -> list[Features]:
    candidates = search.candidates(ranker, roots)
    gold = [each for each in candidates if tuple(each.tokens) == tokens] or _gold(ranker, tokens, roots)
    rivals = [each for each in candidates if tuple(each.tokens) != tokens]
    return list(ranker.gaps(ranker.offer(gold + rivals))) if gold else []


def train(untrained: Ranker, data: list[Example], seed: int) -> Ranker:
    """From the untrained weights on. One that is set to 0 there stays 0."""
    start = {name: weight / STEP for name, weight in untrained.weights.items()}
    rates = _RATES | {name: 0.0 for name, weight in start.items() if not weight}
    ranker, lists = untrained, []
    for later in range(ROUNDS):
        lists += [example.alternatives for example in (as_seen_by(ranker, data) if later else data)]
        weights = perceptron.train([(each, 0) for each in lists], EPOCHS, seed, start, rates, MARGIN / STEP)
        ranker = Ranker(ranker.grammar, ranker.language, {name: weight * STEP for name, weight in weights.items()})
    return ranker


def first(ranker: Ranker, data: list[Example]) -> int:
    """How many sentences the ranker puts first."""
    ranked = (
        ranker.rank(ranker.offer(search.candidates(ranker, each.roots))) for each in counted(data, "sentences ranked")
    )
    return sum(candidates[0][1].forms == each.tokens for candidates, each in zip(ranked, data, strict=True))


def cross_validate(untrained: Ranker, data: list[Example], folds: int, seed: int) -> int:
    """How many sentences come first under a ranker that was trained without them, or any copy of them."""
    sentences = sorted({example.tokens for example in data})
    random.Random(seed).shuffle(sentences)
    right = 0
    for held in (set(sentences[fold::folds]) for fold in range(min(folds, len(sentences)))):
        ranker = train(untrained, [example for example in data if example.tokens not in held], seed)
        right += first(ranker, [example for example in data if example.tokens in held])
    return right
