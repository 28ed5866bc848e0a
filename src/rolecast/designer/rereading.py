"""A table of stimuli as trials again, after a user has edited it or written it herself.

The `sentence` cell is the truth. Any other cell is kept only while it still agrees with the sentence.
"""

import re
import warnings
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np
import pandas as pd

from rolecast.core.errors import RolecastWarning
from rolecast.core.sentence import Event, Sentence
from rolecast.designer.casting import Casting
from rolecast.designer.drafts import NOUN_ROLES
from rolecast.designer.endings import without_ending
from rolecast.designer.questions import NO, YES
from rolecast.designer.regions import Regions, bare_words, last_differences
from rolecast.designer.sheet import Sheet
from rolecast.designer.trials import Trial
from rolecast.events import columns
from rolecast.formats import tables
from rolecast.formats.cells import header_key
from rolecast.reader.reader import Reader

MAX_WORDS = 120  # in one trial
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1"), YES) | dict.fromkeys(("no", "n", "false", "0"), NO)
_NEGATION = re.compile(r"not?|never|nobody|nothing|hardly|almost|nearly|.*n['’]t")
_ASKING_WORDS = frozenset("did does do was were is are it this that the a an sentence something someone".split())
_MEASURED = ("frequency", "length")


def trials_of(sheet: Sheet, casting: Casting) -> list[Trial]:
    """A trial for each row. One whose question no longer suits its sentence has an answer but no question."""
    rows = range(len(sheet.table))
    if empty := [row for row in rows if not re.search("[A-Za-z]", sheet.cell("sentence", row))]:
        raise sheet.error("no English sentence; write one, or delete the row", empty)
    if long := [row for row in rows if len(sheet.cell("sentence", row).split()) > MAX_WORDS]:
        raise sheet.error(f"a trial may have {MAX_WORDS} words", long)
    if odd := [
        row for row in rows if sheet.cell("question", row) and sheet.cell("answer", row).lower() not in _ANSWERS
    ]:
        raise sheet.error("a question needs yes or no in the `answer` column", odd)
    trials = [_as_written(sheet, row, casting) for row in rows]
    for item in sheet.layout.items.values():
        differences = last_differences([trials[row].sentence for row in item])
        for row, difference in zip(item, differences, strict=True):
            earlier = Regions.of_cell(sheet.cell("regions", row), sheet.cell("critical_word", row))
            trials[row].regions = _with_a_critical_word(trials[row].regions, earlier, difference)
    stale = [trial for trial in trials if trial.is_experimental and not _agrees(sheet, trial, casting)]
    if stale:
        analyses = Reader.load(casting.scorer.model).read_each([without_ending(trial) for trial in stale])
        for trial, analysis in zip(stale, analyses, strict=True):
            _read_again(trial, analysis, sheet)
    _keep_norms(sheet, trials, casting)
    return trials


def _as_written(sheet: Sheet, row: int, casting: Casting) -> Trial:
    regions = Regions.of_row(*(sheet.cell(name, row) for name in ("sentence", "regions", "critical_word")))
    role, verb = sheet.cell("role", row), sheet.cell("verb", row)
    event = {name: sheet.cell(name, row) for name in NOUN_ROLES} | {role: sheet.cell("filler", row)}
    event = {name: word for name, word in event.items() if word and name in NOUN_ROLES}
    event |= {"verb": casting.pool.verb(verb) or verb} if verb else {}
    trial = Trial(sheet.cell("condition", row), regions, event, role, event.get("verb", ""), source=row)
    trial.item = sheet.labels[row]
    if question := sheet.cell("question", row):
        trial.answer = _ANSWERS[sheet.cell("answer", row).lower()]
        earlier = Regions.of_cell(sheet.cell("regions", row)).sentence or regions.sentence
        trial.question = "" if _is_stale(question, trial.answer, earlier, regions.sentence, casting) else question
    return trial if trial.is_experimental else replace(trial, event={}, role="", verb="")


def _is_stale(question: str, answer: str, earlier: str, sentence: str, casting: Casting) -> bool:
    """Whether an edit touched what the question asks about, or may have turned its answer round."""

    def lemmas(text: str) -> list[str]:
        return [str(casting.pool.verb(word) or casting.pool.lemma(word)) for word in bare_words(text)]

    old, new = lemmas(earlier), lemmas(sentence)
    asked = set(lemmas(" ".join(word for word in bare_words(question) if word not in _ASKING_WORDS)))
    edits = [edit for edit in SequenceMatcher(None, old, new, autojunk=False).get_opcodes() if edit[0] != "equal"]
    removed = {word for _, first, stop, _, _ in edits for word in old[first:stop]}
    added = {word for _, _, _, first, stop in edits for word in new[first:stop]}
    negations = [sum(bool(_NEGATION.fullmatch(word)) for word in bare_words(text)) for text in (earlier, sentence)]
    now_true = answer == NO and bool(added & asked) and asked - {"mention", "happen", "about"} <= set(new)
    return bool(removed & asked) or now_true or negations[0] != negations[1]


