"""Two agents, each with its own typical filler and with the other's, as in Bicknell et al. (2010).

All four sentences are possible, and the rater finds most of them ordinary. So the interaction rests on typicality:
each filler must belong to its agent's trade, have nothing to do with the other's, and fit accordingly.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from rolecast.designer import associations, scenes
from rolecast.designer.casting import Casting
from rolecast.designer.drafts import Draft
from rolecast.designer.pool import Pool, Scores, share_a_stem
from rolecast.designer.suitability import is_unfit
from rolecast.designer.trials import Item
from rolecast.designer.wording import Event
from rolecast.events import model

EVENTS = 60  # typical events that are paired with each other
CONTEXTS = 5  # where the events share a further word, such as their patient: how many are tried
MAX_TRIES = 12  # items that are proposed for one draft
# These two were set by reading items for common verbs.
MIN_FIT_GAP = 1.0  # how much worse each filler must fit the other agent
MIN_OWNERSHIP = 0.3  # the share of a filler's typical agents that must be in its agent's line of work
_NO_TRADE = ("", "anyone", "relative", "group", "client", "child")  # classes of agent that go with anything


def crossed(casting: Casting, draft: Draft) -> Iterator[Item]:
    role = casting.role
    second_pins = {name: draft.pins[f"{name}2"] for name in ("agent", role) if f"{name}2" in draft.pins}
    is_pinned = len(second_pins) == 2 and draft.pins.keys() >= {"agent", role}
    pairs = list(_pairs(casting, draft, second_pins, is_pinned))
    gaps = _fit_gaps(casting.pool, pairs, role)
    items = []
    for place in np.argsort(-gaps, kind="stable")[:MAX_TRIES]:
        first, second = pairs[place]
        events = {
            "congruent_a": first,
            "incongruent_a": {**first, "agent": second["agent"]},
            "congruent_b": second,
            "incongruent_b": {**second, "agent": first["agent"]},
        }
        if is_pinned or gaps[place] >= MIN_FIT_GAP:
            item = Item(draft, [casting.trial(*pair, is_pinned=is_pinned) for pair in events.items()])
            items.append((casting.item_mismatch(item.trials) / 4 - gaps[place], item))
    for _, item in sorted(items, key=lambda pair: pair[0]):
        a, not_a, b, not_b = casting.scorer.plausibility([trial.sentence for trial in item.trials])
        if is_pinned or (a > not_a and b > not_b):
            yield item


def _pairs(casting: Casting, draft: Draft, second_pins: Event, is_pinned: bool) -> Iterator[tuple[Event, Event]]:
    pool, role = casting.pool, casting.role
    only = {"agent": ~np.isin(pool.classes, _NO_TRADE) & (pool.kinds == "person")}
    seconds: dict[tuple[tuple[str, str], ...], list[dict[str, str]]] = {}

    def own_events(start: Event, pinned: bool) -> list[dict[str, str]]:
        events = casting.typical_events(draft, start, only, EVENTS)
        return [event for event in events if pinned or _ownership(pool, event, role) >= MIN_OWNERSHIP]

    for first in own_events(draft.event(), role in draft.pins):
        context = tuple((name, word) for name, word in first.items() if name not in ("agent", role))
        if context not in seconds and len(seconds) < CONTEXTS:
            seconds[context] = own_events(dict(context) | dict(second_pins), role in second_pins)
        for second in seconds.get(context, []):
            if is_pinned or _are_apart(casting, first, second):
                yield first, second


def _ownership(pool: Pool, event: Event, role: str) -> float:
    """The share of the filler's typical agents, by weight, that are of the class of this event's agent."""
    agents = associations.associates(role, pool.lemma(event[role]), "agent")
    line_of_work = pool.sort(event["agent"]).noun_class
    if pool.lemma(event["agent"]) not in agents:
        return 0.0
    alike = sum(weight for agent, weight in agents.items() if pool.sort(agent).noun_class == line_of_work)
    return alike / sum(agents.values())


def _are_apart(casting: Casting, first: Event, second: Event) -> bool:
    """Whether neither agent has anything to do with the other's filler, and the fillers can take each other's place."""
    pool, role = casting.pool, casting.role
    for own, other in ((first, second), (second, first)):
        agent, filler, mixed = pool.lemma(own["agent"]), pool.lemma(other[role]), {**own, role: other[role]}
        if _ownership(pool, mixed, role) or filler in pool.neighbours(agent):
            return False
        if pool.sort(agent).noun_class == pool.sort(other["agent"]).noun_class:
            return False
        if share_a_stem(own[role], filler) or scenes.repeats_itself(pool, mixed, role) or is_unfit(pool, mixed, True):
            return False
    prepositions = {casting.wording.preposition(event["verb"], role, event[role]) for event in (first, second)}
    alike = any(scenes.are_alike(pool, first[name], second[name]) for name in ("agent", role))
    return len(prepositions) == 1 and not alike and pool.sort(first[role]).animacy == pool.sort(second[role]).animacy


def _fit_gaps(pool: Pool, pairs: Sequence[tuple[Event, Event]], role: str) -> Scores:
    """For each pair, how much better the congruent events fit than the incongruent ones, at the least."""
    items = [
        model.Item({**event, "agent": other["agent"]}, role, event[role])
        for pair in pairs
        for event in pair
        for other in pair
    ]
    a, not_a, not_b, b = pool.events.fit(items).reshape(-1, 4).T.astype(np.float64)
    return np.asarray(np.minimum(a - not_a, b - not_b))
