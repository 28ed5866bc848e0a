"""Latin-square lists, and the experiment that runs them."""

import re
import shutil
import subprocess
import warnings
from collections import Counter
from itertools import pairwise

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rolecast
from rolecast.designer.lists import latin_square
from rolecast.formats import tables

MARKUP = "</script><img src=x onerror=alert(1)>"


def design(items, conditions, fillers=0, practice=0):
    rows = [(n, f"c{k}") for n in range(1, items + 1) for k in range(conditions)]
    rows += [(f"f{n}", "Filler") for n in range(fillers)] + [(f"p{n}", "practice") for n in range(practice)]
    return pd.DataFrame(rows, columns=["item", "condition"])


@given(st.integers(1, 12), st.integers(2, 4), st.integers(0, 30), st.integers(0, 2), st.integers(0, 5))
def test_lists(items, conditions, fillers, practice, seed):
    table = design(items, conditions, fillers, practice)
    with warnings.catch_warnings(action="ignore"):
        lists = latin_square(table, seed)
    assert len(lists.drop_duplicates(["item", "condition"])) == len(table)
    for _, trials in lists.groupby("group"):
        order = trials["condition"].tolist()
        assert sorted(map(str, trials["item"])) == sorted(map(str, table["item"].unique()))
        assert order[: practice + (fillers > 0)] == ["practice"] * practice + ["Filler"] * (fillers > 0)
        assert sum(a[0] == b[0] == "c" for a, b in pairwise(order)) == max(items - max(fillers, 1), 0)
        counts = Counter(name for name in order if name[0] == "c")
        assert max(counts.values()) - min(counts.values()) <= (items % conditions > 0)


def test_each_list_has_its_own_seeded_order():
    table = design(12, 3, 14)
    lists = latin_square(table, 1)
    assert len({tuple(trials["item"]) for _, trials in lists.groupby("group")}) == 3
    assert lists.equals(latin_square(table, 1)) and not lists.equals(latin_square(table, 2))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2,b\n", "", r"item 2 \(line 4\) lacks 'b'"),
        ("2,b\n", "2,a\n", r"item 2 has 'a' 2 times \(line 4, line 5\)"),
        ("2,b\n", "2,bb\n", r"item 2 has 'bb' \(line 5\), which most items lack"),
        ("2,b\n", ",b\n", "empty on line 5"),
    ],
)
def test_unbalanced_lists_name_the_rows(old, new, message):
    text = "item,condition\n1,a\n1,b\n2,a\n2,b\n3,A\n3,b \n4,a\n4,b\n"
    assert len(latin_square(tables.loads(text.encode()))) == 8
    with pytest.raises(rolecast.InputError, match=message):
        latin_square(tables.loads(text.replace(old, new).encode()))


def test_an_item_left_over_is_named():
    with pytest.warns(rolecast.RolecastWarning, match=r"add 1, or remove 1, such as item 3 \(row 4, row 5\)"):
        latin_square(design(3, 2))


def installed(addresses, folder):
    """The files that the page asks for, from npm."""
    wanted = {address: re.fullmatch(r"https://[^/]+/(.+)@([\d.]+)/(.+)", address).groups() for address in addresses}
    packages = {f"{name}@{version}" for name, version, _ in wanted.values()}
    command = ["npm", "install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--fetch-retries=0", *packages]
    if not shutil.which("npm") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip("needs jsPsych, and npm could not install it")
    return {address: folder / "node_modules" / name / path for address, (name, _, path) in wanted.items()}


@pytest.mark.filterwarnings("ignore:put an apostrophe")
def test_the_experiment_runs_from_the_first_trial_to_the_saved_data(tmp_path):
    playwright = pytest.importorskip("playwright.sync_api", reason="needs the playwright package")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on PATH")
    table = design(2, 2, 2, 1)
    table["sentence"] = ["A cat sat.", "A hat sat.", "Two men ran.", "Two pens ran.", MARKUP, "=1+1 up", "Go on."]
    table["regions"] = ["A | cat | sat.", "A | hat | sat.", "Two | men | ran.", "Two | pens | ran.", "", "", ""]
    table["critical_word"] = ["cat", "hat", "men", "pens", "", "", ""]
    table["question"], table["answer"] = f"{MARKUP}?", ["yes", "yes", "no", "no", "yes", "no", "yes"]
    files = rolecast.stimulus_lists(table)
    (tmp_path / "experiment.html").write_text(files["experiment.html"], "utf-8")
    local = installed(re.findall(r'"(https://[^"]+)"', files["experiment.html"]), tmp_path)
    shown, faults = [], []
    with playwright.sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.route(re.compile("^http"), lambda route: route.fulfill(path=local[route.request.url]))
        page.goto(f"{(tmp_path / 'experiment.html').as_uri()}?list=b&participant=17")
        screen = page.locator("#jspsych-html-keyboard-response-stimulus, body > .message")
        with page.expect_download(timeout=120_000) as download:
            while "Thank you" not in (text := screen.inner_text()):
                shown.append(text)
                page.keyboard.press("f" if "F = yes" in text else "Space")
        saved = tables.load(download.value.path(), expect=["participant"])
        assert faults == [] and download.value.suggested_filename == "reading_17_B.csv"
    assert shown[1:4] == ["-- ---", "Go ---", "-- on."] and shown[5].startswith("That was right.")
    assert shown[4].startswith(f"{MARKUP}?")
    listed = tables.loads(files["list_B.json"].encode())
    words, asked = saved[saved["task"] == "word"], saved[saved["task"] == "question"]
    assert " ".join(words["word"]).replace("'=", "=") == " ".join(listed["sentence"])
    assert words["word"][words["critical"] == "true"].tolist() == [word for word in listed["critical_word"] if word]
    assert asked["correct"].tolist() == [str(answer == "yes").lower() for answer in listed["answer"]]
    assert (tables.numbers(saved, "rt") >= 0).all() and set(saved["participant"]) == {"17"}
