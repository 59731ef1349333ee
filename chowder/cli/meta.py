"""`chowder meta`: a page's metadata as JSON."""

import json
import re
from argparse import Namespace
from functools import partial
from typing import Any, BinaryIO

from chowder import extract_metadata
from chowder._input_formats import schema_of
from chowder.cli.common import (
    ArgumentParser,
    UsageError,
    atomic_output,
    naming_errors,
    refuse_overwriting,
    warn_about,
)
from chowder.cli.inputs import expand, only_pages, open_document, peekable_input
from chowder.cli.limit_option import LIMIT_FLAG, read_limits

_EXAMPLES = """\
examples:
  chowder meta page.html
  curl -s URL | chowder meta --base-url URL --head-only
  chowder meta pages/*.html -o metadata.jsonl      a line for each, in order

For a crawl, use chowder convert --metadata."""
# JSON allows these in a string, but they steer a terminal or end a line.
_UNESCAPED_CONTROLS = re.compile("[\x7f-\x9f\u2028\u2029]")


def make_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="chowder meta",
        usage="%(prog)s [option ...] [FILE ...]",
        description="Print each page's metadata as a JSON object.",
        epilog=_EXAMPLES,
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="FILE", help="paths or globs; - or none for standard input")
    add("-o", "--output", metavar="FILE", help="default: standard output")
    add("--base-url", metavar="URL", help="the page's address, to make its URLs absolute")
    add("--head-only", action="store_true", help="stop reading at the end of the head")
    add("--pretty", action="store_true", help="indent (default: only on a terminal)")
    add("--encoding", metavar="LABEL", help="the input's (default: what it declares, or a guess)")
    add("--limit", **LIMIT_FLAG)
    parser.set_defaults(input_format=None, html_field=None)  # `only_pages` reads these.
    return parser


def main(argv: list[str]) -> int:
    args = make_parser().parse_intermixed_args(argv)
    args.files = expand(args.files or ["-"])
    stdin = peekable_input()
    refuse_overwriting(args.output, args.files)
    if not only_pages(args, args.files, stdin):
        raise UsageError("meta reads single pages; for crawls and folders, use convert --metadata")
    with atomic_output(args.output) as output:
        indent = 2 if args.pretty or output.isatty() else None
        for name in args.files:
            text = json.dumps(_read(name, stdin, args), ensure_ascii=False, indent=indent)
            text = _UNESCAPED_CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
            output.write(f"{text}\n".encode(errors="replace"))
    return 0


def _read(name: str, stdin: BinaryIO, args: Namespace) -> dict[str, Any]:
    try:
        with naming_errors(name), open_document(stdin if name == "-" else name) as file:
            return extract_metadata(
                file,
                base_url=args.base_url,
                head_only=args.head_only,
                encoding=args.encoding,
                schema=schema_of(name),
                limits=read_limits(args.limit),
                on_warning=partial(warn_about, name),
            ).to_dict()
    except ValueError as error:  # An unknown encoding, or a limit out of range.
        raise UsageError(str(error)) from error
