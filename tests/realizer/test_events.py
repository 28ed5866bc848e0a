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
    assert list(result.columns[3:]) == ["text", "tokens", "score_2", "alternatives", "fallback", "faithful"]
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
        ({"ARG0": "cook"}, "both the agent"),
        ({"agent": "", "voice": "active"}, "row 2: the active voice needs an agent"),
        ({"fronted": "instrument"}, "must name one of the row's roles"),
        ({"dative_order": "backwards"}, "unknown value"),
    ],
)
def test_bad_rows(changes, message):
    with pytest.raises(InputError, match=message):
        say(pd.DataFrame([CUT, CUT | changes]))


def said(**row):
    return say(pd.DataFrame([row]))["text"][0]


@pytest.mark.parametrize(
    ("agent", "verb"),
    [
        *((name, "sing") for name in ("The Beatles", "The Rolling Stones", "The Italians", "the Smiths", "Children")),
        *((names, "sing") for names in ("Ana, Ravi, and Lee", "Ana, Ravi and Lee", "Mr. Cole and Mrs. Cole", "Dogs")),
        *(
            (nouns, "sing")
            for nouns in ("my sister and her friend", "the sisters-in-law", "twenty-one boys", "my cat and dog")
        ),
        *(
            (one, "sings")
            for one in ("James", "Bill Gates", "the United States", "the black and white cat", "Mr. Banks")
        ),
        *((one, "sings") for one in ("the owner of the cat and dog", "the Duchess", "the mother of twins", "Texas")),
    ],
)
def test_agreement(agent, verb):
    assert said(agent=agent, verb="sing") == f"{agent[0].upper()}{agent[1:]} {verb}."


@pytest.mark.parametrize(
    "verb",
    "did not cut|will cut|was cutting|never cut|has been cutting|had never cut|must not cut|would have cut|cannot cut|"
    "quickly cut|lied about|travelled to|hanged|blicked|wants to cut|has|had|is not|has got|found|saw|lit".split("|"),
)
def test_a_verb_is_said_as_it_was_typed(verb):
    expected = verb.replace("never cut", "never cuts").replace("had never cuts", verb).replace("ly cut", "ly cuts")
    assert said(agent="chef", verb=verb, patient="bread") == f"The chef {expected} the bread."


@pytest.mark.parametrize(
    ("row", "sentence"),
    [
        ({"verb": "didn’t cut"}, "The chef did not cut the bread."),
        ({"verb": "was cut"}, "The bread was cut by the chef."),
        ({"agent": "CHEF", "verb": "CUT", "patient": "BREAD"}, "The chef cuts the bread."),
        ({"agent": "Mary", "verb": "Cut", "patient": "Bread"}, "Mary cuts the bread."),
        *(({"patient": empty}, "The chef cuts.") for empty in ("N/A", "-", "?", "NaN")),
        ({"polarity": "-", "tense": "n/a"}, "The chef does not cut the bread."),
        *(
            ({"verb": verb, "tense": "present"}, f"The chef {verb}s the bread.")
            for verb in "lay bore wound saw fell".split()
        ),
        ({"verb": "lay"}, "The chef lays the bread."),
        ({"verb": "wound", "tense": "past"}, "The chef wounded the bread."),
        ({"verb": "lied", "patient": ""}, "The chef lied."),
        ({"patient": "2.5 pounds"}, "The chef cuts 2.5 pounds."),
        ({"agent": "she", "verb": "was born", "patient": ""}, "She was born."),
        ({"verb": "seem", "patient": "happy"}, "The chef seems happy."),
        ({"verb": "lie", "patient": "", "recipient": "me", "tense": "past"}, "The chef lied to me."),
        *(({"agent": many}, f"{many} cut the bread.") for many in ("CEOs", "The French", "10% of voters")),
        ({"patient": "$5"}, "The chef cuts $5."),
        ({"location": "kitchen", "fronted": "location"}, "In the kitchen, the chef cuts the bread."),
        ({"fronted": "patient"}, "The bread, the chef cuts."),
        ({"clefted": "agent", "tense": "past"}, "It was the chef who cut the bread."),
        ({"clefted": "patient"}, "It is the bread that the chef cuts."),
        ({"instrument": "a knife", "clefted": "instrument"}, "It is with a knife that the chef cuts the bread."),
        ({"polarity": "negative", "contracted": "yes"}, "The chef doesn't cut the bread."),
        ({"agent": "we", "tense": "future", "contracted": True}, "We'll cut the bread."),
        ({"agent": "Mary", "mood": "tag"}, "Mary cuts the bread, doesn't she?"),
        ({"instrument": "what", "mood": "question"}, "What does the chef cut the bread with?"),
        ({"instrument": "what", "mood": "question", "stranded": "no"}, "With what does the chef cut the bread?"),
        ({"verb": "give", "recipient": "boy", "dative_order": "double"}, "The chef gives the boy the bread."),
        (
            {"verb": "offer", "recipient": "boy", "dative_order": "prepositional"},
            "The chef offers the bread to the boy.",
        ),
        ({"verb": "pick up", "particle_place": "split"}, "The chef picks the bread up."),
        ({"verb": "pick up", "particle_place": "joined", "time": "noon"}, "The chef picks up the bread at noon."),
    ],
)
def test_cells_and_wordings(row, sentence):
    assert said(**{"agent": "chef", "verb": "cut", "patient": "bread"} | row) == sentence


def test_records_of_an_experiment_are_no_participants():
    assert said(subject=7, agent="chef", verb="cut", time=512, location="left") == "The chef cuts."


def test_a_row_keeps_its_best_sentence_when_more_are_asked_for():
    frame = pd.DataFrame([CUT | {"location": "kitchen"}])
    one, more = say(frame).iloc[0], say(frame, n=5, explain=True).iloc[0]
    assert (one["text"], one["score"]) == (more["text"], more["score"])
    assert "In the kitchen, the chef cut the onion." in [other["text"] for other in more["alternatives"]]
    assert all(other["score"] < one["score"] for other in more["alternatives"])


@pytest.mark.parametrize(
    ("locale", "sentence"),
    [
        (None, "The chef bought 1234567.50 pounds on 2024-03-05."),
        ("en_US", "The chef bought 1,234,567.50 pounds on March 5, 2024."),
        ("en-IN", "The chef bought 12,34,567.50 pounds on 5 March 2024."),
    ],
)
def test_a_locale(locale, sentence):
    frame = pd.DataFrame([CUT | {"verb": "buy", "patient": "1234567.50 pounds", "time": "2024-03-05"}])
    assert say(frame, locale=locale)["text"][0] == sentence


@pytest.mark.parametrize(
    "verb", "sauteed flambeed julienned photoshopped emceed OK'd dreamt snuck rewound gaslit".split()
)
def test_a_typed_past_stays_past_though_the_lexicon_lacks_it(verb):
    assert say(pd.DataFrame([{"agent": "he", "verb": verb, "patient": "it"}]))["text"][0] == f"He {verb} it."


def test_such_a_past_can_be_negated_or_passive():
    rows = [{"verb": "photoshopped", "polarity": "negative"}, {"verb": "was sauteed", "polarity": ""}]
    said = say(pd.DataFrame(rows).assign(agent="he", patient="it"))
    assert list(said["text"]) == ["He did not photoshop it.", "It was sauteed by him."]
