import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.ccg.forest import contains
from rolecast.ccg.parser import parse
from rolecast.ccg.ranker import Language, Ranker
from rolecast.ccg.realizer import realize
from rolecast.ccg.search import best_sentences
from rolecast.core.errors import InputError
from rolecast.formats import hlds
from rolecast.formats.hlds import Node

MODIFIERS = "n n[X] : X(*)\nm n[X]/n[X] : X(Mod:M) M(*)\nk n[X]\\n[X] : X(Mod:M) M(*)"


def node(pred, *relations, **features):
    return Node("", pred, list(features.items()), list(relations))


def noun_phrases(nouns):
    def build(noun, shape, adjectives):
        return node(noun, *(("Mod", node(word)) for word in adjectives), det=shape[0], num=shape[1])

    shapes = st.sampled_from([("the", "sg"), ("the", "pl"), ("a", "sg"), ("none", "pl")])
    return st.builds(build, st.sampled_from(nouns), shapes, st.sets(st.sampled_from(["fresh", "old"])).map(sorted))


people = noun_phrases(["cook", "guest"]) | st.builds(node, st.sampled_from(["Kim", "she", "they"]))
food = noun_phrases(["soup", "onion"])
tenses = st.sampled_from(["past", "pres"])
clauses = st.recursive(
    st.builds(lambda a, t: node("smile", ("Agent", a), ("Mod", node("slowly")), tense=t), people, tenses)
    | st.builds(
        lambda a, b, c, t: node("serve", ("Agent", a), ("Theme", b), ("Goal", c), tense=t), people, food, people, tenses
    ),
    lambda inner: st.builds(lambda a, c, t: node("say", ("Agent", a), ("Content", c), tense=t), people, inner, tenses),
    max_leaves=2,
)


def outline(top):
    return top.pred, sorted(top.features), sorted((name, outline(target)) for name, target in top.relations)


