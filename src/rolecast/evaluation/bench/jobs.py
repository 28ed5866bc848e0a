"""The comparisons, and their table."""

import logging
import re
import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import cycle, islice, pairwise
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from rolecast.ccg import testbed
from rolecast.ccg.grammar import Grammar
from rolecast.core.errors import InputError
from rolecast.evaluation.bench import events, interfaces, page, reading, saying, surprisal
from rolecast.evaluation.bench.features import CORPUS_BUILD, FEATURES
from rolecast.evaluation.bench.measure import MissingError, Result, Side, measure
from rolecast.formats.files import read_lines

COLUMNS = ("job", "system", "unit", "median", "low", "high", "ratio", "target", "peak_mb")
WORDS, FIT_ROWS, STEPS, SENTENCES = 10_000, 100_000, 10, 500  # a round's work, at size 1
STIMULI, RUNNING_WORDS = 25, 1500  # the same for GPT-2: items of four sentences, and one text
CALLS, GROWTH = 100, 10
FULL_CACHES = 300_000  # words, by which reading has filled its caches, and `corpus build` a shard
_SENTENCE_WORDS = 30
_WARM_UP = 0.2  # of a round
_LONGER = 3  # rounds against spaCy are longer, so that each has several of either side's batches

log = logging.getLogger(__name__)


class Pair(NamedTuple):
    """The first side is compared with the second, if there is one. `target` is for the ratio, or else the figure."""

    unit: str
    target: str
    sides: dict[str, Side]
    once: bool = False  # whether each side has a single round, since that is long


@dataclass
class Inputs:
    main: reading.Main
    create_app: page.CreateApp
    path: Path | None
    grammars: Sequence[Path]
    rounds: int
    size: float
    scratch: Path

    def scaled(self, amount: int) -> int:
        return max(round(amount * self.size), 1)

    def _lines(self, words: int) -> Iterator[str]:
        """Without a file, a text of this many words is made of the event model's words."""
        return read_lines(self.path) if self.path else _generated(words)

    def file_of(self, words: int) -> Path:
        """A file with the text's lines, up to so many words. A text that is too short is repeated."""
        with (path := self.scratch / f"{words}.txt").open("w", encoding="utf-8", newline="") as stream:
            for line in cycle(self._lines(sum(len(part.split()) for part in self.parts))):
                stream.write(line)
                if (words := words - len(line.split())) <= 0:
                    break
        return path

    @cached_property
    def parts(self) -> list[str]:
        """A short text to warm up on, then texts of a round's words each; of fewer, if the file is short."""
        count, words = max(GROWTH, _LONGER * self.rounds), self.scaled(WORDS)
        # Each word goes with the spaces after it, so that a part keeps its lines.
        every = (run for line in self._lines((count + 1) * words) for run in re.findall(r"\S+\s*", line))
        runs = list(islice(every, round((count + _WARM_UP) * words)))
        if len(runs) < (count + _WARM_UP) / _WARM_UP:
            raise InputError(f"too short to cut into {count + 1} parts", self.path)
        cuts = [0, *(int(len(runs) * (n + _WARM_UP) / (count + _WARM_UP)) for n in range(count + 1))]
        return ["".join(runs[first:stop]) for first, stop in pairwise(cuts)]

    @property
    def texts(self) -> list[str]:
        return self.parts[: self.rounds + 1]

    @cached_property
    def sentences(self) -> list[str]:
        """The text's sentences, roughly; a long one is cut short."""
        pieces = re.split(r"(?<=[a-z][.?!])\s+|\n", "".join(self.parts))
        return [" ".join(piece.split()[:_SENTENCE_WORDS]) for piece in pieces if piece.strip()]


