"""Candidate arguments of each predicate, and the tree paths that lead to them.

Arrays run over all the words of a batch; a root is its own head.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.int64]

MAX_UP = 5
# By their relation, as chosen on EWT dev: words that are never arguments; words that are so only of their own head; and
# words that can be so at the end of two descending arcs.
_NEVER, _CLOSE = ("punct", "mark", "cop"), ("det", "nummod")
_REMOTE = ("nmod", "case", "nsubj", "obl", "advcl", "acl", "compound")
_SHAPES = 3 * (MAX_UP + 1)
_DISTANCE_STEPS = np.array([-20, -12, -8, -5, -3, -2, -1, 0, 1, 2, 3, 4, 6, 9, 13, 21])
DISTANCES = len(_DISTANCE_STEPS) + 1


def distance(offsets: Indices) -> Indices:
    """The bucket of each signed distance."""
    return np.searchsorted(_DISTANCE_STEPS, offsets, side="right")


def _sizes(relations: int) -> list[int]:
    return [2 * _SHAPES * relations, *[_SHAPES * relations] * 3, 8 * relations, DISTANCES]


FEATURES = len(_sizes(1))  # of each candidate


def feature_count(relations: int) -> int:
    return sum(_sizes(relations))


@lru_cache(maxsize=64)
def _is(prefixes: tuple[str, ...], names: tuple[str, ...]) -> NDArray[np.bool_]:
    """For each relation, whether it begins with one of the prefixes."""
    return np.array([name.startswith(prefixes) for name in names])


def candidates(
    predicates: Indices, firsts: Indices, lengths: Indices, heads: Indices, deprels: Indices, relations: list[str]
) -> tuple[Indices, Indices, Indices]:
    """For each candidate: its predicate's place in `predicates`, its word, and a row of feature ids.

    `firsts` and `lengths` give each predicate's sentence, and `relations` the name of each id in `deprels`.
    """
    names = tuple(relations)
    owner = np.repeat(np.arange(len(predicates)), lengths)
    word = np.arange(len(owner)) - np.repeat(np.cumsum(lengths) - lengths - firsts, lengths)
    keep = ~_is(_NEVER, names)[deprels[word]]
    owner, word, chain = owner[keep], word[keep], [predicates]
    for _ in range(MAX_UP):
        chain.append(heads[chain[-1]])
    above = np.stack(chain)

    # A path climbs `up` arcs from the predicate, then descends `down`; the shortest is written last.
    up, down = np.full(len(word), -1), np.zeros(len(word), np.int64)
    for steps, node, reach in ((2, heads[heads[word]], 1), (1, heads[word], MAX_UP), (0, word, MAX_UP)):
        for height in range(reach, -1, -1):
            met = above[height][owner] == node
            up[met], down[met] = height, steps
    keep = (up >= 0) & (up + down > 0)
    owner, word, up, down = owner[keep], word[keep], up[keep], down[keep]
    keep = np.where(down == 2, _is(_REMOTE, names)[deprels[word]], (up == 0) | ~_is(_CLOSE, names)[deprels[word]])
    owner, word, up, down = owner[keep], word[keep], up[keep], down[keep]

    def governs(*prefixes: str) -> NDArray[np.bool_]:
        found = np.zeros(len(heads), bool)
        found[heads[_is(prefixes, names)[deprels]]] = True
        return np.asarray(found[predicate], np.bool_)

    predicate, count = predicates[owner], len(names)
    path = up * 3 + down
    frame = governs("nsubj", "csubj") * 4 + governs("obj") * 2 + governs("aux:pass", "obl:agent")
    columns = [
        (path * 2 + (word > predicate)) * count + deprels[word],
        path * count + deprels[predicate],
        path * count + deprels[above[np.maximum(up - 1, 0), owner]],
        path * count + deprels[heads[word]],
        frame * count + deprels[word],
        distance(word - predicate),
    ]
    return owner, word, np.stack(columns, axis=1) + np.cumsum([0, *_sizes(count)[:-1]])
