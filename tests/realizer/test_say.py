import copy
import random
import re
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.core.form import EDGES, FEATURES, LogicalForm, Node
from rolecast.evaluation.say import scramble
from rolecast.formats import penman
from rolecast.realizer import hlds
from rolecast.realizer.api import say
from rolecast.realizer.grammar import Grammar
from rolecast.realizer.realizer import Realizer

MANUAL = (Path(__file__).parents[2] / "docs" / "forms.md").read_text("utf-8")
EXAMPLES = re.findall(r"^# (.*)\n(\(.*(?:\n .*)*)", MANUAL, re.MULTILINE)
REPORT = """(s / say :tense past :subj (h / he)
   :comp (r / report :tense past :subj (p / processor :num pl :mod (f / food))
            :obj (x / shortage :det indef :mod (m / milk :prep "of"))))"""


def text(form, **options):
    (result,) = say(form, **options)
    return result.text


@pytest.mark.parametrize(("sentence", "form"), EXAMPLES, ids=[sentence for sentence, _ in EXAMPLES])
def test_the_manual_in_both_notations(sentence, form):
    assert text(form) == sentence
    assert text("".join(hlds.document(penman.loads(form)))) == sentence


def test_the_manual_has_its_examples_and_its_xml():
    assert len(EXAMPLES) > 30
    assert text(re.search(r"<lf>\n.*</lf>", MANUAL, re.DOTALL).group()) == "The dog barked."


@pytest.mark.parametrize(
    ("form", "sentence"),
    [
        (
            "(c / come :tense past :subj (s / storm :det indef :mod (k / cold :mod (u / unusually))))",
            "An unusually cold storm came.",
        ),
        ("(n / need :subj (w / we) :obj (u / unit :det indef))", "We need a unit."),
        ("(n / send :subj (w / we) :obj (a / alert :det indef :mod (s / SMS)))", "We send an SMS alert."),
        ("(n / need :subj (w / we) :obj (u / hour :det indef))", "We need an hour."),
        ("(b / blog :tense past :subj (s / she))", "She blogged."),
        ('(s / swim :mood question :modal "can" :polarity - :subj (h / he))', "Can't he swim?"),
        ('(s / swim :modal "can" :tense past :subj (h / he))', "He could swim."),
        ("(s / see :mood question :tense past :subj (w / who) :obj (t / they))", "Who saw them?"),
        (
            "(t / think :mood question :subj (y / you) :comp (w / win :tense past :subj (x / who)))",
            "Who do you think won?",
        ),
        ("(g / give :tense future :subj (i / I) :iobj (j / John) :obj (b / it))", "I will give it to John."),
        ("(g / give :tense past :voice passive :iobj (s / she) :obj (b / book :det indef))", "She was given a book."),
        ("(l / look_at :tense past :subj (s / she) :obj (h / he))", "She looked at him."),
        ("(p / pick-up :tense past :subj (s / she) :obj (i / it))", "She picked it up."),
        ("(b / be :subj (a / and :op1 (s / she) :op2 (i / I)) :pred (f / friend :num pl))", "She and I are friends."),
        ("(b / be :subj (o / or :op1 (t / tea) :op2 (c / coffee)) :pred (f / fine))", "Tea or coffee is fine."),
        ("(w / want :subj (h / he) :comp (i / invite :voice passive :obj h))", "He wants to be invited."),
        ("(m / make :tense past :subj (i / it) :comp (c / cry :subj (x / I)))", "It made me cry."),
        ("(s / seem :comp (l / like :subj (h / he) :obj (i / it)))", "He seems to like it."),
        ("(r / rain :tense past)", "It rained."),
        ("(h / happy :tense past :subj (s / she) :mod (v / very))", "She was very happy."),
        ("(l / leave :mood imperative :subj (w / we))", "Let's leave."),
        ("(r / ring :tense past :subj (b / bell :num pl :mod (t / this)))", "These bells rang."),
        ('(r / rise :tense past :subj (x / "a iPad , x_y"))', "a iPad , x_y rose."),
        (
            "(b / bark :subj (d / dog :det def :subj-of (c / chase :tense past :obj (x / I))))",
            "The dog that chased me barks.",
        ),
    ],
)
def test_constructions(form, sentence):
    assert text(form) == sentence


def test_a_form_is_unchanged_by_being_said():
    (form,) = penman.loads(REPORT)
    before = copy.deepcopy(form)
    assert say(form, n=3) == say(form, n=3)
    assert form == before


def test_that_can_be_forced_or_dropped_but_a_required_one_stays():
    assert text(REPORT, that="always") == "He said that food processors reported a shortage of milk."
    assert text(REPORT, that="never") == "He said food processors reported a shortage of milk."
    fact = "(m / matter :subj (f / fact :det def :comp (w / win :tense past :subj (t / they))))"
    assert text(fact, that="never") == "The fact that they won matters."
    extracted = "(t / think :mood question :subj (y / you) :comp (w / win :tense past :subj (x / who)))"
    assert text(extracted, that="always") == "Who do you think won?"


def test_order_and_that_are_chosen_together():
    form = """(r / realize :tense past :subj (i / I) :mod (s / sadness :prep "with")
       :comp (l / leave :tense past :aspect perfect :subj (h / he)))"""
    (result,) = say(form, n=50)
    ranked = [result.text, *(alternative.text for alternative in result.alternatives)]
    assert ranked[0] == "I realized with sadness that he had left."
    assert "I realized with sadness he had left." in ranked
    assert not any(sentence.endswith("with sadness.") for sentence in ranked)


