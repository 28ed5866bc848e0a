import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.core.errors import InputError
from rolecast.evaluation.events import classification
from rolecast.formats import conll_srl

OF_2005 = """\
The    DT  (S1(S(NP*    *      -  -     (A0*
old    JJ  *            *      -  -     *
cook   NN  *)           (PER*) -  -     *)
cut    VBD (VP*         *      01 cut   (V*)
bread  NN  (NP*)        *      -  -     (A1*)
in     IN  (PP*         *      -  -     (AM-LOC*
a      DT  (NP*         *      -  -     *
shed   NN  *)))         *      -  -     *)
.      .   *))          *      -  -     *
"""
OF_2009 = """\
1 Cooks cook cook NNS NNS _ _ 2 2 SBJ SBJ _ _ A0
2 cut cut cut VBD VBD _ _ 0 0 ROOT ROOT Y cut.01 _
3 bread bread bread NN NN _ _ 2 2 OBJ OBJ _ _ A1
4 in in in IN IN _ _ 2 2 LOC LOC _ _ AM-LOC
5 sheds shed shed NNS NNS _ _ 4 4 PMOD PMOD _ _ _
""".replace(" ", "\t")


def read(text):
    return list(conll_srl.loads(text.splitlines(), "f"))


@pytest.mark.parametrize("text", [OF_2005, OF_2009], ids=["2005", "2009"])
def test_labels_land_on_content_words(text):
    _, sentence = read(text + "\n" + text)
    (predicate,) = sentence.predicates
    found = {label: sentence.tokens[index].form.lower().rstrip("s") for index, label in predicate.labels.items()}
    assert found == {"ARG0": "cook", "ARG1": "bread", "ARGM-LOC": "shed"}
    assert sentence.tokens[predicate.index].lemma == "cut"


def test_a_sentence_without_a_verb():
    assert read("Hello UH (S1(INTJ*)) * - -")[0].predicates == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OF_2005.replace("(A1*)", "(A1*"), "line 5: the argument A1 never closes"),
        (OF_2005.replace("*)))", "*))"), "not one tree"),
        (OF_2005.replace("old ", ""), "line 2: 6 columns"),
        ("- (A0*)\ncut (V*)", "needs words, tags, a parse"),
        (OF_2009.replace("cut.01", "_"), "0 predicates need"),
        ("Just some text", "neither"),
    ],
    ids=range(6),
)
def test_faults_are_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@given(st.sampled_from([OF_2005, OF_2009]), st.lists(st.tuples(st.integers(0, 400), st.text("()*-_ \n19", max_size=2))))
def test_any_damage_gives_sentences_or_an_input_error(text, edits):
    for place, piece in edits:
        text = text[:place] + piece + text[place + 1 :]
    with contextlib.suppress(InputError):
        assert all(index < len(s.tokens) for s in read(text) for p in s.predicates for index in p.labels)


@pytest.mark.parametrize("tag", ["AUX", "AUXG", "NN"])
def test_a_target_is_a_verb_whatever_its_automatic_tag(tag):
    found = classification.arguments(read(OF_2005.replace("VBD", tag)))
    assert [(verb, label) for _, verb, _, label in found] == [("cut", "ARG0"), ("cut", "ARG1"), ("cut", "ARGM-LOC")]
