"""Telling what an input holds. Every run of the command loads this, so it imports little."""

from __future__ import annotations

import os
import re
from collections.abc import Callable

FORMATS = ("html", "warc", "jsonl", "parquet")

GZIP_MAGIC = b"\x1f\x8b\x08"
ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
# The frame in which a .warc.zst file keeps its dictionary.
ZSTD_DICTIONARY_MAGIC = b"\x5d\x2a\x4d\x18"
UTF8_BOM = b"\xef\xbb\xbf"
UTF16_BOMS = (b"\xff\xfe", b"\xfe\xff")

_HEAD = 4096
_TELLING = len(b"WARC/1.1\r\n")
# zstd gives nothing until it has a whole block, of up to 128 KiB.
PACKED_HEAD = 132 << 10
_PACKING_BY_SUFFIX = {".gz": "gzip", ".zst": "zstd", ".zstd": "zstd"}
_FORMAT_BY_SUFFIX = {
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".xht": "html",
    ".shtml": "html",
    ".warc": "warc",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
}
_PAGE_START = (
    rb"(?i)(?:<\?xml[^>]*>\s*)?(?:<!--|<!doctype\s+html|<(?:html|head|body|title|meta|link|script"
    rb"|style|div|span|p|a|b|br|h[1-6]|table|ul|ol|iframe|font|center|main|article|section)[\s>/])"
)


def is_url(name: str) -> bool:
    scheme, found, _ = name.partition("://")
    return bool(found) and len(scheme) > 1 and "/" not in scheme


def split_name(name: str) -> tuple[str, str, str]:
    """The stem, the format's suffix and the compression's suffix: `a`, `.jsonl`, `.gz`."""
    rest, packed = os.path.splitext(name)
    if packed.lower() not in _PACKING_BY_SUFFIX:
        return rest, packed, ""
    return *os.path.splitext(rest), packed


def format_by_name(name: str) -> str | None:
    return _FORMAT_BY_SUFFIX.get(split_name(name)[1].lower())


def packing_by_name(name: str) -> str | None:
    return _PACKING_BY_SUFFIX.get(split_name(name)[2].lower())


def schema_of(name: str) -> str | None:
    """The schema that a file's name asks for, if not the default one."""
    return "xhtml" if split_name(name)[1].lower() in (".xhtml", ".xht") else None


def packing_of(head: bytes) -> str | None:
    if head.startswith(GZIP_MAGIC):
        return "gzip"
    skippable_frame = head[1:4] == b"\x2a\x4d\x18" and head[0] >> 4 == 5
    return "zstd" if head.startswith(ZSTD_MAGIC) or skippable_frame else None


def first_text(head: bytes) -> bytes:
    """What `head` starts with, past a byte order mark and blank space."""
    if head.startswith(UTF16_BOMS):
        head = head[2:].replace(b"\0", b"")
    return head.removeprefix(UTF8_BOM).lstrip()


def looks_like_page(head: bytes) -> bool:
    """Whether content that nothing labels opens as HTML does."""
    return re.match(_PAGE_START, first_text(head[:_HEAD])) is not None


def unpacked_head(peek: Callable[[int], bytes]) -> bytes:
    """The first bytes of an input, decompressed. `peek(n)` shows its first n stored bytes."""
    head = peek(1)
    if head.startswith(b"<"):
        # A page that arrives slowly must start converting at once.
        return head
    head = peek(_HEAD)
    if head.startswith(ZSTD_DICTIONARY_MAGIC):
        return b"WARC/1.1\r\n"
    packing = packing_of(head)
    if packing is None:
        return head
    from chowder.crawl._codecs import Packing

    return Packing(packing).head(head if packing == "gzip" else peek(PACKED_HEAD), _HEAD)


def is_enough_to_recognize(head: bytes) -> bool:
    """Whether a pipe that has given `head` need be waited for no longer."""
    if len(head) >= PACKED_HEAD:
        return True
    content = unpacked_head(lambda size: head)
    return content.startswith(b"<") or len(first_text(content)) >= _TELLING


def recognize(name: str, head: bytes) -> str | None:
    """The format of an input that starts with `head`. Its name decides when that says nothing."""
    text = first_text(head)
    named = format_by_name(name)
    if text.startswith(b"<"):
        return "html"
    if head.startswith(b"PAR1"):
        return "parquet"
    if text.startswith(b"WARC/") and re.match(rb"WARC/\d\.\d+\r?\n", text):
        return "warc"
    if named != "html" and text.startswith((b"{", b"[")) and re.match(rb'(\[\s*)?\{\s*"', text):
        return "jsonl"
    return named
