"""Logical forms in PENMAN notation.

The `penman` package is not used: it keeps no node's line, and stops without a word at text it can't read.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from rolecast.core.errors import InputError
from rolecast.core.form import ARGUMENT, FEATURES, MAX_DEPTH, MAX_NODES, LogicalForm, Node, is_edge

MAX_BRANCHES = 10 * MAX_NODES
_SYMBOL = r'[^\s"“”()/:~#][^\s"“”()/:~]*'
_TOKEN = re.compile(
    rf'(?P<skip>#.*|~(?:[a-z]\.?)?[0-9][0-9,]*)|(?P<string>"(?:[^"\\\n]|\\.)*+"|“[^“”\n]*+”)|(?P<mark>[()/])'
    rf"|(?P<role>:{_SYMBOL})|(?P<symbol>{_SYMBOL})|(?P<stray>\S)"
)


class _Token(NamedTuple):
    kind: str
    text: str
    line: int
    at_margin: bool = False
    indent: int = 0  # of its line


def is_symbol(word: str) -> bool:
    """Whether a word can be written without quotes."""
    return bool(re.fullmatch(_SYMBOL, word))


def load(
    lines: Iterable[str], source: str = "", on_error: Callable[[InputError], None] | None = None
) -> Iterator[LogicalForm]:
    """Stream forms. `#` begins a comment.

    With `on_error`, a malformed form is reported to it, and reading goes on at the next line that begins with "(".
    """
    numbers = count(1)
    for tokens in _stretches(_tokens(lines)) if on_error else [_tokens(lines)]:
        try:
            yield from _forms(tokens, numbers, source)
        except InputError as error:
            if on_error is None:
                raise
            on_error(error)


def _forms(tokens: Iterator[_Token], numbers: Iterator[int], source: str) -> Iterator[LogicalForm]:
    name = ""
    for first in tokens:
        if first.kind == ")" and name:
            raise InputError("unbalanced brackets: one ')' too many", name, first.line)
        name = f"{source}, form {next(numbers)}" if source else f"form {next(numbers)}"
        if first.kind != "(":
            hint = "; unbalanced brackets may have closed the form before it early" if first.kind == "role" else ""
            raise InputError(f"a form begins with '(', not {first.text[:40]!r}{hint}", name, first.line)
        yield _Parser(tokens, name, first.line).form()


def _stretches(tokens: Iterator[_Token]) -> Iterator[Iterator[_Token]]:
    """The tokens, cut before each "(" at the margin that is not the value of a role on the line above."""
    stretch: list[_Token] = []
    for token in tokens:
        is_value = stretch and stretch[-1].kind == "role" and stretch[-1].line == token.line - 1
        if token.kind == "(" and token.at_margin and not is_value:
            yield iter(stretch)
            stretch = []
        stretch.append(token)
    yield iter(stretch)


def loads(text: str) -> list[LogicalForm]:
    return list(load(text.removeprefix("\ufeff").split("\n")))


def _tokens(lines: Iterable[str]) -> Iterator[_Token]:
    for number, line in enumerate(lines, 1):
        indent = len(line) - len(line.lstrip())
        for match in _TOKEN.finditer(line):
            kind, text = match.lastgroup or "", match.group()
            if kind == "string":
                yield _Token(kind, re.sub(r"\\(.)", r"\1", text[1:-1]), number)
            elif kind != "skip":
                yield _Token(text if kind == "mark" else kind, text, number, match.start() == 0, indent)


class _Parser:
    """Reads one form, after its opening bracket."""

    def __init__(self, tokens: Iterator[_Token], name: str, line: int) -> None:
        self.tokens, self.name, self.line = tokens, name, line
        self.concepts: dict[str, _Token] = {}
        self.branches: list[tuple[str, str, _Token, int]] = []
        self.last_line = line  # of the token read last
        self.left_open: int | None = None  # the first line after which the indentation shows a node to have ended

    def take(self, expected: str, *kinds: str) -> _Token:
        token = next(self.tokens, None)
        if token is None:
            cause = f"unbalanced brackets: the form of line {self.line} lacks a ')', probably at the end of this line"
            raise InputError(cause, self.name, self.left_open or self.last_line)
        if token.kind not in kinds:
            cause = f"expected {expected}, found {token.text[:40]!r}"
            if token.kind == "(" and "role" in kinds:
                cause += f"; a role is missing, or unbalanced brackets left the form of line {self.line} open"
                cause += f", probably at the end of line {self.left_open}" if self.left_open else ""
            elif token.kind == "stray" and token.text in '"“':
                cause = "a quoted string is not closed on its line"
            raise InputError(cause, self.name, token.line)
        self.last_line = token.line
        return token

    def node(self, depth: int) -> _Token:
        variable = self.take("a variable", "symbol")
        if depth > MAX_DEPTH:
            raise InputError(f"the form is nested past the limit of {MAX_DEPTH} levels", self.name, variable.line)
        if len(self.concepts) >= MAX_NODES:
            raise InputError(f"the form is past the limit of {MAX_NODES} nodes; split it", self.name, variable.line)
        if variable.text in self.concepts:
            cause = f"variable {variable.text!r} is defined twice; to mention a node again, write its variable alone"
            raise InputError(cause, self.name, variable.line)
        self.take(f"'/' and a word after variable {variable.text[:40]!r}", "/")
        self.concepts[variable.text] = self.take("a word after '/'", "symbol", "string")
        line_before = self.last_line
        while (role := self.take("a role such as :subj, or ')'", "role", ")")).kind == "role":
            if depth > 1 and role.line > line_before and role.indent <= variable.indent:
                self.left_open = self.left_open or line_before
            if len(self.branches) >= MAX_BRANCHES:
                raise InputError(f"the form is past the limit of {MAX_BRANCHES} branches", self.name, role.line)
            value = self.take(f"a value after {role.text[:40]}", "symbol", "string", "(")
            if value.kind == "(":
                value = self.node(depth + 1)._replace(kind="node")
            self.branches.append((variable.text, role.text[1:], value, role.line))
            line_before = self.last_line
        return variable

    def form(self) -> LogicalForm:
        top = self.node(1).text
        features: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        edges: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        lines: defaultdict[str, list[tuple[str, str, int]]] = defaultdict(list)
        fresh = (f"q{number}" for number in count(1) if f"q{number}" not in self.concepts)
        for source, role, value, line in self.branches:
            target, plain = value.text, role.removesuffix("-of")
            leads_to_node = is_edge(plain) or bool(ARGUMENT.fullmatch(plain))
            if leads_to_node and value.kind == "string":  # :op1 "Ada" is short for :op1 (q / "Ada")
                target = next(fresh)
                self.concepts[target] = value
            elif leads_to_node and target not in self.concepts:
                cause = f"undefined variable {target!r} after :{role}; for a word, write (x / {target})"
                raise InputError(cause, self.name, value.line)
            elif value.kind != "node" and (role in FEATURES or value.kind == "string" or target not in self.concepts):
                features[source].append((role, target))
                lines[source].append((role, target, line))
                continue
            if plain != role:
                source, target = target, source
            edges[source].append((plain, target))
            lines[source].append((plain, target, line))
        nodes = {
            variable: Node(
                word.text,
                tuple(features[variable]),
                tuple(edges[variable]),
                word.kind == "string",
                word.line,
                tuple(lines[variable]),
            )
            for variable, word in self.concepts.items()
        }
        return LogicalForm(top, nodes, self.name)


def _quote(text: str) -> str:
    return '"' + " ".join(text.splitlines()).replace("\\", "\\\\").replace('"', '\\"') + '"'


def dumps(form: LogicalForm) -> str:
    """One form, indented. A node is written at its shallowest mention; one that no edge reaches, with `-of`."""
    branches = {variable: list(node.edges) for variable, node in form.nodes.items()}
    homes: dict[str, tuple[str, str]] = {form.top: ("", "")}
    queue = [form.top]
    while queue:
        for variable in queue:
            for role, target in branches[variable]:
                if target not in homes:
                    homes[target] = (variable, role)
                    queue.append(target)
        inverted = ((v, r, t) for v in branches if v not in homes for r, t in branches[v] if t in homes)
        queue = []
        if found := next(inverted, None):
            variable, role, target = found
            branches[variable].remove((role, target))
            branches[target].append((f"{role}-of", variable))
            queue = [target]
    if len(homes) < len(branches):
        raise form.error("PENMAN can't write a form whose parts are not connected")

    def write(variable: str, depth: int) -> str:
        if depth > MAX_DEPTH:
            raise form.error(f"the form is nested past the limit of {MAX_DEPTH} levels")
        node = form.nodes[variable]
        concept = "_".join(node.concept.split())
        text = f"({variable} / {concept if is_symbol(concept) and not node.quoted else _quote(node.concept)}"
        for name, value in node.features:
            text += f" :{name} {value if value in FEATURES.get(name, ()) else _quote(value)}"
        for role, target in branches[variable]:
            here = homes.get(target) == (variable, role)
            if here:
                del homes[target]
            text += f"\n{'   ' * depth}:{role} {write(target, depth + 1) if here else target}"
        return text + ")"

    return write(form.top, 1)


def variables(concepts: Iterable[str]) -> list[str]:
    """Customary variable names for some concepts: the initial, and a number from the second on."""
    seen: Counter[str] = Counter()
    names = []
    for concept in concepts:
        initial = concept[:1].lower() if concept[:1].isascii() and concept[:1].isalpha() else "x"
        seen[initial] += 1
        names.append(initial if seen[initial] == 1 else f"{initial}{seen[initial]}")
    return names
