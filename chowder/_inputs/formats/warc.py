"""The records of a WARC file, with every sound one kept whatever lies between them.

FastWARC parses each record's header and gives its length. Its iterator is not left to run over a
whole file, because it stops for good at the first damage, and hands over a record that is shorter
than its length as if it were whole.
"""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain

from fastwarc.warc import WarcRecord

from chowder._inputs import http
from chowder._inputs.compression import Compression
from chowder._inputs.cursor import Cursor
from chowder._inputs.members import STEP, Members, VirtualOffset
from chowder._inputs.pages import Entry, Page, Position, ReadOptions
from chowder._inputs.reading import InputFile
from chowder._inputs.stored import LOOK_BACK, Stored

_OPENING = b"WARC/"
_VERSION = re.compile(rb"WARC/\d\.\d+ *\r?\n")
_RECORD_START = re.compile(rb"WARC/\d\.\d{1,2}\r?\n(?i:WARC-|Content-)")
_TIDY_HEADER = re.compile(rb"WARC/1\.[01]\r\n(?:[A-Z][^\n]{1,9999}+(?<=\r)\n){1,64}+\r\n")
_PLAIN_LENGTH = re.compile(rb"\nContent-Length: (\d{1,15})\r\n")
_TRAILER = b"\r\n\r\n"
_BOUNDARY = b"\r\n\r\nWARC/1."
_FILLER = re.compile(rb"[\r\n\t \0]+|\xef\xbb\xbf")
_NEWLINES = re.compile(rb"[\r\n]+")
_HEADER_LIMIT = 1 << 20
# Some writers miscount a record's length by a byte or two.
_STRAY_BYTES = re.compile(rb"(?s)(.{1,8}?)\r\n\r\nWARC/")
# Going back over a large record means reading it again, so hostile lengths get few chances.
_FAR_REWINDS = 16

_NO_RECORD = "damaged: what is here is not the start of a WARC record"
_WRONG_LENGTH = "damaged: the record does not end where its Content-Length says"


def entries(file: InputFile, start: Position) -> Iterator[Entry]:
    """A position is a virtual offset."""
    return Warc(file.name, file.stored, file.compression(), file.options).entries(start)


class Warc:
    """One WARC input."""

    def __init__(
        self, name: str, stored: Stored, compression: Compression | None, options: ReadOptions
    ) -> None:
        self.name = name
        self.stored = stored
        self.compression = compression
        self.options = options
        self.members = Members(stored, compression, _OPENING)

    def entries(self, start: Position) -> Iterator[Entry]:
        return _RecordReader(self, VirtualOffset(*start)).entries()

    def offset_of(self, position: Position) -> int | None:
        """Where `position` is in the file, unless it lies inside a compressed member."""
        member, inner = VirtualOffset(*position)
        if self.compression is None:
            return inner
        return None if inner else member

    def guess_boundary(self, offset: int, before: int) -> VirtualOffset | None:
        """Where a record seems to start, from `offset` on. A payload can look just the same."""
        if self.compression is not None:
            found = self.members.next_member(offset, before)
            return VirtualOffset(found) if found < before else None
        while offset < before:
            data = self.stored.read_at(offset, STEP)
            if (at := data.find(_BOUNDARY)) >= 0:
                return VirtualOffset(0, offset + at + _BOUNDARY.index(_OPENING))
            if len(data) < STEP:
                return VirtualOffset(0, offset + len(data))
            offset += STEP - len(_BOUNDARY)
        return None


class _Broken(Exception):
    """The record being read is not sound. The cursor is at, or before, the next one that is."""


class _DamagedMember(_Broken):
    """The cause is a damaged member, and the cursor is already past it."""


