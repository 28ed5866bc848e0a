import datetime

import openpyxl
import pandas as pd
import pytest

from rolecast.that_choice import habit, neural
from rolecast.that_choice.api import that
from rolecast.that_choice.site import Site


def test_a_clause_ends_with_its_turn_and_keeps_its_speaker(tmp_path):
    text = (
        "\ufeffA: um we know uh that that the the bus is um late\nB: they hope\nA: we left\nB: Yes. Uh, I think we won."
    )
    (tmp_path / "talk.txt").write_text(text, "utf-8")
    rows = that(tmp_path / "talk.txt")
    assert rows[["speaker", "line", "clause", "has_that"]].to_numpy().tolist() == [
        ["A", 1, "the bus is late", 1],
        ["B", 4, "we won", 0],
    ]
    assert [text[start:end] for start, end in zip(rows["start"], rows["end"], strict=True)] == [
        "that the the bus is um late",
        "we won",
    ]
    assert rows.loc[:, "fillers":"disfluent_inside"].to_numpy().tolist() == [[3, 2, 1, 2, 1], [1, 0, 1, 0, 0]]


def test_a_tables_cells_come_back_as_they_were(run, tmp_path):
    book, day = openpyxl.Workbook(), datetime.datetime(2020, 3, 1)
    for row in (["id", "verb", "when", "said"], [7, "+mental", day, "I think it works. I know that it is cheap."], [8]):
        book.active.append(row)
    book.save(tmp_path / "in.xlsx")
    assert run("that", tmp_path / "in.xlsx", "--column", "said", "-o", tmp_path / "out.xlsx").code == 0
    header, *rows = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    found = [[row[header.index(name)] for name in ("verb", "line", "id", "meta_verb", "when")] for row in rows]
    assert found == [["think", 2, 7, "+mental", day], ["know", 2, 7, "+mental", day]]


def test_a_speakers_habit_comes_from_their_other_clauses_alone():
    def table(first):
        texts = [first, *["I know that it works."] * 8, *["I know it works."] * 9]
        return that(pd.DataFrame({"speaker": ["Ann"] * 9 + ["Bo"] * 9, "text": texts}))

    rows, changed = table("I know that it works."), table("I know it works.")
    assert rows["p_that"].nunique() == 1
    assert rows["p_that_writer"][0] > rows["p_that"][0] + 0.2
    assert rows["writer_bias"][17] < rows["writer_bias"][0] - 1
    assert changed["writer_bias"][0] == pytest.approx(rows["writer_bias"][0], abs=1e-4)
    assert habit.Habits().columns("a", "b", 1, 0.3, added=False) == {"writer_bias": 0, "p_that_writer": 0.3}


def test_a_causal_model_is_given_words_as_they_are_written(monkeypatch):
    seen = []

    def by_length(texts, lm):
        seen.extend(" ".join(text) for text in texts)
        return [[float(len(word)) for word in text] for text in texts]

    monkeypatch.setattr("rolecast.lm.word_surprisal.word_surprisals", by_length)
    words = "No/UH ,/, I/PRP do/VBP n't/RB think/VB it/PRP 's/VBZ so/RB bad/JJ"
    [found] = neural.densities([Site(tuple(tuple(w.split("/")) for w in words.split()), 5, "think", 6, 10)], "any")
    assert seen == ["No, I don't think it's so", "No, I don't think that it's so"]
    assert list(found.values()) == pytest.approx([3, -3 * 0.30103, -10 / 3 * 0.30103])
