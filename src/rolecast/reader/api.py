"""Reading files: prose or CoNLL-U in, analysed sentences out."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import TypeVar, cast

from rolecast.core.errors import InputError
from rolecast.core.sentence import Sentence
from rolecast.core.sharing import in_processes
from rolecast.formats import ccgbank, conllu, kinds, prose, ptb
from rolecast.formats.files import StrPath, name_of
from rolecast.formats.lines import whole_lines
from rolecast.formats.prose import LONGEST_LINE as LONGEST_LINE
from rolecast.reader.passages import Passage, passages
from rolecast.reader.reader import ENCODED_WORDS, Reader, batched

OnError = Callable[[InputError], None] | None
Unit = Passage | Sentence
Result = TypeVar("Result")

SHARED_CHARACTERS = 65_000  # for a process to read at a time; they seldom have more tokens than ENCODED_WORDS


def characters(unit: Unit) -> int:
    return len(unit.text)


def units(
    path: StrPath,
    encoding: str = "utf-8",
    on_error: OnError = None,
    name: str | None = None,
    column: str | None = None,
) -> Iterator[Passage] | Iterator[Sentence]:
    """A file's unread passages or, for CoNLL-U and trees, its sentences. Each cell of a table is a document."""
    name, content = name or name_of(path), prose.load(path, encoding, is_table=column is not None)
    if isinstance(content, prose.Table):
        return (
            Passage(passage.text, f"{name}:{line}", passage.start, line)
            for line, text in content.cells(name_of(path), encoding, column)
            for passage in passages([text], name)
        )
    lines, kind = kinds.with_kind(content, name)
    if kind == "CoNLL-U":
        return conllu.load(whole_lines(lines, name), name, on_error)
    if kind in ("trees", "derivations"):
        load = ptb.load if kind == "trees" else ccgbank.load
        return (sentence for sentence, _ in load(whole_lines(lines, name), name))
    if kind in ("CHAT", "subtitles"):
        return (
            Passage(passage.text, name, turn.start + passage.start, turn.line)
            for turn in kinds.turns(lines, name, kind)
            for passage in passages([turn.text if kind == "CHAT" else " ".join(turn.text.split())], name)
        )
    return passages(prose.rendered(lines, name, kind) if kind in ("Markdown", "LaTeX") else lines, name)


def over_files(
    work: Callable[[Iterable[Unit]], Iterable[Result]],
    paths: Iterable[StrPath],
    encoding: str,
    on_error: OnError,
    column: str | None,
) -> Iterator[Result]:
    """What `work` makes of the files' units, in order, on as many cores as may be used."""
    unread = (unit for path in paths for unit in units(path, encoding, on_error, column=column))
    return in_processes(work, unread, SHARED_CHARACTERS, characters)


def analysed(reader: Reader, unread: Iterable[Unit], by_line: bool = False) -> Iterator[Sentence]:
    """Analyse passages and sentences, in order."""
    for is_text, group in groupby(unread, key=lambda unit: isinstance(unit, Passage)):
        if is_text:
            yield from reader.read_passages(cast(Iterator[Passage], group), by_line)
        else:
            for batch in batched(cast(Iterator[Sentence], group), ENCODED_WORDS):
                yield from reader.complete(batch)


def sentences(
    path: StrPath,
    model: StrPath | None = None,
    encoding: str = "utf-8",
    on_error: OnError = None,
    by_line: bool = False,
    column: str | None = None,
) -> Iterator[Sentence]:
    """Stream a file's analysed sentences. A malformed CoNLL-U sentence raises, or goes to `on_error`."""
    unread = units(path, encoding, on_error, column=column)
    return analysed(Reader.load(model), unread, by_line)
