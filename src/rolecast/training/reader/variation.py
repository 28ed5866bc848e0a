"""Ordinary sentences as people also type them: in capitals, without a full stop, or run together."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rolecast.training.reader.data import HEAD, Example, joined

UNSTOPPED, RUN_TOGETHER, RECASED = 0.05, 0.015, 0.03  # shares of the sentences
_CASES = (str.upper, str.lower, lambda word: word.capitalize() if len(word) > 3 else word)


def without_stop(example: Example) -> Example:
    last = len(example.forms) - 1
    if not last or example.forms[last] != "." or last in example.words[:, HEAD] or last in example.predicates[:, 0]:
        return example
    return replace(example, forms=example.forms[:-1], words=example.words[:-1], arguments=example.arguments[:, :-1])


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
