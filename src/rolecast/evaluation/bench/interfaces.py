"""The sides that time what a user waits for: a command on a tiny input, and one call in a Python loop."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from rolecast.evaluation.bench import events
from rolecast.evaluation.bench.measure import Round, seconds, without_torch

_TEXT = "The baker said she sliced the bread with a knife.\n"
_TABLE = "agent,verb,role,filler\nbaker,slice,patient,bread\n"
_EVENT = "agent,verb,patient\nbaker,slice,bread\n"
_SENTENCES = "sentence\n" + "".join(f"The baker sliced {n} loaves.\n" for n in range(2, 12))
TINY_INPUTS = {  # a file's name and content for each command
    "read": ("a.txt", _TEXT),
    "that": ("a.txt", _TEXT),
    "form": ("a.txt", _TEXT),
    "fit": ("a.csv", _TABLE),
    "say": ("a.csv", _EVENT),
    "rate": ("a.csv", _SENTENCES),
    "surprisal": ("a.csv", _SENTENCES),
}
LOOPED = ("read", "that", "fit", "predict")


def _children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system if os.name == "posix" else times.elapsed


def start(command: str) -> Round:
    """Processor seconds from starting the command to its end."""
    name, content = TINY_INPUTS[command]

    def once(_: int) -> float:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder) / name).write_text(content, "utf-8")
            words = [sys.executable, "-c", "from rolecast.cli import main; main()", command, str(path)]
            return seconds(lambda: subprocess.run(words, capture_output=True, check=True), _children_seconds)

    return once


def loop(function: str, calls: int) -> Round:
    """Milliseconds for a call on one item, each new."""
    without_torch()
    import rolecast

    def milliseconds(n: int) -> float:
        table = events.items(calls, n)
        rows = [table.iloc[[row]] for row in range(calls)]
        agents, verbs = list(table["agent"]), list(table["verb"])
        texts = [f"She said the {row.agent} would {row.verb} the {row.filler}." for row in table.itertuples()]
        work: dict[str, Callable[[int], object]] = {
            "read": lambda row: rolecast.read(texts[row]),
            "that": lambda row: rolecast.that(texts[row]),
            "fit": lambda row: rolecast.fit(rows[row]),
            "predict": lambda row: rolecast.predict(verb=verbs[row], agent=agents[row], role="patient"),
        }
        return 1000 * seconds(lambda: list(map(work[function], range(calls)))) / calls

    return milliseconds
