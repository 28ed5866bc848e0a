# ruff: noqa: E501
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecast.evaluation.say import scramble
from rolecast.formats import conllu, penman, treebanks
from rolecast.realizer.api import form, say


@pytest.mark.parametrize(
    "sentence",
    [
        "The baker has been upset by the dog.",
        "She wants to buy a new bike.",
        "There are three cats in the garden.",
        "What did the children see?",
        "Do not close the door.",
        "We met the man whose car was stolen.",
        "My sister's friends will sing and dance.",
        "He gave the students a well-known book.",
        "It is easy to learn French.",
        "The New York Times was not impressed!",
        "He left without saying goodbye.",
        "The soup was hot and salty.",
        "He had been dead at least forty-eight hours.",
        "There are going to be great brewers.",
        "This is the first such discovery.",
        "It was John who broke the window.",
        "It was in Paris that we met.",
        "She insisted that he leave.",
        "He lied to me.",
        "They took the name of their Portuguese sponsors.",
        'The plank is 5" wide.',
        "She writes C++ and C#.",
        "You like tea, don't you?",
        "If I were you, I would leave.",
        "Never have I seen such a mess.",
        "Here comes the bus.",
        "What might the reasoning be behind this?",
        "John sold a man the car.",
        "We use and/or in #tags.",
        "You had better go.",
        "It was the spirit of a people.",
        "She stayed for a few days.",
        "He was born in Newark and grew up in Paterson.",
        "Holding a knife, the man followed the boy.",
        "My brother, a doctor, lives here.",
        "Mary left, and so did John.",
        "I do like it.",
        "He got fired.",
        "Who did you give the book to?",
        "Where are you from?",
        "She spoke right after the talk.",
        "You had better not tell her.",
        "The bigger the dog, the louder the bark.",
        "The stem provides a means to hold it.",
        "She married six months after his death.",
        "The only town is a port.",
        "She left with her hat in her hand.",
        "Did you hear what he said?",
        "He cannot explain why.",
        "It is not clear how they met.",
        "To leave now would be rude.",
        "He modelled his speech on that of the king.",
        "I resent his buying the house.",
        "The more you eat, the fatter you get.",
        "The harder she works, the more she earns.",
        "We passed the casino, where the stakes are low and the drinks are free.",
        "You may have APS and another disorder.",
        "He need not apply.",
        pytest.param("He need not go.", marks=pytest.mark.xfail(reason="the reader hangs the subject on 'need'")),
        "Want some tea?",
        "It fell to -5 degrees.",
        "Is it not customary to sign?",
        "When sweat mixes with bacteria, it can cause a smell.",
    ],
)
def test_a_sentence_comes_back(sentence):
    assert [result.text for result in say(penman.dumps(form(sentence)[0]))] == [sentence]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("He said that the dog had left.", "He said the dog had left."),
        ("Yesterday, she didn't call him.", "She did not call him yesterday."),
        ("She picked up the book.", "She picked the book up."),
        ("If it rains, we will stay.", "We'll stay if it rains"),
        ("I like the book that she wrote.", "I like the book which she wrote."),
    ],
)
def test_a_form_keeps_no_trace_of_order_or_function_words(one, other):
    assert penman.dumps(form(one)[0]) == penman.dumps(form(other)[0])


@pytest.mark.parametrize(
    ("short", "full"),
    [
        ("She's lost her keys.", "She has lost her keys."),
        ("It's stopped raining.", "It has stopped raining."),
        ("Where'd you buy it?", "Where did you buy it?"),
        ("I'd better go now.", "I had better go now."),
        ("He didn´t pay the bill.", "He did not pay the bill."),
    ],
)
def test_a_contraction_comes_back_in_full(short, full):
    assert say(form(short))[0].text == full


def tree(rows):
    """A sentence from "form/lemma/tag/head/relation" for each word."""
    cells = [row.split("/") for row in rows.split()]
    lines = [
        f"{n}\t{w}\t{lemma}\tX\t{tag}\t_\t{head}\t{rel}\t_\t_\n"
        for n, (w, lemma, tag, head, rel) in enumerate(cells, 1)
    ]
    return list(conllu.load([*lines, "\n"], "tree"))


