import contextlib
import datetime
import gzip
import io
import math
import zipfile

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.formats import rows, tables, workbook

HEADER = ["item", "verb", "role", "filler", "rating"]
CELLS = [
    ["007", "cut", "agent", "NA", "6.5"],
    ["008", "write", "patient", "sentence", ""],
    ["9", "be", "verb", "null", "true"],
]


def joined(delimiter=",", end="\n", table=(HEADER, *CELLS)):
    return "".join(delimiter.join(row) + end for row in table)


def read(text, **options):
    return tables.loads(text if isinstance(text, bytes) else text.encode(), "t.csv", **options)


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def book_of(table):
    book = openpyxl.Workbook()
    for row in table:
        book.active.append(row)
    return book


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "above", ["", "\ufeff", "|||\n\n", "Study 1\n", "Sentence||||\n", "By verb, role and more; 2024\n\n", "sep=|\n"]
)
def test_saved_forms_give_the_clean_table(delimiter, end, above):
    frame = read(above.replace("|", delimiter).replace("\n", end) + joined(delimiter, end) + delimiter * 4 + end)
    assert (list(frame.columns), frame.values.tolist()) == (HEADER, CELLS)
    assert frame.index[0] == above.count("\n") + 2


def test_the_index_counts_lines_through_empty_rows_and_broken_cells():
    frame = read('verb,note\n\ncut,"two\r\nlines"\n,\neat,x')
    assert frame["note"].to_dict() == {3: "two\r\nlines", 6: "x"}
    assert frame.attrs["source"] == "t.csv"


@pytest.mark.parametrize(
    ("text", "columns", "first"),
    [
        ('"","verb","rating"\n"1","cut",6\n', ["", "verb", "rating"], ["1", "cut", "6"]),
        ('"verb"\t"rating"\n"1"\t"cut"\t6\n"2"\t"eat"\t5\n', ["", "verb", "rating"], ["1", "cut", "6"]),
        ('"","sentence"\n"1","Yes, it is."\n', ["", "sentence"], ["1", "Yes, it is."]),
        ("item,verb\n1,cut,\n2,eat,\n", ["item", "verb"], ["1", "cut"]),
        ("verb,rating,,\ncut,6,,\n", ["verb", "rating"], ["cut", "6"]),
        ("verb,rating,note\ncut,6\n", ["verb", "rating", "note"], ["cut", "6", ""]),
        ("verb;rating\ncut;6,5\n", ["verb", "rating"], ["cut", "6,5"]),
        ("sentence\nIf so, go.\nIf not, stay.\n", ["sentence"], ["If so, go."]),
        ('sentence\n"If so, go."\n', ["sentence"], ["If so, go."]),
        ("Sentence\nid,sentence\n1,Go.\n2,Stay.\n", ["id", "sentence"], ["1", "Go."]),
        ('id\tsentence\n1\t"Go," she said.\n', ["id", "sentence"], ["1", '"Go," she said.']),
        ("agent,verb,patient\nrole,word,x\n", ["agent", "verb", "patient"], ["role", "word", "x"]),
        ("My norms\nnoun;size, cm\nant;0,5\nbee;1,5\n", ["noun", "size, cm"], ["ant", "0,5"]),
    ],
)
def test_layouts(text, columns, first):
    frame = read(text)
    assert (list(frame.columns), frame.values.tolist()[0]) == (columns, first)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "t.csv: the file is empty"),
        (b",,\n", "empty"),
        (b"verb,rating\ncut,6\neat,6,5\n", "line 3: 3 cells under 2 headers"),
        (b'verb,note\ncut,"open\neat,x\n', "line 2: a quotation mark"),
        ("verb\nsauté\n".encode("cp1252"), "line 2: not utf-8 text.*--encoding"),
        ("verb\ncut\n".encode("utf-16"), "--encoding"),
        ("verb\ncut\n".encode("utf-16-le"), "--encoding"),
        (b"\xd0\xcf\x11\xe0\xa1", "old .xls"),
        (b"PK\x03\x04cut short", "not a readable .xlsx"),
        (b"verb" + b",x" * tables.MAX_COLUMNS, "may have 2,000"),
    ],
    ids=range(10),
)
def test_refusals_name_the_cause(data, message):
    with pytest.raises(InputError, match=message):
        read(data)


