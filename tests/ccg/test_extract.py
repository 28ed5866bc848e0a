"""Grammars extracted from derivations, and realizing with them."""

import json

import pytest

import rolecast
from rolecast.categorial.bank import auto
from rolecast.categorial.conversion import derive
from rolecast.ccg.api import train_ranker
from rolecast.ccg.drawing import term
from rolecast.ccg.extraction.semantics import analyse
from rolecast.ccg.grammar import Grammar
from rolecast.ccg.hypertagger import fitting
from rolecast.core.errors import InputError, ModelError, RolecastWarning
from rolecast.evaluation import ccg_say
from rolecast.formats import hlds

SENTENCES = {
    "control": "She/PRP/2/nsubj wants/VBZ/0/root to/TO/4/mark leave/VB/2/xcomp ././2/punct",
    "that": "Kim/NNP/2/nsubj said/VBD/0/root that/IN/5/mark he/PRP/5/nsubj slept/VBD/2/ccomp ././2/punct",
    "case": "we/PRP/2/nsubj gave/VBD/0/root tea/NN/2/obj to/IN/5/case Lee/NNP/2/obl/ARG2 ././2/punct",
    "place": "we/PRP/2/nsubj put/VBD/0/root tea/NN/2/obj on/IN/6/case the/DT/6/det table/NN/2/obl/ARG2 ././2/punct",
    "there": "there/EX/2/expl is/VBZ/0/root a/DT/4/det dog/NN/2/nsubj ././2/punct",
    "relative": "the/DT/2/det book/NN/6/nsubj which/WDT/5/obj I/PRP/5/nsubj bought/VBD/2/acl:relcl fell/VBD/0/root "
    "././6/punct",
    "reduced": "the/DT/2/det dog/NN/6/nsubj seen/VBN/2/acl by/IN/5/case Kim/NNP/3/obl:agent ran/VBD/0/root ././6/punct",
    "and": "very/RB/2/advmod big/JJ/3/amod dogs/NNS/4/nsubj bark/VBP/0/root and/CC/6/cc bite/VBP/4/conj ././4/punct",
    "list": "we/PRP/2/nsubj like/VBP/0/root tea/NN/2/obj ,/,/5/punct milk/NN/3/conj ,/,/8/punct and/CC/8/cc "
    "water/NN/3/conj ././2/punct",
    "question": "what/WP/4/obj did/VBD/4/aux you/PRP/4/nsubj buy/VB/0/root ?/./4/punct",
    "not": "today/NN/6/obl:unmarked ,/,/1/punct I/PRP/6/nsubj did/VBD/6/aux not/RB/6/advmod go/VB/0/root ././6/punct",
    "order": "eat/VB/0/root the/DT/3/det soup/NN/1/obj !/./1/punct",
}


@pytest.fixture(scope="module")
def derivations(tree, tmp_path_factory):
    path = tmp_path_factory.mktemp("bank") / "bank.auto"
    path.write_text("".join(auto.dumps(derive(tree(words)), number) for number, words in enumerate(SENTENCES.values())))
    return path


@pytest.fixture(scope="module")
def extracted(derivations):
    rolecast.ccg_extract(derivations, derivations.parent / "grammar")
    return derivations.parent / "grammar"


def say(extracted, xml, **options):
    return next(rolecast.ccg_say(hlds.loads(f"<lf>{xml}</lf>"), extracted, **options))


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("control", "@w1(want ^ <tense>pres ^ <Arg0>(w0 ^ she) ^ <Arg1>(w3 ^ leave ^ <Arg0>w0) ^ <Punct>(w4 ^ .))"),
        ("that", "@w1(say ^ <tense>past ^ <Arg0>(w0 ^ Kim) ^ <Arg1>(w4 ^ sleep ^ <tense>past ^ <Arg0>(w3 ^ he))"),
        ("case", "@w1(give ^ <tense>past ^ <Arg0>(w0 ^ we) ^ <Arg1>(w2 ^ tea ^ <num>sg) ^ <Goal>(w4 ^ Lee)"),
        ("place", "@w1(put ^ <tense>past ^ <Arg0>(w0 ^ we) ^ <Arg1>(w2 ^ tea ^ <num>sg) ^ <Arg2>(w3 ^ on ^"),
        ("there", "@w1(be ^ <tense>pres ^ <Arg1>(w3 ^ dog ^ <num>sg ^ <Det>(w2 ^ a)) ^ <Punct>"),
    ],
)
def test_function_words_are_empty(tree, name, form):
    assert term(analyse(derive(tree(SENTENCES[name]))).form).startswith(form)


def test_each_sentence_is_among_the_realizations_of_its_form(extracted):
    rows = rolecast.ccg_test(extracted)
    assert len(rows) == len(SENTENCES)
    assert [row["string"] for row in rows if not row["passed"]] == []


def test_the_grammar_parses_a_sentence_to_its_form(extracted, tree):
    forms = [row["form"] for row in rolecast.ccg_parse("she wants to leave .", extracted)]
    assert term(analyse(derive(tree(SENTENCES["control"]))).form) in forms


def test_new_words_are_inflected_and_that_is_offered(extracted):
    said = say(
        extracted,
        """<node id="a" pred="think" tense="past"><rel name="Arg0"><node id="b" pred="Robin"/></rel>
        <rel name="Arg1"><node id="c" pred="blick" tense="past">
        <rel name="Arg0"><node id="d" pred="child" num="pl"/></rel></node></rel></node>""",
    )
    texts = {said["text"], *(each["text"] for each in said["alternatives"])}
    assert texts == {"Robin thought children blicked", "Robin thought that children blicked"}


