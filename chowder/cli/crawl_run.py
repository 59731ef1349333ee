"""Running a crawl from the command line: its progress, its summary and its exit status."""

from __future__ import annotations

import argparse
import json
import os
import sys
import time
from contextlib import closing, redirect_stdout
from typing import IO, TYPE_CHECKING, Any

from chowder.cli.common import UsageError, atomic_output, refuse_overwriting, warn
from chowder.cli.inputs import PipeName, only_pages
from chowder.crawl._api import make_job, make_reading
from chowder.crawl._job import Job
from chowder.crawl._pages import RecordError, where
from chowder.crawl._records import Outcome
from chowder.crawl._sources import Source
from chowder.crawl._stored import Tape

if TYPE_CHECKING:
    from chowder._pipeline import Pipeline

CLEAN, PARTLY_FAILED = 0, 1
_FAILURES_SHOWN = 10
_REFRESH_SECONDS = 0.1


def run(args: argparse.Namespace, pipeline: Pipeline, stdin: IO[bytes]) -> int:
    job = _job(args, pipeline, stdin)
    if args.stats:
        _check_stats_file(args)
    try:
        # What a filter prints must not land among the records.
        with closing(_Report(job, quiet=args.quiet)) as report, redirect_stdout(sys.stderr):
            job.run(report.watch)
    except RecordError as error:
        warn(f"stopped at the first failure: {error}")
    if args.stats:
        with atomic_output(args.stats) as stats:
            stats.write(json.dumps(job.summary.to_dict(), indent=2).encode() + b"\n")
    if not args.quiet:
        warn(str(job.summary))
    return PARTLY_FAILED if job.summary.failed else CLEAN


def _check_stats_file(args: argparse.Namespace) -> None:
    """A bad path must not be found out after a day's work."""
    refuse_overwriting(args.stats, args.files)
    path, output = os.path.realpath(args.stats), os.path.realpath(args.output or "-")
    if path == output:
        raise UsageError("--stats and the output need a file each")
    folder = os.path.dirname(path)
    holds_output = os.path.commonpath([folder, output]) == folder  # The sink will make it.
    writable = os.access(args.stats, os.W_OK) or os.access(folder, os.W_OK) or holds_output
    if os.path.isdir(path) or not writable:
        raise UsageError(f"--stats: {args.stats} cannot be written")


def _job(args: argparse.Namespace, pipeline: Pipeline, stdin: IO[bytes]) -> Job:
    names = list(args.files)
    if names.count("-") > 1:
        raise UsageError("standard input can be read only once")
    inputs = [
        Source(str(name), pipe=Tape(name.stream if isinstance(name, PipeName) else stdin))
        if name == "-" or isinstance(name, PipeName)
        else name
        for name in names or ["-"]
    ]
    try:
        return make_job(
            inputs,
            args.output or "-",
            pipeline,
            args.settings,
            make_reading(args.input_format, args.html_field, args.status, pipeline.limits),
            metadata=args.metadata,
            chunk=args.chunk,
            jobs=args.jobs,
            fail_fast=args.fail_fast,
            shard_size=args.shard_size,
            resume=args.resume,
            records=args.jsonl,
            documents=only_pages(args, names, stdin),
            images=args.save_images,
        )
    except ValueError as error:
        raise UsageError(str(error)) from error


class _Report:
    """Failures on standard error and, if that is a terminal, a progress bar."""

    def __init__(self, job: Job, *, quiet: bool) -> None:
        self._job = job
        self._quiet = quiet
        self._shows_bar = not quiet and sys.stderr is not None and sys.stderr.isatty()
        self._bar: Any = None
        self._failures = 0
        self._began = self._next_refresh = time.monotonic()
        self._pages = 0

    def watch(self, outcome: Outcome, done: int) -> None:
        self._pages += outcome.status == "converted"
        if outcome.failure is not None:
            self._failed(f"{where(outcome.failure)}: {outcome.failure['error']}")
        if outcome.warnings and not (self._quiet or self._job.writes_records):
            for warning in outcome.warnings:
                self._say(f"{outcome.place}: warning: {warning}")
        if self._shows_bar and (now := time.monotonic()) >= self._next_refresh:
            self._next_refresh = now + _REFRESH_SECONDS
            self._refresh(done, self._pages / max(now - self._began, 1e-3))

    def _failed(self, message: str) -> None:
        self._failures += 1
        if not self._job.keeps_errors or (not self._quiet and self._failures <= _FAILURES_SHOWN):
            self._say(message)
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
