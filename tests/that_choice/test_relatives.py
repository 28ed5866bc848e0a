from pathlib import Path

import pytest

from rolecast.core.sentence import Sentence, Token
from rolecast.formats import ccgbank, ptb
from rolecast.that_choice import table
from rolecast.that_choice.api import that
from rolecast.that_choice.relatives import finders
from rolecast.that_choice.relatives.chooser import RelativeChooser

WORDS = [("the", "DT"), ("book", "NN"), ("I", "PRP"), ("read", "VBD")]
PLACE = {"noun": 1, "onset": 2, "stop": 4, "subject": (2, 3), "lemma": "book"}


def found_in(text):
    """From form/tag/head/relation after "the book", with heads from 1."""
    rows = [word.split("/") for word in f"the/DT/2/det book/NN/0/root {text}".split()]
    tokens = [Token(form, form, xpos=tag, head=int(head) - 1, deprel=relation) for form, tag, head, relation in rows]
    return finders.in_dependencies(Sentence("", tokens))


@pytest.mark.parametrize(
    ("text", "relativizer"),
    [
        ("I/PRP/4/nsubj read/VBD/2/acl:relcl", "none"),
        ("that/WDT/5/obj I/PRP/5/nsubj read/VBD/2/acl:relcl", "that"),
        ("which/WDT/5/obl I/PRP/5/nsubj sat/VBD/2/acl:relcl on/IN/3/case", "which"),
        ("that/DT/4/det man/NN/5/nsubj read/VBD/2/acl:relcl", "none"),
        ("that/WDT/4/nsubj fell/VBD/2/acl:relcl", None),
        (",/,/6/punct which/WDT/6/obj I/PRP/6/nsubj read/VBD/2/acl:relcl", None),
        ("on/IN/4/case which/WDT/6/obl I/PRP/6/nsubj sat/VBD/2/acl:relcl", None),
        ("where/WRB/5/advmod I/PRP/5/nsubj looked/VBD/2/acl:relcl", None),
        ("whose/WP$/4/nmod:poss cover/NN/5/nsubj tore/VBD/2/acl:relcl", None),
        ("to/TO/4/mark read/VB/2/acl:relcl", None),
        ("that/IN/5/mark I/PRP/5/nsubj won/VBD/2/acl", None),
    ],
)
def test_only_clauses_that_could_be_bare_are_found(text, relativizer):
    assert [clause.relativizer for clause in found_in(text)] == [relativizer] * bool(relativizer)


def test_every_format_gives_the_same_site_whatever_the_relativizer():
    clauses = found_in("I/PRP/4/nsubj read/VBD/2/acl:relcl") + found_in(
        "that/WDT/5/obj I/PRP/5/nsubj read/VBD/2/acl:relcl"
    )
    for opener in ("(WHNP-1 (-NONE- 0))", "(WHNP (WDT which))", ""):
        [parsed] = ptb.load([f"(NP (NP (DT the) (NN book)) (SBAR {opener} (S (NP-SBJ (PRP I)) (VP (VBD read)))))"])
        clauses += finders.in_tree(*parsed, lambda form, _: form)
    noun = "(<T NP 1 2> (<L NP[nb]/N DT DT the X>) (<L N NN NN book X>) )"
    gapped = r"(<T S[dcl]/NP 1 2> (<T S/(S\NP) 0 1> (<L NP PRP PRP I X>) ) (<L (S[dcl]\NP)/NP VBD VBD read X>) )"
    for opener in ("1>", r"2> (<L (NP\NP)/(S[dcl]/NP) WDT WDT that X>)"):
        [parsed] = ccgbank.load([rf"(<T NP 0 2> {noun} (<T NP\NP 0 {opener} {gapped} ) )"])
        clauses += finders.in_derivation(*parsed, lambda form, _: form)
    assert [clause.relativizer for clause in clauses] == ["none", "that", "none", "which", "none", "none", "that"]
    [site] = {clause.site for clause in clauses}
    assert (list(site.words), site.verb, site.onset, site.stop, site.subject) == (WORDS, 1, 2, 4, (2, 3))


def test_relative_rows_are_added_and_change_no_other():
    text = "I think it is the best thing {}we saw. We sold a house in town {}the old doctor had built."
    marked, bare, wh = (that(text.format(word, word), relative=True) for word in ("that ", "", "which "))
    assert marked["construction"].tolist() == ["verb", "relative", "relative"]
    assert [rows.loc[1, ["relativizer", "has_that", "optional"]].tolist() for rows in (marked, bare, wh)] == [
        ["that", 1, 1],
        ["none", 0, 1],
        ["which", 0, 0],
    ]
    columns = ["head_noun", "determiner", "unique", "adjacent", "subject_form", "ccLen"]
    assert marked.loc[1, columns].tolist() == ["thing", "definite", 1, 1, "we", 2]
    assert marked["p_that"][1] == bare["p_that"][1] == wh["p_that"][1] < 0.3 < marked["p_that"][2]
    assert marked.loc[0, list(table.COLUMNS)].tolist() == that(text.format("that ", "that ")).loc[0].tolist()


def test_summary_and_evaluation(run, tmp_path):
    (tmp_path / "a.txt").write_text("I think we won. It is the way I work. I like the way that you sing.")
    summary = run("that", tmp_path / "a.txt", "--relative", "--summary", "--plot", tmp_path / "a.svg").out
    assert [line.split("\t")[:4] for line in summary.splitlines()[-2:]] == [
        ["verb", "think", "1", "0"],
        ["noun", "way", "2", "1"],
    ]
    assert "ablation\tall\tdefault\t2\t50.0" in run("eval", "that", tmp_path / "a.txt", "--relative", "--finder").out


def test_a_format_1_relative_chooser_opens():
    chooser = RelativeChooser.load(Path(__file__).parents[1] / "stored" / "format-1" / "relative-model")
    assert chooser.p_that(WORDS, **PLACE) == pytest.approx(0.7311, abs=1e-3)
