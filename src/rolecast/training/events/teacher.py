"""Distillation: the teachers' answers as targets for the filler head's logits.

A target is a word's log probability in a blank less its mean over all such blanks, which removes its frequency.
Verbs, nouns and events to ask about are chosen by corpus frequency alone.
"""

import logging
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from rolecast.events.network import ABSENT, Ids
from rolecast.training.events import questions
from rolecast.training.events.cloze import Cloze
from rolecast.training.events.data import Data
from rolecast.training.events.settings import Settings

VERBS, NOUNS_ASKED = 3200, 6500
DOUBT = 0.5  # added to the number of answers averaged, so that few answers count for less
# The role asked about, the participants given beside the verb, and the share of such questions.
EVENT_QUESTIONS = [
    ("patient", ("agent",), 0.24),
    ("agent", ("patient",), 0.14),
    ("instrument", ("patient",), 0.10),
    ("instrument", ("agent", "patient"), 0.10),
    ("location", ("agent",), 0.08),
    ("location", ("agent", "patient"), 0.14),
    ("recipient", ("agent", "patient"), 0.10),
    ("time", ("agent", "patient"), 0.10),
]
FROM_VERB, FROM_EVENT = 0.45, 0.55  # an event's target mixes its verb's answers with its own

log = logging.getLogger(__name__)


@dataclass
class Lesson:
    """Targets for some contexts (rows) and words (columns); NaN where no teacher could answer."""

    contexts: Ids
    roles: Ids
    words: Ids
    targets: Tensor
    weight: float = 1.0

    def sample(self, rng: np.random.Generator, rows: int, columns: int) -> "Lesson":
        chosen = rng.integers(len(self.roles), size=rows)
        words = np.sort(rng.permutation(len(self.words))[:columns])
        targets = self.targets.index_select(0, torch.from_numpy(chosen)).gather(
            1, torch.from_numpy(words).expand(rows, -1)
        )
        return Lesson(self.contexts[chosen], self.roles[chosen], self.words[words], targets, self.weight)

    def loss(self, logits: Tensor) -> Tensor:
        targets = self.targets.to(logits)
        return self.weight * torch.where(targets.isnan(), 0, logits - targets.nan_to_num()).square().mean()


@dataclass
class Lessons:
    parts: list[tuple[Lesson, int, int]]  # with the rows and columns to draw in a step

    def draw(self, rng: np.random.Generator) -> list[Lesson]:
        return [lesson.sample(rng, rows, columns) for lesson, rows, columns in self.parts]


def _centred(log_probabilities: Tensor) -> Tensor:
    return log_probabilities.sub_(log_probabilities.mean(0))


def views(teacher: Cloze, verbs: list[str], nouns: list[str]) -> Iterator[tuple[str, Tensor]]:
    """For each of a teacher's templates, its role and a verb-by-noun table; narrower if it asks for the verb."""
    for role, templates in questions.NOUN_GIVEN_VERB.items():
        for name, template in templates:
            if name == teacher.name:
                answers = teacher.ask([questions.about_verb(template, verb) for verb in verbs])
                yield role, _centred(teacher.log_probabilities(answers, nouns))
    for role, reversed_templates in questions.VERB_GIVEN_NOUN.items():
        for name, template, tag in reversed_templates:
            if name == teacher.name:
                answers = teacher.ask([template.format(noun=noun) for noun in nouns[:NOUNS_ASKED]])
                forms = [questions.inflected(verb, tag) for verb in verbs]
                yield role, _centred(teacher.log_probabilities(answers, forms)).T


def verb_tables(verbs: list[str], nouns: list[str], work: Path) -> dict[str, Tensor]:
    """For each role, the mean of its views."""
    sums = {role: torch.zeros(len(verbs), len(nouns)) for role in questions.NOUN_GIVEN_VERB}
    counts = {role: torch.zeros(len(verbs), len(nouns), dtype=torch.uint8) for role in sums}
    for name in questions.TEACHERS:
        for role, view in views(Cloze(name, work), verbs, nouns):
            counts[role][:, : view.shape[1]] += ~view.isnan()
            sums[role][:, : view.shape[1]] += view.nan_to_num_()
    return {role: sums[role].div_(counts[role] + DOUBT).masked_fill_(counts[role] == 0, torch.nan) for role in sums}


