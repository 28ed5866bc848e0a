import io
import json
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rolecast
from rolecast import models
from rolecast.events.model import EventModel, Item
from rolecast.formats.cells import is_missing

SCORES = ["fit", "surprisal", "percentile", "known", "scored_as", "verb_scored_as"]


def fit(*rows, **context):
    return rolecast.fit(pd.DataFrame(rows, columns=["verb", "role", "filler"]).assign(**context))


@pytest.mark.parametrize(
    ("verb", "role", "typical", "atypical"),
    [
        ("eat", "patient", "pizza", "table"),
        ("cut", "instrument", "knife", "pillow"),
        ("swim", "location", "pool", "library"),
        ("teach", "agent", "professor", "baby"),
    ],
)
def test_typical_fillers_score_higher(verb, role, typical, atypical):
    good, bad = fit((verb, role, typical), (verb, role, atypical)).itertuples()
    assert good.fit > bad.fit
    assert good.surprisal < bad.surprisal
    assert good.percentile > bad.percentile


def test_context_counts():
    rows = [("check", "patient", "engine"), ("check", "patient", "pulse")]
    mechanic, nurse = (fit(*rows, agent=agent).fit.diff().iloc[1] for agent in ("mechanic", "nurse"))
    assert mechanic < nurse


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (("cut", "ARGM-MNR", "Knives"), ("cut", "instrument", "knife")),
        ((" ate ", "Arg1", "the apples"), ("eat", "patient", "apple")),
        (("was arrested", "AGENT", "police officer"), ("arrest", "agent", "officer")),
        (("gave up", "patient", "a cup of tea"), ("give up", "patient", "cup")),
        (("give_up", "patient", "children"), ("give up", "patient", "child")),
        (("fed", "patient", "mice"), ("feed", "patient", "mouse")),
    ],
)
def test_typed_words_get_their_lemmas_score(typed, plain):
    first, second = fit(typed, plain)[SCORES].to_numpy().tolist()
    assert first == second
    assert first[3:] == [True, plain[2], plain[0]]


def test_an_unknown_word_is_marked_and_scored_by_similar_words():
    scored = fit(*(("eat", "patient", word) for word in ("cheeseburgers", "qzxwv", "trivet", "🍕")))
    assert np.isfinite(scored[SCORES[:2]].to_numpy()).all()
    assert scored.percentile.isna().tolist() == [False, True, False, True]
    assert np.isnan(fit(("qzxwv", "patient", "pizza")).percentile[0])
    assert not scored.known[1:].any()
    assert scored.fit[0] > scored.fit[2]
    assert not fit(("qzxwv", "patient", "pizza")).known[0]


@pytest.mark.parametrize(("verb", "suited", "unsuited"), [("eat", "risotto", "gazebo"), ("build", "gazebo", "risotto")])
def test_stand_ins_go_by_meaning_not_spelling(verb, suited, unsuited):
    scored = fit((verb, "patient", suited), (verb, "patient", unsuited))
    assert not scored.known.any()
    assert scored.fit[0] > scored.fit[1] + 1


@given(*[st.text(max_size=30).filter(lambda text: not is_missing(text))] * 2)
def test_any_words_get_a_finite_score(filler, verb):
    assert np.isfinite(fit((verb, "patient", filler))[SCORES[:2]].to_numpy()).all()


def test_surprisal_is_a_probability_over_the_vocabulary():
    model = EventModel.load()
    _, probabilities = model.fillers({"verb": "drink"}, "patient")
    assert probabilities.sum() == pytest.approx(1, abs=1e-4)
    expected = -np.log2(probabilities[model.vocabulary.ids["tea"]])
    assert fit(("drink", "patient", "tea")).surprisal[0] == pytest.approx(expected, abs=2e-3)


@given(st.permutations([("verb", "cut"), ("agent", "chef"), ("location", "kitchen")]), st.integers(0, 5))
def test_order_and_neighbours_change_nothing(members, padding):
    model, plain = EventModel.load(), {"verb": "cut", "agent": "chef", "location": "kitchen"}
    contexts = [{"verb": "run", "time": "night"}] * padding + [dict(members)]
    roles = model.role_probabilities(contexts, ["bread"] * len(contexts))[-1]
    assert roles == pytest.approx(model.role_probabilities([plain], ["bread"])[0], abs=1e-5)
    fits = model.score([Item(context, "patient", "bread") for context in contexts]).fit
    assert fits[-1] == pytest.approx(model.fit([Item(plain, "patient", "bread")])[0], abs=1e-4)


