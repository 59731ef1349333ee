"""`chowder tagsoup`: TagSoup's command line."""

import argparse
import codecs
import os
import re
from collections.abc import Iterable, Iterator
from typing import Any, BinaryIO

import chowder
from chowder._core.files import identity_of
from chowder._events import End, Event, Start, Text
from chowder._inputs.sources import Source
from chowder.cli.arguments import FILES, LIMIT, ArgumentParser
from chowder.cli.common import (
    UsageError,
    each_page,
    find_pages,
    output_target,
    read_limits,
    writing,
)
from chowder.crawl._overlap import identities, refuse_overwriting
from chowder.tagsoup import PyxScanner, Schema
from chowder.writers._markup.dialect import UNESCAPED, Dialect
from chowder.writers._markup.pyx import pyx
from chowder.writers._markup.xml import utf8_in_dialect, xml_in_dialect

_COMMON = "--files --html --nons --lexical --encoding --output-encoding"
_DESCRIPTION = """\
Repair HTML into XHTML, by TagSoup's rules and with its flags, which combine as
they do there. Like TagSoup, this does not sanitize: scripts are kept."""
_EXAMPLES = """\
examples:
  chowder tagsoup page.html
  chowder tagsoup --files --output-encoding=utf-8 *.html"""
# By group. A flag that takes a value has its name, or its choices, after an equals sign.
_FLAGS = {
    "reading": {
        "encoding=NAME": "the input's encoding; by default it is detected",
        "pyxin": "read PYX",
        "nocdata": "read markup and references inside script and style",
        "reuse": "accepted for TagSoup's sake; the output is the same",
        "schema=FILE": "a TSSL schema to use in place of HTML's",
    },
    "repairs": {
        "nobogons": "drop the tags of unknown elements",
        "emptybogons": "give unknown elements no content",
        "any": "let unknown elements hold anything (the default)",
        "norootbogons": "never let an unknown element be the root",
        "nodefaults": "add no default attributes, and leave the others as they are",
        "nocolons": "turn colons in names into underscores",
        "norestart": "do not reopen elements such as b and i after closing them by force",
        "ignorable": "keep white space in elements that hold no text",
    },
    "output": {
        "files": "write NAME.xhtml beside each NAME.html, and NAME.xhtml_ beside NAME.xhtml",
        "html": "short for --method=html --omit-xml-declaration --nons",
        "method=xml|html": "html: no </br>, and no escaping in scripts",
        "pyx": "write PYX, one event a line",
        "nons": "do not put elements in the XHTML namespace",
        "lexical": "keep comments and the doctype",
        "output-encoding=NAME": "unless this is a UTF, all but ASCII is written as references",
        "omit-xml-declaration": "leave out <?xml ...?>",
        "version=VERSION": "the XML declaration's version; without =VERSION, print chowder's",
        "standalone=yes|no": "for the XML declaration",
        "doctype-system=ID": "write a doctype with this system identifier",
        "doctype-public=ID": "write a doctype with this public identifier",
    },
}


def main(argv: list[str]) -> int:
    if "--version" in argv:
        print(f"chowder {chowder.__version__}, in place of TagSoup 1.2.1")
        return 0
    args = make_parser().parse_intermixed_args(argv)
    try:
        schema, dialect = _schema(args), _dialect(args)
        options: dict[str, Any] = {
            "schema": schema,
            # A page's own `<meta>` may stand in PYX as text.
            "encoding": args.encoding or ("utf-8" if args.pyxin else None),
            "limits": read_limits(args.limit),
        }
        chowder.Parser(**options)  # It checks them.
    except ValueError as error:  # A bad schema, or an unknown encoding.
        raise UsageError(str(error)) from error
    sources = find_pages(args.inputs, ())
    targets = _targets(sources, args.files)
    refuse_overwriting(targets.values(), identities(sources, [args.schema or ""]))

    def convert(source: Source, content: Any, base_url: object = None, **options: Any) -> None:
        with writing(targets[source]) as output:
            _write(chowder.stream(content, **options), output, dialect, args.pyx)

    return each_page(sources, convert, options, "html" if args.pyxin else None)


def make_parser() -> ArgumentParser:
    parser = ArgumentParser("tagsoup", "[FILE ...]", _DESCRIPTION, _EXAMPLES, _COMMON)
    parser.add_argument("inputs", **FILES)
    groups = {title: parser.add_argument_group(title) for title in _FLAGS}
    for title, flags in _FLAGS.items():
        for flag, summary in flags.items():
            name, _, value = flag.partition("=")
            takes: dict[str, Any] = {"metavar": value} if value else {"action": "store_true"}
            if "|" in value:
                takes = {"choices": value.split("|")}
            groups[title].add_argument(f"--{name}", **takes, help=summary)
    groups["reading"].add_argument("--limit", **LIMIT)
    return parser


