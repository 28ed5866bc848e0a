import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rolecast.that_choice import edits, sources
from rolecast.that_choice.api import suggest_that
from rolecast.that_choice.chooser import Chooser
from rolecast.that_choice.table import Scored


def flipped(text, name="text"):
    """With every clause confidently predicted the other way."""
    analyses = sources.Search(for_editing=True).in_text(text, name)
    clauses = [Scored(s, c, float(not c.has_that), {}, Chooser.load()) for s, found in analyses for c in found]
    return edits.apply(text, clauses)[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She said that we won.  He said we lost.", "She said we won.  He said that we lost."),
        ("She said that\r\nwe won.\r\n", "She said\r\nwe won.\r\n"),
        ("She said\nthat we won.", "She said\nwe won."),
        ("She said\nthat\nwe won.", "She said\nwe won."),
        ("\ufeffZoë 🙂 said\nwe won.", "\ufeffZoë 🙂 said\nthat we won."),
        ("She said “serious” errors were made.", "She said that “serious” errors were made."),
        ("She said $5 was enough.", "She said that $5 was enough."),
        ("\tShe said we won.\n\n\tWe did.", "\tShe said that we won.\n\n\tWe did."),
        ("I THINK WE WON.", "I THINK THAT WE WON."),
        ("Who do you think left?", "Who do you think left?"),
        ("She said that “we won.”", "She said that “we won.”"),
        ("She said we won and that he lost.", "She said that we won and that he lost."),
    ],
)
def test_only_the_word_and_its_space_change(text, expected):
    assert flipped(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He concluded in his report the costs were high.", "He concluded in his report that the costs were high."),
        ("She told me he left.", "She told me that he left."),
        ("She told the police the thief had left.", "She told the police that the thief had left."),
        ("She said on Monday it would close.", None),
        ("She said yesterday it would close.", None),
        ("She said that on Monday it would close.", None),
        ("I think in most cases the policy fails.", None),
        ("She told the police officers were coming.", None),
    ],
)
def test_a_clause_whose_start_is_in_doubt_is_left_alone(text, expected):
    assert flipped(text) == (expected or text)


def test_that_never_goes_before_the_verbs_own_phrase():
    text = "The panel argued in its report the policy had failed."
    assert flipped(text) in (text, text.replace("report", "report that"))


CLAUSE = "I think that it works"
NOT_THE_WRITERS = {
    "a.txt": [
        '"{}."', "“{}.”", "‘{}.’", "'{}.'", "«{}.»", "“{}. And more.", "He wrote, 'The boys' room is big. {}.'",
        "```\n{}\n```", "> {}.", "Run `echo {}` now.", "See [{}](http://example.org/a).", "<!-- {} -->",
        "    {}.", "x = 1  # {}", "f(); // {}", "% {}",
    ],
    "a.md": [
        "    {}", "~~~r\n# {}\n~~~", "- item\n\n      {}", "> Well,\n{}.", "Use ``a ` {}`` here.", "# {}",
        "![{}](a.png)", '[x](a.html "{}")', "See [{}][1].\n\n[1]: a.html", "<pre>\n{}\n</pre>", "So <!-- {} --> on.",
        "Use <code>{}</code> here.", "$$\n{}\n$$", "Compare *{}* here.", "| a |\n|---|\n| {} |",
    ],
    "a.tex": [
        "% {}", "Good. % {}", "``{}.''", "`{}.'", r"\verb|{}|", r"\lstinline|{}|", r"\texttt{{{}}}", r"\emph{{{}}}",
        r"\href{{a%20b}}{{{}}}", r"\enquote{{{}}}", r"\mine[x]{{a}}{{{}}}", r"$\text{{{}}}$", r"\ex. {}.",
        r"\iffalse {} \fi", r"\newcommand{{\x}}{{{}}}", r"\section{{{}}}", r"\begin{{exe}}\ex {}.\end{{exe}}",
        *(rf"\begin{{{{{name}}}}} {{}}. $ \end{{{{{name}}}}}" for name in ("lstlisting", "verbatim", "comment")),
        r"\begin{{quote}} {}. \end{{quote}}",
    ],
}  # fmt: skip


@pytest.mark.parametrize("name", NOT_THE_WRITERS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_the_writers_own_prose_changes(name, line_end):
    def document(own):
        parts = [part for other in NOT_THE_WRITERS[name] for part in (f"{own}.", other.format(CLAUSE))]
        return "\n\n".join([*parts, f"The boys' dog, in the '90s, was 5\" tall. {own}."]).replace("\n", line_end)

    assert flipped(document(CLAUSE), name).splitlines() == document("I think it works").splitlines()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "We stress |**the two groups** were alike."),
        ("a.md", "1. We **stress** |the two groups\n   were alike."),
        ("a.md", "\ufeff---\ntitle: I think that it works\n---\nWe know |[the model](a.html) is slow."),
        ("a.tex", r"We know |\emph{the two groups} were alike~\citep[p.~3]{a}."),
        ("a.tex", r"We know |{\em the two groups} were alike."),
        ("a.tex", "We know |$p(w \\mid c)$ is lower by 5\\% here."),
        ("text", "\\documentclass{article}\n\\title{I know it is}\\begin{document}We know |it is so.\\end{document}"),
    ],
)
def test_that_goes_outside_the_markup(name, text):
    assert flipped(text.replace("|", ""), name) == text.replace("|", "that ")


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["I know that it works.", "We hope you agree.", "That is all."])), st.data())
def test_two_changes_give_the_text_back(sentences, data):
    text = "".join(sentence + data.draw(st.sampled_from([" ", "\r\n", "\n\n", "\t "])) for sentence in sentences)
    assert flipped(flipped(text)) == text


def test_suggestions_show_the_change_and_its_reasons():
    rows = suggest_that(
        "Good.\nI guess that I was wrong. The panel concluded in its report the costs were too high.", confidence=0.7
    )
    assert rows[["line", "change"]].to_numpy().tolist() == [[2, "remove"], [2, "add"]]
    assert (rows["before"][0], rows["after"][0]) == ("I guess that I was wrong.", "I guess I was wrong.")
    assert "guess” is usual without “that”" in rows["reasons"][0]
    assert "separated from “concluded”" in rows["reasons"][1]
