"""Finding the word that makes a typical event merely possible, or anomalous, and that matches the typical word."""

import numpy as np

from rolecast.designer import associations, scenes
from rolecast.designer.casting import Casting
from rolecast.designer.drafts import Draft
from rolecast.designer.levels import ANOMALOUS, LEVELS
from rolecast.designer.pool import Mask
from rolecast.designer.suitability import is_unfit, suited
from rolecast.designer.trials import Trial

SHORTLIST = 60
MAX_RATINGS = 18


def contrast(casting: Casting, draft: Draft, typical: Trial, condition: str, barred: set[str]) -> Trial | None:
    """The typical trial with another word in the role under study; None if no word reaches the condition's level."""
    pool, role, level = casting.pool, casting.role, LEVELS[condition]
    slot = "atypical" if condition == "possible" and "possible" not in draft.pins else condition
    if slot in draft.pins:
        return casting.trial(condition, {**typical.event, role: draft.pins[slot]}, is_pinned=True)
    places = np.flatnonzero(_candidates(casting, typical, level == ANOMALOUS) & ~pool.among(barred))
    gaps = casting.pool_measures[places] - casting.word_measures([typical.filler])
    fits = pool.fits(typical.event, role)[places]
    costs = casting.mismatch(condition, gaps) + (fits - (-2 if level == ANOMALOUS else 0.5)) ** 2
    costs -= casting.luck(draft, condition)[places]
    events = ({**typical.event, role: pool.words[place]} for place in places[np.argsort(costs)[:SHORTLIST]])
    trials = [
        casting.trial(condition, event)
        for event in events
        if not scenes.repeats_itself(pool, event, role) and not is_unfit(pool, event, is_odd=True)
        if not scenes.are_alike(pool, event[role], typical.filler)
    ]
    if casting.match_surprisal and trials:
        gaps = casting.measures(trials) - casting.measures([typical])
        trials = [trials[place] for place in np.argsort(casting.mismatch(condition, gaps))]
    return next((trial for trial in trials[:MAX_RATINGS] if casting.hold([trial])), None)


def _candidates(casting: Casting, typical: Trial, is_anomalous: bool) -> Mask:
    pool, role, verb = casting.pool, casting.role, typical.verb
    sort = pool.sort(typical.filler)
    allowed: Mask = casting.free() & pool.normed & (pool.classes != "") & suited(pool, verb, role)
    allowed &= ~np.isin(pool.classes, ("anyone", "group", "weapon"))
    allowed &= ~pool.among(associations.associates("verb", verb, role))
    if sort.kind:
        allowed &= pool.kinds == sort.kind if sort.kind == "animal" else pool.animacy == sort.animacy
    if role in ("instrument", "location"):
        allowed &= pool.prepositions == casting.wording.preposition(verb, role, typical.filler)
    return allowed
