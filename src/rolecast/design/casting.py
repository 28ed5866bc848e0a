"""Giving each item's roles their words. Every choice is one assignment over all items, so no noun is used twice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import linear_sum_assignment

from rolecast.core.errors import InputError
from rolecast.design.pool import Matrix, Pool
from rolecast.events.model import Item

_JITTER = 0.15  # enough for another seed to give other words, too little to let in a poor one
_SWEEPS = 2
_HANDLING = ("touch", "move", "hit", "push", "hold", "lift", "press", "fix")
_RIVALS = {"agent": "patient", "patient": "agent", "recipient": "agent"}


@dataclass
class Draft:
    """An item in the making. A slot is a role, or a further word that the design needs, such as "atypical"."""

    verb: str
    roles: tuple[str, ...]
    pins: Mapping[str, str] = field(default_factory=dict)
    words: dict[str, str] = field(default_factory=dict)  # by slot

    def event(self, **slots: str) -> dict[str, str]:
        """Its verb and the words so far. `slots` says which roles take another slot's word."""
        words = {role: self.words.get(slots.get(role, role)) for role in self.roles}
        return {"verb": self.verb} | {role: word for role, word in words.items() if word}


class Casting:
    def __init__(self, pool: Pool, drafts: Sequence[Draft], seed: int) -> None:
        self.pool, self.drafts, self.generator = pool, list(drafts), np.random.default_rng(seed)
        self._alone: dict[tuple[str, str], Matrix] = {}
        for draft in drafts:
            draft.words |= draft.pins

    def fits(self, events: Sequence[Mapping[str, str]], role: str) -> Matrix:
        """Every candidate's fit as `role` in each event, whatever word the event has there."""
        return np.array([self.pool.model.fillers(event, role)[0][self.pool.ids] for event in events], np.float64)

    def typicality(self, events: Sequence[Mapping[str, str]]) -> Matrix:
        """Each event's mean fit over its participants, each given all the others."""
        slots = [[Item(event, role, word) for role, word in event.items() if role != "verb"] for event in events]
        return np.array([self.pool.model.fit(own).mean() for own in slots], np.float64)

    def standing(self) -> Matrix:
        """How good each draft's event is, which is how good its weakest word is."""
        weakest = np.full(len(self.drafts), np.inf)
        for row, draft in enumerate(self.drafts):
            for role in set(draft.roles) - set(draft.pins):
                merit = self.merits([draft.event()], role)[0, self.pool.words.index(draft.words[role])]
                weakest[row] = min(weakest[row], merit)
        return weakest

    def assign(self, slot: str, scores: Matrix, drafts: Sequence[Draft] | None = None) -> None:
        """Fill a slot of each draft so that the sum of scores is greatest. Pinned words stay."""
        drafts = self.drafts if drafts is None else drafts
        rows = [row for row, draft in enumerate(drafts) if slot not in draft.pins]
        for row in rows:
            drafts[row].words.pop(slot, None)
        taken = {self.pool.lemma(word) for draft in self.drafts for word in draft.words.values()}
        free = np.array([word not in taken for word in self.pool.words])
        scores = np.where(free, scores + _JITTER * self.generator.gumbel(size=scores.shape), -np.inf)
        for row in rows:  # never "hammered with the hammer", and seldom "the baker baked"
            stem = drafts[row].verb.split()[0].removesuffix("e")
            scores[row, np.strings.startswith(self.pool.words, stem) & (len(stem) > 2)] -= (
                2 if slot.startswith("agent") else 6
            )
        try:
            found, columns = linear_sum_assignment(scores[rows], maximize=True)
        except ValueError:
            found = columns = np.array([], np.int64)
        if len(found) < len(rows):
            cause = f"too few nouns are left for the {slot} word of {len(rows)} items"
            raise InputError(f"{cause}; ask for fewer items, exclude fewer words, or give norms for more")
        for row, column in zip(rows, columns.tolist(), strict=True):
            drafts[row].words[slot] = self.pool.words[column]

    def merits(self, events: Sequence[Mapping[str, str]], role: str) -> Matrix:
        """How typical each candidate is as `role` in each event.

        Fit in a full context rewards any word on the topic ("the student taught the tutor"), so the verb alone counts
        as much, and so does the corpus.
        """
        pool, merits = self.pool, 0.6 * self.fits(events, role)
        for row, event in zip(merits, events, strict=True):
            verb, others = event["verb"], [word for name, word in event.items() if name not in ("verb", role)]
            row += 0.6 * self.alone(verb, role) + pool.evidence(verb, role) - 15 * pool.echo(others)
            if role == "instrument":  # some things score well with any verb
                row -= 0.6 * np.mean([self.alone(other, role) for other in _HANDLING], 0)
            # A word that does better in the rival role is there by association: the patient doesn't diagnose.
            if rival := _RIVALS.get(role):
                excess = np.maximum(self.alone(verb, rival) - self.alone(verb, role) + 0.3, 0)
                row -= excess * 2 * (pool.kinds == "person")
        return merits

    def alone(self, verb: str, role: str) -> Matrix:
        """Every candidate's fit given only the verb."""
        if (verb, role) not in self._alone:
            self._alone[verb, role] = self.fits([{"verb": verb}], role)[0]
        return self._alone[verb, role]

    def suits(self, draft: Draft, role: str) -> Matrix:
        """What each candidate's class adds to its score in a draft's role."""
        if role == "patient" and "agent" in draft.roles:
            return self.pool.suitability(role) + self.pool.preference(draft.verb)
        if role == "agent" and "instrument" in draft.roles:
            return np.where(self.pool.kinds == "person", 0, -np.inf)
        return self.pool.suitability("agent" if role == "patient" else role)  # the subject of a verb such as "arrive"

    def cast(self, target: str, allowed: Matrix | None = None) -> None:
        """Make each draft a typical event: each role in turn takes its best word given the rest, the target early.

        `allowed` replaces the classes that suit the agent and the patient.
        """
        roles = dict.fromkeys(role for draft in self.drafts for role in draft.roles)
        for _ in range(_SWEEPS):
            for role in sorted(
                roles, key=lambda role: (role != target or role == "instrument", role != "patient", role != "agent")
            ):
                drafts = [draft for draft in self.drafts if role in draft.roles]
                # An instrument is the model's least sure guess, so it follows the other words and never leads them.
                events = [d.event() if "instrument" in d.pins else d.event(instrument="") for d in drafts]
                scores = self.merits(events, role)
                scores += (
                    allowed
                    if allowed is not None and role in ("agent", "patient")
                    else np.array([self.suits(draft, role) for draft in drafts])
                )
                self.assign(role, np.where(self.pool.normed | (role != target), scores, -np.inf), drafts)

    def keep(self, count: int, merit: Matrix) -> None:
        """Keep the best drafts, in their order. Those with pinned words come first."""
        best = np.lexsort((-merit, np.array([not draft.pins for draft in self.drafts])))[:count]
        self.drafts = [self.drafts[row] for row in sorted(best.tolist())]
