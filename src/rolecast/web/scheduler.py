"""Where each request's work is done.

Short tasks take turns in one thread of the server, since the models' caches and Python's warnings are shared. Long ones
go to worker processes. A task whose client has gone is dropped if it is waiting, and stopped if a worker has it.
"""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from fastapi import Request

from rolecast.core.errors import InputError
from rolecast.web.worker import Result, Task, Worker

MAX_WORKERS = 2  # each has its own copy of the models


@dataclass
class Job:
    """How far a task has come."""

    started: bool = False
    done: int = 0
    total: int = 0  # 0 if the task doesn't count its steps
    abandoned: bool = False
    worker: Worker | None = None

    def advance(self, done: int, total: int) -> None:
        self.done, self.total = done, total


class Scheduler:
    def __init__(self) -> None:
        self.jobs: dict[str, Job] = {}  # by the names that their clients gave them
        self._short, self._long = ThreadPoolExecutor(1), ThreadPoolExecutor(MAX_WORKERS)
        self._idle: list[Worker] = []
        self._handover = threading.Lock()  # held while a worker joins or leaves a job

    async def run(self, task: Task[Result], request: Request, is_long: bool) -> Result:
        job, name = Job(), request.headers.get("x-job", "")
        executor, run = (self._long, self._in_a_worker) if is_long else (self._short, self._here)
        answer = asyncio.wrap_future(executor.submit(run, task, job))
        gone = asyncio.ensure_future(request.receive())  # after the body, the only message is that of leaving
        self.jobs[name] = job
        try:
            either: list[asyncio.Future[Any]] = [answer, gone]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not answer.done():
                raise InputError("the request was abandoned")
            return answer.result()
        finally:
            self.jobs.pop(name, None)
            gone.cancel()
            answer.cancel()
            with self._handover:
                job.abandoned = True
                if job.worker:
                    job.worker.process.kill()

    def close(self) -> None:
        self._short.shutdown()
        self._long.shutdown()
        for worker in self._idle:
            worker.close()

    def _here(self, task: Task[Result], job: Job) -> Result:
        job.started = True
        return task.run(job.advance)

    def _in_a_worker(self, task: Task[Result], job: Job) -> Result:
        with self._handover:
            if job.abandoned:
                raise InputError("the request was abandoned")
            self._idle = [worker for worker in self._idle if worker.process.poll() is None]
            job.worker = worker = self._idle.pop() if self._idle else Worker()
            job.started = True
        try:
            return worker.run(task, job.advance)
        finally:
            with self._handover:
                job.worker = None
                if job.abandoned:
                    worker.close()
                else:
                    self._idle.append(worker)
