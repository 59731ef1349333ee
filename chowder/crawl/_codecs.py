"""gzip and zstd behind one interface, a member (in zstd's words, a frame) at a time."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING, Protocol, cast

from isal import igzip_lib

from chowder._input_formats import GZIP_MAGIC, ZSTD_MAGIC
from chowder.errors import ChowderError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

if TYPE_CHECKING:
    from io import BufferedIOBase

ERRORS = (cast("type[Exception]", igzip_lib.IsalError), zstd.ZstdError)
# The most that one call may inflate, which is what keeps a bomb from filling memory.
PIECE = 1 << 20
# glibc maps each large block afresh until it has freed a larger one. That was a fifth of reading.
bytes(8 * PIECE)
# Files written with `zstd --long=31` need more than the library allows by default.
_ZSTD_READING = {zstd.DecompressionParameter.window_log_max.value: 31}
# The default level would cost a fifth of a conversion.
_ZSTD_WRITING = {
    zstd.CompressionParameter.compression_level.value: 1,
    zstd.CompressionParameter.checksum_flag.value: 1,
}


class Decompressor(Protocol):
    @property
    def eof(self) -> bool: ...
    @property
    def needs_input(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...
    def decompress(self, data: bytes, max_length: int, /) -> bytes: ...


class Packing:
    """One compression format: `name` is "gzip" or "zstd"."""

    def __init__(self, name: str, dictionary: bytes = b"") -> None:
        self.name = name
        self.magic = GZIP_MAGIC if name == "gzip" else ZSTD_MAGIC
        self._dictionary = zstd.ZstdDict(dictionary, is_raw=True) if len(dictionary) >= 8 else None

    def __reduce__(self) -> tuple[type[Packing], tuple[str, bytes]]:
        return Packing, (self.name, self._dictionary.dict_content if self._dictionary else b"")

    def decompressor(self) -> Decompressor:
        if self.name == "gzip":
            return igzip_lib.IgzipDecompressor(flag=igzip_lib.DECOMP_GZIP)
        return zstd.ZstdDecompressor(self._dictionary, _ZSTD_READING)

    def compress(self, data: bytes) -> bytes:
        """One member. It holds no time or name, so equal data gives equal bytes."""
        if self.name == "gzip":
            return igzip_lib.compress(data, flag=igzip_lib.COMP_GZIP)
        return zstd.compress(data, options=_ZSTD_WRITING)

    def head(self, stored: bytes, size: int) -> bytes:
        """Up to `size` bytes from the start of `stored`; fewer if it is cut or damaged."""
        head = b""
        try:
            while stored and len(head) < size:
                member = self.decompressor()
                head += member.decompress(stored, size)
                stored = member.unused_data if member.eof else b""
        except ERRORS:
            pass
        return head


def inflate(member: Decompressor, data: bytes) -> Iterator[bytes]:
    """All that `data` adds to `member`'s output, in bounded pieces."""
    yield member.decompress(data, PIECE)
    while not (member.eof or member.needs_input):
        yield member.decompress(b"", PIECE)


@contextmanager
def open_unpacked(stored: IO[bytes], packing: str, name: str) -> Iterator[IO[bytes]]:
    """One compressed document as a file. Damage met while reading it raises `ChowderError`."""
    import gzip
    import zlib

    reader: BufferedIOBase
    if packing == "gzip":
        reader = gzip.GzipFile(fileobj=stored, mode="rb")
    else:
        reader = zstd.ZstdFile(stored, options=_ZSTD_READING)
    try:
        with reader:
            yield cast("IO[bytes]", reader)
    except (EOFError, gzip.BadGzipFile, zlib.error, zstd.ZstdError) as error:
        raise ChowderError(f"{name} is damaged or cut short: {error}") from error
