"""`chowder xslt`: apply an XSLT 1.0 stylesheet to a page."""

from argparse import Namespace
from functools import partial
from typing import Any

import chowder
from chowder._input_formats import schema_of
from chowder.cli.common import (
    ArgumentParser,
    UsageError,
    atomic_output,
    naming_errors,
    read_schema,
    refuse_overwriting,
    warn,
    warn_about,
)
from chowder.cli.inputs import open_document, peekable_input
from chowder.cli.limit_option import LIMIT_FLAG, read_limits
from chowder.cli.stylesheet import Stylesheet
from chowder.etree import to_lxml

_EXAMPLES = """\
examples:
  chowder xslt links.xsl page.html
  chowder xslt feed.xsl page.html --nons --param site=example.org -o feed.xml
  chowder xslt old.xsl page.html --schema tagsoup      for a stylesheet that expects TagSoup's tree

The page is not sanitized. The stylesheet may read local files, but not write any, nor use the
network."""


def make_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="chowder xslt",
        usage="%(prog)s [option ...] STYLESHEET [PAGE]",
        description="Apply an XSLT 1.0 stylesheet, with EXSLT, to a page. Needs the lxml extra.",
        epilog=_EXAMPLES,
    )
    add = parser.add_argument
    add("stylesheet", metavar="STYLESHEET", help="a file")
    add("page", nargs="?", default="-", metavar="PAGE", help="- or none for standard input")
    add("-o", "--output", metavar="FILE", help="default: standard output")
    add("--param", action="append", default=[], metavar="NAME=TEXT", help="a string parameter")
    add("--nons", action="store_true", help="no XHTML namespace, so that //a matches links")
    add("--schema", metavar="NAME", help="html (default), tagsoup, xml, xhtml, *.tssl")
    add("--encoding", metavar="LABEL", help="the page's (default: what it declares, or a guess)")
    add("--limit", **LIMIT_FLAG)
    return parser


def main(argv: list[str]) -> int:
    args = make_parser().parse_intermixed_args(argv)
    parameters = dict(map(_read_parameter, args.param))
    refuse_overwriting(args.output, [args.stylesheet, args.page])
    stylesheet = Stylesheet(args.stylesheet)
    root = _read_page(args)
    if name := stylesheet.unmatchable_name(root):
        warn(
            f"warning: {args.stylesheet} looks for {name} in no namespace, but the page's is in "
            "XHTML's; use --nons, or a prefix"
        )
    result = stylesheet.apply(root, parameters)
    with atomic_output(args.output) as output:
        output.write(result)
    return 0


def _read_parameter(setting: str) -> tuple[str, str]:
    name, equals, value = setting.partition("=")
    if not name or not equals:
        raise UsageError(f"--param takes NAME=TEXT, not {setting!r}")
    return name, value


def _read_page(args: Namespace) -> Any:
    schema = args.schema or schema_of(args.page)
    try:
        limits = read_limits(args.limit)
        source = peekable_input() if args.page == "-" else args.page
        with naming_errors(args.page), open_document(source) as file:
            events = chowder.stream(
                file,
                schema=read_schema(schema),
                encoding=args.encoding,
                limits=limits,
                on_warning=partial(warn_about, args.page),
            )
            return to_lxml(events, namespaces=not args.nons, limits=limits)
    except ValueError as error:  # An unknown encoding or schema.
        raise UsageError(str(error)) from error
