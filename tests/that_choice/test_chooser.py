import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rolecast import models
from rolecast.core.sentence import ROOT
from rolecast.formats import treebanks
from rolecast.lm.language import START
from rolecast.ranking.ranker import Candidate, Ranker
from rolecast.that_choice import dependency, paper, sources, table
from rolecast.that_choice.api import that
from rolecast.that_choice.chooser import Chooser
from rolecast.that_choice.site import Site

STORED = Path(__file__).parents[1] / "stored"
UNSEEING = ["p_that", "verb", "optional", "construction", *table.COLUMNS[len(table.MAIN + table.PLACE) : -2]]
WORDS = (("Critics", "NNS"), ("argue", "VBP"), ("Oslo", "NNP"), ("was", "VBD"), ("wrong", "JJ"), (".", "."))
SITE = Site(WORDS, 1, "argue", onset=2, stop=5, subject=(2, 3), matrix_subject=(0, 1), category=r"s[dcl]\np/s[*]")


def test_the_papers_features_have_its_names_and_values():
    lms = Chooser.load().lms
    words, classes, _ = lms.trigrams
    assert paper.features(SITE, True, lms) == pytest.approx(
        {
            "thatCC:mvInd": 1,
            "thatCC:mvCCDist": 1,
            "thatCC:ccLen": 4,
            "thatCC:mvPos:VBP": 1,
            "thatCC:mvStem:argue": 1,
            "thatCC:mvForm:argue": 1,
            r"thatCC:mvSt:s[dcl]\np/s[em]": 1,
            "thatCC:uidCCMean1": sum(words.score(["critics", "argue", "that", "oslo", "was"])[2:5]) / 3,
            "thatCC:uidCCMean2": sum(classes.score(["critics", "argue", "that", "<name>", "was"])[2:5]) / 3,
        }
    )
    bare = paper.features(SITE, False, lms)
    assert (bare["noThatCC:ccLen"], bare[r"noThatCC:mvSt:s[dcl]\np/s[dcl]"]) == (3, 1)
    assert bare["noThatCC:uidCCMean1"] == pytest.approx(sum(words.score(["critics", "argue", "oslo", "was"])[2:4]) / 2)
    assert set(paper.binned(SITE, True, lms).values()) == {1}


@settings(max_examples=20)
@given(
    st.sampled_from(["I think", "She told me", "Officials announced on Monday", "It is clear"]),
    st.sampled_from(["we are late", "the old bridge near the mill has closed", "Mia had lost her keys"]),
    st.sampled_from([".", ", and he knows it is true.", ", and he knows that it is true."]),
)
def test_raw_text_gets_the_same_row_with_that_or_without(matrix, clause, end):
    marked, bare = (that(f"{matrix} {word}{clause}{end}") for word in ("that ", ""))
    assume(marked["verb"].tolist() == bare["verb"].tolist())  # the reader can miss a clause that has no "that"
    assert (marked["has_that"][0], bare["has_that"][0]) == (1, 0)
    assert marked[UNSEEING].equals(bare[UNSEEING])


def test_deleting_that_from_a_treebank_changes_no_site(shared):
    checked = 0
    for sentence in treebanks.load(shared / "treebanks", "ewt-dev"):
        clauses = dependency.find(sentence)
        for clause in [clause for clause in clauses if clause.has_that and clause.optional]:
            kept = [token for index, token in enumerate(sentence.tokens) if index != clause.marker]
            tokens = [replace(t, head=t.head - (t.head > clause.marker) if t.head != ROOT else ROOT) for t in kept]
            after = [other.site for other in dependency.find(replace(sentence, tokens=tokens))]
            assert clause.site in after, sentence.text
            checked += 1
    assert checked > 60


def test_a_clauses_probability_does_not_depend_on_its_neighbours():
    text = "I guess it works. The panel concluded the tests were flawed. She told me he left. We hope you like it."
    sites, chooser = [c.site for _, clauses in sources.loads(text) for c in clauses], Chooser.load()
    assert len(sites) == 4
    assert chooser.predict(sites) == pytest.approx([chooser.predict([site])[0] for site in sites], abs=0.01)


def test_the_shipped_chooser_knows_the_plain_cases():
    rows = that(
        "I think I left it there. Who do you think left? It is currently assumed that it is rare. "
        "The committee concluded in its report that the costs of the scheme had been understated."
    )
    assert rows[["has_that", "optional"]].to_numpy().tolist() == [[0, 1], [0, 0], [1, 1], [1, 1]]
    assert rows["p_that"].round().tolist() == [0, 0, 1, 1]


@pytest.mark.filterwarnings("error")
def test_a_format_1_chooser_opens_on_its_linear_model_whatever_its_reader(tmp_path):
    folder = shutil.copytree(STORED / "format-1" / "that-model", tmp_path / "old")
    shutil.rmtree(folder / "ranker")
    shutil.copytree(STORED / "format-1" / "model" / "reader", folder / "reader")  # not the one it was trained against
    Chooser.load(folder).save(folder, {})
    assert json.loads((folder / "that" / "manifest.json").read_bytes())["format"] == 2
    assert Chooser.load(folder).predict([SITE]) == pytest.approx([0.7311], abs=1e-3)


def test_a_format_2_chooser_opens():
    assert Chooser.load(STORED / "format-2" / "that-model").predict([SITE]) == pytest.approx([0.7311], abs=1e-3)


@pytest.mark.filterwarnings("error")
def test_the_shipped_ranker_was_trained_against_the_shipped_chooser():
    assert models.open_part("ranker", 99).shipped


def test_models_of_format_1_still_open():
    folder = STORED / "format-1" / "that-model"
    chooser, ranker = Chooser.load(folder), Ranker.load(folder)
    assert chooser.predict([SITE]) == pytest.approx([0.7311], abs=1e-3)
    assert paper.margin(chooser.paper["all"], paper.alternatives(SITE, chooser.lms)) == 4
    assert chooser.lms.step(None, START, WORDS[0])[0] == pytest.approx(-0.2464, abs=1e-3)
    assert ranker.score(Candidate(WORDS)) == pytest.approx(1.1177, abs=1e-3)
