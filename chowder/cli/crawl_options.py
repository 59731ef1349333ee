"""The flags of `chowder convert` that concern the whole run."""

from __future__ import annotations

import argparse
import os
import re

from chowder._core.sizes import read_size
from chowder._inputs import formats
from chowder.crawl._timeout import DEFAULT_TIMEOUT

_CHUNK_CHARS = 2000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("inputs").add_argument
    add(
        "--from",
        dest="input_format",
        choices=list(formats.readable()),
        metavar="FORMAT",
        help=f"{', '.join(formats.readable())} (default: told from the content)",
    )
    add(
        "--html-field",
        metavar="NAME",
        help="the field of a row that holds the page (default: html)",
    )
    add(
        "--status",
        metavar="LIST",
        help="the HTTP statuses to convert: 2xx (the default), 2xx,404 or all",
    )

    add = parser.add_argument_group("records").add_argument
    add("--jsonl", action="store_true", help="write JSON Lines records, even for HTML files")
    add("--metadata", action="store_true", help="add each page's metadata to its record")
    add(
        "--chunk",
        metavar="SIZE",
        nargs="?",
        const=_CHUNK_CHARS,
        type=_count,
        help=f"a record for each chunk of Markdown (default: {_CHUNK_CHARS})",
    )
    add(
        "--chunk-overlap",
        metavar="N",
        type=int,
        help="begin a chunk with up to this much of the one before",
    )
    add("--tokenizer", metavar="FILE", help="count those sizes in tokens, by a tokenizer.json")
    add(
        "--shard-size",
        metavar="SIZE",
        type=_size,
        help="write numbered files of at most this size, such as 500MB or 1GiB",
    )

    add = parser.add_argument_group("running").add_argument
    add(
        "-j",
        "--jobs",
        metavar="N",
        type=_count,
        help="the most processes to use (default: one a core)",
    )
    add(
        "--timeout",
        metavar="SECONDS",
        type=float,
        help=f"fail a page that takes longer (default: {DEFAULT_TIMEOUT}; 0 for no limit)",
    )
    add(
        "--resume",
        action="store_true",
        help="go on where the last run stopped, and add new inputs",
    )
    add("--fail-fast", action="store_true", help="stop at the first record that fails")
    add("--stats", metavar="FILE", help="write the closing summary there, as JSON")
    add("-q", "--quiet", action="store_true", help="show no progress, summary or warnings")


def with_chunk_size(argv: list[str]) -> list[str]:
    """`argv`, with the default size filled in where `--chunk` would take an input for its size."""
    return [
        f"--chunk={_CHUNK_CHARS}" if word == "--chunk" and _is_input(following) else word
        for word, following in zip(argv, [*argv[1:], ""], strict=False)
    ]


def _is_input(word: str) -> bool:
    if word.isdecimal():
        return False
    return word == "-" or os.path.exists(word) or re.search(r"[*/]|\.[a-zA-Z]", word) is not None


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"expected a whole number, 1 or more, not {text!r}")
    return int(text)


def _size(text: str) -> int:
    if not (size := read_size(text)):
        raise argparse.ArgumentTypeError(f"expected a size such as 500MB or 1GiB, not {text!r}")
    return size
