"""One derivation, taken out of a packed chart."""

from collections.abc import Iterator
from typing import NamedTuple

from rolecast.categorial.category import Category
from rolecast.categorial.rules import UNARY, Step
from rolecast.ccg.sign import Sign


class Derivation(NamedTuple):
    category: Category
    rule: str  # empty for a word
    children: tuple["Derivation", ...]
    words: tuple[Sign, ...]
    cost: int  # the number of steps other than application
    head: int = 0  # among `words`; a modifier, determiner or raised argument leaves its argument's head
    score: float = 0.0  # the sum of a hypertagger's scores for its words and unary rules

    @classmethod
    def of_word(cls, sign: Sign) -> "Derivation":
        return cls(sign.category, "", (), (sign,), 0, 0, sign.score)

    @classmethod
    def of_step(cls, step: Step, primary: "Derivation", secondary: "Derivation") -> "Derivation":
        score = primary.score + secondary.score
        if step.rule == UNARY:
            name = primary.words[0].form
            return cls(step.result, name, (secondary,), secondary.words, secondary.cost + 1, secondary.head, score)
        left, right = (primary, secondary) if step.forward else (secondary, primary)
        cost = left.cost + right.cost + (len(step.rule) > 1)
        head = left.head if step.forward != primary.category.modifies else len(left.words) + right.head
        return cls(step.result, step.rule, (left, right), left.words + right.words, cost, head, score)

    @property
    def tokens(self) -> list[str]:
        return [word.form for word in self.words]

    def walk(self, start: int = 0) -> Iterator[tuple["Derivation", int]]:
        """Every part, parents first, with the position of its first word."""
        pending = [(self, start)]
        while pending:
            yield (top := pending.pop())
            part, start = top
            for child in part.children:
                pending.append((child, start))
                start += len(child.words)
