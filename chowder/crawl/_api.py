"""The public functions."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any

from chowder._inputs.finding import find, once_each
from chowder._inputs.pages import START, Page, ReadOptions
from chowder._inputs.reading import entries
from chowder._inputs.sources import Source
from chowder._pipeline import Pipeline
from chowder.crawl._job import Job, job_count, outcomes, read_options
from chowder.crawl._outcomes import RecordError, Summary
from chowder.crawl._records import Converter
from chowder.crawl._sinks import choose
from chowder.crawl._timeout import DEFAULT_TIMEOUT
from chowder.limits import DEFAULT_LIMITS, Limits

if TYPE_CHECKING:
    from chowder._inputs.finding import Input
    from chowder.crawl._outcomes import Record
    from chowder.crawl._sinks import Output

    Inputs = Input | Iterable[Input]

Status = str | int | Iterable[int]


def read(
    inputs: Inputs,
    *,
    format: str | None = None,
    html_field: str | None = None,
    status: Status = "2xx",
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[Page]:
    """The pages of `inputs`: paths, globs, folders, URLs or binary files.

    A record that cannot be read comes as a page whose `error` is set. Records that are not HTML
    pages with a wanted `status` are left out.
    """
    options = read_options(format, html_field, status, limits)
    loaded = read_sources(once_each(find(inputs)), options)
    return (page for page in loaded if isinstance(page, Page))


def read_sources(sources: list[Source], options: ReadOptions) -> Iterator[Page | str]:
    for source in sources:
        for entry in entries(source, START, options):
            if (page := entry.load(options)) is not None:
                yield page


def convert(
    inputs: Inputs,
    pipeline: Pipeline | None = None,
    *,
    format: str | None = None,
    html_field: str | None = None,
    status: Status = "2xx",
    metadata: bool = False,
    chunk: int | None = None,
    chunk_overlap: int = 0,
    tokenizer: str | os.PathLike[str] | None = None,
    jobs: int | None = 1,
    timeout: float | None = DEFAULT_TIMEOUT,
    fail_fast: bool = False,
    summary: Summary | None = None,
    **options: Any,
) -> Iterator[Record]:
    """The records of `inputs`, in order, each a `dict` as the command would write it.

    The keywords are the command's flags: `format` is `--from`, and `chunk` is a chunk's size. Other
    options, such as `to` and `main_content`, are those of `Pipeline`, and override `pipeline`'s.

    jobs: the number of processes that convert, or None for one on each core.
    timeout: the most seconds for one page. A worker that overruns is killed. With one job a signal
        stops the page, once any call into C code returns. Where signals cannot be used, as in a
        thread, one job has no time limit unless you give one, and then it runs in a worker.
    fail_fast: raise `RecordError` at the first record that fails.
    summary: a `Summary` to fill in as the records are taken.
    """
    pipeline = _pipeline(pipeline, options)
    reading = read_options(format, html_field, status, pipeline.limits)
    converter = Converter(
        pipeline,
        reading,
        metadata=metadata,
        chunk=chunk,
        chunk_overlap=chunk_overlap,
        tokenizer=tokenizer,
        timeout=timeout,
    )
    results = outcomes(once_each(find(inputs)), START, converter, job_count(jobs))

    def records() -> Iterator[Record]:
        with closing(results):
            for _, outcome in results:
                if summary is not None:
                    summary._count(outcome)
                if fail_fast and outcome.status == "failed":
                    raise RecordError(outcome.record)
                yield from outcome.output or ()

    return records()


def write(
    inputs: Inputs,
    output: Output,
    pipeline: Pipeline | None = None,
    *,
    format: str | None = None,
    html_field: str | None = None,
    status: Status = "2xx",
    metadata: bool = False,
    chunk: int | None = None,
    chunk_overlap: int = 0,
    tokenizer: str | os.PathLike[str] | None = None,
    jobs: int | None = 1,
    timeout: float | None = DEFAULT_TIMEOUT,
    fail_fast: bool = False,
    shard_size: int | None = None,
    resume: bool = False,
    **options: Any,
) -> Summary:
    """Convert `inputs` into `output`, as the command does, and return the `Summary`.

    `output` is a binary file, or a name, which chooses the format as `-o` does. `shard_size` is in
    bytes. The other options are those of `convert`.
    """
    pipeline = _pipeline(pipeline, options)
    reading = read_options(format, html_field, status, pipeline.limits)
    converter = Converter(
        pipeline,
        reading,
        metadata=metadata,
        chunk=chunk,
        chunk_overlap=chunk_overlap,
        tokenizer=tokenizer,
        timeout=timeout,
    )
    sink = choose(output, converter, shard_size=shard_size)
    job = Job(find(inputs), converter, sink, jobs=jobs, resume=resume, fail_fast=fail_fast)
    job.run()
    return job.summary


def _pipeline(pipeline: Pipeline | None, options: dict[str, Any]) -> Pipeline:
    if pipeline is not None and not isinstance(pipeline, Pipeline):
        raise TypeError(f"pipeline must be a chowder.Pipeline, not {type(pipeline).__name__}")
    if pipeline is None:
        return Pipeline(**options)
    return Pipeline(**{"to": pipeline.to, **pipeline.options, **options}) if options else pipeline
