"""`chowder tables`: a page's tables as CSV or JSON Lines."""

import csv
import io
import re
from typing import Any

from chowder import Pipeline, Table, tables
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
  chowder tables page.html                        CSV, with empty lines between
  chowder tables https://example.com/ --index 0 -o first.csv
  chowder tables filings/*.htm -o tables.jsonl    a line for each table"""
# A spreadsheet runs what begins so, in the wide forms too, unless it is only a number or a dash.
_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]")
_INERT = re.compile(r"[-+]?[$£¥€]? ?[.,]?\d[\d., ]*(?:[eE][-+]?\d+)? ?[%$£¥€]?|-+|\+")


def make_parser() -> ArgumentParser:
    description = "Print each page's tables of data, as CSV or JSON Lines."
    parser = ArgumentParser("tables", "[FILE ...]", description, _EXAMPLES)
    add = parser.add_argument
    add("files", **FILES)
    add("-o", "--output", metavar="FILE", help="default: standard output")
    add(
        "-t",
        "--to",
        choices=["csv", "jsonl"],
        metavar="FORMAT",
        help="csv or jsonl (default: by -o's suffix, or csv)",
    )
    add("--index", type=int, metavar="N", help="only this table of each page, counted from 0")
    add("--select", action="append", metavar="SELECTOR", help="look only in what matches")
    add("--drop", action="append", metavar="SELECTOR", help="remove what matches")
    add("--main-content", action="store_true", help="look only in the article")
    add("--encoding", **ENCODING)
    add("--limit", **LIMIT)
    return parser


def main(argv: list[str]) -> int:
    args = make_parser().parse_intermixed_args(argv)
    target = output_target(args.output)
    is_json = args.to == "jsonl" if args.to else _names_json(args.output or "")
    if args.index is not None and args.index < 0:
        raise UsageError(f"--index counts from 0, so it cannot be {args.index}")
    given = {"encoding": args.encoding, "limits": read_limits(args.limit)}
    chosen: dict[str, Any] = {
        "select": ", ".join(args.select) if args.select else None,
        "drop": ", ".join(args.drop) if args.drop else None,
        "main_content": args.main_content,
    }
    try:
        Pipeline("text", **given, **chosen)
    except ValueError as error:
        raise UsageError(str(error)) from error
    sources = find_pages(args.files, [target])
    with writing(target) as output:
        separator = ""

        def write(source: Source, content: Any, **options: Any) -> None:
            nonlocal separator
            found = list(enumerate(tables(content, **options, **chosen)))
            wanted = found if args.index is None else found[args.index : args.index + 1]
            if not wanted:
                lack = f"no table {args.index}, only {len(found)}" if found else "no table of data"
                options["on_warning"](f"tables: the page has {lack}")
            for index, table in wanted:
                record = {"source": source.name, "index": index, **table._asdict()}
                text = json_line(record) if is_json else separator + _as_csv(table)
                output.write(text.encode(errors="replace"))
                separator = "\r\n"

        return each_page(sources, write, given)


def _names_json(path: str) -> bool:
    return re.search(r"\.(jsonl?|ndjson)$", path, re.IGNORECASE) is not None


def _as_csv(table: Table) -> str:
    out = io.StringIO()
    rows = [table.header, *table.rows] if any(table.header) else table.rows
    csv.writer(out).writerows(map(_as_text, row) for row in rows)
    return out.getvalue()


def _as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _INERT.fullmatch(cell) else cell
