"""The designs whose conditions differ in how plausible they are."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from rolecast.designer import associations, scenes
from rolecast.designer.casting import Casting
from rolecast.designer.contrasts import contrast
from rolecast.designer.drafts import Draft
from rolecast.designer.suitability import is_unfit
from rolecast.designer.trials import Item, Trial
from rolecast.designer.wording import Event, marked

MAX_EVENTS = 3  # typical events for which a contrast is sought, before a verb is given up
MAX_PAIRS = 40  # pairs of events that are rated for one crossed item
_NO_TRADE = ("anyone", "relative", "group")  # classes of agent that go with anything


def typicality(casting: Casting, draft: Draft) -> Iterator[Item]:
    return _one_word_apart(casting, draft, ["atypical"])


def graded(casting: Casting, draft: Draft) -> Iterator[Item]:
    return _one_word_apart(casting, draft, ["possible", "anomalous"])


def _one_word_apart(casting: Casting, draft: Draft, conditions: Sequence[str]) -> Iterator[Item]:
    for typical in islice(_typical_trials(casting, draft, casting.typical_events(draft)), MAX_EVENTS):
        trials = [typical]
        for condition in conditions:
            if not (trial := contrast(casting, draft, typical, condition, {other.filler for other in trials})):
                break
            trials.append(trial)
        else:
            yield Item(draft, trials)


def _typical_trials(casting: Casting, draft: Draft, events: Sequence[Event]) -> Iterator[Trial]:
    """Those that the rater finds typical. A pinned word is kept even if it finds none."""
    trials = [casting.trial("typical", event) for event in events]
    yield from filter(casting.is_at_its_level, trials)
    if trials and casting.role in draft.pins:
        yield casting.trial("typical", events[0], is_pinned=True)


def closest_first(casting: Casting, items: Iterable[Item]) -> list[Item]:
    """Items that come in order of merit, reordered so that a step down that order may buy a better match."""
    costs = {place + casting.item_mismatch(item.trials): item for place, item in enumerate(items)}
    return [costs[cost] for cost in sorted(costs)]


def reversal(casting: Casting, draft: Draft) -> Iterator[Item]:
    """Two people, each typical in one role and not in the other, in both orders."""
    pool, is_pinned = casting.pool, draft.pins.keys() >= {"agent", "patient"}
    people = (pool.kinds == "person") & (pool.classes != "anyone") & pool.normed

    def trial(condition: str, event: Event) -> Trial:
        regions = marked(casting.wording.active(event), "patient", event)
        return casting.trial(condition, event, regions=regions, is_pinned=is_pinned)

    events = casting.typical_events(draft, only={"agent": people, "patient": people})
    items = [
        Item(draft, [trial("canonical", event), trial("reversed", swapped(event))])
        for event in events
        if is_pinned or not is_unfit(pool, swapped(event), is_odd=True)
    ]
    yield from closest_first(casting, items)


def swapped(event: Event) -> Event:
    return {**event, "agent": event["patient"], "patient": event["agent"]}


def crossed(casting: Casting, draft: Draft) -> Iterator[Item]:
    """Two agents, each with its own typical filler and with the other's, as in Bicknell et al. (2010)."""
    pool, role = casting.pool, casting.role
    second_pins = {name: draft.pins[f"{name}2"] for name in ("agent", role) if f"{name}2" in draft.pins}
    is_pinned = len(second_pins) == 2 and draft.pins.keys() >= {"agent", role}
    trades = ~np.isin(pool.classes, _NO_TRADE)
    pairs = []
    for rank, first in enumerate(casting.typical_events(draft, only={"agent": trades})):
        start = {name: word for name, word in first.items() if name not in ("agent", role)} | second_pins
        only = {
            "agent": trades & (pool.classes != pool.sort(first["agent"]).noun_class),
            role: ~pool.among([first[role], *associations.associates("agent", pool.lemma(first["agent"]), role)]),
        }
        seconds = casting.typical_events(draft, start, only) if rank < MAX_EVENTS * 2 else []
        pairs += [(rank + n, first, second) for n, second in enumerate(seconds)]
    items = []
    for _, first, second in sorted(pairs, key=lambda pair: pair[0]):
        events = {
            "congruent_a": first,
            "incongruent_a": {**first, "agent": second["agent"]},
            "congruent_b": second,
            "incongruent_b": {**second, "agent": first["agent"]},
        }
        if is_pinned or _may_interact(casting, first, second):
            items.append(Item(draft, [casting.trial(*pair, is_pinned=is_pinned) for pair in events.items()]))
    yield from closest_first(casting, items[:MAX_PAIRS])


def _may_interact(casting: Casting, first: Event, second: Event) -> bool:
    """Whether nothing but the rater is left to say if each agent is at odds with the other's filler."""
    pool, role = casting.pool, casting.role
    for own, other in ((first, second), (second, first)):
        agent, filler, mixed = pool.lemma(own["agent"]), pool.lemma(other[role]), {**own, role: other[role]}
        if filler in associations.associates("agent", agent, role) or filler in pool.neighbours(agent):
            return False
        if scenes.repeats_itself(pool, mixed, role) or is_unfit(pool, mixed, is_odd=True):
            return False
    prepositions = {casting.wording.preposition(event["verb"], role, event[role]) for event in (first, second)}
    alike = any(scenes.are_alike(pool, first[name], second[name]) for name in ("agent", role))
    return len(prepositions) == 1 and not alike and pool.sort(first[role]).animacy == pool.sort(second[role]).animacy