def _generated(words: int) -> Iterator[str]:
    rows = [f"the {r.agent} will {r.verb} a {r.filler}" for r in events.items(words // 6 + 900, 0).itertuples()]
    return (f"When {a}, she says that {b} and {c}.\n" for a, b, c in zip(*(rows[n::3] for n in range(3)), strict=False))


def _read(given: Inputs) -> Iterator[Pair]:
    warm_up, *parts = given.parts
    texts = [warm_up, *("".join(parts[_LONGER * n :][:_LONGER]) for n in range(given.rounds))]
    spacy = {"spaCy en_core_web_sm, tagger and parser": partial(reading.spacy_parser, texts)}
    sides: dict[str, Side] = {
        "read, to TSV": partial(reading.command, given.main, "read", texts, 0),
        "rolecast.read": partial(reading.function, texts),
        "corpus build": partial(reading.command, given.main, "corpus build", texts, len(texts[1])),
        "the spaCy component": partial(reading.component, texts),
    }
    for name, side in sides.items():
        yield Pair("words/s", "≥ 2.5", {name: side, **spacy})


def _network(given: Inputs) -> Iterator[Pair]:
    yield Pair("% of time", "", {"rolecast": partial(reading.network_share, given.texts)})


def _fit(given: Inputs) -> Iterator[Pair]:
    rows = given.scaled(FIT_ROWS)
    yield Pair("rows/s", "≥ 100", {"rolecast": partial(events.fit, rows), "GPT-2": partial(events.gpt2, rows)})


def _rate(given: Inputs) -> Iterator[Pair]:
    rows = given.scaled(FIT_ROWS)
    yield Pair("sentences/s", "≥ 1", {"rolecast": partial(events.rater, rows), "GPT-2": partial(events.gpt2, rows)})


def _surprisal(given: Inputs) -> Iterator[Pair]:
    stimuli = [surprisal.stimuli(given.scaled(STIMULI) if n else 1, n) for n in range(given.rounds + 1)]
    running = [
        [" ".join(text.split()[: given.scaled(RUNNING_WORDS) if n else 20])] for n, text in enumerate(given.texts)
    ]
    for name, target, rounds in (("stimuli", "≥ 2", stimuli), ("running text", "≥ 1", running)):
        ours, peer = partial(surprisal.predictors, rounds), partial(surprisal.minicons, rounds)
        yield Pair("words/s", target, {f"rolecast, {name}": ours, f"minicons, {name}": peer})


def _train(given: Inputs) -> Iterator[Pair]:
    ours, paper = partial(events.training, "corpus", given.scaled(STEPS)), partial(events.training, "paper", 1)
    yield Pair("samples/s", "≥ 10", {"rolecast": ours, "the paper's preset": paper})


def _that(given: Inputs) -> Iterator[Pair]:
    sides: dict[str, Side] = {n: partial(reading.command, given.main, n, given.texts, 0) for n in ("that", "read")}
    yield Pair("words/s", "≥ 0.7", sides)


def _say(given: Inputs) -> Iterator[Pair]:
    ours, peer = (partial(saying.say, given.scaled(SENTENCES), peer) for peer in (False, True))
    yield Pair("sentences/s", "≥ 1", {"rolecast": ours, "pyrealb": peer})


def _ccg(given: Inputs) -> Iterator[Pair]:
    example = saying.PACKAGE.parents[1] / "examples" / "grammar"
    grammars = list(given.grammars) or ([example] if example.is_dir() else [])
    yield Pair("items/s", "", {"rolecast": partial(saying.ccg_test, grammars)})


def _derive(given: Inputs) -> Iterator[Pair]:
    commands = ("ccg derive", "read")
    yield Pair("words/s", "≥ 0.5", {n: partial(reading.command, given.main, n, given.texts, 0) for n in commands})


def _extract(given: Inputs) -> Iterator[Pair]:
    yield Pair("words/s", "", {"ccg extract": partial(saying.ccg_extract, given.texts)})


def _query(given: Inputs) -> Iterator[Pair]:
    yield Pair("words/s", "", {"corpus query": partial(reading.query, "".join(given.parts), given.scratch)})


def _large_input(given: Inputs, name: str, main: reading.Main | None) -> dict[str, Side]:
    count = given.scaled(FEATURES[name].large)
    side = partial(interfaces.large, FEATURES[name], count, given.sentences, main)
    return {f"{name}, {'command' if main else 'function'} on {count:,}": side}


def _embed(given: Inputs) -> Iterator[Pair]:
    for main in (given.main, None):  # 1.5 times the time
        yield Pair("items/s", "≥ 0.67", _large_input(given, "embed", main) | _large_input(given, "similar", main))


def _large(given: Inputs) -> Iterator[Pair]:
    for name in (name for name, feature in FEATURES.items() if feature.large and name not in ("embed", "similar")):
        yield Pair("items/s", "", _large_input(given, name, given.main) | _large_input(given, name, None))


def _start(given: Inputs) -> Iterator[Pair]:
    return (Pair("s", "", {name: partial(interfaces.start, one, given.sentences)}) for name, one in FEATURES.items())


def _loop(given: Inputs) -> Iterator[Pair]:
    for name, feature in FEATURES.items():
        calls = given.scaled(min(CALLS, feature.large or CALLS))
        yield Pair("ms", "", {name: partial(interfaces.loop, feature, calls, given.sentences)})


def _page(given: Inputs) -> Iterator[Pair]:
    for name, route in page.ROUTES.items():
        for count in sorted({1, min(given.scaled(route.large), route.large) or 1}):
            side = partial(page.request, given.create_app, name, count, given.sentences, given.rounds)
            yield Pair("ms", "", {f"{name}, on {count:,}": side})


def _cores(given: Inputs) -> Iterator[Pair]:
    for name, feature in (FEATURES | {"corpus build": CORPUS_BUILD}).items():
        if feature.long:
            side = partial(interfaces.on_cores, feature, given.scaled(feature.long), given.sentences)
            sides: dict[str, Side] = {f"{name}, two cores": partial(side, 2), f"{name}, one core": partial(side, 1)}
            yield Pair("items/s", "≥ 1.7", sides, once=True)


def _scale(given: Inputs) -> Iterator[Pair]:
    sizes = [given.scaled(FULL_CACHES) * GROWTH, given.scaled(FULL_CACHES)]
    files = [given.file_of(words) for words in sizes]
    for name in ("read", "that", "corpus build"):
        sides: dict[str, Side] = {
            f"{name}, {words:,} words": partial(interfaces.on_file, name, file, words)
            for file, words in zip(files, sizes, strict=True)
        }
        yield Pair("words/s", "≥ 0.91", sides, once=True)  # 11 times the time


JOBS: dict[str, Callable[[Inputs], Iterator[Pair]]] = {
    "read": _read,
    "network": _network,
    "fit": _fit,
    "rate": _rate,
    "surprisal": _surprisal,
    "train": _train,
    "that": _that,
    "say": _say,
    "ccg": _ccg,
    "derive": _derive,
    "extract": _extract,
    "query": _query,
    "embed": _embed,
    "large": _large,
    "start": _start,
    "loop": _loop,
    "page": _page,
    "cores": _cores,
    "scale": _scale,
}


def _rounded(figure: float) -> float:
    """To three digits, and a whole number from 100 on."""
    rounded = float(f"{figure:.3g}")
    return int(rounded) if rounded >= 100 else rounded


def _rows(job: str, pair: Pair, rounds: int) -> list[dict[str, object]]:
    results: list[Result | None] = []
    for name, side in pair.sides.items():
        log.info("measuring %s: %s", job, name)
        try:
            results.append(measure(side, 1 if pair.once else rounds))
        except MissingError as cause:
            log.info("%s is missing: %s", name, cause)
            results.append(None)
    rows: list[dict[str, object]] = [{"job": job, "system": name, "unit": "missing"} for name in pair.sides]
    rows[0]["target"] = pair.target
    for row, result in zip(rows, results, strict=True):
        if result:
            median = statistics.median(result.figures)
            figures = {"median": median, "low": min(result.figures), "high": max(result.figures)}
            if len(results) > 1 and results[1]:
                figures["ratio"] = median / statistics.median(results[1].figures)
            row |= {name: _rounded(figure) for name, figure in figures.items()}
            row |= {"unit": pair.unit, "peak_mb": result.megabytes and round(result.megabytes)}
    return rows


def bench(
    main: reading.Main,
    create_app: page.CreateApp,
    text: Path | None,
    jobs: Sequence[str],
    rounds: int,
    size: float,
    grammars: Sequence[Path],
) -> pd.DataFrame:
    """`main` is the command line, through which whole commands are timed; `create_app` makes the page's server."""
    if unknown := set(jobs) - set(JOBS):
        raise InputError(f"unknown job {min(unknown)!r}; use {', '.join(JOBS)}")
    for folder in grammars:
        testbed.load(Grammar(folder))
    with tempfile.TemporaryDirectory() as scratch:
        given = Inputs(main, create_app, text, grammars, rounds, size, Path(scratch))
        # All inputs are made first, so that a bad one is refused before minutes are spent.
        pairs = [(job, pair) for job in dict.fromkeys(jobs or JOBS) for pair in JOBS[job](given)]
        rows = [row for job, pair in pairs for row in _rows(job, pair, rounds)]
    return pd.DataFrame([[row.get(name) for name in COLUMNS] for row in rows], columns=COLUMNS, dtype=object)
