import json
import re

import numpy as np
import pandas as pd
import pytest

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.designer import alternatives, associations, data, written
from rolecast.designer.api import stimuli
from rolecast.designer.balance import balance
from rolecast.designer.nouns import Lexicon
from rolecast.designer.pool import Pool, everyday_nouns, share_a_stem
from rolecast.designer.scoring import Scorer
from rolecast.designer.suitability import is_unfit
from rolecast.english.sensitive import DISTRESSING_NOUNS
from rolecast.events import typical as typical_tables
from rolecast.events.api import fit
from rolecast.formats import tables
from rolecast.rating import rate

pytestmark = pytest.mark.filterwarnings("ignore:dropped", "ignore:the plausibility isn't")

VERBS = "cut paint sweep stir dig wipe".split()


def words(sentence):
    return re.findall(r"\w+", sentence.lower())


def items_of(table):
    return [list(own.itertuples()) for _, own in table.groupby("item")]


def test_what_is_done_to_an_animal_is_not_done_to_a_person():
    table = stimuli(pd.DataFrame({"verb": ["milk", "shear", "saddle"], "patient": ["cow", "sheep", "horse"]}))
    assert {everyday_nouns()[word].kind for word in table["filler"]} == {"animal"}


@pytest.mark.parametrize("role", ["agent", "patient", "instrument", "location", "time"])
def test_conditions_differ_in_plausibility_and_in_one_matched_word(role):
    table = stimuli(VERBS, role, 3)
    assert list(table.columns[:7]) == ["item", "condition", "verb", "role", "filler", "sentence", "fit"]
    assert table["filler"].nunique() == len(table) == 6
    for typical, atypical in items_of(table):
        assert typical.plausibility >= 6 and 3.5 <= atypical.plausibility <= 5
        assert typical.animacy == atypical.animacy
        swapped = [atypical.filler if word == typical.filler else word for word in words(typical.sentence)]
        assert swapped == words(atypical.sentence)
    means = table.groupby("condition")[["fit", "frequency", "length"]].mean()
    gaps = means.loc["typical"] - means.loc["atypical"]
    assert gaps["fit"] > 0 and abs(gaps["frequency"]) < 0.7 and abs(gaps["length"]) <= 2
    assert fit(table.drop(columns="fit"))["fit"].tolist() == pytest.approx(table["fit"].tolist(), abs=0.002)


def test_graded_levels_hold_for_the_whole_sentence():
    steps = []
    table = stimuli(
        "sharpen fold pour wear", items=3, design="graded", spillover=True, progress=lambda *a: steps.append(a)
    )
    assert table["plausibility"].tolist() == rate(table[["sentence"]])["plausibility"].tolist()
    for typical, possible, anomalous in items_of(table):
        assert (typical.condition, possible.condition, anomalous.condition) == ("typical", "possible", "anomalous")
        assert typical.plausibility >= 6 and 3.5 <= possible.plausibility <= 5 and anomalous.plausibility <= 2.5
    assert steps[-1] == (3, 3)


def test_what_is_impossible_is_never_called_atypical():
    pool = Pool(None)
    for verb, typical, unlikely, impossible in [
        ("sharpen", "knife", "spoon", "movie"),
        ("fold", "towel", "map", "piano"),
    ]:
        possible = alternatives.possible(pool, {"verb": verb, "patient": typical}, "patient")
        assert possible[pool.index[unlikely]] and not possible[pool.index[impossible]]


def test_the_tables_of_contrasts_name_only_nouns_that_can_be_chosen():
    known = everyday_nouns().keys() | Pool(None).index.keys()
    for row in data.rows("contrasts"):
        named = f"{row['possible']} {row['anomalous']} {row['when'] * (row['role'] in ('instrument', 'location'))}"
        for entry in named.split():
            assert set() < alternatives.nouns_of(entry) <= known, entry


