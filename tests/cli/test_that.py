import csv
import gzip
import io
import json
import re

import pytest

from rolecast.that_choice.table import COLUMNS

TEXT = "Good morning.\nI guess that I was wrong. The auditors argued in their report "
TEXT += "the costs of the new plan were too high.\n"
FIXED = TEXT.replace("guess that", "guess").replace("report", "report that")
TREE = "( (S (NP-SBJ (PRP We))\n (VP (VBD knew) (SBAR (IN that) (S (NP-SBJ (PRP it)) (VP (VBD rained)))))))\n"
DERIVATION = (
    r"(<T S[dcl] 1 2> (<L NP PRP PRP We NP>) (<T S[dcl]\NP 0 2> (<L (S[dcl]\NP)/S[em] VBD VBD knew X>) "
    r"(<T S[em] 0 2> (<L S[em]/S[dcl] IN IN that X>) (<T S[dcl] 1 2> (<L NP PRP PRP it NP>) "
    r"(<L S[dcl]\NP VBD VBD rained X>) ) ) ) )"
)
ROWS = ["We we PRON PRP _ 2 nsubj", "knew know VERB VBD _ 0 root", "that that SCONJ IN _ 5 mark"]
ROWS += ["it it PRON PRP _ 5 nsubj", "rained rain VERB VBD _ 2 ccomp"]
CONLLU = "".join("\t".join([str(n), *row.split(), "_", "_"]) + "\n" for n, row in enumerate(ROWS, 1)) + "\n"
WORDS_ONLY = "".join("\t".join([str(n), row.split()[0], *"________"]) + "\n" for n, row in enumerate(ROWS, 1))


@pytest.fixture
def file(tmp_path):
    def file(content, name="a.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return file


def rows(result):
    assert result.code == 0, result.err
    return list(csv.DictReader(io.StringIO(result.out), delimiter="\t"))


@pytest.mark.parametrize("text", [TEXT, "\ufeff" + TEXT.replace("\n", "\r\n")])
def test_a_row_per_clause_with_its_place(run, file, text):
    found = rows(run("that", file(text)))
    assert [(row["verb"], row["has_that"], row["line"]) for row in found] == [
        ("guess", "1", "2"),
        ("argue", "0", "2"),
    ]
    assert [text[int(row["start"]) : int(row["end"])] for row in found] == [
        "that I was wrong",
        "the costs of the new plan were too high",
    ]
    assert float(found[0]["p_that"]) < 0.1 < 0.9 < float(found[1]["p_that"])


def test_every_format_gives_the_same_probability_by_ending_or_content(run, file, monkeypatch):
    contents = {"a.txt": "We knew that it rained", "a.mrg": TREE, "a.auto": DERIVATION, "a.conllu": CONLLU}
    contents |= {"words.conllu": WORDS_ONLY, "tags.conllu": CONLLU.replace("VBD", "VVD"), "trees": "\ufeff" + TREE}
    contents |= {"derivations": "ID=a.1\n" + DERIVATION, "a.mrg.gz": gzip.compress(TREE.encode())}
    contents |= {"banner": "*x* ours *x*\n" + TREE, "preface": "# by C&C\n\nID=1\n" + DERIVATION}
    contents |= {"untagged.auto": re.sub(r"(PRP|VBD|IN) \1", "XX XX", DERIVATION), "a.md": "We *knew* that it rained"}
    contents |= {"turn": "A: We knew, uh, that it it rained", "a.cha": "*MOT:\tWe knew that &-um it rained"}
    contents |= {"a.csv": "id,text\n1,We knew that it rained"}
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(TREE.encode())))
    found = rows(run("that", *(file(content, name) for name, content in contents.items()), "-"))
    assert len(found) == len(contents) + 1
    assert {(row["verb"], row["has_that"], row["mvSt"]) for row in found} == {("know", "1", r"s[dcl]\np/s[*]")}
    assert [float(row["p_that"]) for row in found] == pytest.approx([float(found[0]["p_that"])] * len(found), abs=0.01)


def test_a_documents_metadata_reaches_all_its_rows(run, file):
    text = f"# newdoc id = d1\n# meta::genre = news\n# speaker = A\n{CONLLU}{CONLLU}# newdoc id = d2\n{CONLLU}"
    found = [(r["document"], r["meta_genre"], r["meta_speaker"]) for r in rows(run("that", file(text, "a.conllu")))]
    assert found == [("d1", "news", "A"), ("d1", "news", ""), ("d2", "", "")]


