"""`surprisal` on tables of sentences and of words."""

import io

import pandas as pd
import pytest

import rolecast
from rolecast.predictors import api

SCORES = ["surprisal", "event_surprisal", "frequency", "length"]
ITEMS = pd.DataFrame(
    {"item": ["007", "007"], "sentence": ["She knew|that|the cat|didn't purr|.", "She knew || the cat | didn't purr."]}
)
CAT, DOG = "The cat chased a mouse.".split(), "A dog barked.".split()


def scores(table):
    return table[SCORES].to_numpy(float).tolist()


def of(*texts):
    return scores(rolecast.surprisal([" ".join(words) for words in texts]))


def test_a_row_per_word_with_the_users_columns():
    found = rolecast.surprisal(ITEMS)
    assert list(found.columns) == ["item", "sentence", "word", "word_index", "region", *SCORES]
    assert found["word"].tolist() == "She knew that the cat didn't purr. She knew the cat didn't purr.".split()
    assert found["word_index"].tolist() == [*range(7), *range(6)]
    assert found["region"].tolist() == [1, 1, 2, 3, 3, 4, 4, 1, 1, 3, 3, 4, 4]
    assert (set(found["item"]), found["sentence"][12]) == ({"007"}, ITEMS["sentence"][1])
    assert found["length"].tolist()[5:7] == [6, 5]
    assert found["frequency"][3] > 7 > found["frequency"][4] > 4 > found["frequency"][6]
    assert scores(found)[7:] == of("She knew the cat didn't purr.".split())
    assert found[SCORES].notna().all(axis=None)


def test_regions_are_sums():
    words, regions = rolecast.surprisal(ITEMS), rolecast.surprisal(ITEMS, regions=True)
    assert regions["word"].tolist()[4:] == ["She knew", "the cat", "didn't purr."]
    sums = {"surprisal": "sum", "event_surprisal": "sum", "frequency": "mean", "length": "sum"}
    expected = words.groupby(["sentence", "region"], sort=False).agg(sums)
    assert regions[SCORES].to_numpy(float) == pytest.approx(expected.to_numpy(float), abs=1e-3)


def test_a_regions_column_marks_the_regions():
    table = pd.DataFrame({"sentence": ["The cat purred."], "regions": ["The cat | purred."]})
    assert rolecast.surprisal(table)["region"].tolist() == [1, 1, 2]


@pytest.mark.parametrize(
    ("sentence", "target", "word", "index"),
    [
        ("He ate the “Bread”.", "bread", "“Bread”.", 3),
        ("The category fit the cat", "cat", "cat", 4),
        ("He ate ice cream, twice.", "ice cream", "ice cream,", 2),
        ("One cat saw a|cat|today.", "cat", "cat", 4),
    ],
)
def test_the_target_has_the_only_row(sentence, target, word, index):
    table = pd.DataFrame({"sentence": [sentence], "critical": [target]})
    found, words = rolecast.surprisal(table, target="critical"), rolecast.surprisal(table)
    assert found[["word", "word_index"]].to_numpy().tolist() == [[word, index]]
    assert found["surprisal"][0] == pytest.approx(words["surprisal"][index:][: len(word.split())].sum())


@pytest.mark.parametrize(
    ("sentence", "target", "cause"),
    [("A cat saw a cat.", "cat", "twice"), ("Cats purr.", "cat", "not one of"), ("Hi.", "NA", "no target")],
)
def test_a_target_is_never_guessed(sentence, target, cause):
    with pytest.warns(rolecast.RolecastWarning, match=f"row 0: .*{cause}"):
        found = rolecast.surprisal(pd.DataFrame({"sentence": [sentence], "t": [target]}), target="t")
    assert (found["sentence"].tolist(), found[SCORES].isna().all(axis=None)) == ([sentence], True)


def test_a_context_is_read_but_gets_no_rows():
    found = rolecast.surprisal(
        pd.DataFrame({"before": ["The cat chased"], "s": "a mouse."}), column="s", context="before"
    )
    assert (scores(found), found["word_index"].tolist()) == (of(CAT)[3:], [0, 1])


@pytest.mark.parametrize(
    ("context", "sentence", "first"),
    [("The cat chased", "a mouse.", 3), ("The cat chased", " ".join(CAT), 0), ("supportive", " ".join(CAT), 0)],
)
def test_a_column_named_context_is_used_if_it_is_earlier_text(context, sentence, first):
    assert scores(rolecast.surprisal(pd.DataFrame({"Context": [context], "sentence": sentence}))) == of(CAT)[first:]


