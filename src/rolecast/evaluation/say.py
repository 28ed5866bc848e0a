"""`rolecast eval say`: BLEU, and the paper's comparison of the ranker with the local chooser."""

import logging
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

import pandas as pd
from sacrebleu.metrics.bleu import BLEU

from rolecast import models
from rolecast.core.errors import InputError
from rolecast.core.form import LogicalForm
from rolecast.core.progress import counted
from rolecast.evaluation.that import CONSTRUCTIONS, constructions
from rolecast.formats.files import StrPath
from rolecast.ranking.ranker import Ranker
from rolecast.reader.reader import Reader
from rolecast.realizer import grammar, orthography
from rolecast.realizer.candidates import candidates
from rolecast.realizer.realizer import Realizer
from rolecast.realizer.reference import task
from rolecast.statistics import bonferroni, mcnemar
from rolecast.that_choice import sources
from rolecast.that_choice.clause import Clause

COLUMNS: tuple[str, ...] = ("table", "subset", "model", "n", "bleu", "exact", "complete", "fallback", "per_second")
COLUMNS += ("gold_that", "model_that", "accuracy", "p")
_SHIPPED = "shipped ranker + reading back"
CHOOSER = "chooser alone"
_NAMES = {"baseline": "baseline ranker", "binned": "ranker + binned features", "chooser": "ranker + chooser's output"}


def without_order(form: LogicalForm) -> LogicalForm:
    """The form less the wordings that tell where a phrase stands, which `form` notes when meaning depends on them."""
    return form.without("fronted", "scope", "inversion", "place")


def scramble(form: LogicalForm, shuffler: random.Random) -> tuple[LogicalForm, dict[str, str]]:
    """The same form with its nodes and branches shuffled, and the variables' new names."""
    variables = shuffler.sample(list(form.nodes), len(form.nodes))
    names = {variable: f"v{number}" for number, variable in enumerate(variables)}
    nodes = {}
    for variable in variables:
        node = form.nodes[variable]
        edges = tuple((role, names[target]) for role, target in shuffler.sample(node.edges, len(node.edges)))
        nodes[names[variable]] = replace(
            node, edges=edges, features=tuple(shuffler.sample(node.features, len(node.features)))
        )
    return LogicalForm(names[form.top], nodes), names


@dataclass
class _Outputs:
    texts: list[str] = field(default_factory=list)
    that: list[bool] = field(default_factory=list)
    seconds: float = 0.0


def _items(paths: Sequence[StrPath], model: StrPath | None, encoding: str) -> Iterator[sources.Analysis]:
    """Phrase-structure trees give the clauses, and the reader gives the dependencies that a form is made from."""
    for path in paths:
        analyses = sources.load(path, model, encoding)
        while batch := list(islice(analyses, 200)):
            if unparsed := [sentence for sentence, _ in batch if any(token.head is None for token in sentence.tokens)]:
                Reader.load(model).complete(unparsed)
            yield from batch


def evaluate(
    paths: Sequence[StrPath], *, model: StrPath | None = None, encoding: str = "utf-8", seed: int = 0
) -> pd.DataFrame:
    """Two tables in one, named by the `table` column. Every ranker orders the same candidates.

    A clause whose *that* the rankers are never offered counts as said without it.
    """
    realizer, shuffler = Realizer(model), random.Random(seed)
    lms = realizer.chooser.lms
    rankers = {"language models alone": Ranker(lms)}
    rankers |= {_NAMES.get(key, key): Ranker(lms, weights) for key, weights in grammar.compared_rankers(model).items()}
    outputs = {system: _Outputs() for system in (*rankers, _SHIPPED)}
    references, clauses, fallbacks, searching = [], [], 0, 0.0
    for sentence, given in counted(_items(paths, model, encoding), "sentences said"):
        references.append(" ".join(token.form for token in sentence.tokens).lower())
        form, optional = task(sentence, given)
        form, names = scramble(without_order(form), shuffler)
        clauses += [clause for _, clause in optional]
        start = time.process_time()
        offered = candidates(form, realizer.grammar, realizer.chooser)
        searching += time.process_time() - start
        fallbacks += offered[0].fallback
        for system in outputs:
            start = time.process_time()
            if system in rankers:
                best = rankers[system].rank(offered)[0][1]
            else:
                best = realizer.checked(realizer.ranked(offered))[0].candidate
            outputs[system].texts.append(" ".join(orthography.tokens(best.words)).lower())
            outputs[system].seconds += time.process_time() - start
            outputs[system].that += [
                best.that.get(names[variable], False) if variable else False for variable, _ in optional
            ]
    if not references:
        raise InputError("no sentences to measure on")

    bleu = BLEU(lowercase=True, tokenize="none", force=True, references=[references])
    rows: list[dict[str, object]] = [
        {
            "table": "sentences",
            "subset": "all",
            "model": system,
            "n": len(references),
            "bleu": round(bleu.corpus_score(output.texts, None).score, 2),
            "exact": percent([text == reference for text, reference in zip(output.texts, references, strict=True)]),
            "complete": percent([bool(text) for text in output.texts]),
            "fallback": round(100 * fallbacks / len(references), 2),
            "per_second": round(len(references) / max(searching + output.seconds, 1e-9), 1),
        }
        for system, output in outputs.items()
    ]
    chosen = {CHOOSER: [p > 0.5 for p in realizer.chooser.predict([clause.site for clause in clauses])]}
    rows += that_rows(clauses, chosen | {system: output.that for system, output in outputs.items()})
    signature = models.signature(("realizer", "ranker", "that", "relative", "lm", "reader"), model, seed=seed)
    logging.getLogger(__name__).info(f"{signature}|{bleu.get_signature()}")
    return pd.DataFrame(rows, columns=list(COLUMNS))


def percent(hits: Sequence[bool]) -> float:
    return round(100 * sum(hits) / len(hits), 2)


def that_rows(clauses: Sequence[Clause], chosen: dict[str, list[bool]]) -> Iterator[dict[str, object]]:
    for subset in ("all", *CONSTRUCTIONS):
        indices = [i for i, clause in enumerate(clauses) if subset in ("all", *constructions(clause.site))]
        right = {system: [said[i] == clauses[i].has_that for i in indices] for system, said in chosen.items()}
        for system, said in chosen.items() if indices else ():
            p = mcnemar(right[system], right[CHOOSER])
            p = p if subset == "all" else bonferroni(p, len(CONSTRUCTIONS))
            yield {
                "table": "that",
                "subset": subset,
                "model": system,
                "n": len(indices),
                "gold_that": percent([clauses[i].has_that for i in indices]),
                "model_that": percent([said[i] for i in indices]),
                "accuracy": percent(right[system]),
                "p": None if system == CHOOSER else float(f"{p:.2g}"),
            }
