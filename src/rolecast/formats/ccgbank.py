"""CCGbank's `.auto` derivations: a header line, then `(<T category head daughters> ...)` on one line."""

import re
from collections.abc import Iterable, Iterator

from rolecast.core.errors import InputError
from rolecast.core.sentence import Sentence
from rolecast.formats.ptb import Builder, Tree

_PIECES = re.compile(
    r"\(<T\s+(?P<category>\S{1,500})\s+[01]\s+(?P<daughters>[12])\s*>"
    r"|\(<L\s+(?P<leaf>\S{1,500})\s+(?P<tag>\S{1,50})\s+\S{1,50}\s+(?P<word>\S{1,500})\s+\S{1,1000}?>\s*\)"
    r"|(?P<close>\))|\S+"
)


def load(lines: Iterable[str], source: str = "<ccgbank>") -> Iterator[tuple[Sentence, Tree]]:
    """A node's label is its category. Tags are in the sentence's tokens."""
    name = ""
    for number, line in enumerate(lines, 1):
        if line.startswith("ID="):
            name = line.split()[0].removeprefix("ID=")
        elif line.strip():
            builder = Builder(source, number)
            tree = _derivation(line, builder, number)
            if name:
                builder.sentence.comments.append(f"sent_id = {name}")
                builder.sentence.document = name.rpartition(".")[0] or builder.sentence.document
            yield builder.sentence, tree
            name = ""


def _derivation(line: str, builder: Builder, number: int) -> Tree:
    tree, daughters = None, []
    for match in _PIECES.finditer(line):
        if not match.lastgroup or (not builder.path and (tree or match["close"])):
            cause = f"expected (<T ...> or (<L ...>) in one derivation, found {match[0][:40]!r}"
            raise InputError(f"{cause} at column {match.start() + 1}", builder.source, number)
        if match["category"]:
            builder.open(match["category"], number)
            daughters.append(int(match["daughters"]))
        elif match["leaf"]:
            builder.open(match["leaf"], number)
            builder.word(match["word"], match["tag"].replace("-NONE-", "X"))
            tree = builder.close()
        else:
            tree, declared = builder.close(), daughters.pop()
            if len(tree.children) != declared:
                cause = f"{tree.label} declares {declared} daughter(s) and has {len(tree.children)}"
                raise InputError(cause, builder.source, number)
    if builder.path or tree is None:
        raise InputError("the derivation lacks a ); it must be whole on one line", builder.source, number)
    return tree