@given(clauses)
def test_whatever_is_realized_parses_back_to_its_form(example, sentences, clause):
    form = hlds.copy([clause])
    form[0].features.append(("mood", "dcl"))
    for number, each in enumerate(hlds.walk(form)):
        each.id = f"n{number}"
    before, said = hlds.copy(form), sorted(sentences(example, form))
    assert said and form == before
    for sentence in said[:: 1 + len(said) // 8]:
        assert outline(form[0]) in [outline(each.form[0]) for each in parse(example, sentence)]


@pytest.mark.parametrize(
    ("sentence", "others"),
    [
        ("Kim said Robin smiled .", ["Kim said that Robin smiled ."]),
        ("she served them the soup .", ["she served the soup to them ."]),
        ("the cook that Kim said smiled", []),
        ("cooks slice and taste pears .", []),
        ("the fresh old soup", ["the old fresh soup"]),
    ],
)
def test_paraphrases(example, sentences, sentence, others):
    assert sentences(example, parse(example, sentence)[0].form) == {sentence, *others}


@pytest.mark.parametrize(
    ("header", "asks", "expected"),
    [
        ("", "s[E]", {"v w", "v c w"}),
        ('<feat attr="f" val="emb"/>', "s[E]", {"v w"}),
        ('<feat attr="f" val="emb"/>', "s[f=emb,E]", {"v c w"}),
        ('<feat attr="f" val="emb" license-empty-cats="false"/>', "s[E]", {"v w", "v c w"}),
        ('<feat attr="f" val="emb" location="args-only"/>', "s[E]", {"v w", "v c w"}),
    ],
)
def test_licensing_of_empty_words(make, sentences, header, asks, expected):
    words = f"v t[V]/{asks} : V(* Arg:E)\nw s[f=fin,E] : E(*)\nc s[f=emb,E]/s[f=fin,E]"
    grammar = make(words, header=f"<licensing-features>{header}</licensing-features>")
    assert sentences(grammar, parse(grammar, "v c w")[0].form) == expected


def test_a_marked_category_waits_to_be_asked_for(make, sentences):
    header = '<licensing-features><feat attr="inv" val="yes" license-marked-cats="true"/></licensing-features>'
    words = "n n[X] : X(*)\nv s[inv=no,E]\\n[X] : E(* Arg:X)\nv s[inv=yes,E]/n[X] : E(* Arg:X)"
    grammar = make(words + "\n?/mood t[E]\\s[inv=yes,E] : E(mood=ask)", header=header)
    assert sentences(grammar, parse(grammar, "v n")[0].form) == {"n v"}
    assert sentences(grammar, parse(grammar, "v n ?")[0].form) == {"v n ?"}


def test_a_chunk_is_finished_before_it_joins_anything_else(make, sentences):
    words = "v s[E]/n[X] : E(* Arg:X)\nn n[X] : X(*)\nm n[X]\\n[X] : X(Mod:M) M(*)\nm s[E]/s[E] : X(Mod:M) M(*)"
    grammar = make(words)
    form = '<node id="e" pred="v"><rel name="Arg"><node id="x" pred="n" {}><rel name="Mod"><node id="y" pred="m"/></rel></node></rel></node>'  # noqa: E501
    assert sentences(grammar, form.format("")) == {"v n m", "m v n"}
    assert sentences(grammar, form.format('chunk="true"')) == {"v n m"}


def test_disjunctive_forms(example, sentences):
    form = """<node id="x" det="the" num="sg"><one-of><atts pred="soup"/><atts pred="pear"/></one-of>
    <opt><rel name="Mod"><node idref="m" shared="true"/></rel></opt></node><node id="m" pred="old"/>"""
    assert sentences(example, form) == {"the soup", "the pear", "the old soup", "the old pear"}
    assert sentences(example, '<one-of><node id="a" pred="Kim"/><node id="b" pred="Robin"/></one-of>') == {
        "Kim",
        "Robin",
    }


def test_coarticulation(make, sentences):
    grammar = make("tile n[X] : X(*)\nG-wave/gesture n#1[X]|*n#1 : X(gesture=yes)")
    assert sentences(grammar, parse(grammar, "tile:G-wave")[0].form) == {"tile:G-wave"}
    assert sentences(grammar, parse(grammar, "tile")[0].form) == {"tile"}


def test_an_empty_word_that_repeats_for_ever_is_packed(make):
    grammar = make("w s[E] : E(*)\nuh s[E]\\s[E]")
    forest = realize(grammar, [Node("e", "w")])
    assert not forest.stopped
    assert contains(forest.roots, ["w", *["uh"] * 9]) and not contains(forest.roots, ["uh", "w"])


def test_a_search_that_explodes_returns_the_best_so_far(make):
    form = [Node("x", "n", relations=[("Mod", Node(f"m{i}", "mk"[i % 2])) for i in range(40)])]
    outcome = best_sentences(Ranker(make(MODIFIERS), Language()), form, 1, time_limit=0.3)
    assert "time limit of 0.3 s" in outcome.stopped
    assert sorted(outcome.sentences[0][1]) == ["k"] * 20 + ["m"] * 20 + ["n"]


def test_a_whole_sentence_comes_early_though_the_ranker_prefers_pieces(example, monkeypatch):
    monkeypatch.setattr("rolecast.ccg.chart.MAX_DERIVATIONS", 20_000)
    modifiers = [("Mod", Node(f"m{i}", ("old", "fresh")[i % 2])) for i in range(30)]
    ranker = Ranker(example, Language(), {"w:fresh": -3.0})
    outcome = best_sentences(ranker, [Node("x", "soup", [("det", "the"), ("num", "sg")], modifiers)], 1)
    tokens = outcome.sentences[0][1]
    assert (tokens[0], tokens[-1], len(tokens)) == ("the", "soup", 32) and "best so far" in outcome.stopped


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ('<node id="x" pred="zebra"/>', "no entry that fits the predicate 'zebra'"),
        ('<node id="x" pred="Kim" colour="red"/>', "no entry that fits <colour>red of x"),
        ('<node id="x:food" pred="Kim"/>', "predicate 'Kim'"),
        ('<node id="x" pred="Kim"/><node id="y" pred="Robin"/>', "largest pieces are: Kim . Robin"),
        ('<node id="x:food" pred="soup"/><node idref="x:event"/>', "two sorts"),
        ('<node id="x"/>', "says nothing"),
        ("".join(f'<node id="x{i}" pred="Kim"/>' for i in range(201)), "limit of 200"),
        ('<node id="x" pred="Kim">' + '<opt><atts a="b"/></opt>' * 40 + "</node>", "limit of 4096"),
    ],
    ids=lambda value: value[:30],
)
def test_forms_that_cannot_be_said(example, sentences, form, message):
    with pytest.raises(InputError, match=message):
        sentences(example, form)
