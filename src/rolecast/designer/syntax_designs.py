"""The designs whose conditions are all plausible, and differ in their syntax."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from rolecast.designer import data, scenes, written
from rolecast.designer.casting import Casting
from rolecast.designer.drafts import Draft
from rolecast.designer.meaning_designs import closest_first, swapped
from rolecast.designer.pool import Mask, share_a_stem
from rolecast.designer.regions import Regions, bare_words
from rolecast.designer.suitability import is_unfit
from rolecast.designer.trials import Item, Trial
from rolecast.designer.wording import Event, Phrases, definite, marked
from rolecast.english.verb_frames import CLAUSE_MODALS, NEEDS_A_HEARER
from rolecast.events import model

MAX_TRIES = 12  # items that are proposed for one draft
PAIRS = 200  # of people, among which two are sought who can swap roles
MAX_ASYMMETRY = 0.75  # in plausibility, between a subject relative and its object relative
# What the clause of a "that" item says: common events whose verbs take no clause of their own.
_REPORTED = (
    "win sign repair paint steal catch build break sell cook wash drive write carry eat clean open lock plant bake "
    "sing fix buy throw cut deliver launch ride pour wear burn publish pack fill kick hang arrest rescue feed land"
).split()


def _is_pinned(draft: Draft) -> bool:
    return draft.pins.keys() >= set(draft.roles)


def _ending_in_a_noun(casting: Casting, draft: Draft, event: Event, orders: dict[str, Phrases]) -> Item:
    """The critical word is the last noun whose place differs, so that the same words follow it in each condition."""
    first, second = map(list, orders.values())
    last = max(place for place, role in enumerate(first) if second[place] != role)
    trials = [
        casting.trial(name, event, regions=marked(phrases, list(phrases)[last], event), is_pinned=_is_pinned(draft))
        for name, phrases in orders.items()
    ]
    return Item(draft, trials)


def voice(casting: Casting, draft: Draft) -> Iterator[Item]:
    orders = {"active": casting.wording.active, "passive": casting.wording.passive}
    not_the_agents_own = casting.pool.kinds != "body"  # "the leg was broken by the skier"
    return _reordered(casting, draft, orders, {"patient": not_the_agents_own})


def dative(casting: Casting, draft: Draft) -> Iterator[Item]:
    """ "Handed the guest the menu" against "handed the menu to the guest"."""
    pool, wording = casting.pool, casting.wording
    only = {"patient": (pool.animacy != "animate") & (pool.kinds != "place"), "agent": pool.kinds == "person"}
    return _reordered(casting, draft, {"double_object": wording.two_objects, "prepositional": wording.active}, only)


def _reordered(
    casting: Casting, draft: Draft, orders: Mapping[str, Callable[[Event], Phrases]], only: Mapping[str, Mask]
) -> Iterator[Item]:
    for events in casting.proposals(draft, only):
        items = [
            _ending_in_a_noun(casting, draft, event, {name: order(event) for name, order in orders.items()})
            for event in events
        ]
        yield from closest_first(casting, items)


def that(casting: Casting, draft: Draft) -> Iterator[Item]:
    """The user's verb reports a typical event, with and without "that". The event's verb is the critical word."""
    generator = casting.generator(draft.verb, draft.repeat, "reported")
    verbs = [verb for verb in generator.permutation(_REPORTED).tolist() if verb not in casting.excluded]
    people = {"agent": casting.pool.kinds == "person"}
    reports = []
    for verb in sorted(verbs, key=lambda verb: verb in casting.taken)[:MAX_TRIES]:
        for event in islice(chain.from_iterable(casting.proposals(replace(draft, verb=verb), people)), 1):
            if speakers := _speakers(casting, draft, event):
                strangers = speakers.keys() - _met_by(casting.pool.lemma(event["agent"]))
                reports.append(((len(strangers), -sum(speakers.values())), event, tuple(speakers)))
    for _, event, chosen in sorted(reports, key=lambda report: report[0]):
        speaker, *hearer = map(definite, chosen)
        opening = " ".join([speaker, casting.wording.inflected(draft.verb, "VBD"), *hearer])
        clause = casting.wording.active(event, CLAUSE_MODALS.get(draft.verb, ""))
        trials = [
            Trial(name, marked({"report": words} | clause, "verb", event), event, casting.role, draft.verb)
            for name, words in {"that": f"{opening} that", "no_that": opening}.items()
        ]
        yield Item(draft, [replace(trial, is_pinned=_is_pinned(draft)) for trial in trials], speakers=chosen)


def _speakers(casting: Casting, draft: Draft, event: Event) -> dict[str, float]:
    """Who reports the event, and to whom if the verb needs a hearer, each with a merit; empty if no one is left.

    They suit the verb, and are people whom the agent meets, as long as there are any.
    """
    pool, chosen = casting.pool, dict[str, float]()
    met = pool.among(_met_by(pool.lemma(event["agent"])))
    people = np.flatnonzero(casting.free() & (met | (pool.kinds == "person") & ~np.isin(pool.classes, ("", "child"))))
    for role in ("agent", "patient")[: 1 + (draft.verb in NEEDS_A_HEARER)]:
        merits = pool.fits_with(draft.verb, role) + casting.luck(draft, role)
        for place in people[np.lexsort((-merits[people], ~met[people]))]:
            word, others = pool.words[place], [*event.values(), *chosen]
            if not share_a_stem(word, draft.verb) and not any(scenes.are_alike(pool, word, other) for other in others):
                chosen[word] = merits[place]
                break
        else:
            return {}
    return chosen


def _met_by(person: str) -> list[str]:
    return [other for circle in written.circles() if person in circle for other in circle if other != person]


def relative(casting: Casting, draft: Draft) -> Iterator[Item]:
    """ "The judge who thanked the clerk left" against "The judge who the clerk thanked left".

    Either person may act on the other, so meaning doesn't tell who did what. The main verb is the critical word.
    """
    clauses = [f"{row['verb']} {row['rest']}" for row in data.rows("main_clauses")]
    clauses = casting.generator(draft.verb, draft.repeat, "main clause").permutation(clauses).tolist()
    clauses = [clause for clause in clauses if not {draft.verb, *casting.excluded} & set(bare_words(clause))]
    clauses.sort(key=lambda clause: clause in casting.taken)
    for event, clause in zip(_reversible_events(casting, draft), clauses, strict=False):
        verb, _, rest = clause.partition(" ")
        forward, backward = (list(casting.wording.active(order).values()) for order in (event, swapped(event)))
        subject_relative = [forward[0], "who", *forward[1:]]
        object_relative = [forward[0], "who", *backward[:2], *backward[3:]]
        trials = [
            casting.trial(
                name,
                order,
                regions=Regions.around(" ".join(words), casting.wording.inflected(verb, "VBD"), rest),
                is_pinned=_is_pinned(draft),
            )
            for name, order, words in [
                ("subject_relative", event, subject_relative),
                ("object_relative", swapped(event), object_relative),
            ]
        ]
        if _is_pinned(draft) or _is_reversible(casting, event):
            yield Item(draft, trials, main_clause=clause)


def _is_reversible(casting: Casting, event: Event) -> bool:
    """The rater judges a short sentence more sharply than a relative clause, so it is asked about both orders alone."""
    trials = [casting.trial("active", order) for order in (event, swapped(event))]
    if not casting.hold(trials):
        return False
    return bool(np.ptp(casting.scorer.plausibility([trial.sentence for trial in trials])) <= MAX_ASYMMETRY)


def _reversible_events(casting: Casting, draft: Draft) -> list[Event]:
    """Pairs of people who meet, in order of how well the worse of their two orders fits."""
    pool, start = casting.pool, draft.event()
    if _is_pinned(draft):
        return [start]
    everyone = list(dict.fromkeys(chain.from_iterable(written.circles())))
    free = casting.free() & pool.normed & pool.among(everyone)
    in_either_role = np.minimum(*(pool.fits_with(draft.verb, role) for role in ("agent", "patient")))
    scores = in_either_role + casting.luck(draft, "pair")
    people = {pool.words[place]: scores[place] for place in np.flatnonzero(free)}
    pairs = [(first, second) for first in people for second in _met_by(first) if second in people]
    if pinned := start.get("agent") or start.get("patient"):
        pairs = [(other, other) for other in _met_by(pool.lemma(pinned)) or people if other in people]
    pairs = sorted(dict.fromkeys(pairs), key=lambda pair: -min(map(people.__getitem__, pair)))[:PAIRS]
    events = [{"agent": first, "patient": second} | start for first, second in pairs]
    orders = [order for event in events for order in (event, swapped(event))]
    items = [model.Item(order, role, order[role]) for order in orders for role in ("agent", "patient")]
    ranked = (events[place] for place in np.argsort(-pool.events.fit(items).reshape(-1, 4).min(1), kind="stable"))
    distinct = (e for e in ranked if not scenes.repeats_itself(pool, e, "agent") and not is_unfit(pool, e))
    return list(islice(distinct, MAX_TRIES))