def test_every_word_written_for_a_verb_can_be_chosen():
    pool = Pool(None)
    for row in data.rows("verbs"):
        verb = row["verb"]
        for columns, size in (((*written.MOST_TYPICAL, *written.OF_ONE_AGENT), 3), (written.TRANSFERS, 4)):
            for event in written.events(verb, columns):
                nouns = {word for role, word in event.items() if role != "verb"}
                assert len(event) == size and nouns <= pool.index.keys() - DISTRESSING_NOUNS, event
        assert all(pool.sort(event["agent"]).kind == "person" for event in written.events(verb, written.OF_ONE_AGENT))
        for column in ("possible", "anomalous"):
            cell = written.cell(verb, column)
            assert cell in ("", "-") or pool.among(alternatives.nouns_of(cell)).any(), (verb, column)
    assert {pool.sort(word).kind for circle in written.circles() for word in circle} == {"person"}


@pytest.mark.parametrize("word", ["cut", "man", "give up", "knife", "verb", "c.t", "zorblet"])
def test_looking_up_a_word_finds_what_reading_the_whole_table_does(word):
    for role in ("verb", "agent", "instrument"):
        assert associations.events_with(role, word) == [e for e in typical_tables.events() if e.get(role) == word]
    listed = typical_tables.fillers().get(("verb", word), {}).get("patient", [])
    assert set(listed) <= associations.associates("verb", word, "patient").keys()


@pytest.mark.parametrize(
    ("design", "good", "bad", "message"),
    [
        ("reversal", "arrest", "install", "no words make the contrast for install"),  # "installed the cleaner"
        ("graded", "fold", "admire", "no words make the contrast for admire"),  # anything can be admired
        ("relative", "thank", "discover", "discover .isn't done by anyone to anyone"),
        ("that", "claim", "brief", "brief .seldom takes a clause"),
        ("reversal", "arrest", "cherish", "cherish .is as likely either way round"),
        ("voice", "weigh", "afford", "afford .has no natural passive"),
        ("voice", "repair", "deprive", "deprive .needs more than an object"),
    ],
)
def test_a_verb_that_would_make_a_strained_item_makes_none(design, good, bad, message):
    with pytest.warns(RolecastWarning, match=message):
        assert set(stimuli([good, bad], design=design)["verb"]) == {good}


def test_the_people_of_an_item_are_ones_who_meet():
    row = stimuli("thank", design="relative").iloc[0]
    assert any({row["agent"], row["filler"]} <= set(circle) for circle in written.circles())
    speaker, agent = re.match(
        r"The (\w+) noticed that the (\w+)", stimuli("notice", design="that")["sentence"][0]
    ).groups()
    assert any({speaker, agent} <= set(circle) for circle in written.circles())


def test_an_item_without_a_contrast_is_dropped_and_named():
    pins = pd.DataFrame({"verb": ["fold", "milk"], "agent": ["", "teapot"]})
    with pytest.warns(RolecastWarning, match="dropped 1 item: no words make the contrast for milk"):
        assert set(stimuli(pins)["verb"]) == {"fold"}
    with pytest.raises(InputError, match="no words make the contrast for milk"):
        stimuli(pins[1:])


def test_a_pinned_word_at_the_wrong_level_is_kept_and_named():
    pins = pd.DataFrame([{"verb": "slice", "agent": "chef", "patient": "bread", "atypical": "onion"}])
    with pytest.warns(RolecastWarning, match=r"promises in item 1 \(atypical, [5-7]"):
        assert stimuli(pins)["filler"].tolist() == ["bread", "onion"]


@pytest.mark.parametrize(
    "event",
    [
        {"verb": "kill", "agent": "soldier", "patient": "puppy"},
        {"verb": "execute", "agent": "guard", "patient": "mechanic"},
        {"verb": "undress", "agent": "priest", "patient": "girl"},
        {"verb": "shave", "agent": "barber", "patient": "customer", "instrument": "axe"},
        {"verb": "drink", "agent": "toddler", "patient": "shampoo"},
    ],
)
def test_harmless_words_may_make_an_unfit_event(event):
    assert is_unfit(Pool(None), event, is_odd=True)


def test_instruments_and_places_get_their_prepositions():
    pins = {"verb": ["fry", "hit", "type"], "agent": "cook", "patient": "egg", "instrument": ["pan", "pan", "laptop"]}
    pins |= {"location": ["kitchen", "airport", "beach"]}
    assert stimuli(pd.DataFrame(pins), design="voice")["sentence"][::2].tolist() == [
        "The cook fried the egg in the pan in the kitchen.",
        "The cook hit the egg with the pan at the airport.",
        "The cook typed the egg on the laptop on the beach.",
    ]


