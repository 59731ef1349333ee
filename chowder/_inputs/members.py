"""An input's content as pieces that know where they came from, carrying on after damage."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import NamedTuple

from chowder._inputs.compression import ERRORS, PADDING, PIECE, Compression, inflate
from chowder._inputs.stored import LOOK_BACK, Stored

# Stored bytes are read in steps of this size, counted from the start of their member, so that
# the pieces are the same wherever reading began.
STEP = 64 << 10
PLAIN_STEP = 256 << 10
# A decompressor that fails keeps the output of that call to itself; small steps lose the least.
_SALVAGE_STEP = 8
# Two in three of a crawl's members hold only a request or a note, and are smaller than this.
_SHORT_MEMBER = 2 << 10
_PROBE_SIZES = (1 << 10, 16 << 10, 132 << 10)


class VirtualOffset(NamedTuple):
    """A place in a file's content."""

    member: int = 0  # Where the compressed member starts in the file; 0 if there are none.
    inner: int = 0  # Bytes into that member's content.


class Piece(NamedTuple):
    member: int  # Where its member starts in the file; 0 in an uncompressed one.
    inner: int  # Where it starts in that member's content.
    data: bytes
    end: int  # Stored bytes used so far. After a `last` piece, the next member starts here.
    last: bool = False
    damage: str | None = None  # Set on an empty piece, in place of the rest of a member.


class Members:
    """The content of `stored`. After damage it goes on at a member that starts with `opening`."""

    def __init__(
        self, stored: Stored, compression: Compression | None, opening: bytes = b""
    ) -> None:
        self.stored = stored
        self.compression = compression
        self._opening = opening
        self._checked = -1, False  # The member that was last read through, and if it is corrupt.

    def pieces(self, start: VirtualOffset) -> Iterator[Piece]:
        if self.compression is None:
            offset = start.inner
            while data := self.stored.read_at(offset, PLAIN_STEP):
                yield Piece(0, offset, data, offset + len(data))
                offset += len(data)
            return
        member, passed = start.member, start.inner
        while head := self.stored.read_at(member, _SHORT_MEMBER):
            if not passed and (whole := self._short_member(self.compression, member, head)):
                yield whole
                member = whole.end
                continue
            for piece in self._member(self.compression, member, self.stored.read_at(member, STEP)):
                if piece.inner >= passed:
                    yield piece
                elif piece.last or piece.inner + len(piece.data) > passed:
                    yield piece._replace(inner=passed, data=piece.data[passed - piece.inner :])
            member, passed = piece.end, 0

    def is_corrupt(self, member: int) -> bool:
        """Read ahead to a member's checksum. In a pipe, only as far as reading can come back."""
        if self.compression is None or self._checked[0] == member:
            return self._checked[1]
        self._checked = member, False
        decompressor, offset = self.compression.decompressor(), member
        end = float("inf") if self.stored.can_seek else member + LOOK_BACK // 2
        try:
            while self.stored.reaches(offset) and offset < end and not decompressor.eof:
                if not (data := self.stored.read_at(offset, STEP)):
                    break
                deque(inflate(decompressor, data), maxlen=0)
                offset += len(data)
        except ERRORS:
            self._checked = member, True
        return self._checked[1]

    def _short_member(self, compression: Compression, member: int, head: bytes) -> Piece | None:
        """The one piece of a member that ends in `head`, without reading and copying a `STEP`."""
        end = head.find(compression.magic, 1)
        if end < 0:
            return None
        decompressor = compression.decompressor()
        try:
            content = decompressor.decompress(head[:end], PIECE)
        except ERRORS:
            return None
        if not decompressor.eof or decompressor.unused_data:
            return None
        return Piece(member, 0, content, member + end, True)

    def _member(self, compression: Compression, member: int, data: bytes) -> Iterator[Piece]:
        decompressor = compression.decompressor()
        offset, inner = member, 0
        try:
            while data:
                end = offset + len(data)
                for content in inflate(decompressor, data):
                    if decompressor.eof:
                        end = self._past_padding(end, decompressor.unused_data)
                        yield Piece(member, inner, content, end, last=True)
                        return
                    if content:
                        yield Piece(member, inner, content, end)
                        inner += len(content)
                offset = end
                data = self.stored.read_at(offset, STEP)
            damage = f"truncated: the file ends inside a {compression.name} member"
        except ERRORS as error:
            damage = f"damaged: a {compression.name} member cannot be read ({error})"
            inner = yield from self._salvage(compression, member, offset, inner)
        # A member that lost its end runs on into the sound ones behind it, so look from its start.
        resume = self.next_member(max(member + 1, offset - LOOK_BACK // 2))
        yield Piece(member, inner, b"", resume, last=True, damage=damage)

    def _past_padding(self, end: int, unused: bytes) -> int:
        """Where the next member starts."""
        while not (rest := unused.lstrip(PADDING)):
            unused = self.stored.read_at(end, 512)
            if not unused:
                break
            end += len(unused)
        return end - len(rest)

    def _salvage(
        self, compression: Compression, member: int, failed_step: int, given: int
    ) -> Generator[Piece, None, int]:
        """The content of a member between its first `given` bytes and its damage."""
        if not self.stored.reaches(member):
            return given
        decompressor = compression.decompressor()
        inner = 0
        with suppress(*ERRORS):
            for data in self._steps(member, failed_step):
                for content in inflate(decompressor, data):
                    if fresh := content[given - inner :]:
                        yield Piece(member, given, fresh, failed_step)
                        given += len(fresh)
                    inner += len(content)
                if decompressor.eof:
                    break
        return given

    def _steps(self, member: int, failed_step: int) -> Iterator[bytes]:
        for offset in range(member, failed_step, STEP):
            yield self.stored.read_at(offset, STEP)
        data = self.stored.read_at(failed_step, STEP)
        for at in range(0, len(data), _SALVAGE_STEP):
            yield data[at : at + _SALVAGE_STEP]

    def next_member(self, offset: int, before: float = float("inf")) -> int:
        """Where, from `offset` on, a member seems to start; failing that, where looking stopped."""
        assert self.compression is not None
        magic = self.compression.magic
        while offset < before:
            data = self.stored.read_at(offset, STEP)
            at = -1
            while (at := data.find(magic, at + 1)) >= 0:
                if self._opens(self.compression, offset + at):
                    return offset + at
            if len(data) < STEP:
                return offset + len(data)
            offset += STEP - len(magic) + 1
        return offset

    def _opens(self, compression: Compression, offset: int) -> bool:
        for size in _PROBE_SIZES:
            try:
                decompressor = compression.decompressor()
                head = decompressor.decompress(self.stored.read_at(offset, size), 64)
            except ERRORS:
                return False
            if head or decompressor.eof:
                return bool(head) and head.lstrip().startswith(self._opening)
        return False