def test_a_form_that_no_derivation_covers_still_gets_all_its_words(extracted):
    with pytest.warns(RolecastWarning, match="only its pieces"):
        said = say(
            extracted, '<node id="a" pred="sing" tense="past"><rel name="Odd"><node id="b" pred="Kim"/></rel></node>'
        )
    assert (sorted(said["tokens"]), said["complete"]) == (["Kim", "sang"], False)


def test_ccgbanks_own_habits_are_read(tmp_path):
    """A conjunction inside a compound, a comma that changes a type, and a step that changes nothing."""
    path = tmp_path / "wsj_0001.auto"
    path.write_text(
        "ID=wsj_0001.1 PARSER=GOLD NUMPARSE=1\n"
        "(<T S[dcl] 1 2> (<T NP 0 1> (<T N 1 2> (<L N/N NN NN tea N_1/N_1>) (<T N 1 2> (<L conj CC CC and conj>) "
        r"(<L N NNS NNS cakes N>) ) ) ) (<T S[dcl]\NP 0 2> (<L S[dcl]\NP VBD VBD came S[dcl]\NP_2>) "
        r"(<T (S\NP)\(S\NP) 1 2> (<L , , , , ,>) (<T NP 0 1> (<T NP 0 1> (<L N NNP NNP Monday N>) ) ) ) ) )"
    )
    assert rolecast.ccg_extract(tmp_path, tmp_path / "grammar")["sentences"] == 1
    assert rolecast.ccg_test(tmp_path / "grammar")[0]["realized"]


def test_a_folder_of_other_files_is_left_alone(derivations, run, tmp_path):
    (tmp_path / "lexicon.xml").write_text("mine")
    result = run("ccg", "extract", derivations, "-o", tmp_path)
    assert result.code and "new or empty folder" in result.err
    assert (tmp_path / "lexicon.xml").read_text() == "mine"


def test_a_bad_category_is_named_with_its_line(tmp_path):
    (tmp_path / "bad.auto").write_text("ID=1\n(<L S[dcl/ NN NN tea N>)\n")
    with pytest.raises(InputError, match=r"bad.auto, line 2: .* is not a category"):
        rolecast.ccg_extract(tmp_path / "bad.auto", tmp_path / "grammar")
    assert not (tmp_path / "grammar").exists()


@pytest.mark.parametrize("content", [{"format": 2}, {"format": 1, "classifiers": {"link": {"answers": []}}}, []])
def test_a_damaged_hypertagger_is_refused(derivations, tmp_path, content):
    rolecast.ccg_extract(derivations, tmp_path)
    (tmp_path / "hypertagger.json").write_text(json.dumps(content))
    with pytest.raises(ModelError, match=r"hypertagger\.json"):
        rolecast.ccg_test(tmp_path)


def test_a_participle_is_never_spelled_as_a_finite_verb(tree, tmp_path):
    words = [f"it/PRP/3/nsubj {verb}/3/cop big/JJ/0/root" for verb in ("is/VBZ", "'s/VBZ", "being/VBG")]
    path = tmp_path / "be.auto"
    path.write_text("".join(auto.dumps(derive(tree(each)), 1) for each in words))
    rolecast.ccg_extract(path, tmp_path / "grammar")
    *_, said = rolecast.ccg_say(tmp_path / "grammar" / "testbed.xml", tmp_path / "grammar")
    assert (said["text"], said["alternatives"]) == ("it being big", [])


def test_a_ranker_is_trained_on_the_testbed(extracted, tmp_path):
    figures = train_ranker(extracted, tmp_path / "model")
    assert figures["items"] == len(SENTENCES)
    assert figures["trained"] >= figures["untrained"]


def test_a_classifier_learns_which_feature_matters():
    classifier = fitting.fit([(["bias", "noun"], "N/N"), (["bias", "verb"], "S/S"), (["bias", "noun"], "N/N")] * 5)
    assert [classifier.ranked(["bias", feature])[0][1] for feature in ("noun", "verb")] == ["N/N", "S/S"]


def test_eval_say_compares_the_rankers_with_the_chooser(derivations, extracted, run):
    result = run("eval", "say", derivations, "--grammar", extracted, "--format", "jsonl")
    rows = [row for row in map(json.loads, result.out.splitlines()) if row["subset"] == "all"]
    assert [(row["table"], row["model"], row["n"]) for row in rows] == [
        ("sentences", "global ranker", len(SENTENCES)),
        ("sentences", "ranker + chooser's output", len(SENTENCES)),
        ("that", "chooser alone", 1),
        ("that", "global ranker", 1),
        ("that", "ranker + chooser's output", 1),
    ]
    assert rows[1]["whole"] == 100 and rows[1]["bleu"] > 70


def test_the_papers_ranker_is_trained_without_the_chooser(extracted):
    rankers = ccg_say._trained_rankers(Grammar(extracted), None, 0)
    alone, combined = rankers[ccg_say.GLOBAL].weights, rankers[ccg_say.COMBINED].weights
    assert alone["that"] == 0 < combined["that"]
    assert any(name.startswith("rule:") for name in alone)
