"""The flags of `chowder convert` that others, or the kind of input, would leave with no effect.

A flag that asks for what holds anyway, as `--jsonl` does with `--chunk`, is not among them.
`Pipeline` refuses the options of another writer, and `image_options` checks its own.
"""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Iterator

from chowder._inputs import formats
from chowder.crawl._sinks import kind_of

# Each flag, and the one without which it does nothing.
_NEEDS = {"--first": "--select", "--chunk-overlap": "--chunk", "--tokenizer": "--chunk"}
# Each flag that only some formats read: those, and what to call them.
_READ_BY = {
    "--status": ({"warc", "arc"}, "a WARC or ARC input"),
    "--html-field": ({"jsonl", "parquet", "arrow"}, "a JSON Lines, Parquet or Arrow input"),
    "--encoding": (formats.readable().keys() - {"jsonl"}, "undecoded input: JSON Lines holds text"),
}


def complaints(args: Namespace, may_be: Callable[[set[str]], bool]) -> Iterator[str]:
    """`may_be` tells whether an input may be, or hold, a file of one of the given formats."""
    given = vars(args)

    def has(flag: str) -> bool:
        value = given.get(flag[2:].replace("-", "_"))
        return value is not None and value is not False and (flag, value) != ("--status", "2xx")

    for flag, needed in _NEEDS.items():
        if has(flag) and not has(needed):
            yield f"{flag} has no effect without {needed}"
    if args.front_matter and args.chunk:
        yield "--front-matter has no effect with --chunk; use --metadata"
    if args.unsafe and args.to == "text":
        yield "--unsafe has no effect with --to text, which has no markup to sanitize"
    if "autolinks" in given and given.get("links") == "text":
        yield "--no-autolinks has no effect with --links text"
    if given.get("code_style") == "indented" and given.get("code_language"):
        yield "--code-language has no effect on the blocks of --code-style indented"
    keeps_noscript = args.unsafe and args.to in ("xml", "pyx")
    if args.scripting and keeps_noscript and args.schema not in (None, "html"):
        yield f"--scripting has no effect with --schema {args.schema} --unsafe"
    if args.jsonl and kind_of(args.output or "-", records=True, pages=False) == "parquet":
        yield f"--jsonl has no effect with -o {args.output}, which is Parquet"
    for flag, (names, label) in _READ_BY.items():
        if has(flag) and not may_be(names):
            yield f"{flag} has no effect without {label}"
