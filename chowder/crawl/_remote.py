"""Inputs named by URL, through fsspec."""

from __future__ import annotations

import errno
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from chowder._core.extras import require
from chowder._input_formats import PACKED_HEAD


@contextmanager
def _failing_as_files_do(url: str) -> Iterator[None]:
    """Each of fsspec's back ends raises errors of its own, and few of them name the file."""
    try:
        yield
    except FileNotFoundError as error:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), url) from error
    except Exception as error:
        raise OSError(errno.EIO, str(error) or type(error).__name__, url) from error


@contextmanager
def _file_system(url: str) -> Iterator[tuple[Any, str]]:
    fsspec = require("fsspec.core", "fsspec")
    with _failing_as_files_do(url):
        yield fsspec.url_to_fs(url)


class _RemoteFile(io.RawIOBase):
    def __init__(self, url: str, file: IO[bytes]) -> None:
        self._url = url
        self._file = file

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return self._file.seekable()

    def readinto(self, buffer: Any) -> int:
        with _failing_as_files_do(self._url):
            data = self._file.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def tell(self) -> int:
        return self._file.tell()

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        with _failing_as_files_do(self._url):
            return self._file.seek(offset, whence)

    def close(self) -> None:
        self._file.close()
        super().close()


def open_file(url: str) -> IO[bytes]:
    with _file_system(url) as (system, path):
        return io.BufferedReader(_RemoteFile(url, system.open(path, "rb")), PACKED_HEAD)


def _is_web(url: str) -> bool:
    """fsspec takes any web page with links for a folder, and a query's `?` for a pattern."""
    return url.startswith(("http:", "https:"))


def is_folder(url: str) -> bool:
    if _is_web(url):
        return False
    with _file_system(url) as (system, path):
        return bool(system.isdir(path))


def matches(pattern: str) -> list[str]:
    if _is_web(pattern):
        return [pattern]
    with _file_system(pattern) as (system, path):
        found = system.glob(path, detail=True).items()
        # `**` matches both a folder and the files in it.
        names = [name for name, info in found if "**" not in path or info["type"] != "directory"]
        return [system.unstrip_protocol(name) for name in names]


def sizes(url: str) -> dict[str, int | None]:
    """The file at `url`, or those below it, in order."""
    with _file_system(url) as (system, path):
        info = system.info(path)
        if info["type"] != "directory":
            return {url: info.get("size")}
        files = sorted(system.find(path, detail=True).items())
        return {system.unstrip_protocol(name): info.get("size") for name, info in files}
