"""Training the ranker on a testbed with the averaged perceptron, and cross-validating it."""

import random
from dataclasses import dataclass

from rolecast.ccg import search, testbed
from rolecast.ccg.chart import Edge, LimitError
from rolecast.ccg.derivation import Derivation
from rolecast.ccg.forest import Unpacker, contains
from rolecast.ccg.grammar import Grammar
from rolecast.ccg.lookup import UncoveredError
from rolecast.ccg.parser import UnknownWordError, parse
from rolecast.ccg.ranker import PRIOR, Language, Ranker
from rolecast.ranking.perceptron import Features, Perceptron

ROUNDS = 2  # each adds the rivals that the weights so far prefer
EPOCHS = 8
STEP = 0.1
MARGIN = 2.0
_RATES = {"lm": 0.2, "hypertagger": 0.2}


@dataclass
class Example:
    tokens: tuple[str, ...]
    roots: list[Edge]
    alternatives: list[Features]  # under the untrained ranker; the item's own sentence first


def examples(ranker: Ranker, items: list[testbed.Item]) -> list[Example]:
    """Of the good items whose sentence is among the realizations of their form."""
    grammar, found = ranker.grammar, []
    for item in (item for item in items if item.expected):
        try:
            form = item.form or testbed.form_of(grammar, item, parse(grammar, item.string))
            tokens = tuple(testbed.tokens_of(grammar, item))
            forests = testbed.forests(grammar, form) if form else ()
            roots = next((forest.roots for forest in forests if contains(forest.roots, tokens)), [])
        except (UnknownWordError, UncoveredError, LimitError) as error:
            item.warn(f"{error}; skipped")
            continue
        if roots and (alternatives := _alternatives(ranker, tokens, roots)):
            found.append(Example(tokens, roots, alternatives))
        else:
            item.warn("the sentence is not among the realizations of its form; skipped")
    return found


def _gold(ranker: Ranker, tokens: tuple[str, ...], roots: list[Edge]) -> list[Derivation]:
    """The best derivation of the sentence itself, as a testbed gives none."""
    parts = {tokens[start:stop] for stop in range(len(tokens) + 1) for start in range(stop)}
    phrases = Unpacker(ranker.word, ranker.join, len(parts)).unpack(roots, keep=lambda phrase: phrase.tokens in parts)
    whole = sorted((phrase for phrase in phrases if phrase.tokens == tokens), key=lambda phrase: -phrase.score)
    return [phrase.derivation for phrase in whole[:1]]


def _alternatives(ranker: Ranker, tokens: tuple[str, ...], roots: list[Edge]) -> list[Features]:
    gold = _gold(ranker, tokens, roots)
    rivals = [each for each in search.candidates(ranker, roots) if tuple(each.tokens) != tokens]
    return list(ranker.gaps(ranker.offer(gold + rivals))) if gold else []


def train(grammar: Grammar, language: Language, data: list[Example], seed: int) -> Ranker:
    ranker = Ranker(grammar, language)
    lists = [example.alternatives for example in data]
    for later in range(ROUNDS):
        lists += [_alternatives(ranker, example.tokens, example.roots) for example in data if later]
        perceptron, shuffler = (
            Perceptron({name: weight / STEP for name, weight in PRIOR.items()}, _RATES),
            random.Random(seed),
        )
        for _ in range(EPOCHS):
            for alternatives in shuffler.sample(lists, len(lists)):
                perceptron.learn(alternatives, 0, MARGIN / STEP)
        ranker = Ranker(grammar, language, {name: weight * STEP for name, weight in perceptron.averaged().items()})
    return ranker


def first(ranker: Ranker, data: list[Example]) -> int:
    """How many sentences the ranker puts first."""
    ranked = (ranker.rank(ranker.offer(search.candidates(ranker, each.roots))) for each in data)
    return sum(own[0][1].forms == each.tokens for own, each in zip(ranked, data, strict=True))


def cross_validate(grammar: Grammar, language: Language, data: list[Example], folds: int, seed: int) -> int:
    """How many sentences come first under a ranker that was trained without them, or any copy of them."""
    sentences = sorted({example.tokens for example in data})
    random.Random(seed).shuffle(sentences)
    right = 0
    for held in (set(sentences[fold::folds]) for fold in range(min(folds, len(sentences)))):
        ranker = train(grammar, language, [example for example in data if example.tokens not in held], seed)
        right += first(ranker, [example for example in data if example.tokens in held])
    return right
