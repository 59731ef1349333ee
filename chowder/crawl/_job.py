"""The one driver: it takes each page of the inputs to a sink, counting and checkpointing.

A single page goes this way too, so workers, saved state and the larger sinks are imported late.
"""

from __future__ import annotations

import os
import re
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, closing

from chowder._inputs import formats
from chowder._inputs.finding import once_each
from chowder._inputs.pages import END, START, Position, ReadOptions
from chowder._inputs.reading import entries
from chowder._inputs.sources import Source
from chowder.crawl._outcomes import CrawlError, Outcome, RecordError, Summary
from chowder.crawl._overlap import safe_inputs
from chowder.crawl._records import Converter
from chowder.crawl._sinks import Sink, Stream
from chowder.limits import Limits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from chowder.crawl._state import State

_CHECKPOINT_SECONDS = 0.2
# On a slow disk checkpoints grow rarer, to stay under this share of the run.
_CHECKPOINT_SHARE = 0.02
# A file that is to be a document is streamed if it is larger than this.
_LARGEST_HELD = 8 << 20
# Failures that say an input is not what it was taken for, rather than that a record is bad.
_UNUSABLE = {"input", "field", "json"}

# Told of each outcome, and of the stored bytes read so far.
Watcher = Callable[[Outcome, int], object]


class NothingConverted(CrawlError):
    """Every page or input failed, so there is no output."""


def read_options(
    format: str | None, html_field: str | None, status: str | int | Iterable[int], limits: Limits
) -> ReadOptions:
    if format is not None and format not in formats.readable():
        raise ValueError(f"format must be one of {', '.join(formats.readable())}, not {format!r}")
    if status == "all":
        return ReadOptions(format, html_field, None, limits)
    given = str(status) if isinstance(status, str | int) else ",".join(map(str, status))
    codes: set[int] = set()
    for part in given.lower().replace(" ", "").split(","):
        if part != "2xx" and not re.fullmatch(r"[1-9](\d\d|xx)", part):
            raise ValueError(f"a status is like 200, 4xx or 2xx,404, or is all; not {status!r}")
        codes.update(range(int(part.replace("x", "0")), int(part.replace("x", "9")) + 1))
    return ReadOptions(format, html_field, frozenset(codes), limits)


def job_count(jobs: int | None) -> int:
    if jobs is not None and (type(jobs) is not int or jobs < 1):
        raise ValueError(f"jobs must be 1 or more, or None for every core, not {jobs!r}")
    if jobs is None and hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return jobs or os.cpu_count() or 1


def outcomes(
    sources: list[Source], start: Position, converter: Converter, jobs: int
) -> Generator[tuple[int, Outcome], None, None]:
    """Each outcome from `start` in the first input on, with the index of its input."""
    if jobs > 1 or (converter.needs_worker and not converter.live):
        from chowder.crawl._schedule import Schedule

        with closing(Schedule(sources, start, converter, jobs)) as schedule:
            yield from schedule.outcomes()
        return
    for index, source in enumerate(sources):
        found = entries(source, START if index else start, converter.options)
        for outcome in converter.outcomes(found):
            yield index, outcome


