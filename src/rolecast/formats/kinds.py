"""What kind of file some lines of text come from: the one test that `read`, `that` and the other commands share."""

import io
import re
from collections.abc import Iterator
from itertools import chain, islice

from rolecast.core.errors import InputError
from rolecast.formats import chat, not_prose, subtitles, transcript, tree_signs
from rolecast.formats.files import StrPath, name_of, suffix_of
from rolecast.formats.lines import whole_lines
from rolecast.formats.turns import Turn

DRAFTS = ("text", "Markdown", "LaTeX")  # the kinds that a writer edits
SPEECH = {"CHAT": chat.load, "subtitles": subtitles.load, "a transcript": transcript.load}

CORPUS_ENDINGS = {
    **tree_signs.ENDINGS,
    **dict.fromkeys([".conllu", ".conllup", ".conll"], "CoNLL-U"),
    ".cha": "CHAT",
    **dict.fromkeys(subtitles.ENDINGS, "subtitles"),
}
DRAFT_ENDINGS = {
    **dict.fromkeys([".md", ".markdown", ".rmd", ".qmd", ".mdx"], "Markdown"),
    **dict.fromkeys([".tex", ".ltx", ".latex", ".rnw"], "LaTeX"),
}
_CONLLU = re.compile(r"(#(?!\s*global\.columns).*+\s++)*+(#\s*global\.columns\s*=|(1|1-\d+|0\.1)(\t[^\t\n]*){6})")
_LATEX = re.compile(r"^[ \t]*\\(?:documentclass|usepackage|begin\{|(?:sub)*section\*?\{|chapter\*?\{)", re.MULTILINE)
_MAX_COMMENTS = 1000  # lines above the first row of CoNLL-U


def _is_latex(opening: str) -> bool:
    """Whether a line begins with a command of a document's structure, other than in a Markdown code block."""
    found = _LATEX.search(opening)
    return found is not None and "```" not in opening[: found.start()]


_SIGNS = {
    "CHAT": chat.is_chat,
    "LaTeX": _is_latex,
    "subtitles": subtitles.is_subtitles,
    "a transcript": transcript.is_transcript,
}


def kind_of(path: StrPath, opening: str) -> str:
    """By the file's ending, or else by how it begins. Refuses what is none of the kinds, and no prose either."""
    if kind := (CORPUS_ENDINGS | DRAFT_ENDINGS).get(suffix_of(path)):
        return kind
    opening = opening[:100_000].lstrip("\ufeff \t\r\n")
    if _CONLLU.match(opening):
        return "CoNLL-U"
    opening = "".join(islice(io.StringIO(opening, newline=""), tree_signs.OPENING_LINES))
    if kind := tree_signs.kind_of(path, opening) or next((kind for kind, test in _SIGNS.items() if test(opening)), ""):
        return kind
    if objection := not_prose.objection(opening):
        raise InputError(objection, name_of(path))
    return "text"


def with_kind(lines: Iterator[str], path: StrPath) -> tuple[Iterator[str], str]:
    """The same for a stream of lines, which is given back whole."""
    opening = list(islice(lines, tree_signs.OPENING_LINES))
    if all(line.lstrip("\ufeff").strip()[:1] in ("", "#") for line in opening):
        opening += islice(lines, _MAX_COMMENTS)
    return chain(opening, lines), kind_of(path, "".join(opening))


def turns(parts: Iterator[str], name: str, kind: str) -> Iterator[Turn]:
    """The turns of one of the kinds of SPEECH, from its lines or their parts."""
    first = next(parts, "")
    lines = whole_lines(chain([first], parts), name)
    mark = "\ufeff" * first.startswith("\ufeff")  # it stays, so that offsets are the file's
    return SPEECH[kind](chain((mark + line for line in islice(lines, 1)), lines), name)
