import pandas as pd
import pytest

from rolecast.core.errors import InputError
from rolecast.realizer.api import say

CUT = {"agent": "chef", "verb": "cut", "patient": "onion", "tense": "past"}


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({}, "The chef cut the onion."),
        ({"tense": None}, "The chef cuts the onion."),
        ({"tense": " Future ", "polarity": "negative"}, "The chef will not cut the onion."),
        ({"aspect": "perfect progressive", "mood": "question"}, "Had the chef been cutting the onion?"),
        ({"modal": "must", "tense": ""}, "The chef must cut the onion."),
        ({"instrument": "a knife", "location": "kitchen"}, "The chef cut the onion with a knife in the kitchen."),
        (
            {"voice": "passive", "patient": "onions", "instrument": "knife", "time": "monday"},
            "The onions were cut by the chef with the knife on Monday.",
        ),
        ({"agent": "NA"}, "The onion was cut."),
        ({"agent": "she", "patient": "they", "time": "last week"}, "She cut them last week."),
        ({"agent": "Children", "verb": "eat", "patient": "a cup of soup"}, "Children ate a cup of soup."),
        ({"agent": "my two sisters", "verb": "like", "tense": "present"}, "My two sisters like the onion."),
        ({"agent": "cat and dog", "verb": "like", "tense": "present"}, "The cat and the dog like the onion."),
        ({"verb": "ate", "tense": "", "location": "under the table"}, "The chef ate the onion under the table."),
        ({"verb": "give", "recipient": "Mary", "time": "noon"}, "The chef gave the onion to Mary at noon."),
        ({"verb": "give", "recipient": "Mary", "voice": "passive"}, "The onion was given to Mary by the chef."),
        ({"verb": "tell", "patient": "a story", "recipient": "child"}, "The chef told the child a story."),
        ({"verb": "pick up", "patient": "it", "time": "1999"}, "The chef picked it up in 1999."),
        ({"verb": "to saw"}, "The chef sawed the onion."),
        ({"manner": "careful", "voice": "passive"}, "The onion was carefully cut by the chef."),
        ({"verb": "be", "patient": "happy", "time": "morning"}, "The chef was happy in the morning."),
        ({"patient": '"the thing, raw"'}, "The chef cut the thing, raw."),
        (
            {"matrix_agent": "boy", "matrix_verb": "think", "that": "yes"},
            "The boy thought that the chef cut the onion.",
        ),
        ({"matrix_agent": "boy", "matrix_verb": "think", "that": 0}, "The boy thought the chef cut the onion."),
    ],
)
def test_a_row(changes, sentence):
    assert say(pd.DataFrame([CUT | changes]))["text"].tolist() == [sentence]


def test_a_manner_becomes_an_adverb():
    assert "carefully" in say(pd.DataFrame([CUT | {"manner": "careful"}]))["tokens"][0]


def test_the_table_comes_back_unchanged_with_new_columns():
    frame = pd.DataFrame({"ARG0": ["dog", "cat"], " Verb": ["bark", "purr"], "score": [7, 1]}, index=["b", "a"])
    result = say(frame)
    assert result[frame.columns].equals(frame)
    assert list(result.columns[3:]) == ["text", "tokens", "score_2", "alternatives", "fallback"]
    assert result["text"].tolist() == ["The dog barks.", "The cat purrs."]
    assert say(frame[:0]).empty


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"verb": " "}, "row 2: the verb is empty"),
        ({"tense": "pasr"}, "row 2: unknown value 'pasr' of :tense; did you mean past"),
        ({"voice": "passive", "patient": ""}, "a passive needs a patient"),
        ({"matrix_verb": "say"}, "go together"),
        ({"that": "perhaps"}, "must be auto"),
        ({"ARG0": "cook"}, "two columns give the agent"),
    ],
)
def test_bad_rows(changes, message):
    with pytest.raises(InputError, match=message):
        say(pd.DataFrame([CUT, CUT | changes]))
