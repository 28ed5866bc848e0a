"""Distillation: the teachers' answers as targets for the filler head's logits.

A target is a word's log probability in a blank less its mean over all such blanks, which removes its frequency.
The verbs and nouns to ask about are chosen by corpus frequency alone.
"""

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
from rolecast.training.events.topics import Topics

NOUNS_ASKED = 6000  # for a verb, with every template; rarer nouns get only the first of each role
DOUBT = 0.5  # added to the number of answers averaged, so that few answers count for less
EVENT_TEACHERS = {questions.ROBERTA: 1.0, questions.GPT2: 1.4}  # with factors that even out their spreads
# The role asked about, the participants given beside the verb, each teacher's share of all questions, and who is asked.
EVENT_QUESTIONS = [
    ("patient", ("agent",), 0.13, EVENT_TEACHERS),
    ("agent", ("patient",), 0.14, [questions.ROBERTA]),
    ("instrument", ("patient",), 0.07, EVENT_TEACHERS),
    ("instrument", ("agent",), 0.04, [questions.GPT2]),
    ("instrument", ("agent", "patient"), 0.08, [questions.ROBERTA]),
    ("location", ("agent",), 0.04, EVENT_TEACHERS),
    ("location", ("patient",), 0.05, [questions.GPT2]),
    ("location", ("agent", "patient"), 0.07, [questions.ROBERTA]),
    ("recipient", ("agent", "patient"), 0.07, [questions.ROBERTA]),
    ("time", ("agent", "patient"), 0.07, [questions.ROBERTA]),
]
FROM_VERB, FROM_EVENT = 0.45, 0.55  # an event's target mixes its verb's answers with its own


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
                answers = teacher.ask([questions.about(template, verb) for verb in verbs])
                yield role, _centred(teacher.log_probabilities(answers, nouns))
    for role, reversed_templates in questions.VERB_GIVEN_NOUN.items():
        for place, (name, template, tag) in enumerate(reversed_templates):
            if name == teacher.name:
                answers = teacher.ask(
                    [template.format(noun=noun) for noun in (nouns[:NOUNS_ASKED] if place else nouns)]
                )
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


def lessons(data: Data, settings: Settings, bias: Tensor, work: Path) -> Lessons:
    """`bias` has each role's log word frequencies, under which the targets are normalised as the logits are."""
    roles, verb_ids, noun_ids = settings.roles, np.array(data.verbs[: questions.VERBS]), np.arange(data.nouns)
    verbs, nouns, verb = [data.words[n] for n in verb_ids], data.words[: data.nouns], roles.index("verb")
    tables = verb_tables(verbs, nouns, work)

    def lone(role: int, words: Ids) -> Ids:
        return np.where(np.arange(len(roles)) == role, words[:, None], ABSENT)

    def lesson(contexts: Ids, role: str, words: Ids, targets: Tensor) -> Lesson:
        prior = bias[roles.index(role), words].cpu().log_softmax(0)
        log_z = (targets.nan_to_num() + prior).logsumexp(1, keepdim=True)
        targets = targets - (log_z + log_z.mean()) / 2  # a verb with sharp preferences keeps half of its lead
        return Lesson(contexts, np.full(len(contexts), roles.index(role)), words, targets.half())

    by_verb = [lesson(lone(verb, verb_ids), role, noun_ids, table) for role, table in tables.items() if role in roles]
    by_noun = [
        lesson(lone(roles.index(role), noun_ids), "verb", verb_ids, table.T.contiguous())
        for role, table in tables.items()
        if role in roles and role in questions.VERB_GIVEN_NOUN
    ]
    by_event, row_of = [], np.zeros(len(data.words), np.int64)
    row_of[verb_ids] = np.arange(len(verb_ids))
    topics = Topics(data, roles, verb_ids, tables, settings.seed)
    for name, boldness in EVENT_TEACHERS.items():
        teacher = Cloze(name, work)
        for role, given, share, names in EVENT_QUESTIONS:
            if name not in names or not {role, *given} <= set(roles):
                continue
            contexts = topics.draw(given, int(share * settings.teacher_events))
            if len(contexts) > 1:
                events = [
                    {r: data.words[n] for r, n in zip(roles, row, strict=True) if n != ABSENT} for row in contexts
                ]
                answers = teacher.ask([questions.about_event(event, role) for event in events])
                own = _centred(teacher.log_probabilities(answers, nouns)).mul_(FROM_EVENT * boldness)
                own.add_(tables[role][row_of[contexts[:, verb]]], alpha=FROM_VERB)
                by_event.append(lesson(contexts, role, noun_ids, own))
    parts = [(by_verb, 1.0, 640, 1024), (by_event, 1.0, 768, 1024), (by_noun, 0.3, 256, 512)]
    return Lessons([(_joined(own, weight), rows, columns) for own, weight, rows, columns in parts if own])


def _joined(parts: list[Lesson], weight: float) -> Lesson:
    contexts, roles = (np.concatenate([getattr(part, name) for part in parts]) for name in ("contexts", "roles"))
    return Lesson(contexts, roles, parts[0].words, torch.cat([part.targets for part in parts]), weight)
