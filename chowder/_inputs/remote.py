"""Inputs named by URL, through fsspec."""

from __future__ import annotations

import errno
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any

from chowder._core.extras import require
from chowder._core.files import identity_of
from chowder._inputs import finding
from chowder._inputs.sources import Source


@contextmanager
def _failing_as_files_do(url: str) -> Iterator[None]:
    """Each of fsspec's back ends raises errors of its own, and few of them name the file."""
    try:
        yield
    except FileNotFoundError as error:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), url) from error
    except Exception as error:
        raise OSError(errno.EIO, str(error) or type(error).__name__, url) from error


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


def _open(url: str, system: Any, path: str) -> IO[bytes]:
    with _failing_as_files_do(url):
        return io.BufferedReader(_RemoteFile(url, system.open(path, "rb")))


def find(url: str) -> list[Source]:
    """The file at `url`, those below it, or those that match it."""
    fsspec = require("fsspec.core")
    with _failing_as_files_do(url):
        system, path = fsspec.url_to_fs(url)
    if url.startswith(("file://", "local://")):
        sources = finding.find_local(path)
        for source in sources:
            source.name = url if source.name == path else system.unstrip_protocol(source.name)
        return sources
    with _failing_as_files_do(url):
        sources = list(_files(url, system, path))
    if not sources and finding.has_wildcard(path):
        raise finding.no_match(url)
    last = url.rpartition("::")[2]
    if last != url and (last.startswith(("file://", "local://")) or "://" not in last):
        archive = fsspec.url_to_fs(last)[1]
        for source in sources:
            source.identity = identity_of(archive) or identity_of(source.name.rpartition("://")[2])
    return sources


def _files(url: str, system: Any, path: str) -> Iterator[Source]:
    def source_at(name: str, info: dict[str, Any], root: str | None = None) -> Source:
        address = _address(url, system, path, name)
        source = Source(address, info.get("size"), opener=partial(_open, address, system, name))
        source.root = root
        return source

    # In a chain, fsspec takes a web page with links for a folder, and a `?` for a pattern.
    is_web = "://" in path
    root, patterns = path, list[str]()
    if is_web or not finding.has_wildcard(path) or system.exists(path):
        matches = {path: system.info(path)}
    else:
        root, patterns = finding.split_glob(path)
        matches = system.glob(path, detail=True)
    for name, info in sorted(matches.items()):
        if any(finding.is_passed_over(part, patterns) for part in _below(root, name)):
            continue
        if info["type"] != "directory":
            yield source_at(name, info, root if patterns else None)
        elif "**" not in patterns:
            files = system.find(name, detail=True)
            for file in sorted(files, key=lambda file: (file.split("/")[:-1], file)):
                if not any(map(finding.is_passed_over, _below(name, file))):
                    source = source_at(file, files[file], _address(url, system, path, name))
                    source.in_folder = True
                    yield source


def _below(folder: str, name: str) -> list[str]:
    return name.removeprefix(folder).split("/")


def _address(url: str, system: Any, path: str, name: str) -> str:
    """`url`, which stands for `path`, made to stand for `name`. A host or a chain is kept."""
    if name == path:
        return url
    link = next(link for link in url.split("::") if "://" in link)
    scheme = link[: link.index("://") + 3]
    start = link.rstrip("/").removesuffix(path) if link.rstrip("/").endswith(path) else scheme
    if link == url and len(start) <= len(scheme):
        return str(system.unstrip_protocol(name))
    return url.replace(link, max(scheme, start, key=len) + name, 1)
