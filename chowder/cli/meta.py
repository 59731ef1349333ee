"""`chowder meta`: a page's metadata as JSON."""

from typing import Any

from chowder import Parser, extract_metadata
from chowder._inputs.sources import Source
from chowder.cli.arguments import ENCODING, FILES, LIMIT, ArgumentParser
from chowder.cli.common import (
    UsageError,
    each_page,
    find_pages,
    json_line,
    output_target,
    read_limits,
    writing,
)

_EXAMPLES = """\
examples:
  chowder meta https://example.com/ --head-only
  chowder meta pages/*.html -o metadata.jsonl      a line for each, in order

For a crawl, use chowder convert --metadata."""


def make_parser() -> ArgumentParser:
    parser = ArgumentParser("meta", "[FILE ...]", "Print each page's metadata as JSON.", _EXAMPLES)
    add = parser.add_argument
    add("files", **FILES)
    add("-o", "--output", metavar="FILE", help="default: standard output")
    add("--base-url", metavar="URL", help="the page's address, to make its URLs absolute")
    add("--head-only", action="store_true", help="stop reading at the end of the head")
    add("--pretty", action="store_true", help="indent (default: only on a terminal)")
    add("--encoding", **ENCODING)
    add("--limit", **LIMIT)
    return parser


def main(argv: list[str]) -> int:
    args = make_parser().parse_intermixed_args(argv)
    target, limits = output_target(args.output), read_limits(args.limit)
    given = {"base_url": args.base_url, "encoding": args.encoding, "limits": limits}
    try:
        Parser(encoding=args.encoding)
    except ValueError as error:
        raise UsageError(str(error)) from error
    sources = find_pages(args.files, [target])
    with writing(target) as output:
        indent = 2 if args.pretty or output.isatty() else None

        def write(source: Source, content: Any, **options: Any) -> None:
            found = extract_metadata(content, head_only=args.head_only, **options).to_dict()
            output.write(json_line(found, indent).encode(errors="replace"))

        return each_page(sources, write, given)