def _events_to_ask(data: Data, roles: tuple[str, ...], given: tuple[str, ...], count: int, seed: int) -> Ids:
    """Distinct corpus events cut to the verb and the `given` nouns. Rare words are favoured, to cover many."""
    columns = [roles.index(role) for role in ("verb", *given)]
    found = []
    for first in range(0, len(data.train), 1_000_000):
        words = data.train[first : first + 1_000_000, 0][:, columns]
        usable = np.isin(words[:, 0], data.verbs[:VERBS]) & ((words[:, 1:] >= 0) & (words[:, 1:] < data.nouns)).all(1)
        found.append(np.unique(words[usable], axis=0))
    distinct = np.unique(np.concatenate(found), axis=0)
    # Agents are fewer than other nouns, and it is their typical doings that stimuli turn on.
    crowding = np.prod([np.bincount(column)[column] ** 0.4 for column in distinct.T], axis=0)
    # Luck depends on the words alone, so a larger corpus reuses most answers.
    luck = [zlib.crc32(f"{seed} {' '.join(data.words[n] for n in row)}".encode()) for row in distinct.tolist()]
    chosen = distinct[np.argsort(np.array(luck) * crowding, kind="stable")[:count]]
    contexts = np.full((len(chosen), len(roles)), ABSENT)
    contexts[:, columns] = chosen
    return contexts


def lessons(data: Data, settings: Settings, bias: Tensor, work: Path) -> Lessons:
    """`bias` has each role's log word frequencies, under which the targets are normalised as the logits are."""
    roles, verb_ids, noun_ids = settings.roles, np.array(data.verbs[:VERBS]), np.arange(data.nouns)
    verbs, nouns, verb = [data.words[n] for n in verb_ids], data.words[: data.nouns], roles.index("verb")
    tables = {role: table for role, table in verb_tables(verbs, nouns, work).items() if role in roles}

    def lone(role: int, words: Ids) -> Ids:
        return np.where(np.arange(len(roles)) == role, words[:, None], ABSENT)

    def lesson(contexts: Ids, role: str, words: Ids, targets: Tensor) -> Lesson:
        prior = bias[roles.index(role), words].cpu().log_softmax(0)
        targets = targets - (targets.nan_to_num() + prior).logsumexp(1, keepdim=True)
        return Lesson(contexts, np.full(len(contexts), roles.index(role)), words, targets.half())

    by_verb = [lesson(lone(verb, verb_ids), role, noun_ids, table) for role, table in tables.items()]
    by_noun = [
        lesson(lone(roles.index(role), noun_ids), "verb", verb_ids, table.T.contiguous())
        for role, table in tables.items()
        if role in questions.VERB_GIVEN_NOUN
    ]
    by_event, row_of = [], np.zeros(len(data.words), np.int64)
    row_of[verb_ids] = np.arange(len(verb_ids))
    teacher = Cloze(questions.ROBERTA, work)
    for role, given, share in EVENT_QUESTIONS:
        if role in tables and len(
            contexts := _events_to_ask(data, roles, given, int(share * settings.teacher_events), 0)
        ):
            events = [{r: data.words[n] for r, n in zip(roles, row, strict=True) if n != ABSENT} for row in contexts]
            answers = teacher.ask([questions.about_event(event, role) for event in events])
            targets = _centred(teacher.log_probabilities(answers, nouns)).mul_(FROM_EVENT)
            by_event.append(
                lesson(contexts, role, noun_ids, targets.add_(tables[role][row_of[contexts[:, verb]]], alpha=FROM_VERB))
            )
    parts = [(by_verb, 1.0, 640, 1024), (by_event, 0.7, 512, 1024), (by_noun, 0.3, 256, 512)]
    return Lessons([(_joined(own, weight), rows, columns) for own, weight, rows, columns in parts if own])


def _joined(parts: list[Lesson], weight: float) -> Lesson:
    contexts, roles = (np.concatenate([getattr(part, name) for part in parts]) for name in ("contexts", "roles"))
    return Lesson(contexts, roles, parts[0].words, torch.cat([part.targets for part in parts]), weight)