def test_a_row_without_a_sentence_is_kept_and_so_is_a_column_with_one_of_our_names():
    with pytest.warns(rolecast.RolecastWarning, match="row 1: no text"):
        found = rolecast.surprisal(pd.DataFrame({"sentence": ["Hello", None], "length": ["short", "none"]}))
    assert (found["length"].tolist(), found["length_2"].fillna(0).tolist()) == (["short", "none"], [5, 0])
    assert list(rolecast.surprisal([]).columns[-4:]) == SCORES


def words_table(**more):
    table = pd.DataFrame({"item": ["a"] * 5 + ["b"] * 3, "Word": CAT + DOG})
    return table.assign(**more)


def test_a_table_of_words_keeps_its_rows():
    found = rolecast.surprisal(words_table(), by="item")
    assert list(found.columns) == ["item", "Word", "word_index", "region", *SCORES]
    assert scores(found) == of(CAT, DOG)


@pytest.mark.parametrize("reader", ["Subject_ID", "who"])
def test_each_readers_copy_of_a_text_starts_afresh(reader):
    table = pd.concat([words_table(**{reader: name}) for name in ("p1", "p2")])
    assert scores(rolecast.surprisal(table, by="item")) == of(CAT, DOG) * 2


def test_each_word_may_have_a_row_for_each_measure():
    table = words_table().merge(pd.DataFrame({"measure": ["first pass", "total"]}), how="cross")
    assert scores(rolecast.surprisal(table, by="item")) == [row for row in of(CAT, DOG) for _ in range(2)]


def test_positions_order_the_words_and_fill_in_those_that_a_reader_skipped():
    table = pd.concat([words_table(subject=name, word_number=[1, 2, 3, 4, 5, 1, 2, 3]) for name in ("p1", "p2")])
    rows = [12, 3, 0, 15, 1, 2, 4, 8, 5, 6, 7]
    found = rolecast.surprisal(table.iloc[rows], by="item")
    assert scores(found) == [of(CAT, DOG)[row % 8] for row in rows]
    with pytest.warns(rolecast.RolecastWarning, match="a word is missing"):
        rolecast.surprisal(table.iloc[[0, 2]], by="item")


def test_a_cell_may_hold_a_phrase_and_none_is_a_word():
    found = rolecast.surprisal(pd.DataFrame({"item": 1, "word": ["None", "of the", "cats"]}), by="item")
    none, of_, the, cats = (row[0] for row in of("None of the cats".split()))
    assert found["surprisal"].tolist() == pytest.approx([none, of_ + the, cats])


def test_regions_and_targets_of_a_table_of_words():
    table = words_table(
        region=["np", "np", "v", "obj", "obj", "np", "np", "v"], ms=range(8), t=["mouse"] * 5 + ["dog"] * 3
    )
    found = rolecast.surprisal(table, by="item", regions=True)
    assert found["word"].tolist() == ["The cat", "chased", "a mouse.", "A dog", "barked."]
    assert list(found.columns[:4]) == ["item", "region", "t", "word"]
    assert rolecast.surprisal(table, by="item", target="t")["ms"].tolist() == [4, 6]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (words_table(), {}, "--by item"),
        (words_table(sentence=" ".join(CAT)), {}, "--by item"),
        (words_table(item="a", condition=[*"xxxxxyyy"]), {"by": "item"}, "row 5: the column 'condition' changes"),
        (words_table(item="a", zone=[1, 2, 3, 4, 5, 1, 2, 3]), {"by": "item"}, "'The' and 'A' have the same 'zone'"),
        (words_table(item=[*"aaaa", "", *"bbb"]), {"by": "item"}, "row 4: the column 'item' is empty"),
        (words_table(), {"by": "item", "regions": True}, "needs a column named region"),
        (words_table(), {"by": "story"}, "no column named 'story'"),
        (ITEMS, {"regions": True, "target": "item"}, "give one of them"),
    ],
)
def test_an_unclear_table_is_refused(table, options, message):
    with pytest.raises(rolecast.InputError, match=message):
        rolecast.surprisal(table, **options)


def test_the_command_writes_in_parts_what_the_function_returns(run, tmp_path, monkeypatch):
    expected = rolecast.surprisal(ITEMS)
    monkeypatch.setattr(api, "ROWS_AT_ONCE", 3)
    monkeypatch.setattr("rolecast.predictors.scorer.MAX_REMEMBERED_WORDS", 1)
    (tmp_path / "a.csv").write_text("My items\n\n" + ITEMS.to_csv(sep=";", index=False))
    found = pd.read_csv(io.StringIO(run("surprisal", tmp_path / "a.csv").out), sep="\t", dtype={"item": str})
    assert found.to_numpy().tolist() == expected.to_numpy().tolist()
