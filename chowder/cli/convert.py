"""`chowder convert`: pages go one after another to one output, and crawls to `cli.crawl`."""

from __future__ import annotations

import os
from argparse import Namespace
from functools import partial

from chowder import __version__
from chowder._input_formats import is_url, schema_of
from chowder._pipeline import Pipeline
from chowder.cli import crawl, image_options, pipeline_options, writer_options
from chowder.cli.common import (
    ArgumentParser,
    UsageError,
    atomic_output,
    label_of,
    refuse_overwriting,
    warn,
    warn_about,
)
from chowder.cli.inputs import expand, open_document, peekable_input
from chowder.errors import ChowderError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

_EXAMPLES = """\
examples:
  chowder convert page.html                        Markdown on standard output
  curl -s URL | chowder convert --base-url URL     with absolute links
  chowder convert page.html --main-content -o page.md
  chowder convert page.html --select table --first
  chowder convert page.html --to xml --unsafe      the browser's whole tree
  chowder convert crawl.warc.gz -o pages.jsonl.zst --resume

exit status: 0 if all was converted, 1 if some pages failed, 2 on an error."""


def make_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="chowder convert",
        usage="%(prog)s [option ...] [FILE ...]",
        description="Convert pages, folders of pages, WARC, JSON Lines or Parquet.",
        epilog=_EXAMPLES,
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="paths or globs; - or none for standard input")
    add("-o", "--output", metavar="PATH", help="a file or a folder (default: standard output)")
    add("--version", action="version", version=f"chowder {__version__}")
    for group in (pipeline_options, writer_options, image_options, crawl):
        group.add_arguments(parser)
    return parser


def main(argv: list[str]) -> int:
    args = make_parser().parse_intermixed_args(crawl.with_chunk_size(argv))
    args.files = expand(args.files or ["-"])
    pipeline = pipeline_options.make_pipeline(args)
    stdin = peekable_input()
    refuse_overwriting(args.output, args.files)
    if crawl.wanted(args, stdin):
        args.settings = pipeline_options.settings(args)
        return crawl.run(args, pipeline, stdin)
    for name in args.files:
        if name != "-" and not is_url(name):
            os.stat(name)  # A mistyped name stops the run before anything is written.
    return _convert_pages(args, pipeline, stdin)


def _convert_pages(args: Namespace, pipeline: Pipeline, stdin: BinaryIO) -> int:
    with atomic_output(args.output) as output:
        destination = _Destination(output, is_draft=args.output not in (None, "-"))
        failures = 0
        for name in args.files:
            destination.begin_document()
            try:
                with open_document(stdin if name == "-" else name) as file:
                    pipeline.write(
                        file,
                        destination,  # type: ignore[arg-type]
                        schema=None if args.schema else schema_of(name),
                        on_warning=None if args.quiet else partial(warn_about, name),
                    )
            except ChowderError as error:
                failures += 1
                if args.fail_fast or failures == len(args.files):
                    raise UsageError(f"{label_of(name)}: {error}") from error
                warn(f"{label_of(name)}: {error}")
                destination.retract_document()
    return 1 if failures else 0


class _Destination:
    """Passes each piece on at once, after a blank line if another document came before."""

    def __init__(self, output: BinaryIO, is_draft: bool) -> None:
        self.output = output
        self.can_retract = is_draft and output.seekable()
        self.separator = b""

    def begin_document(self) -> None:
        self.has_begun = False
        self.before = self.output.tell() if self.can_retract else 0, self.separator

    def retract_document(self) -> None:
        if self.can_retract and self.has_begun:
            offset, self.separator = self.before
            self.output.truncate(self.output.seek(offset))

    def write(self, piece: str) -> None:
        if piece:
            self.output.write(piece.encode() if self.has_begun else self.separator + piece.encode())
            self.output.flush()
            self.has_begun = True
            self.separator = b"\n" if piece.endswith("\n") else b"\n\n"
