"""Where records go. The output's name picks the sink."""

from __future__ import annotations

import os
import sys
from typing import IO

from chowder import _input_formats as formats
from chowder.crawl._pages import CrawlError
from chowder.crawl._sinks.base import Sink, Stream
from chowder.crawl._sinks.encoding import as_documents, as_json_lines
from chowder.crawl._sinks.folder import SUFFIXES, Folder
from chowder.crawl._sinks.lines import Lines
from chowder.crawl._sinks.parquet import Parquet

__all__ = ["Output", "Sink", "as_json_lines", "choose", "kind_of"]

Output = str | os.PathLike[str] | IO[bytes]
_NOT_JSON_LINES = (".parquet", ".csv", ".tsv", ".bz2", ".xz", ".lz4", ".zip", ".warc")


def choose(
    output: Output,
    to: str,
    *,
    own: frozenset[str],
    records: bool,
    documents: bool,
    shard_size: int | None,
    images: str | None,
) -> Sink:
    """The sink for `output`.

    `records` says that only records will do. `documents` says that the inputs are single pages,
    which are written one after another unless something asks for records. `own` is the fields that
    records keep for themselves, and `images` the folder in which the pages' images are saved.
    """
    if shard_size is not None and (type(shard_size) is not int or shard_size < 1):
        raise ValueError(f"shard_size must be a number of bytes, 1 or more, not {shard_size!r}")
    encode = as_documents if documents and not records else as_json_lines
    name = os.fspath(output) if isinstance(output, str | os.PathLike) else None
    if name and formats.is_url(name):
        raise CrawlError(f"cannot write to {name}: write to a local file or to a pipe")
    kind = kind_of(name, records=records, documents=documents)
    if shard_size and kind not in ("jsonl", "parquet"):
        raise CrawlError("--shard-size needs an output name such as pages.jsonl.zst or .parquet")
    if name is None or kind == "device":
        return Stream(sys.stdout.buffer if name == "-" else output, encode)
    if kind == "folder":
        return Folder(name, to, images)
    if kind == "parquet":
        return Parquet(name, shard_size, own)
    return Lines(name, shard_size, as_json_lines if kind == "jsonl" else as_documents)


def kind_of(name: str | None, *, records: bool, documents: bool) -> str:
    """What the name asks for: "device", "folder", "parquet", "jsonl" or "documents"."""
    if name is None or name == "-" or name.startswith(("/dev/std", "/dev/fd/")):
        return "device"
    if os.path.isdir(name) or name.endswith(("/", os.sep)):
        if records:
            raise CrawlError(
                f"{name} is a folder, which takes one document a page; --jsonl, --metadata and "
                "--chunk give records, so name a file such as pages.jsonl"
            )
        return "folder"
    if os.path.exists(name) and not os.path.isfile(name):
        return "device"
    _, suffix, packed = formats.split_name(name)
    named = formats.format_by_name(name)
    if named == "parquet" and not packed:
        return "parquet"
    if named == "jsonl" or (records and suffix.lower() not in _NOT_JSON_LINES):
        return "jsonl"
    if not records and (documents or suffix.lower() in SUFFIXES.values()):
        return "documents"
    if suffix.lower() == ".json" or (packed and not suffix):
        return "jsonl"
    if not suffix and not os.path.exists(name):
        return "folder"
    raise CrawlError(
        f"cannot tell what to write from the name {name}: end it in .jsonl, .jsonl.gz, "
        ".jsonl.zst or .parquet, or in / for a folder"
    )
