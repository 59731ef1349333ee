"""Standard input, whose first bytes can be looked at before it is known who will read it."""

from __future__ import annotations

import io

from chowder.cli.common import standard_input
from chowder.sources import READ_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

_ENOUGH_TO_RECOGNIZE = 16


class _Input(io.RawIOBase):
    """A pipe may deliver one byte at a time, and a buffered `peek` shows only one delivery."""

    has_begun = False

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return standard_input().fileno()

    def readinto(self, buffer: Any) -> int:
        source: Any = standard_input()
        data = more = source.read1(len(buffer))
        if not self.has_begun:
            self.has_begun = True
            while more and len(data) < _ENOUGH_TO_RECOGNIZE and not data.startswith(b"<"):
                more = source.read1(len(buffer) - len(data))
                data += more
        buffer[: len(data)] = data
        return len(data)


def peekable_input() -> BinaryIO:
    return io.BufferedReader(_Input(), READ_SIZE)
