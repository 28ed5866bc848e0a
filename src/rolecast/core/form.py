"""Logical forms: graphs of content lemmas. docs/forms.md describes the notation."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rolecast.core.errors import InputError

MAX_NODES = 1000
MAX_DEPTH = 100
MAX_WORD = 10_000  # characters in one concept or value

EDGES = ("subj", "obj", "iobj", "comp", "pred", "mod", "poss", "rel", "appos", "parallel", "topic", "address")
FEATURES: dict[str, tuple[str, ...]] = {  # no values listed: any word
    "tense": ("past", "present", "future", "none"),
    "aspect": ("perfect", "progressive"),
    "voice": ("passive", "active"),
    "mood": ("question", "imperative", "subjunctive", "tag"),
    "polarity": ("-", "+"),
    "num": ("pl", "sg"),
    "det": ("def", "indef"),
    "degree": ("comparative", "superlative"),
    "restrictive": ("-", "+"),
    "exclaim": ("+", "-"),
    "quote": ("+", "-", "word"),
    "aside": ("remark", "note", "address"),
    "modal": (),
    "prep": (),
    "conj": (),
    "doubtful": ("+", "-"),
}
# How to word a node, where English offers more than one way.
WORDINGS: dict[str, tuple[str, ...]] = {
    "fronted": ("+", "-"),
    "clefted": ("+", "-"),
    "contracted": ("+", "-"),
    "stranded": ("+", "-"),
    "emphatic": ("+", "-"),
    "serial": ("+", "-"),
    "dative": ("double", "prepositional"),
    "particle": ("joined", "split"),
    "inversion": ("auxiliary", "verb", "none"),
    "ellipsis": ("predicate", "verb"),
    "nonfinite": ("infinitive", "participle", "bare"),
    "scope": ("inside", "outside", "phrase"),
    "agreement": ("sg", "pl"),
    "pronoun": ("he", "she", "it", "they"),
    "auxiliary": ("be", "get"),
    "inflected": (),
    "place": (),  # a whole number
}
FEATURES |= WORDINGS
ARGUMENT = re.compile(r"ARG([0-5]|M-[A-Z]{3})", re.IGNORECASE)  # a PropBank role
_MEMBER = re.compile(r"op[1-9][0-9]{0,5}")


def is_edge(name: str) -> bool:
    return name in EDGES or bool(_MEMBER.fullmatch(name))


@dataclass(frozen=True)
class Node:
    """A lemma with its (name, value) features and its (role, variable) edges. A `quoted` one is said verbatim."""

    concept: str
    features: tuple[tuple[str, str], ...] = ()
    edges: tuple[tuple[str, str], ...] = ()
    quoted: bool = False
    line: int | None = field(default=None, compare=False)
    # The name, the value and the line of each feature and edge, if it was read from a text.
    branch_lines: tuple[tuple[str, str, int], ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class LogicalForm:
    """Nodes by variable. The graph may be re-entrant and cyclic; which roles it may use is up to the grammar.

    Attributes:
        top: the variable of the node that the sentence is about.
        nodes: each variable's word, features and edges.

    Example:
        >>> import rolecast
        >>> (form,) = rolecast.form("Owls hunt mice.")
        >>> len(form.nodes)
        3
    """

    top: str
    nodes: Mapping[str, Node]
    name: str = field(default="", compare=False)  # how messages name it, such as "forms.txt, form 3"

    def __post_init__(self) -> None:
        if len(self.nodes) > MAX_NODES:
            raise self.error(f"{len(self.nodes)} nodes are past the limit of {MAX_NODES}; split the form")
        if self.top not in self.nodes:
            raise self.error(f"the top variable {self.top!r} is not defined")
        for node in self.nodes.values():
            if max(map(len, [node.concept, *(value for _, value in node.features)])) > MAX_WORD:
                raise self.error(f"a word is past the limit of {MAX_WORD} characters", node)
            for role, variable in node.edges:
                if variable not in self.nodes:
                    cause = f"undefined variable {variable!r} after :{role}; for a word, write (x / {variable})"
                    raise self.error(cause, node)

    def without(self, *features: str) -> "LogicalForm":
        """A copy in which no node has these features."""
        nodes = {
            variable: replace(node, features=tuple(pair for pair in node.features if pair[0] not in features))
            for variable, node in self.nodes.items()
        }
        return replace(self, nodes=nodes)

    def error(self, cause: str, node: Node | None = None, *branch: str) -> InputError:
        """An error that names this form, and the line of `node` or else of the top.

        `branch` is the name, and perhaps the value, of the feature or edge at fault, whose own line is then named.
        """
        node = node or self.nodes.get(self.top)
        lines = [one[2] for one in node.branch_lines if one[: len(branch)] == branch] if node and branch else []
        return InputError(cause, self.name or None, lines[-1] if lines else node.line if node else None)
