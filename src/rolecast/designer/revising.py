"""`revise_stimuli`: a set that was edited or written by hand is scored afresh, and some of its items are redrawn."""

import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

import pandas as pd

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.designer import api, endings
from rolecast.designer.casting import Casting
from rolecast.designer.designs import DESIGNS
from rolecast.designer.drafts import drafts_of
from rolecast.designer.fillers import check_counts, further_trials
from rolecast.designer.questions import Asker, balanced_answers
from rolecast.designer.redrawing import Entry, Labels, design_of, lemmas_of, redraw_items, unwanted_items
from rolecast.designer.rereading import trials_of
from rolecast.designer.scoring import FIRST_COLUMNS, LATER_COLUMNS
from rolecast.designer.selection import Progress, Selection
from rolecast.designer.sheet import Sheet
from rolecast.designer.trials import Trial
from rolecast.formats import tables
from rolecast.formats.cells import header_key
from rolecast.formats.files import StrPath

MAX_ROWS = 5000


def revise_stimuli(
    table: pd.DataFrame | StrPath,
    *,
    keep: Labels | None = None,
    redraw: Labels = (),
    verbs: Iterable[str] | pd.DataFrame | None = None,
    exclude: Iterable[str] = (),
    match: api.Match = None,
    spillover: bool = False,
    questions: bool = False,
    fillers: int = 0,
    practice: int | None = None,
    column: str | None = None,
    seed: int = 0,
    lm: StrPath | None = None,
    model: StrPath | None = None,
    signature: bool = False,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Score a set of stimuli afresh, after edits to its sentences; and redraw or add items, questions and fillers.

    Args:
        table: What `stimuli` gave, or a set of your own with `item`, `condition` and `sentence`; or its file's path.
        keep: The items to keep, as a list or as "1, 4, 7-12". All others are redrawn.
        redraw: The items to redraw. They keep their verbs and their numbers.
        verbs: Verbs for further items, as for `stimuli`.
        exclude: Words never to choose. An item that has one is redrawn, unless it is among `keep`.
        match: As for `stimuli`.
        spillover: Whether to add neutral words where fewer than three follow the critical one.
        questions: Whether to give a question to each trial that has none.
        fillers: Fillers are added until there are this many.
        practice: The same, for practice trials; by default 4 if `fillers` is given.
        column: The column of sentences, if it has another name.
        seed: Decides the new words.
        lm: As for `stimuli`.
        model: A folder of your own models.
        signature: Whether to add a column with the version, the models and the settings.
        progress: A function to call with the number of items drawn, and the number to draw.

    Returns:
        A table like that of `stimuli`, followed by your own columns.

    Example:
        >>> import pandas as pd, rolecast
        >>> sentences = ["The vet fed the cat at noon.", "The vet fed the piano at noon."]
        >>> own = pd.DataFrame({"item": 1, "condition": ["good", "odd"], "sentence": sentences})
        >>> rolecast.revise_stimuli(own)["regions"].tolist()
        ['The vet fed the | cat | at noon.', 'The vet fed the | piano | at noon.']
    """
    practice = check_counts(fillers, practice)
    frame = table if isinstance(table, pd.DataFrame) else load(table, "utf-8", column)
    if not 0 < len(frame) <= MAX_ROWS:
        raise InputError(f"a set may have 1 to {MAX_ROWS:,} rows", tables.source_of(frame))
    sheet = Sheet(frame, column)
    roles = [role for role in sheet.cells.get("role", []) if role]
    casting = api.casting_for(max(roles, key=roles.count, default=""), match, seed, lm, model)
    casting.excluded = api.excluded_words(casting.pool, exclude)
    trials = trials_of(sheet, casting)
    entries = {label: Entry([trials[row] for row in rows]) for label, rows in sheet.layout.items.items()}
    others = [trial for trial in trials if not trial.is_experimental]
    has_questions = questions or any(trial.answer for trial in trials)
    numbers = _new_numbers(trials)
    casting.reserve(lemmas_of(casting, [trial for trial in trials if trial.is_experimental]))
    casting.taken |= {row["ending"] for entry in entries.values() if (row := endings.ending_of(entry.trials))}

    unwanted = unwanted_items(entries, keep, redraw, casting)
    if unwanted or verbs is not None:
        design = design_of(sheet, casting)
        has_endings = spillover or any(endings.ending_of(entry.trials) for entry in entries.values())
        selection = Selection(casting, DESIGNS[design], has_endings, progress)
        for label, entry in entries.items():
            if label not in unwanted:
                casting.count(entry.trials)
        redraw_items([entries[label] for label in unwanted], selection, design)
        if verbs is not None:
            drafts = drafts_of(api.verb_table(verbs), casting.pool, design, casting.role)
            for item, number in zip(selection.choose(drafts, None, ())[0], numbers, strict=False):
                entries[str(number)] = Entry([replace(trial, item=number) for trial in item.trials], item)
    if spillover:
        _add_endings(entries.values(), casting)
    revised = [trial for entry in entries.values() for trial in entry.trials]
    unfit = [t for t in others if sheet.is_designers and not casting.excluded.isdisjoint(lemmas_of(casting, [t]))]
    fillers, practice = max(fillers, len(sheet.layout.fillers)), max(practice, len(sheet.layout.practice))
    others = [trial for trial in others if trial not in unfit]
    further = further_trials(casting, revised + others, fillers, practice, has_questions, casting.taken)
    others += [replace(trial, item=number) for trial, number in zip(further, numbers, strict=False)]
    if has_questions:
        _add_questions(entries.values(), casting, len(sheet.layout.condition_names), questions)
        _add_questions([Entry([trial]) for trial in others], casting, 1, questions)
    revised = _with_one_spelling(revised + others)
    return _with_users_columns(api.final_table(casting, revised, signature), revised, sheet)


def load(path: StrPath, encoding: str, column: str | None) -> pd.DataFrame:
    return tables.load(path, encoding, expect=["item", "condition", *([column.lower()] if column else [])])


def _new_numbers(trials: Sequence[Trial]) -> "count[int]":
    labels = [str(trial.item).removesuffix(".0") for trial in trials]
    return count(max((int(label) for label in labels if re.fullmatch("[0-9]{1,9}", label)), default=0) + 1)


def _add_endings(entries: Iterable[Entry], casting: Casting) -> None:
    for entry in entries:
        choices = endings.endings_for(casting, entry.trials, entry.trials[0].item)
        if choices and not all(map(endings.has_spillover, entry.trials)):
            entry.trials = endings.with_ending(entry.trials, choices[0])
            casting.taken.add(choices[0])


def _add_questions(entries: Iterable[Entry], casting: Casting, conditions: int, everywhere: bool) -> None:
    """For new items, and in place of those that an edit spoiled. A trial that had none gets one only `everywhere`."""
    asker, replaced = Asker(casting, casting.taken), []
    asked = [entry for entry in entries if everywhere or entry.drawn or any(trial.answer for trial in entry.trials)]
    given = [next((trial.answer for trial in entry.trials if trial.answer), "") for entry in asked]
    for entry, answer in zip(asked, balanced_answers(given, conditions, casting.generator("answers")), strict=True):
        lacking = [
            trial for trial in entry.trials if not trial.question and (everywhere or entry.drawn or trial.answer)
        ]
        if not entry.drawn and any(trial.answer for trial in lacking):
            replaced.append(entry.trials[0].item)
            lacking = entry.trials  # or the question would tell the conditions apart
        if lacking:
            drawn = entry.drawn
            question = asker.about_the_event(drawn, answer) if drawn else asker.about_a_word(entry.trials, answer)
            for trial in lacking:
                trial.question, trial.answer = question, answer
    if replaced:
        message = f"the edits touched what the question asked in item {', '.join(map(str, replaced))}"
        warnings.warn(f"{message}, so it has a new one", RolecastWarning, stacklevel=3)


def _with_one_spelling(trials: list[Trial]) -> list[Trial]:
    """Each condition is written as it first was, and item numbers are numbers again."""
    spellings = {trial.condition.casefold(): trial.condition for trial in reversed(trials)}
    are_numbers = all(re.fullmatch("[1-9][0-9]{0,8}", str(trial.item)) for trial in trials)
    return [
        replace(t, condition=spellings[t.condition.casefold()], item=int(str(t.item)) if are_numbers else t.item)
        for t in trials
    ]


def _with_users_columns(table: pd.DataFrame, trials: Sequence[Trial], sheet: Sheet) -> pd.DataFrame:
    """They are empty in new rows. One with the name of a designer's column gets `your_` before it."""
    others = sheet.others.reset_index(drop=True).astype(object)
    others = others.reindex([-1 if trial.source is None else trial.source for trial in trials]).reset_index(drop=True)
    ours = {*FIRST_COLUMNS, *LATER_COLUMNS, *table.columns}
    if renamed := {name: f"your_{key}" for name in others.columns if (key := header_key(str(name))) in ours}:
        changes = ", ".join(f"{name!r} is now {new!r}" for name, new in renamed.items())
        warnings.warn(f"the designer writes columns of the same names, so {changes}", RolecastWarning, stacklevel=3)
    return pd.concat([table, others.rename(columns=renamed)], axis=1)
