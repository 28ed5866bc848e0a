"""`train events --ray`: the steps of a run, shared among the workers of Ray Train."""

import copy
import logging
import threading
from logging.handlers import QueueHandler
from typing import Any

import numpy as np
import ray
from ray.train import FailureConfig, RunConfig, ScalingConfig, TrainingFailedError, get_context
from ray.train.torch import TorchTrainer
from ray.util.queue import Queue
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from rolecast.core.errors import InputError, RolecastError
from rolecast.formats import storage
from rolecast.formats.mirror import mirrored
from rolecast.training import checkpoint
from rolecast.training.cluster import SHARED, stopped
from rolecast.training.events.data import TRAIN_EVENTS, mapped
from rolecast.training.events.sampling import Samples
from rolecast.training.events.train import Share, Trainer

RESTARTS = 3  # of all the workers, from the last checkpoint, when one is lost


def scaling(workers: int | None) -> ScalingConfig:
    """By default a worker for each GPU, or else for each node. They divide the cores among them."""
    nodes = ray.nodes()  # type: ignore[no-untyped-call]
    cores = [int(node["Resources"].get("CPU", 0)) for node in nodes if node["Alive"]]
    gpus = int(ray.cluster_resources().get("GPU", 0))
    workers, room = workers or gpus or sum(map(bool, cores)) or 1, gpus or sum(cores)
    if workers > room:
        raise InputError(f"the cluster has {room} {'GPUs' if gpus else 'cores'}, too few for {workers} workers")
    if gpus:
        return ScalingConfig(num_workers=workers, use_gpu=True)
    each = max(n for n in range(1, max(cores) + 1) if sum(of_node // n for of_node in cores) >= workers)
    return ScalingConfig(num_workers=workers, resources_per_worker={"CPU": each}, placement_strategy="SPREAD")


def _work(job: dict[str, Any]) -> None:
    network, sampler, settings, lessons, dev = ray.get(job["parts"])
    if storage.size(storage.child(job["work"], TRAIN_EVENTS)) is None:
        raise InputError(f"a worker can't see the work folder; {SHARED}", storage.shown(job["work"]))
    log = logging.getLogger("rolecast")
    log.setLevel(logging.INFO)
    log.addHandler(QueueHandler(job["progress"]))
    with mirrored(job["work"], TRAIN_EVENTS) as work:
        sampler.events = mapped(work.local / TRAIN_EVENTS, settings)
        trainer = Trainer(network, sampler, settings, lessons)
        trainer.share = Share(get_context().get_world_rank(), get_context().get_world_size())
        trainer.run(dev, job["saved"], job["until"])


def _relay(progress: Any) -> None:
    while record := progress.get():
        logging.getLogger(record.name).handle(record)


def run(trainer: Trainer, dev: Samples, saved: str, until: int, work: str, scaling: ScalingConfig) -> None:
    """`Trainer.run` on every worker, which leaves the last checkpoint at `saved`."""
    checkpoint.load(saved, trainer.identity)  # refuses another run's before any worker starts
    sampler = copy.copy(trainer.sampler)
    sampler.events = np.empty(0, np.int32)  # may exceed memory, so each worker maps the file itself
    parts = ray.put((copy.deepcopy(trainer.network).cpu(), sampler, trainer.settings, trainer.lessons, dev))
    here = NodeAffinitySchedulingStrategy(ray.get_runtime_context().get_node_id(), soft=False)
    progress = Queue(actor_options={"num_cpus": 0, "scheduling_strategy": here})  # must outlive any other node
    relay = threading.Thread(target=_relay, args=[progress], daemon=True)
    relay.start()
    system, folder = storage.locate(work)
    try:
        TorchTrainer(
            _work,
            train_loop_config={"parts": parts, "saved": saved, "until": until, "work": work, "progress": progress},
            scaling_config=scaling,
            run_config=RunConfig("ray", folder, system, failure_config=FailureConfig(max_failures=RESTARTS)),
        ).fit()
    except TrainingFailedError as error:
        failures = [*getattr(error, "worker_failures", {}).values(), error]
        causes = [failure for failure in failures if isinstance(failure, RolecastError | OSError)]  # the rest follow
        raise stopped((causes or failures)[0], "the last checkpoint is kept") from None
    except SystemExit:  # Ray Train answers Ctrl-C with the status of success
        raise KeyboardInterrupt from None
    finally:
        progress.put(None)
        relay.join()
