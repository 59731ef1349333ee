"""The crawl side of `chowder convert`. Every run loads this, so the real work is imported late."""

from __future__ import annotations

import argparse
import os
import re
import stat
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from chowder import _input_formats as formats
from chowder._input_formats import schema_of
from chowder.cli.peeking import peekable_input

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

    from chowder.pipeline import Pipeline

__all__ = [
    "add_arguments",
    "expand",
    "open_document",
    "run",
    "schema_of",
    "wanted",
    "with_chunk_size",
]

_CHUNK_CHARS = 2000
_UNITS = "kmgt"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("crawls: WARC, JSON Lines, Parquet and folders").add_argument
    add(
        "--from",
        dest="input_format",
        choices=formats.FORMATS,
        help="the inputs' format (default: told from their content)",
    )
    add(
        "--html-field",
        metavar="NAME",
        help="the field of JSON Lines or Parquet input that holds the page (default: html)",
    )
    add(
        "--status",
        metavar="LIST",
        default="2xx",
        help="the HTTP statuses to convert: 2xx (the default), 2xx,404 or all",
    )
    add("--jsonl", action="store_true", help="write JSON Lines records, even for HTML files")
    add("--metadata", action="store_true", help="add each page's metadata to its record")
    add(
        "--chunk",
        metavar="MAX_CHARS",
        nargs="?",
        const=_CHUNK_CHARS,
        type=_count,
        help=f"write a record for each chunk of Markdown (default size: {_CHUNK_CHARS})",
    )
    add(
        "--shard-size",
        metavar="SIZE",
        type=_size,
        help="write numbered files of at most this size, such as 500MB or 1GiB",
    )
    add(
        "-j",
        "--jobs",
        metavar="N",
        type=_count,
        help="the number of processes that convert (default: one for each core)",
    )
    add(
        "--resume",
        action="store_true",
        help="go on from where the last run stopped, and append inputs added since",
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
    match = re.fullmatch(rf"(\d+(?:\.\d+)?) ?(?:([{_UNITS}])(i?))?b?", text.lower())
    power = _UNITS.index(match[2]) + 1 if match and match[2] else 0
    size = int(float(match[1]) * (1024 if match[3] else 1000) ** power) if match else 0
    if not size:
        raise argparse.ArgumentTypeError(f"expected a size such as 500MB or 1GiB, not {text!r}")
    return size


class PipeName(str):
    """The name of an input that can be opened only once, with the stream that it gave."""

    _stream: Any = None

    @property
    def stream(self) -> Any:
        if self._stream is None:
            self._stream = peekable_input(open(self, "rb"))  # noqa: SIM115
        return self._stream


def expand(names: list[str]) -> list[str]:
    """`names` with their globs expanded, for shells that don't and lists too long for one."""
    expanded: list[str] = []
    for name in names:
        try:
            mode = os.stat(name).st_mode if name != "-" else stat.S_IFREG
        except OSError:
            if any(magic in name for magic in "*?["):
                from chowder.crawl._sources import matches

                expanded += matches(name)
                continue
            mode = stat.S_IFREG
        expanded.append(name if stat.S_ISREG(mode) or stat.S_ISDIR(mode) else PipeName(name))
    return expanded


@contextmanager
def _open_stored(source: Any) -> Iterator[Any]:
    """An input's stored bytes, as a reader that has `peek`."""
    if isinstance(source, PipeName):
        yield source.stream
    elif not isinstance(source, str):
        yield source
    elif formats.is_url(source):
        from chowder.crawl._remote import open_file

        with open_file(source) as file:
            yield file
    else:
        with open(source, "rb", buffering=formats.PACKED_HEAD) as local:
            yield local


@contextmanager
def open_document(source: str | IO[bytes]) -> Iterator[IO[bytes]]:
    """One page, from a path, a URL or standard input, decompressed as it is read."""
    with ExitStack() as stack:
        file = stack.enter_context(_open_stored(source))
        if not file.peek(1).startswith(b"<") and (packing := formats.packing_of(file.peek(4))):
            from chowder.crawl._codecs import open_unpacked

            name = source if isinstance(source, str) else "standard input"
            file = stack.enter_context(open_unpacked(file, packing, name))
        yield file


def wanted(args: argparse.Namespace, stdin: IO[bytes]) -> bool:
    """Whether this is a crawl, and not just pages to be written one after another."""
    if args.jsonl or args.metadata or args.chunk or args.shard_size or args.resume or args.stats:
        return True
    if args.jobs and len(args.files) > 1:
        return True
    if (output := args.output) and (
        output.endswith(("/", os.sep))
        or os.path.isdir(output)
        or formats.packing_by_name(output)
        or formats.format_by_name(output) in ("jsonl", "parquet")
    ):
        return True
    return not only_pages(args, args.files, stdin)


def only_pages(args: argparse.Namespace, names: list[str], stdin: IO[bytes]) -> bool:
    """Whether each input is a single page."""
    if args.input_format not in (None, "html") or args.html_field:
        return False
    for name in names or ["-"]:
        if formats.is_url(name):
            from chowder.crawl._remote import is_folder

            if is_folder(name):
                return False
        elif name != "-" and os.path.isdir(name):
            return False
        if args.input_format is None and _format_of(name, stdin) not in (None, "html"):
            return False
    return True


def _format_of(name: str, stdin: IO[bytes]) -> str | None:
    try:
        with _open_stored(stdin if name == "-" else name) as file:
            return formats.recognize(name, formats.unpacked_head(file.peek))
    except OSError:
        # Whichever path reads it will say why it cannot.
        return formats.format_by_name(name)


def run(args: argparse.Namespace, pipeline: Pipeline, stdin: IO[bytes]) -> int:
    from chowder.cli import crawl_run

    return crawl_run.run(args, pipeline, stdin)
