"""The reader against treebanks: tags, lemmas, trees and roles on gold tokens; tokens and sentences on raw text."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import pandas as pd

from rolecast.core.progress import counted
from rolecast.core.sentence import Sentence, Token
from rolecast.formats import treebanks
from rolecast.formats.files import StrPath
from rolecast.reader.reader import Reader

_TOKEN_MEASURES: dict[str, Callable[[Token], object]] = {
    "UPOS": lambda token: token.upos,
    "XPOS": lambda token: token.xpos,
    "features": lambda token: token.feats,
    "lemmas": lambda token: token.lemma,
    "unlabelled attachment": lambda token: token.head,
    "labelled attachment": lambda token: (token.head, token.deprel.partition(":")[0]),  # as in CoNLL 2018
    "labelled attachment, with subtypes": lambda token: (token.head, token.deprel),
}


def f1(gold: Iterable[object], found: Iterable[object]) -> float:
    expected, given = Counter(gold), Counter(found)
    return 200 * (expected & given).total() / max(expected.total() + given.total(), 1)


def _reread(reader: Reader, gold: Sequence[Sentence]) -> list[Sentence]:
    return reader.complete(Sentence(s.text, [Token(t.form, start=t.start, end=t.end) for t in s.tokens]) for s in gold)


def syntax(reader: Reader, gold: Sequence[Sentence]) -> dict[str, float]:
    pairs = [p for g, f in zip(gold, _reread(reader, gold), strict=True) for p in zip(g.tokens, f.tokens, strict=True)]
    return {name: 100 * sum(of(g) == of(f) for g, f in pairs) / len(pairs) for name, of in _TOKEN_MEASURES.items()}


def roles(reader: Reader, sentences: Sequence[Sentence]) -> dict[str, float]:
    """The reader finds the predicates; auxiliaries are left out on both sides."""
    gold = [sentence for sentence in sentences if "propbank" not in sentence.metadata]
    sides = [
        [(n, p) for n, sentence in enumerate(side) for p in treebanks.real_predicates(sentence)]
        for side in (gold, _reread(reader, gold))
    ]
    arguments = [[(n, p.index, *label) for n, p in side for label in p.labels.items()] for side in sides]
    return {
        "predicate F1": f1(*([(n, p.index) for n, p in side] for side in sides)),
        "predicate and sense F1": f1(*([(n, p.index, p.sense) for n, p in side] for side in sides)),
        "role F1": f1(*arguments),
        "role F1, verbs": f1(*([a for a in side if gold[a[0]].tokens[a[1]].upos == "VERB"] for side in arguments)),
    }


def segmentation(reader: Reader, gold: Sequence[Sentence]) -> dict[str, float]:
    """Raw text is rebuilt with the treebank's paragraphs. Spans count characters other than spaces."""
    text, _ = treebanks.running_text(gold)
    sizes = [[[len("".join(t.form.split())) for t in s.tokens] for s in side] for side in (gold, reader.read(text))]
    return {
        "token F1": f1(*(pairwise(accumulate((n for lengths in side for n in lengths), initial=0)) for side in sizes)),
        "sentence F1": f1(*(pairwise(accumulate(map(sum, side), initial=0)) for side in sizes)),
    }


def evaluate(data: Path, split: str, model: StrPath | None = None) -> pd.DataFrame:
    rows = counted(_figures(Reader.load(model), data, split), "figures measured")
    return pd.DataFrame(rows, columns=["data", "measure", "score"])


def _figures(reader: Reader, data: Path, split: str) -> Iterator[tuple[str, str, float]]:
    for name, tasks in {"ewt": (syntax, segmentation), "gum": (syntax, segmentation), "ewt-roles": (roles,)}.items():
        gold = treebanks.load(data, f"{name}-{split}")
        for task in tasks:
            yield from ((f"{name}-{split}", measure, round(value, 2)) for measure, value in task(reader, gold).items())
