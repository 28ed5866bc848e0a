"""Two agents, each with its own typical filler and with the other's, as in Bicknell et al. (2010).

All four sentences are possible, and the rater finds most of them ordinary. So the interaction rests on typicality:
each filler must belong to its agent's trade, have nothing to do with the other's, and fit accordingly. Where the
filler is an instrument or a place, each agent brings its own patient.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product

import numpy as np

from rolecast.designer import alternatives, associations, scenes
from rolecast.designer.casting import Casting
from rolecast.designer.drafts import Draft
from rolecast.designer.pool import Pool, Scores, share_a_stem
from rolecast.designer.suitability import is_unfit
from rolecast.designer.trials import Item
from rolecast.designer.wording import Event
from rolecast.events import model

EVENTS = 40  # typical events that are paired with each other
MAX_TRIES = 24  # items that are proposed for one draft
# The rest were set by reading items for common verbs.
MIN_FIT_GAP = 1.0  # how much worse each filler must fit the other agent
MIN_OWNERSHIP = 0.3  # the share of a filler's typical agents that must be in its agent's line of work
MIN_INTERACTION = 0.4  # in plausibility: the two congruent sentences' sum, less that of the incongruent ones
MISMATCH_COST = 0.1  # in plausibility, of a squared standard deviation between the two fillers
_NO_TRADE = ("", "anyone", "relative", "group", "client", "child")  # classes of agent that go with anything


def crossed(casting: Casting, draft: Draft) -> Iterator[Item]:
    role = casting.role
    second_pins = {name: draft.pins[f"{name}2"] for name in ("agent", role) if f"{name}2" in draft.pins}
    is_pinned = len(second_pins) == 2 and draft.pins.keys() >= {"agent", role}
    shared = {name: word for name, word in draft.event().items() if name not in ("agent", role)}
    firsts = _own_events(casting, draft, draft.event())
    seconds = firsts if draft.event() == shared | second_pins else _own_events(casting, draft, shared | second_pins)
    pairs = list(combinations(firsts, 2) if seconds is firsts else product(firsts, seconds))
    gaps = _fit_gaps(casting.pool, pairs, role)
    best = (pairs[place] for place in np.argsort(-gaps, kind="stable") if is_pinned or gaps[place] >= MIN_FIT_GAP)
    ranked = []
    for first, second in islice((pair for pair in best if is_pinned or _are_apart(casting, *pair)), MAX_TRIES):
        events = {
            "congruent_a": first,
            "incongruent_a": {**second, role: first[role]},
            "congruent_b": second,
            "incongruent_b": {**first, role: second[role]},
        }
        item = Item(draft, [casting.trial(*pair, is_pinned=is_pinned) for pair in events.items()])
        if not is_pinned and not all(casting.is_clearly_typical(trial, draft) for trial in item.trials[::2]):
            continue
        a, not_a, b, not_b = casting.scorer.plausibility([trial.sentence for trial in item.trials])
        if is_pinned or (min(a, b) > max(not_a, not_b) and a - not_a + b - not_b >= MIN_INTERACTION):
            ranked.append((MISMATCH_COST * casting.item_mismatch(item.trials) - min(a - not_a, b - not_b), item))
    yield from (item for _, item in sorted(ranked, key=lambda pair: pair[0]))


def _own_events(casting: Casting, draft: Draft, start: Event) -> list[dict[str, str]]:
    """Typical events whose agent has a trade. The other words must belong to that trade."""
    pool, role = casting.pool, casting.role
    only = {
        "agent": ~np.isin(pool.classes, _NO_TRADE) & (pool.kinds == "person"),
        "patient": ~np.isin(pool.kinds, ("body", "abstract", "event", "time")),  # with these, verbs shift their sense
    }
    events = casting.typical_events(draft, start, only, EVENTS)
    if start.keys() & {"agent", role}:
        return events
    if role == "patient":
        return [event for event in events if _ownership(pool, event) >= MIN_OWNERSHIP]
    chosen = set(draft.roles) - {"agent", *start}
    return [e for e in events if all(e[name] in associations.associates("agent", e["agent"], name) for name in chosen)]


def _ownership(pool: Pool, event: Event) -> float:
    """The share of the patient's typical agents, by weight, that are in this agent's line of work."""
    agents = associations.associates("patient", event["patient"], "agent")
    line_of_work = pool.sort(event["agent"]).noun_class
    alike = sum(weight for agent, weight in agents.items() if pool.sort(agent).noun_class == line_of_work)
    return alike / sum(agents.values()) if event["agent"] in agents else 0.0


def _are_apart(casting: Casting, first: Event, second: Event) -> bool:
    """Whether each filler could stand in the other event, and yet has nothing to do with it."""
    pool, role = casting.pool, casting.role
    for own, other in ((first, second), (second, first)):
        agent, filler, mixed = pool.lemma(own["agent"]), pool.lemma(other[role]), {**own, role: other[role]}
        context = [(name, pool.lemma(word)) for name, word in own.items() if name not in ("verb", role)]
        if any(filler in associations.associates(*pair, role) for pair in context) or filler in pool.neighbours(agent):
            return False
        if role != "patient" and not (alternatives.possible(pool, own, role) & pool.among([filler])).any():
            return False
        if share_a_stem(own[role], filler) or scenes.repeats_itself(pool, mixed, role) or is_unfit(pool, mixed, True):
            return False
    prepositions = {casting.wording.preposition(event["verb"], role, event[role]) for event in (first, second)}
    agents, fillers = ([pool.sort(event[name]) for event in (first, second)] for name in ("agent", role))
    return (
        len(prepositions) == 1
        and agents[0].noun_class != agents[1].noun_class
        and fillers[0].animacy == fillers[1].animacy
        and not any(scenes.are_alike(pool, first[name], second[name]) for name in ("agent", role))
    )


def _fit_gaps(pool: Pool, pairs: Sequence[tuple[Event, Event]], role: str) -> Scores:
    """For each pair, how much better the congruent events fit than the incongruent ones, at the least."""
    items = [model.Item(context, role, event[role]) for pair in pairs for event in pair for context in pair]
    a, not_a, not_b, b = pool.events.fit(items).reshape(-1, 4).T.astype(np.float64)
    return np.asarray(np.minimum(a - not_a, b - not_b))
