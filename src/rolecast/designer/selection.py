"""Making a set's items, one after another. An item's words depend only on the seed and on the items before it."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.designer import associations, endings
from rolecast.designer.casting import Casting
from rolecast.designer.designs import Design
from rolecast.designer.drafts import Draft
from rolecast.designer.nouns import shipped_nouns
from rolecast.designer.trials import Item

Progress = Callable[[int, int], None]  # called with how many items are done, and how many there will be
MAX_ENDINGS = 5  # tried on one item, to find one that leaves each condition at its level
WELL_KNOWN = 8  # a verb with this many typical events in the tables is as well known as any


@dataclass
class Selection:
    casting: Casting
    design: Design
    spillover: bool
    progress: Progress | None = None

    def make(self, draft: Draft) -> Item | None:
        """The best item for a draft that the rater agrees with, if there is one. Its nouns are then taken."""
        for item in self.design.propose(self.casting, draft):
            if self.casting.hold(item.trials) and (whole := self._ended(item)):
                self.casting.take(whole)
                return whole
        return None

    def _ended(self, item: Item) -> Item | None:
        if not self.spillover or item.main_clause:  # a main clause has words enough after its verb
            return item
        choices = endings.endings_for(self.casting, item.trials, f"{item.draft.verb} {item.draft.repeat}")
        for ending in choices[:MAX_ENDINGS]:
            if self.casting.hold(trials := endings.with_ending(item.trials, ending)):
                return replace(item, trials=trials, ending=ending)
        return None

    def choose(
        self, drafts: Sequence[Draft], count: int | None, excluded: Iterable[str]
    ) -> tuple[list[Item], set[str]]:
        """`count` items, or one for each draft; and the words that they had before any were excluded.

        The set is first made as if no word were excluded, and then only the items that have such a word are made
        again. So excluding a word leaves the other items as they were.
        """
        self.casting.reserve([word for draft in drafts for word in draft.pins.values()])
        wanted, failed = count or len(drafts), list[Draft]()
        waiting = sorted(drafts, key=self._promise, reverse=True) if len(drafts) > wanted else list(drafts)
        items: list[Item] = []
        while waiting and len(items) < wanted:
            if item := self._next(waiting, failed, drafts if count else []):
                items.append(item)
            if self.progress:
                self.progress(len(items) + (0 if count else len(failed)), wanted)
        if not items and self.casting.checks_levels and not shipped_nouns(self.casting.scorer.model):
            self.casting.checks_levels = False  # a small model of the user's own gives the best that it has
            return self.choose(drafts, count, excluded)
        first_words = {word for item in items for word in item.chosen_words}
        self.casting.excluded |= set(excluded)
        for item in [item for item in items if item.chosen_words & self.casting.excluded]:
            self.casting.give_back(item)
            items.remove(item)
            waiting.insert(0, item.draft)
            again = self._next(waiting, failed, [])
            while count and waiting and not again:
                again = self._next(waiting, failed, [])
            items += [again] if again else []
        self._report(items, failed, count)
        order = {(draft.verb, draft.repeat): place for place, draft in enumerate(drafts)}
        items.sort(key=lambda item: order.get((item.draft.verb, item.draft.repeat), len(order) + item.draft.repeat))
        return items, first_words

    def _next(self, waiting: list[Draft], failed: list[Draft], repeatable: Sequence[Draft]) -> Item | None:
        """The item of the first waiting draft. A verb that gave one may come again, without its pinned words."""
        draft = waiting.pop(0)
        if not (item := self.make(draft)):
            failed.append(draft)
        elif repeatable:
            repeat = max(other.repeat for other in (draft, *repeatable, *waiting) if other.verb == draft.verb) + 1
            waiting.append(Draft(draft.verb, draft.roles, {}, repeat))
        return item

    def _promise(self, draft: Draft) -> tuple[bool, int]:
        """With more verbs than items: first those with pinned words, then those whose typical events are best known."""
        events = associations.events_with("verb", draft.verb)
        return bool(draft.pins), min(sum(event.keys() >= set(draft.roles) for event in events), WELL_KNOWN)

    def _report(self, items: Sequence[Item], failed: Sequence[Draft], count: int | None) -> None:
        verbs = list(dict.fromkeys(draft.verb for draft in failed))
        cause = f"no words make the contrast for {', '.join(verbs)}"
        advice = "give other verbs, pin words, or exclude fewer"
        if not items:
            raise InputError(f"{cause}; {advice}")
        if count and len(items) < count:
            warnings.warn(f"made {len(items)} of {count} items: {cause}; {advice}", RolecastWarning, stacklevel=4)
        elif failed:
            dropped = f"dropped {len(failed)} item{'s' * (len(failed) > 1)}"
            warnings.warn(f"{dropped}: {cause}", RolecastWarning, stacklevel=4)
