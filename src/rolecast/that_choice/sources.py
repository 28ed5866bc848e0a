"""Sentences and their clauses from every kind of source: text, speech, trees, derivations and corpora."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, TypeVar

from rolecast.core.errors import InputError
from rolecast.core.sharing import in_processes
from rolecast.formats import ccgbank, conllu, draft, kinds, latex, markdown, prose, ptb
from rolecast.formats.draft import Draft
from rolecast.formats.files import StrPath, name_of, suffix_of
from rolecast.formats.lines import whole_lines
from rolecast.formats.turns import Turn
from rolecast.reader import api
from rolecast.reader.passages import LINE_END, Passage, passages
from rolecast.reader.reader import Reader
from rolecast.that_choice import constituency, derivation, parsing, speech, supertags
from rolecast.that_choice.clause import in_order
from rolecast.that_choice.parsing import Analysis as Analysis
from rolecast.that_choice.parsing import of_read as of_read
from rolecast.that_choice.relatives import finders

if TYPE_CHECKING:
    import pandas as pd

_TREES_AT_ONCE = 500

Piece = TypeVar("Piece")  # a passage, a turn of speech or a shard
Wanted = tuple[parsing.Finder, ...]
Find = Callable[[Iterable[Piece], Reader, Wanted], Iterator[Analysis]]


@dataclass(frozen=True)
class Search:
    """What to look for, and how to read. `for_editing` gives each clause of a text the draft that it stands in."""

    model: StrPath | None = None
    encoding: str = "utf-8"
    on_error: api.OnError = None
    relative: bool = False
    column: str | None = None
    for_editing: bool = False
    with_events: bool = False  # clauses don't need them
    only_clauses: bool = False  # whether sentences that have none may be left out

    @property
    def _reader(self) -> Reader:
        reader = Reader.load(self.model)
        return reader if self.with_events else reader.without_events()

    @property
    def _wanted(self) -> Wanted:
        return parsing.COMPLEMENTS + parsing.RELATIVES * self.relative

    def in_path(self, path: StrPath) -> Iterator[Analysis]:
        """Every sentence of a file, of a corpus, or of the files in a folder, with its clauses."""
        if path != "-" and Path(path).is_dir():
            yield from self._in_folder(Path(path))
            return
        name, content = name_of(path), prose.load(path, self.encoding, is_table=self.column is not None)
        if isinstance(content, prose.Table):
            from rolecast.formats import tables  # pandas is slow to import

            expected = [self.column.lower()] if self.column else ["speaker", "text", "utterance"]
            yield from self.in_table(tables.loads(content.data, name, self.encoding, expected))
        else:
            lines, kind = kinds.with_kind(content, path)
            yield from self.in_lines(lines, name, kind)

    def in_text(self, text: str, name: str = "text") -> Iterator[Analysis]:
        return self.in_lines(io.StringIO(text, newline=""), name, kinds.kind_of(name, text))

    def in_table(self, table: pd.DataFrame) -> Iterator[Analysis]:

        from rolecast.formats import tables

        turns = speech.turns_of(table, self.column)
        return self._shared(partial(_in_turns, tables.source_of(table)), turns)

    def in_lines(self, lines: Iterator[str], name: str, kind: str) -> Iterator[Analysis]:
        reader = self._reader
        if kind in ("trees", "derivations"):
            return self._in_trees(whole_lines(lines, name), name, kind, reader)
        if kind in kinds.SPEECH:
            turns = kinds.turns(lines, name, kind)
            return self._shared(partial(_in_turns, PurePath(name).name.partition(".")[0]), turns)
        if kind in kinds.DRAFTS and (kind != "text" or self.for_editing):
            return self._in_draft(draft.whole(lines, name), name, kind)
        if kind == "text":
            return self._shared(_in_passages, passages(lines, name))
        return parsing.of_given(conllu.load(whole_lines(lines, name), name, self.on_error), reader, self._wanted)

    def _shared(
        self, find: Find[Piece], pieces: Iterable[Piece], size: Callable[[Any], int] = api.characters
    ) -> Iterator[Analysis]:
        """What `find` finds, on all cores."""
        return in_processes(partial(replace(self, on_error=None)._found, find), pieces, api.SHARED_CHARACTERS, size)

    def _found(self, find: Find[Piece], pieces: Iterable[Piece]) -> Iterator[Analysis]:
        """Sentences are slow to send between processes, and most have no clause. A comment may bear on later ones."""
        for sentence, clauses in find(pieces, self._reader, self._wanted):
            if clauses or sentence.comments or not self.only_clauses:
                yield sentence, clauses

    def _in_folder(self, folder: Path) -> Iterator[Analysis]:
        from rolecast.corpus import store  # Arrow is slow to import

        if (folder / store.MANIFEST).exists():
            yield from self._shared(_in_shards, store.shards(folder, finished=True), lambda _: api.SHARED_CHARACTERS)
            return
        files = sorted(file for file in folder.rglob("*") if file.is_file())
        # Beside texts or trees, a Markdown file or a table is likely to describe them.
        choices = [(".txt", *kinds.CORPUS_ENDINGS), tuple(kinds.DRAFT_ENDINGS), (".csv", ".tsv", ".xlsx")]
        for endings in choices[2:] if self.column else choices:
            if chosen := [file for file in files if suffix_of(file) in endings]:
                yield from chain.from_iterable(map(self.in_path, chosen))
                return
        raise InputError(f"not a corpus, and has no files that end in {', '.join(chain(*choices))}", folder)

    def _in_trees(self, lines: Iterable[str], name: str, kind: str, reader: Reader) -> Iterator[Analysis]:
        def lemmatize(form: str, tag: str) -> str:
            return reader.decoder.lexicon.lemma(form, tag, {"JJ": "ADJ", "VB": "VERB"}.get(tag[:2], "NOUN"))

        penn = kind == "trees"
        trees = ptb.load(lines, name) if penn else ccgbank.load(lines, name)
        wanted = [constituency.find, finders.in_tree] if penn else [derivation.find, finders.in_derivation]
        while batch := list(islice(trees, _TREES_AT_ONCE)):
            if not penn:
                parsing.tag(batch, reader)
            analyses = [
                (sentence, in_order(c for find in wanted[: 1 + self.relative] for c in find(sentence, tree, lemmatize)))
                for sentence, tree in batch
            ]
            supertags.add(analyses, reader)
            for (sentence, clauses), (_, tree) in zip(analyses, batch, strict=True):
                for clause in clauses if penn else []:
                    clause.disfluencies, clause.columns = (
                        speech.counted(tree.disfluencies, sentence, clause),
                        {**sentence.metadata},
                    )
                if penn:
                    sentence.comments.clear()
                yield sentence, clauses

    def _in_draft(self, source: str, name: str, kind: str) -> Iterator[Analysis]:
        found = latex.loads(source, name) if kind == "LaTeX" else markdown.loads(source, plain=kind == "text")
        texts = passages(io.StringIO(source, newline=""), name) if kind == "text" else _paragraphs(found, name)
        line, counted = 1, 0
        for sentence, clauses in self._shared(_in_passages, texts):
            line, counted = line + len(LINE_END.findall(source, counted, sentence.start)), sentence.start
            sentence.line, sentence.text = line, source[sentence.start : sentence.start + len(sentence.text)]
            for clause in clauses:
                clause.draft = found
            yield sentence, clauses


def _in_passages(texts: Iterable[Passage], reader: Reader, wanted: Wanted) -> Iterator[Analysis]:
    return of_read(reader.read_passages(texts), reader, wanted)


def _in_turns(document: str, turns: Iterable[Turn], reader: Reader, wanted: Wanted) -> Iterator[Analysis]:
    return speech.of_turns(turns, document, reader, wanted)


def _in_shards(paths: Iterable[StrPath], reader: Reader, wanted: Wanted) -> Iterator[Analysis]:
    from rolecast.corpus import store  # Arrow is slow to import

    return of_read(store.sentences_in(paths), reader, wanted)


def _paragraphs(found: Draft, name: str) -> Iterator[Passage]:
    """A line break within a paragraph is a space."""
    for start, end in found.paragraphs:
        for passage in passages([re.sub(r"\s", " ", found.text(start, end))], name):
            yield replace(passage, document=name, start=start + passage.start)


def load(
    path: StrPath, model: StrPath | None = None, encoding: str = "utf-8", on_error: api.OnError = None
) -> Iterator[Analysis]:
    """The sentences of a file, a corpus or a folder, with their events and their complement clauses."""
    return Search(model, encoding, on_error, with_events=True).in_path(path)


def loads(text: str, model: StrPath | None = None, source: str = "text") -> Iterator[Analysis]:
    """The same for plain prose."""
    return Search(model, with_events=True).in_lines(io.StringIO(text, newline=""), source, "text")
