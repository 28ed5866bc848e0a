"""Derivations to and from CCGbank's `.auto` files."""

from collections.abc import Iterator

from rolecast.categorial.bank import heads, notation, steps
from rolecast.categorial.bank.constituent import GLUE_RULE, Constituent, Derived
from rolecast.core.errors import InputError
from rolecast.core.sentence import Token
from rolecast.english.frames import CONTROL_ACROSS_OBJECT
from rolecast.formats import ccgbank, lines
from rolecast.formats.files import StrPath, name_of
from rolecast.formats.ptb import Tree

_BRACKETS = {"(": "-LRB-", ")": "-RRB-", "{": "-LCB-", "}": "-RCB-"}
_TAGS = {"-LRB-": "LRB", "-RRB-": "RRB"}  # as CCGbank has them


def dumps(derived: Derived, number: int, signature: str = "") -> str:
    """A header and the derivation, a line each. The sentence goes by its `sent_id`, or else by `number`."""
    return with_header(*named_line(derived), number, signature)


def with_header(name: str, line: str, number: int, signature: str = "") -> str:
    return f"ID={name or number} PARSER=rolecast NUMPARSE=1{f' SIGNATURE={signature}' * bool(signature)}\n{line}\n"


def named_line(derived: Derived) -> tuple[str, str]:
    """The sentence's `sent_id`, if it has one, and its derivation."""
    pieces = []
    pending: list[Constituent | None] = [derived.root]
    while pending:
        part = pending.pop()
        if part is None:
            pieces.append(")")
        elif part.children:
            pieces.append(f"(<T {part.category} {part.head} {len(part.children)}>")
            pending += [None, *reversed(part.children)]
        else:
            pieces.append(_leaf(part.category, derived.sentence.tokens[part.start]))
    return "_".join(derived.sentence.metadata.get("sent_id", "").split()), " ".join(pieces)


def _leaf(category: str, token: Token) -> str:
    word = _BRACKETS.get(token.form) or "_".join(token.form.split()) or "_"
    tag = _TAGS.get(token.xpos) or "_".join(token.xpos.split()) or "XX"
    return f"(<L {category} {tag} {tag} {word} {heads.indexed(category, token.lemma in CONTROL_ACROSS_OBJECT)}>)"


def load(path: StrPath, encoding: str = "utf-8") -> Iterator[Derived]:
    """Each step is checked, and named by its rule. One that no rule accounts for counts as glue. Heads are not kept."""
    for sentence, tree in ccgbank.load(lines.load(path, encoding), name_of(path)):
        try:
            yield Derived(sentence, _constituent(tree))
        except InputError as error:
            raise InputError(str(error), name_of(path), sentence.line) from None


def _constituent(tree: Tree) -> Constituent:
    category, children = notation.standard(tree.label), tuple(map(_constituent, tree.children))
    below = [child.category for child in children]
    if below == ["conj", "N"] and category == "N":  # CCGbank's way with a coordination inside a compound
        below[0] = children[0].category = "N/N"
    if (
        len(below) == 2
        and notation.PUNCTUATION.intersection(below)
        and not steps.binary_rule(below[0], below[1], category)
    ):
        kept = below[below[0] in notation.PUNCTUATION]  # a comma that changes its neighbour's type does two steps
        children, below = (Constituent(kept, tree.first, tree.stop, steps.ABSORPTION, children),), [kept]
    rule: str | None = ""
    if notation.GLUE in (category, *below):
        rule = GLUE_RULE
    elif len(below) == 1:  # other treebanks have changes of type that ours lack
        rule = steps.unary_rule(below[0], category) or steps.CHANGE
    elif below:
        rule = steps.binary_rule(below[0], below[1], category)
    return Constituent(category, tree.first, tree.stop, GLUE_RULE if rule is None else rule, children)
