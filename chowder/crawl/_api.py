"""The public functions, and the assembly that the command shares with them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any

from chowder._input_formats import FORMATS
from chowder._pipeline import Pipeline
from chowder.crawl import _reader, _sinks
from chowder.crawl._job import Job
from chowder.crawl._pages import START, Page, Reading, Record, RecordError
from chowder.crawl._records import Converter, own_fields
from chowder.crawl._schedule import outcomes, usable_cores
from chowder.crawl._sources import Input, Source, find
from chowder.crawl._summary import Summary
from chowder.limits import DEFAULT_LIMITS, Limits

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
    reading = make_reading(format, html_field, status, limits)
    loaded = read_sources(find(inputs), reading)
    return (page for page in loaded if isinstance(page, Page))


def read_sources(sources: list[Source], reading: Reading) -> Iterator[Page | str]:
    for source in sources:
        for entry in _reader.entries(source, START, reading):
            if (page := entry.load(reading)) is not None:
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
    jobs: int | None = 1,
    fail_fast: bool = False,
    summary: Summary | None = None,
    **options: Any,
) -> Iterator[Record]:
    """The records of `inputs`, in order, as the command would write them.

    `jobs=None` uses every core. `summary` is filled in as the records are taken. Other options,
    such as `to` and `main_content`, are those of `Pipeline`, and override those of `pipeline`.
    """
    pipeline = _pipeline(pipeline, options)
    reading = make_reading(format, html_field, status, pipeline.limits)
    converter = Converter(pipeline, reading, metadata=metadata, chunk=chunk)
    results = outcomes(find(inputs), START, converter, _job_count(jobs))

    def records() -> Iterator[Record]:
        with closing(results):
            for _, outcome in results:
                if summary is not None:
                    summary._count(outcome)
                if fail_fast and outcome.failure is not None:
                    raise RecordError(outcome.failure)
                yield from outcome.output or ()

    return records()


def write(
    inputs: Inputs,
    output: _sinks.Output,
    pipeline: Pipeline | None = None,
    *,
    format: str | None = None,
    html_field: str | None = None,
    status: Status = "2xx",
    metadata: bool = False,
    chunk: int | None = None,
    jobs: int | None = 1,
    fail_fast: bool = False,
    shard_size: int | None = None,
    resume: bool = False,
    **options: Any,
) -> Summary:
    """Convert `inputs` into `output`, whose name picks the sink, as the command does."""
    pipeline = _pipeline(pipeline, options)
    job = make_job(
        inputs,
        output,
        pipeline,
        {"to": pipeline.to} | pipeline.options,
        make_reading(format, html_field, status, pipeline.limits),
        metadata=metadata,
        chunk=chunk,
        jobs=jobs,
        fail_fast=fail_fast,
        shard_size=shard_size,
        resume=resume,
    )
    job.run()
    return job.summary


def make_job(
    inputs: Any,
    output: _sinks.Output,
    pipeline: Pipeline,
    settings: dict[str, Any],
    reading: Reading,
    *,
    metadata: bool,
    chunk: int | None,
    jobs: int | None,
    fail_fast: bool,
    shard_size: int | None,
    resume: bool,
    records: bool = False,
    documents: bool = False,
    images: str | None = None,
) -> Job:
    sink = _sinks.choose(
        output,
        pipeline.to,
        own=own_fields(metadata=metadata, chunk=chunk),
        records=records or metadata or chunk is not None,
        documents=documents,
        shard_size=shard_size,
        images=images,
    )
    converter = Converter(pipeline, reading, metadata=metadata, chunk=chunk, encode=sink.encode)
    own = {
        "--from": reading.format,
        "--html-field": reading.html_field,
        "--status": _status_name(reading.statuses),
        "--metadata": metadata,
        "--chunk": chunk,
        "--shard-size": shard_size,
        "--jsonl": sink.encode is _sinks.as_json_lines,
    }
    # What is not set is left out, so that an option added later changes no stored state.
    settings = settings | {name: value for name, value in own.items() if value}
    return Job(
        find(inputs, sink.owns),
        converter,
        sink,
        json.loads(json.dumps(settings, default=_lasting_name, skipkeys=True)),
        jobs=_job_count(jobs),
        resume=resume,
        fail_fast=fail_fast,
    )


def make_reading(
    format: str | None, html_field: str | None, status: Status, limits: Limits
) -> Reading:
    if format is not None and format not in FORMATS:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    return Reading(format, html_field, _statuses(status), limits)


def _statuses(status: Status) -> frozenset[int] | None:
    if status == "all":
        return None
    given = str(status) if isinstance(status, str | int) else ",".join(map(str, status))
    codes: set[int] = set()
    for part in given.lower().replace(" ", "").split(","):
        if not re.fullmatch(r"[1-9](\d\d|xx)", part):
            raise ValueError(f"a status is like 200, 4xx or 2xx,404, or is all; not {status!r}")
        codes.update(range(int(part.replace("x", "0")), int(part.replace("x", "9")) + 1))
    return frozenset(codes)


def _status_name(statuses: frozenset[int] | None) -> str:
    if statuses is None:
        return "all"
    whole = [
        group for group in range(1, 10) if statuses >= set(range(group * 100, group * 100 + 100))
    ]
    single = [str(code) for code in sorted(statuses) if code // 100 not in whole]
    return ",".join([f"{group}xx" for group in whole] + single)


def _lasting_name(value: Any) -> Any:
    """An option's value in a form that is the same in the next process."""
    if isinstance(value, set | frozenset):
        return sorted(map(str, value))
    if hasattr(value, "__qualname__"):
        return f"{value.__module__}.{value.__qualname__}"
    if hasattr(value, "func") and hasattr(value, "keywords"):
        return [value.func, value.args, value.keywords]
    if type(value).__module__.startswith("chowder.") and isinstance(
        state := value.__getstate__(), dict
    ):
        return state
    return re.sub(r" at 0x[0-9a-fA-F]+", "", repr(value))


def _pipeline(pipeline: Pipeline | None, options: dict[str, Any]) -> Pipeline:
    if pipeline is not None and not isinstance(pipeline, Pipeline):
        raise TypeError(f"pipeline must be a chowder.Pipeline, not {type(pipeline).__name__}")
    if pipeline is None:
        return Pipeline(**options)
    return Pipeline(**{"to": pipeline.to, **pipeline.options, **options}) if options else pipeline


def _job_count(jobs: int | None) -> int:
    if jobs is not None and (type(jobs) is not int or jobs < 1):
        raise ValueError(f"jobs must be 1 or more, or None for every core, not {jobs!r}")
    return jobs or usable_cores()
