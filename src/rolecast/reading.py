"""`read`: the reader and the event model together."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import count
from operator import attrgetter
from typing import Any

from rolecast.core.sentence import Sentence
from rolecast.events.incremental import incremental
from rolecast.events.model import EventModel
from rolecast.events.participants import judge
from rolecast.formats.files import StrPath
from rolecast.reader.api import OnError, sentences
from rolecast.reader.reader import DECODED_WORDS, Reader, batched

_PARTICIPANT_COLUMNS = ("role", "thematic", "head", "index", "text", "fit", "known")
_participant_cells = attrgetter(*_PARTICIPANT_COLUMNS)
EVENT_COLUMNS = ("sentence", "verb", "verb_index", "sense", *_PARTICIPANT_COLUMNS)
WORD_COLUMNS = ("sentence", "index", "word", "verb", "thematic", "surprisal", "entropy", "known")


class Sentences(list[Sentence]):
    """A list of sentences that a notebook shows as drawings."""

    def _repr_html_(self) -> str:
        from rolecast.integrations.drawing import for_notebook

        return for_notebook(self)


def read(
    source: str | os.PathLike[str], *, model: StrPath | None = None, encoding: str = "utf-8", lines: bool = False
) -> list[Sentence]:
    """Find who did what to whom, and how typical each participant is.

    Args:
        source: the text itself, or a `pathlib.Path` to a file of text or CoNLL-U.
        model: a folder of your own models. The built-in ones are used for any that it lacks.
        encoding: the file's encoding.
        lines: take each line as exactly one sentence.

    Returns:
        The sentences, each with its tokens, its tree and its events.

    Example:
        >>> import rolecast
        >>> (sentence,) = rolecast.read("The baker sliced the bread.")
        >>> [(participant.thematic, participant.head) for participant in sentence.events[0].participants]
        [('agent', 'baker'), ('patient', 'bread')]
    """
    if not isinstance(source, str):
        return Sentences(read_file(source, model, encoding, by_line=lines))
    found = Reader.load(model).read(source, lines)
    judge(found, EventModel.load(model))
    return Sentences(found)


def read_file(
    path: StrPath,
    model: StrPath | None,
    encoding: str,
    on_error: OnError = None,
    by_line: bool = False,
    column: str | None = None,
) -> Iterator[Sentence]:
    found, events = sentences(path, model, encoding, on_error, by_line, column), EventModel.load(model)
    for batch in batched(found, DECODED_WORDS):
        judge(batch, events)
        yield from batch


def record(sentence: Sentence) -> dict[str, Any]:
    """A sentence as `--format jsonl` has it."""
    return {
        "text": sentence.text,
        "tokens": [token.form for token in sentence.tokens],
        "events": [asdict(event) for event in sentence.events],
        "document": sentence.document,
        "start": sentence.start,
    }


def event_rows(found: Iterable[Sentence]) -> Iterator[tuple[object, ...]]:
    """The cells of `EVENT_COLUMNS`: a row per participant, and one for an event that has none."""
    for number, sentence in enumerate(found):
        for event in sentence.events:
            opening = (number, event.verb, event.index, event.sense)
            if not event.participants:
                yield opening + (None,) * len(_PARTICIPANT_COLUMNS)
            for participant in event.participants:
                yield opening + _participant_cells(participant)


def word_rows(found: Iterable[Sentence], model: StrPath | None) -> Iterator[tuple[object, ...]]:
    """The cells of `WORD_COLUMNS`. Only a sentence's tokens are used, since its analysis has seen the words to come."""
    numbers = count()
    for batch in batched(found, DECODED_WORDS):
        sentences = [[token.form for token in sentence.tokens] for sentence in batch]
        for forms, scores in zip(sentences, incremental(sentences, model, entropy=True), strict=True):
            number = next(numbers)
            for index, (form, score) in enumerate(zip(forms, scores, strict=True)):
                yield number, index, form, *(getattr(score, name) if score else None for name in WORD_COLUMNS[3:])
