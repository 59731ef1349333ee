"""What `chowder convert` says on standard error: failures, warnings and progress."""

from __future__ import annotations

import sys
import time

from chowder.cli.common import warn
from chowder.crawl._job import Job
from chowder.crawl._outcomes import Outcome, where

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FAILURES_SHOWN = 10
_REFRESH_SECONDS = 0.1


class Report:
    def __init__(self, job: Job, *, quiet: bool) -> None:
        self._job, self._quiet = job, quiet
        is_terminal = sys.stderr is not None and sys.stderr.isatty()
        self._shows_bar = is_terminal and not (quiet or job.sink.joins_pages)
        self._bar: Any = None
        self._failures = self._pages = 0
        self._began = self._next_refresh = time.monotonic()

    def watch(self, outcome: Outcome, done: int) -> None:
        self._pages += outcome.status == "converted"
        if outcome.status == "failed":
            self.failed(outcome.record)
        if outcome.warnings and not (self._quiet or self._job.sink.encode):
            for warning in outcome.warnings:
                self._say(f"{where(outcome.record)}: warning: {warning}")
        if self._shows_bar and (now := time.monotonic()) >= self._next_refresh:
            self._next_refresh = now + _REFRESH_SECONDS
            self._refresh(done, self._pages / max(now - self._began, 1e-3))

    def failed(self, record: dict[str, Any]) -> None:
        sink = self._job.sink
        self._failures += 1
        if not sink.keeps_errors or (not self._quiet and self._failures <= _FAILURES_SHOWN):
            # Where there is no summary to count the kinds, the explanation is enough.
            error = record["error"].partition(": ")[2] if sink.joins_pages else record["error"]
            self._say(f"{where(record)}: {error}")
        elif not self._quiet and self._failures == _FAILURES_SHOWN + 1:
            self._say("further failures are only in the output's error records")

    def _say(self, message: str) -> None:
        if self._bar is not None:
            self._bar.clear()
        warn(message)

    def _refresh(self, done: int, rate: float) -> None:
        postfix = f"{rate:.0f} pages/s, {self._job.summary.failed} failed"
        if self._bar is None:
            from tqdm import tqdm

            tqdm.monitor_interval = 0  # Its thread would make forking a worker unsafe.
            sizes = [source.size for source in self._job.sources]
            self._bar = tqdm(
                total=None if None in sizes else sum(filter(None, sizes)),
                initial=done,
                unit="B",
                unit_scale=True,
                postfix=postfix,
                leave=False,
                dynamic_ncols=True,
                miniters=0,
            )
        self._bar.set_postfix_str(postfix, refresh=False)
        self._bar.update(max(0, done - self._bar.n))

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