def _with_a_critical_word(regions: Regions, earlier: Regions, difference: int) -> Regions:
    """The user's marks stand. Without any, the word that was critical still is, unless it moved before a difference."""
    if len(regions.parts) > 1:
        if regions.critical is not None:
            return regions
        ends = np.cumsum([len(part.split()) for part in regions.parts])
        return regions._replace(critical=1 if len(ends) <= 3 else int(np.searchsorted(ends, difference, "right")))
    words, wanted = [" ".join(bare_words(word)) for word in regions.sentence.split()], bare_words(earlier.critical_word)
    for first in (earlier.span[0], *range(max(difference + 1 - len(wanted), 0), len(words))) if wanted else ():
        if words[first : first + len(wanted)] == wanted:
            return Regions.at(regions.sentence, first, first + len(wanted))
    return Regions.at(regions.sentence, difference, difference + 1)


def _agrees(sheet: Sheet, trial: Trial, casting: Casting) -> bool:
    """Whether the row's event is still its sentence's: the sentence is as the regions have it, with all those words."""
    assert trial.source is not None
    if len(trial.event) < 2 or trial.role not in trial.event or trial.condition in ("that", "no_that"):
        return False
    text = f" {' '.join(bare_words(trial.sentence))} "
    forms = [trial.verb, *(casting.wording.inflected(trial.verb, tag) for tag in ("VBD", "VBN", "VBZ"))]
    nouns = [word for role, word in trial.event.items() if role != "verb"]
    return (
        Regions.of_cell(sheet.cell("regions", trial.source)).sentence == trial.sentence
        and any(f" {form} " in text for form in forms if trial.verb)
        and all(f" {' '.join(bare_words(noun))} " in text for noun in nouns)
    )


def _read_again(trial: Trial, analysis: Sequence[Sentence], sheet: Sheet) -> None:
    """Give a trial the event that the reader finds at its critical word."""
    assert trial.source is not None
    first, stop = trial.regions.span
    offset = len(" ".join(trial.sentence.split()[: stop - 1])) + (stop > 1)  # of the last critical word
    sentence = next((s for s in reversed(analysis) if s.start <= offset), None)
    critical, role, is_reported = trial.regions.critical_word, trial.role, trial.condition in ("that", "no_that")
    filler_is_critical = sheet.cell("filler", trial.source) == sheet.cell("critical_word", trial.source)
    if sentence is None or not sentence.events or first == stop:
        trial.event, trial.role, trial.verb = {}, "", ""
        return
    tokens = sentence.tokens
    token = next((n for n, t in enumerate(tokens) if sentence.start + t.end > offset and t.form[0].isalnum()), -1)

    def nearness(event: Event) -> tuple[bool, ...]:
        is_relative = trial.condition.endswith("_relative") and tokens[event.index].deprel.startswith("acl")
        return is_relative, event.index == token, any(one.index == token for one in event.participants)

    event = max(sentence.events, key=nearness)
    heads = {one.thematic: one.index for one in reversed(event.participants) if one.thematic in NOUN_ROLES}
    heads = {name: _noun_of(sentence, index) for name, index in heads.items()}
    if filler_is_critical or role not in heads:
        found = next((name for name, index in heads.items() if index == token), "verb" * (token == event.index))
        role = role if role and found != "verb" and role not in heads else found
        heads = {name: index for name, index in heads.items() if index != token}
    words = {name: _form(sentence, index) for name, index in heads.items()}
    trial.event = {"verb": event.verb} | ({role: critical} if role in NOUN_ROLES else {}) | words
    trial.role, trial.verb = role, sentence.events[0].verb if is_reported else event.verb


def _noun_of(sentence: Sentence, index: int) -> int:
    """For "who" in a relative clause, the noun that it stands for."""
    token = sentence.tokens[index]
    verb = sentence.tokens[token.head] if token.head is not None and token.head >= 0 else None
    if token.xpos in ("WP", "WDT") and verb and verb.deprel.startswith("acl") and verb.head is not None:
        return verb.head
    return index


def _form(sentence: Sentence, index: int) -> str:
    token = sentence.tokens[index]
    return token.form if token.upos == "PROPN" else token.form.lower()


def _keep_norms(sheet: Sheet, trials: Sequence[Trial], casting: Casting) -> None:
    """Norms that weren't given again are known only for the words that had them, by their unchanged measures."""
    names = {header_key(str(name)): name for name in sheet.norms if header_key(str(name)) not in casting.pool.norms}
    if not names or not sheet.cells.keys() >= {"filler", "frequency", "length"}:
        return
    values = pd.DataFrame({key: tables.numbers(sheet.table, name) for key, name in names.items()})
    written = np.column_stack([tables.numbers(sheet.table, tables.require_column(sheet.table, n)) for n in _MEASURED])
    unchanged = np.all(np.isclose(written, casting.pool.measures(sheet.cells["filler"])[:, :2]), axis=1)
    known = {word: values.iloc[row].to_dict() for row, word in enumerate(sheet.cells["filler"]) if unchanged[row]}
    for trial in trials:
        trial.norms = known.get(trial.filler) or dict.fromkeys(names, np.nan)  # type: ignore[assignment]
    if lacking := [trial.filler for trial in trials if trial.is_experimental and trial.filler not in known]:
        message = f"no norms for {columns.some(lacking, str)}; give the table of norms again to fill them in"
        warnings.warn(message, RolecastWarning, stacklevel=4)
