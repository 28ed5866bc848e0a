"""A trial is one sentence that a participant reads; an item is a trial for each condition."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rolecast.designer.drafts import Draft
from rolecast.designer.regions import Regions, bare_words

FILLER, PRACTICE = "filler", "practice"  # the conditions of trials that every list has


@dataclass
class Trial:
    condition: str
    regions: Regions
    event: Mapping[str, str] = field(default_factory=dict)  # a word for each role, the verb included
    role: str = ""  # the role under study
    verb: str = ""  # the user's verb: the event's, except where it reports the event
    question: str = ""
    answer: str = ""
    item: object = None  # its number, or the user's own label
    is_pinned: bool = False  # the user chose its words, so it is kept whatever the rater says
    norms: Mapping[str, float] = field(default_factory=dict)  # the user's, from a table that was given back
    source: int | None = None  # its row in that table

    @property
    def sentence(self) -> str:
        return self.regions.sentence

    @property
    def filler(self) -> str:
        """The word whose frequency and length are matched."""
        return self.event.get(self.role) or self.regions.critical_word

    @property
    def is_experimental(self) -> bool:
        return is_experimental(self.condition)


@dataclass
class Item:
    draft: Draft
    trials: list[Trial]
    ending: str = ""
    main_clause: str = ""  # in the `relative` design, with its verb uninflected
    speakers: tuple[str, ...] = ()  # in the `that` design: who reports the event, and to whom

    @property
    def nouns(self) -> set[str]:
        words = (word for trial in self.trials for role, word in trial.event.items() if role != "verb")
        return {*words, *self.speakers}

    @property
    def frames(self) -> set[str]:
        """What else other items should avoid, as long as they have a choice."""
        return {self.ending, self.main_clause, self.trials[0].event["verb"] if self.speakers else ""}

    @property
    def chosen_words(self) -> set[str]:
        """Those that the designer chose, and not the user."""
        words = {*self.nouns, self.trials[0].event["verb"], *bare_words(f"{self.ending} {self.main_clause}")}
        return words - {self.draft.verb, *self.draft.pins.values()}


def is_experimental(condition: str) -> bool:
    """Users name their own such trials "Filler", "fillers" or "practice_1"."""
    return not condition.strip().lower().startswith((FILLER, PRACTICE))