def test_files_encodings_and_the_size_limit(tmp_path, monkeypatch):
    path = tmp_path / "t.tsv.gz"
    path.write_bytes(gzip.compress("verb\tx\r\nsauté\t1\r\n".encode("utf-16")))
    assert tables.load(path, "utf-16").values.tolist() == [["sauté", "1"]]
    with pytest.raises(InputError, match="unknown encoding"):
        tables.load(path, "klingon")
    monkeypatch.setattr(tables, "MAX_MEGABYTES", 1)
    path.write_bytes(gzip.compress(b"verb\n" * 300_000))
    with pytest.raises(InputError, match="may be 1 MB"):
        tables.load(path)


@pytest.mark.parametrize(
    ("header", "rows", "message"),
    [(20_000, 0, "line 1: 20,003 columns"), (1990, 30_000, "50,000,000 cells"), (5_000_000, 0, "line 1: the line is")],
)
def test_a_table_past_a_limit_is_refused_before_it_is_built(header, rows, message):
    with pytest.raises(InputError, match=message):
        read("verb,role,filler" + ",a" * header + "\n" + "cut\n" * rows)


def test_workbook_cells_read_as_they_were_typed():
    typed = [7, 0.1 + 0.2, True, datetime.date(2024, 2, 1), "NA", "=1+1", None, 3.0]
    book = book_of([["A title"], [], ["verb", *"abcdefg"], typed])
    book.active["A4"].number_format = "000"
    frame = read(saved(book))
    assert frame.loc[4].tolist() == ["007", "0.3", "TRUE", "2024-02-01", "NA", "=1+1", "", "3"]


def test_a_calculated_formula_gives_its_result():
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(saved(book_of([["verb"], ["=1+1"]])))) as old, zipfile.ZipFile(stream, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"<v></v>", b"<v>2</v>").replace(b"<v />", b"<v>2</v>"))
    assert read(stream.getvalue())["verb"].tolist() == ["2"]


def test_the_sheet_with_a_table_is_read_and_a_second_one_is_named():
    book = book_of([["Notes on this study"]])
    book.create_sheet("one").append(["verb"])
    assert list(read(saved(book)).columns) == ["verb"]
    book.create_sheet("two").append(["sentence"])
    book.active = 2
    with pytest.warns(RolecastWarning, match="read the sheet 'two', not 'one'"):
        assert list(read(saved(book)).columns) == ["sentence"]


def test_workbooks_past_the_limits_are_refused(monkeypatch):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 11_000_000)
    with pytest.raises(InputError, match="unpacks to over"):
        read(stream.getvalue())
    monkeypatch.setattr(workbook, "MAX_CELLS", 10)
    with pytest.raises(InputError, match="may have 10 cells"):
        read(saved(book_of([HEADER, *CELLS])))


def test_find_column():
    frame = read(" VERB\u00a0,x,X\ncut,1,2\n")
    assert tables.find_column(frame, "verb") == " VERB\u00a0"
    assert tables.find_column(frame, "role") is None
    with pytest.raises(InputError, match="2 columns are named 'x'"):
        tables.find_column(frame, "x")
    with pytest.raises(InputError, match="no column named 'role' or 'filler'; the header has"):
        tables.require_column(frame, "role", "filler")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["6,5", "-0,25", " 7 ", "1e-2", "\u22121.5"], [6.5, -0.25, 7, 0.01, -1.5]),
        (["3,125", "4"], [3.125, 4]),
        (["NA", "", "#N/A", None], [math.nan] * 4),
        ([1.5, None], [1.5, math.nan]),
    ],
)
def test_numbers(cells, expected):
    assert tables.numbers(pd.DataFrame({"r": cells}), "r") == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize("cells", [["2", "high"], ["2", "1.234,5"], ["2", "1e999"], ["310", "1,250"]])
