import itertools
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rolecast
from rolecast.events.model import EventModel, Item
from rolecast.events.network import ABSENT

torch = pytest.importorskip("torch", reason="needs the train extra")

import transformers  # noqa: E402

from rolecast.training.events.network import Network  # noqa: E402
from rolecast.training.events.questions import about  # noqa: E402
from rolecast.training.events.recipe import train_events  # noqa: E402
from rolecast.training.events.refining import candidates, continuation, paraphrases, recipe  # noqa: E402
from rolecast.training.events.refining.corrections import Corrections, View, lone  # noqa: E402
from rolecast.training.events.refining.prompts import PROMPTS, Prompt  # noqa: E402
from rolecast.training.events.refining.settings import Refinement  # noqa: E402
from rolecast.training.events.settings import PRESETS  # noqa: E402

TINY = replace(PRESETS["corpus"], k=16, d=12, factors=16, batch=64, steps=60, negatives=16, subsample=0.0, rate=0.02)
BOLD = Refinement(steps=80, rate=0.02, trust=(1, 1), gain=(20, 20))  # the first model has next to no preferences
EVENTS = list(itertools.product(["farmer", "sailor", "nurse"], ["paint", "wash", "visit"], ["boat", "barn", "fence"]))


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """A model for which any of three agents does anything to any of three patients."""
    folder = tmp_path_factory.mktemp("start")
    pd.DataFrame(EVENTS * 5, columns=["agent", "verb", "patient"]).to_csv(folder / "events.csv", index=False)
    train_events([folder / "events.csv"], folder / "model", folder / "work", TINY)
    return folder / "model"


def boats_are_painted(model):
    words = model.vocabulary.words
    verbs, nouns = candidates.subjects(model, "verb"), candidates.answers(model, "patient")
    scores = torch.tensor([[4.0 * ((words[v], words[n]) == ("paint", "boat")) for n in nouns] for v in verbs])
    return View(Prompt("verb", "patient", "{VB}"), scores - scores.mean(0), torch.ones(len(nouns), dtype=torch.bool))


@pytest.fixture(scope="module")
def llama():
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
    return transformers.LlamaModel(transformers.LlamaConfig(vocab_size=4, initializer_range=0.5, **sizes)).eval()


@given(st.lists(st.lists(st.integers(0, 3), min_size=1, max_size=5), min_size=1, max_size=8), st.integers(1, 12))
def test_texts_read_as_a_tree_give_the_states_of_each_alone(llama, sequences, batch):
    with torch.no_grad(), pytest.MonkeyPatch.context() as patch:
        patch.setattr(continuation, "BATCH_TOKENS", batch)
        alone = torch.stack([llama(torch.tensor([tokens])).last_hidden_state[0, -1] for tokens in sequences])
        np.testing.assert_allclose(continuation.last_states(llama, sequences), alone, atol=1e-4)


def test_a_prompt_ends_in_its_word_in_the_form_it_names():
    assert about("He was {VBN} by the", "take off") == "He was taken off by the"
    assert about("{NNS}", "mouse") == "mice"
    assert all(prompt.given in candidates.ROLES and "{" not in about(prompt.text, "hunt") for prompt in PROMPTS)


def test_a_stored_network_is_restored_with_its_scores(start):
    model = EventModel.load(start)
    network, contexts = Network.restored(model).requires_grad_(False), model.contexts([{"verb": "wash"}])[0]
    np.testing.assert_allclose(network.hidden(torch.tensor(contexts)), model.network.hidden(contexts), atol=1e-5)


def test_a_view_corrects_both_directions_and_is_shared_among_a_contexts_members(start):
    model = EventModel.load(start)
    corrections, ids = Corrections(model, [boats_are_painted(model)], BOLD), model.vocabulary.ids
    nouns, verbs = np.array([ids["boat"], ids["barn"], ids["wash"]]), np.array([ids["paint"], ids["wash"]])
    contexts = model.contexts([{"verb": "paint"}, {"verb": "paint", "agent": "nurse"}, {"agent": "nurse"}])[0]
    alone, shared, none = corrections(contexts, np.full(3, model.column("patient")), nouns)
    assert alone[0] > alone[1] + 0.5
    assert alone[2] == 0  # no noun, so no teacher scored it
    assert torch.equal(shared, alone / 2)
    assert not none.any()
    paint, wash = corrections(lone(model, "patient", nouns[:1]), np.array([model.column("verb")]), verbs)[0]
    assert paint > wash + 0.5


def test_plain_events_have_a_verb_and_two_common_nouns_and_nothing_else(start):
    model, event = EventModel.load(start), {"agent": "nurse", "verb": "wash", "patient": "boat"}
    events = [event, event | {"location": "barn"}, event | {"agent": "qzxwv"}, {"verb": "wash", "patient": "barn"}]
    plain = paraphrases.plain_events(model, model.contexts(events, lemmas=True)[0], 9, np.random.default_rng(0))
    assert [[model.vocabulary.words[n] for n in row if n != ABSENT] for row in plain] == [["wash", "nurse", "boat"]]


def test_refining_teaches_what_the_teachers_said(start, tmp_path, monkeypatch, run):
    def encodings(name, texts, work):
        return torch.nn.functional.normalize(torch.randn(len(texts), 8, generator=torch.Generator().manual_seed(0)))

    monkeypatch.setattr(recipe, "views", lambda model, prompts, work: [boats_are_painted(model)])
    monkeypatch.setattr(paraphrases, "encodings", encodings)
    (tmp_path / "a.txt").write_text(" ".join(f"The {a} {v}ed the {p}." for a, v, p in EVENTS))
    corpus, refined = tmp_path / "corpus", tmp_path / "refined"
    assert run("corpus", "build", tmp_path / "a.txt", "-o", corpus, "--workers", 1).code == 0
    recipe.refine(start, [str(corpus)], refined, tmp_path / "work", BOLD)

    items = [Item({"verb": "paint"}, "patient", noun) for noun in ("boat", "barn")]
    before, after = (-np.diff(EventModel.load(folder).fit(items))[0] for folder in (start, refined))
    assert after > before + 0.5
    assert rolecast.predict(verb="wash", word="barn", model=refined).role[0] == "patient"
    again = run("train", "refine", corpus, "--model", refined, "-o", tmp_path / "twice")
    assert again.code == 2
    assert "already refined" in again.err
