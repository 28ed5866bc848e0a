import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.core.errors import InputError
from rolecast.formats import ccgbank, ptb
from rolecast.that_choice import constituency, derivation

TREE = """( (S (NP-SBJ (PRP We))
  (VP (VBP know)
    (SBAR (-NONE- 0)
      (S (NP-SBJ (CD 1\\/2) (-LRB- -LRB-) (NN half) (-RRB- -RRB-)) (VP (VBZ fits)))))))
"""
DERIVATION = r"""ID=farm.7 PARSER=GOLD NUMPARSE=1
(<T S[dcl] 1 2> (<L NP PRP PRP We NP>) (<T S[dcl]\NP 0 2> (<L (S[dcl]\NP)/S[dcl] VBP VBP know (S[dcl]\NP_1)/S[dcl]>)"""
DERIVATION += r""" (<T S[dcl] 1 2> (<T NP 0 1> (<L N SYM SYM > N>) ) (<L S[dcl]\NP VBZ VBZ fits S[dcl]\NP_3>) ) ) )"""


def test_trees_give_sentences_without_empty_elements():
    lines = ("*x* a banner\n" + TREE + "(ROOT (NN Fine))").splitlines()
    (first, tree), (second, _) = ptb.load(lines, "data/farm.mrg")
    assert (first.text, first.document, first.line) == ("We know 1/2 ( half ) fits", "farm", 2)
    assert [first.text[token.start : token.end] for token in first.tokens] == first.text.split()
    assert [(node.first, node.stop) for node in tree.nodes() if node.label in ("SBAR", "-NONE-")] == [(2, 7), (2, 2)]
    assert (second.text, second.line) == ("Fine", 6)


def test_derivations_give_sentences_with_their_names():
    [(sentence, tree)] = ccgbank.load(DERIVATION.splitlines())
    assert (sentence.text, sentence.document, sentence.metadata) == ("We know > fits", "farm", {"sent_id": "farm.7"})
    assert [child.label for child in tree.children] == ["NP", r"S[dcl]\NP"]


@pytest.mark.parametrize(
    ("load", "text", "message"),
    [
        (ptb.load, TREE + TREE[:-2], r"line 5: the tree that starts here lacks a \)"),
        (ptb.load, TREE[:-2] + "\n" + TREE, "line 5: a new tree opens inside the one from line 1"),
        (ptb.load, TREE + ")", r"line 5: expected \( to open a tree"),
        (ptb.load, TREE.replace("(VBP know)", "know"), "line 3: found"),
        (ptb.load, TREE.replace("(VBP know)", "(know)"), "line 2: a node needs"),
        (ptb.load, "(S " * 100_000, "line 1: .* 200 levels"),
        (ptb.load, "(S " + "(NN a) " * 100_000, "line 1: .* 2000 words"),
        (ptb.load, "(S " + "(-NONE- a) " * 100_000, "line 1: .* 20000 nodes"),
        (ccgbank.load, DERIVATION[:-2], r"line 2: the derivation lacks a \)"),
        (ccgbank.load, DERIVATION + " )", "line 2: expected"),
        (ccgbank.load, DERIVATION.replace("PRP PRP", "PRP"), "line 2: expected .* at column 17"),
        (ccgbank.load, DERIVATION.replace("NP 0 1", "NP 0 2"), "line 2: NP declares 2 daughter"),
        (ccgbank.load, "(<T N 0 1> " * 100_000, "line 1: .* 200 levels"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_faults_name_their_line(load, text, message):
    with pytest.raises(InputError, match=message):
        list(load(text.splitlines()))


@pytest.mark.parametrize(
    ("load", "find", "text"), [(ptb.load, constituency.find, TREE), (ccgbank.load, derivation.find, DERIVATION)]
)
@given(place=st.integers(0, 280), cut=st.integers(0, 15), inserted=st.text("()<>LTS 01\n-", max_size=5))
def test_damage_gives_sound_clauses_or_an_input_error(load, find, text, place, cut, inserted):
    with contextlib.suppress(InputError):
        for sentence, tree in load((text[:place] + inserted + text[place + cut :]).splitlines()):
            for clause in find(sentence, tree, lambda form, _: form):
                assert clause.site.verb < clause.site.onset < clause.site.stop <= len(clause.site.words)


def only_clause(load, find, text):
    [(sentence, tree)] = load(text.splitlines())
    [clause] = find(sentence, tree, lambda form, _: form.lower())
    return sentence, tree, clause


def thinking(clause, after=""):
    return f"(S (NP-SBJ (PRP I)) (VP (VBP think) (SBAR {clause})) {after})"


CHEAP = "(S (NP-SBJ (PRP it)) (VP (VBZ 's) (ADJP-PRD (JJ cheap))))"
REPAIRED = r"(EDITED (RM (-DFL- \[)) (NP-SBJ (PRP he)) (, ,) (IP (-DFL- \+))) (NP-SBJ (PRP it)) (RS (-DFL- \]))"


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        (thinking(CHEAP.replace("VBZ", "BES"), "(-DFL- E_S)"), []),
        (thinking(CHEAP.replace("VBZ", "^POS^BES")), []),
        (f"50\t1\n-41.5\n(S1 {thinking(CHEAP.replace('VBZ', 'AUX'))})", []),
        (f"(())\n(TOP (CODE <TURN>))\n(TOP {thinking(CHEAP, '(META (NN laughs))')})", []),
        (thinking(CHEAP.replace("(NP-SBJ (PRP it))", REPAIRED)), [("repair", "he")]),
        (thinking(f"(, ,) (INTJ (UH %um)) (, ,) {CHEAP}"), [("filler", "%um")]),
        (thinking(f"(PRN (, ,) (S (NP (PRP you)) (VP (VBP know))) (, ,)) {CHEAP}"), [("filler", "you know")]),
    ],
)
def test_other_dialects_of_trees_give_the_plain_trees_site(text, skipped):
    sentence, tree, clause = only_clause(ptb.load, constituency.find, text)
    assert sentence.text == "I think it 's cheap"
    assert clause.site == only_clause(ptb.load, constituency.find, thinking(CHEAP))[2].site
    assert [(one.kind, one.words) for one in tree.disfluencies] == skipped


@pytest.mark.parametrize(
    "text",
    [
        "# made by a parser\n\n" + DERIVATION,
        DERIVATION.replace("We NP>", "We NP {know.01:ARG0}>").replace("1 2>", "1 2 {know.01:ARG1,say.01:ARG1}>"),
        DERIVATION.replace("NP_1)/S[dcl]>", "NP_1)/S[dcl] {know.01:rel} [ARG1,ARG0]>"),
        DERIVATION.replace("PRP PRP We", "We we PRP O I-NP").replace("S[dcl] 1 2", "S[dcl] ba 1 2"),
    ],
)
def test_annotated_derivations_give_the_plain_ones_site(text):
    plain, annotated = (only_clause(ccgbank.load, derivation.find, one)[2] for one in (DERIVATION, text))
    assert annotated.site == plain.site
