"""`rolecast eval say --grammar`: Rajkumar and White's (2011) comparison, on a grammar extracted from derivations."""

import logging
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path

import pandas as pd
from sacrebleu.metrics.bleu import BLEU

from rolecast import models
from rolecast.categorial import conversion
from rolecast.categorial.bank.constituent import Derived
from rolecast.ccg import english, extracting, learning, search
from rolecast.ccg.extraction.semantics import analyse
from rolecast.ccg.grammar import Grammar
from rolecast.ccg.hypertagger.realizing import hypertagger_of
from rolecast.ccg.ranker import PRIOR, Ranker, is_trained
from rolecast.ccg.sign import Sign
from rolecast.core.errors import InputError
from rolecast.core.progress import counted
from rolecast.evaluation.say import CHOOSER, percent, that_rows
from rolecast.formats import hlds
from rolecast.formats.files import StrPath, suffix_of
from rolecast.lm.language import LanguageModels
from rolecast.reader.reader import ENCODED_WORDS, Reader, batched
from rolecast.that_choice import sources
from rolecast.that_choice.chooser import Chooser
from rolecast.that_choice.clause import Clause

COLUMNS: tuple[str, ...] = ("table", "subset", "model", "n", "bleu", "exact", "whole", "complete", "per_second")
COLUMNS += ("gold_that", "model_that", "accuracy", "p")
SECONDS = 2.0  # for each form: two thirds to search, and one third to rank
SHORT = 25  # tokens
GLOBAL, COMBINED = "global ranker", "ranker + chooser's output"

log = logging.getLogger(__name__)


@dataclass
class _Result:
    reference: list[str]
    said: dict[str, Sequence[Sign]]  # by system
    is_whole: bool
    seconds: float


def evaluate(
    paths: Sequence[StrPath], grammar: StrPath, *, model: StrPath | None = None, encoding: str = "utf-8", seed: int = 0
) -> pd.DataFrame:
    """Two tables in one, named by the `table` column. Both rankers order the same candidates."""
    loaded = Grammar(grammar)
    if hypertagger_of(loaded) is None:
        raise InputError("this needs a grammar that `rolecast ccg extract` wrote", grammar)
    items = list(counted(_items(paths, model, encoding), "sentences derived"))
    if not items:
        raise InputError("no sentences to measure on")
    rankers = _trained_rankers(loaded, model, seed)

    shuffler = random.Random(seed)
    results: list[_Result] = []
    clauses: list[Clause] = []
    whole: list[bool] = []  # for each clause, whether its sentence was realized whole
    chosen: dict[str, list[bool]] = {system: [] for system in rankers}
    for derived, given in counted(items, "sentences said", len(items)):
        results.append(result := _say_again(derived, rankers, shuffler))
        for clause in (clause for clause in given if clause.optional):
            clauses.append(clause)
            whole.append(result.is_whole)
            for system, signs in result.said.items():
                chosen[system].append(_takes_that(signs, f"w{clause.verb}", loaded))

    alone = [p > 0.5 for p in Chooser.load(model).predict([clause.site for clause in clauses])]
    chosen = {CHOOSER: alone} | chosen
    rows = [*_sentence_rows(results), *that_rows(clauses, chosen)]
    in_whole = that_rows([*compress(clauses, whole)], {name: [*compress(said, whole)] for name, said in chosen.items()})
    rows += [row | {"subset": "realized whole"} for row in in_whole if row["subset"] == "all"]
    log.info(rankers[COMBINED].signature(model, reader=models.digest("reader", model), seed=seed))
    return pd.DataFrame(rows, columns=list(COLUMNS))


def _trained_rankers(grammar: Grammar, model: StrPath | None, seed: int) -> dict[str, Ranker]:
    """Both learn from the same sample of the grammar's testbeds; but if `model` has a ranker, that is the second."""
    combined = Ranker.load(grammar, model=model)
    data = learning.examples(combined, seed=seed)
    log.info("training on %d sentences", len(data))
    # The paper's ranker has no chooser: its n-grams see "that" as they see any word.
    language = replace(combined.language, stream=english.stream(LanguageModels.load(model), sees_that=True))
    alone = Ranker(grammar, language, {**PRIOR, "that": 0.0})
    return {
        GLOBAL: learning.train(alone, learning.as_seen_by(alone, data), seed),
        COMBINED: combined if is_trained(model) else learning.train(combined, data, seed),
    }


def _items(paths: Sequence[StrPath], model: StrPath | None, encoding: str) -> Iterator[tuple[Derived, list[Clause]]]:
    """Each derivation with its complement clauses. Those of `.auto` files are taken as they are."""
    for path in paths:
        for file in extracting.auto_files(path) if Path(path).is_dir() else [path]:
            analyses = sources.load(file, model, encoding)
            if suffix_of(file) == ".auto":
                yield from zip(extracting.load([file], encoding), (clauses for _, clauses in analyses), strict=True)
                continue
            found = list(analyses)
            for batch in batched((sentence for sentence, _ in found), ENCODED_WORDS):
                Reader.load(model).complete(batch)
            yield from ((conversion.derive(sentence), clauses) for sentence, clauses in found)


def _say_again(derived: Derived, rankers: dict[str, Ranker], shuffler: random.Random) -> _Result:
    analysis, combined = analyse(derived), rankers[COMBINED]
    for node in hlds.walk(analysis.form):  # so that the form doesn't betray the order of the words
        shuffler.shuffle(node.relations)
    start = time.process_time()
    try:
        form = combined.grammar.read_form(analysis.form)
        whole, pieces, _ = search.realizations(combined, form, time_limit=SECONDS * 2 / 3)
    except InputError:  # past a limit on the size of forms
        whole, pieces = [], []
    offered = combined.offer(whole)
    fragments = [sign for piece in pieces for sign in piece.derivation.words]
    said = {
        name: ranker.rank(offered)[0][1].derivation.words if whole else fragments for name, ranker in rankers.items()
    }
    return _Result([word.lower() for word in analysis.words], {**said}, bool(whole), time.process_time() - start)


def _takes_that(signs: Sequence[Sign], verb: str, grammar: Grammar) -> bool:
    return any(sign.node == verb and "em]" in sign.category.show(grammar.types, features=True) for sign in signs)


def _sentence_rows(results: list[_Result]) -> Iterator[dict[str, object]]:
    short = [result for result in results if len(result.reference) <= SHORT]
    subsets = {
        "all": results,
        f"up to {SHORT} words": short,
        f"up to {SHORT} words, realized whole": [result for result in short if result.is_whole],
    }
    for subset, chosen in subsets.items():
        references = [" ".join(result.reference) for result in chosen]
        for system in (GLOBAL, COMBINED) if chosen else ():
            texts = [" ".join(sign.form for sign in result.said[system]).lower() for result in chosen]
            yield {
                "table": "sentences",
                "subset": subset,
                "model": system,
                "n": len(chosen),
                "bleu": round(BLEU(tokenize="none", force=True).corpus_score(texts, [references]).score, 2),
                "exact": percent([text == reference for text, reference in zip(texts, references, strict=True)]),
                "whole": percent([result.is_whole for result in chosen]),
                "complete": percent([bool(text) for text in texts]),
                "per_second": round(len(chosen) / max(sum(result.seconds for result in chosen), 1e-9), 1),
            }
