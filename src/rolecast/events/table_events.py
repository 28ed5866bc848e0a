"""The events in a user's table: from its role columns, or from its sentences."""

import logging
import re
from collections.abc import Mapping, Sequence

import pandas as pd

from rolecast.core.errors import InputError
from rolecast.core.roles import ROLES
from rolecast.core.sentence import Sentence
from rolecast.events import agreement, bookkeeping, columns
from rolecast.events.ambiguity import with_verbs_chosen
from rolecast.events.model import Context, EventModel, Item
from rolecast.events.participants import GRAMMATICAL, context_of, items_of, main_event, verb_of
from rolecast.events.vocabulary import Lemma
from rolecast.formats import tables
from rolecast.formats.cells import header_key
from rolecast.formats.files import StrPath

_NUMBERED = re.compile(r"(.+?)(?:[_. ]?[12]|[_. ][ab])")  # a header of one of two events: noun1, agent_a
_SOME_PARTICIPANT = re.compile(r"(?:.*[_. ])?(?:n|np|noun|arg|argument|filler|entity|actor|tool|place|landmark)")

log = logging.getLogger(__name__)


def is_none(column: str | None) -> bool:
    """Whether `--column none` asks to leave the table's sentences aside."""
    return column is not None and column.strip().lower() == "none"


def read_column(frame: pd.DataFrame, column: str, model: StrPath | None) -> list[list[Sentence]]:
    from rolecast.reader.reader import Reader

    return Reader.load(model).read_each(columns.filled_cells(frame, column))


def sentence_items(frame: pd.DataFrame, column: str, model: StrPath | None) -> list[list[Item]]:
    """For each row, every participant of its sentences, given the rest of its event."""
    return [
        [item for sentence in cell for participant, item in items_of(sentence) if participant.role not in GRAMMATICAL]
        for cell in read_column(frame, column, model)
    ]


def filler_items(
    frame: pd.DataFrame, context: Sequence[str] | None, role: str | None, column: str | None, events: EventModel
) -> tuple[list[list[Item]], list[str]]:
    """Each row's item, if it is whole; and the roles taken as context."""
    named = columns.role_columns(frame, named=context)
    filler, roles = _fillers_and_roles(frame, role)
    if "verb" not in named:
        named["verb"] = tables.require_column(frame, "verb")
    used = {name: header for name, header in named.items() if name != "verb" and header != filler}
    log.info("context columns: %s", ", ".join(str(header).strip() for header in used.values()) or "none")

    whole: list[Context] = columns.contexts(frame, named)  # type: ignore[assignment]
    for row, (target, word) in enumerate(zip(roles, columns.filled_cells(frame, filler), strict=True)):
        whole[row] = (
            {**whole[row], target: word} if target and word and ("verb" in whole[row] or target == "verb") else {}
        )
    if (sentences := None if is_none(column) else column or tables.find_column(frame, "sentence")) is not None:
        judged = [
            {name: event[name] for name in (target, "verb") if name in event}
            for event, target in zip(whole, roles, strict=True)
        ]
        _check_agreement(frame, tables.require_column(frame, sentences), judged, events)
    pairs = zip(with_verbs_chosen(whole, events), roles, strict=True)
    return [[Item(event, target, event[target])] if event else [] for event, target in pairs], list(used)


def _fillers_and_roles(frame: pd.DataFrame, role: str | None) -> tuple[str, list[str]]:
    """The column of fillers, and each row's role or ""."""
    if role is not None:
        target = columns.require_role(role)
        filler = tables.find_column(frame, "filler") or columns.column_of(frame, target)
        return filler or tables.require_column(frame, "filler", target), [target] * len(frame)
    filler = tables.require_column(frame, "filler")
    names, roles = columns.filled_cells(frame, tables.require_column(frame, "role")), {"": ""}
    for name in dict.fromkeys(filter(None, names)):
        roles[name] = columns.require_role(name, _place(frame, names.index(name)))
    return filler, [roles[name] for name in names]


def _place(frame: pd.DataFrame, row: int) -> str:
    return f"{tables.source_of(frame)}, {columns.place(frame, row)}"


def _check_agreement(frame: pd.DataFrame, column: str, typed: Sequence[Mapping[str, str]], events: EventModel) -> None:
    """Refuses a table in which a sentence lacks a word that the row's other cells give."""
    differing = [
        (row, role, word)
        for row, (sentence, event) in enumerate(zip(columns.filled_cells(frame, column), typed, strict=True))
        if columns.is_sentence(sentence) and not agreement.is_frame(sentence)
        for role, word in event.items()
        if not agreement.mentions(sentence, word, role == "verb", events.vocabulary)
    ]
    if differing:
        (row, role, word), others = differing[0], list(dict.fromkeys(row for row, _, _ in differing))[1:]
        cause = f"the {role} {word[:40]!r} is not in the sentence of the column {column!r}"
        if others:
            cause += f" (likewise {columns.some(others, lambda row: columns.place(frame, row))})"
        advice = "make them agree, or give --column none to leave the sentences aside"
        raise InputError(f"{cause}, so it is unclear which to use; {advice}", _place(frame, row))


