"""Penn Treebank trees with tags, as in `.mrg` files; also those of Switchboard, OntoNotes and Charniak's parser."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePath

from rolecast.core.errors import InputError
from rolecast.core.sentence import Sentence, Token
from rolecast.english import speech
from rolecast.formats.conllu import MAX_WORDS
from rolecast.formats.turns import FILLER, REPAIR, Disfluency

MAX_DEPTH = 200
MAX_NODES = 10 * MAX_WORDS
EMPTY = "-NONE-"
_PIECES = re.compile(r"[()]|[^\s()]+")
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}", "``": '"', "''": '"'}
_ESCAPES |= {"/.": ".", "/?": "?", "/-": "-"}  # in OntoNotes' speech
_NO_TREE = re.compile(
    r"\*x\*|[#;]|-?\d[\d.e-]*(?:\s+\S+)?\s*$|\(\s*\(\s*\)\s*\)\s*$"
)  # a banner, comment, score or failure
_NO_WORDS = ("-DFL-", "CODE", "META", "RM", "RS", "IP")  # the transcriber's marks
_SPEAKER = re.compile(r"Speaker([A-Z])\d+")
_SWITCHBOARD_TAGS = {"BES": "VBZ", "HVS": "VBZ", "AUXG": "VBG"}
_AUXILIARY_TAGS = {  # Charniak's parser tags all these AUX; any other is VBP
    **dict.fromkeys(["is", "'s", "has", "does", "needs"], "VBZ"),
    **dict.fromkeys(["was", "were", "had", "did", "'d"], "VBD"),
    **{"be": "VB", "been": "VBN", "done": "VBN"},
}


def unescaped(word: str) -> str:
    """A word as it was before the Penn Treebank wrote it: `(` for `-LRB-`."""
    return _ESCAPES.get(word) or word.replace("\\/", "/").replace("\\*", "*")


@dataclass(slots=True, eq=False)
class Tree:
    """A node over tokens `first` to `stop` (excluded). An empty element has a `word` but covers no token."""

    label: str
    first: int
    stop: int = 0
    children: list["Tree"] = field(default_factory=list)
    word: str = ""
    parent: "Tree | None" = field(default=None, repr=False)
    disfluencies: list[Disfluency] = field(default_factory=list)  # at the root: what was left out of the sentence

    @property
    def kind(self) -> str:
        """The label without its function tags and indices."""
        return self.label if self.label.startswith("-") else re.split("[-=]", self.label)[0]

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
            form = unescaped(word)
            self.sentence.text += f" {form}" if self.sentence.tokens else form
            end = len(self.sentence.text)
            self.sentence.tokens.append(Token(form, xpos=tag, start=end - len(form), end=end))

    def close(self) -> Tree:
        node = self.path.pop()
        node.stop = len(self.sentence.tokens)
        return node


def load(lines: Iterable[str], source: str = "<ptb>") -> Iterator[tuple[Sentence, Tree]]:
    """Fillers, repaired words and the transcriber's marks are no words. Switchboard's speaker becomes a comment."""
    speaker = None
    for sentence, tree in _trees(lines, source):
        nodes = tree.nodes()
        if any(node.label == "CODE" for node in nodes):
            speaker = _SPEAKER.search(sentence.text) or speaker
        if any(map(_skipped_as, nodes)):
            sentence, tree = _fluent(sentence, tree, source)
        if speaker:
            sentence.comments.append(f"speaker = {speaker[1]}")
        if sentence.tokens:
            yield sentence, tree


def _penn_tag(label: str, word: str) -> str:
    """Switchboard marks a word that was mistyped with ^ before the tag that was meant, and joins two tags with |."""
    tag = label.rpartition("^")[2].partition("|")[0] or label
    return _AUXILIARY_TAGS.get(word.lower(), "VBP") if tag == "AUX" else _SWITCHBOARD_TAGS.get(tag, tag)


def _words(node: Tree) -> list[str]:
    leaves = [leaf for leaf in node.nodes() if leaf.word and leaf.label not in (EMPTY, ",", *_NO_WORDS)]
    return [leaf.word.lower() for leaf in sorted(leaves, key=lambda leaf: leaf.first)]


def _skipped_as(node: Tree) -> str:
    """Why a node is no part of the sentence, or ""."""
    if node.kind in _NO_WORDS:
        return "mark"
    if node.kind == "EDITED" or (node.label == "XX" and node.word.endswith("-") and node.word != "-"):
        return REPAIR
    if node.label == "UH" and node.word.lower().lstrip("%") in speech.FILLERS:
        return FILLER
    return FILLER if node.kind == "PRN" and tuple(_words(node)) in speech.DISCOURSE_MARKERS else ""


def _fluent(sentence: Sentence, tree: Tree, source: str) -> tuple[Sentence, Tree]:
    """A copy without the skipped nodes, nor the commas beside a filler."""
    builder, disfluencies = Builder(source, sentence.line), []
    commas = {place for node in tree.nodes() if _skipped_as(node) == FILLER for place in (node.first - 1, node.stop)}

    def copy(node: Tree) -> None:
        if skipped := _skipped_as(node):
            if skipped in (FILLER, REPAIR):
                disfluencies.append(Disfluency(skipped, len(builder.sentence.text), " ".join(_words(node))))
        elif not (node.label == "," and node.first in commas):
            builder.open(node.label, sentence.line)
            if node.word:
                builder.word(node.word, node.label)
            for child in node.children:
                copy(child)
            if not (copied := builder.close()).word and not copied.children and copied.parent:
                copied.parent.children.pop()

    builder.open("", sentence.line)
    copy(tree)
    root = builder.close()
    root.disfluencies = disfluencies
    return builder.sentence, root


def _trees(lines: Iterable[str], source: str) -> Iterator[tuple[Sentence, Tree]]:
    builder, previous = Builder(source, 1), ""
    for number, line in enumerate(lines, 1):
        if not builder.path and _NO_TREE.match(line):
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
                node.label = _penn_tag(node.label, piece)
                builder.word(piece, node.label)
            previous = piece
    if builder.path:
        raise InputError("the tree that starts here lacks a )", source, builder.sentence.line)
