"""The designs. Each fills its drafts, keeps the best `count`, and gives each item's conditions."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from rolecast.designer import scenes
from rolecast.designer.casting import Casting
from rolecast.designer.pool import Matrix
from rolecast.events.model import Item

_MATCH = 3.0  # the fit that a squared standard deviation of mismatch is worth, for a word chosen to be matched
_ROUGH_MATCH = 0.3  # the same, for one that must also be typical
_WORST = 0.25  # an atypical word should be among this share of those that suit the role
_COMMONPLACE = 4.0  # the cost of a step in Zipf frequency, for a word so common that it goes with anything
_ROUNDS = 6
# What the clause of a "that" item says: common events whose verbs take no clause of their own.
_REPORTED = (
    "win sign repair paint steal catch build break sell cook wash drive write carry eat clean open lock plant bake "
    "sing fix buy throw cut deliver launch ride pour wear burn publish pack fill kick hang arrest rescue feed land"
).split()


class Trial(NamedTuple):
    """One condition of an item."""

    condition: str
    event: Mapping[str, str]
    passive: bool = False
    report: tuple[str, str, bool] | None = None  # who reports the event, with which verb, and whether with "that"


Items = list[list[Trial]]


def _typical(casting: Casting, role: str, count: int) -> None:
    casting.cast(role)
    if role in ("instrument", "location", "time"):
        casting.drop_weak_objects()
    if len(casting.drafts) > count:
        casting.keep(count, casting.standing(role))
        casting.cast(role)  # the words of the dropped items are free again


def _counterparts(casting: Casting, role: str, weight: float, slot: str, other_class: float) -> Matrix:
    """How well each candidate can stand opposite each item's word: same animacy and preposition, similar measures."""
    pool, words = casting.pool, [draft.words[slot] for draft in casting.drafts]
    suitable = pool.suitability(role)
    if role == "recipient":  # any person may be handed a thing, so a clear contrast takes an animal
        suitable = np.where(pool.kinds == "animal", 2 * other_class, suitable)
    scores = suitable - weight * pool.mismatch(words)
    for row, noun in zip(scores, map(pool.noun, words), strict=True):
        if noun.kind:  # a pinned word may be unlisted
            row[pool.animacy != noun.animacy] = -np.inf
            row[pool.kinds != noun.kind] -= other_class
        if noun.kind == "animal" and role == "patient":  # no "skinned the waiter" or "mounted the doctor"
            row[pool.kinds == "person"] -= 50
        if noun.preposition and role in ("location", "time"):
            row[pool.prepositions != noun.preposition] -= 50
    return scores


def typicality(casting: Casting, role: str, count: int) -> Items:
    """A typical filler against a matched one that is among the worst, both in the context and for the verb alone."""
    _typical(casting, role, count)
    pool, scores = casting.pool, _counterparts(casting, role, _MATCH, role, 3) - 5 * casting.anyone
    for row, draft in zip(scores, casting.drafts, strict=True):
        in_context = casting.fits([draft.event()], role)[0]
        (own,) = pool.model.fit([Item(draft.event(), role, draft.words[role])])
        row -= 100 * (in_context >= own)  # no match is worth conditions that are the wrong way round
        if np.isfinite(row).any():
            for fits in (in_context, casting.alone(draft.verb, role)):
                row -= 5 * np.maximum(fits - np.quantile(fits[np.isfinite(row)], _WORST), 0)
        row -= 30 * pool.echo([draft.words[role]]) + 5 * np.maximum(pool.evidence(draft.verb, role), 0)
        row -= 3 * sum(pool.company(word) for slot, word in draft.words.items() if slot != role)
        row -= 10 * (1 - pool.shares)  # in an odd context, readers look for a word's other meanings
    # Each pair is matched already. Small gaps may still all lean one way, so push the other way until they cancel.
    typical = pool.measures([draft.words[role] for draft in casting.drafts])
    for _ in range(_ROUNDS):
        casting.assign("atypical", scores)
        gaps = np.nan_to_num(pool.measures([draft.words["atypical"] for draft in casting.drafts]) - typical)
        scores -= _MATCH * np.nan_to_num(pool.values / pool.spread) @ (gaps.mean(0) / pool.spread)
    return [
        [Trial("typical", draft.event()), Trial("atypical", draft.event(**{role: "atypical"}))]
        for draft in casting.drafts
    ]


