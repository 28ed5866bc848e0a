"""What the commands do with a grammar folder, as functions."""

import os
import warnings
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from rolecast.ccg import drawing, learning, parser, search
from rolecast.ccg import testbed as tests
from rolecast.ccg.chart import TIME_LIMIT
from rolecast.ccg.grammar import Grammar
from rolecast.ccg.ranker import Language, Ranker
from rolecast.core.errors import InputError, RolecastWarning
from rolecast.core.machine import seldom_collecting
from rolecast.core.progress import counted
from rolecast.core.sharing import PerProcess, in_processes
from rolecast.formats import hlds, xml
from rolecast.formats.files import StrPath, name_of
from rolecast.formats.hlds import Form

MAX_BEST = 10_000
_SHARED_FORMS = 8  # for a process to take at a time

PlacedForm = tuple[Form, str, int | None]  # with its file and line


def parse(
    sentence: str, grammar: StrPath, features: bool = False, time_limit: float = TIME_LIMIT
) -> list[dict[str, Any]]:
    """Parse a sentence with a CCG grammar.

    Args:
        sentence: its words, parted by spaces.
        grammar: a folder that holds `grammar.xml`, or a `.ccg` file.
        features: show features and slash modes in the categories.
        time_limit: the processor seconds that the search may take.

    Returns:
        A row for each parse: the `sentence`, the `parse`'s number, its `category`, `derivation` and logical `form`.

    Example:
        >>> [row["category"] for row in parse("Kim smiled", "examples/grammar")]
        ['s']
    """
    loaded = Grammar(grammar)
    parses = enumerate(parser.parse(loaded, sentence, time_limit), 1)
    return [drawing.row(loaded, sentence, number, each, features) for number, each in parses]


@seldom_collecting()
def test(grammar: StrPath, testbed: StrPath | None = None, time_limit: float = TIME_LIMIT) -> list[dict[str, Any]]:
    """Parse each sentence of a grammar's testbed, and realize it again from its form.

    Args:
        grammar: a folder that holds `grammar.xml`, or a `.ccg` file.
        testbed: another testbed than the grammar's own.
        time_limit: the processor seconds that each search may take.

    Returns:
        A row for each item, with its `string`, how many `parses` it has, and whether it was `realized` and `passed`.

    Example:
        >>> all(row["passed"] or row["known"] for row in test("examples/grammar"))
        True
    """
    loaded = PerProcess(Grammar, grammar)
    return list(tests.run(loaded, tests.load(loaded.value, testbed), time_limit))


def _forms(source: StrPath | Iterable[Form], grammar: Grammar) -> Iterator[PlacedForm]:
    if isinstance(source, str | os.PathLike):
        with xml.naming(source):
            for lf in hlds.elements(xml.load(source), name_of(source)):
                yield grammar.read_form(lf), name_of(source), xml.line_of(lf)
    else:
        yield from ((grammar.read_form(form), f"form {number}", None) for number, form in enumerate(source, 1))


def say(
    source: StrPath | Iterable[Form],
    grammar: StrPath,
    lm: StrPath | None = None,
    model: StrPath | None = None,
    n_best: int = 5,
    time_limit: float = TIME_LIMIT,
    *,
    explain: bool = False,
    signature: bool = False,
    encoding: str = "utf-8",
) -> Iterator[dict[str, Any]]:
    """Turn logical forms into sentences with a CCG grammar.

    Args:
        source: an XML file of HLDS forms, such as a testbed.
        grammar: a folder that holds `grammar.xml`, such as one that `ccg_extract` wrote; or a `.ccg` file.
        lm: an ARPA language model to rank by, in place of the built-in English one.
        model: a folder with a ranker that was trained for this grammar.
        n_best: how many sentences to give for each form.
        time_limit: the processor seconds that each search may take. Ranking may take half as long again.
        explain: add the features that separate the best two sentences.
        signature: add a `signature`, with the version and a hash of the grammar and of each model.
        encoding: that of `lm`.

    Returns:
        For each form, its best sentence's `text`, `tokens` and `score`, the `alternatives`, and whether the search was
        `complete`.

    Example:
        >>> next(say("examples/grammar/forms.xml", "examples/grammar"))["text"]
        'Kim said the cook sliced an onion .'
    """
    if not 1 <= n_best <= MAX_BEST:
        raise InputError(f"the number of sentences must be from 1 to {MAX_BEST:,}, not {n_best}")
    ranker = PerProcess(_ranker, grammar, lm, model, encoding)
    signed = {"signature": ranker.value.signature(model, time_limit=time_limit)} if signature else {}
    work = partial(_say_forms, ranker, n_best, time_limit, explain)
    for said in counted(in_processes(work, _forms(source, ranker.value.grammar), _SHARED_FORMS), "forms said"):
        yield said | signed


def _ranker(grammar: StrPath, lm: StrPath | None, model: StrPath | None, encoding: str) -> Ranker:
    return Ranker.load(Grammar(grammar), lm, model, encoding)


def _say_forms(
    ranker: PerProcess[Ranker], n_best: int, time_limit: float, explain: bool, forms: Iterable[PlacedForm]
) -> Iterator[dict[str, Any]]:
    for form, name, line in forms:
        try:
            outcome = search.best_sentences(ranker.value, form, n_best, time_limit)
        except InputError as error:
            raise InputError(str(error), name, line) from None
        if outcome.stopped:
            warnings.warn(str(InputError(outcome.stopped, name, line)), RolecastWarning, stacklevel=2)
        (score, tokens), *others = outcome.sentences
        yield {
            "text": " ".join(tokens),
            "tokens": list(tokens),
            "score": score,
            "alternatives": [{"text": " ".join(words), "score": value} for value, words in others],
            "complete": not outcome.stopped,
            **({"explanation": outcome.explanation} if explain else {}),
        }


def train_ranker(
    grammar: StrPath,
    output: StrPath,
    testbed: StrPath | None = None,
    lm: StrPath | None = None,
    folds: int = 0,
    seed: int = 0,
    model: StrPath | None = None,
    *,
    encoding: str = "utf-8",
) -> dict[str, int]:
    """Learn from a testbed, into the model folder `output`. Counts the sentences that each ranker puts first."""
    loaded = Grammar(grammar)
    untrained = Ranker(loaded, Language.load(loaded, lm, model, encoding))
    data = learning.examples(untrained, testbed, seed)
    ranker = learning.train(untrained, data, seed)
    figures = {
        "items": len(data),
        "untrained": learning.first(untrained, data),
        "trained": learning.first(ranker, data),
    }
    if folds > 1:
        figures["cross_validated"] = learning.cross_validate(untrained, data, folds, seed)
    ranker.save(output, {"seed": seed, **figures})
    return figures
