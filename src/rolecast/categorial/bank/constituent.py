"""A derivation over a sentence's tokens."""

from collections.abc import Iterator
from dataclasses import dataclass

from rolecast.core.sentence import Sentence

GLUE_RULE = "glue"


@dataclass(slots=True, eq=False)
class Constituent:
    """Tokens `start` to `stop` (excluded), with their category and the rule that made it from its children."""

    category: str
    start: int
    stop: int
    rule: str = ""  # empty for a word
    children: tuple["Constituent", ...] = ()
    head: int = 0  # which child is the head

    def walk(self) -> Iterator["Constituent"]:
        """Itself and all its parts, parents first and from left to right."""
        pending = [self]
        while pending:
            yield (part := pending.pop())
            pending += part.children[::-1]


@dataclass(slots=True)
class Derived:
    """A sentence with its derivation."""

    sentence: Sentence
    root: Constituent

    @property
    def supertags(self) -> list[str]:
        """The category of each token."""
        return [part.category for part in self.root.walk() if not part.children]

    @property
    def glue(self) -> int:
        """How many steps join two parts that no rule combines."""
        return sum(part.rule == GLUE_RULE and len(part.children) == 2 for part in self.root.walk())
