import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.core import sharing
from rolecast.events import model as event_model
from rolecast.events.model import EventModel, Item
from rolecast.events.network import log_softmax
from rolecast.events.word_table import WordTable

RANDOM = np.random.default_rng(0)
ROWS, SCALES = RANDOM.choice([-127, 127, 5], (300, 20)).astype(np.int8), RANDOM.uniform(0, 0.01, 300).astype(np.float32)
TABLE = WordTable(ROWS, SCALES)


@given(st.integers(0, 1000), st.integers(1, 70), st.sampled_from([0, 1e-6, 1, 50]))
def test_digits_give_the_product_of_floats(seed, count, size):
    slots = (np.random.default_rng(seed).uniform(-1, 1, (count, 20)) * size).astype(np.float32)
    exact = slots.astype(float) @ (ROWS * SCALES[:, None]).T + SCALES
    for digits, tolerance in [(2, 1e-3), (3, 1e-5)]:
        logits, probabilities = map(np.concatenate, zip(*TABLE.distributions(slots, SCALES, digits), strict=True))
        np.testing.assert_allclose(logits, exact, atol=tolerance * size + 1e-7)
        np.testing.assert_allclose(probabilities, np.exp(log_softmax(logits)), atol=1e-4)


def test_scores_are_those_of_floats_whatever_the_batches_and_threads(monkeypatch):
    monkeypatch.setattr(event_model, "_BATCH", 4)
    monkeypatch.setattr(sharing, "cores", lambda: 2)
    model, words = EventModel.load(), ["knife", "pizza", "idea"]
    verbs = ["cut", "eat", "see", "forge", "knit"]
    items = [Item({"verb": verb}, role, word) for word in words for role in ("patient", "agent") for verb in verbs]
    scores, table = model.score(items, entropy=True), model.network.filler_rows(slice(None))
    for n, item in enumerate(items[::2]):
        n, role, word = 2 * n, model.column(item.role), model.vocabulary.ids[item.filler]
        logits = (
            model.network.slots(model.network.hidden(model.contexts([item.context])[0]), np.array([role])) @ table.T
        )
        bits = -log_softmax(logits * model.temperature[role] + model.bias[role])[0] / np.log(2)
        fits = (logits[0] + model.prior[role])[: model.vocabulary.nouns]
        rivals = fits[bits[: len(fits)] < np.log2(5000)]
        assert scores.fit[n] == pytest.approx(fits[word], abs=1e-4)
        assert scores.surprisal[n] == pytest.approx(bits[word], abs=1e-3)
        assert scores.zeroed[n] == pytest.approx(log_softmax(logits)[0, word], abs=1e-3)
        assert scores.entropy[n] == pytest.approx((2**-bits * bits).sum(), abs=2e-3)
        assert scores.percentile[n] == pytest.approx(100 * (rivals <= fits[word]).mean(), abs=1)
