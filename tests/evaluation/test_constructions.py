"""The check of constructions, and its two tables."""

import re
from pathlib import Path

import pytest

from rolecast.core.errors import InputError
from rolecast.core.roles import ROLES
from rolecast.core.sentence import Event, Participant
from rolecast.evaluation import constructions
from rolecast.formats import tables
from rolecast.reader.reader import Reader

FOLDER = Path(__file__).parents[2] / "data" / "reader"
CAT, MOTH = Participant("ARG0", "agent", "cat", 1, "", (0, 2)), Participant("ARG1", "patient", "moth", 5, "", (4, 6))
EVENTS = [Event("pick up", 2, "", [CAT, MOTH]), Event("purr", 7, "", [CAT])]


@pytest.mark.parametrize(
    ("expected", "right"),
    [
        ("pick_up agent=cat ARG1=moth; purr any=cat !any=moth", True),
        ("lift/pick_up patient=fly/moth", True),
        ("purr", True),
        ("pick_up agent=moth", False),
        ("pick agent=cat", False),
        ("pick_up agent=cat !patient=moth", False),
        ("purr agent=cat patient=moth", False),
        ("purr agent=cat; sleep !any=moth", False),
    ],
)
def test_each_verb_needs_one_event_that_meets_every_condition(expected, right):
    assert constructions.is_right(expected, EVENTS) == right


def test_scores_and_failures(tmp_path):
    path = tmp_path / "check.tsv"
    path.write_text(
        "construction\tplausible\tsentence\tright\n"
        "active\tyes\tThe dog chased the cat.\tchase agent=dog patient=cat\n"
        "active\tno\tThe dog chased the cat.\tchase agent=cat\n"
        "passive\tyes\tThe cat was chased by the dog.\tchase agent=dog\n"
    )
    scores, failures = constructions.evaluate(Reader.load(), path)
    assert scores.iloc[0].tolist() == ["active", 2, 50, 100, 0]
    assert scores.iloc[-1].tolist() == ["all", 3, 66.7, 100, 0]
    assert failures[["right", "found"]].values.tolist() == [["chase agent=cat", "chase agent=dog patient=cat"]]


def test_a_missing_column_is_named(tmp_path):
    path = tmp_path / "check.tsv"
    path.write_text("construction\tplausible\tsentence\nactive\tyes\tDogs bark.\n")
    with pytest.raises(InputError, match="'right'"):
        constructions.evaluate(Reader.load(), path)


def test_the_tables_are_balanced_well_formed_and_apart():
    dev, test = (tables.load(FOLDER / f"constructions-{split}.tsv") for split in ("dev", "test"))
    assert not set(dev["sentence"]) & set(test["sentence"])
    verb = rf"[a-z_/]+( !?(any|ARG[\w-]+|{'|'.join(ROLES)})=[a-z/]+)*"
    for table in (dev, test):
        assert set(table.groupby(["construction", "plausible"]).size()) == {5}
        assert [cell for cell in table["right"] if not re.fullmatch(f"{verb}(; {verb})*", cell)] == []
