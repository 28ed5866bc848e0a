"""Filler and practice trials: sentences of varied form, about as long as the items."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from rolecast.core.errors import InputError
from rolecast.designer import data
from rolecast.designer.casting import Casting
from rolecast.designer.questions import balanced_answers
from rolecast.designer.regions import Regions, bare_words
from rolecast.designer.trials import FILLER, PRACTICE, Trial

PRACTICE_TRIALS = 4  # unless the user says otherwise, wherever there are fillers


def check_counts(fillers: int, practice: int | None) -> int:
    """The number of practice trials."""
    practice = PRACTICE_TRIALS * (fillers > 0) if practice is None else practice
    if min(fillers, practice) < 0 or fillers + practice > len(data.rows("fillers")):
        raise InputError(f"there may be 0 to {len(data.rows('fillers'))} filler and practice trials in all")
    return practice


def further_trials(
    casting: Casting, trials: Sequence[Trial], fillers: int, practice: int, questions: bool, avoided: Collection[str]
) -> list[Trial]:
    """The trials that bring `trials` up to these numbers. Sentences with a noun of `avoided` are the last chosen."""
    if not (fillers or practice):
        return []
    lengths = [len(trial.sentence.split()) for trial in trials if trial.is_experimental]
    rows = data.rows("fillers")
    openings = {" ".join(bare_words(trial.sentence)[:4]) for trial in trials}
    order = casting.generator("fillers").permutation(len(rows)).tolist()
    lemmas = {n: _lemmas(casting, rows[n]) for n in order}
    order = [n for n in order if lemmas[n].isdisjoint(casting.excluded)]
    order = [n for n in order if " ".join(bare_words(rows[n]["sentence"])[:4]) not in openings]
    order.sort(key=lambda n: not lemmas[n].isdisjoint(avoided))
    added = []
    for condition, wanted in ((PRACTICE, practice), (FILLER, fillers)):
        given = [trial.answer for trial in trials if trial.condition.lower().startswith(condition)]
        missing = max(wanted - len(given), 0)
        if missing > len(order):
            raise InputError(f"too few sentences are left for {missing} {condition} trials; exclude fewer words")
        answers = balanced_answers([*given, *[""] * missing], 1, casting.generator(condition))[len(given) :]
        for answer in answers:
            row = rows[order.pop(0)]
            length = sum(lengths) / max(len(lengths), 1) + casting.generator(row["sentence"]).normal()
            trial = Trial(condition, Regions((_cut(row["sentence"], length),), None))
            if questions:
                trial.question, trial.answer = row[answer], answer
            added.append(trial)
    return added


def _lemmas(casting: Casting, row: dict[str, str]) -> set[str]:
    words = bare_words(" ".join(row.values()))
    return {*words, *map(casting.pool.lemma, words)}


def _cut(sentence: str, length: float) -> str:
    """The sentence, stopped at the mark that leaves it nearest to this many words."""
    choices = accumulate(sentence.split("|"), lambda opening, more: f"{opening} {more}")
    return min(choices, key=lambda text: abs(len(text.split()) - length)) + "."
