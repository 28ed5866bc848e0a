"""The formalism, one mechanism at a time."""

import pytest

from rolecast.ccg.drawing import term
from rolecast.ccg.parser import parse
from rolecast.core.errors import InputError, RolecastWarning

ALL = "> < >B <B >Bx <Bx >S <S >Sx <Sx"


def results(grammar, text="p q", features=False):
    return [each.derivation.category.show(grammar.types, features) for each in parse(grammar, text)]


@pytest.mark.parametrize(
    ("left", "right", "rule", "result"),
    [
        ("a/b", "b", ">", "a"),
        ("b", r"a\b", "<", "a"),
        ("b", "a|b", "<", "a"),
        ("a|b", "b", ">", "a"),
        ("a/b", "b/c", ">B", "a/c"),
        ("a/b", "b/c/d", ">B", "a/c/d"),
        (r"b\c", r"a\b", "<B", r"a\c"),
        ("a/b", r"b\c", ">Bx", r"a\c"),
        ("b/c", r"a\b", "<Bx", "a/c"),
        (r"a/(b\c)", r"b\c/d", ">B", "a/d"),
        ("a/b/c", "b/c", ">S", "a/c"),
        (r"b\c", r"a\b\c", "<S", r"a\c"),
        (r"a/b\c", r"b\c", ">Sx", r"a\c"),
        ("b/c", r"a\b/c", "<Sx", "a/c"),
        ("a$1/*(b$1)", r"b\c/d", ">", r"a\c/d"),
        ("a$1/(b$1)", "b", ">", "a"),
        (r"a$1/(b$1\c)", r"b/d\c", ">", "a/d"),
        (r"a/(b\c$1)", r"b\c/d/e", ">", "a"),
        ("a{/b/c}", "b", ">", "a/c"),
        ("a{/b/c}", "c", ">", "a/b"),
        (r"a/(b\c)", r"b{\d\c}", ">Bx", r"a\d"),
        (r"a/(b\c\d)", r"b{\d\c}", ">", "a"),
    ],
)
def test_each_rule_applies_only_if_listed(make, left, right, rule, result):
    words = f"p {left}\nq {right}"
    assert results(make(words, rule)) == [result]
    assert result not in results(make(words, " ".join(set(ALL.split()) - {rule})))


@pytest.mark.parametrize(
    ("mode", "harmonic", "crossed"),
    [("", 1, 1), ("*", 0, 0), ("^", 1, 0), ("x", 0, 1), ("x>", 0, 1), ("<x", 0, 1), (">", 1, 1), ("<", 1, 1)],
)
def test_modes(make, mode, harmonic, crossed):
    grammar = make(f"p a/{mode}b\nq b/c\nr b\\c\ns b", ALL)
    assert [len(results(grammar, f"p {word}")) for word in "qrs"] == [harmonic, crossed, 1]


def test_crossing_against_a_slash_leaves_it_inert(make):
    grammar = make("p a/<b\nq b\\c\nc c\nr d/(a|c)", ALL)
    assert results(grammar, features=True) == ["a\\!c"]
    assert (results(grammar, "c p q"), results(grammar, "r p q")) == ([], ["d"])


def test_a_mode_variable_takes_the_mode_that_it_meets(make):
    grammar = make("n np\nv s\\^np/np\nw s\\*np/np", "> < >B >T")
    assert (results(grammar, "n v"), results(grammar, "n w")) == (["s/np"], [])


@pytest.mark.parametrize(
    ("wanted", "given", "result"),
    [("one", "one", "one"), ("few", "one", "one"), ("few", "odd", "one"), ("few", "many", None), ("x", "y", None)],
)
def test_types_unify_to_their_common_subtype(make, wanted, given, result):
    types = ["few", "odd", "many", "one few odd"]
    grammar = make(f"p a#1/b#1[n={wanted}]\nq b[n={given}]", types=types)
    assert results(grammar, features=True) == ([f"a[{result}]"] if result else [])


