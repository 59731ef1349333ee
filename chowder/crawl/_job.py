"""One run of a crawl into a sink: counting, checkpoints and resuming."""

from __future__ import annotations

import os
import sqlite3
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from typing import Any

from chowder.crawl._pages import END, START, CrawlError, Position, Record, RecordError, where
from chowder.crawl._records import Converter, Outcome
from chowder.crawl._schedule import outcomes
from chowder.crawl._sinks import Sink
from chowder.crawl._sinks.encoding import as_documents, as_json_lines
from chowder.crawl._sources import Source
from chowder.crawl._state import State
from chowder.crawl._summary import Summary

_CHECKPOINT_SECONDS = 0.2
# On a slow disk checkpoints grow rarer, to stay under this share of the run.
_CHECKPOINT_SHARE = 0.02

# Told of each outcome, and of the stored bytes read so far.
Watcher = Callable[[Outcome, int], object]


class Job:
    def __init__(
        self,
        sources: list[Source],
        converter: Converter,
        sink: Sink,
        settings: dict[str, Any],
        *,
        jobs: int,
        resume: bool,
        fail_fast: bool,
    ) -> None:
        self.summary = Summary()
        self.sources = sources
        self._converter = converter
        self._sink = sink
        self._settings = settings
        self._jobs = jobs
        self._resume = resume
        self._fail_fast = fail_fast
        self._state: State | None = None
        self._left = list(_keyed(sources))
        self._current: str | None = None  # The input that is begun and not ended.
        self._position = START
        self._last_ended: str | None = None
        self._finished = False
        self._first_failure: Record | None = None
        self._next_checkpoint = 0.0

    @property
    def writes_records(self) -> bool:
        """Whether the output has a place for each page's warnings."""
        return self._sink.encode is as_json_lines

    @property
    def keeps_errors(self) -> bool:
        return self._sink.encode is not as_documents

    def run(self, watch: Watcher | None = None) -> None:
        self._check()
        try:
            with ExitStack() as stack:
                stack.callback(self._sink.close)
                if path := self._sink.state_path:
                    os.makedirs(os.path.dirname(path), exist_ok=True)
                    self._state = stack.enter_context(closing(State(path)))
                self._sink.open(self._state)
                self._start()
                if not self._finished:
                    self._convert(watch)
                    self._finish()
        except sqlite3.Error as error:
            is_broken = type(error) is sqlite3.DatabaseError
            advice = "; remove it to start again" if is_broken else ""
            raise CrawlError(f"cannot use {self._sink.state_path}: {error}{advice}") from error

    def _check(self) -> None:
        if self._resume and self._sink.state_path is None:
            raise CrawlError("--resume needs an output file or folder; name one with -o")
        for source in self.sources:
            if self._resume and source.pipe is not None:
                raise CrawlError(f"--resume needs inputs that can be read again, not {source.name}")
            named_file = source.is_local and source.folder is None
            if named_file and self._sink.owns(os.path.realpath(source.name)):
                raise CrawlError(f"{source.name} is both an input and the output")
        self._sink.expect(self.sources)

    def _start(self) -> None:
        found = self._state.load() if self._state and self._resume else None
        if found and self._sink.survives(found[0]["output"]):
            self._take_up(*found)
            return
        if self._state:
            self._state.reset()
        self._sink.begin()
        self._checkpoint()

    def _take_up(self, saved: dict[str, Any], tail: bytes) -> None:
        _refuse_changes(saved["settings"], self._settings)
        self._current, self._position = saved["input"], Position(*saved["position"])
        self._finished = saved["finished"]
        self.summary._restore(saved["summary"])
        self._left = self._not_done()
        self._sink.restore(saved["output"], tail)
        self._sink.publish()
        if self._finished and self._left:
            self._finished = False
            self._sink.reopen()
            self._checkpoint()

    def _not_done(self) -> list[tuple[str, Source]]:
        assert self._state is not None
        begun, waiting = [], []
        for key, source in self._left:
            fingerprint = self._state.fingerprint_of(key)
            if fingerprint is None:
                waiting.append((key, source))
            elif fingerprint != source.fingerprint():
                raise CrawlError(
                    f"cannot resume: {source.name} has changed since it was read; "
                    "start again without --resume"
                )
            elif key == self._current:
                begun.append((key, source))
        if self._current is not None and not begun:
            name = self._current.partition("\0")[0]
            raise CrawlError(f"cannot resume: {name} is partly converted, but is not an input now")
        return begun + waiting

    def _convert(self, watch: Watcher | None) -> None:
        sources = [source for _, source in self._left]
        done = sum(s.size or 0 for s in self.sources) - sum(s.size or 0 for s in sources)
        with closing(outcomes(sources, self._position, self._converter, self._jobs)) as results:
            for index, outcome in results:
                self._record(*self._left[index], outcome)
                if watch:
                    watch(outcome, done + outcome.progress)
                if outcome.status == "ended":
                    done += outcome.progress
                if self._sink.wants_checkpoint or time.monotonic() > self._next_checkpoint:
                    self._checkpoint()

    def _record(self, key: str, source: Source, outcome: Outcome) -> None:
        if outcome.failure is not None:
            if self._fail_fast:
                self._checkpoint()
                self.summary._count(outcome)
                raise RecordError(outcome.failure)
            self._first_failure = self._first_failure or outcome.failure
        if outcome.output is not None:
            self._sink.write(source, outcome)
        self.summary._count(outcome)
        if outcome.status == "ended" and self._last_ended == key:
            return
        if self._current != key and self._state:
            self._state.add_input(key, source.fingerprint())
        if outcome.after == END:
            self._current, self._position, self._last_ended = None, START, key
        else:
            self._current, self._position = key, outcome.after

    def _finish(self) -> None:
        failure = self._first_failure
        if failure and self.summary._unusable:
            self._sink.snapshot()
            if self._state:
                self._state.remove()
            self._sink.discard()
            raise CrawlError(f"nothing could be read: {where(failure)}: {failure['error']}")
        self._sink.finish()
        self._finished = True
        self._checkpoint()
        if self._state and self._resume:
            self._state.shrink()
        elif self._state:
            self._state.remove()
            self._sink.forget()

    def _checkpoint(self) -> None:
        began = time.monotonic()
        output, tail = self._sink.snapshot()
        if self._state:
            checkpoint = {
                "settings": self._settings,
                "input": self._current,
                "position": list(self._position),
                "finished": self._finished,
                "summary": self.summary.to_dict(),
                "output": output,
            }
            self._state.save(checkpoint, tail)
        pause = max(_CHECKPOINT_SECONDS, (time.monotonic() - began) / _CHECKPOINT_SHARE)
        self._sink.publish()
        self._next_checkpoint = time.monotonic() + min(pause, 30)


def _keyed(sources: list[Source]) -> Iterator[tuple[str, Source]]:
    """Each source under a name of its own. One that is named twice is read twice."""
    seen: Counter[str] = Counter()
    for source in sources:
        key = source.key
        seen[key] += 1
        yield key if seen[key] == 1 else f"{key}\0{seen[key]}", source


def _refuse_changes(before: dict[str, Any], now: dict[str, Any]) -> None:
    changes = [
        f"{name} was {_shown(before, name)} and is now {_shown(now, name)}"
        for name in sorted(before.keys() | now.keys())
        if before.get(name, ...) != now.get(name, ...)
    ]
    if changes:
        raise CrawlError(
            f"cannot resume with other options: {'; '.join(changes)}. "
            "Use the same ones, or start again without --resume"
        )


def _shown(settings: dict[str, Any], name: str) -> str:
    return repr(settings[name])[:80] if name in settings else "not set"
