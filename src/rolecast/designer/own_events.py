"""Events that are one agent's own, for the `crossed` design: a knight wears armor, and hardly anyone else does."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from rolecast.designer import associations, data, scenes
from rolecast.designer.casting import Casting
from rolecast.designer.drafts import Draft
from rolecast.designer.suitability import is_unfit, suited
from rolecast.designer.wording import Event
from rolecast.events import model

EVENTS = 40  # that are gathered for one draft
_NO_TRADE = ("anyone", "client", "group", "child")  # classes of agent that go with anything, or mustn't be given it


def written(casting: Casting, draft: Draft, start: Event) -> list[Event]:
    """Those of the designer's own table that agree with `start`."""
    if start.keys() >= set(draft.roles):
        return [start]
    pool, role, barred = casting.pool, casting.role, casting.taken | casting.excluded
    listed = [
        dict(zip(("agent", "patient", "instrument"), words.split(), strict=False))
        for row in data.rows("own_events")
        if row["role"] == role and draft.verb in row["verbs"].split()
        for words in row["events"].split(",")
    ]
    return [
        event
        for event in _completing(start, draft, listed)
        if barred.isdisjoint(word for _, word in event.items() - start.items())
        if np.isfinite(pool.measures([event[role]])).all() and _is_sound(casting, event, start)
    ]


def gathered(casting: Casting, draft: Draft, start: Event) -> list[Event]:
    """Those of all the tables. First come the ones whose filler gains most by having this agent."""
    pool, role = casting.pool, casting.role
    allowed = {name: casting.free() & suited(pool, draft.verb, name) for name in draft.roles}
    allowed["agent"] &= ~np.isin(pool.classes, _NO_TRADE)
    allowed[role] &= pool.normed
    listed = [*associations.telling_events(draft.verb), *associations.events_with("verb", draft.verb)]
    if not listed or draft.roles != ("agent", "patient") or len(start) > 1:  # few listed events will then do
        listed += casting.typical_events(draft, start, allowed, EVENTS)
    events = [
        event
        for event in _completing(start, draft, listed)
        if all(word in pool.index and allowed[name][pool.index[word]] for name, word in event.items() - start.items())
    ]

    def fits(name: str, **changes: str) -> NDArray[np.float32]:
        return pool.events.fit([model.Item({**event, **changes}, name, event[name]) for event in events])

    luck = casting.luck(draft, "event")[[pool.index.get(event[role], 0) for event in events]]
    merits = fits(role) - fits(role, agent="person") + fits("agent") + luck
    kept, uses = written(casting, draft, start), Counter[tuple[str, str]]()
    for event in (events[place] for place in np.argsort(-merits, kind="stable")):
        chosen = event.items() - start.items()
        is_fresh = event not in kept and all(uses[word] < scenes.SAME_WORD for word in chosen)
        if len(kept) < EVENTS and is_fresh and _is_sound(casting, event, start):
            kept.append(event)
            uses.update(chosen)
    return kept


def _completing(start: Event, draft: Draft, events: Iterable[Event]) -> list[Event]:
    """The events that agree with `start` and fill the draft's other roles: each once, and without further roles."""
    return list(
        {
            tuple(whole[role] for role in draft.roles): {name: whole[name] for name in ("verb", *draft.roles)}
            for event in events
            if (whole := {**start, **event}).items() >= start.items() and whole.keys() >= set(draft.roles)
        }.values()
    )


def _is_sound(casting: Casting, event: Event, start: Event) -> bool:
    chosen = event.keys() - start.keys()
    return not is_unfit(casting.pool, event) and not any(scenes.repeats_itself(casting.pool, event, r) for r in chosen)
