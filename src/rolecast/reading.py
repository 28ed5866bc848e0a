"""`read`: the reader and the event model together."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from functools import partial
from typing import Any, TypeVar

from rolecast.core.machine import seldom_collecting
from rolecast.core.sentence import Sentence
from rolecast.core.sharing import in_batches
from rolecast.events.model import EventModel
from rolecast.events.participants import judge
from rolecast.formats.files import StrPath
from rolecast.reader.api import OnError, Unit, analysed, over_files
from rolecast.reader.reader import DECODED_WORDS, Reader, batched

# The first column, the sentence's number, is added by whoever writes the rows.
EVENT_COLUMNS = ("sentence", "verb", "verb_index", "sense", "role", "thematic", "head", "index", "text", "fit", "known")
WORD_COLUMNS = ("sentence", "index", "word", "verb", "thematic", "surprisal", "entropy", "known")

Rows = list[tuple[object, ...]]
Written = TypeVar("Written")


class Sentences(list[Sentence]):
    """A list of sentences that a notebook shows as drawings."""

    def _repr_html_(self) -> str:
        from rolecast.integrations.drawing import for_notebook

        return for_notebook(self)


@seldom_collecting()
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
        return Sentences(read_files([source], whole, model, encoding, by_line=lines))
    found = Reader.load(model).read(source, lines)
    judge(found, EventModel.load(model))
    return Sentences(found)


def read_files(
    paths: Iterable[StrPath],
    written: Callable[[Sentence], Written],
    model: StrPath | None,
    encoding: str,
    on_error: OnError = None,
    by_line: bool = False,
    column: str | None = None,
) -> Iterator[Written]:
    """What `written` makes of each sentence. That is done where it is read, since whole sentences are slow to send."""
    return over_files(partial(_read_units, written, model, by_line), paths, encoding, on_error, column)


def _read_units(
    written: Callable[[Sentence], Written], model: StrPath | None, by_line: bool, unread: Iterable[Unit]
) -> Iterator[Written]:
    found, events = analysed(Reader.load(model), unread, by_line), EventModel.load(model)
    for batch in batched(found, DECODED_WORDS):
        judge(batch, events)
        yield from map(written, batch)


def whole(sentence: Sentence) -> Sentence:
    return sentence


def record(sentence: Sentence) -> dict[str, Any]:
    """A sentence as `--format jsonl` has it."""
    return {
        "text": sentence.text,
        "tokens": [token.form for token in sentence.tokens],
        "events": [asdict(event) for event in sentence.events],
        "document": sentence.document,
        "start": sentence.start,
    }


def event_rows(sentence: Sentence) -> tuple[int, Rows]:
    """Its line, and the cells of `EVENT_COLUMNS`: a row per participant, and one for an event that has none."""
    rows: Rows = []
    for event in sentence.events:
        verb, index, sense = event.verb, event.index, event.sense
        if not event.participants:
            rows.append((verb, index, sense, None, None, None, None, None, None, None))
        for one in event.participants:
            rows.append((verb, index, sense, one.role, one.thematic, one.head, one.index, one.text, one.fit, one.known))
    return sentence.line, rows


def forms_of(sentence: Sentence) -> tuple[int, list[str]]:
    """Its line and its tokens: all that `word_rows` may use, since the analysis has seen the words to come."""
    return sentence.line, [token.form for token in sentence.tokens]


def word_rows(found: Iterable[tuple[int, list[str]]], model: StrPath | None) -> Iterator[tuple[int, Rows]]:
    """Each sentence's line, and the cells of `WORD_COLUMNS`."""
    from rolecast.events.incremental import incremental  # wordfreq is slow to import

    for batch in in_batches(found, DECODED_WORDS, lambda sentence: len(sentence[1])):
        scored = incremental([forms for _, forms in batch], model, entropy=True)
        for (line, forms), scores in zip(batch, scored, strict=True):
            cells = [score or [None] * len(WORD_COLUMNS[3:]) for score in scores]
            yield line, [(index, form, *cells[index]) for index, form in enumerate(forms)]