def test_summary_and_plot(run, file, tmp_path):
    found = rows(run("that", file(TEXT + FIXED * 2), "--summary", "--plot", tmp_path / "a.png"))
    assert [(row["by"], row["value"], row["n"], row["rate"]) for row in found] == [
        ("all", "all", "6", "0.5"),
        ("construction", "verb", "6", "0.5"),
        ("verb", "argue", "3", "0.6667"),
        ("verb", "guess", "3", "0.3333"),
    ]
    assert (found[0]["low"], found[0]["high"]) == ("0.1876", "0.8124")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_text_without_clauses_gives_an_empty_table(run, file, tmp_path):
    path = file("That dog barks.")
    assert run("that", path).out.split() == list(COLUMNS)
    for command in (["that", "--summary", "--plot", tmp_path / "a.svg"], ["that", "--suggest"], ["eval", "that"]):
        assert rows(run(*command, path)) == []


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_fix_changes_no_other_byte(run, file, tmp_path, encoding):
    before, after = (("Café \t \r\n\r\n" + text.rstrip()).encode(encoding) for text in (TEXT, FIXED))
    assert run("that", file(before), "--fix", "--encoding", encoding, "-o", tmp_path / "out.txt").code == 0
    assert (tmp_path / "out.txt").read_bytes() == after


def test_fix_and_suggest_agree(run, file):
    fixed = run("that", file(TEXT), "--fix")
    assert fixed.out == FIXED
    assert "line 2: 'I guess that I was wrong.' is now 'I guess I was wrong.'" in fixed.err
    assert "2 edits made" in fixed.err
    assert run("that", file(TEXT), "--fix", "--confidence", 1).out == TEXT
    lines = run("that", file(TEXT), "--suggest", "--format", "jsonl").out.splitlines()
    assert [json.loads(line)["change"] for line in lines] == ["remove", "add"]


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.mrg", TREE + TREE[:-2], [], "a.mrg, line 3: the tree that starts here lacks a )"),
        ("a.auto", "\n" + DERIVATION[:-2], [], "a.auto, line 2: the derivation lacks a )"),
        ("a.txt", "", [], "the file is empty"),
        ("a.txt", b"caf\xe9", [], "--encoding"),
        ("a.txt", b"caf\xe9", ["--fix"], "--encoding"),
        ("a.txt", TEXT, ["--fix", "--encoding", "utf-8-sig"], "would change other bytes"),
        ("a.txt", CONLLU, ["--fix"], "--fix changes raw text, not CoNLL-U"),
        ("a.txt", TEXT, ["--fix", "--summary"], "go neither together"),
        ("a.py", TEXT, ["--fix"], "not a .py file"),
        ("a.txt", "A: I guess that I won.\nB: Yes.", ["--fix"], "not a transcript"),
        ("a.csv", "text\nI guess that I won.", ["--fix"], "not a table"),
        ("a.txt", TEXT, ["--fix", "--relative"], "are for the table of clauses"),
        ("a.csv", "id,said\n1,I guess that I won.", [], "--column"),
        ("a.cha", "@Begin\nMOT I think so .", [], "a.cha, line 2: a line of CHAT begins with"),
        ("a.tex", "See \\verb", [], "not readable as LaTeX"),
        ("a.tex", "{" * 5000, [], "nest too deeply"),
        ("a.txt", TEXT, ["--plot", "a.bmp"], "must end in"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input(run, file, name, content, options, message):
    result = run("that", file(content, name), *options)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_fix_never_replaces_its_input(run, file):
    path = file(TEXT)
    assert run("that", path, "--fix", "-o", path).code == 2
    assert path.read_text() == TEXT


def test_eval_gives_the_papers_tables(run, file):
    path = file(FIXED * 3 + TEXT + "He left, saying it was late.")
    found = {(row["table"], row["subset"], row["model"]): row for row in rows(run("eval", "that", path, "--finder"))}
    models = ["majority", "paper, UID only", "paper, no UID", "paper, all", "default"]
    models += ["default, with the writer's habit"]
    assert [model for table, _, model in found if table == "ablation"] == models
    assert found["ablation", "all", "majority"]["score"] == "55.6"
    assert found["construction", "not adjacent", "default"]["score"] == "75.0"
    assert found["construction", "gerund", "default"]["n"] == "1"
    assert 0 < float(found["ablation", "all", "default"]["p"]) <= 1
    assert found["finder", "F1", "reader"]["score"] == "100.0"
    assert "keep the two apart" in run("eval", "that", path, "--train", path).err
