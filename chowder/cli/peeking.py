"""A pipe, whose first bytes can be looked at before it is known who will read it."""

from __future__ import annotations

import io

from chowder._input_formats import PACKED_HEAD, is_enough_to_recognize
from chowder.cli.common import standard_input

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO


class _Input(io.RawIOBase):
    """A pipe may deliver one byte at a time, and a buffered `peek` shows only one delivery."""

    def __init__(self, pipe: BinaryIO | None) -> None:
        self.pipe = pipe
        self.has_begun = False

    def readable(self) -> bool:
        return True

    def fileno(self) -> int:
        return (self.pipe or standard_input()).fileno()

    def readinto(self, buffer: Any) -> int:
        source: Any = self.pipe or standard_input()
        data = more = source.read1(len(buffer))
        if not self.has_begun:
            self.has_begun = True
            while more and not is_enough_to_recognize(data):
                more = source.read1(len(buffer) - len(data))
                data += more
        buffer[: len(data)] = data
        return len(data)


def peekable_input(pipe: BinaryIO | None = None) -> BinaryIO:
    """`pipe`, or else standard input."""
    return io.BufferedReader(_Input(pipe), PACKED_HEAD)
