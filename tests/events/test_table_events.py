"""Tables as experimenters keep them: each gives the clean table's result, or a message that names the cause."""

import json
import logging

import numpy as np
import pandas as pd
import pytest

import rolecast
from rolecast import InputError
from rolecast.events import columns
from rolecast.events.vocabulary import UNKNOWN, Vocabulary

ROW = {"agent": "chef", "verb": "cut", "role": "instrument", "filler": "knife"}


def fit(**changes):
    rows = max((len(cell) for cell in changes.values() if isinstance(cell, list)), default=1)
    return rolecast.fit(pd.DataFrame(ROW | changes, index=range(rows)))


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("time", ["512", "1984", "0.61", ""]),
        ("time", [512, 1850]),
        ("time", ["1\u202f850", "\uff15\uff11", "Infinity"]),
        ("Time", ["0,61", "1,2 s", "512ms", "timeout", "NA"]),
        ("time", ["2024-03-01 10:22:11", "00:01:23.5"]),
        ("time", ["T1", "T2"]),
        ("time", ["pre", "post"]),
        ("location", ["left", "Right"]),
        ("location", ["top-left", "bottom", "centre"]),
        ("location", ["(120, 340)", "(88, 12)"]),
        ("location", ["screen_left", "screen_right"]),
        ("location", ["LeftTop", "far right"]),
        ("time", ["512", "too slow", "skipped", "no answer"]),
        ("instrument", ["EEG", "MEG"]),
        ("patient", ["yes", "no"]),
        ("patient", ["patient", "control"]),
        ("subject", ["1", "2"]),
        ("subject", ["Anna", "Ben"]),
    ],
)
def test_records_are_no_participants(header, cells):
    assert set(fit(**{header: cells}).fit) == {fit().fit[0]}


@pytest.mark.parametrize("cells", [["S01", "S02"], ["pp_3"], ["5f3a9c01d2"], ["Participant 3"], ["AB", "J.K."], [7]])
def test_a_subject_column_of_people_is_no_agent(cells):
    assert columns.role_columns(pd.DataFrame({"verb": "cut", "subject": cells})) == {"verb": "verb"}


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("time", ["1984", "2001", "night"]),
        ("time", ["3pm"]),
        ("location", ["centre"]),
        ("object", ["2 loaves"]),
        ("location", ["far field"]),
        ("dobj", ["bread"]),
    ],
)
def test_real_participants_stay(header, cells):
    assert fit().fit[0] not in set(fit(**{header: cells}).fit)


def test_a_column_of_numbers_and_words_is_refused_unless_named():
    frame = pd.DataFrame(ROW | {"time": ["512", "640", "night"]})
    with pytest.raises(InputError, match="'time' has both numbers and words"):
        rolecast.fit(frame)
    assert rolecast.fit(frame, context="agent,time").fit.nunique() == 2


@pytest.mark.parametrize("blank", ["n/a", "N/A", "#N/A", "NaN", "nan", "none", "NULL", "-", "\u2014", "?", "??", "."])
def test_a_placeholder_is_empty(blank):
    with pytest.warns(rolecast.RolecastWarning, match="row 2, row 3: no verb, role or filler"):
        scored = fit(
            agent=[blank, "", "chef", "chef"], filler=["knife"] * 2 + [blank, "knife"], verb=["cut"] * 3 + [blank]
        )
    assert scored.fit[0] == scored.fit[1]
    assert scored.fit[2:].isna().all()


def test_subject_and_object_are_agent_and_patient():
    cells = [["dog", "chase", "cat", "cat", "chase", "dog"]]
    plain, grammatical = (
        rolecast.similar(pd.DataFrame(cells, columns=[f"{name}{n}" for n in "12" for name in names])).similarity[0]
        for names in (("agent", "verb", "patient"), ("Subject_", "verb", "object"))
    )
    assert plain == grammatical < 1
    frame = pd.DataFrame({"subject": ["chef"], "verb": "cut", "object": "bread"})
    assert rolecast.fit(frame, role="patient").fit[0] == fit(role="patient", filler="bread").fit[0]


