import numpy as np

import rolecast
from rolecast.corpus import store
from rolecast.realizer.ordering import MARKS, MASKS
from rolecast.training.realizer import ordering, pronouns, ranker
from rolecast.training.realizer.derivations import Choice, Derivation


def test_the_search_computes_what_training_fitted():
    choice = Choice(state=3, previous=0, remaining=[1, 2], offered=[1, 2], rules=[0, 1], option=1, mark=1)
    derivation = Derivation(["a"], [["b"], ["c", "d"], ["e"]], [choice])
    cues = ordering.Cues()
    batches = cues.batches([derivation] * 6)
    trainer = ordering.Trainer(cues, batches, seed=0)
    before = trainer.loss(batches[0])
    trainer.fit(batches, 20, 1e-3, 1e-3)
    model = trainer.network()
    encoded = model.encode(derivation.phrase, derivation.options)
    context = encoded.phrase + encoded.previous[0] + encoded.remaining[1:].sum(0) + model.weights["state"][3]
    logits = (model.logits(context + encoded.option[1:]) + MASKS[[0, 1]]).reshape(2 * len(MARKS))
    assert np.isclose(np.logaddexp.reduce(logits) - logits[1], trainer.loss(batches[0]), atol=1e-2)
    assert trainer.loss(batches[0]) < before


def test_each_variant_learns_only_from_its_own_features():
    example = ranker.Example([{}, {"w:that": 1.0, "thatCC:mvStem:say": 1.0, "chooser": -0.01}], [0.0, 1.0])
    learned = {variant: ranker.train([example] * 20, variant, 0) for variant in ("baseline", "binned", "chooser")}
    assert all(own["w:that"] > 0 for own in learned.values())
    assert [variant for variant, own in learned.items() if "thatCC:mvStem:say" in own] == ["binned"]
    assert [variant for variant, own in learned.items() if "chooser" in own] == ["chooser"]


def test_pronouns_are_learned_from_enough_evidence():
    often = "We met a chef who sang. We saw a team which won. Ada raised her hand. They live in Oslo. "
    sentences = rolecast.read(often * 3 + "Tom raised his hand.")
    assert pronouns.learned([store.to_batch(sentences)]) == {"chef": "they", "Ada": "she", "Oslo": "it"}