@pytest.mark.parametrize(
    ("rows", "sentence"),
    [
        (
            "John/John/NNP/2/nsubj sold/sell/VBD/0/root a/a/DT/4/det man/man/NN/2/iobj the/the/DT/6/det car/car/NN/2/obj",
            "John sold a man the car.",
        ),
        (
            "It/it/PRP/5/nsubj:outer is/be/VBZ/5/cop n't/not/RB/5/advmod about/about/IN/5/mark winning/win/VBG/0/root",
            "It is not about winning.",
        ),
        (
            "Ann/Ann/NNP/2/nsubj ate/eat/VBD/0/root figs/fig/NNS/2/obj and/and/CC/5/cc Bo/Bo/NNP/2/conj nuts/nut/NNS/5/orphan",
            "Ann ate figs and Bo nuts.",
        ),
        (
            "Boys/boy/NNS/4/nsubj given/give/VBN/1/acl books/book/NNS/2/obj read/read/VBP/0/root",
            "Boys given books read.",
        ),
        ("Sadly/sadly/RB/3/advmod she/she/PRP/3/nsubj sang/sing/VBD/0/root", "Sadly she sang."),
        ("The/the/DT/2/det couple/couple/NN/3/nsubj flee/flee/VBP/0/root", "The couple flee."),
    ],
)
def test_a_right_tree_comes_back(rows, sentence):
    (result,) = say(form(tree(rows)))
    assert result.text.replace(",", "") == sentence


def test_a_misread_sentence_is_marked_and_comes_back_flagged():
    (wrong,) = form(tree("five/five/CD/4/nsubj of/of/IN/1/case those/that/DT/4/obj involved/involve/VBD/0/root"))
    assert ("doubtful", "+") in wrong.nodes[wrong.top].features
    assert not say(penman.dumps(wrong))[0].faithful
    assert say(form("Five of the men left."))[0].faithful


def test_modifiers_that_would_be_misordered_keep_their_places():
    rows = "We/we/PRP/2/nsubj saw/see/VBD/0/root wooden/wooden/JJ/5/amod big/big/JJ/5/amod boxes/box/NNS/2/obj"
    assert say(form(tree(rows)))[0].text == "We saw wooden big boxes."


@pytest.mark.parametrize(
    ("rows", "sentence"),
    [
        (  # "in" is taken for a particle
            "He/he/PRP/2/nsubj tried/try/VBD/0/root in/in/RP/2/compound:prt vain/vain/JJ/2/obl to/to/TO/6/mark stop/stop/VB/2/xcomp",
            "He tried in vain to stop.",
        ),
        (  # branches cross
            "Ann/Ann/NNP/2/nsubj sat/sit/VBD/0/root with/with/IN/6/mark tea/tea/NN/2/obl in/in/IN/6/case hand/hand/NN/2/obl",
            "Ann sat with tea in hand.",
        ),
        (  # a wrong lemma
            "We/we/PRP/2/nsubj saw/see/VBD/0/root striped/strip/VBN/4/amod cats/cat/NNS/2/obj",
            "We saw striped cats.",
        ),
    ],
)
def test_a_sentence_survives_a_wrong_tree(rows, sentence):
    (result,) = say(penman.dumps(form(tree(rows))[0]))
    assert result.text == sentence


@settings(max_examples=40, deadline=None)
@given(st.randoms(use_true_random=False))
def test_any_tree_gives_its_words_back_or_is_marked(shuffler):
    cells = [
        row.split("/") for row in "dogs/dog/NNS chase/chase/VBP old/old/JJ cats/cat/NNS in/in/IN town/town/NN".split()
    ]
    order = shuffler.sample(range(len(cells)), len(cells))
    for number, index in enumerate(order):
        relation = shuffler.choice("nsubj obj obl amod case conj advcl acl:relcl compound mark".split())
        cells[index] += [str(shuffler.choice(order[:number]) + 1), relation] if number else ["0", "root"]
    (made,) = form(tree(" ".join(map("/".join, cells))))
    said = {token.lower() for token in say(made)[0].tokens}
    assert said >= {word for word, *_ in cells} or ("doubtful", "+") in made.nodes[made.top].features


def test_treebank_forms_survive_writing_and_shuffling(shared):
    shuffler = random.Random(0)
    forms = form(shuffler.sample(treebanks.load(shared / "treebanks", "gum-dev"), 50))
    again = [scramble(penman.loads(penman.dumps(one))[0], shuffler)[0] for one in forms]
    assert say(again, n=2) == say(forms, n=2)
