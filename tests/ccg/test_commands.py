import json

import pytest
from lxml import etree

from rolecast.ccg import api
from rolecast.formats import hlds


def rows(result):
    return [json.loads(line) for line in result.out.splitlines()]


def test_the_example_passes_its_testbed(run, example):
    result = run("ccg", "test", example.folder, "--format", "jsonl")
    assert result.code == 0
    assert rows(result)[0] == {
        "string": "Kim said the cook sliced an onion .",
        "expected": 1,
        "parses": 1,
        "realized": True,
        "complete": True,
        "known": False,
        "passed": True,
    }


def test_the_functions_give_the_commands_rows(run, example):
    assert api.test(example.folder) == rows(run("ccg", "test", example.folder, "--format", "jsonl"))
    assert api.parse("Kim", example.folder) == rows(run("ccg", "parse", example.folder, "Kim", "--format", "jsonl"))


@pytest.mark.parametrize(
    ("old", "new", "code", "message"),
    [
        ('numOfParses="2"', 'numOfParses="3"', 1, "1 failed"),
        ('numOfParses="2"', 'numOfParses="3" known="true"', 0, "1 known"),
        ('pred="onion"', 'pred="pear"', 1, "1 failed"),
        ('pred="onion"', 'pred="leek"', 1, "line 3: the lexicon has no entry that fits the predicate 'leek'"),
        ("she thinks", "she muses", 1, "lacks the word 'muses'"),
        ('numOfParses="2"', 'numOfParses="two"', 2, "numOfParses must be a whole number"),
        ("<item ", "<case/><item ", 2, "<case> is not supported"),
    ],
)
def test_a_failing_item(run, edited, old, new, code, message):
    result = run("ccg", "test", edited("testbed.xml", old, new))
    assert result.code == code and message in result.err


def test_a_derivation_is_drawn(run, example):
    assert run("ccg", "parse", example.folder, "cooks smiled", "--format", "table").out.splitlines() == [
        "cooks   smiled",
        "------  ------",
        "  n      s\\np",
        "--bare",
        "  np",
        "-------------<",
        "      s",
        "",
        "@w1:event(smile ^ <tense>past ^ <Agent>(w0:animate ^ cook ^ <det>none ^ <num>pl))",
        "",
    ]


def test_parse_reads_a_file_and_writes_each_format(run, example, tmp_path):
    (text := tmp_path / "in.txt").write_bytes(b"\xef\xbb\xbfKim smiled.\r\n\r\nsmiled Kim\r\nthe soup\r\n")
    result = run("ccg", "parse", example.folder, text, "--format", "jsonl")
    assert [row["category"] for row in rows(result)] == ["sent", "np", "s/(s\\np)"]
    assert rows(result)[1]["derivation"] == "[> np [np/n the] [n soup]]"
    assert "no parse for 'smiled Kim'" in result.err
    for name in ("out.svg", "out.xml"):
        assert run("ccg", "parse", example.folder, text, "-o", tmp_path / name).code == 0
    assert {"Kim", "sent\\s", "<"} < set(etree.parse(tmp_path / "out.svg").getroot().itertext())
    assert [form[0].pred for form in hlds.load(tmp_path / "out.xml")] == ["smile", "soup", "soup"]


def test_an_unknown_word_names_its_line_and_leaves_no_output(run, example, tmp_path):
    (text := tmp_path / "in.txt").write_text("Kim smiled\nKim yawned\n")
    result = run("ccg", "parse", example.folder, text, "-o", tmp_path / "out.xml")
    assert result.code == 2 and "in.txt, line 2: the lexicon lacks the word 'yawned'" in result.err
    assert not (tmp_path / "out.xml").exists()


@pytest.mark.parametrize("command", [["test"], ["parse", "Kim"]])
def test_the_grammar_is_never_overwritten(run, edited, command):
    folder = edited("rules.xml", "bare", "plural")
    assert run("ccg", command[0], folder, *command[1:], "-o", folder / "rules.xml").code == 2
    assert "plural" in (folder / "rules.xml").read_text()


def test_say_signs_with_the_grammar_and_the_ranker(run, example, edited, tmp_path):
    def signature(grammar, *options):
        said = run("say", example.folder / "forms.xml", "--grammar", grammar, "--signature", *options, "--format=jsonl")
        return dict(field.split(":") for field in rows(said)[0]["signature"].split("|"))

    plain = signature(example.folder)
    assert plain.keys() >= {"rolecast", "that", "grammar", "lm", "time_limit"}
    assert signature(edited("morph.xml", "pear", "plum"))["grammar"] != plain["grammar"]
    api.train_ranker(example.folder, tmp_path / "model")
    assert signature(example.folder, "--model", tmp_path / "model").keys() - plain.keys() == {"ccg"}
