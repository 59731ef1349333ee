"""The records of an ARC file, which came before WARC: a line, and then an HTTP response."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from chowder._inputs import http
from chowder._inputs.cursor import Cursor
from chowder._inputs.members import Members, VirtualOffset
from chowder._inputs.pages import Entry, Page, Position
from chowder._inputs.reading import InputFile

# The URL, the server's address, the date, the media type and more, and last the length.
_HEADER = re.compile(rb"(\w+:.*?) \S* (\d{12,17}) (\S*).* (\d{1,15})\s*")
_BLANK = re.compile(rb"[\r\n\0]+")
_LINE_END = re.compile(rb"\n")
_LONGEST_HEADER = 16 << 10


def entries(file: InputFile, start: Position) -> Iterator[Entry]:
    """A position is a virtual offset."""
    cursor = Cursor(Members(file.stored, file.compression()), VirtualOffset(*start))
    while True:
        cursor.skip(_BLANK)
        offset = sum(cursor.position)
        page = Page(f"{file.name}#{offset}", None, file.name, offset)
        if header := _header(cursor):
            cursor.advance(header.end())
            found = _record(header, cursor, page, file)
        elif cursor.peek(1):
            while cursor.peek(1) and not _header(cursor):
                sum(1 for _ in cursor.line())
            found = page._failed(cursor.pass_damage() or "damaged: no ARC record starts here")
        elif damage := cursor.pass_damage():
            found = page._failed(damage)
        else:
            return
        if isinstance(found, http.Payload):
            yield Entry(page, cursor.position, cursor.progress, partial(http.decode, found, False))
        else:
            yield Entry(found, cursor.position, cursor.progress)


def _header(cursor: Cursor) -> re.Match[bytes] | None:
    return _HEADER.fullmatch(cursor.peek_until(_LINE_END, _LONGEST_HEADER)[0])


def _record(
    header: re.Match[bytes], cursor: Cursor, page: Page, file: InputFile
) -> http.Payload | Page | str:
    page.url, date, media_type, length = (each.decode(errors="replace") for each in header.groups())
    page.fields["date"] = "{}{}-{}-{}T{}:{}:{}Z".format(*re.findall("..", date.ljust(14, "0")))
    parts, size, limit = [], 0, file.options.limits.size
    for part in cursor.take(int(length)):
        parts += [part] * (size <= limit)
        size += len(part)
    if size < int(length):
        short = f"truncated: the record ends before the {int(length):,} bytes that it declares"
        return page._failed(cursor.pass_damage() or short)
    block = b"".join(parts)
    fields = http.Header("response", {"content-type": media_type, "content-length": length})
    found = http.examine(fields, memoryview(block)[: http.HEAD_LIMIT], page, file.options)
    if isinstance(found, str):
        return found
    if size > limit:
        return page._failed(file.options.over_limit(f"a record of {size:,} bytes"))
    page.html = block[found.start :]
    page.warnings += cursor.warnings()
    return found
