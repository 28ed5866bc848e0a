"""`corpus build --ray`: a Ray task for each shard."""

import gc
from collections.abc import Iterable, Iterator
from typing import Any

import ray

from rolecast import models
from rolecast.core.errors import InputError, ModelError
from rolecast.corpus import store
from rolecast.corpus.workers import GC_THRESHOLD, Job, read_shard
from rolecast.formats import storage
from rolecast.formats.files import StrPath
from rolecast.reader.reader import PART
from rolecast.training.cluster import SHARED, stopped


def _read(job: Job, model: str | None) -> int:
    folder = job.folder
    gc.set_threshold(GC_THRESHOLD)
    if storage.size(storage.child(folder, store.MANIFEST)) is None:
        raise InputError(f"a worker can't see the corpus; {SHARED}", storage.shown(folder))
    manifest, rules = store.manifest(folder), models.rules_digest(*store.READING_PACKAGES)
    if manifest["reader"] != models.digest(PART, model) or manifest.get("rules", rules) != rules:
        raise ModelError("a worker has another reader; install the same rolecast and models on every node")
    return read_shard(job, model)


def run(jobs: Iterable[Job], model: StrPath | None, workers: int | None) -> Iterator[int]:
    """Each shard's tokens as it ends. Ray reads a shard again if its worker is lost."""
    task, running = ray.remote(_read), list[Any]()
    model = None if model is None else storage.absolute(model)

    def limit() -> int:
        """Two shards a core keep the cores busy, and ask an autoscaler for more."""
        return workers or max(2 * int(ray.cluster_resources().get("CPU", 0)), 1)

    try:
        for job in jobs:
            running.append(task.remote(job._replace(folder=storage.absolute(job.folder)), model))
            while len(running) >= limit():
                done, running = ray.wait(running)
                yield from ray.get(done)
        while running:
            done, running = ray.wait(running)
            yield from ray.get(done)
    except ray.exceptions.RayError as error:
        raise stopped(getattr(error, "cause", error), "finished shards are kept") from None
