"""Ordinary sentences as people also type them: in capitals, run together, or without a full stop or a "that"."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from rolecast.training.reader.data import HEAD, RELATION, UNLABELLED, Example, Labels, joined

UNSTOPPED, RUN_TOGETHER, RECASED = 0.05, 0.015, 0.03  # shares of the sentences
MAX_GAP = 4  # words from a verb to a "that" which writers may leave out
_MARKERS = frozenset(("that", "which", "who", "whom"))
_CASES = (str.upper, str.lower, lambda word: word.capitalize() if len(word) > 3 else word)


def _without(example: Example, place: int) -> Example:
    """The same less one word, unless another word depends on that one."""
    if place in example.words[:, HEAD] or place in example.predicates[:, 0]:
        return example
    words, predicates = np.delete(example.words, place, 0), example.predicates.copy()
    words[:, HEAD] -= words[:, HEAD] > place
    predicates[:, 0] -= predicates[:, 0] > place
    forms, arguments = example.forms[:place] + example.forms[place + 1 :], np.delete(example.arguments, place, 1)
    return Example(forms, words, predicates, arguments, example.has_roles)


def without_stop(example: Example) -> Example:
    return _without(example, len(example.forms) - 1) if example.forms[-1] == "." else example


def _optional_markers(example: Example, labels: Labels) -> Iterator[int]:
    """Each "that" before a complement clause, and each pronoun that opens an object relative, last first."""
    forms, heads = example.forms, example.words[:, HEAD].tolist()
    relations = ["" if n == UNLABELLED else labels.relations[n] for n in example.words[:, RELATION].tolist()]
    for place in range(len(forms) - 2, 0, -1):
        clause = heads[place]
        if forms[place] not in _MARKERS or not (forms[place - 1].isalpha() and forms[place + 1][0].isalnum()):
            continue
        if relations[place] == "obj":
            optional = relations[clause] == "acl:relcl" and heads[clause] == place - 1
        else:
            after_be = relations[place - 1] == "cop" and heads[place - 1] == clause
            after_verb = relations[clause] in ("ccomp", "csubj", "csubj:pass") and 0 < place - heads[clause] <= MAX_GAP
            optional = relations[place] == "mark" and (after_be or after_verb)
        if optional:
            yield place


def with_and_without_that(examples: Iterable[Example], labels: Labels) -> Iterator[Example]:
    """The sentences that have an optional "that" or relative pronoun, each followed by its twin without.

    A clause is easy to parse with the word and hard without it, so the twin is a hard case with a sure tree.
    """
    for example in examples:
        twin = example
        for place in () if _MARKERS.isdisjoint(example.forms) else _optional_markers(example, labels):
            twin = _without(twin, place)
        if twin is not example:
            yield from (example, twin)


def varied(examples: Iterable[Example], rng: random.Random) -> Iterator[Example]:
    waiting = None
    for example in examples:
        chance = rng.random()
        if waiting is not None:
            example, waiting = joined(waiting, example), None
        elif chance < RUN_TOGETHER and len(example.forms) < 25:
            waiting = without_stop(example)
            continue
        if 1 - chance < UNSTOPPED:
            example = without_stop(example)
        if rng.random() < RECASED:
            example = replace(example, forms=list(map(rng.choice(_CASES), example.forms)))
        yield example
