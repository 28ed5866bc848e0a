import json
import re

import pandas as pd
import pytest

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.designer.api import stimuli
from rolecast.designer.balance import balance
from rolecast.designer.nouns import Lexicon
from rolecast.events.api import fit
from rolecast.formats import tables

pytestmark = pytest.mark.filterwarnings("ignore:the conditions differ", "ignore:little evidence")

VERBS = "cut paint clean open break wash".split()


def words(sentence):
    return re.findall(r"\w+", sentence.lower())


def items_of(table):
    return [list(own.itertuples()) for _, own in table.groupby("item")]


def test_what_is_done_to_an_animal_is_not_done_to_a_person():
    table = stimuli("milk slaughter skin mount shear breed".split(), "patient")
    assert {Lexicon.load().nouns[word].kind for word in table["filler"]} == {"animal"}


@pytest.mark.parametrize("role", ["agent", "patient", "instrument", "location", "time"])
def test_conditions_differ_in_fit_and_in_one_matched_word(role):
    table = stimuli(VERBS, role, 4)
    assert list(table.columns[:7]) == ["item", "condition", "verb", "role", "filler", "sentence", "fit"]
    assert table["filler"].nunique() == len(table) == 8
    for typical, atypical in items_of(table):
        assert typical.fit > atypical.fit
        assert typical.animacy == atypical.animacy
        swapped = [atypical.filler if word == typical.filler else word for word in words(typical.sentence)]
        assert swapped == words(atypical.sentence)
    differences = balance(table).dropna(subset="difference").set_index("measure")["difference"]
    assert differences[["frequency", "length"]].abs().max() < 1
    assert fit(table.drop(columns="fit"))["fit"].tolist() == pytest.approx(table["fit"].tolist(), abs=0.002)


def test_reversal_swaps_two_people():
    table = stimuli(["arrest", "teach", "treat", "punish"], design="reversal")
    assert table["fit"][::2].mean() > table["fit"][1::2].mean()
    for canonical, reversed_ in items_of(table):
        assert (canonical.agent, canonical.filler) == (reversed_.filler, reversed_.agent)
        assert sorted(words(canonical.sentence)) == sorted(words(reversed_.sentence))


def test_crossed_gives_each_filler_to_both_agents():
    table = stimuli(["check", "carry", "use"], design="crossed")
    assert table["fit"][::2].mean() > table["fit"][1::2].mean()
    for a, not_a, b, not_b in items_of(table):
        assert (a.filler, b.filler, a.agent, b.agent) == (not_a.filler, not_b.filler, not_b.agent, not_a.agent)


def test_voice():
    pinned = pd.DataFrame({"Verb": ["wrote"], "agent": ["the poet"], "patient": ["letter"]})
    assert stimuli(pinned, design="voice")["sentence"].tolist() == [
        "The poet wrote the letter.",
        "The letter was written by the poet.",
    ]


def test_that_is_the_only_difference():
    with pytest.warns(RolecastWarning, match="cut .seldom takes a clause"):
        table = stimuli(["know", "admit", "cut"], design="that")
    assert table["verb"].tolist() == ["know", "know", "admit", "admit"]
    for marked, bare in items_of(table):
        assert marked.sentence.replace(" that ", " ") == bare.sentence != marked.sentence


def test_a_verb_without_an_object_gets_none():
    for sentence in stimuli(["sleep", "arrive"], "location")["sentence"]:
        assert re.fullmatch(r"The \w+ (slept|arrived) (in|on|at) the \w+\.", sentence)


def test_seeds_pins_and_exclusions():
    first = stimuli(VERBS, "instrument")
    assert first.equals(stimuli(VERBS, "instrument"))
    assert not first.equals(stimuli(VERBS, "instrument", seed=1))
    assert not set(first["filler"]) & set(stimuli(VERBS, "instrument", exclude=first["filler"].str.title())["filler"])
    pinned = pd.DataFrame({"verb": ["slice", "cut"], "instrument": [None, "knife"], "atypical": ["", "zorblet"]})
    table = stimuli(pinned, "instrument")
    assert table["filler"].tolist()[2:] == ["knife", "zorblet"]
    assert "knife" not in table["filler"].tolist()[:2]


def test_matching_on_a_users_norms():
    nouns = [word for word in Lexicon.load().nouns if word < "t"]
    table = stimuli(VERBS, match=pd.DataFrame({"Word": nouns, "First letter": [f"{ord(word[0])},0" for word in nouns]}))
    assert table["norm_first_letter"].tolist() == [ord(word[0]) for word in table["filler"]]
    assert abs(balance(table).set_index("measure")["difference"]["norm_first_letter"].iloc[1]) < 0.3


