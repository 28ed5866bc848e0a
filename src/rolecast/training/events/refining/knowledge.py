"""Correcting the tables of scores further, by the tables of typical events and their ratings."""

import logging
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from rolecast.events import typical
from rolecast.events.model import EventModel
from rolecast.events.network import Floats, Ids
from rolecast.training.events.refining.corrections import Corrections, Meanings, Table
from rolecast.training.events.refining.evidence import Evidence, Space, components, mentions
from rolecast.training.events.refining.grader import Grader
from rolecast.training.events.refining.settings import Refinement

# Each rated role, with the one whose fillers are most often taken for its own.
_RIVALS = {"agent": "patient", "patient": "agent", "recipient": "agent"}
_RIVALS |= dict.fromkeys(("instrument", "location", "time"), "patient")
_PROFILED = ("agent", "patient", "instrument", "location")
_PROFILE, _NOUN_TRAITS, _VERB_TRAITS = 48, 48, 24  # principal components
_BETWEEN_NOUNS = (1.5, 1.5, 1.0, 1.0, 2.0, 0.5)  # the weights of the evidence's features, where nothing was rated
_ROWS = 32  # scored at once

log = logging.getLogger(__name__)


def _parts(rows: Ids) -> Iterator[Ids]:
    return (rows[first : first + _ROWS] for first in range(0, len(rows), _ROWS))


def verb_prior(model: EventModel, settings: Refinement) -> Floats:
    """What is added to each word's fit as the verb, so that everyday verbs come before rare ones that fit as well."""
    uses = np.log1p([typical.uses()["verb"][word] for word in model.vocabulary.words], dtype=np.float32)
    return np.asarray(settings.verb_share * (uses - uses[model.vocabulary.verbs].mean()), np.float32)