class _RecordReader:
    def __init__(self, warc: Warc, start: VirtualOffset) -> None:
        self._warc = warc
        self._cursor = Cursor(warc.members, start)
        self._far_rewinds = _FAR_REWINDS

    def entries(self) -> Iterator[Entry]:
        cursor = self._cursor
        while True:
            if entry := self._tidy_entry():
                yield entry
                continue
            cursor.skip(_FILLER)
            page, start = self._new_page(), cursor.position
            if cursor.peek(1):
                yield self._entry(page, start)
            elif damage := cursor.pass_damage():
                yield Entry(page._failed(damage), cursor.position, cursor.progress)
            else:
                return

    def _tidy_entry(self) -> Entry | None:
        """What `_entry` would give, in fewer steps, if the record is flawless and in one piece."""
        cursor, options = self._cursor, self._warc.options
        data, at, ends_member = cursor.at_hand()
        if not (match := _TIDY_HEADER.match(data, at)) or not (header := _tidy_header(match[0])):
            return None
        begin, length = match.end(), int(header.fields["content-length"])
        end = begin + length
        after = end + len(_TRAILER)
        is_followed = data.startswith(_OPENING, after) or (ends_member and after == len(data))
        if after > len(data) or not (is_followed and data.startswith(_TRAILER, end)):
            return None
        verdict: http.Payload | str | None = http.unwanted_kind(header.kind)
        if verdict is None:
            if length > options.limits.size:
                return None
            page = self._new_page()
            _describe(page, header)
            head = memoryview(data)[begin : min(end, begin + http.HEAD_LIMIT)]
            verdict = http.examine(header, head, page, options)
        cursor.move_within_piece(after)
        if isinstance(verdict, str):
            return Entry(verdict, cursor.position, cursor.progress)
        page.html = data[begin + verdict.start : end]
        return self._page_entry(page, verdict)

    def _page_entry(self, page: Page, payload: http.Payload) -> Entry:
        cursor, compression = self._cursor, self._warc.compression
        if page.error:
            return Entry(page, cursor.position, cursor.progress)
        page.warnings += cursor.warnings()
        # gzip's own checksum is as good, and costs less. zstd's is optional.
        checks_digest = compression is None or compression.name != "gzip"
        finish = partial(http.decode, payload, checks_digest)
        return Entry(page, cursor.position, cursor.progress, finish)

    def _new_page(self) -> Page:
        name, offset = self._warc.name, sum(self._cursor.position)
        return Page(f"{name}#{offset}", None, name, offset)

    def _entry(self, page: Page, start: VirtualOffset) -> Entry:
        cursor = self._cursor
        try:
            record = self._header(page)
            verdict = self._block(record, page, start)
        except _DamagedMember as damage:
            cursor.unmark()
            return Entry(page._failed(str(damage)), cursor.position, cursor.progress)
        except _Broken as broken:
            page._failed(self._recover() or str(broken))
            if start == (0, 0) and page.error == _NO_RECORD and not cursor.peek(1):
                page.error = "input: this is not a WARC file"
            return Entry(page, cursor.position, cursor.progress)
        if isinstance(verdict, str):
            return Entry(verdict, cursor.position, cursor.progress)
        return self._page_entry(page, verdict)

    def _recover(self) -> str | None:
        """Move to the next record. Give the damage on the way, which is then the real cause."""
        cursor = self._cursor
        cursor.unmark()
        while not cursor.scan(_RECORD_START, float("inf"), within_member=True):
            if damage := cursor.pass_damage(within_member=True):
                return damage
            if not cursor.peek(1) or cursor.peek(len(_OPENING)) == _OPENING:
                break
            cursor.advance(1)
        return None

    def _header(self, page: Page) -> WarcRecord:
        cursor = self._cursor
        if not _VERSION.match(cursor.peek(16)):
            cursor.advance(1)
            raise _Broken(_NO_RECORD)
        header, whole = cursor.peek_until(http.BLANK_LINE, _HEADER_LIMIT)
        if intruder := _later_start(header):
            cursor.advance(intruder)
            raise _Broken("truncated: the record ends inside its WARC header")
        cursor.advance(len(header))
        record = _parse(header)
        _describe(page, _header_of(record))
        if not whole:
            raise _Broken("truncated: the record ends inside its WARC header")
        _check_fields(record)
        return record

    def _block(self, record: WarcRecord, page: Page, start: VirtualOffset) -> http.Payload | str:
        """Read a record's block into `page`, or give the reason to skip it."""
        cursor, options, length = self._cursor, self._warc.options, record.content_length
        block_start = cursor.position
        cursor.mark()
        parts = list(cursor.take(min(length, http.HEAD_LIMIT), _OPENING))
        head = parts[0] if len(parts) == 1 else memoryview(b"".join(parts))
        header = _header_of(record)
        verdict = http.unwanted_kind(header.kind) or http.examine(header, head, page, options)
        wanted = not isinstance(verdict, str) and length <= options.limits.size
        parts, size = [], len(head)
        for part in cursor.take(length - size, _OPENING):
            size += len(part)
            if wanted:
                parts.append(part)
            elif size > LOOK_BACK // 2:
                cursor.unmark()
        stray = self._check_end(start, block_start, size, length)
        cursor.unmark()
        if isinstance(verdict, str):
            return verdict
        if not wanted:
            page._failed(options.over_limit(f"a record of {length:,} bytes"))
            return verdict
        if stray:
            page.warnings.append(f"length: the record is {len(stray)} bytes longer than it says")
        page.html = b"".join(chain([head[verdict.start :]], parts, [stray]))
        return verdict

    def _check_end(
        self, start: VirtualOffset, block_start: VirtualOffset, size: int, length: int
    ) -> bytes:
        """Make sure that a block ended where it should. Give the bytes that it left out."""
        cursor = self._cursor
        short = f"truncated: the record ends before the {length:,} bytes that it declares"
        if size < length:
            if not cursor.peek(1) and (damage := cursor.pass_damage(within_member=True)):
                raise _DamagedMember(damage)
            if self._warc.compression is None or start.inner or not cursor.peek(1):
                self._rewind(block_start)
            raise _Broken(short)
        if self._pass_trailer(start) is None:
            return b""
        # Either the block has swallowed the start of the next record, or something else follows.
        if not self._rewind(block_start):
            raise _Broken(_WRONG_LENGTH)
        if cursor.scan(_RECORD_START, length):
            raise _Broken(short)
        if stray := _STRAY_BYTES.match(cursor.peek(17)):
            cursor.advance(stray.end() - len(_OPENING))
            return stray[1]
        if (self._pass_trailer(start) or 0) < 4 or (self._warc.compression and not start.inner):
            raise _Broken(_WRONG_LENGTH)
        return b""

    def _pass_trailer(self, start: VirtualOffset) -> int | None:
        """Move over the newlines after a block. Count them, unless all is well behind them."""
        cursor = self._cursor
        newlines = cursor.skip(_NEWLINES, within_member=True)
        if cursor.at_member_end:
            return None
        following = cursor.peek(len(_OPENING))
        if following:
            return None if _OPENING.startswith(following) else newlines
        # The checksum of a member that holds this record alone is this record's checksum.
        if (not start.inner or newlines < 4) and (damage := cursor.pass_damage(within_member=True)):
            raise _DamagedMember(damage)
        return None

    def _rewind(self, block_start: VirtualOffset) -> bool:
        if self._cursor.rewind():
            return True
        if not self._far_rewinds:
            return False
        self._far_rewinds -= 1
        offset = block_start.member if self._warc.compression else block_start.inner
        if not self._warc.stored.reaches(offset):
            return False
        self._cursor.jump(block_start)
        return True


