"""The prose of a LaTeX file. Only what is known to be prose counts: the arguments of other commands never do."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pylatexenc import latexwalker

from rolecast.core.errors import InputError
from rolecast.formats.draft import Draft, paragraphs

_PROSE_ENVIRONMENTS = frozenset(
    "document abstract itemize enumerate description center flushleft minipage multicols frame sloppypar appendices "
    "acknowledgments acknowledgements acks theorem lemma corollary proposition definition remark proof".split()
)
_STYLES = frozenset("emph textbf textit textsl textsc textrm textsf textnormal underline mbox".split())
_NO_WORDS = frozenset(
    "cite citep citealp parencite autocite footcite footnote footnotemark label index todo marginpar noindent "
    "hspace vspace em it bf sc itshape bfseries small large ,  ; ! / - @ xspace".split()
) | {" ", "\n", "\\"}
_BREAKS = frozenset("item par part chapter section subsection subsubsection paragraph caption maketitle".split())
LISTING = (
    r"\\begin\{(?P<name>[vV]erbatim\*?|lstlisting|minted|comment|alltt)\}.*?(?:\\end\{(?P=name)\}|\Z)"
    r"|\\iffalse\b.*?(?:\\fi\b|\Z)|^<<[^\n]*>>=.*?(?:^@|\Z)"
)
INLINE_CODE = r"\\(?:verb\*?|lstinline(?:\[[^\]\n]*\])?)(?P<mark>[^\w\s{]).*?(?P=mark)|\\(?:url|path)\{[^{}]*\}"
# Stretches with their own syntax, which the parser must not see: listings, addresses, and linguists' examples.
_LITERAL = re.compile(
    r"\\\\|\\%|%.*"  # matched only to be passed over
    rf"|(?P<inline>{INLINE_CODE}|\\href\{{[^{{}}]*\}})"
    rf"|(?P<block>(?s:{LISTING}|\\exg?\..*?(?:\n\s*\n|\Z)|\\ea[lx]?\b.*?(?:\n\s*\n|\Z)"
    r"|\\p?ex\b(?:(?!\\end\{|\\p?ex\b).)*?\\xe\b))",
    re.MULTILINE,
)
_ARGUMENTS = re.compile(r"\*?(?:\[[^\[\]{}]*+\])*+")


def loads(source: str, name: str = "<latex>") -> Draft:
    walker = _Walker(source)
    with parsing(name):
        walker.walk(body(latexwalker.LatexWalker(_LITERAL.sub(_disguised, re.sub(r"\r(?!\n)", "\n", source)))))
    walker.end_paragraph(len(source), len(source))
    return walker.found.finished()


def body(parser: latexwalker.LatexWalker) -> list[Any]:
    """The nodes of the document, without its preamble."""
    nodes: list[Any] = parser.get_latex_nodes()[0]
    return [node for node in nodes if getattr(node, "environmentname", "") == "document"] or nodes


@contextmanager
def parsing(name: str) -> Iterator[None]:
    try:
        yield
    except (RecursionError, TypeError):  # `inspect`, which the library calls, turns the first into the second
        raise InputError("braces or environments nest too deeply; is one left open?", name) from None
    except (latexwalker.LatexWalkerError, IndexError) as error:  # the second, for a file that ends in \verb
        raise InputError(f"not readable as LaTeX ({error})", name) from None


def _disguised(literal: re.Match[str]) -> str:
    """A formula or a display of the same length."""
    size = len(literal[0])
    return (
        f"${'x' * (size - 2)}$"
        if literal["inline"]
        else f"\\[{'x' * (size - 4)}\\]"
        if literal["block"]
        else literal[0]
    )


class _Walker:
    def __init__(self, source: str) -> None:
        self.found, self._start = Draft.empty(source), 0

    def end_paragraph(self, end: int, next_start: int) -> None:
        self.found.paragraphs += paragraphs(self.found.source, self._start, max(end, self._start))
        self._start = max(next_start, self._start)

    def walk(self, nodes: Sequence[Any]) -> None:
        done = 0  # the parser doesn't know every command's arguments; those in braces straight after one are taken here
        for place, node in enumerate(nodes):
            start, end = max(node.pos, done), node.pos + node.len
            if start >= end:
                continue
            if isinstance(node, latexwalker.LatexCharsNode):
                self.found.keep(start, end)
            elif isinstance(node, latexwalker.LatexSpecialsNode):
                if node.specials_chars not in ("~", "&"):
                    self.found.keep(start, end)
            elif isinstance(node, latexwalker.LatexGroupNode):
                self._styled(node.nodelist, start, end)
            elif isinstance(node, latexwalker.LatexMacroNode):
                done = self._command(node, nodes[place + 1 : place + 20])
            elif isinstance(node, latexwalker.LatexCommentNode):
                self.found.hide(start, start + 1 + len(node.comment))
            elif isinstance(node, latexwalker.LatexMathNode) and node.displaytype == "inline":
                self.found.hide(start, end, "X")
            elif getattr(node, "environmentname", "").rstrip("*") in _PROSE_ENVIRONMENTS and node.nodelist:
                self.end_paragraph(start, node.nodelist[0].pos)
                self.walk(node.nodelist)
                self.end_paragraph(node.nodelist[-1].pos + node.nodelist[-1].len, end)
            else:
                self.end_paragraph(start, end)

    def _styled(self, nodes: Sequence[Any], start: int, end: int) -> None:
        """Italics often cite an example, so their words are read and not edited."""
        self.walk(nodes)
        self.found.locked.append((start, end))

    def _command(self, node: Any, following: Sequence[Any]) -> int:
        """Gives the end of the command with its arguments."""
        source, name, start, end = self.found.source, node.macroname, node.pos, node.pos + node.len
        groups = [argument for argument in (node.nodeargd.argnlist if node.nodeargd else []) if argument]
        if not groups:
            end -= len(node.macro_post_space)
        for later in following if name.isalpha() else []:
            options = _ARGUMENTS.match(source, end)
            if isinstance(later, latexwalker.LatexGroupNode) and options and options.end() == later.pos:
                groups, end = [*groups, later], later.pos + later.len
        if name in _STYLES and groups:
            self._styled(getattr(groups[-1], "nodelist", []), start, end)
        elif name in _BREAKS:
            self.end_paragraph(start, end)
        elif name in "%&$#_":
            self.found.keep(start + 1, end)
        elif not name.isalpha() and groups:  # an accent, as in na\"ive
            self.found.hide(start, end)
        else:
            self.found.hide(start, end, "" if name in _NO_WORDS else "X")
        return int(end)
