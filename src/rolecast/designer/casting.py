"""What the designs share while they choose words: the models, the nouns that are still free, and the balance so far."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rolecast.designer import associations, scenes, written
from rolecast.designer.drafts import Draft
from rolecast.designer.levels import CLEARLY_TYPICAL, LEVELS, MIN_TYPICAL_FIT
from rolecast.designer.pool import Mask, Pool, Scores
from rolecast.designer.scoring import Scorer
from rolecast.designer.suitability import suited
from rolecast.designer.trials import Item, Trial
from rolecast.designer.wording import Event, Wording
from rolecast.english.frequency import zipf
from rolecast.events import model

LUCK = 0.3  # in units of merit: enough for another seed to give other words, too little to let in a poor one
SURPRISAL_SPREAD = 1.0  # bits that count as much as a standard deviation of another measure
MAKE_UP = 0.5  # the share of the earlier items' imbalance that each new item tries to cancel


class Casting:
    def __init__(self, scorer: Scorer, role: str, seed: int, match_surprisal: bool = False) -> None:
        self.scorer, self.role, self.seed, self.match_surprisal = scorer, role, seed, match_surprisal
        self.pool: Pool = scorer.pool
        self.wording = Wording(self.pool, scorer.model)
        self.taken: set[str] = set()  # the nouns and frames of the items so far
        self.excluded: set[str] = set()
        self.checks_levels = True
        self._imbalance: dict[str, Scores] = defaultdict(lambda: np.zeros(1))  # summed gaps, by condition

    def generator(self, *purpose: object) -> np.random.Generator:
        """Random numbers for one purpose, so that a change to one item leaves the others as they were."""
        return np.random.default_rng([self.seed, zlib.crc32(repr([str(part) for part in purpose]).encode())])

    def luck(self, draft: Draft, purpose: str) -> Scores:
        return LUCK * self.generator(draft.verb, draft.repeat, purpose).gumbel(size=len(self.pool.words))

    def free(self) -> Mask:
        return ~self.pool.among(self.taken | self.excluded)

    def trial(self, condition: str, event: Event, **details: object) -> Trial:
        """The event as a plain sentence."""
        regions = self.wording.plain(event, self.role)
        return replace(Trial(condition, regions, event, self.role, event["verb"]), **details)  # type: ignore[arg-type]

    def typical_events(
        self, draft: Draft, start: Event | None = None, only: Mapping[str, Mask] | None = None, count: int = scenes.BEAM
    ) -> list[dict[str, str]]:
        """The draft's events, put together word by word, the most typical first. `only` narrows some roles' nouns."""
        allowed = self._allowed(draft, only or {})
        start, luck = start or draft.event(), self.luck(draft, "event")
        return scenes.typical_events(self.pool, start, draft.roles, self.role, allowed, luck, count)

    def proposals(self, draft: Draft, only: Mapping[str, Mask] | None = None) -> Iterator[list[dict[str, str]]]:
        """Batches of the draft's events, from the surest source to the least sure; in each, the most typical first.

        An event put together word by word is often just ordinary ("the nurse counted the patient"). So that is done
        only where the tables can't be expected to have one: for pinned words, a user's norms, a tool, place or time.
        """
        verb, only = draft.verb, only or {}
        if not draft.pins:
            columns = written.OF_ONE_AGENT if self.role == "agent" else written.MOST_TYPICAL
            listed = written.events(verb, written.TRANSFERS if "recipient" in draft.roles else columns)
            yield self.ranked(draft, listed, only)
            suitable = {role: suited(self.pool, verb, role) & only.get(role, True) for role in draft.roles}
            yield self.ranked(draft, associations.events_with("verb", verb), suitable)
            yield self.ranked(draft, [event for event in written.events(verb) if event not in listed], only)
        has_a_setting = not {"instrument", "location", "time"}.isdisjoint(draft.roles)
        if self.is_narrowed(draft) or has_a_setting or len(draft.roles) == 1:
            yield self.typical_events(draft, only=only)

    def is_narrowed(self, draft: Draft) -> bool:
        """Whether pins, norms or a small `nouns` model leave few of the tables' events to choose from."""
        return bool(draft.pins) or not self.pool.norms.empty or not self.checks_levels

    def ranked(self, draft: Draft, events: Iterable[Event], only: Mapping[str, Mask]) -> list[dict[str, str]]:
        """Of a table's events, those that the draft may have, the most typical first."""
        pool, allowed = self.pool, self._allowed(draft, only)
        usable = [
            event
            for event in scenes.completing(draft.event(), draft.roles, events)
            if all(event[role] in pool.index and allowed[role][pool.index[event[role]]] for role in draft.roles)
            if scenes.is_sound(pool, event, draft.event())
        ]
        luck = self.luck(draft, "event")
        merits = [sum(luck[pool.index[event[role]]] for role in draft.roles) for event in usable]
        return scenes.best_fitting(pool, usable, draft.roles, merits)[: scenes.BEAM]

    def _allowed(self, draft: Draft, only: Mapping[str, Mask]) -> dict[str, Mask]:
        allowed = {role: self.free() & only.get(role, True) for role in draft.roles}
        allowed[self.role] &= self.pool.normed
        return allowed

    def hold(self, trials: Iterable[Trial]) -> bool:
        """Whether each trial is as plausible as its condition promises. Rating stops at the first that isn't."""
        return all(trial.is_pinned or self.is_at_its_level(trial) for trial in trials)

    def is_at_its_level(self, trial: Trial) -> bool:
        return not self.checks_levels or LEVELS[trial.condition].holds(self.scorer.plausibility([trial.sentence])[0])

    def is_clearly_typical(self, trial: Trial, draft: Draft) -> bool:
        if draft.pins or not self.checks_levels:
            return self.is_at_its_level(trial)
        return self.is_vouched_for(trial.event) and CLEARLY_TYPICAL.holds(self.scorer.plausibility([trial.sentence])[0])

    def is_vouched_for(self, event: Event) -> bool:
        """The rater finds the ordinary nearly as plausible as the typical, so a table or the event model must agree."""
        item = model.Item(event, self.role, event[self.role])
        return event in written.events(event["verb"]) or bool(self.pool.events.fit([item])[0] >= MIN_TYPICAL_FIT)

    def word_measures(self, words: Sequence[str]) -> Scores:
        """In standard deviations. Frequency counts twice: in the `nouns` model's corpus, and in today's text."""
        return np.column_stack(
            [self.pool.measures(words) / self.pool.spread, np.array(list(map(zipf, words))) / self.pool.spread[0]]
        )

    def gaps_from(self, word: str, places: NDArray[np.intp]) -> Scores:
        """How each of some candidates differs from a word."""
        measures = self.word_measures([word, *(self.pool.words[place] for place in places)])
        return np.asarray(measures[1:] - measures[0])

    def measures(self, trials: Sequence[Trial]) -> Scores:
        values = self.word_measures([trial.filler for trial in trials])
        if self.match_surprisal:
            surprisals = self.scorer.surprisal([trial.regions for trial in trials]) / SURPRISAL_SPREAD
            return np.column_stack([values, surprisals])
        return values

    def mismatch(self, condition: str, gaps: Scores) -> Scores:
        """The cost of each row of gaps from the first condition. A gap costs less if it cancels earlier ones."""
        earlier = self._imbalance[condition][: gaps.shape[1]]  # a first sifting leaves surprisal out
        costs: Scores = np.nansum((gaps + MAKE_UP * earlier) ** 2, 1)
        return costs

    def item_mismatch(self, trials: Sequence[Trial]) -> float:
        first, *others = self.measures(trials)
        pairs = zip(trials[1:], others, strict=True)
        return float(np.mean([self.mismatch(trial.condition, (row - first)[None]) for trial, row in pairs]))

    def take(self, item: Item) -> None:
        self.reserve(item.nouns)
        self.taken |= item.frames
        self.count(item.trials)

    def give_back(self, item: Item) -> None:
        self.taken -= {*map(self.pool.lemma, item.nouns - set(item.draft.pins.values())), *item.frames}
        self.count(item.trials, -1)

    def reserve(self, nouns: Collection[str]) -> None:
        self.taken |= set(map(self.pool.lemma, nouns))

    def count(self, trials: Sequence[Trial], sign: int = 1) -> None:
        """Add an item's gaps to the imbalance."""
        measures = np.nan_to_num(self.measures(trials))
        for trial, row in zip(trials, measures, strict=True):
            self._imbalance[trial.condition] = self._imbalance[trial.condition] + sign * (row - measures[0])
