"""What every sink does, and the simplest one."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from chowder._core.files import Identity, open_output
from chowder._inputs.sources import Source
from chowder.crawl._outcomes import Outcome, Summary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, TypeAlias

    from chowder.crawl._records import Encoder
    from chowder.crawl._state import State

    Output: TypeAlias = str | os.PathLike[str] | IO[bytes]
    Saved: TypeAlias = dict[str, Any]

PARTIAL = ".partial"
STATE = ".resume"


class Sink:
    """An output. Nothing takes its final name before `publish`, which follows a checkpoint."""

    encode: Encoder | None = None  # None if it takes documents, and not records.
    joins_pages = False  # Whether it only puts single pages' documents one after another.
    keeps_errors = True
    keeps_arrow = False
    keeps_links = False  # Whether links between its pages, and to their images, are made to work.
    dead_links: Sequence[tuple[str, str]] = ()  # The first few, each after its page.
    state_path: str | None = None  # None if it cannot be resumed.
    shard_size: int | None = None
    wants_checkpoint = False
    _separator = ""

    def files(self) -> tuple[list[Any], list[str]]:
        """What it may replace or remove: the output itself, and its drafts and state."""
        raise NotImplementedError

    def owns(self, path: str) -> bool:
        """Whether the file with this real path would be part of the output."""
        return False

    def may_have_written(self, source: Source) -> bool:
        """Whether a file that is not among `files` may be from an earlier run."""
        return False

    def expect(self, sources: list[Source], inputs: dict[Identity, str]) -> None:
        """Learn of the files that the run reads, and refuse if writing would harm one."""

    def survives(self, saved: Saved) -> bool:
        """Whether the output that `saved` describes is still there."""
        return False

    @contextmanager
    def opened(self, state: State | None) -> Iterator[None]:
        """`begin` or `restore` comes next."""
        yield

    def begin(self) -> None:
        """Start a new output."""

    def restore(self, saved: Saved, tail: bytes) -> None:
        """Take up the output as it was at a checkpoint."""

    def reopen(self) -> None:
        """Make a finished output unfinished again, as of the next checkpoint."""

    def write(self, source: Source, outcome: Outcome) -> None:
        raise NotImplementedError

    def _pieces(self, outcome: Outcome) -> Iterator[bytes]:
        """A page's records, or its document after a blank line if that follows another."""
        if self.encode is not None:
            yield outcome.output
            return
        separator = self._separator.encode()
        for piece in filter(None, outcome.output or ()):
            yield separator + piece
            separator, self._separator = b"", "\n" if piece.endswith(b"\n") else "\n\n"

    def link_up(self, summary: Summary) -> None:
        """Make the links work, now that every page is written."""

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


class Stream(Sink):
    """What is written in one go: standard output, a device, or a plain file of pages."""

    def __init__(self, output: str | IO[bytes], encode: Encoder | None) -> None:
        self._output, self.encode, self.keeps_errors = output, encode, encode is not None

    def files(self) -> tuple[list[Any], list[str]]:
        return [self._output], []

    def owns(self, path: str) -> bool:
        return isinstance(self._output, str) and path == os.path.realpath(self._output)

    def expect(self, sources: list[Source], inputs: dict[Identity, str]) -> None:
        self._makes_folder = len(sources) > 1

    @contextmanager
    def opened(self, state: State | None) -> Iterator[None]:
        with ExitStack() as stack:
            if isinstance(output := self._output, str):
                if self._makes_folder:
                    os.makedirs(os.path.dirname(output) or os.curdir, exist_ok=True)
                output = stack.enter_context(open_output(output))
            self._file = output
            yield

    def write(self, source: Source, outcome: Outcome) -> None:
        for piece in self._pieces(outcome):
            (self.write_live if self.joins_pages else self._file.write)(piece)

    def write_live(self, piece: bytes) -> None:
        self._file.write(piece)
        self._file.flush()

    def snapshot(self) -> tuple[Saved, bytes]:
        self._file.flush()
        return {}, b""
