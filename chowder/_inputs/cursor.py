"""A place in an input's content, which can look ahead and go back across its pieces."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator

from chowder._inputs.members import Members, Piece, VirtualOffset

# Longer than anything that `scan` and `peek_until` are asked to find.
_OVERLAP = 64


class Cursor:
    """Every move stops short of damage, which only `pass_damage` gets past."""

    def __init__(self, members: Members, start: VirtualOffset) -> None:
        self._members = members
        self.jump(start)

    def jump(self, start: VirtualOffset) -> None:
        self._pieces = self._members.pieces(start)
        self._piece = Piece(start.member, start.inner, b"", start.member)
        self._at = 0
        self._ahead: deque[Piece] = deque()
        self._behind: list[Piece] | None = None
        self._marked_at = 0

    @property
    def position(self) -> VirtualOffset:
        if self.at_member_end:
            return VirtualOffset(self._piece.end)
        return VirtualOffset(self._piece.member, self._piece.inner + self._at)

    @property
    def progress(self) -> int:
        return self._piece.end

    @property
    def at_member_end(self) -> bool:
        return self._piece.last and self._at == len(self._piece.data)

    def warnings(self) -> list[str]:
        """For a record that ends here. A member's checksum comes only after all of its records."""
        piece = self._piece
        if piece.last or not self._members.is_corrupt(piece.member):
            return []
        return ["checksum: the compressed data around this record is corrupt, so it may be wrong"]

    def at_hand(self) -> tuple[bytes, int, bool]:
        """The piece with the next byte, that byte's index, and whether a member ends with it."""
        self._refill()
        return self._piece.data, self._at, self._piece.last

    def move_within_piece(self, index: int) -> None:
        self._at = index

    def mark(self) -> None:
        """Keep what is read from here on, for `rewind`."""
        self._behind = []
        self._marked_at = self._at

    def unmark(self) -> None:
        self._behind = None

    def rewind(self) -> bool:
        """Go back to the mark, if there still is one."""
        if self._behind is None:
            return False
        while self._behind:
            self._ahead.appendleft(self._piece)
            self._piece = self._behind.pop()
        self._at = self._marked_at
        self._behind = None
        return True

    def _upcoming(self, index: int = 0) -> Piece | None:
        if index == len(self._ahead):
            piece = next(self._pieces, None)
            if piece is None:
                return None
            self._ahead.append(piece)
        return self._ahead[index]

    def _step(self) -> None:
        if self._behind is not None:
            self._behind.append(self._piece)
        self._piece = self._ahead.popleft()
        self._at = 0

    def _refill(self, *, within_member: bool = False) -> bool:
        """Make sure that the current piece has a byte left, if there is one to be had."""
        while self._at == len(self._piece.data):
            if within_member and self._piece.last:
                return False
            piece = self._upcoming()
            if piece is None or piece.damage:
                return False
            self._step()
        return True

    def pass_damage(self, *, within_member: bool = False) -> str | None:
        """If damage comes next, move to the member after it and say what was wrong."""
        if self._refill(within_member=within_member) or (within_member and self._piece.last):
            return None
        if self._upcoming() is None:
            return None
        self._step()
        return self._piece.damage

    def _views(self) -> Iterator[memoryview]:
        yield memoryview(self._piece.data)[self._at :]
        index = 0
        while (piece := self._upcoming(index)) and not piece.damage:
            yield memoryview(piece.data)
            index += 1

    def peek(self, size: int) -> bytes:
        seen = b""
        for view in self._views():
            seen += view[: size - len(seen)]
            if len(seen) == size:
                break
        return seen

    def peek_until(self, pattern: re.Pattern[bytes], limit: int) -> tuple[bytes, bool]:
        """Up to `limit` coming bytes, ending with `pattern`'s first match, and whether they do."""
        if match := pattern.search(self._piece.data, self._at, self._at + limit):
            return self._piece.data[self._at : match.end()], True
        seen = bytearray()
        for view in self._views():
            searched = max(0, len(seen) - _OVERLAP)
            seen += view[: limit - len(seen)]
            if match := pattern.search(seen, searched):
                return bytes(seen[: match.end()]), True
            if len(seen) == limit:
                break
        return bytes(seen), False

    def take(self, size: int, fence: bytes = b"") -> Iterator[memoryview]:
        """Move over up to `size` bytes, but not into a member that starts with `fence`."""
        while size:
            if not self._refill(within_member=True):
                fenced = fence and self.at_member_end and self.peek(len(fence)) == fence
                if fenced or not self._refill():
                    return
            view = memoryview(self._piece.data)[self._at : self._at + size]
            self._at += len(view)
            size -= len(view)
            yield view

    def advance(self, size: int) -> None:
        for _ in self.take(size):
            pass

    def skip(self, run: re.Pattern[bytes], *, within_member: bool = False) -> int:
        """Move over a `run` of like bytes, and count them."""
        count = 0
        while self._refill(within_member=within_member):
            match = run.match(self._piece.data, self._at)
            if match is None:
                break
            count += match.end() - self._at
            self._at = match.end()
        return count

    def scan(
        self, pattern: re.Pattern[bytes], limit: float, *, within_member: bool = False
    ) -> bool:
        """Move to where `pattern` next matches, or else by `limit` bytes; say if it matched."""
        while limit and self._refill(within_member=within_member):
            data = self._piece.data
            end = int(min(len(data), self._at + limit))
            found = (
                match.start() if (match := pattern.search(data, self._at, end + _OVERLAP)) else end
            )
            if found >= end and end + _OVERLAP > len(data):
                found = self._straddling(pattern, end)
            limit -= min(found, end) - self._at
            self._at = min(found, end)
            if found < end:
                return True
        return False

    def _straddling(self, pattern: re.Pattern[bytes], end: int) -> int:
        """Where a match starts that runs on into the next piece, or else `end`."""
        at, tail = self._at, max(self._at, end - _OVERLAP)
        self._at = tail
        match = pattern.search(self.peek(2 * _OVERLAP))
        self._at = at
        return tail + match.start() if match else end

    def line(self) -> Iterator[memoryview]:
        """Move over the rest of the line, with its line feed if it has one."""
        while self._refill():
            data, start = self._piece.data, self._at
            found = data.find(b"\n", start)
            self._at = found + 1 or len(data)
            yield memoryview(data)[start : self._at]
            if found >= 0:
                return
