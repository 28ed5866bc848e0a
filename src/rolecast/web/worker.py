"""A process that does long tasks. It can be stopped at any moment, and it never holds up the server's own Python."""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rolecast.core.errors import RolecastError
from rolecast.formats.files import StrPath
from rolecast.web import messages, schemas

Result = TypeVar("Result", bound=schemas.Answer)
Progress = Callable[[int, int], None]  # given the steps done, and the steps in all


@dataclass(frozen=True)
class Task(Generic[Result]):
    """A function of `rolecast.web.tasks`, and what to give it."""

    function: Callable[[Any, StrPath | None, Progress], Result]
    body: object
    model: StrPath | None

    def run(self, progress: Progress) -> Result:
        with messages.collected() as (warnings, notes):
            answer = self.function(self.body, self.model, progress)
        answer.warnings, answer.notes = warnings, notes
        return answer


class Worker:
    """The server's end. Tasks and answers are pickled, and pass only between the server and its own child."""

    def __init__(self) -> None:
        command = [sys.executable, "-P", "-c", "from rolecast.web.worker import serve; serve()"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def run(self, task: Task[Result], progress: Progress) -> Result:
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump(task, self.process.stdin)
            self.process.stdin.flush()
            while isinstance(message := pickle.load(self.process.stdout), tuple):
                progress(*message)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.close()
            raise RolecastError("the work stopped before its end; the server's terminal may say why") from None
        if isinstance(message, RolecastError):
            raise message
        answer: Result = message
        return answer

    def close(self) -> None:
        with suppress(OSError), self.process:  # which closes its pipes, and waits for it
            self.process.kill()


def serve() -> None:
    """The worker's end: answers each task on standard input, until the server closes that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C stops it with the server, and without a traceback
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that whatever a library prints isn't taken for an answer

    def send(message: object) -> None:
        pickle.dump(message, answers)
        answers.flush()

    with suppress(EOFError, BrokenPipeError):
        while True:
            task = pickle.load(sys.stdin.buffer)
            try:
                send(task.run(lambda done, total: send((done, total))))
            except RolecastError as error:
                send(error)
