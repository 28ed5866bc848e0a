"""Running one side of a comparison in a process of its own."""

import os
import re
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from rolecast.core.machine import cores

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")

Round = Callable[[int], float]  # does the work of round n, of which 0 is the warm-up, and gives its figure
Side = Callable[[], Round]  # loads what the rounds need


class MissingError(Exception):
    """A side can't run here, for the reason given."""


class Result(NamedTuple):
    figures: list[float]
    megabytes: float | None


def rate(units: float, work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    return units / seconds(work, clock)


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    began = clock()
    work()
    return max(clock() - began, 1e-9)


class _TorchIsMissing:
    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "torch":
            raise ModuleNotFoundError("torch is hidden", name=name)


def without_torch() -> None:
    """spaCy imports PyTorch where it is installed, which would count against the memory of whoever uses spaCy."""
    sys.meta_path.insert(0, _TorchIsMissing())  # None in sys.modules would do it too, but SciPy trips over that


def use_cores(count: int) -> None:
    """Keeps rolecast to this many threads."""
    without_torch()
    if cores() < count:
        raise MissingError(f"there are fewer than {count} cores")
    patch("os.sched_getaffinity", lambda _: range(count), create=True).start()  # which is what `cores` asks


def _peak_megabytes() -> float | None:
    """Of this process or its largest child."""
    if sys.platform == "win32":
        return None
    import resource

    itself, child = (resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    if sys.platform == "linux":  # where ru_maxrss starts at the parent's
        itself = int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text("utf-8"))[0])
    return max(itself, child) / (2**20 if sys.platform == "darwin" else 2**10)


def _run(side: Side, rounds: int) -> Result:
    try:
        work = side()
    except ModuleNotFoundError as error:
        raise MissingError(f"{error.name} is not installed") from None
    figures = [work(n) for n in range(rounds + 1)]
    return Result(figures[1:], _peak_megabytes())


def measure(side: Side, rounds: int) -> Result:
    with patch.dict(os.environ, ONE_THREAD), ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_run, side, rounds).result()
