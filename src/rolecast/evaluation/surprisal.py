"""How much `surprisal`'s predictors explain of reading times, and whether they notice reversed roles."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

from rolecast import statistics
from rolecast.core.errors import InputError
from rolecast.events import columns
from rolecast.formats import tables
from rolecast.lm.sentence_starts import sentences_of
from rolecast.predictors.api import Request
from rolecast.predictors.plot import RegionPlot
from rolecast.predictors.scorer import Predictors, Scorer
from rolecast.predictors.word_table import WordTable
from rolecast.statistics import Floats

COLUMNS = ("data", "predictor", "over", "n", "gain", "slope", "spillover_slope", "p", "accuracy", "ties")
TIME_HEADERS = ("ms", "rt", "reading_time", "reading time", "time")
MIN_SENTENCES = 10  # the test of significance takes sentences as its units
_BASELINE = ("length", "frequency")
_COMPARISONS = (("surprisal", ()), ("event_surprisal", ()), ("event_surprisal", ("surprisal",)))

Row = dict[str, object]


def reading_times(
    frame: pd.DataFrame, request: Request, time: str | None, spillover: int, plot: RegionPlot | None = None
) -> Iterator[Row]:
    """For a table with a word in each row: what each predictor adds to a regression of log reading times."""
    words = _words(frame, request, time, plot)
    lagged = {
        name: np.column_stack([words.groupby("text")[name].shift(lag) for lag in range(spillover + 1)]).astype(float)
        for name in Predictors._fields
    }
    usable = np.isfinite(np.column_stack([words["log_time"], *lagged.values()])).all(axis=1)
    log_times, sentences = (words[name].to_numpy()[usable] for name in ("log_time", "sentence"))
    needed = 2 * len(lagged) * (spillover + 1)
    if len(set(sentences)) < MIN_SENTENCES or len(log_times) < needed:
        found = (
            f"{len(log_times)} words in {len(set(sentences))} sentences have a time and {spillover} words before them"
        )
        raise InputError(f"{found}; at least {needed} in {MIN_SENTENCES} are needed", tables.source_of(frame))
    if np.ptp(log_times) == 0:
        raise InputError("all the reading times are the same", tables.source_of(frame))
    for predictor, others in _COMPARISONS:
        over = [*_BASELINE, *others]
        baseline = np.column_stack([np.ones(len(log_times)), *(lagged[name][usable] for name in over)])
        figures = gain(log_times, baseline, lagged[predictor][usable], sentences)
        names = {"data": Path(tables.source_of(frame)).stem, "predictor": predictor, "over": ", ".join(over)}
        yield {**names, "n": len(log_times), **figures}


def _words(frame: pd.DataFrame, request: Request, time: str | None, plot: RegionPlot | None) -> pd.DataFrame:
    """A row per word of each distinct text, in order, with its predictors and its readers' mean log time."""
    table = WordTable(frame, request.column, request.by, request.position)
    column = tables.require_column(frame, *([time] if time else TIME_HEADERS))
    times = tables.numbers(frame, column)
    if (negative := np.flatnonzero(times < 0)).size:
        cause = f"{column!r} is negative; give raw reading times, not residuals"
        raise InputError(cause, f"{table.source}, {columns.place(frame, int(negative[0]))}")
    log_times = pd.Series(np.log(np.where(times > 0, times, np.nan)))  # eye trackers give a skipped word 0
    if table.reader is not None:  # so that it doesn't matter whether quick or slow readers saw a word
        log_times += log_times.mean() - log_times.groupby(np.array(columns.cells(frame, table.reader))).transform(
            "mean"
        )
    spans = [span for span in chain.from_iterable(table.texts()) if span.text]
    scores = Scorer(request.lm, request.model, request.space_correction).score(spans)
    rows = pd.DataFrame(scores, columns=list(Predictors._fields), dtype=float)
    rows["log_time"] = log_times.to_numpy()[[span.row for span in spans]]
    sentence_numbers = {text: _sentence_numbers(text) for text in dict.fromkeys(span.text for span in spans)}
    text_numbers = {text: number for number, text in enumerate(sentence_numbers)}
    rows["text"], rows["first"] = [text_numbers[span.text] for span in spans], [span.first for span in spans]
    rows["sentence"] = [sentence_numbers[span.text][span.first] for span in spans]
    if plot:
        means = np.exp(rows.groupby(["text", "first"])["log_time"].transform("mean"))
        plot.add(spans, {column: means.tolist()} | {name: rows[name].tolist() for name in Predictors._fields[:2]})
    words = rows.groupby(["text", "first"], as_index=False).mean()
    return words.assign(sentence=words.groupby(["text", "sentence"]).ngroup())


