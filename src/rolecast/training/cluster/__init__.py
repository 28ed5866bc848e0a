"""Reading and training on a Ray cluster. Ray does the scheduling; the work is the same code as on one machine."""

import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import ray

from rolecast.core.errors import RolecastError

SHARED = "use a folder that every node has at the same path, or a URI such as s3://bucket/folder"


@contextmanager
def connected(address: str) -> Iterator[None]:
    """Join a running cluster, as its driver."""
    try:
        if address != "auto":
            place = urlsplit(f"//{address}")
            if not place.hostname or not place.port:
                raise ValueError("give HOST:PORT, or auto")
            socket.create_connection((place.hostname, place.port), 10).close()  # Ray would try for minutes
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (OSError, ValueError) as error:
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
