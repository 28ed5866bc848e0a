"""`surprisal`: a row for each word, region or target of the user's table."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any

import pandas as pd

from rolecast import models
from rolecast.core.errors import InputError
from rolecast.core.progress import counted
from rolecast.events import columns
from rolecast.events.columns import context_column
from rolecast.formats import tables
from rolecast.formats.files import StrPath
from rolecast.predictors import sentence_table
from rolecast.predictors.plot import RegionPlot
from rolecast.predictors.scorer import Predictors, Scorer
from rolecast.predictors.spans import Span, by_region, occurrences
from rolecast.predictors.word_table import WordTable

Table = pd.DataFrame | StrPath | Sequence[str]

ROWS_AT_ONCE = 10_000
_TYPES: dict[str, Any] = {"word": object, "word_index": "Int64", "region": "Int64", "length": "Int64"}


def surprisal(
    table: Table,
    *,
    lm: StrPath | None = None,
    column: str | None = None,
    context: str | None = None,
    by: str | Sequence[str] = (),
    position: str | None = None,
    regions: bool = False,
    target: str | None = None,
    space_correction: bool = True,
    model: StrPath | None = None,
    signature: bool = False,
) -> pd.DataFrame:
    """Give each word of your items the predictors that a model of reading times needs.

    Args:
        table: A DataFrame, a table's path, or a list of sentences. A table has a `sentence` column, in which `|` may
            mark regions; or a `word` column, if you give `by`.
        lm: A causal model's name on Hugging Face, such as "openai-community/gpt2", or its folder. It needs the `lm`
            extra. By default the built-in trigram is used.
        column: The column of sentences or words, if it has another name.
        context: The column of text that was read before each sentence, if it isn't named `context`; or "none".
        by: For a table with a word in each row: the column or columns that name the row's text.
        position: For such a table: the column of each word's place in its text, or "none" for the order of the rows.
            Usual names, such as `word_number` and `zone`, are found without it.
        regions: Whether to give a row per region, not per word.
        target: A column that holds each item's critical word or phrase. Only that gets a row.
        space_correction: Whether a causal model's cost of a space goes to the word before the space.
        model: A folder of your own models.
        signature: Whether to add a column with the version, the models and the settings.

    Returns:
        A row per word: your columns; `word`; `word_index`, from 0; `region`, from 1; `surprisal` and `event_surprisal`,
        in bits; `frequency`, on the Zipf scale; and `length`, in characters. No score depends on a later word.

    Example:
        >>> import rolecast
        >>> words = rolecast.surprisal(["She drank | the tea.", "She drank | the fence."])
        >>> words[["word", "word_index", "region", "length"]].values[3].tolist()
        ['tea.', 3, 2, 4]
        >>> bool(words["event_surprisal"][3] < words["event_surprisal"][7])
        True
    """
    names = column_names(by)
    request = Request(lm, column, context, names, position, regions, target, space_correction, model, signature)
    return pd.concat(request.parts(request.frame(table)), ignore_index=True)


def column_names(names: str | Sequence[str]) -> list[str]:
    """Each of `names` may list several columns, with commas."""
    listed = ",".join([names] if isinstance(names, str) else names)
    return [name.strip() for name in listed.split(",") if name.strip()]


@dataclass(frozen=True)
class Request:
    """The arguments of `surprisal`."""

    lm: StrPath | None = None
    column: str | None = None
    context: str | None = None
    by: Sequence[str] = ()
    position: str | None = None
    regions: bool = False
    target: str | None = None
    space_correction: bool = True
    model: StrPath | None = None
    signature: bool = False

    def __post_init__(self) -> None:
        if self.regions and self.target:
            raise InputError("--regions and --target each choose the rows; give one of them")
        if self.by and self.context:
            raise InputError("--context is for a table of sentences; with --by, a word's context is its text")
        if self.position and not self.by:
            raise InputError("--position is for a table with a word in each row, which also needs --by")

    def frame(self, table: Table, encoding: str = "utf-8") -> pd.DataFrame:
        if isinstance(table, pd.DataFrame):
            return table
        if isinstance(table, str | os.PathLike):
            return tables.load(table, encoding, [name for name in (self.column, self.target, *self.by) if name])
        return pd.DataFrame({"sentence": list(table)})

    def parts(self, frame: pd.DataFrame, plot: RegionPlot | None = None) -> Iterator[pd.DataFrame]:
        """The result, some rows at a time, so that a long one is never in memory whole. There is at least one part."""
        if self.by:
            kept, spans, present = self._of_words(frame)
        else:
            kept, spans, present = frame, self._chosen(frame, self._sentences(frame)), set()
        scorer, remaining = Scorer(self.lm, self.model, self.space_correction), counted(spans, "rows begun")
        signature = self._signature(frame) if self.signature else None
        part = list(islice(remaining, ROWS_AT_ONCE))
        while True:
            values: dict[str, Any] = {
                name: [getattr(s, name) for s in part] for name in ("word", "word_index", "region")
            }
            scores = scorer.score(part)
            values |= {name: [row[n] for row in scores] for n, name in enumerate(Predictors._fields)}
            if plot:
                plot.add(part, {name: values[name] for name in ("surprisal", "event_surprisal")})
            added = {n: pd.Series(v, dtype=_TYPES.get(n, float)) for n, v in values.items() if n not in present}
            if signature:
                added["signature"] = pd.Series([signature] * len(part), dtype=object)
            yield columns.extended(kept.iloc[[span.row for span in part]], added)
            if not (part := list(islice(remaining, ROWS_AT_ONCE))):
                return

    def _sentences(self, frame: pd.DataFrame) -> Iterator[list[Span]]:
        words = tables.find_column(frame, "word")
        if words is not None and self.column is None and self.target is None:
            sentences = tables.find_column(frame, "sentence")
            if sentences is None or _repeats_sentence_for_its_words(frame, sentences, words):
                cause = "this table has a word in each row; name the column that tells its texts apart, as in --by item"
                raise InputError(cause, tables.source_of(frame))
        context = context_column(frame, self.context)
        if context is not None:
            logging.getLogger(__name__).info("each sentence is read after the column %r", context)
        return sentence_table.texts_of(frame, self.column, context)

    def _of_words(self, frame: pd.DataFrame) -> tuple[pd.DataFrame, Iterable[Span], set[str]]:
        """The columns to keep, the spans in the order of the table, and which of our columns the table has already."""
        table = WordTable(frame, self.column, self.by, self.position)
        texts = list(table.texts())
        spans = sorted(self._chosen(frame, texts), key=lambda span: span.row)
        present = {"region"} if table.region is not None else set()
        if self.regions:
            if table.region is None:
                raise InputError("--regions needs a column named region in a table of words", table.source)
            return _without_columns_of_single_words(frame, table.column, texts), spans, present
        if self.target is None and table.column == tables.find_column(frame, "word"):
            present.add("word")
        if table.position is not None and table.position == tables.find_column(frame, "word_index"):
            present.add("word_index")
        return frame, spans, present

    def _chosen(self, frame: pd.DataFrame, texts: Iterable[list[Span]]) -> Iterator[Span]:
        """Each text's words, regions or target. Warns at the end of any that can't be scored."""
        targets = columns.filled_cells(frame, tables.require_column(frame, self.target)) if self.target else None
        unscored: dict[str, list[int]] = {}
        for words in texts:
            row, cause, chosen = words[0].row, "", by_region(words) if self.regions else words
            if not words[0].text:
                cause = "no text"
            elif targets is not None:
                target = next(filter(None, (targets[word.row] for word in words)), "")
                chosen = occurrences(target, words) if target else []
                if len(chosen) > 1:
                    cause = "the target is in the text twice; make the right one a region of its own, as in a |cat| ran"
                elif not chosen:
                    cause = "the target is not one of the text's words" if target else "no target"
            if cause:
                unscored.setdefault(cause, []).append(row)
            yield from [Span(row)] if cause else chosen
        for cause, rows in unscored.items():
            columns.warn_unscored(frame, rows, cause)

    def _signature(self, frame: pd.DataFrame) -> str:
        from importlib.metadata import version  # slow to import

        context = None if self.by else context_column(frame, self.context)
        settings = {"wordfreq": version("wordfreq"), "context": context or "none"}
        if self.lm is None:
            return models.signature(("lm", "reader", "events"), self.model, **settings)
        settings |= {"causal": os.fspath(self.lm), "space_correction": "yes" if self.space_correction else "no"}
        return models.signature(("reader", "events"), self.model, **settings)


def _repeats_sentence_for_its_words(frame: pd.DataFrame, sentences: str, words: str) -> bool:
    """Whether `sentence` numbers the texts, or stands whole beside each of its words."""
    texts, first_words = columns.cells(frame, sentences), columns.cells(frame, words)[:3]
    if texts and all(text.isdigit() for text in texts):
        return True
    return len(texts) >= 3 and len(set(texts[:3])) == 1 and texts[0].split()[:3] == first_words


def _without_columns_of_single_words(frame: pd.DataFrame, words: str, texts: list[list[Span]]) -> pd.DataFrame:
    """A region has no one value for a column that differs between its words, such as their reading times."""
    pairs = [(a.row, b.row) for text in texts for a, b in pairwise(text) if a.region == b.region]
    earlier, later = (frame.iloc[[pair[side] for pair in pairs]].astype(str).fillna("").to_numpy() for side in (0, 1))
    kept: pd.DataFrame = frame.loc[:, (earlier == later).all(axis=0) & (frame.columns != words)]
    return kept
