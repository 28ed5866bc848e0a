"""Tables in and out. These use a tiny model, which knows only that people wash dogs and bricks don't."""

import json
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rolecast
from rolecast.rater.calibration import Calibration
from rolecast.rater.model import Rater
from rolecast.rater.text import tidy
from rolecast.rating import texts_of

TINY = Path(__file__).parents[1] / "stored" / "format-1" / "rater-model"
ADDED = ["plausibility", "plausibility_low", "plausibility_high", "oddest"]
GOOD, BAD = "The nurse washed the dog.", "The brick washed the dog."
ITEMS = [
    f"The {noun} {verb} the dog." for noun in ("cook", "girl", "spoon", "sock") for verb in ("washed", "fed", "called")
]
rate = partial(rolecast.rate, model=TINY)


def test_a_format_1_rater_opens():
    rated = rate([GOOD, BAD])
    assert list(rated) == ["sentence", *ADDED]
    assert rated["plausibility"][0] > 5 > 3 > rated["plausibility"][1]
    assert rated["oddest"].fillna("").tolist() == ["", "brick"]


def test_an_empty_cell_keeps_its_row_and_the_users_columns_stay(run, tmp_path):
    (tmp_path / "items.csv").write_text(f"My items\nid;Text;oddest\n007;{BAD};x\n008;;y\n009;???;z\n")
    result = run(
        "rate", tmp_path / "items.csv", "--column", "text", "--model", TINY, "--format", "jsonl", "--signature"
    )
    rows = [json.loads(line) for line in result.out.splitlines()]
    assert [(row["id"], row["oddest"], row["oddest_2"]) for row in rows] == [
        ("007", "x", "brick"),
        ("008", "y", None),
        ("009", "z", None),
    ]
    assert [row["plausibility"] is None for row in rows] == [False, True, True]
    assert "line 4, line 5" in result.err and "|rater:" in rows[0]["signature"]


@pytest.mark.filterwarnings("ignore::rolecast.RolecastWarning")
@pytest.mark.parametrize("name", ["items.csv", "items.xlsx"])
def test_an_empty_row_of_a_lone_column_is_kept(run, tmp_path, name):
    cells = ["", GOOD, "", "", "The brick\nwashed the dog.", "", BAD]
    frame, path = pd.DataFrame({"sentence": cells}), tmp_path / name
    (frame.to_csv if name.endswith("csv") else frame.to_excel)(path, index=False)
    assert rate(path)["sentence"].tolist() == cells
    rows = map(json.loads, run("rate", path, "--model", TINY, "--format", "jsonl").out.splitlines())
    assert [row["plausibility"] is None for row in rows] == [not cell for cell in cells]


@pytest.mark.filterwarnings("ignore::rolecast.RolecastWarning")
@pytest.mark.parametrize(("ending", "cells"), [("\r\n\r\n", []), ('\r\n""\r\n', [""])])
def test_blank_lines_at_the_end_are_no_rows_but_a_quoted_empty_cell_is(tmp_path, ending, cells):
    (tmp_path / "items.csv").write_bytes(f"sentence\r\n{GOOD}\r\n\r\n{BAD}{ending}".encode())
    assert rate(tmp_path / "items.csv")["sentence"].tolist() == [GOOD, "", BAD, *cells]


def test_a_string_is_a_sentence_unless_it_names_a_file(tmp_path):
    assert rate(BAD).equals(rate([BAD])) and rate("the brick washed the dog")["oddest"][0] == "brick"
    (tmp_path / "my items").write_text(f"sentence\n{GOOD}\n")
    assert rate(str(tmp_path / "my items"))["sentence"].tolist() == [GOOD]
    with pytest.raises(rolecast.InputError, match=r"my lost items\.csv"):
        rate("my lost items.csv")


def test_a_frame_keeps_its_index_and_may_be_empty():
    rated = rate(pd.DataFrame({"sentence": [GOOD, BAD]}, index=["b", "b"]))
    assert rated.index.tolist() == ["b", "b"] and rated["oddest"].fillna("").tolist() == ["", "brick"]
    assert list(rate([])) == ["sentence", *ADDED]


@given(st.lists(st.text(max_size=30) | st.sampled_from(ITEMS), max_size=5))
def test_any_text_gets_a_rating_that_is_the_same_alone(texts):
    rater = Rater.load(TINY)
    for text, rating in zip(texts, rater.rate(texts), strict=True):
        assert repr(rater.rate([text])) == repr([rating])
        assert np.isnan(rating.plausibility) or 1 <= rating.low <= rating.plausibility <= rating.high <= 7


@pytest.mark.parametrize(
    "typed",
    [
        "the brick washed the dog",
        " The  brick\nwashed the dog .",
        "THE BRICK WASHED THE DOG.",
        "The brick | washed | the_dog.",
        "\ufeffThe <b>bri\xadck</b>\xa0washed the *dog*.",
    ],
)
def test_typing_makes_no_difference(typed):
    assert tidy(typed) == BAD


def test_the_oddest_word_is_given_as_typed():
    assert rate([BAD.upper()])["oddest"][0] == "BRICK"


