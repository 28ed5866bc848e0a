"""Penn Treebank trees with tags, as in `.mrg` files."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePath

from rolecast.core.errors import InputError
from rolecast.core.sentence import Sentence, Token
from rolecast.formats.conllu import MAX_WORDS

MAX_DEPTH = 200
MAX_NODES = 10 * MAX_WORDS
EMPTY = "-NONE-"
_PIECES = re.compile(r"[()]|[^\s()]+")
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}", "``": '"', "''": '"'}


@dataclass(slots=True, eq=False)
class Tree:
    """A node over tokens `first` to `stop` (excluded). An empty element has a `word` but covers no token."""

    label: str
    first: int
    stop: int = 0
    children: list["Tree"] = field(default_factory=list)
    word: str = ""
    parent: "Tree | None" = field(default=None, repr=False)

    def nodes(self) -> list["Tree"]:
        found = [self]
        for node in found:
            found += node.children
        return found


class Builder:
    """Collects one bracketed tree and its sentence, within the limits."""

    def __init__(self, source: str, line: int) -> None:
        self.source, self.size = source, 0
        self.sentence = Sentence("", [], document=PurePath(source).name.partition(".")[0], line=line)
        self.path: list[Tree] = []  # the nodes still open

    def open(self, label: str, line: int) -> None:
        self.size += 1
        if len(self.path) == MAX_DEPTH or self.size > MAX_NODES or len(self.sentence.tokens) == MAX_WORDS:
            cause = f"the tree from line {self.sentence.line} is past the limit of {MAX_WORDS} words, {MAX_NODES} nodes"
            raise InputError(f"{cause} or {MAX_DEPTH} levels; is a bracket left open?", self.source, line)
        node = Tree(label, len(self.sentence.tokens), parent=self.path[-1] if self.path else None)
        if node.parent:
            node.parent.children.append(node)
        self.path.append(node)

    def word(self, word: str, tag: str) -> None:
        self.path[-1].word = word
        if tag != EMPTY:
            form = _ESCAPES.get(word) or word.replace("\\/", "/").replace("\\*", "*")
            self.sentence.text += f" {form}" if self.sentence.tokens else form
            end = len(self.sentence.text)
            self.sentence.tokens.append(Token(form, xpos=tag, start=end - len(form), end=end))

    def close(self) -> Tree:
        node = self.path.pop()
        node.stop = len(self.sentence.tokens)
        return node


def load(lines: Iterable[str], source: str = "<ptb>") -> Iterator[tuple[Sentence, Tree]]:
    builder, previous = Builder(source, 1), ""
    for number, line in enumerate(lines, 1):
        if not builder.path and line.startswith(("*x*", "#", ";")):  # a copyright banner or a comment
            continue
        for match in _PIECES.finditer(line):
            piece, node = match[0], builder.path[-1] if builder.path else None
            if node is None:
                if piece != "(":
                    raise InputError(f"expected ( to open a tree, found {piece[:40]!r}", source, number)
                builder = Builder(source, number)
                builder.open("", number)
            elif piece == ")":
                if not node.word and not node.children:
                    raise InputError("a node needs a label and a word or other nodes", source, number)
                tree = builder.close()
                if not builder.path:
                    yield builder.sentence, tree
            elif piece == "(" and previous == "(" and len(builder.path) > 1:
                cause = f"a new tree opens inside the one from line {builder.sentence.line}, which lacks a )"
                raise InputError(cause, source, number)
            elif node.word or (node.children and piece != "("):
                cause = f"found {piece[:40]!r} where each word must stand alone with its tag, as in (NN dog)"
                raise InputError(cause, source, number)
            elif piece == "(":
                builder.open("", number)
            elif previous == "(":
                node.label = piece
            else:
                builder.word(piece, node.label)
            previous = piece
    if builder.path:
        raise InputError("the tree that starts here lacks a )", source, builder.sentence.line)
