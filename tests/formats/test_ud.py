from random import Random

import pytest
from spacy.training.converters import conllu_to_docs

from rolecast.core.sentence import ROOT, Sentence, Token
from rolecast.formats import conllu, ud

TEXT = (
    "The me-\nchanic didn't re\xadpair the ﬁrst engine (sadly), e.g.  at the cafe\u0301!\n\n"
    '"Well..." she said -- and, um, left. # | _\n'
)
WORDS = ["NOUN dog", "PROPN Kim", "VERB run", "AUX be", "AUX can", "AUX zorb", "ADP of", "DET a", "X x", "ADV so"]
RELATIONS = "nsubj csubj obj obl det case mark cc aux cop fixed flat goeswith conj appos advmod nummod expl punct root"


@pytest.fixture
def errors(tmp_path):
    udtools = pytest.importorskip("udtools")

    def errors(text):
        (path := tmp_path / "checked.conllu").write_text(text, "utf-8", newline="")
        state = udtools.Validator(lang="en", output=None).validate_files([str(path)])
        return [] if state.passed() else [str(incident) for incident in state.error_tracker if incident.is_error()]

    return errors


def test_text_passes_the_validator_and_spacy(run, tmp_path, errors):
    (path := tmp_path / "my text.txt").write_text(TEXT, "utf-8")
    written = run("read", path, path, "--format", "ud").out
    assert errors(written) == []
    assert errors(written.replace("# sent_id = 2\n", "")) != []
    assert "# text = The mechanic didn't repair the first engine (sadly), e.g. at the café!\n" in written
    assert "Roles=5:ARG0|Thematic=5:agent" in written
    assert next(conllu_to_docs(written, n_sents=1, no_print=True))[1].text == "mechanic"


def test_roles_come_back_from_misc(run, tmp_path):
    (path := tmp_path / "a.txt").write_text("Owls hunt mice.")
    corrected = run("read", path, "--format", "ud").out.replace("2:ARG1", "2:ARGM-TMP")
    path.write_text(corrected)
    assert run("read", path, "--format", "ud").out == corrected.replace("2:patient", "2:time")


def test_given_sentences_get_what_they_lack(errors):
    rows = ["1 We we PRON _ _ 2 nsubj _ _", "2-3 don't _ _ _ _ _ _ _ _", "2 do do AUX _ _ 0 root _ _"]
    rows += ["3 n't not PART _ _ 2 advmod _ _", "4 . . PUNCT _ _ 2 punct _ _"]
    given = "# sent_id = a/1\n# text = We don't.\n" + "".join(row.replace(" ", "\t") + "\n" for row in rows) + "\n"
    written = "".join(ud.documents(conllu.loads(given * 2)))
    assert errors(written) == []
    assert written.count("# text = We don't.\n") == 2


@pytest.mark.parametrize("label", ["A,G1", "A|B", "_ _", "\xa0"])
def test_an_odd_label_still_makes_one_role(label):
    given = f"1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\tgo.01\tV\n2\thome\t_\tADV\t_\t_\t1\tadvmod\t_\t_\t_\t{label}\n"
    (sentence,) = conllu.loads("".join(ud.documents(conllu.loads(given))))
    assert list(sentence.predicates[0].labels) == [1]


def random_tree(random):
    count = random.randint(1, 12)
    order, tokens = random.sample(range(count), count), [None] * count
    for place, index in enumerate(order):
        upos, word = random.choice([*WORDS, *["PUNCT ,"] * 5]).split()
        head = random.choice(order[:place]) if place else ROOT
        tokens[index] = Token(word, word, upos, head=head, deprel=random.choice(RELATIONS.split()))
    return Sentence("", tokens, document="random")


def test_any_tree_is_made_valid_and_a_valid_one_is_left_alone(errors):
    written = "".join(ud.documents(random_tree(Random(seed)) for seed in range(300)))
    assert errors(written) == []
    assert "".join(ud.documents(conllu.loads(written))) == written
