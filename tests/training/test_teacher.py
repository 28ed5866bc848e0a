"""The default recipe from end to end, with a tiny rater and tiny tables."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rolecast
from rolecast.core.roles import ROLES
from rolecast.events import typical
from rolecast.events.model import EventModel, Item
from rolecast.events.network import ABSENT
from rolecast.rater.model import Rater

torch = pytest.importorskip("torch", reason="needs the train extra")

from rolecast.training.events import asking, blending, recipe, teacher, vectors  # noqa: E402
from rolecast.training.events.settings import PRESETS  # noqa: E402
from rolecast.training.rater.network import Rows  # noqa: E402
from rolecast.training.rater.restore import restored  # noqa: E402

RATER = Path(__file__).parents[1] / "stored" / "format-1" / "rater-model"
SIZES = {"k": 8, "d": 12, "factors": 10, "batch": 64, "negatives": 16, "steps": 150, "steps_per_check": 50}
TINY = replace(PRESETS["default"], **SIZES, bfloat16=False, subsample=0.0, rate=0.02)
EVENTS = [("cow", "eat", "grass"), ("owl", "eat", "mouse"), ("cook", "stir", "soup"), ("poet", "write", "verse")]


def events(*texts):
    return [dict(zip(("agent", "verb", "patient"), text.split(), strict=True)) for text in texts]


@pytest.fixture
def train(tmp_path, monkeypatch):
    """The corpus has no spatula and no hay: only the tables do."""
    pd.DataFrame(EVENTS * 110, columns=["agent", "verb", "patient"]).to_csv(tmp_path / "events.csv", index=False)
    contrast = typical.Contrast({"agent": "cow", "verb": "eat"}, "patient", ["hay"], ["mouse"])
    alike = [[events("cow eat grass", "owl write verse"), events("cow eat soup", "poet stir mouse")]]
    tables = {
        "fillers": lambda: {("verb", "stir"): {"instrument": ["spatula"]}},
        "events": list,
        "ratings": lambda: [typical.Rating("stir", "instrument", "owl", 1)],
        "contrasts": lambda _: [contrast],
        "paraphrases": lambda _: alike,
        "word_counts": lambda: [("instrument", "spatula", 3), ("patient", "hay", 3), ("patient", "qzx", 1)],
    }
    for name, table in tables.items():
        monkeypatch.setattr(typical, name, table)
    monkeypatch.setattr(teacher, "restored", partial(restored, RATER))
    monkeypatch.setattr(vectors, "_joined", lambda words, width: torch.eye(len(words), width) + 0.1)
    monkeypatch.setattr(recipe, "TEACHER_STEPS_PER_STEP", 0.02)
    for kind in ("RATED", "LISTED", "RANDOM", "ATTESTED"):
        monkeypatch.setattr(teacher, kind, 4)

    def train(name, blend=None, **changes):
        work = tmp_path / f"{name}.work"
        recipe.train_events([tmp_path / "events.csv"], tmp_path / name, work, replace(TINY, **changes), blend=blend)
        return EventModel.load(tmp_path / name)

    return train


def test_the_restored_rater_gives_the_stored_ones_rating():
    network, tokenizer = restored(RATER)
    pieces = torch.tensor([tokenizer.encode("The brick fed the dog.").ids])
    logit = network(Rows(pieces, torch.arange(pieces.shape[1])[None], torch.zeros_like(pieces), 1))[0]
    (stored,) = Rater.load(RATER).plausibility(["The brick fed the dog."])
    assert 1 + 6 * logit.sigmoid().item() == pytest.approx(stored, abs=0.05)


def test_the_teacher_reads_an_event_as_a_sentence_with_one_phrase_marked():
    words = ["chef", "knife", "cut up", "she"]
    rated = np.array([[role != "verb"] * 2 + [role == "verb", False] for role in ROLES])
    reader, tokenizer = teacher.Teacher(words, ROLES, rated, 4), restored()[1]
    given = [{"agent": 0, "verb": 2, "instrument": 1}, {"agent": 3, "patient": 1}]
    rows = torch.tensor([[event.get(role, ABSENT) for role in ROLES] for event in given])
    pieces, marked = reader._sentences(rows, torch.tensor([ROLES.index("instrument"), teacher.NO_ROLE]))
    said = ["The chef cut up with the knife.", "Someone did something the knife."]
    assert [row[row != ABSENT].tolist() for row in pieces] == [tokenizer.encode(text).ids for text in said]
    assert pieces[marked].tolist() == tokenizer.encode(" with the knife", add_special_tokens=False).ids


def test_the_tables_teach_what_the_corpus_lacks(train, tmp_path):
    model = train("model", teacher_weight=0.1, meaning_weight=0.1, paraphrase_weight=1.0)
    assert "qzx" not in model.vocabulary.words
    stir, eat = {"verb": "stir"}, {"agent": "cow", "verb": "eat"}
    good = model.fit([Item(stir, "instrument", "spatula"), Item(eat, "patient", "hay")])
    bad = model.fit([Item(stir, "instrument", "owl"), Item(eat, "patient", "mouse")])
    assert (good > bad + 2).all()
    first, paraphrase, same_words = model.embed(events("cow eat grass", "owl write verse", "cow eat soup"))
    assert first @ paraphrase / np.linalg.norm(paraphrase) > first @ same_words / np.linalg.norm(same_words)
    assert {"events", "rater", "contrasts.tsv"} <= set(model.settings["inputs"])
    with pytest.warns(rolecast.RolecastWarning, match="takes no recipient"):
        assert rolecast.predict(verb="eat", role="recipient", model=tmp_path / "model").empty


def test_blending_moves_scores_towards_the_earlier_models(train, tmp_path, monkeypatch):
    for name, value in {"BATCH": 64, "RATE": 0.02, "SHARE": 1.0, "VERB_SLOTS": 16, "TABLE_SLOTS": 8}.items():
        monkeypatch.setattr(blending, name, value)
    monkeypatch.setattr(blending, "WORDS", {"patient": 16, "verb": 4, "manner": 2})
    odd = pd.DataFrame([("owl", "write", "grass"), ("poet", "eat", "verse")] * 50, columns=["agent", "verb", "patient"])
    odd.to_csv(tmp_path / "odd.csv", index=False)
    recipe.train_events([tmp_path / "odd.csv"], tmp_path / "odd", tmp_path / "odd.work", replace(TINY, taught=False))
    items = [Item({"verb": "write"}, "patient", word) for word in ("grass", "verse")]
    plain, blended = train("plain", steps=50), train("blended", tmp_path / "odd", steps=50)
    assert np.diff(blended.fit(items)) < min(0, np.diff(plain.fit(items)))
    assert blended.settings["inputs"]["blended"] == EventModel.load(tmp_path / "odd").digest
    with pytest.raises(rolecast.InputError, match="--blend needs"):
        train("fewer", tmp_path / "odd", roles=("verb", "agent", "other"))


def test_a_run_stopped_between_two_rounds_gives_the_same_model(train, monkeypatch):
    whole, answers, calls = train("whole", steps=20).digest, asking.Asker.answers, []

    def stop_at_the_second(*arguments):
        calls.append(1)
        if len(calls) == 2:
            raise KeyboardInterrupt
        return answers(*arguments)

    monkeypatch.setattr(asking.Asker, "answers", stop_at_the_second)
    with pytest.raises(KeyboardInterrupt):
        train("resumed", steps=20)
    assert train("resumed", steps=20).digest == whole
    assert len(calls) == 4


def test_a_checkpoint_is_refused_after_a_table_has_changed(train, tmp_path, monkeypatch):
    monkeypatch.setattr(typical, "FILES", [tmp_path / "fillers.tsv"])
    typical.FILES[0].write_text("one")
    train("model", steps=4)
    typical.FILES[0].write_text("two")
    with pytest.raises(rolecast.ModelError, match=r"another fillers\.tsv"):
        train("model", steps=4)


def test_a_vocabulary_too_small_for_the_tables_is_refused(train):
    with pytest.raises(rolecast.InputError, match="at least 500 words"):
        train("model", words=5)
