"""A form's candidates: the search's best orders, each with and without every optional *that*."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from rolecast.core.form import LogicalForm
from rolecast.ranking.linear import Candidate
from rolecast.realizer import features, orthography
from rolecast.realizer.chart import Chart, Settings
from rolecast.realizer.grammar import Grammar
from rolecast.realizer.graph import Vertex
from rolecast.realizer.layout import Layout
from rolecast.realizer.syntax import phrases, tree
from rolecast.realizer.word_facts import Lexicon
from rolecast.that_choice.chooser import Chooser, probability
from rolecast.that_choice.paper import THAT
from rolecast.that_choice.site import Site

THAT_MODES = ("auto", "always", "never")
MAX_SITES = 3  # weighed by the ranker in all their combinations; the chooser settles any others


@dataclass
class Realized(Candidate):
    that: dict[str, bool] = field(default_factory=dict)  # by the variable of each complement clause
    fallback: bool = False
    layout: Layout = field(default_factory=Layout)


def _logit(p: float) -> float:
    return math.log(max(p, 1e-6) / max(1 - p, 1e-6))


def candidates(
    form: LogicalForm, grammar: Grammar, chooser: Chooser, that: str = "auto", settings: Settings | None = None
) -> list[Realized]:
    """Never empty, and no two alike."""
    root = tree.build(form, grammar.lexicon)
    phrase = phrases.build(root, grammar.lexicon)
    chart = Chart(grammar.network, chooser.lms, grammar.lexicon, settings or Settings())
    layouts = [Layout.of(phrase, item) for item in chart.search(phrase)]
    fallback = chart.crowded or "fallback" in root.flags

    # The chooser's encoder reads only the best order; its linear model tells how the other orders differ.
    best = list(layouts[0].sites())
    full = chooser.predict([site for _, site in best]) if best and that == "auto" else []
    offsets = {clause: _logit(p) - _logit(chooser.quick(site)) for (clause, site), p in zip(best, full, strict=False)}
    found: dict[tuple[str, ...], Realized] = {}
    for layout in layouts:
        sites = {
            c: (site, probability(_logit(chooser.quick(site)) + offsets.get(c, 0.0))) for c, site in layout.sites()
        }
        syntactic = features.syntactic(layout)
        for choices in _choices(sites, that):
            counts = Counter(syntactic)
            for clause, (site, p_that) in sites.items():
                counts.update(features.of_site(site, choices[clause], p_that, chooser.lms) if site.optional else {})
            words = _words(layout, choices, grammar.lexicon)
            said = {clause.variable: has_that for clause, has_that in choices.items()}
            found.setdefault(tuple(word for word, _ in words), Realized(words, counts, said, fallback, layout))
    return list(found.values())


def _choices(sites: dict[Vertex, tuple[Site, float]], that: str) -> Iterator[dict[Vertex, bool]]:
    unsure = sorted(sites, key=lambda clause: abs(sites[clause][1] - 0.5))[:MAX_SITES]
    options = []
    for clause, (site, p_that) in sites.items():
        if not site.optional:
            options.append([site.required])
        elif that != "auto":
            options.append([that == "always"])
        else:
            options.append([False, True] if clause in unsure else [p_that > 0.5])
    return (dict(zip(sites, choices, strict=True)) for choices in product(*options))


def _words(layout: Layout, choices: dict[Vertex, bool], lexicon: Lexicon) -> list[tuple[str, str]]:
    words = list(layout.words)
    for vertex, span in layout.spans.items():
        if "quote" in vertex.features and "finite" in vertex.first().flags and "conj" not in vertex.features:
            first = next(index for index in range(span.start, span.stop) if words[index][1] not in ("``", "-LRB-"))
            words[first] = orthography.capital(words[first])
    for onset in sorted((layout.spans[clause].start for clause, has_that in choices.items() if has_that), reverse=True):
        words.insert(onset, THAT)
    return orthography.polish(words, lexicon)
