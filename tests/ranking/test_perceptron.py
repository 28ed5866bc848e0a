import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.ranking.perceptron import Perceptron, dot, train

vectors = st.dictionaries(st.sampled_from("abcd"), st.integers(-3, 3))


@given(st.lists(st.tuples(st.lists(vectors, min_size=2, max_size=3), st.integers(0, 1)), min_size=1, max_size=15))
def test_the_average_is_the_mean_of_the_weights_after_each_example(examples):
    perceptron, history = Perceptron({"a": 2.0}), []
    for alternatives, right in examples:
        perceptron.learn(alternatives, right)
        history.append(dict(perceptron.weights))
    for name, weight in perceptron.averaged().items():
        assert weight == pytest.approx(sum(weights.get(name, 0) for weights in history) / len(history), abs=1e-9)


def test_a_separable_ranking_is_learned_the_same_way_each_time():
    examples = [([{"length": n + 2}, {"length": n, "ok": 1}, {"length": n + 1, "ok": 1}], 1) for n in range(9)]
    weights = train(examples)
    assert weights == train(examples)
    for alternatives, right in examples:
        assert max(alternatives, key=lambda features: dot(weights, features)) is alternatives[right]


def test_rates_scale_steps_and_a_margin_asks_for_more():
    perceptron = Perceptron(rates={"big": 0.01})
    assert not perceptron.learn([{"big": 100, "small": 1}, {}], 0)
    assert perceptron.weights == {"big": 1, "small": 1}
    assert perceptron.learn([{"small": 1}, {}], 0)
    assert not perceptron.learn([{"small": 1}, {}], 0, margin=1)
    assert perceptron.learn([{"small": 1}], 0)
