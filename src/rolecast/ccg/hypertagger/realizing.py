"""Realizing with an extracted grammar: the chart gets ever more of the hypertagger's proposals."""

import math
from collections.abc import Iterator
from dataclasses import replace
from weakref import WeakKeyDictionary

from rolecast.ccg.chart import Budget
from rolecast.ccg.goal import Goal
from rolecast.ccg.grammar import Grammar
from rolecast.ccg.hypertagger import model
from rolecast.ccg.hypertagger.model import Hypertagger
from rolecast.ccg.hypertagger.proposals import Beam, ProposedLookup, propose
from rolecast.ccg.realizer import Forest, search
from rolecast.core.errors import InputError
from rolecast.formats.hlds import Form

# Each is tried if those before it gave no whole sentence. The widths were chosen on EWT's dev set.
BEAMS = (Beam(1.3, 4), Beam(2.2, 8), Beam(3.5, 16))

_loaded: WeakKeyDictionary[Grammar, Hypertagger | None] = WeakKeyDictionary()


def hypertagger_of(grammar: Grammar) -> Hypertagger | None:
    """An extracted grammar has one, beside its grammar.xml."""
    if grammar not in _loaded:
        path = grammar.folder / model.FILE
        _loaded[grammar] = Hypertagger.load(path) if grammar.files[0].suffix == ".xml" and path.is_file() else None
    return _loaded[grammar]


def forests(grammar: Grammar, form: Form, time_limit: float) -> Iterator[Forest]:
    """One for each beam, and last one without chunks, until the time is spent."""
    goals = {chunked: Goal(form, grammar.types, chunked) for chunked in (True, False)}
    if len(goals[True].readings) > 1:
        raise InputError("an extracted grammar takes no form with choices; give each reading as a form of its own")
    proposals = propose(hypertagger_of(grammar) or Hypertagger({}), grammar, form)
    grammar.rules.trim()
    budget = Budget(time_limit)
    for beam, chunked in (*((beam, True) for beam in BEAMS), (BEAMS[0], False)):
        yield search(ProposedLookup(grammar, goals[chunked], budget, proposals=proposals, beam=beam))
        if budget.is_spent:
            return


def best_forest(grammar: Grammar, form: Form, time_limit: float) -> Forest:
    """The first with a whole sentence; or else the one with the fewest pieces."""
    failed = []
    for forest in forests(grammar, form, time_limit):
        if forest.roots:
            return forest
        failed.append(forest)
    fewest = min(failed, key=lambda forest: len(forest.pieces) or math.inf)
    return replace(fewest, stopped=failed[-1].stopped)
