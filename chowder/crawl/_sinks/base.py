"""What every sink does, and the simplest one."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import IO, TYPE_CHECKING, Any

from chowder.crawl._pages import Record
from chowder.crawl._sinks.encoding import as_documents

if TYPE_CHECKING:
    from chowder.crawl._records import Outcome
    from chowder.crawl._sources import Source
    from chowder.crawl._state import State

PARTIAL = ".partial"
STATE = ".resume"

Saved = dict[str, Any]


class Sink:
    """An output. Nothing takes its final name before `publish`, which follows a checkpoint."""

    encode: Callable[[list[Record]], Any]
    state_path: str | None = None  # None if it cannot be resumed.
    wants_checkpoint = False
    _separator = ""

    def owns(self, path: str) -> bool:
        """Whether the file or folder with this real path is part of the output."""
        return False

    def survives(self, saved: Saved) -> bool:
        """Whether the output that `saved` describes is still there."""
        return False

    def expect(self, sources: list[Source]) -> None:
        """Learn of the inputs, and refuse any that writing would harm."""

    def open(self, state: State | None) -> None:
        """Get ready, changing nothing yet. `begin` or `restore` comes next."""

    def begin(self) -> None:
        """Start a new output."""

    def restore(self, saved: Saved, tail: bytes) -> None:
        """Take up the output as it was at a checkpoint."""

    def reopen(self) -> None:
        """Make a finished output unfinished again, as of the next checkpoint."""

    def write(self, source: Source, outcome: Outcome) -> None:
        raise NotImplementedError

    def _separated(self, output: bytes) -> bytes:
        """`output`, after a blank line if it is a document that follows another."""
        if self.encode is not as_documents or not output:
            return output
        separator, self._separator = self._separator, "\n" if output.endswith(b"\n") else "\n\n"
        return separator.encode() + output

    def finish(self) -> None:
        """Write all that is held. A checkpoint follows."""

    def snapshot(self) -> tuple[Saved, bytes]:
        """Make what was written last, and give what `restore` needs."""
        return {}, b""

    def publish(self) -> None:
        """Bring the names on disk in line with the last snapshot. It is safe to do twice."""

    def forget(self) -> None:
        """Remove what a finished output keeps for a later run to append to."""

    def discard(self) -> None:
        """Remove an output that holds nothing of use."""

    def close(self) -> None:
        pass


class Stream(Sink):
    """Standard output, a device, or the caller's own file."""

    def __init__(
        self, output: str | os.PathLike[str] | IO[bytes], encode: Callable[[list[Record]], bytes]
    ) -> None:
        self.encode = encode
        self._output = output

    def begin(self) -> None:
        output = self._output
        self._file = open(output, "ab") if isinstance(output, str | os.PathLike) else output  # noqa: SIM115

    def write(self, source: Source, outcome: Outcome) -> None:
        self._file.write(self._separated(outcome.output))

    def snapshot(self) -> tuple[Saved, bytes]:
        self._file.flush()
        return {}, b""

    def close(self) -> None:
        if getattr(self, "_file", self._output) is not self._output:
            self._file.close()