def test_a_verb_column_picks_an_event_of_its_sentence_and_hides_none_of_it():
    sentences = {"sentence1": ["The chef cut the bread."], "sentence2": "The barber cut the hair."}
    alone = rolecast.similar(pd.DataFrame(sentences)).similarity[0]
    assert rolecast.similar(pd.DataFrame(sentences | {"verb1": "cut", "verb2": "cut"})).similarity[0] == alone < 0.9
    within = sentences | {"sentence1": ["Kim said that the chef cut the bread."], "verb1": "cut"}
    assert rolecast.similar(pd.DataFrame(within)).similarity[0] == alone
    edited = pd.DataFrame(sentences | {"verb1": "bake", "verb2": "bake"})
    with pytest.raises(InputError, match="row 0: the verb 'bake' is not in the sentence of the column 'sentence1'"):
        rolecast.similar(edited)
    assert rolecast.similar(edited, column="none").similarity[0] == 1


def test_a_sentence_that_lacks_its_filler_is_refused():
    frame = pd.DataFrame(ROW | {"sentence": ["The chef cut it with a knife.", "The chef cut it with a spoon."]})
    with pytest.raises(InputError, match=r"row 1: the instrument 'knife' is not in the sentence.*--column none"):
        rolecast.fit(frame)
    assert rolecast.fit(frame, column="none").scored_as.tolist() == ["knife"] * 2
    assert "spoon" in rolecast.fit(frame, column="sentence").scored_as[1]


@pytest.mark.parametrize(
    ("verb", "filler", "sentence"),
    [
        ("cut", "a sharp knife", "The chef's KNIVES were cutting it."),
        ("didn't give up", "child", "They gave the children up."),
        ("lie", "tire", "It lay on the tyres."),
        ("blick", "wug", "She blicked it with two wugs."),
        ("eat", "ice-cream", "She ate it with icecream."),
        ("eat", "teaspoon", "She ate it with a tea spoon."),
        ("cut", "knife", "The chef cut it with a ___."),
        ("cut", "knife", "The chef cut it with a"),
        ("cut", "knife", "17a"),
        ("cut", "knife", "NA"),
    ],
)
def test_a_sentence_agrees_in_any_form(verb, filler, sentence):
    assert fit(verb=verb, filler=filler, sentence=sentence).fit[0] == fit(verb=verb, filler=filler).fit[0]


@pytest.mark.parametrize(
    ("agent", "typed", "patient", "verb"),
    [
        ("man", "saw", "log", "saw"),
        ("carpenter", "saw", "film", "see"),
        ("boy", "saw", "table", "see"),
        ("hen", "lay", "egg", "lay"),
        ("", "found", "company", "found"),
        ("", "found", "wallet", "find"),
        ("lumberjack", "fell", "oak", "fell"),
        ("", "ground", "coffee", "grind"),
        ("", "wound", "soldier", "wound"),
        ("", "to saw", "film", "saw"),
        ("", "has found", "company", "find"),
    ],
)
def test_a_word_that_is_two_verbs_is_taken_as_its_participants_suggest(agent, typed, patient, verb):
    scored = fit(agent=agent, verb=[typed, f"to {verb}"], role="patient", filler=patient)
    assert scored.verb_scored_as.tolist() == [verb] * 2
    assert scored.fit[0] == scored.fit[1]


def test_predict_says_which_verb_it_took(caplog):
    with caplog.at_level(logging.INFO, "rolecast"):
        assert "saw" not in rolecast.predict(verb="saw", patient="film", role="instrument").filler.tolist()
    assert "'saw' is taken as the verb 'see'" in caplog.text


