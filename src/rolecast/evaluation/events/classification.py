"""The PropBank role of an argument from its verb and head word alone, against always answering ARG1."""

from collections.abc import Iterable

import numpy as np

from rolecast import statistics
from rolecast.core.errors import InputError
from rolecast.core.sentence import Sentence
from rolecast.evaluation.events.figure import Figure, Meter, f1
from rolecast.events.model import EventModel

# `other` names no label, so it is no answer: it costs recall and not precision.
_LABELS = {
    "agent": "ARG0",
    "patient": "ARG1",
    "recipient": "ARG2",
    "instrument": "ARGM-MNR",
    "manner": "ARGM-MNR",
    "location": "ARGM-LOC",
    "time": "ARGM-TMP",
    "other": "",
}

Argument = tuple[int, str, str, str]  # sentence number, verb, head word, label


def arguments(sentences: Iterable[Sentence]) -> list[Argument]:
    """The arguments of main verbs. A continuation (C-) is part of another argument, so it doesn't count."""
    found = []
    for number, sentence in enumerate(sentences):
        for predicate in sentence.predicates or []:
            verb = sentence.tokens[predicate.index]
            if verb.xpos.startswith("VB") and not verb.deprel.startswith("aux"):
                heads = [(sentence.tokens[index], label) for index, label in predicate.labels.items()]
                found += [
                    (number, verb.lemma or verb.form, head.lemma or head.form, label)
                    for head, label in heads
                    if not label.startswith("C-")
                ]
    return found


def measure(model: EventModel, name: str, found: list[Argument], meter: Meter) -> list[Figure]:
    if not found:
        raise InputError("has no verb with a labelled argument", name)
    units, verbs, heads, labels = zip(*found, strict=True)
    gold, every = np.array(labels), np.ones(len(labels), bool)
    baseline = gold == "ARG1"
    figures = [meter.figure("head role F1, always ARG1", name, f1(every, every, baseline), units)]
    if not model.multi_task:
        return figures

    probabilities = model.role_probabilities([{"verb": verb} for verb in verbs], list(heads))
    answers = sorted(set(_LABELS.values()))
    pooling = np.array([[_LABELS.get(role) == answer for answer in answers] for role in model.roles])
    guess = np.array(answers)[(probabilities @ pooling).argmax(1)]
    guessed, right = guess != "", guess == gold
    p = statistics.mcnemar(right, baseline)
    return [
        meter.figure("head role F1", name, f1(every, guessed, right), units, p=p, right=right),
        meter.figure("head role precision", name, f1(guessed, guessed, right), units),
        meter.figure("head role recall", name, f1(every, every, right), units),
        *figures,
    ]
