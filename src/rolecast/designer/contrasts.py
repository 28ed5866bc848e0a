"""Finding the word that makes a typical event merely possible, or anomalous, and that matches the typical word."""

from collections.abc import Iterator
from itertools import chain, repeat

import numpy as np

from rolecast.designer import alternatives, associations, scenes
from rolecast.designer.casting import Casting
from rolecast.designer.drafts import Draft
from rolecast.designer.levels import ANOMALOUS, CLEARLY_UNLIKELY, LEVELS, MAX_UNLIKELY_FIT, Level
from rolecast.designer.pool import Mask, Scores
from rolecast.designer.suitability import is_unfit
from rolecast.designer.trials import Trial

SHORTLIST = 60  # words whose sentences are written out
MAX_RATINGS = 15  # of those, how many are rated before the search gives up
AT_LEVEL = 0.2  # about this share of them turn out to be at their level
MAX_MISMATCH = 12.0  # in squared standard deviations; a worse match is no match
OTHER_ANIMACY = 4.0  # the cost of an abstract word for a concrete one, or the like; in the same units
RATING_AT_NO_FIT = 4.0  # a first guess at a rating is this plus the word's fit; by regression, on 500 sentences


def pinned_word(draft: Draft, condition: str) -> str | None:
    """A user may call the `possible` word `atypical`, as in the simpler design."""
    return draft.pins.get(condition) or (draft.pins.get("atypical") if condition == "possible" else None)


def likely_mismatch(casting: Casting, draft: Draft, typical: Trial, condition: str) -> float:
    """How poorly a typical word will be matched, before any sentence is rated; infinite if nothing can stand for it."""
    places = np.flatnonzero(_candidates(casting, draft, typical, LEVELS[condition]))
    costs = casting.mismatch(condition, casting.gaps_from(typical.filler, places))
    if casting.match_surprisal and len(costs):  # a very predictable word has no unlikely match
        words = [casting.pool.words[place] for place in places[np.argsort(costs, kind="stable")[:MAX_RATINGS]]]
        trials = [casting.trial(condition, {**typical.event, casting.role: word}) for word in words]
        costs = casting.mismatch(condition, casting.measures(trials) - casting.measures([typical]))
    return float(np.quantile(costs, AT_LEVEL)) if len(costs) else np.inf


def contrasts(casting: Casting, draft: Draft, typical: Trial, condition: str) -> Iterator[Trial]:
    """The typical trial with other words in the role under study: those that reach the condition's level."""
    pool, role, level = casting.pool, casting.role, LEVELS[condition]
    if word := pinned_word(draft, condition):
        return repeat(casting.trial(condition, {**typical.event, role: word}, is_pinned=True), MAX_RATINGS)
    places = np.flatnonzero(_candidates(casting, draft, typical, level))
    fits = _fits(casting, typical)[places]
    gaps = casting.gaps_from(typical.filler, places)
    extra = OTHER_ANIMACY * (pool.animacy[places] != pool.sort(typical.filler).animacy)
    extra -= casting.luck(draft, condition)[places]
    costs = casting.mismatch(condition, gaps) + extra + _distance(RATING_AT_NO_FIT + fits, level)

    preposition = casting.wording.preposition(typical.verb, role, typical.filler)
    trials, kept = [], []
    for row in np.argsort(costs, kind="stable")[:SHORTLIST]:
        event = {**typical.event, role: pool.words[places[row]]}
        is_an_echo = scenes.repeats_itself(pool, event, role) or scenes.are_alike(pool, event[role], typical.filler)
        if not is_an_echo and not is_unfit(pool, event, is_odd=True):
            trials.append(casting.trial(condition, event, regions=casting.wording.plain(event, role, preposition)))
            kept.append(row)
    if not trials:
        return iter(())
    gaps = casting.measures(trials) - casting.measures([typical])
    is_pinned = role in draft.pins  # a pinned phrase may be like no candidate
    is_close = is_pinned | (np.nansum(gaps**2, 1) <= MAX_MISMATCH + 2 * gaps.shape[1] * casting.match_surprisal)
    costs = np.where(is_close, casting.mismatch(condition, gaps) + extra[kept], np.inf)
    levels = [level if level == ANOMALOUS else CLEARLY_UNLIKELY]
    if draft.pins and level not in levels:  # the rest of the range is a last resort, for an event that the user wants
        levels.append(level)
    guesses = RATING_AT_NO_FIT + fits[kept]
    return chain.from_iterable(_at_level(casting, trials, costs.copy(), guesses, sought) for sought in levels)


def _fits(casting: Casting, typical: Trial) -> Scores:
    """Every noun's fit in the typical word's place: the mean of that in the whole event and with the verb alone."""
    return (casting.pool.fits(typical.event, casting.role) + casting.pool.fits_with(typical.verb, casting.role)) / 2


def _candidates(casting: Casting, draft: Draft, typical: Trial, level: Level) -> Mask:
    pool, role, event = casting.pool, casting.role, typical.event
    allowed: Mask = casting.free() & pool.normed & (pool.classes != "weapon")
    allowed &= ~pool.among([pool.lemma(typical.filler)])
    for given, word in event.items():
        if given != role and (given, role) != ("agent", "instrument"):  # a chef has spoons, but doesn't cut with one
            allowed &= ~pool.among(associations.associates(given, word if given == "verb" else pool.lemma(word), role))
    if level == ANOMALOUS:
        return allowed & alternatives.anomalous(pool, event, role)
    if role == "location":  # one is in a library or at it, but only in a forest
        preposition = casting.wording.preposition(typical.verb, role, typical.filler)
        allowed &= (pool.prepositions == preposition) | ((pool.classes == "building") & (preposition == "at"))
    if role in ("agent", "patient") and not casting.is_narrowed(draft):  # "opened the tent" is rated low, but ordinary
        allowed &= _fits(casting, typical) <= MAX_UNLIKELY_FIT
    return allowed & alternatives.possible(pool, event, role, is_pinned=role in draft.pins)


def _distance(ratings: Scores, level: Level) -> Scores:
    """The squared distance from the middle of the level; or for the lowest level, from the end of the scale."""
    misses = np.maximum(ratings - level.lowest, 0) if level.lowest == ANOMALOUS.lowest else ratings - sum(level) / 2
    return np.asarray(misses**2)


def _at_level(casting: Casting, trials: list[Trial], costs: Scores, guesses: Scores, level: Level) -> Iterator[Trial]:
    """Rates the most promising sentence first. Each rating corrects the guesses for the rest."""
    classes = np.array([casting.pool.sort(trial.filler).noun_class for trial in trials])
    errors, weights = np.zeros(len(trials)), np.ones(len(trials))
    for _ in range(MAX_RATINGS):
        best = int(np.argmin(costs + _distance(guesses + errors / weights, level)))
        if np.isinf(costs[best]):
            break
        (rating,) = casting.scorer.plausibility([trials[best].sentence])
        if level.holds(rating) or not casting.checks_levels:
            yield trials[best]
        likeness = np.where(classes == classes[best], 1.0, 0.25)  # a rating says most about nouns of its own class
        errors, weights = errors + likeness * (rating - guesses[best]), weights + likeness
        costs[best] = np.inf