def reversal(casting: Casting, role: str, count: int) -> Items:
    """Two people, each typical in one role and not in the other, in both orders."""
    pool, swap = casting.pool, {"agent": "patient", "patient": "agent"}
    people = np.where((pool.kinds == "person") & pool.normed, 0, -np.inf)

    def refine() -> None:
        for own, other in swap.items():
            drafts = casting.drafts
            events = [draft.event() for draft in drafts]
            contrast = casting.fits(events, own) - casting.fits([draft.event(**swap) for draft in drafts], other)
            contrast -= np.array([pool.ties(draft.verb, other) for draft in drafts])
            mismatch = pool.mismatch([draft.words[other] for draft in drafts])
            casting.assign(own, casting.merits(events, own) + contrast + people - _ROUGH_MATCH * mismatch)

    casting.cast(role, people)
    refine()
    right, wrong = (casting.typicality([d.event(**slots) for d in casting.drafts]) for slots in ({}, swap))
    attested = [
        sum(pool.of(pool.ties(d.verb, own) - pool.ties(d.verb, other), d.words[own]) for own, other in swap.items())
        for d in casting.drafts
    ]
    casting.keep(count, 2 * right - wrong + attested)
    refine()
    return [[Trial("canonical", draft.event()), Trial("reversed", draft.event(**swap))] for draft in casting.drafts]


def crossed(casting: Casting, role: str, count: int) -> Items:
    """Bicknell's pairs: two agents, each with its own typical filler and with the other's."""
    casting.cast(role)
    pool, drafts, second = casting.pool, casting.drafts, {"agent": "agent2", role: f"{role}2"}
    first = {name: name for name in second}
    for ours, theirs in ((second, first), (first, second)) * 2:
        for name in (role, "agent") * 2:
            events, rivals = ([draft.event(**slots) for draft in drafts] for slots in (ours, theirs))
            scores = casting.merits(events, name) + np.array([casting.suits(draft, name) for draft in drafts])
            scores -= 0.5 * casting.fits(rivals, name)  # it must not suit the other event
            other = role if name == "agent" else "agent"
            for row, rival in zip(scores, rivals, strict=True):
                if other in rival:
                    row -= 1.5 * pool.company(rival[other]) + 6 * (scenes.bond(pool, other, rival[other], name) > 0)
            scores -= _COMMONPLACE * np.maximum(pool.values[:, 0] - 4.5, 0)
            scores -= (
                6 * casting.anyone
                + 3 * (pool.animacy == "abstract")
                + 4 * (pool.kinds == "place") * (name == "patient")
            )
            scores -= 20 * np.array([pool.echo([rival[name]] if name in rival else [], 0.3) for rival in rivals])
            if name == role:
                scores += _counterparts(casting, role, _ROUGH_MATCH, theirs[role], 0)
            casting.assign(ours[name], scores)
    a, not_a, b, not_b = (
        pool.model.fit([Item(event, role, event[role]) for event in (draft.event(**slots) for draft in drafts)])
        for slots in (first, {"agent": "agent2"}, second, {role: second[role]})
    )
    bonds = [
        min(
            pool.of(scenes.bond(pool, "agent", event["agent"], role) + scenes.support(pool, event, role), event[role])
            for event in (draft.event(), draft.event(**second))
        )
        for draft in drafts
    ]
    casting.keep(count, np.minimum(a - not_a, b - not_b).clip(max=3) + 0.3 * np.array(bonds))
    return [
        [
            Trial("congruent_a", draft.event()),
            Trial("incongruent_a", draft.event(agent="agent2")),
            Trial("congruent_b", draft.event(**second)),
            Trial("incongruent_b", draft.event(**{role: second[role]})),
        ]
        for draft in casting.drafts
    ]


def voice(casting: Casting, role: str, count: int) -> Items:
    _typical(casting, role, count)
    return [[Trial("active", draft.event()), Trial("passive", draft.event(), True)] for draft in casting.drafts]


def that(casting: Casting, role: str, count: int) -> Items:
    """The user's verbs report a typical event, with and without "that"."""
    casting.keep(count, np.zeros(len(casting.drafts)))
    drafts, reported = casting.drafts, casting.generator.permutation(_REPORTED).tolist()
    verbs = [draft.verb for draft in drafts]
    for number, draft in enumerate(drafts):
        draft.verb = reported[number % len(reported)]
    casting.cast(role)
    # The speaker suits the verb of saying, and belongs to the same scene as the event.
    speaks = casting.merits([{"verb": verb} for verb in verbs], "agent")
    belongs = casting.fits([draft.event() for draft in drafts], "agent")
    speaks -= 15 * np.array([casting.pool.echo([draft.words["agent"]]) for draft in drafts])
    casting.assign("speaker", speaks + 0.5 * belongs + casting.pool.suitability("recipient"))
    return [
        [
            Trial(name, draft.event(), report=(draft.words["speaker"], verb, name == "that"))
            for name in ("that", "no_that")
        ]
        for verb, draft in zip(verbs, drafts, strict=True)
    ]


class Design(NamedTuple):
    build: Callable[[Casting, str, int], Items]
    roles: tuple[str, ...]  # those it can target; the first is the default


DESIGNS = {
    "typicality": Design(typicality, ("patient", "agent", "instrument", "location", "recipient", "time")),
    "reversal": Design(reversal, ("patient", "agent")),
    "crossed": Design(crossed, ("patient", "instrument", "location")),
    "voice": Design(voice, ("patient", "agent")),
    "that": Design(that, ("agent", "patient")),
}
