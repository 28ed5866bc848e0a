"""From arc scores to a well-formed tree.

`scores[word, head]` is square, and its diagonal holds each word's score as the root; so a root is its own head.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rolecast.reader.paths import Indices

FORBIDDEN = -1e9


def _cycle(heads: list[int]) -> list[int]:
    """Some cycle of more than one word, or []."""
    visited = [-1] * len(heads)
    for first in range(len(heads)):
        node = first
        while visited[node] < 0:
            visited[node] = first
            node = heads[node]
        if visited[node] == first and heads[node] != node:
            cycle = [node]
            while heads[cycle[-1]] != node:
                cycle.append(heads[cycle[-1]])
            return cycle
    return []


def _best_forest(scores: NDArray[np.float64]) -> Indices:
    """Chu-Liu-Edmonds: merge each cycle into one node, then undo the merges in reverse."""
    merges = []
    heads: Indices
    while cycle := _cycle((heads := scores.argmax(1)).tolist()):
        inside = np.array(cycle)
        rest = np.delete(np.arange(len(scores)), inside)
        # What each member loses by taking a head outside the cycle, or (last column) by being a root.
        leaving = np.column_stack([scores[inside][:, rest], scores[inside, inside]])
        leaving -= scores[inside, heads[inside]][:, None]
        entering = scores[:, inside][rest]
        merges.append((heads, inside, rest, inside[leaving.argmax(0)], inside[entering.argmax(1)]))
        scores = np.vstack([np.column_stack([scores[rest][:, rest], entering.max(1)]), leaving.max(0)])
    for outer, _, rest, leaver, entered in reversed(merges):
        merged = len(rest)
        outer[rest] = np.where(heads[:-1] == merged, entered, np.append(rest, 0)[heads[:-1]])
        outer[leaver[heads[-1]]] = leaver[merged] if heads[-1] == merged else rest[heads[-1]]
        heads = outer
    return heads


def best_tree(scores: NDArray[np.floating]) -> Indices:
    """Each word's head in a tree with one root: the best forest's likeliest root, and the best tree under it."""
    heads: Indices = scores.argmax(1)
    listed = heads.tolist()
    if sum(word == head for word, head in enumerate(listed)) == 1 and not _cycle(listed):
        return heads
    arcs, words = scores.astype(np.float64), np.arange(len(scores))
    heads = _best_forest(arcs)
    roots = words[heads == words]
    if len(roots) == 1:
        return heads
    as_root = arcs[words, words]
    arcs[words, words] = FORBIDDEN * len(words)
    root = roots[(as_root[roots] - arcs[roots].max(1)).argmax()]
    arcs[root, root] = -FORBIDDEN * len(words)
    return _best_forest(arcs)


def best_trees(scores: Sequence[NDArray[np.floating]]) -> Indices:
    """`best_tree` of each sentence, end to end, with heads counted through all of them.

    Most sentences' best arcs form a tree already, which is checked for all at once.
    """
    lengths = [len(one) for one in scores]
    firsts = np.cumsum(lengths) - lengths
    heads: Indices = np.concatenate([one.argmax(1) for one in scores]) + np.repeat(firsts, lengths)
    top = heads
    for _ in range(max(lengths).bit_length()):
        top = top[top]
    roots, adrift = (np.add.reduceat(flags, firsts) for flags in (heads == np.arange(len(heads)), heads[top] != top))
    for n in np.flatnonzero((roots != 1) | (adrift > 0)).tolist():
        heads[firsts[n] : firsts[n] + lengths[n]] = best_tree(scores[n]) + firsts[n]
    return heads
