"""Giving each item's roles their words. Every choice is one assignment over all items, so no noun is used twice."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.optimize import linear_sum_assignment

from rolecast.core.errors import InputError
from rolecast.designer import scenes
from rolecast.designer.pool import Matrix, Pool
from rolecast.events import typical
from rolecast.events.model import Item

_JITTER = 0.15  # enough for another seed to give other words, too little to let in a poor one
_SWEEPS = 2
_SURE = 5.0  # a higher fit is no better a sign
_DOUBTFUL, _GOOD, _CONVINCING = 7.5, 10.0, 15.0  # levels of merit
_NEEDED = 4  # the merit of any bond between a patient and its instrument: hair is not cut with a saw
_OPTIONAL = 0.7  # a verb that has an object in a smaller share of its uses can do without
# People who may do anything. One is the agent of a context when nobody's trade is tied to the event.
_ANYONE = "man woman girl lady gentleman student teenager youngster neighbor neighbour friend visitor".split()
_ANYONE += "aunt cousin brother sister".split()
_ANYONE_MERIT = 3.3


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
        self.anyone = np.isin(pool.words, _ANYONE)
        for draft in drafts:
            draft.words |= draft.pins

    def fits(self, events: Sequence[Mapping[str, str]], role: str) -> Matrix:
        """Every candidate's fit as `role` in each event, whatever word the event has there."""
        return np.array([self.pool.model.fillers(event, role)[0][self.pool.ids] for event in events], np.float64)

    def typicality(self, events: Sequence[Mapping[str, str]]) -> Matrix:
        """Each event's mean fit over its participants, each given all the others."""
        slots = [[Item(event, role, word) for role, word in event.items() if role != "verb"] for event in events]
        return np.array([self.pool.model.fit(own).mean() for own in slots], np.float64)

    def merit(self, draft: Draft, role: str) -> float:
        """How good a draft's word for a role is."""
        if role in draft.pins:
            return _CONVINCING
        scores = self.merits([draft.event()], role)[0] + 0.5 * self.suits(draft, role)
        easier = _NEEDED - 1 if role == "instrument" and "patient" in draft.roles else 0
        return min(self.pool.of(scores, draft.words[role]) - easier, _CONVINCING)

    def standing(self, target: str) -> Matrix:
        """How good each draft's event is: its target, and its weakest other word. A context always finds an agent."""
        standing = np.zeros(len(self.drafts))
        for row, draft in enumerate(self.drafts):
            own = self.merit(draft, target)
            own -= 4 * (target == "instrument" and target not in draft.pins and self._names_its_tool(draft))
            others = [self.merit(draft, role) for role in draft.roles if role not in ("agent", target)]
            standing[row] = own + min(others, default=own) - 2 * max(_DOUBTFUL - own, 0)
        return standing

    def doubtful(self, target: str) -> list[int]:
        """The drafts whose target has little merit."""
        return [row for row, draft in enumerate(self.drafts) if self.merit(draft, target) < _DOUBTFUL]

    def _names_its_tool(self, draft: Draft) -> bool:
        """Whether the verb's usual tool is its own noun, which is barred: one mows with a mower."""
        tools = typical.fillers().get(("verb", draft.verb), {}).get("instrument", [""])
        return tools[0].startswith(draft.verb.split()[0].removesuffix("e"))

    def drop_weak_objects(self) -> None:
        """Where a verb can do without an object, none is better than a doubtful one: "shaved with the razor"."""
        for draft in self.drafts:
            frame = self.pool.lexicon.verbs.get(draft.verb)
            optional = frame and frame.subject == "agent" and frame.objects < _OPTIONAL
            optional = optional and scenes.goes_without(draft.verb, "patient")
            if optional and {"agent", "patient"} <= set(draft.roles) and self.merit(draft, "patient") < _GOOD:
                draft.roles = tuple(role for role in draft.roles if role != "patient")
                del draft.words["patient"]

    def assign(self, slot: str, scores: Matrix, drafts: Sequence[Draft] | None = None) -> None:
        """Fill a slot of each draft so that the sum of scores is greatest. Pinned words stay."""
        drafts = self.drafts if drafts is None else drafts
        rows = [row for row, draft in enumerate(drafts) if slot not in draft.pins]
        for row in rows:
            drafts[row].words.pop(slot, None)
        taken = {self.pool.lemma(word) for draft in self.drafts for word in draft.words.values()}
        free = np.array([word not in taken for word in self.pool.words])
        scores = np.where(free, scores + _JITTER * self.generator.gumbel(size=scores.shape), -np.inf)
        for row in rows:
            scores[row] -= 10 * self.pool.cognate([drafts[row].verb, *drafts[row].words.values()])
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
        nearly as much, and so do text and the tables of typical events.
        """
        pool, merits = self.pool, 0.5 * self.fits(events, role).clip(max=_SURE)
        for row, event in zip(merits, events, strict=True):
            verb, others = event["verb"], {name: word for name, word in event.items() if name not in ("verb", role)}
            row += 0.4 * self.alone(verb, role).clip(max=_SURE) + 0.3 * pool.evidence(verb, role)
            row += 2 * scenes.bond(pool, "verb", verb, role) + 1.5 * scenes.support(pool, event, role)
            row -= 15 * pool.echo(list(others.values()), 0.65)
            for name, word in others.items():
                bond = scenes.bond(pool, name, word, role)
                needed = _NEEDED if {name, role} == {"patient", "instrument"} else 1
                row += (bond + needed * (bond > 0) + 0.3 * pool.company(word)) / math.sqrt(len(others))
            if role == "patient" and "recipient" in others:  # what is handed over is no further person
                row -= 6 * (pool.animacy == "animate")
        return np.asarray(merits, np.float64)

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
            for role in sorted(roles, key=lambda role: (role != target, role != "patient", role != "agent")):
                drafts = [draft for draft in self.drafts if role in draft.roles]
                # An agent that is only context follows the other words, and never leads them.
                leads = target == "agent" or allowed is not None
                events = [d.event() if leads or "agent" in d.pins else d.event(agent="") for d in drafts]
                scores = self.merits(events, role)
                if role == "agent" and not leads:
                    scores = np.array([self._bystanders(*pair) for pair in zip(scores, events, strict=True)])
                elif role != "patient":
                    scores -= 4 * self.anyone  # no other word would stand out against them
                scores += (
                    allowed
                    if allowed is not None and role in ("agent", "patient")
                    else np.array([self.suits(draft, role) for draft in drafts])
                )
                self.assign(role, np.where(self.pool.normed | (role != target), scores, -np.inf), drafts)

    def _bystanders(self, merits: Matrix, event: Mapping[str, str]) -> Matrix:
        """Merits for a context's agent: a trade only if it goes with the event's nouns, and otherwise anyone."""
        bonds = [scenes.bond(self.pool, role, word, "agent") for role, word in event.items() if role != "agent"]
        trades = merits - 3 * np.mean([bond == 0 for bond in bonds], 0)
        return np.where(self.anyone, _ANYONE_MERIT + 0.3 * merits, trades)

    def keep(self, count: int, merit: Matrix) -> None:
        """Keep the best drafts, in their order. Those with pinned words come first."""
        best = np.lexsort((-merit, np.array([not draft.pins for draft in self.drafts])))[:count]
        self.drafts = [self.drafts[row] for row in sorted(best.tolist())]
