"""Proposing typical events for a verb, such as "the farmer milked the cow".

The words come from the tables of typical events, then from the corpus, and last from the event model.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from rolecast.designer import associations
from rolecast.designer.pool import Mask, Pool, Scores, share_a_stem
from rolecast.designer.suitability import is_unfit, suited
from rolecast.designer.wording import Event
from rolecast.events.model import Item

BEAM = 12  # events that are usually kept after each role is filled
SAME_WORD = 3  # of those, how many may have one word in the role under study
# A word's merit is in the units of `associates`. These were set by reading items for common verbs.
IN_A_LISTED_EVENT = 2.0  # added when the tables have the very event
IN_TEXT = 1.0  # added when the corpus, too, has the word in that role of the verb
ANYONE = 2.0  # the merit of "the woman" as an agent: above a trade that has nothing to do with the other words
EVERYDAY = 1.0  # added for a familiar, concrete noun
NEAR_SYNONYMS = 0.7  # a cosine above which two words repeat each other: "the cook praised the chef"


def typical_events(
    pool: Pool, start: Event, roles: Sequence[str], target: str, allowed: Mapping[str, Mask], luck: Scores, count: int
) -> list[dict[str, str]]:
    """Up to `count` ways to fill the roles that `start` lacks, the most typical first.

    `allowed` has the nouns that each role may take, and `luck` a small random number for each noun.
    """
    beam = [(0.0, dict(start))]
    for role in sorted(set(roles) - set(start), key=lambda role: (role != target, role != "patient", role)):
        usable = allowed[role] & suited(pool, start["verb"], role)
        of_verb = _of_verb(pool, start, role, usable)
        grown = [
            (score + merit + luck[pool.index[word]], event | {role: word})
            for score, event in beam
            for word, merit in _merits(pool, event, role, of_verb, usable, role == "agent" != target).items()
        ]
        beam = _best(pool, grown, role, target, count, checks_harm=not is_unfit(pool, start))  # or the user pinned it
    return best_fitting(pool, [event for _, event in beam], roles, [score for score, _ in beam])


def best_fitting(
    pool: Pool, events: Sequence[dict[str, str]], roles: Sequence[str], merits: Sequence[float]
) -> list[dict[str, str]]:
    """The events in order of their words' mean fit, plus any other merit."""
    items = [Item(event, role, event[role]) for event in events for role in roles]
    fits = pool.events.fit(items).reshape(len(events), len(roles)).mean(1) if events else np.zeros(0)
    return [events[place] for place in np.argsort(-fits - merits, kind="stable")]


def completing(start: Event, roles: Sequence[str], events: Iterable[Event]) -> list[dict[str, str]]:
    """The events that agree with `start` and fill the other roles: each once, and without further roles."""
    return list(
        {
            tuple(whole[role] for role in roles): {name: whole[name] for name in ("verb", *roles)}
            for event in events
            if (whole := {**start, **event}).items() >= start.items() and whole.keys() >= set(roles)
        }.values()
    )


def is_sound(pool: Pool, event: Event, start: Event) -> bool:
    """Whether the event is fit to show, and no word that was added to `start` repeats another."""
    return not is_unfit(pool, event) and not any(repeats_itself(pool, event, role) for role in event.keys() - start)


def _of_verb(pool: Pool, start: Event, role: str, usable: Mask) -> dict[str, float]:
    """The usable nouns that go with the verb in this role, each with its merit."""
    verb, frame = start["verb"], pool.lexicon.verbs.get(start["verb"])
    attested = [*(frame.seen.get(role, {}) if frame else ()), *pool.lexicon.ties.get(verb, {}).get(role, {})]
    listed = associations.associates("verb", verb, role)
    merits = dict.fromkeys(attested, 0.0) | {
        word: merit + IN_TEXT * (word in attested) for word, merit in listed.items()
    }
    merits = {word: merit for word, merit in merits.items() if word in pool.index and usable[pool.index[word]]}
    if role == "instrument" and listed:
        return {word: merit for word, merit in merits.items() if word in listed}
    if len(merits) < BEAM:
        fits = np.where(usable & (pool.classes != ""), pool.fits(start, role), -np.inf)
        best = np.argsort(-fits, kind="stable")[:BEAM]
        merits = {pool.words[place]: 0.0 for place in best if np.isfinite(fits[place])} | merits
    return merits


def _merits(
    pool: Pool, event: Event, role: str, of_verb: Mapping[str, float], usable: Mask, anyone_will_do: bool
) -> dict[str, float]:
    """The merit of each word that may be added to the event."""
    others = {name: pool.lemma(word) for name, word in event.items() if name != "verb"}
    events = associations.events_with("verb", event["verb"])
    listed = {known.get(role) for known in events if others.items() <= known.items()}
    merits = {}
    for word, merit in of_verb.items():
        bonds = [associations.associates(name, other, role).get(word, 0) for name, other in others.items()]
        merits[word] = merit + sum(bond + (bond > 0) for bond in bonds) + IN_A_LISTED_EVENT * (word in listed)
    if anyone_will_do:
        merits = {pool.words[place]: ANYONE for place in np.flatnonzero(usable & (pool.classes == "anyone"))} | merits
    return {
        word: merit + EVERYDAY * (pool.sort(word).noun_class not in ("", "notion")) for word, merit in merits.items()
    }


def _best(
    pool: Pool, grown: list[tuple[float, dict[str, str]]], role: str, target: str, count: int, checks_harm: bool
) -> list[tuple[float, dict[str, str]]]:
    kept: list[tuple[float, dict[str, str]]] = []
    uses: Counter[str | None] = Counter()
    limit = SAME_WORD if len({event.get(target) for _, event in grown}) > SAME_WORD else count
    for score, event in sorted(grown, key=lambda pair: -pair[0]):
        if uses[event.get(target)] == limit or (checks_harm and is_unfit(pool, event)):
            continue
        if not repeats_itself(pool, event, role):
            kept.append((score, event))
            uses[event.get(target)] += 1
        if len(kept) == count:
            break
    return kept


def repeats_itself(pool: Pool, event: Event, role: str) -> bool:
    """Whether the word in `role` has the stem or the meaning of another."""
    return any(
        share_a_stem(event[role], word) or (name != "verb" and are_alike(pool, event[role], word))
        for name, word in event.items()
        if name != role
    )


def are_alike(pool: Pool, word: str, other: str) -> bool:
    return pool.sort(word).kind == pool.sort(other).kind and pool.similarity(word, other) > NEAR_SYNONYMS
