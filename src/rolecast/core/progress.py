"""Saying how far a long job has come. The command line shows these messages on standard error."""

import logging
from collections.abc import Callable, Iterable, Iterator
from time import monotonic
from typing import TypeVar

SECONDS_BETWEEN_MESSAGES = 3.0  # so a job that is done sooner says nothing

Step = TypeVar("Step")

log = logging.getLogger(__name__)


def counted(
    steps: Iterable[Step], done: str, total: int | None = None, size: Callable[[Step], int] = lambda _: 1
) -> Iterator[Step]:
    """The same steps, with a message now and then, such as "1,200 of 5,000 rows scored" if `done` is "rows scored"."""
    count, last_message = 0, monotonic()
    for step in steps:
        yield step
        count += size(step)
        if monotonic() - last_message >= SECONDS_BETWEEN_MESSAGES:
            log.info("%s %s", f"{count:,}" if total is None else f"{count:,} of {total:,}", done)
            last_message = monotonic()
