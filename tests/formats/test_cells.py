"""The user's cells come back as they were, and tables are told from lists and prose."""

import datetime
import json
import subprocess
import sys

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.cli.output import write_table
from rolecast.core.errors import InputError
from rolecast.english.typed_lists import split_words
from rolecast.formats import rows, tables
from rolecast.formats.table_signs import is_table

TYPED = [
    (7, "000"),
    (0.1234567890123, "0.00"),
    (0.25, "0%"),
    (1250.5, '#,##0.00 "€"'),
    (123456789012, "General"),
    (datetime.datetime(2024, 2, 1), "dd/mm/yyyy"),
    (datetime.time(10, 30), "hh:mm"),
    (datetime.timedelta(hours=30), "[h]:mm:ss"),
    (True, "General"),
    ("12", "General"),
    ("007", "@"),
    ("+animate", "General"),
    (None, "General"),
]


def test_a_workbooks_values_and_formats_come_back(run, tmp_path):
    book = openpyxl.Workbook()
    book.active.append([*range(len(TYPED)), "verb", "role", "filler"])
    book.active.append([*(value for value, _ in TYPED), "cut", "instrument", "knife"])
    for cell, (_, number_format) in zip(book.active[2], TYPED, strict=False):
        cell.number_format = number_format
    book.save(tmp_path / "in.xlsx")
    assert run("fit", tmp_path / "in.xlsx", "-o", tmp_path / "out.xlsx").code == 0
    header, row = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [cell.value for cell in header[:2]] == [0, 1]
    assert [(cell.value, cell.number_format) for cell in row[: len(TYPED)]] == TYPED


def test_a_csv_column_becomes_numbers_only_if_all_of_it_can(tmp_path):
    write_table(tables.loads(b"verb,rt,item,id\ncut,0.50,007,1\neat,NA,12,12345678901234567\n"), tmp_path / "a.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert list(sheet.values)[1:] == [("cut", 0.5, "007", "1"), ("eat", "NA", "12", "12345678901234567")]
    assert sheet["B2"].number_format == "0.00"


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files as Unix does")
def test_a_full_temporary_folder_gives_a_message(tmp_path):
    program = """
import resource, sys
from rolecast.cli import app, main, output
app.app.command("long")(lambda: output.write_rows([{"a": 1}] * 5000, ["a"], sys.argv[1]))
resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
main(["long"])"""
    done = subprocess.run([sys.executable, "-B", "-c", program, tmp_path / "a.xlsx"], capture_output=True, text=True)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "the temporary folder is full" in done.stderr
    assert len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize(
    "cell", ["+animate", "-ing", "+RC", "+animate/-human", "+/-", "-5%", "- Hello! she said.", "@kim", "-LRB-", "\tx"]
)
def test_labels_are_not_escaped(cell):
    assert rows.escape(cell) == cell


@pytest.mark.parametrize(
    "cell", ["=x", "-A1", "+$B$2", "-2+3", "-A:A", "@SUM(A:A)", "+cmd|x!A0", "+Sheet!A1", '+"a"&"b"', "-TRUE", "\t=1"]
)
def test_what_a_spreadsheet_would_run_is_escaped(cell):
    assert rows.escape(cell) == f"'{cell}"


@given(st.lists(st.floats() | st.none(), min_size=1))
def test_a_column_of_floats_is_written_as_each_would_be(values):
    written = list(rows.lines([[value, 1] for value in values], ["a", "b"], "tsv"))[1:]
    assert written == [f"{rows.text(value)}\t1\n" for value in values]


def test_rows_before_an_error_are_still_written():
    def failing():
        yield [1]
        raise InputError("bad")

    written = []
    with pytest.raises(InputError):
        written.extend(rows.lines(failing(), ["a"], "tsv"))
    assert written == ["a\n", "1\n"]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e9, 1e9) | st.text(), st.lists, max_leaves=3
)


@given(st.lists(st.fixed_dictionaries({"a": JSON, "b": JSON, "sentence": st.just("x")}), min_size=1), st.booleans())
def test_json_comes_back_as_it_was(records, as_array):
    text = json.dumps(records, indent=1) if as_array else "\r\n\r\n".join(map(json.dumps, records))
    frame = tables.loads(text.encode())
    assert [json.loads(line) for line in rows.lines(frame.values, list(frame), "jsonl")] == records


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"a": 1}\n\n{"a": ', "line 3: not valid JSON"),
        ('{"a": 1}\n[1]', "line 2: each row must be a JSON object"),
        ('{"a": 1, "a": 2}', "one key twice"),
        ('[{"a": 1},', "never closed"),
        ('// exported\n{"a": 1}', "line 1: JSON can't have a comment"),
        ('{"a": ' + "[" * 60 + "]" * 60 + "}", "nested 50 deep"),
        ('{"a": ' + "[" * 100_000, "nested 50 deep"),
    ],
    ids=range(7),
)
def test_bad_json(text, message):
    with pytest.raises(InputError, match=message):
        tables.loads(text.encode())


@pytest.mark.parametrize(
    "text",
    [
        "cut paint give up stir",
        "cut, paint, give up and stir",
        "cut paint\ngive up\nstir\n",
        "cut, paint\ngive up, stir\n",
        "1. cut\n2. paint\n3. give up\n4. stir",
        "- cut; paint\tgive up / 'stir'",
    ],
)
def test_a_typed_list_keeps_every_word(text):
    words = ["cut", "paint", "give up", "stir"]
    assert split_words(text) == tables.loads(text.encode(), listing="verb")["verb"].tolist() == words


def test_what_belongs_together_stays_together():
    assert split_words("to saw to put up with to talk to") == ["to saw", "to put up with", "to talk to"]
    assert split_words("ice cream knife", {"ice cream"}) == ["ice cream", "knife"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("speaker,text\ns1,I think it works.\n", True),
        ("My study\nitem;sentence\n1;Go.\n2;Stay.\n", True),
        ("id\tstimulus\n1\tGo.\n2\tStay.\n", True),
        ("sentence\nGo.\n", True),
        ('{"text": "Go."}\n', True),
        ("Well, I went.\nThen, I came.\nSo, I stayed.\n", False),
        ("Dear Kim,\nThanks,\nLee,\n", False),
        ("A:\tI went.\nB:\tDid you?\nA:\tYes.\n", False),
        ("\tIt was late\n\tand dark\n\tand cold\n", False),
        ("", False),
    ],
)
def test_a_table_is_told_from_prose(text, expected):
    assert is_table("a.txt", text) is expected
    assert is_table("A.CSV.gz", text)