def _parse(header: bytes) -> WarcRecord:
    try:
        return WarcRecord.from_reader(io.BytesIO(header), quirks_mode=True)
    except OSError as error:
        raise _Broken(f"damaged: the WARC header cannot be read ({error})") from None


def _header_of(record: WarcRecord) -> http.Header:
    fields = {name.lower(): value for name, value in record.headers.astuples()[::-1]}
    return http.Header(str(record.record_type), fields)


def _tidy_header(stored: bytes) -> http.Header | None:
    """If it has one type and one plain length. Unlike `_parse`, this clears no large buffer."""
    try:
        record = WarcRecord.from_bytes(stored)
    except OSError:
        return None
    header = _header_of(record)
    plain = _PLAIN_LENGTH.search(stored)
    if not plain or plain[1].decode() != header.fields.get("content-length"):
        return None
    if len(header.fields) != len(record.headers):
        names = [name.lower() for name, _ in record.headers.astuples()]
        if names.count("content-length") > 1 or names.count("warc-type") > 1:
            return None
    return header if "warc-type" in header.fields and not _later_start(stored) else None


def _check_fields(record: WarcRecord) -> None:
    # FastWARC takes a length that it cannot read for zero.
    length = record.headers.get("Content-Length") or "none"
    if length.lstrip("0") != str(record.content_length or ""):
        raise _Broken("damaged: the WARC header has no valid Content-Length")
    if "WARC-Type" not in record.headers:
        raise _Broken("damaged: the WARC header has no WARC-Type")


def _later_start(header: bytes) -> int:
    """Where another record starts inside a header that was cut, or 0."""
    if header.find(_OPENING, 1) < 0:
        return 0
    found = max((match.start() for match in _RECORD_START.finditer(header, 1)), default=0)
    in_url = b"://" in header[header.rfind(b"\n", 0, found) + 1 : found]
    return 0 if in_url and header.count(b"WARC-Type:") < 2 else found


def _describe(page: Page, header: http.Header) -> None:
    page.id = header.fields.get("warc-record-id") or page.id
    if url := header.fields.get("warc-target-uri"):
        # WARC 1.0's grammar put the URI in angle brackets by mistake, and wget obeyed.
        page.url = url[1:-1] if url.startswith("<") and url.endswith(">") else url
    if date := header.fields.get("warc-date"):
        page.fields["date"] = date
