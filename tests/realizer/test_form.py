import random

import pytest

from rolecast.evaluation.say import scramble
from rolecast.formats import penman, treebanks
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


def test_treebank_forms_survive_writing_and_shuffling(shared):
    shuffler = random.Random(0)
    forms = form(shuffler.sample(treebanks.load(shared / "treebanks", "gum-dev"), 120))
    again = [scramble(penman.loads(penman.dumps(one))[0], shuffler)[0] for one in forms]
    assert say(again, n=2) == say(forms, n=2)
