"""What the teachers would change in a model's scores.

h is a mean over the context's members, so a filler's logit is the mean of its logits given each member alone. A table
of corrections for each pair of roles therefore covers every context.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from rolecast.events.model import EventModel
from rolecast.events.network import ABSENT, Ids
from rolecast.training.events.answers import encodings
from rolecast.training.events.questions import about, inflected
from rolecast.training.events.refining import candidates
from rolecast.training.events.refining.lists import Lists
from rolecast.training.events.refining.prompts import MEANINGS, Prompt
from rolecast.training.events.refining.settings import Refinement

Meanings = dict[str, list[Tensor]]  # an encoder's vectors and the model's, for the verbs and under "patient" the nouns
_ALWAYS = [("verb", role) for role in ("agent", "patient", "recipient", "instrument", "location", "time")]
_ALWAYS += [("patient", "time"), ("patient", "recipient")]  # tables that are kept even if no prompt is about them


@dataclass
class View:
    """A prompt's log probabilities for its subjects (rows) and answers (columns), less each answer's mean."""

    prompt: Prompt
    scores: Tensor
    whole: Tensor  # the answers that the teacher scored itself


def lone(model: EventModel, role: str, words: Ids) -> Ids:
    """Contexts of one member each."""
    return np.where(np.arange(len(model.roles)) == model.column(role), words[:, None], ABSENT)


def _places(model: EventModel, words: Ids) -> Ids:
    """Each vocabulary word's place among `words`, or ABSENT. The last entry is that of ABSENT itself."""
    places = np.full(len(model.vocabulary.words) + 1, ABSENT)
    places[words] = np.arange(len(words))
    return places


def meanings_of(model: EventModel, work: Path) -> Meanings:
    words, found = model.vocabulary.words, {}
    for role in ("verb", "patient"):
        ids = candidates.answers(model, role)
        own = torch.from_numpy(model.network.filler_rows(ids))
        found[role] = [encodings(MEANINGS, [words[n] for n in ids], work), F.normalize(own)]
    return found


def views(model: EventModel, prompts: Sequence[Prompt], meanings: Meanings, work: Path) -> Iterator[View]:
    words = model.vocabulary.words
    for name in dict.fromkeys(prompt.teacher for prompt in prompts):
        teacher = Lists(name, work)
        for prompt in (prompt for prompt in prompts if prompt.teacher == name):
            states = teacher.ask([about(prompt.text, words[n]) for n in candidates.subjects(model, prompt.given)])
            forms = [inflected(words[n], prompt.form) for n in candidates.answers(model, prompt.asked)]
            known = torch.cat(meanings.get(prompt.asked, meanings["patient"]), 1)
            vectors, whole = teacher.output_vectors(forms, known)
            scores = states @ vectors.T
            scores -= scores[:, whole].logsumexp(1, keepdim=True)
            scores -= scores.mean(0)
            yield View(prompt, scores.div_(scores[:, whole].std()).half(), whole)


class Table:
    """For words in the role `given` (rows), the change to the logits of words in the role `asked` (columns).

    A corrected logit is a weighted mean of the model's own and of the views, read in either direction.
    """

    def __init__(self, model: EventModel, given: str, asked: str, seen: Sequence[View], settings: Refinement) -> None:
        self.model, self.given, self.asked = model, given, asked
        self.rows, self.columns = candidates.subjects(model, given), candidates.answers(model, asked)
        self.row_of, self.column_of = _places(model, self.rows), _places(model, self.columns)
        own, kind = self._own(), 0 if "verb" in (given, asked) else 1
        spread = settings.gain[kind] * float((own - own.mean(0)).std())
        change, weights = torch.zeros_like(own), torch.full_like(own, settings.trust[kind])
        for view in seen:
            weight = view.prompt.weight * torch.where(view.whole, 1, settings.estimated)
            if (view.prompt.given, view.prompt.asked) == (given, asked):
                change += weight * (spread * view.scores.float() - (own - own.mean(0)))
                weights += weight
            elif (view.prompt.asked, view.prompt.given) == (given, asked):
                rows = _places(model, candidates.answers(model, given))[self.rows]
                columns = torch.from_numpy(self.column_of[candidates.subjects(model, asked)])
                theirs, ours, weight = view.scores.T[rows].float(), own[:, columns], weight[rows, None]
                change[:, columns] += weight * (spread * theirs - (ours - ours.mean(1, keepdim=True)))
                weights[:, columns] += weight
        self.change = change.div_(weights).half()

    def _own(self) -> Tensor:
        model, network = self.model, self.model.network
        slots = network.slots(network.hidden(lone(model, self.given, self.rows)), np.array([model.column(self.asked)]))
        return torch.from_numpy(slots @ network.filler_rows(self.columns).T)

    def logits(self) -> Tensor:
        """As corrected so far."""
        return self._own().add_(self.change)


class Corrections:
    def __init__(self, model: EventModel, seen: Sequence[View], settings: Refinement) -> None:
        pairs = [pair for v in seen for pair in ((v.prompt.given, v.prompt.asked), (v.prompt.asked, v.prompt.given))]
        self.model, self.prior = model, model.prior.copy()
        self.tables = {
            (given, asked): Table(model, given, asked, seen, settings)
            for given, asked in dict.fromkeys([*pairs, *_ALWAYS])
            if given in candidates.ROLES
        }

    def __call__(self, contexts: Ids, role: int, words: Ids) -> Tensor:
        """The change to each word's logit (columns) in one role of each context (rows)."""
        total = torch.zeros(len(contexts), len(words))
        for table in (table for table in self.tables.values() if self.model.column(table.asked) == role):
            rows, columns = table.row_of[contexts[:, self.model.column(table.given)]], table.column_of[words]
            own = torch.from_numpy(np.flatnonzero(rows != ABSENT))
            found = table.change.index_select(0, torch.from_numpy(rows)[own])
            found = found.gather(1, torch.from_numpy(columns.clip(0)).expand(len(own), -1))
            total.index_add_(0, own, found.float() * torch.from_numpy(columns != ABSENT))
        return total / torch.from_numpy((contexts != ABSENT).sum(1, keepdims=True).clip(1))
