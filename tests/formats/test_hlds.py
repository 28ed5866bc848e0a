import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.core.errors import InputError
from rolecast.formats import hlds
from rolecast.formats.hlds import Choice, Node

GRAPH = """<lf><node id="e:event" pred="nap" tense="past">
<rel name="Agent"><node id="x" pred="cat"/></rel><rel name="Self"><node idref="x"/></rel></node></lf>"""
TERMS = """<xml><lf><satop nom="e:event"><prop name="nap"/><diamond mode="tense"><prop name="past"/></diamond>
<diamond mode="Agent"><nom name="x"/><prop name="cat"/></diamond>
<diamond mode="Self"><nom name="x"/></diamond></satop></lf></xml>"""
FORM = [Node("e", "nap", [("tense", "past")], [("Agent", Node("x", "cat")), ("Self", Node("x"))], "event")]

names = st.sampled_from(["a", "b", "List", "id", "two words", '<&">'])
nodes = st.recursive(
    st.builds(Node, st.sampled_from("xyz"), st.just("leaf"), sort=st.none() | st.just("thing")),
    lambda inner: st.builds(
        Node,
        st.sampled_from("xyz"),
        names,
        st.lists(st.tuples(names, st.none() | names), max_size=3),
        st.lists(st.tuples(names, inner), max_size=3),
        beside=st.lists(inner, max_size=1),
        chunk=st.booleans(),
    ),
    max_leaves=6,
)


def _facts(form):
    return [(n.id, n.pred, n.sort, n.chunk, sorted(n.features, key=str), len(n.relations)) for n in hlds.walk(form)]


@pytest.mark.parametrize("text", [GRAPH, TERMS, GRAPH.encode("utf-16"), b"\xef\xbb\xbf" + GRAPH.encode()])
def test_both_notations_give_one_form(text):
    assert hlds.loads(text) == [FORM]


@given(st.lists(nodes, min_size=1, max_size=2), st.booleans())
def test_round_trip(form, graph):
    assert _facts(hlds.loads(hlds.dumps(form, graph))[0]) == _facts(form)


@pytest.mark.parametrize("graph", [True, False])
def test_choices_round_trip(graph):
    words = Choice([Node("x", "cat"), Node("x", "dog", relations=[("Of", Node("y", shared=True))])])
    form = [Node("x", choices=[words, Choice([Node("x", features=[("det", "the")])], True)]), Node("y", "Kim")]
    assert hlds.loads(hlds.dumps(form, graph)) == [form]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("<lf>\n<node", "line 2: malformed XML"),
        ("<lf/>", "form is empty"),
        ("<html/>", "expected an <lf>"),
        ("<lf>\n<node/></lf>", "line 2: <node> needs the attribute id"),
        ('<lf><node id="a"><box/></node></lf>', "<box> is not supported in <node>"),
        ('<lf><node id="a"><rel name="R"/></node></lf>', "R leads to nothing"),
        ('<lf><op name="neg"/></lf>', "'neg' is not supported"),
        ('<!DOCTYPE lf [<!ENTITY w "cat">]><lf><node id="a" pred="&w;"/></lf>', "entities are not expanded"),
        ("<lf>" + '<node id="a">' * 200 + "</node>" * 200 + "</lf>", "deeper than the limit"),
        ("<lf>" + '<node id="a">' * 5000 + "</node>" * 5000 + "</lf>", "malformed XML"),
        ("<lf>" + '<node id="a"/>' * 6000 + "</lf>", "limit of 5000"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_is_named(text, message):
    with pytest.raises(InputError, match=message):
        hlds.loads(text)


def test_an_external_entity_is_not_read(tmp_path):
    (tmp_path / "other.xml").write_text('<node id="a" pred="private"/>')
    with pytest.raises(InputError, match="'other'") as raised:
        hlds.loads(f'<!DOCTYPE lf [<!ENTITY other SYSTEM "{(tmp_path / "other.xml").as_uri()}">]><lf>&other;</lf>')
    assert "private" not in str(raised.value)


def test_a_huge_form_is_refused_before_it_is_built():
    with pytest.raises(InputError, match="more elements than the limit"):
        hlds.loads('<node id="a" pred="a">' + '<diamond mode="b"><prop name="c"/></diamond>' * 25_000 + "</node>")