def test_reversal_swaps_two_people():
    table = stimuli(["arrest", "treat"], design="reversal")
    for canonical, reversed_ in items_of(table):
        assert canonical.plausibility >= 6 and reversed_.plausibility <= 4
        assert (canonical.agent, canonical.filler) == (reversed_.filler, reversed_.agent)
        assert sorted(words(canonical.sentence)) == sorted(words(reversed_.sentence))


@pytest.mark.parametrize(
    ("role", "verbs"), [("patient", "pour write wear sell"), ("instrument", "cut chop"), ("location", "work wait")]
)
def test_each_filler_of_a_crossed_item_is_typical_of_one_agent_and_unlikely_for_the_other(role, verbs):
    items = items_of(stimuli(verbs, role, design="crossed"))
    assert len(items) > len(verbs.split()) / 2 - (role != "patient")
    for a, not_a, b, not_b in items:
        assert (a.filler, b.filler, a.agent, b.agent) == (not_a.filler, not_b.filler, not_b.agent, not_a.agent)
        assert min(a.plausibility, b.plausibility) >= 6
        assert 2.5 <= not_a.plausibility <= 5 and 2.5 <= not_b.plausibility <= 5
    assert share_a_stem("whisky", "whiskey")


def test_the_agents_of_a_crossed_item_have_distant_trades_and_events_of_their_own():
    assert written.are_of_one_field("nurse", "dentist") and not written.are_of_one_field("nurse", "miner")
    for a, _, b, _ in items_of(stimuli("examine remove apply", design="crossed")):
        assert not written.are_of_one_field(a.agent, b.agent)
        for row in (a, b):
            event = {"verb": row.verb, "agent": row.agent, "patient": row.filler}
            assert event in written.events(row.verb, written.OF_ONE_AGENT)


def test_no_passive_is_about_the_agents_own_body_and_no_person_is_carved():
    assert "leg" not in stimuli("break", items=4, design="voice")["sentence"].str.cat()
    assert is_unfit(Pool(None), {"verb": "carve", "agent": "turkey", "patient": "father"})


def test_a_crossed_item_keeps_its_pins_and_avoids_excluded_words():
    first = stimuli("repair", design="crossed")
    others = stimuli("repair", design="crossed", exclude=first["filler"])
    assert not set(first["filler"]) & set(others["filler"])
    for pins in ({"agent": "mechanic"}, {"patient": "engine"}, {"agent": "mechanic", "patient": "engine"}):
        table = stimuli(pd.DataFrame([{"verb": "repair", **pins}]), design="crossed")
        assert {"agent": table["agent"][0], "patient": table["filler"][0]}.items() >= pins.items()
    assert stimuli(pd.DataFrame([{"verb": "repair", "agent2": "surgeon"}]), design="crossed")["agent"][2] == "surgeon"


def test_the_table_of_own_tools_has_known_and_harmless_words():
    pool = Pool(None)
    for row in data.rows("own_tools"):
        for event in map(str.split, row["events"].split(",")):
            assert len(event) == 3
            assert pool.sort(event[0]).noun_class != "child"
            assert all(word in pool.events.vocabulary.ids and word not in DISTRESSING_NOUNS for word in event), event


def test_what_suits_both_agents_makes_no_crossed_item():
    pins = pd.DataFrame([{"verb": "paint", "agent": "artist", "patient2": "wall"}])
    with pytest.raises(InputError, match="no words make the contrast"):
        stimuli(pins, design="crossed")


def test_relative_clauses_differ_only_in_order():
    subject, object_ = stimuli("thank", design="relative")["regions"]
    head, other, rest = re.fullmatch(r"The (\w+) who thanked the (\w+) (\| \w+ \|(?: \w+){3,}\.)", subject).groups()
    assert object_ == f"The {head} who the {other} thanked {rest}"


def test_the_dative_alternation():
    pins = {"verb": ["hand", "bake", "donate"], "agent": "chef", "patient": "pie", "recipient": ["guest", "boy", ""]}
    with pytest.warns(RolecastWarning, match="donate .doesn't take two objects"):
        assert stimuli(pd.DataFrame(pins), design="dative")["regions"].tolist() == [
            "The chef handed the guest the | pie.",
            "The chef handed the pie to the | guest.",
            "The chef baked the boy the | pie.",
            "The chef baked the pie for the | boy.",
        ]


