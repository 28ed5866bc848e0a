"""Derivations from dependency trees. In the expected categories, VP stands for (S\\NP)."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rolecast
from rolecast.categorial.bank import auto, heads, notation, steps
from rolecast.categorial.conversion import MAX_WORDS, derive
from rolecast.core.errors import InputError
from rolecast.formats import conllu, treebanks

CASES = {
    "bare nouns and determiners": (
        "Kim/NNP/2/nsubj saw/VBD/0/root the/DT/5/det big/JJ/5/amod dog/NN/2/obj ././2/punct",
        r"N (S[dcl]\NP)/NP NP[nb]/N N/N N .",
    ),
    "a numbered role is an argument, and any other an adjunct": (
        "she/PRP/2/nsubj spoke/VBD/0/root to/IN/4/case him/PRP/2/obl/ARG2 in/IN/6/case Rome/NNP/2/obl/ARGM-LOC",
        r"NP (S[dcl]\NP)/PP PP/NP NP (VP\VP)/NP N",
    ),
    "auxiliaries, negation and a passive's agent": (
        "it/PRP/5/nsubj:pass has/VBZ/5/aux not/RB/5/advmod been/VBN/5/aux:pass seen/VBN/0/root by/IN/7/case "
        "us/PRP/5/obl:agent/ARG0",
        r"NP (S[dcl]\NP)/(S[pt]\NP) VP\VP (S[pt]\NP)/(S[pss]\NP) S[pss]\NP (VP\VP)/NP NP",
    ),
    "object control": (
        "she/PRP/2/nsubj asked/VBD/0/root him/PRP/2/iobj to/TO/5/mark go/VB/2/xcomp",
        r"NP ((S[dcl]\NP)/(S[to]\NP))/NP NP (S[to]\NP)/(S[b]\NP) S[b]\NP",
    ),
    "a complementizer and a copula": (
        "I/PRP/2/nsubj think/VBP/0/root that/IN/7/mark it/PRP/7/nsubj is/VBZ/7/cop very/RB/7/advmod old/JJ/2/ccomp",
        r"NP (S[dcl]\NP)/S[em] S[em]/S[dcl] NP (S[dcl]\NP)/(S[adj]\NP) (S[adj]\NP)/(S[adj]\NP) S[adj]\NP",
    ),
    "an object relative": (
        "books/NNS/0/root that/WDT/4/obj I/PRP/4/nsubj gave/VBD/1/acl:relcl to/IN/6/case Kim/NNP/4/obl/ARG2",
        r"N (NP\NP)/(S[dcl]/NP) NP ((S[dcl]\NP)/PP)/NP PP/NP N",
    ),
    "a relative without a pronoun": (
        "books/NNS/0/root I/PRP/3/nsubj want/VBP/1/acl:relcl to/TO/5/mark read/VB/3/xcomp",
        r"N NP (S[dcl]\NP)/(S[to]\NP) (S[to]\NP)/(S[b]\NP) (S[b]\NP)/NP",
    ),
    "a relative without a gap": (
        "the/DT/2/det way/NN/0/root she/PRP/4/nsubj sings/VBZ/2/acl:relcl",
        r"NP[nb]/N N NP S[dcl]\NP",
    ),
    "pied piping": (
        "towns/NNS/0/root in/IN/3/case which/WDT/5/obl we/PRP/5/nsubj live/VBP/1/acl:relcl",
        r"N (NP\NP)/NP ((NP\NP)/S[dcl])\((NP\NP)/NP) NP S[dcl]\NP",
    ),
    "a stranded preposition": (
        "Who/WP/4/obl did/VBD/4/aux you/PRP/4/nsubj talk/VB/0/root to/IN/1/case",
        r"S[wq]/(S[q]/NP) (S[q]/(S[b]\NP))/NP NP (S[b]\NP)/PP PP/NP",
    ),
    "an extracted subject": (
        "Who/WP/5/nsubj do/VBP/4/aux you/PRP/4/nsubj think/VB/0/root left/VBD/4/ccomp",
        r"S[wq]/(S[q]/NP) (S[q]/(S[b]\NP))/NP NP ((S[b]\NP)/NP)/(S[dcl]\NP) S[dcl]\NP",
    ),
    "a fronted adjective": (
        "How/WRB/2/advmod old/JJ/0/root are/VBP/2/cop you/PRP/2/nsubj",
        r"(S[wq]/(S[q]/(S[adj]\NP)))/(S[adj]\NP) S[adj]\NP (S[q]/(S[adj]\NP))/NP NP",
    ),
    "tough movement": (
        "he/PRP/3/nsubj is/VBZ/3/cop easy/JJ/0/root to/TO/5/mark please/VB/3/ccomp",
        r"NP (S[dcl]\NP)/(S[adj]\NP) (S[adj]\NP)/((S[to]\NP)/NP) (S[to]\NP)/(S[b]\NP) (S[b]\NP)/NP",
    ),
    "extraposition": (
        "it/PRP/3/expl is/VBZ/3/cop easy/JJ/0/root to/TO/5/mark go/VB/3/csubj",
        r"NP[expl] ((S[dcl]\NP[expl])/(S[to]\NP))/(S[adj]\NP) S[adj]\NP (S[to]\NP)/(S[b]\NP) S[b]\NP",
    ),
    "existential there": ("there/EX/2/expl is/VBZ/0/root tea/NN/2/nsubj", r"NP[thr] (S[dcl]\NP[thr])/NP N"),
    "a possessive and a flat name": (
        "Kim/NNP/4/nmod:poss Lee/NNP/1/flat 's/POS/1/case dog/NN/0/root",
        r"N/N N (NP[nb]/N)\NP N",
    ),
    "a quotation": (
        "we/PRP/2/nsubj won/VBD/5/ccomp ,/,/2/punct he/PRP/5/nsubj said/VBD/0/root",
        r"NP S[dcl]\NP , NP (S[dcl]\S[dcl])\NP",
    ),
    "a shared object": (
        "we/PRP/2/nsubj buy/VBP/0/root and/CC/4/cc sell/VBP/2/conj tea/NN/2/obj",
        r"NP (S[dcl]\NP)/NP conj (S[dcl]\NP)/NP N",
    ),
    "an infinitive under its wh-word": (
        "I/PRP/2/nsubj know/VBP/0/root how/WRB/2/obj to/TO/5/mark cook/VB/3/acl",
        r"NP (S[dcl]\NP)/S[qem] S[qem]/(S[to]\NP) (S[to]\NP)/(S[b]\NP) S[b]\NP",
    ),
    "a topic": ("tea/NN/3/obj I/PRP/3/nsubj like/VBP/0/root", r"N NP (S[dcl]\NP)/NP"),
    "money and a noun phrase as adjunct": (
        "it/PRP/2/nsubj cost/VBD/0/root $/$/2/obj 5/CD/3/nummod this/DT/6/det year/NN/2/obl:unmarked",
        r"NP (S[dcl]\NP)/NP N/N[num] N[num] (VP\VP)/N N",
    ),
    "a flat noun phrase, with a title's possessor": (
        "Peru/NNP/4/nmod:poss 's/POS/1/case vice/NN/4/compound president/NN/5/compound Diaz/NNP/0/root",
        r"N (NP[nb]/N)\NP N/N N/N N",
    ),
    "an apposition without a comma": (
        "my/PRP$/2/nmod:poss friend/NN/0/root Kim/NNP/2/appos Lee/NNP/3/flat of/IN/6/case Rome/NNP/3/nmod",
        r"NP[nb]/N N/N N/N N (NP\NP)/NP N",
    ),
    "a town and its state": ("Reno/NNP/0/root ,/,/3/punct Nevada/NNP/1/nmod:unmarked", "N , N"),
    "the same before a noun": (
        "a/DT/5/det Reno/NNP/5/compound ,/,/4/punct Nevada/NNP/2/appos firm/NN/0/root",
        r"NP[nb]/N N/N , (N/N)\(N/N) N",
    ),
    "a range of numbers": (
        "between/IN/2/case 5/CD/5/nummod and/CC/4/cc 9/CD/2/conj kilos/NNS/0/root",
        "(N/N)/(N/N) N/N conj N/N N",
    ),
    "at least": (
        "at/IN/2/case least/JJS/3/nmod ten/CD/4/nummod men/NNS/0/root",
        r"((N/N)/(N/N))/(S[asup]\NP) S[asup]\NP N/N N",
    ),
    "the end of a rise is a direction": (
        "it/PRP/2/nsubj rose/VBD/0/root to/IN/4/case 90/CD/2/obl/ARG4",
        r"NP S[dcl]\NP (VP\VP)/NP N",
    ),
    "a predicate with as": (
        "I/PRP/2/nsubj joined/VBD/0/root as/IN/4/case clerk/NN/2/obl/ARGM-PRD",
        r"NP (S[dcl]\NP)/PP PP/NP N",
    ),
    "as if": (
        "he/PRP/2/nsubj ran/VBD/0/root as/IN/6/mark if/IN/3/fixed he/PRP/6/nsubj knew/VBD/2/advcl",
        r"NP S[dcl]\NP (VP\VP)/S[poss] S[poss]/S[dcl] NP S[dcl]\NP",
    ),
    "too and an infinitive": (
        "I/PRP/4/nsubj am/VBP/4/cop too/RB/4/advmod old/JJ/0/root to/TO/6/mark go/VB/4/advcl/ARGM-PRP",
        r"NP (S[dcl]\NP)/(S[adj]\NP) (S[adj]\NP)/(S[adj]\NP) (S[adj]\NP)/(S[to]\NP) (S[to]\NP)/(S[b]\NP) S[b]\NP",
    ),
    "a question tag": (
        "she/PRP/2/nsubj left/VBD/0/root ,/,/4/punct did/VBD/2/parataxis she/PRP/4/nsubj",
        r"NP S[dcl]\NP , (S\S)/NP NP",
    ),
    "a floating quantifier": ("we/PRP/3/nsubj each/DT/3/nsubj left/VBD/0/root", r"NP VP/VP S[dcl]\NP"),
    "a relative cut off from its noun": (
        "men/NNS/2/nsubj came/VBD/0/root who/WP/4/nsubj smiled/VBD/1/acl:relcl",
        r"N S[dcl]\NP (VP\VP)/(S[dcl]\NP) S[dcl]\NP",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_categories_follow_ccgbank(tree, case):
    words, expected = CASES[case]
    derived = derive(tree(words))
    assert " ".join(derived.supertags) == expected.replace("VP", "(S\\NP)")
    assert derived.glue == 0


def test_an_auto_file_has_heads_conjuncts_and_shared_indices(tree):
    sentence = tree("the/DT/2/det cat/NN/5/nsubj and/CC/4/cc I/PRP/2/conj ran/VBD/0/root ././5/punct")
    assert auto.dumps(derive(sentence), 7).splitlines() == [
        "ID=7 PARSER=rolecast NUMPARSE=1",
        "(<T S[dcl] 0 2> (<T S[dcl] 1 2> (<T NP 0 2> (<T NP 1 2> (<L NP[nb]/N DT DT the NP[nb]_2/N_2>) "
        "(<L N NN NN cat N>) ) (<T NP[conj] 1 2> (<L conj CC CC and conj>) (<L NP PRP PRP I NP>) ) ) "
        r"(<L S[dcl]\NP VBD VBD ran S[dcl]\NP_2>) ) (<L . . . . .>) )",
    ]


def test_control_decides_which_noun_phrases_share_an_index():
    verb = r"((S[dcl]\NP)/(S[to]\NP))/NP"
    assert heads.indexed(verb) == r"((S[dcl]\NP_2)/(S[to]_3\NP_5)_3)/NP_5"
    assert heads.indexed(verb, subject_controls=True) == r"((S[dcl]\NP_2)/(S[to]_3\NP_2)_3)/NP_5"


@pytest.mark.parametrize(
    ("left", "right", "parent", "rule"),
    [
        ("NP", r"S[dcl]\NP", "S[dcl]", "<"),
        (r"S/(S\NP)", r"(S[dcl]\NP)/NP", "S[dcl]/NP", ">B"),
        (r"(S[b]\NP)/NP", r"(S\NP)\(S\NP)", r"(S[b]\NP)/NP", "<Bx"),
        (r"S[dcl]\NP", "NP", "S[dcl]", None),
        ("S[em]/S[dcl]", "S[q]", "S[em]", None),
        ("S/S", "S[dcl]", "S[q]", None),
        ("NP", "PP[conj]", "NP", None),
    ],
)
def test_steps_are_checked(left, right, parent, rule):
    assert steps.binary_rule(left, right, parent) == rule


def test_a_false_start_is_glued_and_marked(tree):
    derived = derive(tree("he/PRP/2/reparandum she/PRP/3/nsubj left/VBD/0/root"))
    assert derived.glue == 1
    assert "(<T GLUE 0 1> (<L NP PRP PRP he NP>) )" in auto.dumps(derived, 1)


_TAGS = "NN NNP PRP EX WP WDT WRB DT VBD VB VBN VBG MD JJ RB IN CC CD TO POS $ , -LRB- :".split()
_RELATIONS = (
    "nsubj csubj obj iobj xcomp ccomp obl obl:unmarked advcl advmod aux cop mark case det amod nummod compound flat "
    "fixed nmod nmod:poss acl acl:relcl advcl:relcl appos conj cc parataxis expl dep punct nsubj:outer"
).split()
_FORMS = "that it how than is May to for which at say easy".split()


@st.composite
def any_tree(draw):
    size = draw(st.integers(1, 9))
    order = draw(st.permutations(range(1, size + 1)))
    parents = {word: draw(st.sampled_from(order[:place] or [0])) for place, word in enumerate(order)}
    pick = lambda options: draw(st.sampled_from(options))  # noqa: E731
    return " ".join(f"{pick(_FORMS)}/{pick(_TAGS)}/{parents[word]}/{pick(_RELATIONS)}" for word in sorted(parents))


@settings(max_examples=100)
@given(any_tree())
def test_any_tree_gets_a_derivation_of_its_words_whose_steps_hold(tree, words):
    sentence = tree(words)
    root = derive(sentence).root
    assert [part.start for part in root.walk() if not part.children] == list(range(len(sentence.tokens)))
    for part in root.walk():
        below = [child.category for child in part.children]
        if part.rule == "glue":
            assert "GLUE" in (part.category, *below)
        elif below:
            assert (steps.unary_rule if len(below) == 1 else steps.binary_rule)(*below, part.category) == part.rule


def test_a_very_long_sentence_is_derived_in_stretches(tree):
    size = 2 * MAX_WORDS + 2
    pairs = [f"of/IN/{place + 2}/case tea/NN/{place}/nmod" for place in range(0, size, 2)]
    derived = derive(tree(" ".join(pairs)))
    assert (len(derived.supertags), derived.glue) == (size, 2)


def test_what_is_written_is_read_back(tree, tmp_path):
    written = [derive(tree(words)) for words, _ in CASES.values()]
    path = tmp_path / "cases.auto"
    path.write_text("".join(auto.dumps(each, number) for number, each in enumerate(written)))
    steps_of = lambda derived: [(part.category, part.rule) for part in derived.root.walk()]  # noqa: E731
    assert list(map(steps_of, auto.load(path))) == list(map(steps_of, written))


@pytest.mark.parametrize("text", ["S[dcl", "NP/", "(NP", "N//N", "N" + "/N" * 300])
def test_a_malformed_category_is_refused(text):
    with pytest.raises(InputError):
        notation.standard(text)


def test_the_command_keeps_given_tokens_and_trees(tree, run, tmp_path):
    path = tmp_path / "given.conllu"
    path.write_text(conllu.dumps(tree("New_York/NNP/2/nsubj sleeps/VBZ/0/root")))
    rows = [json.loads(line) for line in run("ccg", "derive", path, "--format", "jsonl").out.splitlines()]
    assert [(row["word"], row["supertag"], row["glue"]) for row in rows] == [
        ("New_York", "N", 0),
        ("sleeps", r"S[dcl]\NP", 0),
    ]
    run("ccg", "derive", path, "-o", tmp_path / "out.auto")
    assert next(auto.load(tmp_path / "out.auto")).root.category == "S[dcl]"
    assert "--<" in run("ccg", "derive", path, "--format", "table").out


def test_tags_other_than_the_penn_treebanks_are_replaced(tree, tmp_path):
    sentence = tree("The/DT/2/det dog/NN/4/nsubj has/VBZ/4/aux eaten/VBN/0/root")
    for token, tag in zip(sentence.tokens, ["RD", "S", "VA", "V"], strict=True):
        token.xpos = tag
    (tmp_path / "other.conllu").write_text(conllu.dumps(sentence))
    assert rolecast.ccg_derive(tmp_path / "other.conllu")[0]["supertags"][2] == r"(S[dcl]\NP)/(S[pt]\NP)"


def test_the_penn_treebanks_escapes_are_kept_and_understood(tmp_path):
    forms = "The `` firm '' -LRB- founded in 1920 -RRB- makes shoes .".split()
    (tmp_path / "bare.conllu").write_text("".join(f"{n}\t{form}" + "\t_" * 8 + "\n" for n, form in enumerate(forms, 1)))
    (sentence,) = rolecast.ccg_derive(tmp_path / "bare.conllu")
    assert sentence["tokens"] == forms
    assert [sentence["supertags"][place] for place in (1, 3, 4, 8)] == ["LQU", "RQU", "LRB", "RRB"]


def test_raw_text_is_read_first():
    (sentence,) = rolecast.ccg_derive("The cook sliced an onion.")
    assert sentence["supertags"] == ["NP[nb]/N", "N", r"(S[dcl]\NP)/NP", "NP[nb]/N", "N", "."]


def test_nine_in_ten_treebank_sentences_need_no_glue(shared):
    sentences = treebanks.load(shared / "treebanks", "ewt-dev")
    assert sum(not derive(sentence).glue for sentence in sentences) > 0.9 * len(sentences)
