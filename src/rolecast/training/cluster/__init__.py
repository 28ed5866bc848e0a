"""Reading and training on a Ray cluster. Ray does the scheduling; the work is the same code as on one machine."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import ray

from rolecast.core.errors import RolecastError

SHARED = "use a folder that every node has at the same path, or a URI such as s3://bucket/folder"


@contextmanager
def connected(address: str) -> Iterator[None]:
    """Join a running cluster, as its driver."""
    try:
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, ValueError) as error:
        raise RolecastError(f"can't join a Ray cluster at {address}: {error}") from None
    try:
        yield
    finally:
        ray.shutdown()


def stopped(error: BaseException, kept: str) -> BaseException:
    """What to raise for a worker's failure: rolecast's own errors as they are, and Ray's as one message."""
    if isinstance(error, RolecastError | OSError):
        return error
    cause = f"{type(error).__name__}: {error}".strip().splitlines()[0].rstrip(".")
    return RolecastError(f"the cluster's work stopped ({cause}); {kept}, so run the command again")