@pytest.mark.parametrize("text", ["dog " * 300, "a" * 10**6])
def test_a_long_text_is_refused_not_cut(text):
    with pytest.raises(rolecast.InputError, match="row 1: too long"):
        rate([GOOD, text])


@pytest.mark.parametrize(
    ("row", "text"),
    [
        ({"context": "It rained hard", "target": "She got wet."}, "It rained hard. She got wet."),
        ({"context": "She drank her...", "target": "tea"}, "She drank her tea"),
        ({"context": "She drank ____ today.", "target": "tea"}, "She drank tea today."),
        ({"context": "It rained hard.", "sentence": "She got wet."}, "It rained hard. She got wet."),
        ({"context": "It rained hard.", "sentence": "It rained hard. We ran."}, "It rained hard. We ran."),
        ({"context": "neutral", "sentence": "She got wet."}, "She got wet."),
        ({"context": "It rained hard.", "target": ""}, ""),
        ({"sentence": "n/a"}, ""),
        ({"subject": "cook", "verb": "ate", "object": "pie", "time": "512"}, "The cook ate the pie."),
        ({"context": "She drank her", "target": "tea", "verb": "drink"}, "She drank her tea"),
        ({"sentence": "She drank tea.", "target": "tea", "verb": "eat"}, "She drank tea."),
        ({"sentence": "She drank ___.", "target": "tea"}, "She drank tea."),
        ({"agent": "cook", "verb": "ate", "patient": "pie"}, "The cook ate the pie."),
        ({"agent": "cook", "verb": "", "patient": "pie"}, ""),
        ({"agent": "cook", "verb": "ate", "role": "ARG1", "filler": "pie"}, "The cook ate the pie."),
        ({"verb": "ate", "role": "instrument", "filler": "fork"}, "Someone ate with the fork."),
        ({"verb": "ate", "role": "instrument", "filler": ""}, ""),
    ],
)
def test_the_text_of_a_row(row, text):
    assert texts_of(pd.DataFrame([row]), None, None, None)[0] == [text]


def test_a_table_without_sentences_is_refused():
    with pytest.raises(rolecast.InputError, match="no column named 'sentence'"):
        rate(pd.DataFrame({"item": [GOOD]}))


def pilot(slope=10):
    """Two participants, who differ by 4 around a straight line."""
    means = 50 + slope * (rate(ITEMS)["plausibility"] - 4)
    return pd.DataFrame({"sentence": ITEMS * 2, "rating": [*means - 2, *means + 2]})


@pytest.mark.parametrize("slope", [10, -10])
def test_calibration_finds_the_labs_scale(run, tmp_path, slope):
    pilot(slope).to_csv(tmp_path / "pilot.csv")
    (tmp_path / "items.csv").write_text("sentence\n" + ITEMS[0])
    options = ["--calibrate", tmp_path / "pilot.csv", "--model", TINY, "--format", "jsonl"]
    result = run("rate", tmp_path / "items.csv", *options)
    expected = 50 + slope * (rate(ITEMS[:1])["plausibility"][0] - 4)
    assert json.loads(result.out)["plausibility"] == pytest.approx(expected, abs=0.01)
    assert "calibrated on 12 items; cross-validated mean error 0.00" in result.err


def test_calibrations_error_and_interval_hold_for_new_items():
    rng = np.random.default_rng(0)
    scores = rng.uniform(1, 7, (200, 31))
    ratings = 3 * scores + rng.normal(size=scores.shape)
    pilots = [Calibration(x[1:], y[1:], (-99, 99)) for x, y in zip(scores, ratings, strict=True)]
    middle, low, high = np.array([one.predict(x[:1]) for one, x in zip(pilots, scores, strict=True)])[..., 0].T
    assert np.mean((low < ratings[:, 0]) & (ratings[:, 0] < high)) == pytest.approx(0.8, abs=0.06)
    assert np.mean([one.errors()["error"] for one in pilots]) == pytest.approx(abs(middle - ratings[:, 0]).mean(), 0.1)


def test_a_pilot_that_is_too_small_or_flat_is_refused():
    with pytest.raises(rolecast.InputError, match="needs 10 rated items"):
        rate([GOOD], calibrate=pilot().head(9))
    with pytest.raises(rolecast.InputError, match="some from each end"):
        rate([GOOD], calibrate=pilot().assign(rating=4))


def test_agreement_is_over_items_not_participants(run, tmp_path):
    pilot().to_csv(tmp_path / "pilot.csv")
    result = run("eval", "rater", "--norms", tmp_path / "pilot.csv", "--model", TINY, "--format", "jsonl")
    rho, r = map(json.loads, result.out.splitlines())
    assert (rho["items"], rho["value"], r["value"]) == (12, pytest.approx(100), pytest.approx(100))


def test_role_and_filler_are_not_reported_as_unused(caplog):
    with caplog.at_level("INFO", "rolecast"):
        rate(pd.DataFrame({"item": [1], "agent": "nurse", "verb": "wash", "role": "patient", "filler": "dog"}))
    assert "not part of the events: 'item'" in caplog.messages