def test_alternatives_and_explanation():
    (result,) = say(REPORT, n=5, explain=True)
    scores = [result.score, *(alternative.score for alternative in result.alternatives)]
    assert len(scores) > 1
    assert all(a >= b for a, b in pairwise(scores))
    assert any(name == "chooser" or "hatCC" in name for name in result.explanation)
    assert result.tokens[-3:] == ["of", "milk", "."]


def test_a_users_lexicon():
    form = "(g / glorp :tense past :subj (w / wug :num pl) :obj (u / unix :det indef))"
    entries = {"wug": {"plural": "wuggen"}, "glorp": {"past": "glarp"}, "unix": {"article": "an"}}
    assert text(form, lexicon=entries) == "Wuggen glarp an unix."
    assert text(form) == "Wugs glorped a unix."
    with pytest.raises(InputError, match="unknown lexicon field 'plurl'"):
        say(form, lexicon={"wug": {"plurl": "x"}})


def test_a_crowded_phrase_is_said_whole_and_flagged():
    form = "(d / dog " + " ".join(f":mod (m{i} / zq{i}x)" for i in range(40)) + ")"
    with pytest.warns(RolecastWarning, match="form 1, line 1: .*fallback"):
        (result,) = say(form)
    assert result.fallback
    assert {f"zq{i}x" for i in range(40)} <= {token.lower() for token in result.tokens}


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ("(a / go\n :subj (c / dog)\n :objj (d / cat))", "line 3: unknown edge :objj"),
        ("(a / go\n :subj (c / dog)\n :subj (d / cat))", "line 3: 'go' has 2 :subj"),
        ("(a / go\n :aspect perfekt\n :aspect progressive)", "line 2: unknown value 'perfekt'"),
        ("(a / go-02\n :ARG0 (c / dog)\n :tens past)", "line 3: unknown feature :tens"),
        ("(a / go)\n(b / go\n :subj (c / dog :nun pl))", r"form 2, line 3: unknown feature :nun; did you mean :num"),
        ("(a / go :tense passed)", "unknown value 'passed' of :tense; did you mean past"),
        ("(a / dog :num plural)", "did you mean pl"),
        ("(a / go :sbj (b / dog))", "unknown edge :sbj; did you mean :subj"),
        ("(a / go :tense past :tense future)", "given twice"),
        ("(a / go :prep (b / in))", "takes a value"),
        ("(a / go :subj (b / dog) :subj (c / cat))", "join them"),
        ('(a / "")', "empty"),
        ("(a / x " + "".join(f":mod-of (m{i} / y :mod m{i + 1})" for i in range(200)) + ":poss (m200 / z))", "levels"),
        ('<lf><node id="a" pred="go"><rel name="subj"><node idref="b"/></rel></node></lf>', "undefined variable 'b'"),
        ('<lf><node id="a" pred="go"/><node id="b" pred="dog"/></lf>', "not connected"),
    ],
    ids=range(15),
)
def test_bad_forms(form, message):
    with pytest.raises(InputError, match=message):
        say(form)


WORDS = ["dog", "say", "be", "and", "name", "he", "I", "who", "this", "red", "up", "seem", "can", "pick_up", "Ann", "3"]


def random_form(shuffler):
    """Connected, but perhaps cyclic and seldom sensible. Node i is the invented word zq + a letter, or a real one."""
    size = shuffler.randint(1, 7)
    edges = [{} for _ in range(size)]
    pairs = [(shuffler.randrange(i), i)[:: shuffler.choice([1] * 9 + [-1])] for i in range(1, size)]
    for a, b in pairs + [(shuffler.randrange(size), shuffler.randrange(size)) for _ in range(shuffler.randrange(3))]:
        edges[a][shuffler.choice([role for role in (*EDGES, "op1", "op2") if role not in edges[a]])] = f"v{b}"
    nodes, values = {}, FEATURES | {"place": ["-2", "-1", "1", "2"]}
    for i in range(size):
        names = shuffler.sample([*FEATURES, *["place"] * 6], shuffler.randrange(3))
        names = list(dict.fromkeys(names))
        features = tuple((name, shuffler.choice(values[name] or ["in", "can"])) for name in names)
        nodes[f"v{i}"] = Node(shuffler.choice([*WORDS, *[f"zq{'abcdfgh'[i]}"] * 9]), features, tuple(edges[i].items()))
    return LogicalForm("v0", nodes)


def _may_be_unsaid(form):
    return any(name in ("ellipsis", "inflected") for node in form.nodes.values() for name, _ in node.features)


@pytest.fixture(scope="module")
def realizer():
    return Realizer()


@settings(max_examples=150)
@given(st.integers(0, 10**9))
def test_any_graph_is_said_whole_whatever_its_order_and_names(realizer, seed):
    shuffler = random.Random(seed)
    form = random_form(shuffler)
    result = realizer.say(form, n=3)
    assert realizer.say(scramble(form, shuffler)[0], n=3) == result
    for node in form.nodes.values():
        if node.concept.startswith("zq"):
            assert result.text.lower().count(node.concept) >= 1 or _may_be_unsaid(form)


def test_alike_nodes_that_are_mentioned_twice_keep_their_order(realizer):
    (form,) = penman.loads(
        "(s / see :subj (i / I) :mod (a / dog :poss (x / boy)) :mod (b / dog :poss (y / boy)) :topic x :topic y)"
    )
    assert len({realizer.say(scramble(form, random.Random(seed))[0]).text for seed in range(10)}) == 1


def test_a_grammar_in_the_first_format_still_opens():
    folder = Path(__file__).parents[1] / "stored" / "format-1" / "realizer-model"
    result = say("(g / go :tense past :subj (w / wug :num pl :det def))", model=folder)
    assert result[0].text == "The wuggen went."
    assert Grammar.load(folder).lexicon.places == {"beach": "on the"}
