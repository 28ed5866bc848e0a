"""Labelled sentences as arrays, and batches of them."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from rolecast.core.roles import ROLES
from rolecast.core.sentence import ROOT, Sentence, Token

MAX_WORDS = 160
NO_ROLE = "_"
UNLABELLED = -1  # a target that the loss skips
TAG, HEAD, RELATION, OPENS = range(4)  # the columns of `Example.words`


def tag_of(token: Token) -> str:
    """One class for both tags and the features, less those that describe a typing error or a fixed phrase."""
    feats = [feat for feat in token.feats.split("|") if not feat.startswith(("Typo", "ExtPos", "Style", "Abbr"))]
    return f"{token.upos} {token.xpos} {'|'.join(feats)}"


@dataclass(slots=True)
class Example:
    """A sentence, or two run together, with its labels as numbers. A root is its own head."""

    forms: list[str]
    words: NDArray[np.int16]  # a row per word: TAG, HEAD, RELATION, and whether it OPENS a second sentence
    predicates: NDArray[np.int16]  # a row per predicate: its word and its sense
    arguments: NDArray[np.int8]  # by predicate and word: the PropBank role and the thematic role
    has_roles: bool  # if not, the lack of predicates teaches nothing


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
            [NO_ROLE, *common(Counter(label for p in predicates for label in p.labels.values()), 10)],
        )

    @cached_property
    def _numbers(self) -> list[dict[str, int]]:
        classes = (self.tags, self.relations, self.senses, self.roles, ROLES)
        return [{name: number for number, name in enumerate(names)} for names in classes]

    def example(self, sentence: Sentence) -> Example:
        tags, relations, senses, roles, thematic = self._numbers
        words = [
            (tags.get(tag_of(t), UNLABELLED), n if t.head == ROOT else t.head, relations.get(t.deprel, UNLABELLED), 0)
            for n, t in enumerate(sentence.tokens)
        ]
        predicates = sentence.predicates or []
        arguments = np.full((len(predicates), len(words), 2), (0, UNLABELLED), np.int8)
        for row, predicate in zip(arguments, predicates, strict=True):
            for word, label in predicate.labels.items():
                row[word] = roles.get(label, 0), thematic.get(predicate.thematic.get(word, ""), UNLABELLED)
        return Example(
            [token.form for token in sentence.tokens],
            np.array(words, np.int16),
            np.array([(p.index, senses.get(p.sense, UNLABELLED)) for p in predicates], np.int16).reshape(-1, 2),
            arguments,
            sentence.predicates is not None,
        )


def joined(first: Example, second: Example) -> Example:
    """Two sentences as one example, from which the network learns the boundaries that punctuation doesn't show."""
    shift, count = len(first.forms), len(first.predicates)
    words = np.concatenate([first.words, second.words])
    words[shift:, HEAD] += shift
    words[shift, OPENS] = 1
    predicates = np.concatenate([first.predicates, second.predicates])
    predicates[count:, 0] += shift
    arguments = np.full((len(predicates), len(words), 2), (0, UNLABELLED), np.int8)
    arguments[:count, :shift], arguments[count:, shift:] = first.arguments, second.arguments
    return Example(first.forms + second.forms, words, predicates, arguments, first.has_roles and second.has_roles)


def _run_together(first: Sentence, second: Sentence) -> bool:
    unmarked = first.text.rstrip("\"')”’")[-1:] not in ".!?" or first.tokens[-1].upos != "PUNCT"
    return (
        first.document == second.document
        and not any(comment.startswith("newpar") for comment in second.comments)
        and (unmarked or second.text[:1].islower() or first.text.endswith(("...", "…")))
        and (first.predicates is None) == (second.predicates is None)
    )


def treebank_examples(sentences: Sequence[Sentence], labels: Labels, rng: random.Random) -> Iterator[Example]:
    """One pass over a treebank. Half the neighbours that punctuation doesn't part are joined."""
    index = 0
    while index < len(sentences):
        example = labels.example(sentences[index])
        index += 1
        if index < len(sentences) and _run_together(sentences[index - 1], sentences[index]) and rng.random() < 0.5:
            example = joined(example, labels.example(sentences[index]))
            index += 1
        if len(example.forms) <= MAX_WORDS:
            yield example


class Batch:
    """Where the words of some sentences lie when they are put end to end."""

    def __init__(self, sentences: Sequence[Sequence[str]]) -> None:
        self.lengths = np.array([len(forms) for forms in sentences])
        self.firsts = np.cumsum(self.lengths) - self.lengths
        self.sentence = np.repeat(np.arange(len(sentences)), self.lengths)  # of each word
        self.start = self.firsts[self.sentence]  # of each word's sentence
        self.position = np.arange(len(self.sentence)) - self.start
