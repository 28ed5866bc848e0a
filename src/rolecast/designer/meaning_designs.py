"""The designs whose conditions differ in how plausible they are."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from rolecast.designer.casting import Casting
from rolecast.designer.contrasts import contrasts, likely_mismatch, pinned_word
from rolecast.designer.drafts import Draft
from rolecast.designer.suitability import is_unfit
from rolecast.designer.trials import Item, Trial
from rolecast.designer.wording import Event, marked

MAX_EVENTS = 3  # typical events for which a contrast is sought, of each batch
MAX_CONTRASTS = 2  # for one event; a second is needed only if no ending suits the first
RANK_COST = 1.0  # the mismatch, in squared standard deviations, that is as bad as the next less typical event


def typicality(casting: Casting, draft: Draft) -> Iterator[Item]:
    return _one_word_apart(casting, draft, ["atypical"])


def graded(casting: Casting, draft: Draft) -> Iterator[Item]:
    return _one_word_apart(casting, draft, ["possible", "anomalous"])


def _one_word_apart(casting: Casting, draft: Draft, conditions: Sequence[str]) -> Iterator[Item]:
    only = {"agent": casting.pool.animacy == "animate"} if casting.role == "agent" else None
    for events in casting.proposals(draft, only):
        yield from _contrasted(casting, draft, [casting.trial("typical", event) for event in events], conditions)


def _contrasted(casting: Casting, draft: Draft, trials: list[Trial], conditions: Sequence[str]) -> Iterator[Item]:
    if not pinned_word(draft, conditions[0]):
        mismatches = [likely_mismatch(casting, draft, trial, conditions[0]) for trial in trials]
        costs = RANK_COST * np.arange(len(trials)) + mismatches
        trials = [trials[place] for place in np.argsort(costs, kind="stable") if np.isfinite(costs[place])]
    typical = islice((trial for trial in trials if casting.is_clearly_typical(trial, draft)), MAX_EVENTS)
    whatever_its_rating = [replace(trial, is_pinned=True) for trial in trials[:1] if casting.role in draft.pins]
    for trial in chain(typical, whatever_its_rating):
        others = zip(*(contrasts(casting, draft, trial, condition) for condition in conditions), strict=False)
        yield from (Item(draft, [trial, *odd]) for odd in islice(others, MAX_CONTRASTS))


def closest_first(casting: Casting, items: Iterable[Item]) -> list[Item]:
    """Items that come in order of merit, reordered so that a step down that order may buy a better match."""
    ranked = list(enumerate(items))
    return [item for _, item in sorted(ranked, key=lambda p: RANK_COST * p[0] + casting.item_mismatch(p[1].trials))]


def reversal(casting: Casting, draft: Draft) -> Iterator[Item]:
    """Two people or animals, each typical in one role and not in the other, in both orders."""
    pool, is_pinned = casting.pool, draft.pins.keys() >= {"agent", "patient"}
    beings = np.isin(pool.kinds, ("person", "animal")) & (pool.classes != "anyone") & pool.normed

    def trial(condition: str, event: Event) -> Trial:
        regions = marked(casting.wording.active(event), "patient", event)
        return casting.trial(condition, event, regions=regions, is_pinned=is_pinned)

    for events in casting.proposals(draft, {"agent": beings, "patient": beings}):
        items = [
            Item(draft, [trial("canonical", event), trial("reversed", swapped(event))])
            for event in events
            if is_pinned or not is_unfit(pool, swapped(event), is_odd=True)
        ]
        ranked = closest_first(casting, items)
        yield from (item for item in ranked if is_pinned or casting.is_clearly_typical(item.trials[0], draft))


def swapped(event: Event) -> Event:
    return {**event, "agent": event["patient"], "patient": event["agent"]}