class Knowledge:
    def __init__(self, corrections: Corrections, meanings: Meanings, settings: Refinement) -> None:
        self.corrections, self.settings, self.model = corrections, settings, corrections.model
        self.logits = {role: corrections.tables["verb", role].logits() for role in _RIVALS}
        # Words are alike if they mean the same, and if the teachers give them the same partners.
        verb_profiles = torch.cat([components(self.logits[role], _PROFILE) for role in _PROFILED], 1)
        noun_profiles = torch.cat([components(self.logits[role].T, _PROFILE) for role in _PROFILED], 1)
        self.verbs = Space(self.model, "verb", [*meanings["verb"], verb_profiles])
        self.nouns = Space(self.model, "patient", [*meanings["patient"], noun_profiles])
        self.spaces, self.said = dict.fromkeys(_RIVALS, self.nouns) | {"verb": self.verbs}, mentions()
        self.evidence = {role: Evidence("verb", role, self.spaces, self.said) for role in _RIVALS}
        self.verb_traits = self.verbs.vectors[:, :_VERB_TRAITS]

    def pair_traits(self, role: str, verbs: Ids) -> Tensor:
        """What is known of each of these verbs with each noun, in the role and in its rival: verb × trait × noun."""
        both = (role, _RIVALS[role])
        return torch.stack([own for name in both for own in (self.logits[name][verbs], *self.evidence[name](verbs))], 1)

    def noun_traits(self, role: str) -> Tensor:
        model, both = self.model, (role, _RIVALS[role])
        usual = [torch.from_numpy(model.bias[model.column(name), self.nouns.ids]) for name in both]
        usual += [(0.3 + self.evidence[name].uses).log() for name in both]
        usual += [torch.full((len(self.nouns.ids),), float(name == role)) for name in _RIVALS]
        return torch.cat([torch.stack(usual, 1), self.nouns.vectors[:, :_NOUN_TRAITS]], 1)

    def traits(self, role: str, verbs: Ids, nouns: Ids) -> list[Tensor]:
        """The grader's inputs for each verb with its noun. The verbs must be in order."""
        pairs = []
        for rows in _parts(np.unique(verbs)):
            own = np.isin(verbs, rows)
            pairs.append(self.pair_traits(role, rows)[np.searchsorted(rows, verbs[own]), :, nouns[own]])
        return [torch.cat(pairs), self.noun_traits(role)[nouns], self.verb_traits[verbs]]

    def fits(self, role: str) -> Tensor:
        """Each noun's fit for each verb, before grading."""
        return self.logits[role] + torch.from_numpy(self.model.prior[self.model.column(role), self.nouns.ids])

    def rated(self) -> Iterator[tuple[str, Ids, Ids, Ids]]:
        """Each role that has ratings, with their verbs, nouns and values."""
        verbs, nouns = self.verbs.places, self.nouns.places
        known = [rating for rating in typical.ratings() if rating.verb in verbs and rating.noun in nouns]
        for role in _RIVALS:
            if own := sorted((verbs[r.verb], nouns[r.noun], r.value) for r in known if r.role == role):
                places = np.array(own)
                yield role, places[:, 0], places[:, 1], places[:, 2]

    def correct(self) -> None:
        """Change the corrections in place."""
        rated = list(self.rated())
        if len({value for *_, values in rated for value in values}) > 1:  # a narrow vocabulary may have no rated pair
            self._grade(rated)
        for (given, asked), table in self.corrections.tables.items():
            if "verb" not in (given, asked):
                self._relate(table)

    def _grade(self, rated: list[tuple[str, Ids, Ids, Ids]]) -> None:
        inputs = [torch.cat(own) for own in zip(*(self.traits(*row[:3]) for row in rated), strict=True)]
        grader = Grader(inputs, torch.from_numpy(np.concatenate([row[3] for row in rated])).float(), self.settings.seed)
        # Grades are put on the scale that the rated pairs' fits have.
        spread, mean = torch.std_mean(torch.cat([self.fits(role)[verbs, nouns] for role, verbs, nouns, _ in rated]))
        subjects = None
        for role, *_ in rated:
            log.info("grading every %s of every verb", role)
            grades, listed = self._grades(grader, role).mul_(spread).add_(mean), self.evidence[role].listed
            if role == "agent":
                subjects = grades.clone()
            elif role == "patient" and subjects is not None:
                # Whoever arrives is a patient, but was listed as a subject.
                grades[~listed], listed = subjects[~listed], listed | self.evidence["agent"].listed
            self._regrade(role, grades, listed)

    def _grades(self, grader: Grader, role: str) -> Tensor:
        nouns, verbs = grader.prepared(self.noun_traits(role), self.verb_traits)
        grades = torch.empty_like(self.logits[role])
        for rows in _parts(np.arange(len(grades))):
            for row, pairs in zip(rows, self.pair_traits(role, rows), strict=True):
                grades[row] = grader(pairs.T, nouns, verbs[row])
        return grades

    def _regrade(self, role: str, grades: Tensor, listed: Tensor) -> None:
        """A noun's mean change goes into the prior, which costs the network nothing, and the rest both ways."""
        tables, change = self.corrections.tables, grades.sub_(self.fits(role)).mul_(self.settings.graded)
        usual = change[listed].mean(0).nan_to_num()
        self.corrections.prior[self.model.column(role), self.nouns.ids] += usual.numpy()
        change.sub_(usual)[~listed] = 0
        tables["verb", role].change += change
        if reverse := tables.get((role, "verb")):
            reverse.change += change.T[reverse.rows]

    def _relate(self, table: Table) -> None:
        """Two participants: the rows that the tables say something of move towards the evidence."""
        evidence = Evidence(table.given, table.asked, self.spaces, self.said)
        rows = np.flatnonzero(evidence.listed.numpy()[table.rows])  # a common noun's id is its place among the nouns
        if len(rows) < 2:
            return
        features = map(evidence, _parts(table.rows[rows]))
        scores = torch.cat([sum(map(Tensor.mul_, part, _BETWEEN_NOUNS), torch.zeros(())) for part in features])
        own = table.logits()[rows]
        own -= own.mean(0)
        scores -= scores.mean(0)
        scores *= self.settings.listed_gain * own.std() / scores.std().clamp(min=1e-6)
        table.change[rows] += scores.sub_(own).mul_(self.settings.listed).half()
