"""Two agents, each with its own typical filler and with the other's, as in Bicknell et al. (2010).

"The surgeon repaired the artery" and "the astronaut repaired the satellite" are typical; with their fillers swapped,
both must be unlikely. Tables supply the events, and the rater says which two of them cross. Where the filler is an
instrument or a place, each agent brings its own patient.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from rolecast.designer import associations, own_events, scenes, written
from rolecast.designer.casting import LUCK, Casting
from rolecast.designer.drafts import Draft
from rolecast.designer.levels import CLEARLY_INCONGRUENT, CLEARLY_TYPICAL, INCONGRUENT, POSSIBLE, TYPICAL, Level
from rolecast.designer.pool import Mask, Pool, share_a_stem
from rolecast.designer.suitability import is_unfit
from rolecast.designer.trials import Item
from rolecast.designer.wording import Event
from rolecast.events import model

MAX_RATINGS = 80  # of incongruent sentences, in one search
CHOICES = 4  # a search stops at this many good pairs, and the clearest comes first
MISMATCH_COST = 0.1  # in plausibility, of a squared standard deviation between the two fillers
RATING_PER_FIT = 0.25  # what a point of fit is worth in plausibility, when pairs are put in order


def crossed(casting: Casting, draft: Draft) -> Iterator[Item]:
    role, first = casting.role, draft.event()
    second = {name: word for name, word in first.items() if name not in ("agent", role)}
    second |= {name: draft.pins[f"{name}2"] for name in ("agent", role) if f"{name}2" in draft.pins}
    if first.keys() & second.keys() >= {"agent", role}:
        both = (casting.typical_events(draft, start)[:1] for start in (first, second))
        yield from (_item(casting, draft, a, b, is_pinned=True) for a, b in zip(*both, strict=False))
        return
    for source in own_events.sources(casting, draft):
        # Near the top of its range, an incongruent sentence is often just ordinary, unless it was written to be one.
        incongruent = CLEARLY_INCONGRUENT if source is own_events.gathered else INCONGRUENT
        congruent = TYPICAL if draft.pins or source is own_events.of_the_verb else CLEARLY_TYPICAL
        if role != "patient":  # anyone can do what another does, but not with any tool or in any place
            incongruent = Level(POSSIBLE.lowest, incongruent.highest)
        firsts = source(casting, draft, first)
        events = firsts if first == second else firsts + source(casting, draft, second)
        is_first = np.arange(len(events)) < len(firsts)
        pairs = np.triu(np.outer(is_first, is_first if first == second else ~is_first), 1)
        if pairs.any():
            found = islice(_search(casting, draft, events, pairs, congruent, incongruent), CHOICES)
            yield from sorted(found, key=lambda item: _cost(casting, item))


def _item(casting: Casting, draft: Draft, first: Event, second: Event, is_pinned: bool = False) -> Item:
    role = casting.role
    events = {
        "congruent_a": first,
        "incongruent_a": {**second, role: first[role]},
        "congruent_b": second,
        "incongruent_b": {**first, role: second[role]},
    }
    return Item(draft, [casting.trial(*pair, is_pinned=is_pinned) for pair in events.items()])


def _search(
    casting: Casting, draft: Draft, events: Sequence[Event], untried: Mask, congruent: Level, incongruent: Level
) -> Iterator[Item]:
    """The pairs whose four sentences are at their levels. Each rating corrects the guesses for its filler and agent.

    Every matrix has a row for each event's agent, and a column for each event's filler.
    """
    role, shape = casting.role, untried.shape
    same_agent, same_filler = (np.equal.outer(*[[event[name] for event in events]] * 2) for name in ("agent", role))
    fits = casting.pool.events.fit([model.Item(event, role, other[role]) for event in events for other in events])
    first_guesses = CLEARLY_INCONGRUENT.highest + RATING_PER_FIT * fits.reshape(shape)
    ratings, errors, weights = np.full(shape, np.nan), np.zeros(shape), np.ones(shape)

    def holds(level: Level, row: int, column: int) -> bool:
        trial = casting.trial("", {**events[row], role: events[column][role]})
        (ratings[row, column],) = casting.scorer.plausibility([trial.sentence])
        return level.holds(ratings[row, column]) or not casting.checks_levels

    rated = 0
    while rated < MAX_RATINGS and untried.any():
        guesses = np.where(np.isnan(ratings), first_guesses + errors / weights, ratings)
        higher = np.where(untried, np.maximum(guesses, guesses.T), np.inf)
        a, b = map(int, np.unravel_index(np.argmin(higher), shape))
        if not _are_apart(casting, events[a], events[b]):
            untried[a, b] = False
        elif untypical := [place for place in (a, b) if not holds(congruent, place, place)]:
            untried[untypical, :] = untried[:, untypical] = False
        elif unrated := [cell for cell in ((a, b), (b, a)) if np.isnan(ratings[cell])]:
            row, column = cell = max(unrated, key=guesses.__getitem__)  # the likelier to fail comes first
            untried[a, b], rated = holds(incongruent, row, column), rated + 1
            likeness = same_agent[row][:, None] + 2.0 * same_filler[column]  # a rating says most about its filler
            errors, weights = errors + likeness * (ratings[cell] - first_guesses[cell]), weights + likeness
        else:
            untried[a, b] = False
            yield _item(casting, draft, events[a], events[b])


def _cost(casting: Casting, item: Item) -> float:
    """Low if both fillers fit their own agent, lose much plausibility with the other agent, and are well matched."""
    a, not_a, b, not_b = casting.scorer.plausibility([trial.sentence for trial in item.trials])
    luck = LUCK * casting.generator(item.draft.repeat, item.trials[1].sentence).gumbel()
    fits = casting.pool.events.fit([model.Item(trial.event, casting.role, trial.filler) for trial in item.trials[::2]])
    merit = min(a - not_a, b - not_b) + RATING_PER_FIT * fits.min() + luck
    return float(MISMATCH_COST * casting.item_mismatch(item.trials) - merit)


def _are_apart(casting: Casting, first: Event, second: Event) -> bool:
    """Whether the fillers can take each other's place, and yet each has nothing to do with the other event."""
    pool, role = casting.pool, casting.role
    agents, fillers = ([pool.sort(event[name]) for event in (first, second)] for name in ("agent", role))
    if (agents[0].kind == "animal") != (agents[1].kind == "animal"):  # one might be unable to do the other's deed
        return False
    if written.are_of_one_field(first["agent"], second["agent"]):
        return False
    if (fillers[0].animacy == "animate") != (fillers[1].animacy == "animate"):
        return False
    if any(share_a_stem(first[name], second[name]) for name in ("agent", role)):
        return False
    if len({casting.wording.preposition(event["verb"], role, event[role]) for event in (first, second)}) > 1:
        return False
    return _is_a_stranger(pool, first, role, second[role]) and _is_a_stranger(pool, second, role, first[role])


def _is_a_stranger(pool: Pool, event: Event, role: str, filler: str) -> bool:
    mixed, lemma = {**event, role: filler}, pool.lemma(filler)
    context = [(name, pool.lemma(word)) for name, word in event.items() if name not in ("verb", role)]
    if any(lemma in associations.associates(*pair, role) for pair in context) or lemma in pool.neighbours(
        event["agent"]
    ):
        return False
    return not scenes.repeats_itself(pool, mixed, role) and not is_unfit(pool, mixed, is_odd=True)
