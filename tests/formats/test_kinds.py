"""Every command tells a file's kind in one way, and none reads markup or a table as English."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rolecast
from rolecast import InputError
from rolecast.formats import kinds, latex_text, markdown
from rolecast.reader.api import units

MARKDOWN = """\
---
title: He said so
---
# The *chef's* day {#day}

The chef **cut** the [bread](http://example.org/a_b)[^1] for $5 or $6 [@lee, p. 3]. It is $x^2$ &amp; un*believ*able.

<!-- I think this is wrong -->
> Call `knife()`. ![A cat](cat.png)

```{r}
x <- cut(y)
```

[^1]: A note.
"""
LATEX = r"""\documentclass{article}\newcommand{\foo}{bar}
\begin{document}\maketitle
\section{The na\"ive chef}\label{s}
The chef \emph{cut} the bread~\citep[p.~3]{a}\footnote{It was stale.}. % he said so
\citet{b} sold $x^2$, or 5\%, on \href{http://example.org/a%20b}{our page}.
\begin{figure}\caption{A cat.}\end{figure}
\begin{verbatim}
x = {cut
\end{verbatim}
\begin{exe}\ex Dogs bark. \ex\label{x} Cats \hl{purr}.\end{exe}
\begin{minipage}{0.5\textwidth}He said \enquote{no}.\end{minipage}
\end{document}
"""
SUBTITLES = "1\n00:00:01,000 --> 00:00:02,000\nThe chef <i>cut</i>\n\n2\n00:00:02,100 --> 00:00:03,000\nthe bread.\n"


def texts(tmp_path, name, content):
    (path := tmp_path / name).write_bytes(content.encode())
    return [unit.text.strip() for unit in units(path)]


def test_markdown_is_read_as_it_is_shown(tmp_path):
    body = "The chef cut the bread for $5 or $6. It is X & unbelievable."
    assert texts(tmp_path, "a.md", MARKDOWN) == ["The chef's day", body, "Call knife().", "A note."]


@pytest.mark.parametrize("name", ["a.tex", "a.txt"])
def test_latex_is_read_as_it_is_shown(tmp_path, name):
    body = "The chef cut the bread. X sold X, or 5%, on our page."
    assert texts(tmp_path, name, LATEX) == ["The naïve chef", body, "Dogs bark.", "Cats purr.", "He said “no”."]


@pytest.mark.parametrize(("name", "content"), [("a.srt", SUBTITLES), ("a.txt", f"WEBVTT\n\n{SUBTITLES}")])
def test_a_sentence_of_subtitles_runs_over_its_cues(tmp_path, name, content):
    assert texts(tmp_path, name, content) == ["The chef cut the bread."]


@pytest.mark.parametrize("end", ["\r", "\r\n"])
@pytest.mark.parametrize(("name", "content"), [("a.md", MARKDOWN), ("a.tex", LATEX)])
def test_line_ends_make_no_difference(tmp_path, name, content, end):
    assert texts(tmp_path, name, content.replace("\n", end)) == texts(tmp_path, name, content)


def test_read_and_corpus_build_take_markdown(run, tmp_path):
    (path := tmp_path / "a.md").write_text("Owls **hunted** [mice](http://example.org).\n")
    assert json.loads(run("read", path, "--format", "jsonl").out)["tokens"] == ["Owls", "hunted", "mice", "."]
    rolecast.build_corpus([path], tmp_path / "corpus", workers=1)
    found = rolecast.query_corpus(tmp_path / "corpus", verb="hunted", filler="Mice")
    assert found[["verb", "filler", "sentence"]].to_numpy().tolist() == [["hunt", "mouse", "Owls hunted [mice]."]]


@pytest.mark.parametrize("broken", [r"{\textcolor}", r"\emph\uebung", r"{\href{a}}"])
def test_a_command_without_its_arguments_is_passed_over(broken):
    assert latex_text.paragraphs(f"Owls hunt. {broken}", "draft") == ["Owls hunt."]


@pytest.mark.parametrize("shift", range(3))
def test_latex_that_nests_too_deeply_is_refused(shift):
    with pytest.raises(InputError, match="nest too deeply"):
        latex_text.paragraphs("{" * shift + r"\begin{quote}na\"ive " * 500, "draft")


@given(st.text("ab \n\\{}[]$%*_`<>&#^.!:", max_size=40))
def test_any_markup_gives_paragraphs_or_a_message(source):
    for paragraphs in (markdown.paragraphs, latex_text.paragraphs):
        try:
            assert all(isinstance(paragraph, str) for paragraph in paragraphs(source, "draft"))
        except InputError as error:
            assert "draft" in str(error)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("1,The chef cut it.,a\n2,Owls hunt.,b\n", "without a header"),
        ("1\ta\tThe chef cut it.\n2\tb\tOwls hunt.\n", "without a header"),
        ("The chef cut it.;5\nOwls hunt.;3\n", "without a header"),
        ("| item | sentence |\n|---|---|\n| 1 | Owls hunt. |\n", "drawn with bars"),
        ('["The chef cut it.", "Owls hunt."]', "a JSON list"),
        ("The_DT chef_NN cut_VBD it_PRP ._.\n", "words with their tags"),
        ("The/at jury/nn said/vbd so/rb ./.\n", "words with their tags"),
        ("The DT B-NP\nchef NN I-NP\ncut VBD B-VP\nit PRP B-NP\n. . O\n", "on each line"),
        ('<text id="a">\n<s>\nOwls\tNNS\towl\n', "XML"),
        ('File type = "ooTextFile"\nObject class = "TextGrid"\n', "Praat"),
        ("(c / cut :tense past :subj (x / chef))\n", "logical forms"),
    ],
)
@pytest.mark.parametrize("command", ["read", "that"])
def test_what_is_no_prose_is_named(run, tmp_path, content, message, command):
    (path := tmp_path / "a.txt").write_text(content)
    assert message in run(command, path).err


@pytest.mark.parametrize(
    "text",
    [
        "1.\tThe chef cut it.\n2.\tOwls hunt.\n",
        "\tThe chef cut it.\n\tOwls hunt.\n",
        "1,000 men left.\n2,500 stayed, or 3,000\n",
        "<s> the chef cut it </s>\n<s> owls hunt </s>\n",
        "He and/or she left at 5 km/h.\n",
        "Call NATO\nCall NASA\nAsk NOAA\nAsk him\n",
    ],
)
def test_prose_is_not_taken_for_those(text):
    assert kinds.kind_of("a.txt", text) == "text"


def test_conllu_is_known_under_a_long_preface():
    lines = ["# a licence\n"] * 300 + ["1\tOwls\t_\t_\t_\t_\t_\t_\t_\t_\n"]
    again, kind = kinds.with_kind(iter(lines), "-")
    assert (list(again), kind) == (lines, "CoNLL-U")


@pytest.mark.parametrize("code", [r"\verb|a % b|", r"\lstinline[language=R]|a % b|", r"\path{a%b}", r"\url{a%b}"])
def test_code_in_a_line_of_latex_is_one_word(code):
    assert latex_text.paragraphs(f"Owls run {code} daily.", "draft") == ["Owls run X daily."]
