"""Whole trials: spillover, regions, questions, fillers and practice."""

import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rolecast
from rolecast.designer import data
from rolecast.designer.questions import balanced_answers
from rolecast.designer.regions import Regions

VERBS = "sharpen polish slice wash fold lock"
pytestmark = pytest.mark.filterwarnings("ignore:dropped")

WHOLE = {"spillover": True, "questions": True, "fillers": 8}


@pytest.fixture(scope="module")
def table():
    return rolecast.stimuli(VERBS, items=4, **WHOLE)


def experimental(table):
    return table[~table["condition"].isin(["filler", "practice"])]


def test_the_same_neutral_words_follow_the_critical_one(table):
    for _, item in experimental(table).groupby("item"):
        before, critical, after = zip(*(cell.split(" | ") for cell in item["regions"]), strict=True)
        assert list(critical) == item["filler"].tolist() == item["critical_word"].tolist()
        assert len(set(before)) == len(set(after)) == 1
        assert len(after[0].split()) >= 3
    assert table["regions"].str.replace(" | ", " ").tolist() == table["sentence"].tolist()


def test_surprisal_is_the_critical_regions(table):
    words = rolecast.surprisal(experimental(table)[["sentence", "regions"]])
    assert words["surprisal"][words["region"] == 2].tolist() == pytest.approx(
        experimental(table)["surprisal"], abs=0.01
    )


def test_a_question_is_the_same_in_each_condition_and_never_names_the_critical_word(table):
    for _, item in experimental(table).groupby("item"):
        assert len(item[["question", "answer"]].drop_duplicates()) == 1
        assert not set(item["filler"]) & set(re.findall(r"\w+", item["question"].iloc[0]))
    assert table["question"].str.endswith("?").all()
    assert set(table.groupby("condition")["answer"].agg(lambda answers: (answers == "yes").mean())) == {0.5}


def test_fillers_are_about_as_long_as_the_items(table):
    assert Counter(table["condition"]) == {"typical": 4, "atypical": 4, "filler": 8, "practice": 4}
    lengths = table["sentence"].str.split().str.len().groupby(table["condition"]).mean()
    assert abs(lengths["filler"] - lengths["typical"]) < 1.5
    assert table["sentence"].is_unique


def test_excluding_a_word_changes_only_the_item_that_had_it(table):
    again = rolecast.stimuli(VERBS, items=4, exclude=[table["filler"][1].upper()], **WHOLE)
    assert table["filler"][1] not in " ".join(again["sentence"])
    assert experimental(again)[2:].equals(experimental(table)[2:])


def test_no_filler_or_ending_has_an_excluded_word():
    table = rolecast.stimuli("fold", exclude="others, week and rain", spillover=True, questions=True, fillers=150)
    assert not (table["sentence"] + table["question"]).str.contains(r"\b(?:others|weeks?|rain)\b", case=False).any()


def test_too_many_fillers_are_refused():
    with pytest.raises(rolecast.InputError, match="0 to 216 filler"):
        rolecast.stimuli("polish", fillers=213)


def test_the_written_sentences_are_well_formed():
    for row in data.rows("fillers"):
        assert re.fullmatch(r"[A-Z][^|.]+\|[^|.]+\|[^|.]+", row["sentence"])
        assert row["yes"] != row["no"] and row["yes"].endswith("?") and row["no"].endswith("?")
    assert min(len(row["ending"].split()) for row in data.rows("endings")) >= 3
    assert min(len(row["rest"].split()) for row in data.rows("main_clauses")) >= 3


@given(st.integers(1, 60), st.integers(1, 4), st.integers(0, 9))
def test_half_the_answers_are_yes_in_each_rotation(items, conditions, seed):
    answers = balanced_answers([""] * items, conditions, np.random.default_rng(seed))
    assert abs(answers.count("yes") - answers.count("no")) <= 1
    for rotation in range(conditions):
        assert abs(answers[rotation::conditions].count("yes") - answers[rotation::conditions].count("no")) <= 2


@given(st.lists(st.sampled_from(["the", "dog", "saw", "it,"]), min_size=1, max_size=8), st.data())
def test_regions_survive_their_cell_and_an_ending(words, draw):
    place = draw.draw(st.integers(0, len(words) - 1))
    regions = Regions.at(" ".join(words) + ".", place, place + 1)
    assert Regions.of_cell(regions.cell).parts == regions.parts
    ended = regions.with_ending("at long last")
    assert (ended.sentence, ended.span) == (" ".join(words) + " at long last.", (place, place + 1))
