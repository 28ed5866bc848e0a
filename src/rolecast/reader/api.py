"""Reading files: prose or CoNLL-U in, analysed sentences out."""

from collections.abc import Callable, Iterator
from itertools import chain, groupby, islice
from typing import cast

from rolecast.core.errors import InputError
from rolecast.core.sentence import Sentence
from rolecast.formats import ccgbank, chat, conllu, prose, ptb, tree_signs
from rolecast.formats.files import StrPath, name_of, suffix_of
from rolecast.formats.lines import whole_lines
from rolecast.formats.prose import LONGEST_LINE as LONGEST_LINE
from rolecast.reader.passages import Passage, passages
from rolecast.reader.reader import ENCODED_WORDS, Reader, batched

OnError = Callable[[InputError], None] | None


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
    opening = list(islice(content, tree_signs.OPENING_LINES))
    if kind := tree_signs.kind_of(name, "".join(opening)):
        load = ptb.load if kind == "trees" else ccgbank.load
        return (sentence for sentence, _ in load(whole_lines(chain(opening, content), name), name))
    if suffix_of(name) == ".cha" or chat.is_chat("".join(opening).lstrip("\ufeff")):
        return (
            Passage(passage.text, name, turn.start + passage.start, turn.line)
            for turn in chat.load(whole_lines(chain(opening, content), name), name)
            for passage in passages([turn.text], name)
        )
    return units_of(chain(opening, content), name, on_error)


def units_of(lines: Iterator[str], name: str, on_error: OnError = None) -> Iterator[Passage] | Iterator[Sentence]:
    """The same for a file's lines. They are CoNLL-U if the name, the first row or a list of columns shows so."""
    opening = []
    for line in lines:
        opening.append(line)
        if line.lstrip("\ufeff").strip()[:1] not in ("", "#") or len(opening) > 1000:
            break
    lists_columns = any(conllu.COLUMN_LIST.match(line.lstrip("\ufeff")) for line in opening)
    if suffix_of(name) in (".conllu", ".conllup", ".conll") or lists_columns or conllu.FIRST_ROW.match(opening[-1]):
        return conllu.load(whole_lines(chain(opening, lines), name), name, on_error)
    return passages(chain(opening, lines), name)


def analysed(reader: Reader, unread: Iterator[Passage | Sentence], by_line: bool = False) -> Iterator[Sentence]:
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