def test_a_semantic_variable_takes_no_syntactic_value(make):
    grammar = make("p a/b[f=%V]\nq b[f=one]\nr b[f=@one]")
    assert (results(grammar), results(grammar, "p r")) == ([], ["a"])


@pytest.mark.parametrize(("functor", "result"), [("a#1/a#1", "a[x]"), ("a#0/a#0", "a"), ("a~0/a#0", "a")])
def test_an_id_coindexes_unless_it_is_zero(make, functor, result):
    assert results(make(f"p {functor}\nq a[f=x]"), features=True) == [result]


def test_inheritance_makes_exceptions(make):
    grammar = make("p a~1[f=new]/a#1\nq a[f=old,g=kept]")
    assert results(grammar, features=True) == ["a[new,kept]"]


def test_distributive_features_spread_to_every_atom(make):
    grammar = make("p a[tune=hi]/b\nq b[tune=lo]\nr b[tune=hi]", header='<distributive-features attrs="tune"/>')
    assert (results(grammar), results(grammar, "p r")) == ([], ["a"])


def test_equal_signs_are_one_parse(make):
    grammar = make("m a#1[X]/a#1 : X(Mod:M) M(*)\nn a[X] : X(*)", ALL)
    assert len(parse(grammar, "m " * 20 + "n")) == 1


def test_a_nominal_takes_one_predicate(make):
    assert not parse(make("p a[X]/a[X] : X(*)\nq a[X] : X(*)"), "p q")


def test_a_type_changing_rule_adds_semantics(make):
    grammar = make("q n[X] : X(*)\np s[E]/np[X] : E(* Arg:X)", changes=["bare n[X] => np[X] : X(det=none)"])
    assert [term(each.form) for each in parse(grammar, "p q")] == ["@w0(p ^ <Arg>(w1 ^ q ^ <det>none))"]


def test_looping_unary_rules_end(make):
    grammar = make("p a", changes=["grow a$1 => a$1/a", "there a => b", "back b => a"])
    assert sorted(results(grammar, "p")) == ["a", "a/a", "b"]


def test_a_category_that_grows_past_the_limit_is_reported(make):
    with pytest.warns(RolecastWarning, match="limit of 48 atoms"):
        parse(make("p a/a/a/a/a/a/a/a/a/a", ">B"), "p " * 8)


def test_a_parse_that_explodes_ends_at_the_time_limit(make):
    grammar = make("n n[X] : X(*)\nof n[X]\\n[X]/n[Y] : X(Of:Y)")
    with pytest.raises(InputError, match=r"the search reached its (time )?limit"):
        parse(grammar, "n" + " of n" * 30, time_limit=0.2)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Kim tasted 1,200 pears.", "Kim tasted 1,200 pears ."),
        ("  Kim\tsmiled\u00a0. ", "Kim smiled ."),
    ],
)
def test_tokens(example, text, tokens):
    assert parse(example, text)[0].derivation.tokens == tokens.split()


@pytest.mark.parametrize(
    ("token", "kind"),
    [("7.5", "NUM"), ("09:45", "TIME"), ("2004.05.07", "DATE"), ("PT2H5M", "DUR"), ("£30", "AMT"), ("30_GBP", "AMT")],
)
def test_open_classes_parse_and_realize(make, sentences, token, kind):
    grammar = make("\n".join(f"[*{name}*] {name}[X] : X(*)" for name in ("NUM", "TIME", "DATE", "DUR", "AMT")))
    assert results(grammar, token) == [kind]
    assert sentences(grammar, parse(grammar, token)[0].form) == {token}


@pytest.mark.parametrize(
    ("text", "message"),
    [("The cook smiled", "lacks the word 'The'; is it 'the'"), (" ", "empty"), ("Kim " * 101, "limit of 100 tokens")],
)
def test_bad_sentences(example, text, message):
    with pytest.raises(InputError, match=message):
        parse(example, text)
