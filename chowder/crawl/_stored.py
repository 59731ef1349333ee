"""An input's stored bytes, read at any offset. Recovering from damage means going back."""

from __future__ import annotations

import io
from typing import IO, Any, Protocol

# How far back from the furthest byte read a reader may go, whatever the input is.
LOOK_BACK = 8 << 20
_REMOTE_READ = 1 << 20


class OutOfReach(Exception):
    """The bytes asked for exist, but are not within this `Window` or still on this `Tape`."""


class Stored(Protocol):
    def read_at(self, offset: int, size: int) -> bytes:
        """Up to `size` bytes, and fewer only at the end."""

    def reaches(self, offset: int) -> bool:
        """Whether reading can go back to `offset`."""


class LocalFile:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read_at(self, offset: int, size: int) -> bytes:
        self._file.seek(offset)
        return self._file.read(size)

    def reaches(self, offset: int) -> bool:
        return True


class Tape:
    """A pipe or a remote file, read forwards, whose latest bytes are kept."""

    def __init__(self, file: IO[bytes], *, seekable: bool = False) -> None:
        self._file = file
        self._seekable = seekable
        self._kept = bytearray()
        self._start = 0
        self._ended = False
        self.hold: int | None = None  # Everything from this offset on is kept too.

    def read_at(self, offset: int, size: int) -> bytes:
        if self._seekable and not 0 <= offset - self._start <= len(self._kept) + _REMOTE_READ:
            self._start = self._file.seek(offset)
            self._kept.clear()
            self._ended = False
        if offset < self._start:
            raise OutOfReach
        while (missing := offset + size - self._start - len(self._kept)) > 0 and not self._ended:
            data = self._file.read(_REMOTE_READ if self._seekable else min(missing, _REMOTE_READ))
            self._ended = not data
            self._kept += data
            self._forget_before(min(offset, self._start + len(self._kept)) - LOOK_BACK)
        at = offset - self._start
        with memoryview(self._kept) as kept:
            return bytes(kept[at : at + size])

    def reaches(self, offset: int) -> bool:
        return self._seekable or offset >= self._start

    def _forget_before(self, offset: int) -> None:
        if self.hold is not None:
            offset = min(offset, self.hold)
        if offset > self._start:
            del self._kept[: offset - self._start]
            self._start = offset


class Window:
    """The stretch of a `Tape` that is sent to a worker."""

    def __init__(self, stored: Stored, start: int, size: int) -> None:
        self._start = start
        self._data = stored.read_at(start, size)
        self._ends_input = len(self._data) < size

    def read_at(self, offset: int, size: int) -> bytes:
        at = offset - self._start
        if at < 0 or (at + size > len(self._data) and not self._ends_input):
            raise OutOfReach
        return self._data[at : at + size]

    def reaches(self, offset: int) -> bool:
        return True  # Or else reading raises, and is done again where the whole input is.


class StoredFile(io.RawIOBase):
    """`Stored` bytes as a file, for libraries that want one."""

    def __init__(self, stored: Stored) -> None:
        self._stored = stored
        self._offset = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stored.read_at(self._offset, len(buffer))
        buffer[: len(data)] = data
        self._offset += len(data)
        return len(data)