def test_tell_has_its_hearer_and_believe_no_believer():
    told, reminded, believed = stimuli("tell remind believe", design="that")["sentence"][::2]
    assert re.match(r"The \w+ told the \w+ that the", told) and re.match(r"The \w+ reminded the \w+ that", reminded)
    assert re.match(r"The (?!believ)\w+ believed that", believed)


def test_matching_on_surprisal(monkeypatch):
    """With a made-up surprisal, which has nothing to do with frequency or plausibility."""
    monkeypatch.setattr(Scorer, "surprisal", lambda _, marked: np.array([ord(r.critical_word[0]) / 2 for r in marked]))

    def gaps(**options):
        table = stimuli("sharpen slice fold wear carry", **options)
        return table["surprisal"].diff()[1::2].abs().mean()

    assert gaps(match="surprisal") < 0.8 * gaps()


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
    first = stimuli(VERBS, "instrument", 2)
    assert first.equals(stimuli(VERBS, "instrument", 2))
    assert not stimuli("slice fold wash").equals(stimuli("slice fold wash", seed=1))
    others = stimuli(VERBS, "instrument", 2, exclude=first["filler"].str.title())
    assert not set(first["filler"]) & set(others["filler"])
    pinned = pd.DataFrame({"verb": ["chop", "cut"], "instrument": [None, "knife"], "atypical": ["pen", "zorblet"]})
    table = stimuli(pinned, "instrument")
    assert table["filler"].tolist()[2:] == ["knife", "zorblet"]
    assert "knife" not in table["filler"].tolist()[:2]


def test_matching_on_a_users_norms():
    nouns = [word for word in Lexicon.load().nouns if word < "t"]
    table = stimuli(
        VERBS, items=4, match=pd.DataFrame({"Word": nouns, "First letter": [f"{ord(word[0])},0" for word in nouns]})
    )
    assert table["norm_first_letter"].tolist() == [ord(word[0]) for word in table["filler"]]
    assert abs(balance(table).set_index("measure")["mean"]["norm_first_letter"].diff().iloc[1]) < 4


def test_no_name_pronoun_or_slur_can_be_chosen():
    usable = {word for word, noun in Lexicon.load().nouns.items() if noun.usable}
    assert usable >= {"knife", "kitchen", "doctor"}
    assert not usable & {"john", "london", "she", "someone", "ing", "idiot", "negro", "bastard", "whore", "slave"}


@pytest.mark.parametrize(
    ("verbs", "options", "message"),
    [
        (VERBS, {"design": "square"}, "use typicality, graded, reversal"),
        (VERBS, {"role": "manner"}, "no manner target"),
        (VERBS, {"items": 301}, "1 to 300 items"),
        (["sleep", "qzqzq"], {}, "sleep .seldom takes an object., qzqzq .unknown"),
        (["torture"], {}, "may distress participants"),
        (VERBS, {"match": "length"}, "on surprisal, and on one table"),
        ([], {}, "the list is empty"),
        (VERBS, {"match": pd.DataFrame({"word": ["knife"]})}, "columns of numbers"),
    ],
)
def test_refusals(verbs, options, message):
    with pytest.raises(InputError, match=message):
        stimuli(verbs, **options)


def test_the_command_writes_latin_square_lists(run, tmp_path):
    (tmp_path / "verbs.txt").write_text("sharpen\nfold\npour\nwear\nslice\n")
    command = ["stimuli", "--verbs", tmp_path / "verbs.txt", "--design", "graded", "--items", 3]
    command += ["--lists", tmp_path / "lists"]
    result = run(*command, "--balance", tmp_path / "balance.csv", "--plot", tmp_path / "balance.svg")
    assert result.code == 0 and "mean frequency" in result.err
    every = tables.load(tmp_path / "lists" / "lists.csv")
    assert sorted(every["sentence"]) == sorted(tables.loads(result.out.encode())["sentence"])
    for group in "ABC":
        own = tables.load(tmp_path / "lists" / f"list_{group}.csv")
        assert own["item"].nunique() == own["condition"].nunique() == len(own) == 3
        trials = json.loads((tmp_path / "lists" / f"list_{group}.json").read_text())
        assert [trial["sentence"] for trial in trials] == own["sentence"].tolist()
    assert "mean" in tables.load(tmp_path / "balance.csv", expect=["measure"]).columns
    assert run(*command, "-o", tmp_path / "verbs.txt").code == 2
    assert run(*command).out == result.out
    assert tables.load(tmp_path / "lists" / "lists.csv").equals(every)