def test_no_name_pronoun_or_slur_can_be_chosen():
    usable = {word for word, noun in Lexicon.load().nouns.items() if noun.usable}
    assert usable >= {"knife", "kitchen", "doctor"}
    assert not usable & {"john", "london", "she", "someone", "ing", "idiot", "negro", "bastard", "whore", "slave"}


@pytest.mark.parametrize(
    ("verbs", "options", "message"),
    [
        (VERBS, {"design": "square"}, "use typicality, reversal"),
        (VERBS, {"role": "manner"}, "no manner target"),
        (VERBS, {"items": 301}, "1 to 300 items"),
        (["sleep", "qzqzq"], {}, "sleep .seldom takes an object., qzqzq .unknown"),
        ([], {}, "the list is empty"),
        (VERBS, {"match": pd.DataFrame({"word": ["knife"]})}, "columns of numbers"),
    ],
)
def test_refusals(verbs, options, message):
    with pytest.raises(InputError, match=message):
        stimuli(verbs, **options)


def test_the_command_writes_latin_square_lists(run, tmp_path):
    (tmp_path / "verbs.txt").write_text("check\ncarry\nwash\nbuild\n")
    command = ["stimuli", "--verbs", tmp_path / "verbs.txt", "--design", "crossed", "--lists", tmp_path / "lists"]
    result = run(*command, "--balance", tmp_path / "balance.csv", "--plot", tmp_path / "balance.svg")
    assert result.code == 0 and "mean frequency" in result.err
    every = tables.load(tmp_path / "lists" / "lists.csv")
    assert sorted(every["sentence"]) == sorted(tables.loads(result.out.encode())["sentence"])
    for group in "ABCD":
        own = tables.load(tmp_path / "lists" / f"list_{group}.csv")
        assert own["item"].nunique() == own["condition"].nunique() == len(own) == 4
        trials = json.loads((tmp_path / "lists" / f"list_{group}.json").read_text())
        assert [trial["sentence"] for trial in trials] == own["sentence"].tolist()
    assert "mean" in tables.load(tmp_path / "balance.csv", expect=["measure"]).columns
    assert run(*command, "-o", tmp_path / "verbs.txt").code == 2
    assert run(*command).out == result.out
    assert tables.load(tmp_path / "lists" / "lists.csv").equals(every)


def test_both_events_of_a_crossed_item_can_be_pinned():
    pins = {"verb": "check", "agent": "editor", "patient": "spelling", "agent2": "mechanic", "patient2": "brakes"}
    assert stimuli(pd.DataFrame([pins]), design="crossed")["sentence"].tolist() == [
        "The editor checked the spelling.",
        "The mechanic checked the spelling.",
        "The mechanic checked the brakes.",
        "The editor checked the brakes.",
    ]


def test_a_verb_that_looks_like_another_verbs_past_is_scored_as_itself():
    table = stimuli(["saw"], "patient", 1)
    assert all(" sawed " in sentence for sentence in table["sentence"])
    assert fit(table.drop(columns="fit").assign(verb="to saw"))["fit"].tolist() == pytest.approx(
        table["fit"], abs=0.002
    )


def test_no_two_words_of_an_item_share_a_stem():
    for sentence in stimuli(["teach", "dance", "hunt", "sculpt"], "agent")["sentence"]:
        stems = [word[:4] for word in words(sentence) if word != "the"]
        assert len(set(stems)) == len(stems), sentence


def test_a_verb_without_a_likely_instrument_is_flagged_or_dropped():
    with pytest.warns(RolecastWarning, match="know .seldom has an instrument"):
        stimuli(["cut", "know"], "instrument")
    assert set(stimuli(["admire", "cut", "owe", "write"], "instrument", 2)["verb"]) == {"cut", "write"}


def test_a_stem_counts_inside_a_word_too():
    assert "prison" not in stimuli(["imprison"], "location")["filler"].tolist()
    assert "paintbrush" not in stimuli(["brush", "paint"], "instrument")["filler"].tolist()


def test_a_verb_about_what_is_to_come_reports_no_past_event():
    promised, demanded, knew = stimuli(["promise", "demand", "know"], design="that")["sentence"][::2]
    assert " would " in promised
    assert " should " in demanded
    assert not re.search(" (would|should) ", knew)


def test_the_other_words_follow_a_pinned_one():
    table = stimuli(pd.DataFrame({"verb": "cut", "patient": ["hair", "tree", "steak"]}), "instrument")
    hair, tree, steak = table["filler"][::2]
    assert hair in ("scissors", "clipper", "razor")
    assert tree in ("saw", "axe", "chainsaw")
    assert steak == "knife"


def test_a_frame_that_the_corpus_seldom_has_counts_if_the_typical_events_have_it():
    assert re.fullmatch(r"The \w+ sailed the \w+\.", stimuli(["sail"], "patient")["sentence"][0])
    assert re.fullmatch(r"The \w+ passed the \w+ to the \w+\.", stimuli(["pass"], "recipient")["sentence"][0])