def _sentence_numbers(text: str) -> list[int]:
    return [number for number, sentence in enumerate(sentences_of(text.split())) for _ in sentence]


def gain(log_times: Floats, baseline: Floats, added: Floats, sentences: statistics.Indices) -> dict[str, float]:
    """What the columns `added`, a predictor at the word and at those before it, add to a least-squares regression.

    Neighbouring words' errors are correlated, so a likelihood-ratio test would be too lenient. `p` is from a Wald test
    with errors clustered by sentence.
    """
    # Frisch-Waugh: with the baseline regressed out of both sides, slopes and errors are those of the full regression.
    both = np.column_stack([log_times, added])
    both = both - baseline @ np.linalg.lstsq(baseline, both)[0]
    unexplained, added = both[:, 0], both[:, 1:]
    slopes = np.linalg.lstsq(added, unexplained)[0]
    errors = unexplained - added @ slopes
    by_sentence = pd.DataFrame(added * errors[:, None]).groupby(sentences).sum().to_numpy()
    (words, tested), clusters = added.shape, len(by_sentence)
    inverse = np.linalg.pinv(added.T @ added)
    small_sample = clusters / (clusters - 1) * (words - 1) / (words - baseline.shape[1] - tested)
    covariance = small_sample * inverse @ by_sentence.T @ by_sentence @ inverse
    wald = float(slopes @ np.linalg.pinv(covariance) @ slopes)
    typical_time = math.exp(log_times.mean())
    return {
        "gain": round(words / 2 * math.log((unexplained @ unexplained) / (errors @ errors)), 2),
        "slope": float(slopes[0] * typical_time),
        "spillover_slope": float(slopes[1:].sum() * typical_time) if tested > 1 else math.nan,
        "p": float(stats.f.sf(wald / tested, tested, clusters - 1)),
    }


def published(data: Path, request: Request, spillover: int, plot: Path | None) -> Iterator[Row]:
    stories = tables.load(data / "sentences" / "natural_stories.tsv")
    drawn = RegionPlot(stories, None) if plot else None
    yield from reading_times(
        stories, replace(request, by=["story"], column=None, position=None), "ms", spillover, drawn
    )
    if drawn and plot:
        drawn.save(plot)
    yield from _reversals(tables.load(data / "sentences" / "chow.tsv"), request)


def _reversals(frame: pd.DataFrame, request: Request) -> Iterator[Row]:
    """Each sentence ends in its verb. Of a pair, the reversed one is that which people rated lower."""
    sentences: Sequence[str] = columns.cells(frame, tables.require_column(frame, "sentence"))
    items = pd.DataFrame({"sentence": sentences, "verb": [sentence.rpartition(" ")[2] for sentence in sentences]})
    on_verbs = Request(request.lm, target="verb", space_correction=request.space_correction, model=request.model)
    verbs = pd.concat(on_verbs.parts(items), ignore_index=True)
    verbs["pair"] = [item.rpartition("_")[0] for item in columns.cells(frame, tables.require_column(frame, "item"))]
    verbs["rating"] = tables.numbers(frame, tables.require_column(frame, "rating"))
    for predictor in Predictors._fields[:2]:
        pairs = verbs.sort_values("rating").groupby("pair")[predictor]
        rises = pairs.first() - pairs.last()
        right, ties = int((rises > 0).sum()), int((rises == 0).sum())
        figures = {"p": statistics.binomial(right, len(rises) - ties), "accuracy": right / len(rises), "ties": ties}
        yield {"data": "chow", "predictor": predictor, "n": len(rises), **figures}