def test_negation_auxiliaries_and_adverbs_leave_the_verb():
    typed = [
        "cut",
        "did not cut",
        "didn't cut",
        "didn\u2019t cut",
        "didnt cut",
        "won't cut",
        "cannot cut",
        "never cuts",
    ]
    scored = fit(verb=[*typed, "is going to cut", "hasn't really been cutting"])
    assert (scored.fit.nunique(), set(scored.verb_scored_as), set(scored.known)) == (1, {"cut"}, {True})
    assert fit(verb=["do the dishes", "reply to", "is not"]).verb_scored_as.tolist() == ["do", "reply", "be"]


def test_british_spellings_get_their_words_score():
    rows = {"role": "patient", "agent": ["neighbour", "neighbor"], "verb": ["analysed", "analyze"]}
    scored = fit(**rows, filler=["tyres", "tire"])
    assert scored.iloc[0, 4:].tolist() == scored.iloc[1, 4:].tolist()
    words = ["tour", "acre", "promise", "martyr", "poet", "hour"]
    assert fit(filler=words).scored_as.tolist() == words


def test_percentile_parts_a_usual_filler_from_a_possible_one():
    knife, spoon, pillow = fit(filler=["knife", "spoon", "pillow"]).percentile
    assert (knife, pillow) == (100, 0)
    assert 10 < spoon < 90


