"""`chowder xslt`: apply an XSLT 1.0 stylesheet to a page."""

from typing import Any

import chowder
from chowder._inputs.sources import Source
from chowder.cli.arguments import ENCODING, LIMIT, ArgumentParser
from chowder.cli.common import (
    UsageError,
    by_name,
    each_page,
    find_pages,
    output_target,
    read_limits,
    read_schema,
    warn,
    writing,
)
from chowder.cli.stylesheet import Stylesheet
from chowder.crawl._overlap import identities, refuse_overwriting
from chowder.etree import to_lxml

_EXAMPLES = """\
examples:
  chowder xslt links.xsl page.html
  chowder xslt feed.xsl page.html --nons --param site=example.org -o feed.xml
  chowder xslt old.xsl page.html --schema tagsoup      on TagSoup's tree

The page is not sanitized. The stylesheet may read local files, but not write
any, nor use the network."""


def make_parser() -> ArgumentParser:
    description = "Apply an XSLT 1.0 stylesheet, with EXSLT, to a page. Needs the xslt extra."
    parser = ArgumentParser("xslt", "STYLESHEET [PAGE]", description, _EXAMPLES)
    add = parser.add_argument
    add("stylesheet", metavar="STYLESHEET", help="a file")
    add("page", nargs="?", default="-", metavar="PAGE", help="- or none for standard input")
    add("-o", "--output", metavar="FILE", help="default: standard output")
    add("--param", action="append", default=[], metavar="NAME=TEXT", help="a string parameter")
    add("--nons", action="store_true", help="no XHTML namespace, so that //a matches links")
    add("--schema", metavar="NAME", help="html (default), tagsoup, xml, xhtml, *.tssl")
    add("--encoding", **ENCODING)
    add("--limit", **LIMIT)
    return parser


def main(argv: list[str]) -> int:
    args = make_parser().parse_intermixed_args(argv)
    parameters = by_name("--param", map(_read_parameter, args.param))
    target, limits = output_target(args.output), read_limits(args.limit)
    stylesheet = Stylesheet(args.stylesheet)
    for name in parameters:
        if not stylesheet.has_parameter(name):
            raise UsageError(
                f"--param {name} has no effect: {args.stylesheet} has no such parameter"
            )
    sources = find_pages([args.page], [target], [*stylesheet.files, args.schema or ""])
    if len(sources) > 1:
        raise UsageError(f"xslt takes one page, and {args.page} matches {len(sources)}")

    def transform(source: Source, content: Any, base_url: object = None, **options: Any) -> None:
        root = to_lxml(chowder.stream(content, **options), namespaces=not args.nons, limits=limits)
        if name := stylesheet.unmatchable_name(root):
            warn(
                f"warning: {args.stylesheet} looks for {name} in no namespace, but the page's is "
                "in XHTML's; use --nons, or a prefix"
            )
        result = stylesheet.apply(root, parameters)
        refuse_overwriting([target], identities((), stylesheet.files))  # With `document()`'s.
        output.write(result)

    try:
        given = {"schema": read_schema(args.schema), "encoding": args.encoding, "limits": limits}
        with writing(target) as output:
            return each_page(sources, transform, given)
    except ValueError as error:  # An unknown encoding or schema.
        raise UsageError(str(error)) from error


def _read_parameter(setting: str) -> tuple[str, str]:
    name, equals, value = setting.partition("=")
    if not name or not equals:
        raise UsageError(f"--param takes NAME=TEXT, not {setting!r}")
    return name, value