def test_rows_stay_as_they_are_and_incomplete_ones_keep_their_place(run, tmp_path):
    (tmp_path / "a.csv").write_text(
        "item;Verb;Role;Filler;fit;Agent\n007;eat;ARG1;null;x;\n8;;ARG1;pie;y;\n9;eat;ARG1;pie;;boy\n"
    )
    result = run("fit", tmp_path / "a.csv")
    table = pd.read_csv(io.StringIO(result.out), sep="\t", dtype=str, keep_default_na=False)
    assert list(table) == ["item", "Verb", "Role", "Filler", "fit", "Agent", "fit_2", *SCORES[1:]]
    assert table.iloc[0, :5].tolist() == ["007", "eat", "ARG1", "null", "x"]
    assert table.iloc[1, 6:].tolist() == [""] * 6
    assert float(table.fit_2[2]) == pytest.approx(fit(("eat", "patient", "pie"), agent="boy").fit[0])
    assert "context columns: Agent" in result.err
    assert "line 3: no verb, role or filler" in result.err


def test_context_and_role_options():
    table = pd.DataFrame({"verb": ["cut"], "who": ["chef"], "time": [431], "instrument": ["knife"]})
    scored = rolecast.fit(table, role="instrument", context=["who=agent"], signature=True)
    assert scored.fit[0] == fit(("cut", "instrument", "knife"), agent="chef").fit[0]
    assert scored.signature[0].endswith(f"events:{models.digest('events')}|context:agent")


def test_a_sentences_fit_is_its_plausibility():
    texts = ["The cat chased the mouse.", "The cat was chased by the mouse.", "Good heavens!"]
    with pytest.warns(rolecast.RolecastWarning, match="row 2: no English event"):
        scored = rolecast.fit(pd.DataFrame({"sentence": texts}))
    assert scored.fit[:2].tolist() == rolecast.rate(texts[:2]).plausibility.tolist()
    assert scored.scored_as[:2].tolist() == ["cat; mouse"] * 2
    assert scored.fit[0] > scored.fit[1]
    assert np.isnan(scored.fit[2])


def test_nonsense_does_not_win_and_a_long_text_is_not_cut():
    texts = ["The mother gave the candle to the daughter.", "The mother gave the daughter to the candle."]
    with pytest.warns(rolecast.RolecastWarning, match="row 2: too long"):
        sensible, nonsense, long = rolecast.fit(pd.DataFrame({"sentence": [*texts, f"{texts[0]} " * 30]})).fit
    assert sensible > 6 and nonsense < 2 and np.isnan(long)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("verb,filler\neat,pie\n", "no column named 'role'"),
        ("verb,role\neat,agent\n", "no column named 'filler' or 'sentence'"),
        ("verb,role,filler\neat,topic,pie\n", "line 2: unknown role 'topic'; use verb, agent, patient"),
        ("verb,role,filler,agent,ARG0\neat,patient,pie,a,b\n", "both the agent"),
        ("subject,verb,role,filler,verb\nboy,eat,patient,pie,b\n", "2 columns are named 'verb'"),
        ("", "empty"),
    ],
)
def test_bad_tables(run, tmp_path, content, cause):
    (tmp_path / "a.csv").write_text(content)
    result = run("fit", tmp_path / "a.csv", "-o", tmp_path / "out.csv")
    assert (result.code, (tmp_path / "out.csv").exists()) == (2, False)
    assert cause in result.err


@pytest.mark.parametrize(
    ("file", "content"), [("weights.safetensors", b"x"), ("manifest.json", b"[]"), ("vocabulary.json", None)]
)
def test_a_damaged_model(run, tmp_path, file, content):
    folder = shutil.copytree(models.SHIPPED / "events", tmp_path / "events")
    (folder / file).unlink()
    if content:
        (folder / file).write_bytes(content)
    result = run("predict", "--verb", "eat", "--role", "patient", "--model", tmp_path)
    assert result.code == 2
    assert "damaged" in result.err


def test_predict(run):
    result = run("predict", "--verb", "cut", "--agent", "chef", "--role", "instrument", "--format", "jsonl")
    assert "knife" in [json.loads(line)["filler"] for line in result.out.splitlines()]
    assert "drink" in rolecast.predict(role="verb", patient="beer").filler.tolist()
    assert rolecast.predict(verb="eat", word="pizza").role[0] == "patient"
    assert run("predict", "--verb", "cut").code == 2


