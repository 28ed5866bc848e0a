"""What this machine lets rolecast use, and Python's use of it."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager

GC_THRESHOLD = 100_000  # tokens hold no cycles, and searching them for some takes a fifth of reading time


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """For a function that makes many objects. The caller's own setting comes back afterwards."""
    before = gc.get_threshold()[0]
    if not 0 < before < GC_THRESHOLD:  # as the caller wants it, or as another call has set it
        yield
        return
    gc.set_threshold(GC_THRESHOLD)
    try:
        yield
    finally:
        gc.set_threshold(before)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
