"""A Markdown file's text; and the writer's own prose in it, less code, formulas, links and block quotations."""

import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from rolecast.formats.draft import Draft

Rule = Callable[[StateInline, bool], bool]

_LINE_END = re.compile(r"\r\n?|\n")
_PARAGRAPH_START = re.compile(r"(?:\A\ufeff?|\n\r?\n)(\t| {4})?[ \t]*+\S")
_COMMENT = re.compile(r"(?:(?<!\S)(?:#|//) |^[ \t]*%|/\*).*", re.MULTILINE)
_LITERAL_HTML = re.compile(r"<(code|kbd|samp|tt|var|q|cite|a|i|em|del)\b[^<>]*+>.{0,2000}?</\1>", re.I | re.DOTALL)
_FORMULA = re.compile(
    r"(?<!\\)\$\$.{1,2000}?\$\$|(?<!\\)\$(?=\S)[^$]{1,500}(?<=\S)\$(?!\d)|\\\(.{1,500}?\\\)", re.DOTALL
)
_NOTE = re.compile(
    r"\[\^[^\[\]\s]++\]:?|\[[^\[\]@]*+@[^\[\]]++\]|\{[{%#][^{}]*+\}\}?"
)  # footnotes, citations, templates
_FENCED_DIV = re.compile(r"^:::.*|^\[\^[^\[\]\s]++\]:", re.MULTILINE)  # Pandoc's blocks, and a footnote's label
_NAME = re.compile(r"\b(?:https?://|www\.)\S*[\w/]|(?<![\w\[])@\w[\w:-]*\w|\[\[[^\[\]]++\]\]")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}+|_{1,3}+|~~)(?=\S).{1,2000}?(?<=\S)\1(?!\w)", re.DOTALL)


def _recording(rule: Rule) -> Rule:
    """The parser's inline tokens have no offsets, so its rules are made to note what each of them takes."""

    def recorded(state: StateInline, silent: bool) -> bool:
        start, matched = state.pos, rule(state, silent)
        if matched and not silent and state.src is state.env.get("paragraph"):
            state.env["taken"].append((rule, start, state.pos))
        return matched

    return recorded


@cache
def _parser(indents_are_code: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(front_matter_plugin).use(dollarmath_plugin)
    for name in ("link", "image", "autolink", "html_inline", "emphasis", "strikethrough"):
        rule = getattr(rules_inline, name)
        parser.inline.ruler.at(name, _recording(getattr(rule, "tokenize", rule)))
    parser.inline.ruler.at("backticks", _recording(rules_inline.backtick))
    return parser.disable(["inline", "math_inline", *([] if indents_are_code else ["code"])])


@cache
def _renderer() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).use(front_matter_plugin)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False)
    for name in ("fence", "code_block", "math_block", "math_block_label", "math_inline", "math_inline_double"):
        parser.add_render_rule(name, lambda *_, word="X" if name == "math_inline" else "<p>": word)
    return parser


def paragraphs(source: str, name: str) -> list[str]:
    """All that a reader sees, with headings and quotations, less blocks of code and notes. A formula is the word X."""
    from rolecast.formats import html

    page = _renderer().render(_FENCED_DIV.sub("", source.removeprefix("\ufeff")))
    found = html.paragraphs(f"<body>{page}".encode(errors="replace"), name)
    return [re.sub(rf"[ \xa0]?(?:{_NOTE.pattern})", "", paragraph).replace("\n ", "\n") for paragraph in found]


def loads(source: str, plain: bool = False) -> Draft:
    """With `plain`, the source is ordinary text that may hold some Markdown or code, and may indent its paragraphs."""
    indents = [bool(indent) for indent in _PARAGRAPH_START.findall(source)]
    found, parser = Draft.empty(source), _parser(not plain or 2 * sum(indents) <= len(indents))
    found.locked += [comment.span() for comment in _COMMENT.finditer(source) if plain]
    starts = [int(source.startswith("\ufeff")), *(end.end() for end in _LINE_END.finditer(source)), len(source)]
    environment: dict[str, object] = {}
    blocks, quoted = parser.parse(source[starts[0] :], environment), 0
    for block, inline in pairwise(blocks):
        quoted += block.nesting * block.type.startswith("blockquote")
        if block.type == "paragraph_open" and block.map and not quoted:
            start, end = (starts[line] for line in block.map)
            start = max(start, source.find(inline.content.partition("\n")[0], start, end))  # after a list's bullet
            _paragraph(found, start, end, parser, environment)
    return found.finished()


def _paragraph(found: Draft, start: int, end: int, parser: MarkdownIt, environment: dict[str, object]) -> None:
    text = found.source[start:end].replace("\r", " ")
    found.paragraphs.append((start, end))
    found.keep(start, end)
    taken: list[tuple[Rule, int, int]] = []
    parser.inline.parse(text, parser, environment | {"paragraph": text, "taken": taken}, [])
    for rule, first, stop in reversed(taken):  # a link before what is inside it
        piece = text[first:stop]
        if rule is rules_inline.link:  # its words are part of the sentence, but they are not to be edited
            found.hide(start + first, start + stop)
            found.keep(start + first + 1, start + first + piece.rfind("](" if "](" in piece else "]"))
            if (reference := piece.find("][")) > 0:
                found.hide(start + first + reference, start + stop)
        elif rule in (rules_inline.backtick, rules_inline.autolink):
            if piece.strip("`"):  # not a lone backtick, which may open a quotation
                found.hide(start + first, start + stop, "X")
        elif rule in (rules_inline.image, rules_inline.html_inline):
            found.hide(start + first, start + stop)
        else:
            found.characters[start + first : start + stop] = " " * len(piece)
    for pattern, word in ((_FORMULA, "X"), (_NOTE, ""), (_NAME, "X")):
        for match in pattern.finditer(found.text(start, end)):
            found.hide(start + match.start(), start + match.end(), word)
    # Italics often cite an example, so their words are read and not edited.
    for pattern in (_LITERAL_HTML, _EMPHASIS):
        found.locked += [(start + match.start(), start + match.end()) for match in pattern.finditer(text)]
