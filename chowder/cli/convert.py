"""`chowder convert`: any inputs, from one page to a crawl, as one job."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from contextlib import closing, redirect_stdout
from functools import cache

from chowder import __version__
from chowder._core.files import is_within
from chowder._inputs.formats import ARCHIVES, HTML, Format, format_by_name
from chowder._inputs.reading import format_of
from chowder._inputs.sources import Source
from chowder.cli import combinations, crawl_options, image_options, pipeline_options, writer_options
from chowder.cli.arguments import FILES, ArgumentParser
from chowder.cli.common import (
    CLEAN,
    PARTLY_FAILED,
    UNUSABLE,
    UsageError,
    find_inputs,
    output_target,
    read_limits,
    warn,
    writing,
)
from chowder.cli.report import Report
from chowder.crawl._job import Job, NothingConverted, read_options
from chowder.crawl._outcomes import ChangedOptions, RecordError
from chowder.crawl._records import Converter
from chowder.crawl._sinks import choose
from chowder.crawl._timeout import DEFAULT_TIMEOUT

# The flags for those of `Pipeline`'s options that have other names.
_FLAGS = {"format": "from", "filters": "filter", "limits": "limit", "sanitize": "policy"}
_COMMON = "-o --to --main-content --select --drop --base-url --chunk --metadata --resume -j"
_EXAMPLES = """\
examples:
  chowder convert page.html                       Markdown on standard output
  chowder convert https://example.com/ --main-content -o page.md
  chowder convert site/ -o docs/                  with links that still work
  chowder convert page.html --chunk 1000          JSON Lines, for retrieval
  chowder convert crawl.warc.gz -o pages.jsonl.zst --resume

exit status: 0 if all was converted, 1 if some pages failed, 2 on an error."""


def make_parser() -> ArgumentParser:
    description = "Convert pages, URLs, books, mail, folders and whole crawls to Markdown and more."
    parser = ArgumentParser("convert", "[FILE ...]", description, _EXAMPLES, _COMMON)
    add = parser.add_argument
    add("files", **FILES)
    add("-o", "--output", metavar="PATH", help="a file or a folder (default: standard output)")
    add("--version", action="version", version=f"chowder {__version__}", help="print the version")
    for group in (pipeline_options, writer_options, image_options, crawl_options):
        group.add_arguments(parser)
    return parser


def main(argv: list[str]) -> int:
    args = make_parser().parse_intermixed_args(crawl_options.with_chunk_size(argv))
    try:
        job = _job(args)
    except ValueError as error:
        raise UsageError(str(error)) from error
    status = _run(job, Report(job, quiet=args.quiet))
    if status == UNUSABLE:
        return status
    if args.stats:
        import json

        with writing(output_target(args.stats)) as stats:
            stats.write(json.dumps(job.summary.to_dict(), indent=2).encode() + b"\n")
    if not args.quiet and (args.resume or not job.sink.joins_pages):
        for page, url in job.sink.dead_links:
            warn(f"{page}: warning: dead link: {url[:200]}")
        warn(str(job.summary))
    return status


def _job(args: Namespace) -> Job:
    sources = image_options.without_saved_images(args, find_inputs(args.files))
    status = "2xx" if args.status is None else args.status
    options = read_options(args.input_format, args.html_field, status, read_limits(args.limit))
    for source in sources if args.timeout else ():
        source.timeout = source.most_seconds = args.timeout

    @cache
    def are_pages() -> bool:
        """Whether each input is a single page. Finding out waits for a pipe, so it comes last."""
        if not sources or any(source.in_folder for source in sources):
            return False
        return not any((format_now(source) or HTML).many for source in sources)

    def format_now(source: Source) -> Format | None:
        if source.is_web and len(sources) > 1:  # It is requested only when its turn comes.
            return format_by_name(source.name)
        return format_of(source, options)

    def may_be(names: set[str]) -> bool:
        if args.input_format not in (None, *ARCHIVES):
            return args.input_format in names
        # What a search or a pipe brings may differ from one run of a command to the next.
        known = (None if each.root or each.pipe else format_now(each) for each in sources)
        return not sources or any(not each or each.name in {*names, *ARCHIVES} for each in known)

    complaint = next(combinations.complaints(args, may_be), None)
    if complaint and not args.resume:
        raise UsageError(complaint)

    pipeline = pipeline_options.make_pipeline(args, are_pages)
    converter = Converter(
        pipeline,
        options,
        metadata=args.metadata,
        chunk=args.chunk,
        chunk_overlap=args.chunk_overlap or 0,
        tokenizer=args.tokenizer,
        timeout=args.timeout,
    )
    output = output_target(args.output)
    sink = choose(
        output,
        converter,
        shard_size=args.shard_size,
        records=args.jsonl,
        pages=are_pages(),
        resume=args.resume,
        images=args.save_images,
    )
    # A saved run goes on only with the flags that it began with, whatever its inputs are now.
    if complaint and not os.path.exists(sink.state_path or ""):
        raise UsageError(complaint)
    # A page that is streamed from a pipe or to one goes at their pace.
    may_wait = sink.joins_pages and (len(sources) == 1 or any(source.pipe for source in sources))
    if args.timeout is None and not may_wait:
        converter.timeout = DEFAULT_TIMEOUT
    converter.needs_worker = bool(args.timeout)  # Unlike a signal, a kill stops anything.
    if args.stats:
        _check_stats_file(args)
    return Job(
        sources,
        converter,
        sink,
        jobs=args.jobs or (1 if sink.joins_pages else None),
        resume=args.resume,
        fail_fast=args.fail_fast,
        reads=pipeline_options.files_read(args, pipeline),
        writes=[args.stats] if args.stats else [],
    )


def _check_stats_file(args: Namespace) -> None:
    """A bad path must not be found out after a day's work."""
    path, output = os.path.realpath(args.stats), os.path.realpath(args.output or "-")
    if path == output:
        raise UsageError("--stats and the output need a file each")
    folder = os.path.dirname(path)
    will_be_made = is_within(output, folder)
    writable = os.access(args.stats, os.W_OK) or os.access(folder, os.W_OK) or will_be_made
    if os.path.isdir(path) or is_within(output, path) or not writable:
        raise UsageError(f"--stats: {args.stats} cannot be written")


def _flag(option: str, change: str) -> str:
    is_unsafe = option == "sanitize" and "False" in change
    return "--unsafe" if is_unsafe else "--" + _FLAGS.get(option, option).replace("_", "-")


def _run(job: Job, report: Report) -> int:
    try:
        # What a filter prints must not land among the records.
        with closing(report), redirect_stdout(sys.stderr):
            job.run(report.watch)
    except ChangedOptions as error:
        raise ChangedOptions({_flag(*each): each[1] for each in error.changes.items()}) from None
    except RecordError as error:
        if job.sink.joins_pages:
            report.failed(error.record)
            return UNUSABLE
        warn(f"stopped at the first failure: {error}")
    except NothingConverted:
        if job.sink.keeps_errors:
            raise
        return UNUSABLE  # Each failure has been shown.
    return PARTLY_FAILED if job.summary.failed else CLEAN
