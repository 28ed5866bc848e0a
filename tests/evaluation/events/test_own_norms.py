import json

import pandas as pd
import pytest

import rolecast


def test_a_users_ratings_with_a_plot(run, tmp_path):
    frame = rolecast.fit(
        pd.DataFrame({"verb": "eat", "role": "ARG1", "filler": ["bread", "idea", "shoe", "zqzqz", "pie"]})
    )
    # Ratings that fall as fit rises, with decimal commas; an old `fit` column that must not be used; a missing rating.
    frame = frame.assign(Mean=[*(f"{-fit}".replace(".", ",") for fit in frame["fit"][:4]), "NA"], fit=0)
    frame.to_csv(tmp_path / "mine.csv", sep=";")
    options = ["--rating", "mean", "--plot", tmp_path / "mine.svg", "--format", "jsonl"]
    result = run("eval", "events", "--norms", tmp_path / "mine.csv", *options)
    every, known = map(json.loads, result.out.splitlines())
    assert (every["items"], every["coverage"], every["value"], known["items"]) == (4, 75, -100, 3)
    assert "<svg" in (tmp_path / "mine.svg").read_text("utf-8")


def test_a_row_per_participant_counts_as_one_item(run, tmp_path):
    fillers = ["bread", "idea", "shoe", "pie", "pie"]
    items = pd.DataFrame({"agent": ["man"] * 4 + ["dog"], "verb": "eat", "role": "patient", "filler": fillers})
    items["rating"] = [6, 3, 2, 5, 4]
    pd.concat(items.assign(participant=n, rating=items["rating"] + n % 3 - 1) for n in range(30)).to_csv(
        tmp_path / "long.csv", index=False
    )
    items.to_csv(tmp_path / "means.csv", index=False)
    long, means = (
        json.loads(run("eval", "events", "--norms", tmp_path / name, "--format", "jsonl").out.splitlines()[0])
        for name in ("long.csv", "means.csv")
    )
    assert (long["items"], long["value"], long["p"]) == (5, means["value"], means["p"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "nothing to measure"),
        (["--data", "x", "--plot", "a.png"], "give --norms"),
        (["--data", "x"], "no such file"),
        (["--data", "x", "--split", "train"], "unknown split"),
        (["--norms", "x", "--plot", "a.gif"], "must end in"),
    ],
)
def test_refusals(run, options, message):
    result = run("eval", "events", *options)
    assert result.code == 2 and message in result.err
