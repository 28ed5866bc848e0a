"""A LaTeX file as its readers see it. `latex.py` finds the narrower part of it that is safe to edit."""

import re
from functools import cache
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

from rolecast.formats import latex

_NO_TEXT = (  # environments
    "figure table tabular tabularx longtable tikzpicture forest avm thebibliography algorithm algorithmic equation "
    "align gather multline eqnarray displaymath".split()
)
# For commands: their arguments ("*" a star, "[" an option, "{" a group), and the text that takes their place.
_COMMANDS = {
    "cite citep citealp parencite autocite footcite nocite footnote thanks todo marginpar label index hspace vspace "
    "includegraphics input include bibliography bibliographystyle color caption title author date": ("*[[{", ""),
    "citet textcite citeauthor newcite ref eqref pageref cref Cref autoref url": ("*[[{", "X"),
    "part chapter section subsection subsubsection paragraph": ("*[{", "\n\n%(3)s\n\n"),
    "textcolor href": ("{{", "%(2)s"),
    "LaTeX": ("", "LaTeX"),
    "enquote": ("{", "“%(1)s”"),
    "item ex": ("[", "\n\n"),
    "par maketitle ea z": ("", "\n\n"),
}
_LISTING = re.compile(
    r"\\\\|\\%|%.*"  # matched only to be passed over
    rf"|(?P<inline>{latex.INLINE_CODE})"
    r"|(?P<address>\\href\{[^{}]*\})|(?P<example>\\(?:exg?|[a-f]g?)\.)"
    rf"|(?P<block>(?s:{latex.LISTING}))",
    re.MULTILINE,
)
_STAND_INS = {"inline": "X", "address": r"\href{}", "example": "\n\n", "block": "\n\n"}


class _Writer(latex2text.LatexNodes2Text):  # type: ignore[misc]
    def math_node_to_text(self, node: Any) -> str:
        return "X" if getattr(node, "displaytype", "") == "inline" else " "

    def macro_node_to_text(self, node: Any) -> str:
        expected = _contexts()[0].get_macro_spec(node.macroname)
        given = node.nodeargd.argnlist if node.nodeargd else []
        lacks_arguments = expected is not None and len(given) < len(getattr(expected.args_parser, "argspec", ""))
        return "" if lacks_arguments else str(super().macro_node_to_text(node))

    def environment_node_to_text(self, node: Any) -> str:
        is_text = node.environmentname.rstrip("*") not in _NO_TEXT
        return f"\n\n{self.nodelist_to_text(node.nodelist) if is_text else ''}\n\n"


@cache
def _contexts() -> tuple[Any, Any]:
    """What the parser and the writer know of commands."""
    parsing, writing = latexwalker.get_default_latex_context_db(), latex2text.get_default_latex_context_db()
    commands = [(name, *use) for names, use in _COMMANDS.items() for name in names.split()]
    arguments = [macrospec.MacroSpec(name, taken) for name, taken, _ in commands]
    texts = [latex2text.MacroTextSpec(name, text) for name, _, text in commands]
    boxes = [macrospec.EnvironmentSpec(name, "[{") for name in ("minipage", "multicols", "spacing")]
    parsing.add_context_category("prose", arguments, boxes, prepend=True)
    writing.add_context_category("prose", texts, prepend=True)
    return parsing, writing


def paragraphs(source: str, name: str) -> list[str]:
    """Headings, paragraphs, list items and examples. A formula, a piece of code or a cited name is the word X."""
    parsing, writing = _contexts()
    plain = _LISTING.sub(lambda found: _STAND_INS.get(found.lastgroup or "", found[0]), source)
    with latex.parsing(name):
        nodes = latex.body(latexwalker.LatexWalker(plain, parsing))
        text = _Writer(writing, strict_latex_spaces=True).nodelist_to_text(nodes)
    return [re.sub(r" (?=[.,;:?!)](?!\w))", "", " ".join(part.split())) for part in re.split(r"\n\s*\n", text)]
