from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import rolecast
from rolecast.events import network as runtime
from rolecast.events.model import EventModel

torch = pytest.importorskip("torch", reason="needs the train extra")

from rolecast.training import checkpoint  # noqa: E402
from rolecast.training.events.losses import full_cross_entropy, paraphrase_loss, rating_loss  # noqa: E402
from rolecast.training.events.recipe import train_events  # noqa: E402
from rolecast.training.events.settings import PRESETS  # noqa: E402
from rolecast.training.events.variants import Network  # noqa: E402

SMALL = {"k": 8, "d": 12, "factors": 10, "batch": 64, "steps": 120, "steps_per_check": 60, "bfloat16": False}
TINY = replace(PRESETS["corpus"], **SMALL, negatives=16, subsample=0.0, rate=0.02)
EVENTS = [("cow", "eat", "grass"), ("owl", "eat", "mouse"), ("cook", "stir", "soup"), ("poet", "write", "verse")]


@pytest.fixture
def table(tmp_path):
    pd.DataFrame(EVENTS * 30, columns=["Agent", "verb", "ARG1"]).to_csv(tmp_path / "events.csv", index=False)
    return tmp_path / "events.csv"


@pytest.mark.parametrize("tied", [True, False])
@pytest.mark.parametrize("variant", runtime.VARIANTS)
@pytest.mark.parametrize(("rounded", "tolerance"), [(False, 1e-6), (True, 3e-3)])
def test_torch_and_numpy_give_the_same_scores(variant, tied, rounded, tolerance):
    torch.manual_seed(0)
    trained, rng = (
        Network(replace(TINY, variant=variant, tied=tied, taught=True), 20).requires_grad_(False),
        np.random.default_rng(0),
    )
    trained.w["slope"].uniform_()
    shipped = runtime.Network(variant, trained.arrays(rounded))
    contexts = np.where(rng.random((30, 9)) < 0.3, rng.integers(20, size=(30, 9)), runtime.ABSENT)
    contexts[0], roles, words = runtime.ABSENT, rng.integers(9, size=30), rng.integers(20, size=30)
    hidden, same = trained.hidden(torch.tensor(contexts)), shipped.hidden(contexts)
    logits = trained.slots(hidden, torch.tensor(roles)) @ trained.fillers.T
    np.testing.assert_allclose(shipped.filler_logits(shipped.slots(same, roles)), logits, atol=tolerance)
    np.testing.assert_allclose(shipped.meaning(same), trained.meaning(hidden), atol=tolerance)
    if trained.multi_task:
        logits = trained.role_logits(hidden, torch.tensor(words))
        np.testing.assert_allclose(shipped.role_logits(same, words), logits, atol=tolerance)


@pytest.mark.parametrize("settings", [TINY, replace(PRESETS["paper"], **SMALL)], ids=["corpus", "paper"])
def test_a_model_learns_from_a_table(table, tmp_path, settings):
    train_events([table], tmp_path / "model", tmp_path / "work", settings)
    model = tmp_path / "model"
    assert EventModel.load(model).roles == settings.roles
    rows = pd.DataFrame({"verb": "eat", "role": "patient", "filler": "mice", "agent": ["owl", "cow"]})
    owl, cow = rolecast.fit(rows, model=model).itertuples()
    assert owl.fit > cow.fit
    assert owl.surprisal < 1 < cow.surprisal
    assert rolecast.predict(verb="stir", word="soup", model=model).role[0] == "patient"


def test_a_resumed_run_gives_the_same_model(table, tmp_path, monkeypatch):
    train_events([table], tmp_path / "whole", tmp_path / "w1", TINY)
    save = checkpoint.save

    def save_and_stop(*arguments, **state):
        save(*arguments, **state)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(checkpoint, "save", save_and_stop)
        train_events([table], tmp_path / "resumed", tmp_path / "w2", TINY)
    with pytest.raises(rolecast.ModelError, match="another steps"):
        train_events([table], tmp_path / "resumed", tmp_path / "w2", replace(TINY, steps=7))
    train_events([table], tmp_path / "resumed", tmp_path / "w2", TINY)
    assert EventModel.load(tmp_path / "resumed").digest == EventModel.load(tmp_path / "whole").digest


def test_the_command_takes_a_role_inventory(run, table, tmp_path):
    options = ["--preset", "corpus", "--variant", "rofa-st", "--roles", "agent", "--steps", 1]
    assert run("train", "events", table, "-o", tmp_path / "model", *options).code == 0
    assert EventModel.load(tmp_path / "model").roles == ("verb", "agent", "other")
    assert "no role head" in run("predict", "--verb", "eat", "--word", "cow", "--model", tmp_path / "model").err


def test_the_full_softmax_has_autograds_loss_and_gradients():
    torch.manual_seed(0)
    inputs = [torch.randn(shape, requires_grad=True) for shape in ((5, 3), (7, 3), (7,))]
    words = torch.tensor([0, 6, 2, 2, 1])
    plain = torch.nn.functional.cross_entropy(torch.nn.functional.linear(*inputs), words, reduction="sum")
    ours = full_cross_entropy(*inputs, words)
    torch.testing.assert_close(ours, plain)
    torch.testing.assert_close(torch.autograd.grad(ours / 4, inputs), torch.autograd.grad(plain / 4, inputs))


def test_a_rating_costs_only_outside_its_range():
    low, high = torch.tensor([4, 4, -torch.inf, 6]), torch.tensor([4, torch.inf, 2, 7])
    assert rating_loss(torch.tensor([5.0, 9, 4, 6.5]), low, high) == 1 + 0 + 4 + 0


def test_paraphrases_cost_less_when_they_lie_together():
    vectors = torch.tensor([[1.0, 0], [1, 0.1], [0, 1], [0.1, 1]])
    together, apart = (paraphrase_loss(vectors, torch.tensor(own)) for own in ([0, 0, 1, 1], [0, 1, 0, 1]))
    assert together < 0.01 < 10 < apart


def test_a_british_spelling_is_counted_with_the_american(tmp_path):
    pd.DataFrame({"verb": "change", "patient": ["tyre", "tire", "surprise"] * 5}).to_csv(
        tmp_path / "a.csv", index=False
    )
    train_events([tmp_path / "a.csv"], tmp_path / "model", tmp_path / "work", replace(TINY, steps=1))
    assert EventModel.load(tmp_path / "model").vocabulary.words == ["tire", "surprise", "change", "<unknown>"]
