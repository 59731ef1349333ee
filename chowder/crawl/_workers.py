"""Worker processes. Each shows which page it is on, so that a death or a stall names that page."""

from __future__ import annotations

import mmap
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, wait
from typing import Any

from chowder.crawl._batches import Batch
from chowder.crawl._outcomes import CrawlError, Outcome
from chowder.crawl._records import Converter
from chowder.crawl._timeout import PageStopped, timed_out

# Forking starts a worker in a millisecond, and lets filters be lambdas. Elsewhere it is not safe.
_START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_READY = b"ready"
# A worker may be killed for no fault of its page.
_DEATHS_TO_BLAME = 3
_LOOK_SECONDS = 0.1


@dataclass(eq=False)
class Task:
    batch: Batch
    running: bool = False
    outcomes: list[Outcome] | None = None
    seconds: float = 0
    # By the number of a page in the batch, from 1; 0 is the reading between pages.
    deaths: Counter[int] = field(default_factory=Counter)
    errors: dict[int, str] = field(default_factory=dict)


class _Heartbeat:
    """A worker's timer for each page, in shared memory: the page's number, and when it began."""

    def __init__(self, context: Any) -> None:
        is_inherited = _START_METHOD == "fork"  # Then it needs no /dev/shm.
        self._shared = (
            memoryview(mmap.mmap(-1, 16)).cast("d") if is_inherited else context.RawArray("d", 2)
        )
        self.begin({})

    def begin(self, errors: dict[int, str]) -> None:
        self._count, self._errors = 0, errors

    def __enter__(self) -> None:
        self._count += 1
        if self._count in self._errors:
            raise PageStopped(self._errors[self._count])
        self._shared[1] = time.monotonic()
        self._shared[0] = self._count

    def __exit__(self, *details: object) -> None:
        self._shared[0] = 0

    def page(self, older_than: float = 0) -> int:
        number = int(self._shared[0])
        return number if time.monotonic() - self._shared[1] >= older_than else 0


class Workers:
    """Up to `count` workers, started as they are needed and replaced as they die."""

    def __init__(self, converter: Converter, count: int) -> None:
        self._converter = converter
        self._count = count
        self._context: Any = multiprocessing.get_context(_START_METHOD)
        self._processes: dict[Connection, tuple[Any, _Heartbeat]] = {}
        self._idle: list[Connection] = []
        self._busy: dict[Connection, Task] = {}

    @property
    def available(self) -> bool:
        return len(self._busy) < self._count

    def start(self, task: Task) -> None:
        message = pickle.dumps((task.batch, task.errors), pickle.HIGHEST_PROTOCOL)
        while self._idle and self._idle[-1].poll():
            self._bury(self._idle.pop())
        connection = self._idle.pop() if self._idle else self._spawn()
        task.running = True
        self._busy[connection] = task
        with suppress(OSError):  # If it has just died, `collect` finds out.
            connection.send_bytes(message)

    def collect(self, *, block: bool) -> Iterator[Task]:
        """The tasks that have ended since the last call. One whose worker is lost waits again."""
        timeout = self._converter.timeout
        ready: list[Any] = wait(list(self._busy), _LOOK_SECONDS if block else 0)
        for connection, task in list(self._busy.items()):
            process, heartbeat = self._processes[connection]
            if connection in ready:
                try:
                    reply = connection.recv()
                except (EOFError, OSError):
                    self._blame(task, heartbeat.page(), self._bury(connection))
                    continue
                del self._busy[connection]
                self._idle.append(connection)
                if isinstance(reply, OSError):
                    raise reply
                task.outcomes, task.seconds = reply
                yield task
            elif timeout and (page := heartbeat.page(older_than=timeout)):
                process.kill()
                self._bury(connection)
                task.errors[page] = timed_out(timeout)

    def _blame(self, task: Task, page: int, ending: str) -> None:
        task.deaths[page] += 1
        if page and task.deaths[page] == _DEATHS_TO_BLAME:
            task.errors[page] = f"worker: the process converting this page died ({ending})"
        elif task.deaths[page] > _DEATHS_TO_BLAME:
            raise CrawlError(f"worker processes keep dying as they read ({ending}); try one job")

    def close(self) -> None:
        for connection in self._busy:
            self._processes[connection][0].kill()
        for connection in list(self._processes):
            self._bury(connection)

    def _spawn(self) -> Connection:
        for _ in range(3):
            ours, theirs = self._context.Pipe()
            inherited = [*self._processes, ours] if _START_METHOD == "fork" else []
            heartbeat = _Heartbeat(self._context)
            arguments = theirs, self._converter, heartbeat, inherited
            process = self._context.Process(target=_serve, args=arguments, daemon=True)
            try:
                with _signals_held():
                    process.start()
            except (pickle.PicklingError, AttributeError, TypeError) as error:
                raise CrawlError(
                    "on this system, workers need a pipeline that can be pickled; define each "
                    f"filter at the top level of a module, or use one job ({error})"
                ) from error
            theirs.close()
            self._processes[ours] = process, heartbeat
            try:
                ours.recv_bytes()
            except (EOFError, OSError):
                ending = self._bury(ours)
            else:
                connection: Connection = ours
                return connection
        raise CrawlError(f"worker processes die as they start ({ending}); try one job")

    def _bury(self, connection: Connection) -> str:
        if task := self._busy.pop(connection, None):
            task.running = False
        process, _ = self._processes.pop(connection)
        connection.close()
        process.join(2)
        process.kill()
        process.join()
        code = process.exitcode
        process.close()
        return f"signal {-code}" if code < 0 else f"exit status {code}"


@contextmanager
def _signals_held() -> Iterator[None]:
    """Python ignores what a signal's handler raises within a fork's hooks, such as logging's."""
    if _START_METHOD != "fork":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, ())
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(
    connection: Connection, converter: Converter, heartbeat: _Heartbeat, inherited: list[Connection]
) -> None:
    # With no copy of the parent's ends left open, the parent's death reads as the end of input.
    for other in inherited:
        other.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for number in signal.valid_signals():  # The parent's handlers are for ending its whole run.
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    if inherited:  # It was forked, with signals held.
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    converter.heartbeat = heartbeat
    # Standard output may be the records; what a filter prints must not land among them.
    with suppress(OSError):
        os.dup2(2, 1)
    with suppress(EOFError, ConnectionError):
        connection.send_bytes(_READY)
        while True:
            batch, errors = connection.recv()
            heartbeat.begin(errors)
            connection.send(_reply(batch, converter))


def _end_with_parent() -> None:
    """However the parent ends, and even in the middle of a page."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _reply(batch: Batch, converter: Converter) -> tuple[list[Outcome], float] | OSError:
    began = time.perf_counter()
    try:
        return batch.run(converter), time.perf_counter() - began
    except OSError as error:  # A full disk; anything else is some record's outcome.
        return error
