"""Worker processes, each with one batch at a time, so that a death names the batch behind it."""

from __future__ import annotations

import multiprocessing
import os
import pickle
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any

from chowder.crawl._batches import Batch
from chowder.crawl._pages import CrawlError
from chowder.crawl._records import Converter, Outcome

# Forking starts a worker in a millisecond, and lets filters be lambdas. Elsewhere it is not safe.
_START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_READY = b"ready"


@dataclass(eq=False)
class Task:
    batch: Batch
    deaths: int = 0
    running: bool = False
    outcomes: list[Outcome] | None = None
    seconds: float = 0
    death: str | None = None  # How its worker ended, if it did.

    @property
    def done(self) -> bool:
        return self.outcomes is not None or self.death is not None


class Workers:
    """Up to `count` workers, started as they are needed and replaced as they die."""

    def __init__(self, converter: Converter, count: int) -> None:
        self._converter = converter
        self._count = count
        self._context: Any = multiprocessing.get_context(_START_METHOD)
        self._processes: dict[Connection, Any] = {}
        self._idle: list[Connection] = []
        self._busy: dict[Connection, Task] = {}

    @property
    def available(self) -> bool:
        return len(self._busy) < self._count

    def start(self, task: Task) -> None:
        message = pickle.dumps(task.batch, pickle.HIGHEST_PROTOCOL)
        while self._idle and self._idle[-1].poll():
            self._bury(self._idle.pop())
        connection = self._idle.pop() if self._idle else self._spawn()
        task.running = True
        self._busy[connection] = task
        with suppress(OSError):  # If it has just died, `collect` finds out.
            connection.send_bytes(message)

    def collect(self, *, block: bool) -> Iterator[Task]:
        """The tasks that have ended since the last call."""
        ready: list[Any] = wait(list(self._busy), None if block else 0)
        for connection in ready:
            task = self._busy.pop(connection)
            try:
                reply = connection.recv()
            except (EOFError, OSError):
                task.death = self._bury(connection)
            else:
                self._idle.append(connection)
                if isinstance(reply, OSError):
                    raise reply
                task.outcomes, task.seconds = reply
            yield task

    def close(self) -> None:
        for connection in list(self._processes):
            if connection in self._busy:
                self._processes[connection].kill()
            self._bury(connection)

    def _spawn(self) -> Connection:
        for _ in range(3):
            ours, theirs = self._context.Pipe()
            inherited = [*self._processes, ours] if _START_METHOD == "fork" else []
            process = self._context.Process(
                target=_serve, args=(theirs, self._converter, inherited), daemon=True
            )
            process.start()
            theirs.close()
            self._processes[ours] = process
            try:
                ours.recv_bytes()
            except (EOFError, OSError):
                ending = self._bury(ours)
            else:
                connection: Connection = ours
                return connection
        raise CrawlError(f"worker processes die as they start ({ending}); try one job")

    def _bury(self, connection: Connection) -> str:
        process = self._processes.pop(connection)
        connection.close()
        process.join(2)
        process.kill()
        process.join()
        code = process.exitcode
        process.close()
        return f"signal {-code}" if code < 0 else f"exit status {code}"


def _serve(connection: Connection, converter: Converter, inherited: list[Connection]) -> None:
    # With no copy of the parent's ends left open, the parent's death reads as the end of input.
    for other in inherited:
        other.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Standard output may be the records; what a filter prints must not land among them.
    with suppress(OSError):
        os.dup2(2, 1)
    with suppress(EOFError, ConnectionError):
        connection.send_bytes(_READY)
        while True:
            connection.send(_reply(connection.recv(), converter))


def _reply(batch: Batch, converter: Converter) -> tuple[list[Outcome], float] | OSError:
    began = time.perf_counter()
    try:
        return batch.run(converter), time.perf_counter() - began
    except OSError as error:  # A full disk; anything else is some record's outcome.
        return error