def test_an_earlier_studys_lists_are_set_aside_whole(run, tmp_path):
    def write(conditions):
        rows = [f"{item},{name},The {name} maid folded {item} towels." for item in range(6) for name in conditions]
        (tmp_path / "own.csv").write_text("\n".join(["item,condition,sentence", *rows]))
        return run("stimuli", "--from", tmp_path / "own.csv", "--lists", folder)

    def files(place):
        return {path.name: path.read_bytes() for path in place.iterdir() if path.is_file()}

    folder = tmp_path / "lists"
    write(["old", "new", "tall"])
    (folder / "experiment.html").write_text("edited by the user")
    earlier = files(folder)
    (folder / "list_of_participants.csv").write_text("name")
    assert "earlier_1" in write(["old", "new"]).err
    assert files(folder / "earlier_1") == earlier and "list_C.csv" in earlier
    assert files(folder).keys() == earlier.keys() - {"list_C.csv", "list_C.json"} | {"list_of_participants.csv"}
    assert "earlier" not in write(["old", "new"]).err
    assert "earlier_2" in write(["old", "tall"]).err and files(folder / "earlier_1") == earlier
    present = files(folder)
    assert run("stimuli", "--from", folder / "lists.csv", "--lists", folder).code == 2 and files(folder) == present


def test_both_events_of_a_crossed_item_can_be_pinned():
    pins = {"verb": "check", "agent": "editor", "patient": "spelling", "agent2": "mechanic", "patient2": "brakes"}
    assert stimuli(pd.DataFrame([pins]), design="crossed")["sentence"].tolist() == [
        "The editor checked the spelling.",
        "The mechanic checked the spelling.",
        "The mechanic checked the brakes.",
        "The editor checked the brakes.",
    ]


def test_a_verb_that_looks_like_another_verbs_past_is_scored_as_itself():
    table = stimuli(["saw"], "patient", design="voice")
    assert " sawed " in table["sentence"][0]
    assert fit(table.drop(columns="fit").assign(verb="to saw"))["fit"].tolist() == pytest.approx(
        table["fit"], abs=0.002
    )


def test_no_two_words_of_an_item_share_a_stem():
    for sentence in stimuli(["teach", "hunt", "bake"], design="voice")["sentence"]:
        stems = [word[:4] for word in words(sentence) if word not in ("the", "was", "by")]
        assert len(set(stems)) == len(stems), sentence


def test_a_verb_without_a_likely_instrument_is_left_out():
    with pytest.warns(RolecastWarning, match="know .seldom has an instrument"):
        stimuli(["cut", "know"], "instrument")
    assert set(stimuli(["admire", "cut", "owe", "stir"], "instrument", 2)["verb"]) == {"cut", "stir"}


def test_a_stem_counts_inside_a_word_too():
    assert share_a_stem("imprison", "prison") and share_a_stem("paintbrush", "brush")
    assert not share_a_stem("cut", "cup")


def test_a_verb_about_what_is_to_come_reports_no_past_event():
    promised, demanded, knew = stimuli(["promise", "demand", "know"], design="that")["sentence"][::2]
    assert " would " in promised
    assert " should " in demanded
    assert not re.search(" (would|should) ", knew)


def test_the_other_words_follow_a_pinned_one():
    table = stimuli(
        pd.DataFrame({"verb": "cut", "patient": ["hair", "tree", "steak"], "atypical": "pen"}), "instrument"
    )
    hair, tree, steak = table["filler"][::2]
    assert hair in ("scissors", "clipper", "razor")
    assert tree in ("saw", "axe", "chainsaw")
    assert steak == "knife"


def test_a_frame_that_the_corpus_seldom_has_counts_if_the_typical_events_have_it():
    assert re.fullmatch(r"The \w+ sailed the \w+\.", stimuli(["sail"], design="voice")["sentence"][0])
    assert re.fullmatch(r"The \w+ passed the \w+ to the \w+\.", stimuli(["pass"], design="dative")["sentence"][1])
