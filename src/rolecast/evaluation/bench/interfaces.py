"""The sides that time a feature as a user calls it: as a command or a function, on one item or on many."""

import logging
import os
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from rolecast.evaluation.bench.features import Feature, Sample
from rolecast.evaluation.bench.measure import ONE_THREAD, MissingError, Round, rate, seconds, use_cores
from rolecast.evaluation.bench.reading import Main, run_command

_PROGRAM = [sys.executable, "-c", "from rolecast.cli import main; main()"]


def _quietly_on_one_core() -> None:
    use_cores(1)
    logging.disable(logging.INFO)
    warnings.simplefilter("ignore")  # of rare words


def _children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system if os.name == "posix" else times.elapsed


def start(feature: Feature, sentences: Sequence[str]) -> Round:
    """Processor seconds from starting the command, on one item, to its end."""

    def once(n: int) -> float:
        with tempfile.TemporaryDirectory() as folder:
            words = _PROGRAM + feature.arguments(feature.input(Sample(1, n, sentences)), Path(folder))
            return seconds(lambda: subprocess.run(words, capture_output=True, check=True), _children_seconds)

    return once


def _keep_to(cores: int) -> None:
    """For the commands that this process starts too."""
    if not hasattr(os, "sched_setaffinity"):
        raise MissingError("this system can't keep a command to some of its cores")
    if len(allowed := sorted(os.sched_getaffinity(0))) < cores:
        raise MissingError(f"there are fewer than {cores} cores")
    os.sched_setaffinity(0, allowed[:cores])


def on_cores(feature: Feature, count: int, sentences: Sequence[str], cores: int) -> Round:
    """Items a second by the clock on the wall, from starting the command to its end."""
    _keep_to(cores)
    as_users_have_it = {name: value for name, value in os.environ.items() if name not in ONE_THREAD}

    def items_a_second(n: int) -> float:
        with tempfile.TemporaryDirectory() as folder:
            words = _PROGRAM + feature.arguments(feature.input(Sample(count if n else 1, 0, sentences)), Path(folder))
            command = partial(subprocess.run, words, capture_output=True, check=True, env=as_users_have_it)
            return rate(count, command, time.perf_counter)

    return items_a_second


def on_file(command: str, text: Path, words: int) -> Round:
    """Words a processor second, on one core. The command has a process of its own, so all the memory is its own."""
    _keep_to(1)

    def words_a_second(n: int) -> float:
        with tempfile.TemporaryDirectory() as folder:
            arguments = [*_PROGRAM, *command.split(), str(text), "-o", str(Path(folder) / "out.tsv")]
            run = partial(subprocess.run, arguments, capture_output=True, check=True)
            return rate(words, run, _children_seconds) if n else 0

    return words_a_second


def loop(feature: Feature, calls: int, sentences: Sequence[str]) -> Round:
    """Milliseconds for a call on one item, each new."""
    _quietly_on_one_core()

    def milliseconds(n: int) -> float:
        inputs = [feature.input(Sample(1, n * calls + call, sentences)) for call in range(calls)]
        return 1000 * seconds(lambda: list(map(feature.call, inputs))) / calls

    return milliseconds


def large(feature: Feature, count: int, sentences: Sequence[str], main: Main | None) -> Round:
    """Items a second through the function; or, given the command line, from file to file."""
    _quietly_on_one_core()

    def items_a_second(n: int) -> float:
        given = feature.input(Sample(count, n, sentences))
        items = count if isinstance(given, str) else len(given)
        if main is None:
            return rate(items, lambda: feature.call(given))
        with tempfile.TemporaryDirectory() as folder:
            words = feature.arguments(given, Path(folder))
            return rate(items, lambda: run_command(main, words))

    return items_a_second
