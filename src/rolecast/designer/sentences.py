"""Trials as sentences: past tense, every noun with "the", so that conditions differ in nothing else."""

from collections.abc import Sequence

import pandas as pd

from rolecast.designer.designs import Trial
from rolecast.designer.pool import Pool
from rolecast.formats.files import StrPath
from rolecast.realizer.api import say

# These verbs speak of what is still to happen.
_MODALS = dict.fromkeys(
    "promise predict expect hope vow pledge forecast foresee guarantee anticipate warn".split(), "would"
)
_MODALS |= dict.fromkeys(
    "decide demand recommend request propose urge require order ask advise prefer".split(), "should"
)


def sentences(trials: Sequence[Trial], pool: Pool, model: StrPath | None) -> list[str]:
    said = say(pd.DataFrame([_row(trial, pool) for trial in trials]), that="never", model=model)
    return list(said["text"])


def _row(trial: Trial, pool: Pool) -> dict[str, str]:
    row = {
        role: f"to {word}" if role == "verb" else _phrase(role, word, trial, pool) for role, word in trial.event.items()
    }
    if "agent" not in row:  # whoever arrives or waits is a patient to the event model, and the subject in English
        row["agent"] = row.pop("patient")
    if trial.report:
        speaker, verb, that = trial.report
        row |= {"matrix_agent": speaker, "matrix_verb": f"to {verb}", "that": "always" if that else "never"}
        row |= {"modal": _MODALS[verb]} if verb in _MODALS else {}
    return row | {"tense": "past", "voice": "passive" if trial.passive else "active"}


def _phrase(role: str, word: str, trial: Trial, pool: Pool) -> str:
    if " " in word or not word.islower():  # a pinned phrase or name is said as it was typed
        return word
    frame = pool.lexicon.verbs.get(trial.event["verb"])
    place = pool.noun(word).preposition
    preposition = {"location": place, "time": place, "recipient": frame.recipient if frame else ""}.get(role, "")
    return f"{preposition} the {word}".lstrip()
