"""An input's stored bytes, read at any offset. Recovering from damage means going back."""

from __future__ import annotations

from collections.abc import Callable, Iterator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO

# How far back from the furthest byte read a reader may go, whatever the input is.
LOOK_BACK = 8 << 20
_REMOTE_READ = 1 << 20
_CHUNK = 64 << 10


class OutOfReach(Exception):
    """The bytes asked for exist, but are outside this `Window` or no longer kept."""


class Stored:
    """A file's bytes as they are stored, compressed or not."""

    can_seek = True

    def read_at(self, offset: int, size: int) -> bytes:
        """Up to `size` bytes, and fewer only at the end."""
        raise NotImplementedError

    def read_some(self, offset: int, size: int) -> bytes:
        """The same, but only as many as have arrived."""
        return self.read_at(offset, size)

    def reaches(self, offset: int) -> bool:
        """Whether reading can go back to `offset`."""
        return True


def chunks_of(stored: Stored, offset: int = 0, size: int = _CHUNK) -> Iterator[bytes]:
    while chunk := stored.read_some(offset, size):
        offset += len(chunk)
        yield chunk


class LocalFile(Stored):
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read_at(self, offset: int, size: int) -> bytes:
        self._file.seek(offset)
        return self._file.read(size)


class RewindableStream(Stored):
    """A pipe or a remote file, read forwards, whose latest bytes are kept."""

    def __init__(
        self, read: Callable[[int], bytes], seek: Callable[[int], object] | None = None
    ) -> None:
        self._read, self._seek = read, seek
        self._kept = bytearray()
        self._start = 0
        self._ended = False
        self.can_seek = seek is not None
        self.look_back = LOOK_BACK
        self.hold: int | None = None  # Everything from this offset on is kept too.

    def read_at(self, offset: int, size: int) -> bytes:
        return self._at_least(size, offset, size)

    def read_some(self, offset: int, size: int) -> bytes:
        if self.look_back or self._ended or offset != self._start + len(self._kept):
            return self._at_least(1, offset, size)
        data = self._read(size)  # Nothing is to be kept, so nothing need be copied.
        self._kept, self._start = bytearray(), offset + len(data)
        return data

    def _at_least(self, least: int, offset: int, size: int) -> bytes:
        if self._seek and not 0 <= offset - self._start <= len(self._kept) + _REMOTE_READ:
            self._seek(offset)
            self._kept.clear()
            self._start, self._ended = offset, False
        if offset < self._start:
            raise OutOfReach
        while (end := self._start + len(self._kept)) < offset + least and not self._ended:
            data = self._read(
                _REMOTE_READ if self._seek else min(offset + size - end, _REMOTE_READ)
            )
            self._ended = not data
            self._kept += data
            self._forget_before(min(offset, end + len(data)) - self.look_back)
        at = offset - self._start
        with memoryview(self._kept) as kept:
            return bytes(kept[at : at + size])

    def reaches(self, offset: int) -> bool:
        return self.can_seek or offset >= self._start

    def _forget_before(self, offset: int) -> None:
        if self.hold is not None:
            offset = min(offset, self.hold)
        if offset > self._start:
            del self._kept[: offset - self._start]
            self._start = offset


class Window(Stored):
    """The stretch of a `RewindableStream` that is sent to a worker."""

    def __init__(self, stored: Stored, start: int, size: int) -> None:
        self._start = start
        self._data = stored.read_at(start, size)
        self._ends_input = len(self._data) < size

    def read_at(self, offset: int, size: int) -> bytes:
        at = offset - self._start
        if at < 0 or (at + size > len(self._data) and not self._ends_input):
            raise OutOfReach
        return self._data[at : at + size]
