"""gzip and zstd behind one interface, a member (in zstd's words, a frame) at a time."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Protocol, cast

from isal import igzip_lib

from chowder._inputs.formats import GZIP_MAGIC, ZSTD_DICTIONARY_MAGIC, ZSTD_MAGIC
from chowder._inputs.pages import DamageError
from chowder._inputs.stored import Stored

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

ERRORS = (cast("type[Exception]", igzip_lib.IsalError), zstd.ZstdError)
# The most that one call may inflate, which is what keeps a bomb from filling memory.
PIECE = 1 << 20
# glibc maps each large block afresh until it has freed a larger one. That was a fifth of reading.
bytes(8 * PIECE)
# Tapes, archivers and editors pad files.
PADDING = b"\0\r\n"
# The most that the WARC zstd format asks a reader to accept.
_LARGEST_DICTIONARY = 8 << 20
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


class Compression:
    """One compression format: `name` is "gzip" or "zstd"."""

    def __init__(self, name: str, dictionary: bytes = b"") -> None:
        self.name = name
        self.magic = GZIP_MAGIC if name == "gzip" else ZSTD_MAGIC
        self._dictionary = zstd.ZstdDict(dictionary, is_raw=True) if len(dictionary) >= 8 else None

    def __reduce__(self) -> tuple[type[Compression], tuple[str, bytes]]:
        return Compression, (self.name, self._dictionary.dict_content if self._dictionary else b"")

    def decompressor(self) -> Decompressor:
        if self.name == "gzip":
            return igzip_lib.IgzipDecompressor(flag=igzip_lib.DECOMP_GZIP)
        return zstd.ZstdDecompressor(self._dictionary, _ZSTD_READING)

    def compress(self, data: bytes) -> bytes:
        """One member. It holds no time or name, so equal data gives equal bytes."""
        if self.name == "gzip":
            return igzip_lib.compress(data, flag=igzip_lib.COMP_GZIP)
        return zstd.compress(data, options=_ZSTD_WRITING)

    def decompressed(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """The content of the members in `chunks`, in bounded pieces."""
        member = None
        try:
            for data in chunks:
                while data := data if member else data.lstrip(PADDING):
                    member = member or self.decompressor()
                    yield from inflate(member, data)
                    data, member = (member.unused_data, None) if member.eof else (b"", member)
        except ERRORS as error:
            raise DamageError(f"the {self.name} data is damaged ({error})") from error
        if member:
            raise DamageError(f"the {self.name} data is cut short")


def inflate(member: Decompressor, data: bytes) -> Iterator[bytes]:
    """All that `data` adds to `member`'s output, in bounded pieces."""
    yield member.decompress(data, PIECE)
    while not (member.eof or member.needs_input):
        yield member.decompress(b"", PIECE)


def dictionary_of(stored: Stored) -> bytes:
    """The dictionary that a .warc.zst file may start with."""
    header = stored.read_at(0, 8)
    size = int.from_bytes(header[4:], "little")
    if not header.startswith(ZSTD_DICTIONARY_MAGIC) or not 8 <= size <= _LARGEST_DICTIONARY:
        return b""
    dictionary = stored.read_at(8, size)
    if dictionary.startswith(ZSTD_MAGIC):
        with suppress(*ERRORS):
            return zstd.ZstdDecompressor().decompress(dictionary, _LARGEST_DICTIONARY)
    return dictionary
