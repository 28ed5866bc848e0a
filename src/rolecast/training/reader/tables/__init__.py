"""The word tables from which training sentences are generated and labelled. README.md describes them."""

import csv
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


def _rows(name: str) -> list[list[str]]:
    with (FOLDER / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t"))


@cache
def word_lists() -> dict[str, list[str]]:
    """Names, adjectives, adverbs and small classes of nouns, by the list's name."""
    return {name: words.split() for name, words in _rows("word_lists")[1:]}


def verb_classes() -> list[tuple[str, tuple[str, ...], list[str]]]:
    """Each row's class, its pattern (such as a preposition and a label), and its verbs as lemmas or senses."""
    return [(name, tuple(pattern.split()), verbs.split()) for name, pattern, verbs in _rows("verb_classes")[1:]]


def verbs_of(class_name: str) -> set[str]:
    """The lemmas of a class."""
    return {verb.partition(".")[0] for name, _, verbs in verb_classes() if name == class_name for verb in verbs}


def lemmas() -> dict[tuple[str, str, str], str]:
    """By form, XPOS and UPOS: lemmas that the dictionary or the treebanks lack or get wrong."""
    return {(form, tag, upos): lemma for form, lemma, upos, tags in _rows("lemmas")[1:] for tag in tags.split()}
