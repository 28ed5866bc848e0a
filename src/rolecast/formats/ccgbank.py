"""CCGbank's `.auto` derivations: a header line, then `(<T category head daughters> ...)` on one line."""

import re
from collections.abc import Iterable, Iterator

from rolecast.core.errors import InputError
from rolecast.core.sentence import Sentence
from rolecast.formats.ptb import Builder, Tree

_ROLES = r"(?:\s*\{[^{}>]{0,1000}\})?(?:\s+\[[\w,\s-]{0,200}\])?"  # PropBank's, as OpenCCG adds them
_PIECES = re.compile(
    rf"\(<T\s+(?P<category>\S{{1,500}})\s+(?:\S{{1,20}}\s+)??[01]\s+(?P<daughters>[12]){_ROLES}\s*>"
    r"|\(<L\s+(?P<leaf>\S{1,500})\s+(?:"
    rf"(?P<tag>\S{{1,50}})\s+\S{{1,50}}\s+(?P<word>\S{{1,500}})\s+\S{{1,1000}}?{_ROLES}"
    # The extended form of depccg and EasyCCG: word, lemma, tag, entity and chunk, and a rule's name in each node.
    r"|(?P<long_word>\S{1,500})\s+\S{1,500}\s+(?P<long_tag>\S{1,50})(?:\s+[\w-]{1,50}){2}\s+(?P=leaf)"
    r")>\s*\)|(?P<close>\))|\S+"
)
_NO_TAG = ("XX", "POS", "X", "_", "-NONE-")  # what parsers write when they were given none


def load(lines: Iterable[str], source: str = "<ccgbank>") -> Iterator[tuple[Sentence, Tree]]:
    """A node's label is its category. Tags are in the sentence's tokens, and are "" if the file has none."""
    name = ""
    for number, line in enumerate(lines, 1):
        if line.startswith("ID="):
            name = line.split()[0].removeprefix("ID=").rstrip(",")
        elif line.strip() and not line.startswith("#"):
            builder = Builder(source, number)
            tree = _derivation(line, builder, number)
            if all(token.xpos in _NO_TAG for token in builder.sentence.tokens):
                for token in builder.sentence.tokens:
                    token.xpos = ""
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
            builder.word(
                match["word"] or match["long_word"], (match["tag"] or match["long_tag"]).replace("-NONE-", "X")
            )
            tree = builder.close()
        else:
            tree, declared = builder.close(), daughters.pop()
            if len(tree.children) != declared:
                cause = f"{tree.label} declares {declared} daughter(s) and has {len(tree.children)}"
                raise InputError(cause, builder.source, number)
    if builder.path or tree is None:
        raise InputError("the derivation lacks a ); it must be whole on one line", builder.source, number)
    return tree