def whole_events(frame: pd.DataFrame, ending: str, column: str | None, model: StrPath | None) -> list[Context]:
    """Each row's event, from the role columns with this ending and from its sentence; empty if it has none.

    Where a row has both, the sentence is read, the typed verb picks one of its events, and typed participants stay.
    """
    events, named = EventModel.load(model), columns.role_columns(frame, ending)
    if ending and named:  # beside verb1 and verb2, a column `object` belongs to both events
        named = columns.role_columns(frame) | named
    sentences = _column_of_sentences(frame, ending, column, required=not named)
    typed = columns.contexts(frame, named)
    if not ending and tables.find_column(frame, "filler") and tables.find_column(frame, "role") and sentences is None:
        filler, roles = _fillers_and_roles(frame, None)  # a table for `fit`
        for event, role, word in zip(typed, roles, columns.filled_cells(frame, filler), strict=True):
            event.update({role: word} if role and word else {})
    elif sentences is None and column is None:
        _check_nothing_is_left_out(frame, ending, named)
    if sentences is None:
        return with_verbs_chosen(typed, events)
    _check_agreement(frame, sentences, typed, events)
    rows = zip(with_verbs_chosen(typed, events), read_column(frame, sentences, model), strict=True)
    return [_completed(event, cell, events) for event, cell in rows]


def _check_nothing_is_left_out(frame: pd.DataFrame, ending: str, named: Mapping[str, str]) -> None:
    """Refuses columns of words that look like participants but name no role, such as `noun1` and `noun2`."""
    import difflib

    stems = {}
    for column in frame.columns.tolist():
        numbered = _NUMBERED.fullmatch(key := header_key(str(column)))
        stems[column] = numbered[1] if numbered else key
    unplaced = []
    for column, stem in stems.items():
        is_paired = bool(ending) and list(stems.values()).count(stem) == 2
        if role := columns.role_named(stem):  # agent_a; but the second event's agent2 is in its place
            suspect = is_paired and role not in named and not header_key(str(column)).endswith(("1", "2", stem))
        else:
            is_misspelled = difflib.get_close_matches(stem, [role for role in ROLES if role not in named], 1, 0.8)
            suspect = bool(_SOME_PARTICIPANT.fullmatch(stem)) or (is_paired and bool(is_misspelled or len(named) == 1))
        cells = [cell for cell in columns.filled_cells(frame, column) if cell] if suspect else []
        if cells and not bookkeeping.kind_of(cells, stem):
            unplaced.append(str(column))
    if unplaced:
        example = "agent1 or patient2" if ending else "agent or patient"
        cause = f"no role is known for {columns.some(unplaced, repr)}, so the events would be taken without"
        advice = (
            f"name a participant's column by its role, such as {example}; or give --column none to leave them aside"
        )
        raise InputError(f"{cause} those words; {advice}", tables.source_of(frame))


def _column_of_sentences(frame: pd.DataFrame, ending: str, column: str | None, required: bool) -> str | None:
    if column is not None and not is_none(column):
        return tables.require_column(frame, column)
    endings = {"": [""], "1": ["1", "a"], "2": ["2", "b"]}[ending]
    names = dict.fromkeys(f"sentence{joint * bool(end)}{end}" for end in endings for joint in ("", "_", " ", "."))
    found = None if column else next(filter(None, (tables.find_column(frame, name) for name in names)), None)
    if found is None and required:
        return tables.sentence_column(
            frame, None, (f"verb{ending}",) if column else (f"sentence{ending}", f"verb{ending}")
        )
    return found


def _completed(typed: Context, cell: Sequence[Sentence], events: EventModel) -> Context:
    """The typed event, with the participants that only its sentence gives."""
    found = [(sentence, event) for sentence in cell if (event := main_event(sentence))]
    if "verb" in typed:
        every = [*found, *((sentence, event) for sentence in cell for event in sentence.events)]
        named = [pair for pair in every if agreement.mentions(verb_of(*pair), typed["verb"], True, events.vocabulary)]
        found = named if named or len(typed) > 1 else found
    read = context_of(*found[0]) if found else {}
    given = {events.entry(word, role) for role, word in typed.items()}
    added = {role: Lemma(word) for role, word in read.items() if events.entry(word, role, True) not in given}
    return {**added, **typed}
