from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from rolecast.reader import paths, tree


def roots_of(heads):
    """The root that each word reaches, or None if there is a cycle."""
    reached = list(range(len(heads)))
    for _ in heads:
        reached = [heads[node] for node in reached]
    return set(reached) if all(heads[node] == node for node in reached) else None


@given(st.integers(1, 40), st.integers(0, 10**6))
def test_any_scores_give_one_tree(size, seed):
    heads = tree.best_tree(np.random.default_rng(seed).normal(size=(size, size))).tolist()
    assert len(roots_of(heads)) == 1


@given(st.integers(2, 5), st.integers(0, 10**6))
def test_no_tree_with_that_root_scores_higher(size, seed):
    scores = np.random.default_rng(seed).normal(size=(size, size))
    heads = tree.best_tree(scores).tolist()
    rivals = [other for other in product(range(size), repeat=size) if roots_of(other) == roots_of(heads)]
    assert np.isclose(scores[range(size), heads].sum(), max(scores[range(size), other].sum() for other in rivals))


@given(st.lists(st.integers(1, 9), min_size=1, max_size=6), st.integers(0, 10**6))
def test_trees_decoded_together_are_those_decoded_alone(sizes, seed):
    rng = np.random.default_rng(seed)
    scores = [rng.normal(size=(size, size)) for size in sizes]
    alone = [tree.best_tree(one) + sum(sizes[:n]) for n, one in enumerate(scores)]
    assert tree.best_trees(scores).tolist() == np.concatenate(alone).tolist()


def test_a_controlled_verb_reaches_the_subject_above_it():
    # She tried to open it .
    names = ["nsubj", "root", "mark", "xcomp", "obj", "punct"]
    heads = np.array([1, 1, 3, 1, 3, 1])
    _, words, features = paths.candidates(np.array([3]), np.array([0]), np.array([6]), heads, np.arange(6), names)
    assert words.tolist() == [0, 1, 4]
    assert features.max() < paths.feature_count(len(names))
