from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from rolecast.training.events.lessons import Lessons, Meanings, Rated  # noqa: E402
from rolecast.training.events.sampling import Sampler, every_sample  # noqa: E402
from rolecast.training.events.settings import PRESETS  # noqa: E402
from rolecast.training.events.train import Share, Trainer  # noqa: E402
from rolecast.training.events.variants import Network  # noqa: E402


@pytest.mark.parametrize("workers", [2, 3, 7])
@pytest.mark.parametrize("preset", ["default", "paper"])
def test_the_workers_gradients_and_losses_add_up_to_one_runs(preset, workers, monkeypatch):
    monkeypatch.setattr(Share, "add_up", lambda *_: None)
    settings = replace(PRESETS[preset], k=8, d=12, factors=10, batch=50, bfloat16=False, subsample=0.0)
    rng, roles = np.random.default_rng(0), len(settings.roles)
    torch.manual_seed(0)
    events = rng.integers(20, size=(100, 2, roles), dtype=np.int32)
    contexts, words, low = events[:, 0].astype(np.int64), rng.integers(20, size=(100, 4)), 7 * rng.random((100, 4))
    rated = Rated(contexts, rng.integers(roles, size=100), words, low, low + 1)
    paraphrases = SimpleNamespace(draw=lambda *_: (contexts[:6], np.arange(6) // 2))
    answers = [(rated, Meanings(contexts, rng.random((100, 8))))]
    lessons = Lessons(rated, paraphrases, np.ones((roles, 20), bool), {}, answers) if settings.taught else None
    trainer = Trainer(Network(settings, 20), Sampler(events, 20, settings), settings, lessons)

    def part(share):
        trainer.share = share
        trainer.backward(np.random.default_rng(1))
        gradients = [
            weight.grad.to_dense().flatten() for weight in trainer.network.parameters() if weight.requires_grad
        ]
        return torch.cat([*gradients, torch.tensor([trainer.dev_loss(every_sample(events[:, 0]))])])

    torch.testing.assert_close(sum(part(Share(rank, workers)) for rank in range(workers)), part(Share()))
