"""Telling files apart, and replacing one safely."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

# The same under all of a file's names: links of either kind, and any spelling or letter case.
Identity = tuple[int, int]


def identity(status: os.stat_result) -> Identity | None:
    """None for a pipe or a terminal, which can be read and written at once."""
    is_stored = stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)
    return (status.st_dev, status.st_ino) if is_stored and status.st_ino else None


def identity_of(file: Any) -> Identity | None:
    """Of a path or an open file, if there is such a file."""
    try:
        return identity(os.stat(file if isinstance(file, str | os.PathLike) else file.fileno()))
    except (OSError, ValueError, AttributeError):
        return None


def is_device(path: str) -> bool:
    """Or a pipe, or a name for a file that is already open."""
    is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    return is_special or path.startswith(("/dev/std", "/dev/fd/"))


def is_within(path: str, folder: str) -> bool:
    """Both are absolute. Unlike `commonpath`, this takes paths on different drives."""
    return os.path.join(path, "").startswith(os.path.join(folder, ""))


def keep_permissions(old: str, new: str, also: int = 0) -> None:
    with suppress(OSError):  # There is no old file, or the system has no such rights to give.
        status = os.stat(old)
        os.chmod(new, status.st_mode & 0o777 | also)
        if hasattr(os, "chown"):
            os.chown(new, -1, status.st_gid)
            os.chown(new, status.st_uid, -1)


def create_draft(path: str, replacing: str) -> BinaryIO:
    """A new file, as private as the one that it will replace. It never writes through a link."""
    with suppress(FileNotFoundError):
        os.unlink(path)
    file = open(path, "x+b")  # noqa: SIM115
    keep_permissions(replacing, path, stat.S_IRUSR | stat.S_IWUSR)
    return file


def publish_draft(draft: str, target: str) -> None:
    keep_permissions(target, draft)
    os.replace(draft, target)


@contextmanager
def replacing(target: str, draft: str | None = None) -> Iterator[BinaryIO]:
    """A file that takes its name only when it is whole."""
    draft = draft or os.path.join(os.path.dirname(target), f".chowder-{os.urandom(6).hex()}.part")
    try:
        with create_draft(draft, target) as file:
            yield file
        publish_draft(draft, target)
    except BaseException as error:
        with suppress(OSError):
            os.unlink(draft)
        if isinstance(error, OSError) and error.filename == draft:
            error.filename = target
        raise


@contextmanager
def open_output(path: str) -> Iterator[BinaryIO]:
    """What the user has named, which may be a link to the file, a device or a pipe."""
    if is_device(path):
        with open(path, "ab") as file:
            yield file
    else:
        with replacing(os.path.realpath(path) if os.path.islink(path) else path) as file:
            yield file