def test_what_is_not_clearly_a_number_is_refused(cells):
    with pytest.raises(InputError, match="line 3"):
        tables.numbers(read("verb\tr\n" + "".join(f"cut\t{cell}\n" for cell in cells)), "r")


@pytest.mark.filterwarnings("ignore:put an apostrophe")
@given(
    st.lists(st.lists(st.text('a é,;\t"\r\n=-1'), min_size=2, max_size=2), max_size=5),
    st.sampled_from(["csv", "tsv"]),
)
def test_what_is_written_reads_back(table, format):
    table = [["cut", *row] for row in table]
    frame = read("".join(rows.lines(table, ["verb", "a", "b"], format)))
    assert frame.values.tolist() == [[rows.escape(cell) for cell in row] for row in table]


@given(st.lists(st.sampled_from([b"verb", b"role", b"1", b'"', b",", b";", b"\t", b"\n", b"\r", b" ", b"\xc2\xa0"])))
def test_any_bytes_give_a_table_of_strings_or_an_input_error(pieces):
    with contextlib.suppress(InputError):
        assert all(isinstance(cell, str) for cell in read(b"".join(pieces)).values.flat)


@pytest.mark.parametrize(
    "text", ["cut\nsentence\n", "cut,sentence", "Verbs\ncut\nsentence", "n,verb\n1,cut\n2,sentence"]
)
def test_a_list_needs_no_header(text):
    assert read(text, listing="verb")["verb"].tolist() == ["cut", "sentence"]


def test_a_pdf_is_named_and_gets_no_advice_on_encodings():
    with pytest.raises(InputError, match="PDF") as error:
        tables.loads(b"%PDF-1.7\n\xe2\xe3\xcf\xd3")
    assert "--encoding" not in str(error.value)


def test_a_quotation_that_ends_in_a_later_row_of_tsv_swallows_no_row():
    frame = tables.loads(b'item\tsentence\n1\t"Owls hunt.\n2\tCats purr."\n3\tDogs bark.\n')
    assert frame["sentence"].tolist() == ['"Owls hunt.', 'Cats purr."', "Dogs bark."]
    assert tables.loads(b'item\tsentence\n1\t"Owls\nhunt."\n')["sentence"].tolist() == ["Owls\nhunt."]


def test_a_web_page_is_named():
    with pytest.raises(InputError, match="a web page"):
        tables.loads(b"<!DOCTYPE html>\n<table><tr><td>sentence")


def test_merged_empty_and_error_cells_of_a_workbook(run, tmp_path):
    book = openpyxl.Workbook()
    for row in (["agent", "verb", "role", "filler", "note"], ["chef", "cut", "patient", "bread", "#N/A"]):
        book.active.append(row)
    book.active.append([None, "cut", "patient", "bread"])
    book.active.merge_cells("A2:A3")
    book.save(tmp_path / "a.xlsx")
    run("fit", tmp_path / "a.xlsx", "-o", tmp_path / "b.xlsx")
    _, first, second = openpyxl.load_workbook(tmp_path / "b.xlsx").active.iter_rows()
    assert (second[0].value, second[5].value) == ("chef", first[5].value)
    assert [(cell.value, cell.data_type) for cell in (first[4], second[4])] == [("#N/A", "e"), (None, "n")]


SENTENCES = ["When it rained, we left.", '"Stop," she said.', "He paid $1,250, or more", "Who came, and why?"]


@pytest.mark.parametrize("count", [1, 2, 4])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\n\n"])
def test_a_list_of_sentences_needs_no_header(count, end):
    assert read(end.join(SENTENCES[:count])).to_dict("list") == {"sentence": SENTENCES[:count]}


def test_nor_does_a_sheet_of_sentences():
    frame = tables.loads(saved(book_of([[sentence] for sentence in SENTENCES])))
    assert frame.to_dict("list") == {"sentence": SENTENCES}


@pytest.mark.parametrize(
    "text",
    ["1,It rained.\n2,We left.", "a\tIt rained.", "My items\nIt rained.\nWe left.", "Pilot no. 2.\nitem\nWe left."],
)
def test_other_columns_or_a_header_are_not_taken_for_sentences(text):
    assert "sentence" not in read(text).columns
