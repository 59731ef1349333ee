"""Where records go. The output's name picks the sink."""

from __future__ import annotations

import os
import sys

from chowder._core.files import is_device
from chowder._inputs import formats
from chowder._inputs.sources import is_url
from chowder.crawl._outcomes import CrawlError
from chowder.crawl._records import Converter
from chowder.crawl._sinks.base import Sink, Stream

TYPE_CHECKING = False
if TYPE_CHECKING:
    from chowder.crawl._sinks.base import Output

__all__ = ["Output", "Sink", "Stream", "choose", "kind_of"]

SUFFIXES = {
    "markdown": ".md",
    "djot": ".dj",
    "text": ".txt",
    "html": ".html",
    "xml": ".xml",
    "pyx": ".pyx",
}
_NOT_JSON_LINES = ".parquet .arrow .feather .csv .tsv .bz2 .xz .lz4 .zip .warc".split()


def choose(
    output: Output,
    converter: Converter,
    *,
    shard_size: int | None,
    records: bool = False,
    pages: bool = False,
    resume: bool = False,
    images: str | None = None,
) -> Sink:
    """The sink for `output`.

    `records` says that only records will do. `pages` says that the inputs are single pages, which
    are written one after another unless something asks for records. `images` is the folder in
    which the pages' images are saved.
    """
    if shard_size is not None and (type(shard_size) is not int or shard_size < 1):
        raise ValueError(f"shard_size must be a number of bytes, 1 or more, not {shard_size!r}")
    target = os.fspath(output) if isinstance(output, str | os.PathLike) else output
    name = target if isinstance(target, str) else "-"
    if is_url(name):
        raise CrawlError(f"cannot write to {name}: write to a local file or to a pipe")
    records = records or converter.metadata or converter.chunk is not None
    kind = kind_of(name, records=records, pages=pages)
    if shard_size and kind not in ("jsonl", "parquet"):
        raise CrawlError("--shard-size needs an output name such as pages.jsonl.zst or .parquet")
    sink: Sink
    encode = None
    if kind == "jsonl" or (kind == "device" and (records or not pages)):
        from chowder.crawl._sinks.encoding import as_json_lines

        encode = as_json_lines
    is_plain = kind == "documents" and pages and not (resume or formats.compression_by_name(name))
    if kind == "device" or is_plain:
        sink = Stream(sys.stdout.buffer if target == "-" else target, encode)
    elif kind == "folder":
        from chowder.crawl._sinks.folder import Folder

        sink = Folder(name, SUFFIXES[converter.pipeline.to], images)
    elif kind == "parquet":
        from chowder.crawl._sinks.parquet import Parquet

        sink = Parquet(name, shard_size, converter)
    else:
        from chowder.crawl._sinks.lines import Lines

        sink = Lines(name, shard_size, encode)
    sink.joins_pages = pages and not sink.keeps_errors
    return sink


def kind_of(name: str, *, records: bool, pages: bool) -> str:
    """What the name asks for: "device", "folder", "parquet", "jsonl" or "documents"."""
    if name == "-" or is_device(name):
        return "device"
    if os.path.isdir(name) or name.endswith(("/", os.sep)):
        if records:
            raise CrawlError(
                f"{name} is a folder, which takes one document a page; --jsonl, --metadata and "
                "--chunk give records, so name a file such as pages.jsonl"
            )
        return "folder"
    _, suffix, compressed = formats.split_name(name)
    named = getattr(formats.format_by_name(name), "name", None)
    if named == "parquet" and not compressed:
        return "parquet"
    if named == "jsonl" or (records and suffix.lower() not in _NOT_JSON_LINES):
        return "jsonl"
    if not records and (pages or suffix.lower() in SUFFIXES.values()):
        return "documents"
    if suffix.lower() == ".json" or (compressed and not suffix):
        return "jsonl"
    if not suffix and not os.path.exists(name):
        return "folder"
    raise CrawlError(
        f"cannot tell what to write from the name {name}: end it in .jsonl, .jsonl.gz, "
        ".jsonl.zst or .parquet, or in / for a folder"
    )
