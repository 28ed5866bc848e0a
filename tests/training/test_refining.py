import itertools
from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rolecast
from rolecast.events import typical
from rolecast.events.model import EventModel, Item
from rolecast.events.network import ABSENT

torch = pytest.importorskip("torch", reason="needs the train extra")

import transformers  # noqa: E402

from rolecast.training.events.questions import about  # noqa: E402
from rolecast.training.events.recipe import train_events  # noqa: E402
from rolecast.training.events.refining import candidates, continuation, grader, paraphrases, recipe  # noqa: E402
from rolecast.training.events.refining.corrections import Corrections, View, lone, meanings_of  # noqa: E402
from rolecast.training.events.refining.knowledge import Knowledge  # noqa: E402
from rolecast.training.events.refining.prompts import PROMPTS, Prompt  # noqa: E402
from rolecast.training.events.refining.settings import Refinement  # noqa: E402
from rolecast.training.events.refining.widening import widened  # noqa: E402
from rolecast.training.events.settings import PRESETS  # noqa: E402
from rolecast.training.events.variants import Network  # noqa: E402

TINY = replace(PRESETS["corpus"], k=16, d=12, factors=16, batch=64, steps=60, negatives=16, subsample=0.0, rate=0.02)
# The first model has next to no preferences.
BOLD = Refinement(steps=80, rate=0.02, trust=(1, 1), gain=(20, 20), graded=0.2)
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
    alone, shared, none = corrections(contexts, model.column("patient"), nouns)
    assert alone[0] > alone[1] + 0.5
    assert alone[2] == 0  # no noun, so no teacher scored it
    assert torch.equal(shared, alone / 2)
    assert not none.any()
    paint, wash = corrections(lone(model, "patient", nouns[:1]), model.column("verb"), verbs)[0]
    assert paint > wash + 0.5


def test_plain_events_have_a_verb_and_two_common_nouns_and_nothing_else(start):
    model, event = EventModel.load(start), {"agent": "nurse", "verb": "wash", "patient": "boat"}
    events = [event, event | {"location": "barn"}, event | {"agent": "qzxwv"}, {"verb": "wash", "patient": "barn"}]
    plain = paraphrases.plain_events(model, model.contexts(events, lemmas=True)[0], 9, np.random.default_rng(0))
    assert [[model.vocabulary.words[n] for n in row if n != ABSENT] for row in plain] == [["wash", "nurse", "boat"]]


def encodings(name, texts, work):
    return torch.nn.functional.normalize(torch.randn(len(texts), 8, generator=torch.Generator().manual_seed(0)))


@pytest.fixture
def tables(monkeypatch):
    """Typical events in which the sailor washes, the nurse visits, and farmers see to barns."""
    liked = {"wash": "sailor", "visit": "nurse", "paint": "farmer"}
    fillers = {("verb", verb): {"agent": [noun]} for verb, noun in liked.items()}
    fillers |= {("agent", "farmer"): {"patient": ["barn"]}, ("agent", "sailor"): {"patient": ["boat"]}}
    ratings = [typical.Rating(v, "agent", n, 7 if liked[v] == n else 2) for v in liked for n in liked.values()]
    fillers["verb", "paint"]["patient"] = ["boat"]
    ratings += [typical.Rating("paint", "patient", "boat", 7), typical.Rating("paint", "patient", "barn", 3)]
    monkeypatch.setattr(typical, "fillers", lambda: fillers)
    monkeypatch.setattr(typical, "events", list)
    monkeypatch.setattr(typical, "ratings", lambda: ratings)
    monkeypatch.setattr(typical, "uses", lambda: defaultdict(Counter, patient=Counter(sailboat=2, houseboat=1, qzx=5)))
    monkeypatch.setattr("rolecast.training.events.refining.corrections.encodings", encodings)
    monkeypatch.setattr(grader, "_STEPS", 100)


def test_widening_adds_the_tables_nouns_and_changes_no_other_score(start, tables, tmp_path):
    old = EventModel.load(start)
    new = widened(old, tmp_path)
    assert set(new.vocabulary.words) - set(old.vocabulary.words) == {"sailboat"}
    assert new.vocabulary.words[new.vocabulary.nouns - 1] == "sailboat"
    items = [Item({"verb": verb, "agent": agent}, "patient", patient) for agent, verb, patient in EVENTS]
    np.testing.assert_allclose(new.fit(items), old.fit(items), atol=1e-3)
    scores = new.score([Item({"verb": "wash"}, "patient", noun) for noun in ("Sailboats", "boat")])
    assert scores.known.all()
    assert scores.logit[0] == pytest.approx(scores.logit[1], abs=1e-3)


def test_the_tables_of_typical_events_raise_what_they_list(start, tables, tmp_path):
    model, settings = EventModel.load(start), Refinement(graded=1, listed=1)
    corrections = Corrections(model, [View(Prompt("agent", "patient", ""), *blank(model, "agent"))], settings)
    Knowledge(corrections, meanings_of(model, tmp_path), settings).correct()

    def best(verb, asked, among):
        table, ids = corrections.tables["verb", asked], model.vocabulary.ids
        fits = table.logits()[table.row_of[ids[verb]]].numpy() + corrections.prior[model.column(asked), table.columns]
        return max(among, key=lambda noun: fits[ids[noun]])

    people = ["farmer", "sailor", "nurse"]
    assert [best(verb, "agent", people) for verb in ("paint", "wash", "visit")] == people
    assert best("visit", "patient", people) == "nurse"  # without objects, its subject may be read as a patient
    table, ids = corrections.tables["agent", "patient"], model.vocabulary.ids
    farmer, sailor = table.logits()[table.row_of[[ids["farmer"], ids["sailor"]]]]
    assert farmer[ids["barn"]] > sailor[ids["barn"]]
    assert farmer[ids["boat"]] < sailor[ids["boat"]]


def blank(model, role):
    rows, columns = len(candidates.subjects(model, role)), model.vocabulary.nouns
    return torch.zeros(rows, columns), torch.ones(columns, dtype=torch.bool)


def test_refining_teaches_what_the_teachers_said(start, tables, tmp_path, monkeypatch, run):
    monkeypatch.setattr(recipe, "views", lambda model, prompts, meanings, work: [boats_are_painted(model)])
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
