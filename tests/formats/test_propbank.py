import pytest

from rolecast.core.errors import InputError
from rolecast.formats import propbank, ptb

TREE = """( (NP (NP (DT the) (NN bread) (NN knife)) (SBAR (WHNP-1 (WDT that))
  (S (NP-SBJ (-NONE- *T*-1)) (VP (VBD fell) (PP-DIR (IN off) (NP (DT a) (NN shelf))))))) )"""


def sample(folder, arguments):
    for path, text in {
        "treebank/combined/wsj_0001.mrg": TREE,
        "propbank/prop.txt": f"wsj/00/wsj_0001.mrg 0 5 gold fall.01 vp--a {arguments}\nwsj/02/wsj_0200.mrg 0 0 a b c d",
    }.items():
        (folder / "corpora" / path).parent.mkdir(parents=True)
        (folder / "corpora" / path).write_text(text)
    return list(propbank.load_sample(folder))


def test_pointers_count_traces_and_follow_chains(tmp_path):
    (sentence,) = sample(tmp_path, "4:1*3:1*0:1-ARG1 5:0-rel 6:1-ARG3-off")
    (predicate,) = sentence.predicates
    assert sentence.tokens[predicate.index].lemma == "fall"
    found = {sentence.tokens[index].form: label for index, label in predicate.labels.items()}
    assert found == {"knife": "ARG1", "that": "R-ARG1", "shelf": "ARG3"}


@pytest.mark.parametrize("arguments", ["40:0-ARG1", "0:30-ARG1", "ARG1"])
def test_a_bad_pointer_names_its_line(tmp_path, arguments):
    with pytest.raises(InputError, match=r"prop\.txt, line 1"):
        sample(tmp_path, arguments)


@pytest.mark.parametrize(
    ("tree", "word"),
    [
        ("(SBAR (IN that) (S (NP (PRP it)) (VP (VBZ has) (VP (VBN rained)))))", "rained"),
        ("(NP (NP (NN cup)) (PP (IN of) (NP (NN tea))))", "cup"),
        ("(NP (NP (NNP Ann) (POS 's)) (NN cup))", "cup"),
        ("(ADVP (RB very) (RB soon))", "soon"),
    ],
)
def test_head_words(tree, word):
    ((sentence, root),) = ptb.load([tree])
    assert sentence.tokens[propbank.head_word(root)].form == word
