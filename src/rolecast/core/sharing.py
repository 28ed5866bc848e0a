"""Sharing a long job among the machine's cores, in batches. Results come in order, and are the same on any number.

Threads suit work that passes mostly outside Python, as in ONNX Runtime. All other work needs processes. Either way the
caller works too: it keeps the *helpers* supplied, and takes a batch itself whenever they have enough.
"""

import traceback
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Generic, TypeVar

from rolecast.core.machine import cores

if TYPE_CHECKING:
    from rolecast.core.helpers import Helpers

MOST_PROCESSES = 8  # by default. Each loads its own models, and more would wait for the one that writes the results
FEWEST_BATCHES = 6  # for which processes are started; a batch should take about half as long as starting one
_QUEUED = 2  # batches for each helper, so that it has another to go on with

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass
class _Processes:
    count: int  # with this one
    helpers: "Helpers | None" = None  # until a job is long enough


@dataclass
class _Outcome(Generic[Result]):
    """What a batch gave before it ended or failed. A helper process can't show its warnings itself."""

    results: list[Result]
    error: Exception | None = None
    warnings: tuple[Warning | str, ...] = ()


class PerProcess(Generic[Result]):
    """A `value` that is too large to send, such as a grammar. Each process builds its own, once."""

    def __init__(self, build: Callable[..., Result], *arguments: object) -> None:
        self.value, self._recipe = build(*arguments), (build, *arguments)

    def __reduce__(self) -> tuple[object, ...]:
        return _built, self._recipe


@cache
def _built(build: Callable[..., Result], *arguments: object) -> PerProcess[Result]:
    return PerProcess(build, *arguments)


_processes: ContextVar[_Processes | None] = ContextVar("processes", default=None)
_is_a_share: ContextVar[bool] = ContextVar("is_a_share", default=False)  # then the other cores are taken already


def in_batches(items: Iterable[Item], limit: int, size: Callable[[Item], int] = lambda _: 1) -> Iterator[list[Item]]:
    """Lists whose sizes just reach the limit. If the items end in an error, those before it still come."""
    batch: list[Item] = []
    total = 0
    try:
        for item in items:
            batch.append(item)
            total += size(item)
            if total >= limit:
                yield batch
                batch, total = [], 0
    except Exception:
        yield from [batch] if batch else []
        raise
    if batch:
        yield batch


def in_threads(work: Callable[[Item], Result], items: Iterable[Item], threads: int | None = None) -> Iterator[Result]:
    """`map(work, items)`, by default with a thread for each core."""
    helpers = 0 if _is_a_share.get() else (threads or cores()) - 1
    if not helpers:
        yield from map(work, items)
        return
    are_several, batches = _reach(2, in_batches(items, 1))
    if not are_several:
        yield from map(work, chain.from_iterable(batches))
        return
    with ThreadPoolExecutor(helpers) as pool:
        share = partial(_as_a_share, partial(map, work))
        yield from _shared(share, partial(pool.submit, share), batches, helpers, ahead=2)


@contextmanager
def processes(count: int | None = None) -> Iterator[None]:
    """Lets `in_processes` use this many processes; by default one for each core.

    The command line does so. Python functions don't unless asked, since a new process imports the user's script again.
    """
    token = _processes.set(allowed := _Processes(count or min(cores(), MOST_PROCESSES)))
    try:
        yield
    finally:
        _processes.reset(token)
        if allowed.helpers:
            allowed.helpers.stop()


def in_processes(
    work: Callable[[Iterable[Item]], Iterable[Result]],
    items: Iterable[Item],
    limit: int,
    size: Callable[[Item], int] = lambda _: 1,
) -> Iterator[Result]:
    """`work(items)`, done on each of `in_batches` where `processes` allows it. All that passes must be picklable."""
    allowed = _processes.get()
    if allowed is None or _is_a_share.get():
        yield from work(items)
        return
    helpers, batches = allowed.count - 1, in_batches(items, limit, size)
    is_long, batches = _reach(2 if allowed.helpers else FEWEST_BATCHES, batches) if helpers else (False, batches)
    if not is_long:  # the same batches, so that not even rounding depends on the cores
        yield from chain.from_iterable(map(work, batches))
        return
    from rolecast.core.helpers import Helpers  # slow to import

    allowed.helpers = pool = allowed.helpers or Helpers(helpers)
    here = partial(_as_a_share, work)
    yield from _shared(here, lambda batch: pool.submit(partial(_in_helper, work, batch)), batches, helpers, ahead=4)


def _reach(count: int, batches: Iterator[Item]) -> tuple[bool, Iterator[Item]]:
    """Whether there are this many batches, and all of them again. An error stays in its place."""
    opening = _outcome(partial(islice, batches), count)
    return len(opening.results) == count, chain(_results(opening), batches)


def _shared(
    here: Callable[[Item], _Outcome[Result]],
    submit: Callable[[Item], Future[_Outcome[Result]]],
    batches: Iterator[Item],
    helpers: int,
    ahead: int,
) -> Iterator[Result]:
    """At most `ahead` batches a worker are begun and not yet passed on, which bounds the memory."""
    from threadpoolctl import threadpool_limits

    coming: list[Item] = []  # the next two
    begun: deque[Future[_Outcome[Result]]] = deque()
    error = None
    with threadpool_limits(1, "blas"):  # NumPy's own threads would spin on the cores that the helpers need
        while True:
            taken = _outcome(partial(islice, batches), 2 - len(coming))
            coming += taken.results
            error = error or taken.error
            can_begin = coming and len(begun) < ahead * (helpers + 1)
            queued = _QUEUED if len(coming) > 1 else 1  # the caller would wait idly for a last batch in a queue
            if can_begin and sum(not batch.done() for batch in begun) < queued * helpers:
                begun.append(submit(coming.pop(0)))
            elif can_begin and not begun[0].done():
                begun.append(Future())
                begun[-1].set_result(here(coming.pop(0)))
            elif begun:
                yield from _results(begun.popleft().result())
            else:
                break
    if error:
        raise error


def _outcome(work: Callable[[Item], Iterable[Result]], batch: Item) -> _Outcome[Result]:
    results: list[Result] = []
    try:
        results.extend(work(batch))
    except Exception as error:
        return _Outcome(results, error)
    return _Outcome(results)


def _results(outcome: _Outcome[Result]) -> Iterator[Result]:
    for warning in outcome.warnings:
        warnings.warn(warning, stacklevel=1)
    outcome.results.reverse()
    while outcome.results:  # so that none is kept once it is passed on
        yield outcome.results.pop()
    if outcome.error:
        raise outcome.error


def _as_a_share(work: Callable[[Item], Iterable[Result]], batch: Item) -> _Outcome[Result]:
    token = _is_a_share.set(True)
    try:
        return _outcome(work, batch)
    finally:
        _is_a_share.reset(token)


def _in_helper(work: Callable[[Item], Iterable[Result]], batch: Item) -> _Outcome[Result]:
    with warnings.catch_warnings(record=True) as caught:
        outcome = _as_a_share(work, batch)
    if outcome.error:  # its traceback stays behind
        outcome.error.add_note("".join(traceback.format_tb(outcome.error.__traceback__)))
    outcome.warnings = tuple(warning.message for warning in caught)
    return outcome
