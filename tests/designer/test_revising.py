"""Giving a table back: edited, to be redrawn in part, or written by hand."""

import pandas as pd
import pytest

import rolecast
from rolecast import InputError, RolecastWarning, revise_stimuli
from rolecast.designer.nouns import Lexicon
from rolecast.formats import tables

pytestmark = pytest.mark.filterwarnings("ignore:the plausibility isn't")

OWN = """Item;Condition;Text;frequency;note
a;good;The nurse bandaged the ankle quite carefully.;12;mine
a;odd;The nurse bandaged the teapot quite carefully.;3;
b;good;A boy | kicked | the ball.;7;
b;Odd;A boy | drank | the ball.;8;check
;filler;It rained all day.;;
"""


@pytest.fixture(scope="module")
def table():
    pins = {"verb": ["slice", "fold"], "agent": ["chef", "maid"], "patient": ["bread", "shirt"]}
    return rolecast.stimuli(
        pd.DataFrame(pins | {"atypical": ["candle", "piano"]}), questions=True, fillers=2, practice=0
    )


def edited(table, row, sentence):
    return table.assign(sentence=[sentence if n == row else old for n, old in enumerate(table["sentence"])])


@pytest.mark.parametrize(
    ("design", "verb"), [("reversal", "treat"), ("that", "tell"), ("relative", "thank"), ("dative", "send")]
)
def test_a_table_that_was_not_edited_comes_back_the_same(design, verb):
    table = rolecast.stimuli(verb, design=design, spillover=True, questions=True, fillers=1)
    pd.testing.assert_frame_equal(revise_stimuli(table), table)


def test_a_new_critical_word_leaves_no_stale_cell(table):
    revised = revise_stimuli(edited(table, 1, "The chef sliced the mushroom."))
    pins = pd.DataFrame([{"verb": "slice", "agent": "chef", "patient": "bread", "atypical": "mushroom"}])
    fresh = rolecast.stimuli(pins).iloc[1]
    assert revised.iloc[1][fresh.index].tolist() == fresh.tolist()
    assert revised.drop(1).equals(table.drop(1)) and revised["question"][1] == table["question"][1]


def test_a_new_context_is_read_again_and_a_spoiled_question_replaced(table):
    asked = table.assign(question=["Did the chef slice something?"] * 2 + [*table["question"][2:]], answer="yes")
    changed = edited(edited(asked, 0, "The pilot dropped the bread."), 1, "The pilot dropped the candle.")
    with pytest.warns(RolecastWarning, match="the question asked in item 1,"):
        revised = revise_stimuli(changed)
    assert revised.loc[1, ["agent", "verb", "filler", "regions", "question", "answer"]].tolist() == [
        *("pilot", "drop", "candle", "The pilot dropped the | candle."),
        *("Did the sentence mention the pilot?", "yes"),
    ]
    assert revised["fit"][:2].tolist() == pytest.approx(rolecast.fit(revised[:2].drop(columns="fit"))["fit"], abs=0.002)


def test_the_critical_word_stays_when_other_words_are_edited(table):
    revised = revise_stimuli(edited(table, 1, "The chef sliced the candle in two."))
    assert revised["regions"][1] == "The chef sliced the | candle | in two."


def test_a_trial_that_had_no_question_gets_none_unasked(table):
    some = table.assign(question=["", "", *table["question"][2:]], answer=["", "", *table["answer"][2:]])
    assert revise_stimuli(some)["question"].tolist() == some["question"].tolist()
    assert revise_stimuli(some, questions=True)["question"].str.endswith("?").all()


def test_a_negation_spoils_a_question(table):
    with pytest.warns(RolecastWarning, match="the question asked in item 1,"):
        revise_stimuli(edited(table, 0, "The chef never sliced the bread."))


def test_a_norm_goes_with_its_word():
    nouns = list(Lexicon.load().nouns)
    norms = pd.DataFrame({"word": nouns, "letter": [ord(word[0]) for word in nouns]})
    pins = pd.DataFrame([{"verb": "slice", "agent": "chef", "patient": "bread", "atypical": "candle"}])
    changed = edited(rolecast.stimuli(pins, match=norms), 1, "The chef sliced the sponge.")
    with pytest.warns(RolecastWarning, match="no norms for sponge"):
        assert revise_stimuli(changed)["norm_letter"].fillna(0).tolist() == [ord("b"), 0]
    assert revise_stimuli(changed, match=norms)["norm_letter"].tolist() == [ord("b"), ord("s")]


@pytest.mark.parametrize("options", [{"keep": "1"}, {"redraw": [2]}, {"redraw": "2 - 9"}, {"exclude": "maids"}])
def test_kept_items_stay_and_the_rest_are_redrawn(table, options):
    revised = revise_stimuli(table.assign(note="fine"), **options)
    kept = table["item"] != 2
    assert revised[kept].equals(table.assign(note="fine").astype({"note": object})[kept])
    assert not set(revised["filler"][~kept]) & {"piano", "bread", "candle"}
    assert revised[["item", "condition", "verb", "answer"]].equals(table[["item", "condition", "verb", "answer"]])
    assert revised["note"][~kept].isna().all()


def test_further_verbs_add_items(table):
    revised = revise_stimuli(table, verbs="fold")
    assert revised["item"].tolist() == [1, 1, 2, 2, 5, 5, 3, 4] and revised["question"].str.endswith("?").all()


def test_a_set_of_ones_own_gets_scores_trials_and_lists(run, tmp_path):
    (tmp_path / "own.csv").write_text(OWN)
    command = ["stimuli", "--from", tmp_path / "own.csv", "--spillover", "--questions", "--fillers", 3]
    result = run(*command, "-o", tmp_path / "set.xlsx", "--lists", tmp_path / "lists", "--plot", tmp_path / "plot.svg")
    assert result.code == 0 and "'frequency' is now 'your_frequency'" in result.err
    made = tables.load(tmp_path / "set.xlsx")
    assert made["critical_word"].tolist()[:4] == ["ankle", "teapot", "kicked", "drank"]
    assert made["role"].tolist()[:4] == ["patient", "patient", "verb", "verb"]
    assert made["your_frequency"].tolist()[:4] == ["12", "3", "7", "8"] and made["note"].tolist()[3] == "check"
    assert made["condition"].tolist()[3:] == ["odd", "filler", *["practice"] * 4, "filler", "filler"]
    assert tables.numbers(made, "fit")[0] > tables.numbers(made, "fit")[1]
    assert len(tables.load(tmp_path / "lists" / "list_B.csv")) == 9
    assert run("stimuli", "--from", tmp_path / "set.xlsx", "-o", tmp_path / "again.xlsx").code == 0
    assert tables.load(tmp_path / "again.xlsx").equals(made)
    assert run("stimuli", "--from", tmp_path / "set.xlsx", "-o", tmp_path / "set.xlsx").code == 2


@pytest.mark.parametrize(
    ("old", "new", "options", "message"),
    [
        ("It rained all day.", "", {}, "line 6: no English sentence"),
        ("note", "question", {}, "line 2, line 5: a question needs yes or no"),
        ("", "", {"redraw": "c"}, "there is no item c"),
        ("", "", {"redraw": "a"}, "conditions are those of a design"),
        ("", "", {"redraw": "a", "keep": "a"}, "both kept and redrawn"),
        ("Condition", "kind", {}, "no column named 'condition'"),
    ],
)
def test_refusals(old, new, options, message):
    with pytest.raises(InputError, match=message):
        revise_stimuli(tables.loads(OWN.replace(old, new).encode(), expect=["item"]), **options)
