import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.core.errors import InputError
from rolecast.core.form import MAX_DEPTH, MAX_NODES
from rolecast.formats import penman

CYCLIC = '(d / dog :num pl :subj-of (c / chase :obj (k / "the \\"cat\\"" :poss d) :mod (h / hole :prep "out of")))'


def test_an_inverted_edge_is_turned_round():
    (form,) = penman.loads(CYCLIC)
    assert ("subj", "d") in form.nodes["c"].edges
    assert (form.nodes["k"].concept, form.nodes["k"].quoted) == ('the "cat"', True)
    assert form.nodes["h"].features == (("prep", "out of"),)


def test_the_penman_package_reads_the_same_graph():
    peer = pytest.importorskip("penman")
    written = penman.dumps(penman.loads(CYCLIC)[0])
    assert set(peer.decode(written).triples) == set(peer.decode(CYCLIC).triples)


def test_a_value_is_not_taken_for_a_variable_of_the_same_name():
    (form,) = penman.loads("(past / go :tense past)")
    assert form.nodes["past"].features == (("tense", "past"),)


def test_comments_marks_and_curly_quotes_change_nothing():
    plain = penman.loads('(a / go :prep "in")(b / stop)')
    assert penman.loads("\ufeff# ::id 1\r\n(a / go~e.1 # why\r\n :prep “in”)\r\n\r\n(b / stop)\r\n") == plain


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(a / go)\n(b / go\n :subj (c / dog)", r"form 2, line 3: unbalanced"),
        ("(a / go\n :subj (c / dog)\n\n(b / go)", r"form 1, line 4: .*unbalanced"),
        ("(a / go\n :subj (c / dog)))", r"form 1, line 2: unbalanced"),
        ("(a / go)\n :subj (c / dog))", r"line 2: .*unbalanced"),
        ("(a / go\n :subj dog)", r"form 1, line 2: undefined variable 'dog'"),
        ("(a / go :subj (a / dog))", "defined twice"),
        ('(a / go :prep "in)', "not closed"),
        ("(a go)", "expected '/'"),
        ("(a / go :subj)", "a value after :subj"),
        ("".join(f"(a{i} / x :mod " for i in range(100_000)), f"{MAX_DEPTH} levels"),
        ("(a / x " + "".join(f":mod (b{i} / y)" for i in range(MAX_NODES)), f"{MAX_NODES} nodes"),
        ("(a / x " + ":mod a " * 20_000, "branches"),
        (f"(a / {'x' * 20_000})", "characters"),
    ],
    ids=range(13),
)
def test_bad_input_is_named(text, message):
    with pytest.raises(InputError, match=message):
        penman.loads(text)


INDENTED = """(s / say :tense past
   :subj (w / waiter :det def)
   :comp (b / burn :tense past
            :subj (c / chef :det def)
            :obj (t / toast :det def))
   :mod (l / later))"""


@pytest.mark.parametrize("line", [2, 4, 5, 6])
def test_a_missing_bracket_is_reported_on_its_line(line):
    lines = INDENTED.split("\n")
    lines[line - 1] = lines[line - 1].removesuffix(")")
    with pytest.raises(InputError, match=f"line {line}: unbalanced"):
        penman.loads("\n".join(lines))


PIECES = [
    "(a / go",
    "(b / dog",
    '(c / "x y"',
    "(",
    ")",
    ")",
    ")",
    ":mod",
    ":subj-of",
    ":tense",
    "a",
    "b",
    '"',
    "\\",
    "#",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12))
def test_any_text_is_refused_or_survives_a_round_trip(pieces):
    try:
        forms = penman.loads(" ".join(pieces))
    except InputError:
        return
    for form in forms:
        written = penman.dumps(form)
        assert penman.dumps(penman.loads(written)[0]) == written
