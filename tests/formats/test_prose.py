import gzip
import io
import json
import sys
import zipfile

import pandas as pd
import pytest

from rolecast import InputError
from rolecast.formats import prose
from rolecast.formats.files import read_text

PAGE = (
    "<!DOCTYPE html><html><head><meta charset=windows-1252><title>Menu</title><style>p {}</style>"
    "<script>run('<p>')</script></head><body><h1>News</h1><!-- draft --><p>The baker\n sliced <b>br</b>ead"
    "<sup>1</sup> &amp; cake<span hidden>x</span><i style='display: none'>y</i>.<p>A café<br>opened.</body></html>"
)
BODY = (
    '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>'
    "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Owls hu</w:t></w:r><w:r><w:t>nt</w:t><w:tab/></w:r>"
    "<w:del><w:r><w:delText>rats</w:delText></w:r></w:del><w:ins><w:r><w:t>mice.</w:t></w:r></w:ins></w:p><w:p/>"
    "<w:tbl><w:tr><w:tc><w:p><w:r><w:t>It rained.</w:t></w:r></w:p></w:tc></w:tr></w:tbl></w:body></w:document>"
)


def zipped(name, content):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return data.getvalue()


def text_of(tmp_path, name, data):
    (path := tmp_path / name).write_bytes(data)
    return "".join(prose.load(path))


@pytest.mark.parametrize(
    ("name", "encoding"), [("a.html", "utf-8"), ("a.htm", "cp1252"), ("a.html", "utf-16"), ("a.txt", "utf-8-sig")]
)
def test_a_page_gives_the_text_that_it_shows(tmp_path, name, encoding):
    expected = "News\n\nThe baker sliced bread¹ & cake.\n\nA café\nopened.\n\n"
    assert text_of(tmp_path, name, PAGE.encode(encoding)) == expected


def test_deep_html_loses_nothing(tmp_path):
    assert text_of(tmp_path, "a.html", b"<div>" * 1000 + b"Deep." + b"</div>" * 1000 + b"End.") == "Deep.\n\nEnd.\n\n"


def test_a_word_document_gives_its_paragraphs(tmp_path):
    data = zipped("word/document.xml", BODY)
    assert text_of(tmp_path, "a.docx", data) == "Owls hunt mice.\n\nIt rained.\n\n"
    assert text_of(tmp_path, "a.gz", gzip.compress(data)) == "Owls hunt mice.\n\nIt rained.\n\n"
    with pytest.raises(InputError, match="Word document"):
        read_text(tmp_path / "a.docx")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"%PDF-1.7\n\xe2\xe3", "a PDF file; extract its text"),
        (b"{\\rtf1 Hello}", "RTF"),
        (b"\xd0\xcf\x11\xe0\xa1", r"\.doc or"),
        (zipped("mimetype", "application/epub+zip"), "EPUB"),
        (zipped("word/document.xml", BODY)[:-30], "a damaged .docx"),
        (b"<?xml version='1.0'?><TEI/>", "XML, not prose"),
        (b"<html><body><img></body></html>", "has no text"),
        (gzip.compress(b"Hello"), "gzip"),
    ],
    ids=range(8),
)
def test_other_formats_are_named(tmp_path, data, message):
    with pytest.raises(InputError, match=message) as caught:
        text_of(tmp_path, "a.txt", data)
    assert "--encoding" not in str(caught.value)


@pytest.mark.parametrize("text", ["<3 you all.\n", "Well, yes, no\nI think, so, too\n", "PDF files are large.\n"])
def test_prose_stays_prose(tmp_path, text):
    assert text_of(tmp_path, "a.txt", text.encode()) == text


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.txt", "-"])
def test_a_table_is_read_by_its_column_of_sentences(run, tmp_path, monkeypatch, name):
    frame = pd.DataFrame({"item": [1, 2, 3], "Sentence": ["Owls, I think,\nhunt", "", "they slept"]})
    path = tmp_path / name
    frame.to_excel(path, index=False) if name == "a.xlsx" else frame.to_csv(path, index=False)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
    lines = run("read", name if name == "-" else path, "--format", "jsonl").out.splitlines()
    assert [json.loads(line)["text"] for line in lines] == ["Owls, I think, hunt", "they slept"]


def test_a_column_of_another_name(run, tmp_path):
    (path := tmp_path / "a.tsv").write_text("id\tstimulus\n7\tOwls hunt.\n8\tDogs bark.\n")
    assert "--column" in run("read", path).err
    rows = pd.read_csv(io.StringIO(run("read", path, "--column", "stimulus").out), sep="\t")
    assert rows[["verb", "line"]].to_numpy().tolist() == [["hunt", 2], ["bark", 3]]


@pytest.mark.parametrize("name", ["a.conllup", "a.txt", "a.tsv"])
def test_conllu_plus_is_known_by_its_first_line(run, tmp_path, name):
    (path := tmp_path / name).write_text("# global.columns = ID FORM\n1\tShe\n2\tleft\n")
    assert json.loads(run("read", path, "--format", "jsonl").out)["tokens"] == ["She", "left"]


@pytest.mark.parametrize(
    "text",
    [
        "( (S (NP (NNS Owls))\n (VP (VBP hunt))))\n",
        "ID=1\n(<T S 1 2> (<L NP NNS NNS Owls NP>) (<L S\\NP VBP VBP hunt S\\NP>) )\n",
    ],
)
def test_a_tree_gives_its_words(run, tmp_path, text):
    (path := tmp_path / "a.txt").write_text(text)
    assert json.loads(run("read", path, "--format", "jsonl").out)["tokens"] == ["Owls", "hunt"]