def _schema(args: argparse.Namespace) -> Schema:
    schema = Schema.named("tagsoup") if args.schema is None else Schema.from_tssl(args.schema)
    return schema.replace(
        ignore_bogons=args.nobogons,
        bogons_empty=args.emptybogons and not args.any,
        root_bogons=not args.norootbogons,
        default_attributes=not args.nodefaults,
        translate_colons=args.nocolons,
        restart_elements=not args.norestart,
        ignorable_whitespace=args.ignorable,
        cdata_elements=not args.nocdata,
        scanner=PyxScanner if args.pyxin else None,
    )


def _dialect(args: argparse.Namespace) -> Dialect:
    label = args.output_encoding
    is_unicode = label is not None and label.lower().startswith("utf")
    html_method = args.method == "html" or (args.html and args.method is None)
    return Dialect(
        tagsoup=True,
        declaration=_declaration(args),
        ending="\n\n",
        encoding="utf-8" if label is None else _codec(label),
        # TagSoup leaves it, which garbles only HTML that has more than ASCII in it.
        meta_charset=_codec(label) if is_unicode and html_method else None,
        ascii_only=not is_unicode,
        namespaces=not (args.html or args.nons),
        lexical=args.lexical,
        doctype_public=args.doctype_public,
        doctype_system=args.doctype_system,
        html_method=html_method,
    )


def _declaration(args: argparse.Namespace) -> str:
    for omitting in ("html", "omit-xml-declaration", "pyx"):
        if getattr(args, omitting.replace("-", "_")):
            # No script that ran TagSoup has these two, since it rejects them.
            for name in ("version", "standalone"):
                if getattr(args, name) is not None:
                    raise UsageError(f"--{name} has no effect with --{omitting}")
            return ""
    fields = {
        "version": "1.0" if args.version is None else args.version,
        "encoding": args.output_encoding,
        "standalone": args.standalone or "yes",
    }
    for name, value in fields.items():
        if value is not None and not re.fullmatch(r"[A-Za-z0-9_.:-]+", value):
            raise UsageError(f"{value!r} cannot be the {name} in an XML declaration")
    pairs = (f' {name}="{value}"' for name, value in fields.items() if value is not None)
    return f"<?xml{''.join(pairs)}?>\n"


def _codec(label: str) -> str:
    try:
        "".encode(label, "xmlcharrefreplace")  # Refuses codecs that are not for documents.
        return codecs.lookup(label).name
    except (LookupError, ValueError):
        raise UsageError(f"unknown output encoding {label!r}") from None


def _targets(sources: list[Source], to_files: bool) -> dict[Source, str | BinaryIO]:
    """Each input's output, all checked before any is written."""
    targets: dict[Source, str | BinaryIO] = {}
    writers: dict[object, Source] = {}
    for source in sources:
        if not to_files or source.path is None:
            targets[source] = output_target(None)
            continue
        targets[source] = target = _output_name(source.path)
        other = writers.setdefault(identity_of(target) or os.path.realpath(target), source)
        if other.identity != source.identity:
            raise UsageError(f"{other.name} and {source.name} would both be written to {target}")
    return targets


def _output_name(name: str) -> str:
    stem, extension = os.path.splitext(name)
    return stem + (".xhtml_" if extension.lower() == ".xhtml" else ".xhtml")


def _write(events: Iterable[Event], out: BinaryIO, dialect: Dialect, as_pyx: bool) -> None:
    pieces: Iterator[bytes]
    if as_pyx:
        pieces = _encoded(pyx(events), dialect.encoding, "strict")
    elif dialect.encoding == "utf-8":
        pieces = utf8_in_dialect(events, dialect)
    else:
        if dialect.html_method and not dialect.encoding.startswith("utf"):
            events = _escape_code(events, dialect.encoding)
        pieces = _encoded(xml_in_dialect(events, dialect), dialect.encoding, "xmlcharrefreplace")
    for piece in pieces:
        out.write(piece)
    out.flush()


def _encoded(texts: Iterable[str], encoding: str, errors: str) -> Iterator[bytes]:
    try:
        yield from codecs.iterencode(texts, encoding, errors)
    except UnicodeEncodeError as error:
        raise UsageError(
            f"PYX has no way to write {error.object[error.start]!r} in {encoding}; "
            "use --output-encoding=utf-8"
        ) from None


def _escape_code(events: Iterable[Event], encoding: str) -> Iterator[Event]:
    """References mean nothing in HTML's scripts and styles, so use those languages' escapes."""
    element = None

    def escape(match: re.Match[str]) -> str:
        if match[0].encode(encoding, "ignore"):
            return match[0]
        if element == "style":
            return f"\\{ord(match[0]):x} "
        return "\\u" + match[0].encode("utf-16-be").hex(" ", 2).replace(" ", "\\u")

    for event in events:
        if isinstance(event, Start | End):
            element = event.name if isinstance(event, Start) else None
        elif isinstance(event, Text) and element in UNESCAPED:
            event = Text(re.sub(r"[^\x00-\x7f]", escape, event.text))
        yield event