def test_similar_and_embed():
    first = {"agent1": "chef", "verb1": "cook", "patient1": "meal"}
    second = {"agent2": ["cook", "judge"], "verb2": ["prepare", "dismiss"], "patient2": ["dinner", "case"]}
    near, far = rolecast.similar(pd.DataFrame(first | second)).similarity
    assert near > far
    pair = pd.DataFrame({"sentence1": ["The chef cooked the meal."], "sentence2": ["The meal was cooked by the chef."]})
    assert rolecast.similar(pair).similarity[0] == 1
    vectors = rolecast.embed(pd.DataFrame({"verb": ["cook"], "agent": ["chef"]})).iloc[0, 2:]
    assert vectors.tolist() == pytest.approx(EventModel.load().embed([{"verb": "cook", "agent": "chef"}])[0], abs=1e-5)


@pytest.mark.parametrize("role", ["agent", "location", "time"])
def test_a_tool_is_not_predicted_in_other_roles(role):
    assert not {"scissors", "knife"} & set(rolecast.predict(verb="cut", role=role).filler)


def test_an_unknown_word_in_an_event_to_embed_is_named():
    with pytest.warns(rolecast.RolecastWarning, match="unknown.*'qzxwv'"):
        rolecast.embed(pd.DataFrame({"verb": ["cook"], "agent": ["qzxwv"]}))


def test_fit_loads_no_heavy_library(tmp_path):
    (tmp_path / "a.csv").write_text("verb,role,filler\nate,patient,Snowblowers\n")
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-c",
        "from rolecast.cli import main; main()",
        "fit",
        tmp_path / "a.csv",
    ]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "pandas" in loaded
    assert not loaded & {"torch", "spacy", "onnx", "scipy", "matplotlib", "lemminflect"}


@pytest.mark.parametrize(
    ("accented", "plain"),
    [(("sautéed", "jalapeños"), ("sauteed", "jalapenos")), (("serve", "an entrée"), ("serve", "an entree"))],
)
def test_a_rare_word_is_scored_alike_with_and_without_its_accents(accented, plain):
    first, second = fit(*((verb, "patient", filler) for verb, filler in (accented, plain)))[SCORES].to_numpy().tolist()
    assert first == second


@pytest.mark.parametrize(
    ("agent", "verb", "right", "wrong"),
    [("cow", "eat", "grass", "beef"), ("lion", "eat", "zebra", "grass")],
)
def test_a_merely_associated_word_is_clearly_below_the_right_one(agent, verb, right, wrong):
    table = pd.DataFrame({"agent": agent, "verb": verb, "patient": [right, wrong]})
    good, bad = rolecast.fit(table, role="patient").fit
    assert good > bad + 1


@pytest.mark.parametrize(("agent", "verb", "patient"), [("dog", "bite", "man"), ("waiter", "serve", "customer")])
def test_an_event_beats_its_reverse(agent, verb, patient):
    table = pd.DataFrame({"agent": [agent, patient], "verb": verb, "patient": [patient, agent]})
    usual, reverse = rolecast.fit(table, role="agent").fit + rolecast.fit(table, role="patient").fit
    assert usual > reverse


def test_predict_says_when_a_verb_takes_no_such_role():
    with pytest.warns(rolecast.RolecastWarning, match="'sleep' takes no recipient"):
        assert rolecast.predict(verb="slept", role="recipient").empty
    assert "slowly" in rolecast.predict(verb="walk", role="manner").filler.tolist()


def test_event_vectors_follow_meaning_and_not_shared_words():
    first = {"agent1": "guard", "verb1": "catch", "patient1": "thief"}
    second = {"agent2": ["officer", "guard"], "verb2": ["arrest", "catch"], "patient2": ["burglar", "flu"]}
    paraphrase, same_words = rolecast.similar(pd.DataFrame(first | second)).similarity
    assert paraphrase > same_words


@pytest.mark.parametrize("verb", ["surprise", "supervise", "exercise", "advertise"])
def test_a_word_that_americans_spell_with_ise_keeps_its_spelling(verb):
    scored = fit((f"{verb}d", "agent", "teacher"))
    assert (scored.verb_scored_as[0], scored.known[0]) == (verb, True)
