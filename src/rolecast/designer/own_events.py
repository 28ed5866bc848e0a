"""Events that are one agent's own, for the `crossed` design: a knight wears armor, and hardly anyone else does."""

from collections import Counter
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from rolecast.designer import associations, data, scenes, written
from rolecast.designer.casting import Casting
from rolecast.designer.drafts import Draft
from rolecast.designer.suitability import suited
from rolecast.designer.wording import Event
from rolecast.events import model

EVENTS = 40  # that are gathered for one draft
_NO_TRADE = ("anyone", "client", "group", "child")  # classes of agent that go with anything, or mustn't be given it


def sources(casting: Casting, draft: Draft) -> list[Callable[[Casting, Draft, Event], list[Event]]]:
    """From the surest to the least sure. The last has all the others' events, and finds some for any pinned word."""
    is_covered = draft.roles == ("agent", "patient") and not casting.is_narrowed(draft) and written.events(draft.verb)
    return [of_the_verb] if is_covered else [of_like_verbs, gathered]


def of_the_verb(casting: Casting, draft: Draft, start: Event) -> list[Event]:
    return list(casting.ranked(draft, written.events(draft.verb, written.OF_ONE_AGENT), {}))


def of_like_verbs(casting: Casting, draft: Draft, start: Event) -> list[Event]:
    """The verb's own events, and those with a tool, whose rows several verbs share; each must agree with `start`."""
    if start.keys() >= set(draft.roles):
        return [start]
    pool, role, barred = casting.pool, casting.role, casting.taken | casting.excluded
    listed = written.events(draft.verb, written.OF_ONE_AGENT) + [
        dict(zip(("agent", "patient", "instrument"), words.split(), strict=True))
        for row in data.rows("own_tools")
        if role == "instrument" and draft.verb in row["verbs"].split()
        for words in row["events"].split(",")
    ]
    return [
        event
        for event in scenes.completing(start, draft.roles, listed)
        if barred.isdisjoint(word for _, word in event.items() - start.items())
        if np.isfinite(pool.measures([event[role]])).all() and scenes.is_sound(pool, event, start)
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
        for event in scenes.completing(start, draft.roles, listed)
        if all(word in pool.index and allowed[name][pool.index[word]] for name, word in event.items() - start.items())
    ]

    def fits(name: str, **changes: str) -> NDArray[np.float32]:
        return pool.events.fit([model.Item({**event, **changes}, name, event[name]) for event in events])

    luck = casting.luck(draft, "event")[[pool.index.get(event[role], 0) for event in events]]
    merits = fits(role) - fits(role, agent="person") + fits("agent") + luck
    kept, uses = of_like_verbs(casting, draft, start), Counter[tuple[str, str]]()
    for event in (events[place] for place in np.argsort(-merits, kind="stable")):
        chosen = event.items() - start.items()
        is_fresh = event not in kept and all(uses[word] < scenes.SAME_WORD for word in chosen)
        if len(kept) < EVENTS and is_fresh and scenes.is_sound(pool, event, start):
            kept.append(event)
            uses.update(chosen)
    return kept
