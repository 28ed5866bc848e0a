from itertools import chain, cycle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast import InputError
from rolecast.formats import conllu


def rows(*lines):
    return "".join("\t".join(line.split()) + "\n" for line in lines)


LABELLED = "# text = Owls hunt mice.\n" + rows(
    "1 Owls owl NOUN NNS Number=Plur 2 nsubj _ _ _ ARG0",
    "2 hunt hunt VERB VBP _ 0 root _ _ hunt.01 V",
    "3 mice mouse NOUN NNS Number=Plur 2 obj _ SpaceAfter=No _ ARG1",
    "4 . . PUNCT . _ 2 punct _ _ _ _",
)


def test_roles_and_offsets_are_read_and_written_back():
    (sentence,) = conllu.loads(LABELLED)
    assert [(p.index, p.sense, p.labels) for p in sentence.predicates] == [(1, "hunt.01", {0: "ARG0", 2: "ARG1"})]
    assert [(t.start, t.end, t.head) for t in sentence.tokens] == [(0, 4, 1), (5, 9, -1), (10, 14, 1), (14, 15, 1)]
    assert conllu.dumps(sentence) == LABELLED + "\n"


@pytest.mark.parametrize(
    "change",
    [
        ("\n", "\r\n"),
        ("V\n", "V\t\t\n"),
        ("# text", "\n\n# text"),
        ("mice.\n", "mice.\n\n"),
        ("\n", " \n"),
        ("\t", " \t "),
    ],
)
def test_saved_variants_give_the_same_sentence(change):
    assert conllu.dumps(*conllu.loads(LABELLED.replace(*change))) == LABELLED + "\n"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3\tmice", "5\tmice", "line 4: expected word id 3"),
        ("2\tobj", "x\tobj", "line 4: the head must be"),
        ("2\tobj", "9\tobj", "line 4: head 9 is past"),
        ("2\tobj", "0\tobj", "line 4: the sentence has a second root"),
        ("0\troot", "1\troot", "line 2: the heads form a cycle"),
        ("\t_\tARG1", "", "line 4: 1 predicates need"),
        ("\tSpaceAfter=No\t_\tARG1", "", "line 4: CoNLL-U needs 10"),
    ],
)
def test_faults_name_their_line(old, new, message):
    with pytest.raises(InputError, match=message):
        conllu.loads(LABELLED.replace(old, new))


def test_a_sentence_past_the_limit_is_refused():
    with pytest.raises(InputError, match="1 to 2000 words"):
        conllu.loads(rows(*(f"{n} a _ _ _ _ _ _ _ _" for n in range(1, 2002))))


@pytest.mark.parametrize("repeated", [[rows("2 a _ _ _ _ _ _ _ _")], ["# a note\n", "\n"]])
def test_an_endless_sentence_is_refused(repeated):
    with pytest.raises(InputError, match=r"line 1: .* 20000 lines"):
        next(conllu.load(cycle(repeated)))


def test_reading_goes_on_after_a_sentence_past_the_limit():
    errors, lines = [], chain([rows("2 a _ _ _ _ _ _ _ _")] * 30_000, [""], LABELLED.splitlines())
    assert [sentence.text for sentence in conllu.load(lines, on_error=errors.append)] == ["Owls hunt mice."]
    assert len(errors) == 1


@given(st.integers(0, len(LABELLED)), st.integers(0, 8), st.text("\t\n_#-.0123²a ", max_size=4))
def test_any_damage_gives_sentences_or_an_input_error(place, cut, added):
    try:
        sentences = conllu.loads(LABELLED[:place] + added + LABELLED[place + cut :])
    except InputError:
        return
    for sentence in sentences:
        assert all(sentence.text[t.start : t.end] == t.form for t in sentence.tokens)
        assert [t.head for t in conllu.loads(conllu.dumps(sentence))[0].tokens] == [t.head for t in sentence.tokens]


def test_conllu_plus_is_read_by_its_own_columns():
    head = "# global.columns = FORM HEAD DEPREL PARSEME:MWE\n"
    body = rows("She 2 nsubj *", "left 0 root 1:VID", "# 2 punct *")
    first, second = conllu.loads(f"{head}{body}\n# text = She left #\n{body}")
    assert first.tokens == second.tokens
    assert conllu.dumps(first) == "# text = She left #\n" + rows(
        "1 She _ _ _ _ 2 nsubj _ _", "2 left _ _ _ _ 0 root _ PARSEME:MWE=1:VID", "3 # _ _ _ _ 2 punct _ _", ""
    )


@pytest.mark.parametrize(
    ("columns", "message"), [("ID UP:PRED", "line 1: .* must have FORM"), ("ID FORM UPOS", "line 2: .* 3 columns")]
)
def test_faults_of_conllu_plus_name_their_line(columns, message):
    with pytest.raises(InputError, match=message):
        conllu.loads(f"# global.columns = {columns}\n1\tShe\n")


@pytest.mark.parametrize(("written", "second"), [("don't", "n't"), ("dont", "not")])
def test_a_generated_text_respects_ranges(written, second):
    empty = "_ " * 7
    lines = [f"1 We {empty}_", f"2-3 {written} {empty}SpaceAfter=No", f"2 do {empty}_", f"3 {second} {empty}_"]
    (sentence,) = conllu.loads(rows(*lines, f"4 . {empty}_"))
    assert conllu.dumps(sentence).startswith(f"# text = We {written}.\n")
    assert [sentence.text[token.start : token.end] for token in sentence.tokens] == ["We", "do", second, "."]
