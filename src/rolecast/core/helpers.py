"""Processes that help this one with a long job.

Not ProcessPoolExecutor: its processes share one pipe, and it waits for ever if one is stopped while writing to it.
"""

import gc
import pickle
import signal
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from rolecast.core.errors import RolecastError
from rolecast.core.machine import GC_THRESHOLD

Result = TypeVar("Result")


class _Helper:
    """It answers in the order in which it is asked. A thread for each direction keeps the asker from waiting."""

    def __init__(self) -> None:
        context = get_context("spawn")
        self._pipe, their_end = context.Pipe()
        self._process = context.Process(target=_serve, args=[their_end], daemon=True)
        self._process.start()
        their_end.close()  # so that the pipe ends when the process does
        self._sender, self._receiver = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self.asked = self.answered = 0

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        self._sender.submit(self._pipe.send_bytes, pickle.dumps(task))
        self.asked += 1
        return self._receiver.submit(self._answer)

    def _answer(self) -> Any:
        try:
            return self._pipe.recv()
        except (EOFError, OSError):
            raise RolecastError("a worker was stopped, perhaps for lack of memory; run the command again") from None
        finally:
            self.answered += 1

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._sender.shutdown()
        self._receiver.shutdown()
        self._pipe.close()


class Helpers:
    """Up to `most` processes, each started when the others are busy. A task must write no file, and raise nothing."""

    def __init__(self, most: int) -> None:
        self._most, self._started = most, list[_Helper]()

    def submit(self, task: Callable[[], Result]) -> Future[Result]:
        if len(self._started) < self._most and all(helper.asked > helper.answered for helper in self._started):
            self._started.append(_Helper())
        return min(self._started, key=lambda helper: helper.asked - helper.answered).submit(task)

    def stop(self) -> None:
        """At once, whatever they are doing."""
        for helper in self._started:
            helper.stop()


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the process that started this one stops it
    gc.set_threshold(GC_THRESHOLD)
    import numpy  # noqa: F401  (only a library that is loaded can be limited)

    with threadpool_limits(1, "blas"), suppress(EOFError, ConnectionError):  # if that process is gone
        while True:
            pipe.send(pipe.recv()())
