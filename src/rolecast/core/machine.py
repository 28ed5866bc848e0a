"""What this machine lets rolecast use."""

import os

GC_THRESHOLD = 100_000  # tokens hold no cycles, and searching them for some takes a tenth of reading time


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
