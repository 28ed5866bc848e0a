"""Treebank sentences as training examples."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rolecast.core.sentence import ROOT, Predicate, Sentence, Token

MAX_WORDS = 160
NONE = "_"


def tag_of(token: Token) -> str:
    """One class for both tags and the features, less those that describe a typing error or a fixed phrase."""
    feats = [feat for feat in token.feats.split("|") if not feat.startswith(("Typo", "ExtPos", "Style", "Abbr"))]
    return f"{token.upos} {token.xpos} {'|'.join(feats)}"


@dataclass
class Labels:
    """The classes of each output."""

    tags: list[str]
    relations: list[str]
    senses: list[str]
    roles: list[str]

    @classmethod
    def of(cls, sentences: Sequence[Sentence]) -> "Labels":
        def common(counts: Counter[str], least: int) -> list[str]:
            return sorted(name for name, count in counts.items() if count >= least)

        tokens = [token for sentence in sentences for token in sentence.tokens]
        predicates = [predicate for sentence in sentences for predicate in sentence.predicates or []]
        return cls(
            common(Counter(map(tag_of, tokens)), 3),
            common(Counter(token.deprel for token in tokens), 1),
            common(Counter(predicate.sense for predicate in predicates), 1),
            [NONE, *common(Counter(label for p in predicates for label in p.labels.values()), 10)],
        )


@dataclass
class Example:
    """A sentence, or two that punctuation does not part; `second` is where the second begins."""

    tokens: list[Token]
    predicates: list[Predicate] | None
    second: int | None = None


def _run_together(first: Sentence, second: Sentence) -> bool:
    unmarked = first.text.rstrip("\"')”’")[-1:] not in ".!?" or first.tokens[-1].upos != "PUNCT"
    return (
        first.document == second.document
        and not any(comment.startswith("newpar") for comment in second.comments)
        and (unmarked or second.text[:1].islower() or first.text.endswith(("...", "…")))
        and (first.predicates is None) == (second.predicates is None)
    )


def _joined(first: Sentence, second: Sentence) -> Example:
    shift = len(first.tokens)
    tokens = [t if t.head is None or t.head == ROOT else replace(t, head=t.head + shift) for t in second.tokens]
    moved = [
        Predicate(p.index + shift, p.sense, {index + shift: label for index, label in p.labels.items()})
        for p in second.predicates or []
    ]
    return Example(first.tokens + tokens, None if first.predicates is None else first.predicates + moved, shift)


def examples(sentences: Sequence[Sentence], rng: random.Random) -> Iterator[Example]:
    """One epoch. Some neighbours are joined, so that the network learns the boundaries that rules miss."""
    index = 0
    while index < len(sentences):
        first, after = sentences[index], sentences[index + 1 : index + 2]
        if after and _run_together(first, after[0]) and rng.random() < 0.5:
            example, index = _joined(first, after[0]), index + 2
        else:
            example, index = Example(first.tokens, first.predicates), index + 1
        if len(example.tokens) <= MAX_WORDS:
            yield example
