"""Undoing HTTP's codings. Labels are hints: crawlers decode a body and keep its headers."""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

import brotli

from chowder._inputs.compression import ERRORS, PIECE, Compression, inflate
from chowder._inputs.formats import UTF16_BOMS, compression_of
from chowder._parser.encoding.signatures import BINARY_BYTES

State = Literal["whole", "cut", "corrupt", "large"]

_CHUNK_SIZE = re.compile(rb"(?:\r?\n)?([0-9a-fA-F]{1,16})[ \t]*(?:;[^\r\n]{0,999})?\r?\n")
_CUT_CHUNK_SIZE = re.compile(rb"\r?(?:\n[0-9a-fA-F]{0,16}\r?)?")
_LAYERS = 4
_FEED = 64 << 10


def unchunk(body: bytes, *, labelled: bool) -> tuple[bytes, bool]:
    """The content of a body that may be chunked, and whether all of it is there."""
    if not _CHUNK_SIZE.match(body):
        return body, True
    content = bytearray()
    view, at = memoryview(body), 0
    while line := _CHUNK_SIZE.match(body, at):
        size = int(line[1], 16)
        if not size:
            # A page may well start with a line that says 0.
            return (bytes(content), True) if at or not body[line.end() :].strip() else (body, True)
        at = min(line.end() + size, len(body))
        content += view[line.end() : at]
    if not labelled:
        return body, True
    if _CUT_CHUNK_SIZE.fullmatch(body, at):
        return bytes(content), False
    # The sizes are wrong from here on, but the text is still the page's.
    return bytes(content + view[at:]), True


def decompress(body: bytes, codings: tuple[str, ...], limit: int) -> tuple[bytes, State]:
    """The content of a body said to have `codings`, and how decompressing it ended."""
    labels = [label for label in codings if label in _DECODERS]
    overall: State = "whole"
    for _ in range(_LAYERS):
        label = labels.pop() if labels else None
        if compression := compression_of(body):
            body, state = _run(_members(Compression(compression), body), limit)
        elif layer := _without_magic(body, label, limit):
            body, state = layer
        elif labels:
            continue
        else:
            break
        if state in ("corrupt", "large"):
            return b"", state
        if state == "cut":
            overall = state
    if set(codings) - _DECODERS.keys() and body and not (_is_text(body) and b"<" in body):
        return b"", "corrupt"  # Servers also put a charset there, and then the body is a page.
    return body, overall


def _is_text(body: bytes) -> bool:
    head = body[:512]
    return body.startswith(UTF16_BOMS) or head.translate(None, BINARY_BYTES) == head


def _without_magic(body: bytes, label: str | None, limit: int) -> tuple[bytes, State] | None:
    """Try the codings that have no magic number. None means that `body` is not compressed."""
    is_text = _is_text(body)
    if not body or (is_text and label is None):
        return None
    expected = _DECODERS[label] if label else ()
    others = () if is_text else [each for each in _UNMARKED if each not in expected]
    partial_content = b""
    for decoder in (*expected, *others):
        content, state = _run(decoder(body), limit)
        if state == "large" or (state == "whole" and (content or len(body) < 16)):
            return content, state
        if state == "cut" and decoder in expected:
            partial_content = partial_content or content
    if label is None or is_text or body.lstrip().startswith((b"<!", b"<h", b"<H", b"%PDF")):
        return None
    return partial_content, "cut" if partial_content else "corrupt"


def _run(pieces: Iterator[bytes], limit: int) -> tuple[bytes, State]:
    kept, size = [], 0
    state: State = "whole"
    try:
        for piece in pieces:
            size += len(piece)
            if size > limit:
                return b"", "large"
            kept.append(piece)
    except EOFError:
        state = "cut"
    except (zlib.error, brotli.error, *ERRORS):
        return b"", "corrupt"
    return b"".join(kept), state


def _members(compression: Compression, body: bytes) -> Iterator[bytes]:
    at = 0
    # Servers append all sorts of things, and browsers ignore them.
    while compression_of(body[at : at + 4]) == compression.name:
        member = compression.decompressor()
        while not member.eof:
            if not (data := body[at : at + _FEED]):
                raise EOFError
            yield from inflate(member, data)
            at += len(data)
        at -= len(member.unused_data)


def _deflate(window_bits: int, body: bytes) -> Iterator[bytes]:
    stream = zlib.decompressobj(window_bits)
    while not stream.eof:
        piece = stream.decompress(body, PIECE)
        body = stream.unconsumed_tail
        if not (piece or body or stream.eof):
            raise EOFError
        yield piece
    if window_bits < 0 and len(stream.unused_data) > 8:
        # Raw deflate has no checksum, and almost any bytes make a short valid stream.
        raise zlib.error("data follows the stream")


def _brotli(body: bytes) -> Iterator[bytes]:
    stream = brotli.Decompressor()
    yield stream.process(body, output_buffer_limit=PIECE)
    while not stream.is_finished():
        if not (piece := stream.process(b"", output_buffer_limit=PIECE)):
            raise EOFError
        yield piece


_Decoder = Callable[[bytes], Iterator[bytes]]
_zlib: _Decoder = partial(_deflate, zlib.MAX_WBITS)
_raw_deflate: _Decoder = partial(_deflate, -zlib.MAX_WBITS)
_UNMARKED = (_zlib, _brotli, _raw_deflate)
_DECODERS: dict[str, tuple[_Decoder, ...]] = {
    "deflate": (_zlib, _raw_deflate),
    "br": (_brotli,),
    "gzip": (),
    "x-gzip": (),
    "zstd": (),
}
