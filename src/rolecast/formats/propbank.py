"""PropBank I, whose arguments point into Penn Treebank trees, as roles on head words."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from rolecast.core.errors import InputError
from rolecast.core.sentence import Predicate, Sentence
from rolecast.formats import ptb
from rolecast.formats.files import read_lines
from rolecast.formats.ptb import Tree

_ARGUMENT = re.compile(r"(\d{1,4}:\d{1,3}(?:[*,;]\d{1,4}:\d{1,3})*)-(rel|ARGM-[A-Z]+|ARG\w)\S*", re.ASCII)
# Where a phrase's content word is: the first pattern that a child matches wins, and a word is taken from the right.
_HEADS = {
    "NP NX NML NAC WHNP QP": ("NN.*|PRP|NX|NML", "NP", r"\$|CD|QP|W.*"),
    "PP WHPP": ("NP|WHNP|S.*", "PP|ADVP|ADJP", "IN|TO"),
    "S SINV SQ SBAR SBARQ": ("VP", "S.*", "ADJP|NP"),
    "VP": ("VP", "VB.*"),
    "ADJP": ("JJ.*|VBN|VBG", "ADJP"),
    "ADVP WHADVP": ("W?RB.*|JJ.*|IN", "ADVP"),
}
_PATTERNS = {label: patterns for labels, patterns in _HEADS.items() for label in labels.split()}


def head_word(node: Tree) -> int:
    """The index of a non-empty phrase's content word: a prepositional phrase gives its noun, a clause its verb."""
    while node.children:
        children = [child for child in node.children if child.stop > child.first]
        for pattern in (*_PATTERNS.get(_category(node), ()), "[A-Z].*", ".*"):
            if found := [child for child in children if re.fullmatch(pattern, _category(child))]:
                node = found[-1] if found[0].word else found[0]
                break
    return node.first


def _category(node: Tree) -> str:
    return re.split("[-=]", node.label)[0]


def load_sample(nltk_data: Path) -> Iterator[Sentence]:
    """The sentences of NLTK's Penn Treebank sample that its PropBank labels."""
    source, paths = nltk_data / "corpora/propbank/prop.txt", sorted(nltk_data.glob("corpora/treebank/combined/*.mrg"))
    if not paths:
        raise InputError("has no corpora/treebank/combined/*.mrg; unpack NLTK's treebank and propbank there", nltk_data)
    lines: dict[tuple[str, str], list[tuple[int, list[str]]]] = defaultdict(list)
    names = {path.name for path in paths}
    for number, line in enumerate(read_lines(source), 1):
        if len(fields := line.split()) > 6 and (name := PurePosixPath(fields[0]).name) in names:
            lines[name, fields[1]].append((number, fields))
    for path in paths:
        for index, (sentence, tree) in enumerate(ptb.load(read_lines(path), str(path))):
            if instances := lines.get((path.name, str(index))):
                sentence.predicates = [
                    _predicate(sentence, tree, fields, source, number) for number, fields in instances
                ]
                yield sentence


def _terminals(node: Tree) -> list[Tree]:
    return [node] if node.word else [leaf for child in node.children for leaf in _terminals(child)]


def _predicate(sentence: Sentence, tree: Tree, fields: list[str], source: Path, line: int) -> Predicate:
    terminals = _terminals(tree)

    def node_at(pointer: str) -> Tree:
        terminal, height = map(int, pointer.split(":"))
        node = terminals[terminal] if terminal < len(terminals) else None
        for _ in range(height):
            node = node.parent if node else None
        if node is None:
            raise InputError(f"{pointer} points outside its tree", source, line)
        return node

    if not re.fullmatch(r"\d{1,4}", fields[2], re.ASCII) or (verb := node_at(f"{fields[2]}:0")).stop == verb.first:
        raise InputError(f"the predicate's place, {fields[2]!r}, is not a word's number", source, line)
    predicate = Predicate(verb.first, fields[4])
    sentence.tokens[verb.first].lemma = fields[4].partition(".")[0]
    for field in fields[6:]:
        if not (match := _ARGUMENT.fullmatch(field)):
            raise InputError(f"expected an argument such as 0:1-ARG0, found {field[:40]!r}", source, line)
        if match[2] == "rel":
            continue
        # A chain (*) links traces and relative pronouns to their phrase. Of a split phrase (,) the first part counts.
        links = [node_at(re.split("[,;]", link)[0]) for link in match[1].split("*")]
        spoken = sorted((n for n in links if n.stop > n.first), key=lambda node: node.label.startswith("WH"))
        for place, node in enumerate(spoken):
            if not place or node.label.startswith("WH"):
                predicate.labels.setdefault(head_word(node), f"R-{match[2]}" if place else match[2])
    return predicate
