"""One file, or size-capped shards, of JSON Lines or of documents; plain, gzip or zstd.

Records are compressed in frames that end where the records alone decide, and a checkpoint holds
those that fill no frame yet. That is why stopping and resuming changes no byte.
"""

from __future__ import annotations

import errno
import os
import re
import zlib
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import IO, TYPE_CHECKING, Any

from chowder._core.files import create_draft, publish_draft
from chowder._inputs import formats
from chowder._inputs.compression import Compression
from chowder._inputs.sources import Source
from chowder.crawl._outcomes import CrawlError, Outcome
from chowder.crawl._sinks.base import PARTIAL, STATE, Sink

if TYPE_CHECKING:
    from chowder.crawl._records import Encoder
    from chowder.crawl._sinks.base import Saved
    from chowder.crawl._state import State

_FRAME = 1 << 20
_CHECKED = 4096
# One core compresses about what eight convert, so a wide run needs several.
_THREADS = min(8, (os.cpu_count() or 1) // 4)


class _Tail:
    """The records that fill no frame yet. A `bytearray` would copy them each time it grew."""

    def __init__(self, data: bytes = b"") -> None:
        self._parts = [data]
        self.size = len(data)

    def add(self, data: bytes) -> None:
        if data:  # Pages may give nothing without end.
            self._parts.append(data)
            self.size += len(data)

    def joined(self) -> bytes:
        return b"".join(self._parts)


class Lines(Sink):
    def __init__(self, name: str, shard_size: int | None, encode: Encoder | None) -> None:
        self.encode, self.keeps_errors = encode, encode is not None
        self.name = os.path.realpath(name)
        self.state_path = self.name + STATE
        compression = formats.compression_by_name(name)
        self._compression = Compression(compression) if compression else None
        self.shard_size = shard_size
        self._stem = formats.split_name(self.name)[0]
        self._suffix = self.name.removeprefix(self._stem)
        self._file: IO[bytes] | None = None
        self._threads = ThreadPoolExecutor(_THREADS) if _THREADS and compression else None
        self._frames: deque[tuple[Future[bytes], int]] = deque()
        self._tail = _Tail()
        self._shard = 0  # The one being written.
        self._published = 0  # How many shards have their final names.
        self._size = 0  # Of this shard's whole frames.
        self._content_size = 0  # Of all its records, before compression.
        self._last_frame: int | None = None  # The size of the frame that ends a finished output.

    def _path(self, shard: int) -> str:
        return self._numbered(shard) if self.shard_size else self.name

    def _numbered(self, shard: int) -> str:
        return f"{self._stem}-{shard:05}{self._suffix}"

    def _finished_path(self) -> str:
        """Where the last shard's frames are kept once the output is finished."""
        return self._path(self._shard)

    def _current_path(self) -> str:
        partial = self._path(self._shard) + PARTIAL
        return partial if os.path.exists(partial) else self._finished_path()

    def _shards_on_disk(self) -> list[int]:
        folder, stem = os.path.split(self._stem)
        if not self.shard_size or not os.path.isdir(folder):
            return []
        # Where case is ignored, a file with another spelling is the same one.
        pattern = re.compile(rf"(?i){re.escape(stem)}-(\d{{5,}}){re.escape(self._suffix)}")
        return sorted({int(match[1]) for match in map(pattern.match, os.listdir(folder)) if match})

    def files(self) -> tuple[list[Any], list[str]]:
        finals = [self._path(shard) for shard in self._shards_on_disk() or [0]]
        kept = [f"{self.name}{STATE}{kind}" for kind in ("", "-journal", "-rows", "-draft")]
        return finals, [path + PARTIAL for path in finals] + kept

    def owns(self, path: str) -> bool:
        stem, suffix = re.escape(self._stem), re.escape(self._suffix)
        number = r"(-\d{5,})?" if self.shard_size else ""
        return bool(re.fullmatch(rf"(?i){stem}{number}{suffix}({PARTIAL}|{STATE}.*)?", path))

    @contextmanager
    def opened(self, state: State | None) -> Iterator[None]:
        try:
            yield
        finally:
            self._close()

    def survives(self, saved: Saved) -> bool:
        # Under either naming, since the last run's `shard_size` may differ.
        paths = (self.name, self._numbered(0), self._numbered(saved["shard"]))
        return any(os.path.exists(path + suffix) for path in paths for suffix in ("", PARTIAL))

    def begin(self) -> None:
        path = self._path(self._shard)
        model = path if os.path.exists(path) else self._path(0)
        self._file = create_draft(path + PARTIAL, model).detach()  # type: ignore[attr-defined]

    def restore(self, saved: Saved, tail: bytes) -> None:
        self._shard, self._published = saved["shard"], saved["published"]
        self._size, self._content_size = saved["size"], saved["content_size"]
        self._last_frame, self._separator = saved["last_frame"], saved["separator"]
        self._tail = _Tail(tail)
        path = self._current_path()
        with suppress(FileNotFoundError), open(path, "rb") as file:
            end = self._size + (self._last_frame or 0)
            fits = self._last_frame is None or file.seek(0, os.SEEK_END) == end
            if fits and _checksum(file, end) == saved["checksum"]:
                return
        raise CrawlError(
            f"{path} is missing or is not as the last run left it; "
            f"remove it and {self.state_path} to start again"
        )

    def reopen(self) -> None:
        with open(self._current_path(), "rb") as file:
            file.seek(self._size)
            frame = file.read()
        self._tail = _Tail(
            b"".join(self._compression.decompressed([frame])) if self._compression else frame
        )
        self._last_frame = None

    def write(self, source: Source, outcome: Outcome) -> None:
        for data in outcome.output.splitlines(True) if self.shard_size else self._pieces(outcome):
            if self.shard_size and self._content_size and self._overfills(data, self.shard_size):
                self._next_shard()
            self._tail.add(data)
            self._content_size += len(data)
            if self._tail.size >= _FRAME:
                self._end_frame()

    def _overfills(self, data: bytes, cap: int) -> bool:
        if self._compression is None:
            return self._content_size + len(data) > cap
        unsettled = sum(size for _, size in self._frames)
        if self._size + unsettled + _at_most(self._tail.size + len(data)) <= cap:
            return False
        self._settle(0)
        if self._size + _at_most(self._tail.size + len(data)) <= cap:
            return False
        self._end_frame()
        self._settle(0)
        return self._size + _at_most(len(data)) > cap

    def _end_frame(self) -> None:
        content, self._tail = self._tail.joined(), _Tail()
        if not content:
            return
        if self._compression is None:
            self._append(content)
        elif self._threads is None:
            self._append(self._compression.compress(content))
        else:
            frame = self._threads.submit(self._compression.compress, content)
            self._frames.append((frame, _at_most(len(content))))
            self._settle(2 * _THREADS)

    def _settle(self, leaving: int) -> None:
        while len(self._frames) > leaving:
            self._append(self._frames.popleft()[0].result())

    def _append(self, frame: bytes) -> None:
        assert self._file is not None
        written = 0
        try:
            while written < len(frame):
                written += self._file.write(memoryview(frame)[written:])
        except OSError as error:
            error.filename = self._file.name
            raise
        self._size += len(frame)

    def _next_shard(self) -> None:
        assert self._file is not None
        self._end_frame()
        self._settle(0)
        _sync(self._file)
        self._file.close()
        self._shard += 1
        self._size = self._content_size = 0
        self.begin()
        self.wants_checkpoint = True

    def finish(self) -> None:
        self._settle(0)
        size = self._size
        # An empty file is not a gzip or zstd file.
        if self._tail.size or not size:
            tail = self._tail.joined()
            self._append(self._compression.compress(tail) if self._compression else tail)
        self._size, self._last_frame = size, self._size - size
        self._tail = _Tail()

    def snapshot(self) -> tuple[Saved, bytes]:
        if self._compression is None and self._file is not None:
            self._end_frame()
        self._settle(0)
        if self._file is not None:
            _sync(self._file)
        with open(self._current_path(), "rb") as file:
            checksum = _checksum(file, self._size + (self._last_frame or 0))
        self.wants_checkpoint = False
        saved = {
            "shard": self._shard,
            "published": self._published,
            "size": self._size,
            "content_size": self._content_size,
            "last_frame": self._last_frame,
            "checksum": checksum,
            "separator": self._separator,
        }
        return saved, self._tail.joined()

    def publish(self) -> None:
        finished = self._last_frame is not None
        if finished:
            self._close()
            self._remove_shards(self._shard + 1, PARTIAL)
        for shard in range(self._published, self._shard + finished):
            if os.path.exists(self._path(shard) + PARTIAL):
                if shard == 0:
                    self._remove_shards(1, "")
                self._give_name(shard)
        self._published = self._shard
        if not finished and self._file is None:
            self._take_back()

    def _give_name(self, shard: int) -> None:
        publish_draft(self._path(shard) + PARTIAL, self._path(shard))

    def _take_back(self) -> None:
        """Go on writing the last shard, from the end of its checkpointed frames."""
        partial = self._path(self._shard) + PARTIAL
        os.replace(self._current_path(), partial)
        self._file = open(partial, "r+b", buffering=0)  # noqa: SIM115
        self._file.truncate(self._size)
        self._file.seek(self._size)

    def _remove_shards(self, first: int, suffix: str) -> None:
        """Remove what an earlier, longer run left, which would pass for part of this output."""
        for shard in self._shards_on_disk():
            if shard >= first:
                with suppress(FileNotFoundError):
                    os.unlink(self._path(shard) + suffix)

    def discard(self) -> None:
        self._close()
        os.unlink(self._path(self._shard) + PARTIAL)

    def _close(self) -> None:
        if self._file is not None:
            self._file.close()
            self._file = None


def _at_most(size: int) -> int:
    """More than `size` bytes can take in a frame."""
    return size + size // 64 + 64


def _checksum(file: IO[bytes], end: int) -> int | None:
    start = file.seek(max(0, end - _CHECKED))
    data = file.read(end - start)
    return zlib.crc32(data) if len(data) == end - start else None


def _sync(file: IO[bytes]) -> None:
    try:
        os.fsync(file.fileno())
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
