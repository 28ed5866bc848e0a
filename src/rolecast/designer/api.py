"""`stimuli`: verbs in, a row per sentence out."""

import warnings
from collections.abc import Iterable, Sequence

import pandas as pd

from rolecast import models
from rolecast.core.errors import InputError, RolecastWarning
from rolecast.designer.casting import Casting
from rolecast.designer.designs import DESIGNS, role_of
from rolecast.designer.drafts import MAX_ITEMS as MAX_ITEMS
from rolecast.designer.drafts import drafts_of
from rolecast.designer.fillers import check_counts, further_trials
from rolecast.designer.levels import LEVELS
from rolecast.designer.pool import Pool
from rolecast.designer.questions import Asker, balanced_answers
from rolecast.designer.scoring import Scorer
from rolecast.designer.selection import Progress, Selection
from rolecast.designer.trials import Trial
from rolecast.english.typed_lists import split_words
from rolecast.formats.files import StrPath

Match = pd.DataFrame | str | Sequence[pd.DataFrame | str] | None


def stimuli(
    verbs: Iterable[str] | pd.DataFrame,
    role: str | None = None,
    items: int | None = None,
    *,
    design: str = "typicality",
    exclude: Iterable[str] = (),
    match: Match = None,
    spillover: bool = False,
    questions: bool = False,
    fillers: int = 0,
    practice: int | None = None,
    seed: int = 0,
    lm: StrPath | None = None,
    model: StrPath | None = None,
    signature: bool = False,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Design matched sentence sets. Where no word makes an item's contrast, it is dropped with a warning.

    Args:
        verbs: A list, or a text such as "cut paint stir". Or a table with a `verb` column, which may pin words in
            columns named by role, by condition (`atypical`, `possible`, `anomalous`), or `agent2` and the like.
        role: The role under study; by default the design's first.
        items: How many items; by default one for each verb.
        design: typicality, graded, reversal, crossed, voice, that, relative or dative.
        exclude: Words never to choose. Only the items that would have had one change.
        match: What else to match conditions on: "surprisal"; a table with a `word` column and numbers; or both, listed.
        spillover: Whether to end each item with three or more neutral words.
        questions: Whether to give each trial a yes/no question.
        fillers: How many filler trials to add.
        practice: How many practice trials to add; by default 4 if there are fillers.
        seed: The same seed gives the same result.
        lm: A causal language model for `surprisal`, in place of the built-in trigram.
        model: A folder of your own models.
        signature: Whether to add a column with the version, the models and the settings.
        progress: A function to call with the number of items done, and the number wanted.

    Returns:
        A row per sentence: `item`, `condition`, `sentence`, its scores, `regions`, and any `question` and `answer`.

    Example:
        >>> import rolecast
        >>> table = rolecast.stimuli("milk polish", "agent", spillover=True, fillers=2, practice=0)
        >>> table["condition"].tolist()
        ['typical', 'atypical', 'typical', 'atypical', 'filler', 'filler']
    """
    role, practice = role_of(design, role), check_counts(fillers, practice)
    frame = verb_table(verbs)
    if not (items is None or 0 < items <= MAX_ITEMS):
        raise InputError(f"a design may have 1 to {MAX_ITEMS} items, and as many verbs")
    casting = casting_for(role, match, seed, lm, model)
    drafts = drafts_of(frame, casting.pool, design, role)
    selection = Selection(casting, DESIGNS[design], spillover, progress)
    made, first_words = selection.choose(drafts, items, excluded_words(casting.pool, exclude))
    answers = balanced_answers([""] * len(made), len(DESIGNS[design].conditions), casting.generator("answers"))
    asker = Asker(casting, first_words)
    for number, (item, answer) in enumerate(zip(made, answers, strict=True), 1):
        for trial in item.trials:
            trial.item = number
        if questions:
            question = asker.about_the_event(item, answer)
            for trial in item.trials:
                trial.question, trial.answer = question, answer
    trials = [trial for item in made for trial in item.trials]
    further = further_trials(casting, trials, fillers, practice, questions, first_words)
    for number, trial in enumerate(further, len(made) + 1):
        trial.item = number
    return final_table(casting, trials + further, signature)


def verb_table(verbs: Iterable[str] | pd.DataFrame) -> pd.DataFrame:
    if isinstance(verbs, pd.DataFrame):
        return verbs
    return pd.DataFrame({"verb": [verbs] if isinstance(verbs, str) else list(verbs)})


def casting_for(role: str, match: Match, seed: int, lm: StrPath | None, model: StrPath | None) -> Casting:
    matched = [] if match is None else [match] if isinstance(match, pd.DataFrame | str) else list(match)
    norms = [table for table in matched if isinstance(table, pd.DataFrame)]
    names = [name for name in matched if isinstance(name, str)]
    if len(norms) > 1 or any(name.lower() != "surprisal" for name in names):
        raise InputError("conditions can be matched on surprisal, and on one table of norms")
    return Casting(Scorer(Pool(model, norms[0] if norms else None), model, lm), role, seed, bool(names))


def excluded_words(pool: Pool, exclude: Iterable[str]) -> set[str]:
    """As typed, and as lemmas."""
    entries = [exclude] if isinstance(exclude, str) else [entry for entry in exclude if isinstance(entry, str)]
    words = {word.lower() for entry in entries for word in split_words(entry, pool.events.vocabulary.ids)}
    return words | set(map(pool.lemma, words))


def final_table(casting: Casting, trials: Sequence[Trial], signature: bool) -> pd.DataFrame:
    """The scored table. A warning names the sentences, pinned or edited, that aren't what their condition promises."""
    scorer = casting.scorer
    table = scorer.table(trials)
    astray = [
        f"{trial.item} ({trial.condition}, {rating:.1f})"
        for trial, rating in zip(trials, table["plausibility"], strict=True)
        if trial.condition in LEVELS and not LEVELS[trial.condition].holds(rating)
    ]
    if astray:
        message = f"the plausibility isn't what the condition promises in item {', '.join(astray)}"
        warnings.warn(f"{message}; read those first", RolecastWarning, stacklevel=3)
    if signature:
        parts = ["events", "nouns", "rater", *["lm"] * (scorer.lm is None)]
        settings = {"seed": casting.seed} | ({"lm": str(scorer.lm)} if scorer.lm else {})
        table["signature"] = models.signature(parts, scorer.model, **settings)
    return table
