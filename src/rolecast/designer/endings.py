"""Neutral words after the critical one, since its effect on reading time spills over onto the next few."""

from collections.abc import Sequence
from dataclasses import replace

from rolecast.designer import data
from rolecast.designer.casting import Casting
from rolecast.designer.regions import bare_words
from rolecast.designer.trials import Trial

MIN_SPILLOVER = 3  # words


def endings_for(casting: Casting, trials: Sequence[Trial], key: object) -> list[str]:
    """Those that suit an item, in a seeded order; the ones that no other item has come first."""
    has_a_time = any("time" in trial.event for trial in trials)
    barred = casting.excluded | {word for trial in trials for word in trial.event.values()}
    rows = data.rows("endings")
    shuffled = [rows[place] for place in casting.generator(key, "ending").permutation(len(rows))]
    endings = [row["ending"] for row in shuffled if not (has_a_time and row["dated"] == "yes")]
    return sorted((text for text in endings if barred.isdisjoint(bare_words(text))), key=casting.taken.__contains__)


def with_ending(trials: Sequence[Trial], ending: str) -> list[Trial]:
    return [replace(trial, regions=trial.regions.with_ending(ending)) for trial in trials]


def ending_of(trials: Sequence[Trial]) -> dict[str, str] | None:
    """The row of the table of endings that all the trials end with."""
    sentences = [trial.sentence.rstrip(".!?") for trial in trials]
    return next((row for row in data.rows("endings") if all(s.endswith(f" {row['ending']}") for s in sentences)), None)


def without_ending(trial: Trial) -> str:
    """The sentence alone, since an ending such as "on the second day" is no part of its event."""
    row = ending_of([trial])
    return f"{trial.sentence.rstrip('.!?').removesuffix(row['ending']).rstrip()}." if row else trial.sentence


def has_spillover(trial: Trial) -> bool:
    return len(trial.sentence.split()) - trial.regions.span[1] >= MIN_SPILLOVER