class Job:
    """`reads` and `writes` name the run's other files, such as a policy and `--stats`."""

    def __init__(
        self,
        sources: list[Source],
        converter: Converter,
        sink: Sink,
        *,
        jobs: int | None,
        resume: bool,
        fail_fast: bool,
        reads: Iterable[str] = (),
        writes: Iterable[str] = (),
    ) -> None:
        if resume and sink.state_path is None:
            raise CrawlError("--resume needs an output file or folder; name one with -o")
        if resume and (pipe := next((each for each in sources if each.pipe), None)):
            raise CrawlError(f"--resume needs inputs that can be read again, not {pipe.name}")
        self._jobs, self._resume, self._fail_fast = job_count(jobs), resume, fail_fast
        self.summary, self.sink, self._converter = Summary(), sink, converter
        sources = safe_inputs(sources, sink, converter.options, reads, writes, resume=resume)
        # As with `cat`, a page that is named twice comes twice among documents.
        repeats = sink.joins_pages and not resume and not any(each.root for each in sources)
        self.sources = sources if repeats else once_each(sources, aliases=sink.encode is None)
        converter.encode, converter.options.keeps_arrow = sink.encode, sink.keeps_arrow
        converter.options.keeps_files = sink.keeps_links and converter.pipeline.to != "text"
        if sink.encode is None:
            converter.options.streams_above = _LARGEST_HELD
        if isinstance(sink, Stream) and sink.joins_pages and len(self.sources) == 1:
            converter.options.streams_above, converter.live, self._jobs = 0, sink.write_live, 1
        self._state: State | None = None
        self._left = self.sources
        self._current: Source | None = None  # The input that is begun and not ended.
        self._position = START
        self._finished = False
        self._first_failure: Outcome | None = None
        self._next_checkpoint = 0.0

    def run(self, watch: Watcher | None = None) -> None:
        with ExitStack() as stack:
            if self.sink.state_path:
                from chowder.crawl._state import opened

                self._state = stack.enter_context(opened(self.sink, self._converter))
            stack.enter_context(self.sink.opened(self._state))
            self._start()
            if not self._finished:
                self._convert(watch)
                self._finish()

    def _start(self) -> None:
        state, sink = self._state, self.sink
        if state and (saved := state.load()) and sink.survives(saved["output"]):
            if self._resume:
                self._left, self._current = state.take_up(saved, self.sources)
                self._position, self._finished = tuple(saved["position"]), saved["finished"]
                self.summary = Summary(*(saved["summary"][name] for name in vars(self.summary)))
                sink.restore(saved["output"], saved["tail"])
                sink.publish()
                if self._finished and self._left:
                    self._finished = False
                    sink.reopen()
                    self._checkpoint()
                return
            if not saved["finished"] and saved["summary"]["read"] and not state.has_read_a_pipe():
                raise CrawlError(
                    "an earlier run left this output unfinished; add --resume to go on with it, "
                    f"or remove {state.path} to start again"
                )
        if state:
            state.reset()
        sink.begin()
        self._checkpoint()

    def _convert(self, watch: Watcher | None) -> None:
        done = sum(s.size or 0 for s in self.sources) - sum(s.size or 0 for s in self._left)
        with closing(outcomes(self._left, self._position, self._converter, self._jobs)) as results:
            ended = None
            for index, outcome in results:
                source = self._left[index]
                if outcome.status == "ended":
                    done += source.size or 0
                if index != ended:
                    self._record(source, outcome)
                    ended = index if outcome.after == END else None
                if watch:
                    watch(outcome, done + outcome.progress)
                if self.sink.wants_checkpoint or time.monotonic() > self._next_checkpoint:
                    self._checkpoint()

    def _record(self, source: Source, outcome: Outcome) -> None:
        if outcome.status == "failed":
            if self._fail_fast:
                self._checkpoint()
                self.summary._count(outcome)
                raise RecordError(outcome.record)
            self._first_failure = self._first_failure or outcome
        if outcome.status in ("converted", "failed") or outcome.output is not None:
            self.sink.write(source, outcome)
        self.summary._count(outcome)
        if self._state and self._current is not source:
            self._state.add_input(source)
        is_done = outcome.after == END
        self._current, self._position = (None, START) if is_done else (source, outcome.after)

    def _finish(self) -> None:
        summary, failure = self.summary, self._first_failure
        is_hopeless = self.sink.joins_pages or summary.failed_by_reason.keys() <= _UNUSABLE
        if failure and summary.failed == summary.read and is_hopeless:
            self.sink.snapshot()
            if self._state:
                self._state.remove()
            self.sink.discard()
            raise NothingConverted(f"nothing could be read: {RecordError(failure.record)}")
        self._checkpoint()
        self.sink.link_up(summary)
        self.sink.finish()
        self._finished = True
        self._checkpoint()
        if self._state and self._resume:
            self._state.shrink()
        elif self._state:
            self._state.remove()
            self.sink.forget()

    def _checkpoint(self) -> None:
        began = time.monotonic()
        output, tail = self.sink.snapshot()
        if self._state:
            checkpoint = {
                "position": self._position,
                "finished": self._finished,
                "summary": self.summary.to_dict(),
                "output": output,
            }
            self._state.save(self._current, checkpoint, tail)
        pause = max(_CHECKPOINT_SECONDS, (time.monotonic() - began) / _CHECKPOINT_SHARE)
        self.sink.publish()
        self._next_checkpoint = time.monotonic() + min(pause, 30)