def test_json_lines_with_another_sentence_column(run, tmp_path):
    records = [{"good": "Owls hunt mice.", "bad": "Mice hunt owls.", "id": 7, "tags": ["a"], "p": 0.123456789}]
    (tmp_path / "a.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    assert "Name a column of sentences with --column" in run("fit", tmp_path / "a.jsonl").err
    for command, column, added in [
        ("fit", "Good", "fit"),
        ("embed", "bad", "v0"),
        ("similar", "good,bad", "similarity"),
    ]:
        result = json.loads(run(command, tmp_path / "a.jsonl", "--column", column, "--format", "jsonl").out)
        assert records[0].items() <= result.items()
        assert np.isfinite(result[added])


def test_a_frames_own_index_is_kept():
    scored = rolecast.fit(pd.DataFrame(ROW | {"filler": ["knife", "spoon"]}, index=["a", "a"]))
    assert (scored.index.tolist(), scored.scored_as.tolist()) == (["a", "a"], ["knife", "spoon"])


def test_a_role_column_without_a_number_belongs_to_both_events():
    pair = {"verb1": ["cut"], "verb2": "slice", "subject": "S01"}
    shared, twice = pair | {"object": "bread"}, pair | {"object1": "bread", "object2": "bread"}
    shared, twice, alone = (rolecast.similar(pd.DataFrame(row))["similarity"][0] for row in (shared, twice, pair))
    assert shared == twice != alone


PAIR = {"verb1": ["cut"], "verb2": "slice", "rt1": 512, "rt2": 498, "subject": "S01"}


@pytest.mark.parametrize(
    "others",
    [
        {"noun1": "chef", "noun2": "barber"},
        {"who1": "chef", "who2": "barber"},
        {"noun": "bread"},
        {"agent_a": "chef", "agent_b": "barber"},
        {"agnet1": "chef", "agnet2": "barber", "patient": "bread"},
        {"NP_1": "chef", "NP_2": "barber", "patient1": "bread", "patient2": "bread"},
    ],
)
def test_participants_that_similar_cannot_place_are_refused(others):
    frame = pd.DataFrame(PAIR | others)
    with pytest.raises(InputError, match=f"no role is known for '{next(iter(others))}'"):
        rolecast.similar(frame)
    assert 0 < rolecast.similar(frame, column="none").similarity[0] < 1


def test_other_columns_are_no_obstacle():
    others = {"agent1": "chef", "agent2": "barber", "type1": "literal", "type2": "figurative", "n": 12, "note": "new"}
    assert rolecast.similar(pd.DataFrame(PAIR | others)).similarity.notna().all()
    with pytest.raises(InputError, match="no role is known for 'noun'"):
        rolecast.embed(pd.DataFrame({"verb": ["cut"], "noun": "bread"}))


@pytest.mark.filterwarnings("ignore:took unknown words")
def test_events_that_the_model_cannot_tell_apart_get_no_similarity():
    rows = {"verb1": ["blorf", "cut", "cut"], "verb2": ["snarf", "cut", "eat"], "agent1": "qzxwv", "agent2": "vwxzq"}
    with pytest.warns(rolecast.RolecastWarning, match="row 0: the verb is unknown|row 1: the events differ only in"):
        assert rolecast.similar(pd.DataFrame(rows)).similarity.isna().tolist() == [True, True, False]


NAMES = ["Anna", "Anna", "Ben Okafor", "Ben Okafor"]
TRIALS = {"subject": NAMES, "verb": ["cut", "stir"] * 2}


@pytest.mark.parametrize(
    ("others", "is_agent"),
    [
        ({"role": "instrument", "filler": "knife", "RT (ms)": 512}, False),
        ({"subject": ["priya", "priya", "kwame", "kwame"], "mean_rating": 5}, False),
        ({"object": "soup", "sentence": "The chef cut and stirred the soup."}, False),
        ({"rt": 512, "sentence": [f"{name} cut and stirred it." for name in NAMES]}, True),
        ({"object": "soup"}, True),
        ({}, True),
        ({"subject": ["Chef", "Chef", "Children", "She"], "rt": 512}, True),
    ],
)
def test_names_are_agents_unless_the_table_shows_that_they_took_part(others, is_agent):
    assert ("agent" in columns.role_columns(pd.DataFrame(TRIALS | others))) == is_agent


@pytest.mark.parametrize("others", [{"role": "instrument", "filler": "knife"}, {"object": "soup", "rating": 5}])
def test_names_that_could_be_either_are_refused(others):
    with pytest.raises(InputError, match=r"'subject' has people's names.*rename it 'agent'"):
        columns.role_columns(pd.DataFrame(TRIALS | others))


@pytest.mark.parametrize(("header", "stray"), [("agent", "-99"), ("location", "0"), ("time", "512")])
def test_a_stray_number_among_words_is_refused(header, stray):
    with pytest.raises(InputError, match=f"'{header}' has both numbers and words"):
        fit(**{header: ["cook", "kitchen", "night", stray]})


@pytest.mark.parametrize(
    "verb",
    ["cut-v", "cut.01", "cut.v.01", "cut_VBD", "did n't cut", "wo n't cut", "didn`t cut", "no longer cuts", "'ll cut"],
)
def test_a_corpus_s_marks_on_a_word_are_dropped(verb):
    assert set(fit(verb=verb, filler=["knife-n", "knives/NNS", "knife_NOUN"]).fit) == {fit().fit[0]}


def test_a_likeness_of_spelling_is_no_likeness_of_meaning():
    words = ["leaf", "blower", "flop", "brag", "cook", "cut", "wrap", "relieve", "clog", UNKNOWN]
    vocabulary = Vocabulary(words, 3, list(range(3, 9)), {}, {}, ["braise"], np.array([[3]]))
    verbs = ["braised", "julienned", "rewrap", "recieve", "declog"]
    assert [words[vocabulary.typed(verb, True).ids[0]] for verb in verbs] == ["cook", "cut", "wrap", UNKNOWN, UNKNOWN]
    assert vocabulary.lemma("braise", True) == vocabulary.typed("braises", True)
    assert [words[vocabulary.typed(noun, False).ids[0]] for noun in ("florp", "leafblower")] == [UNKNOWN, "blower"]
    with pytest.raises(InputError, match="'car' is not in the sentence"):
        fit(filler="car", sentence="The chef cut it with care.")


def test_embed_puts_a_filler_in_its_role():
    as_filler, as_column = ROW, {"agent": "chef", "verb": "cut", "instrument": "knife"}
    first, second = (rolecast.embed(pd.DataFrame([row])).loc[0, "v0":] for row in (as_filler, as_column))
    assert first.tolist() == second.tolist()


def test_predict_lists_nothing_for_an_unknown_verb():
    with pytest.raises(InputError, match="'qzxwv' is unknown, so there is nothing to go by"):
        rolecast.predict(verb="qzxwv", agent="chef", role="patient")
