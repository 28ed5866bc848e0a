import gzip
import json
import os
import subprocess
import sys
from unittest.mock import Mock

import numpy as np
import openpyxl
import pandas as pd
import pytest

from rolecast import cli, models
from rolecast.cli.output import choose_format, open_output, write_rows, write_table
from rolecast.core.errors import InputError, RolecastWarning
from rolecast.formats import tables


@pytest.mark.parametrize(
    ("output", "asked", "expected"),
    [
        (None, None, "tsv"),
        ("a.CSV", None, "csv"),
        ("a.jsonl.gz", None, "jsonl"),
        ("a.txt", None, "tsv"),
        ("a.xlsx", None, "xlsx"),
        ("a.csv", "TSV", "tsv"),
    ],
)
def test_the_format(output, asked, expected):
    assert choose_format(output, asked) == expected


def test_a_terminal_gets_a_table(monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert choose_format(None) == "table"


@pytest.mark.parametrize(("output", "asked"), [(None, "xml"), (None, "xlsx"), ("a.xlsx", "csv")])
def test_formats_that_cannot_be_written(output, asked):
    with pytest.raises(InputError):
        choose_format(output, asked)


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" @SUM(1)", "' @SUM(1)"),
        ("-2+3", "'-2+3"),
        ("+cmd|x!A0", "'+cmd|x!A0"),
        ("+animate", "+animate"),
        ("-1.5", "-1.5"),
        ("-0,5", "-0,5"),
        ("-", "-"),
        (-1.5e-9, "-1.5e-09"),
        (np.float32(0.1), "0.1"),
        (np.True_, "true"),
        (np.nan, ""),
        (pd.NA, ""),
    ],
)
def test_cells(value, cell, capsys):
    with pytest.warns(
        RolecastWarning, match="apostrophe before [12] cells? that a spreadsheet would run, such as '=b'"
    ):
        write_rows([{"a": value}], ["a", "=b"], None)
    assert capsys.readouterr().out == f"a\t'=b\n{cell}\t\n"


def test_json_lines_keep_types_and_repeated_headers(capsys):
    frame = pd.DataFrame([["=é", "007", np.nan, np.array([0.5])]], columns=["a", "a", "a_2", "v"])
    write_table(frame, None, "jsonl")
    assert json.loads(capsys.readouterr().out) == {"a": "=é", "a_3": "007", "a_2": None, "v": [0.5]}


def test_the_table_shows_markup_and_no_terminal_codes(capsys):
    write_rows([{"[red]": "[/b] :smile: \x1b[2J", "fit": -1.23456}] * 600, ["[red]", "fit"], None, "table")
    out = capsys.readouterr().out
    assert "[red]" in out and "\x1b" not in out
    assert out.count("[/b] :smile:") == out.count("-1.235") == 600


def test_a_workbook_has_text_and_numbers_but_no_formula(tmp_path):
    write_table(pd.DataFrame({"=verb": ["=1+1", "007", "a\x0bb"], "fit": [-1.5, 2, 3]}), tmp_path / "a.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").active
    assert [cell.data_type for cell in sheet["A"]] == ["s"] * 4
    assert sheet["B2"].value == -1.5
    assert tables.load(tmp_path / "a.xlsx")["=verb"].tolist() == ["=1+1", "007", "a\x0bb"]
    with pytest.raises(InputError, match="32,767"):
        write_rows([{"a": "x" * 40_000}], ["a"], tmp_path / "a.xlsx")


def test_a_compressed_ending_compresses(tmp_path):
    write_rows([{"a": 1, "b": 2}], ["a", "b"], tmp_path / "a.csv.gz")
    assert gzip.decompress((tmp_path / "a.csv.gz").read_bytes()) == b"a,b\n1,2\n"


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_an_interruption_leaves_the_old_file_alone(tmp_path, name):
    def rows():
        yield {"a": 1}
        raise KeyboardInterrupt

    (tmp_path / name).write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_rows(rows(), ["a"], tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_an_input_is_never_replaced_under_any_name(tmp_path):
    source = tmp_path / "in.csv"
    source.write_text("mine")
    os.link(source, tmp_path / "link.csv")
    for output, given in [(source, source), (tmp_path / "link.csv", source), (source, tmp_path)]:
        with pytest.raises(InputError, match="would replace an input"), open_output(output, [None, given]):
            pass
    assert source.read_text() == "mine"


@pytest.mark.parametrize("format", ["tsv", "table"])
def test_rows_stream_as_utf8_and_a_closed_pipe_is_quiet(format):
    program = f"""
import itertools
from rolecast.cli import app, main, output
app.app.command("endless")(lambda: output.write_rows(itertools.repeat({{"\\u0142": 1}}), ["\\u0142"], None, "{format}"))
main(["endless"])"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-c", program], env=os.environ | {"PYTHONIOENCODING": "ascii"}, **pipes
    ) as child:
        assert child.stdout.readline().decode().strip() == "ł"
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


def test_an_interruption_while_the_commands_load_is_quiet(run, monkeypatch):
    monkeypatch.setattr(cli, "commands", Mock(side_effect=KeyboardInterrupt))
    assert vars(run("read", "-")) == {"code": 130, "out": "", "err": ""}


@pytest.mark.parametrize("name", ["weights.json", "manifest.json"])
def test_a_models_file_is_never_replaced(tmp_path, name):
    with models.writing_part("ranker", 1, tmp_path, {}) as folder:
        (folder / "weights.json").write_text("{}")
    with pytest.raises(InputError, match="part of a model"):
        write_rows([], ["a"], tmp_path / "ranker" / name)
    assert models.open_part("ranker", 1, tmp_path).settings == {}


def test_an_interrupt_while_a_part_is_replaced_keeps_the_old_one(tmp_path, monkeypatch):
    with models.writing_part("ranker", 1, tmp_path, {}) as folder:
        (folder / "weights").write_text("old")
    rename = type(tmp_path).rename

    def stop_before_the_new_part_arrives(source, target):
        if source.name == target.name:
            raise KeyboardInterrupt
        return rename(source, target)

    monkeypatch.setattr(type(tmp_path), "rename", stop_before_the_new_part_arrives)
    with pytest.raises(KeyboardInterrupt), models.writing_part("ranker", 1, tmp_path, {}) as folder:
        (folder / "weights").write_text("new")
    assert (tmp_path / "ranker" / "weights").read_text() == "old"
