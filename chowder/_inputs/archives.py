"""The files in a zip or tar archive, by name. Nothing is ever unpacked under such a name."""

from __future__ import annotations

import lzma
import os
import posixpath
import stat
import sys
import weakref
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from tempfile import NamedTemporaryFile
from typing import IO, Any
from urllib.parse import unquote

from chowder._core.urls import clean, scheme_of
from chowder._inputs.compression import ERRORS
from chowder._inputs.formats import compression_of, names_many
from chowder._inputs.links import folded, folders_to_try
from chowder._inputs.pages import DamageError, InputError
from chowder._inputs.reading import InputFile
from chowder._inputs.sources import Source
from chowder._inputs.stored import RewindableStream, Stored, chunks_of
from chowder._parser.encoding.guess import guess
from chowder.errors import ChowderError
from chowder.limits import Limits, limit_error

if sys.version_info >= (3, 14):
    import tarfile
else:
    from backports.zstd import tarfile

# Sites shrink to a tenth of their size or a twentieth, and bombs to a thousandth.
_MOST_INFLATION = 250
_NOT_A_TAR = "of xz and bzip2 data, only a tar archive can be read; decompress this first"
_DEEPEST = 4
_PIECE = 1 << 20
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, *ERRORS)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
# Those of DOS's code pages that can be told from its own.
_CODE_PAGES = {"shift_jis": "cp932", "gbk": "gbk", "gb18030": "gbk", "big5": "cp950"}
_CODE_PAGES |= {"euc-kr": "cp949", "ibm866": "cp866"}


class Archive:
    """A zip file on this machine, which a worker can open too. A tar file is copied into one."""

    problem: Exception | None = None  # What cut a tar file short.

    def __init__(self, path: str, limits: Limits, room: int = 0, depth: int = 0) -> None:
        """`room` is the most bytes that its files, and those within them, may come to."""
        self.path, self.limits, self.room, self.depth = path, limits, room, depth

    def __reduce__(self) -> tuple[Any, ...]:
        return _in_worker, (self.path, self.limits)

    @classmethod
    def of(cls, file: InputFile, *, is_tar: bool = False) -> Archive:
        source, limits = file.source, file.options.limits
        archive = cls(source.path or "", limits)
        if isinstance(source, Member):
            archive.room, archive.depth = source.room, source.archive.depth + 1
            if archive.depth > _DEEPEST:
                raise InputError(f"archives are nested more than {_DEEPEST} deep")
            archive._check_size(source.size or 0)
        is_compressed = not is_tar and compression_of(file.stored.read_at(0, 4))
        if is_compressed or not source.path:
            with archive._replaced() as copy:
                copy.writelines([file.read()] if is_compressed else chunks_of(file.stored))
        archive.room = archive.room or limits.size + _MOST_INFLATION * os.path.getsize(archive.path)
        if is_tar:
            with archive._replaced() as copy, zipfile.ZipFile(copy, "w") as target:
                try:
                    archive._copy_tar(target)
                except (OSError, *_DAMAGE) as error:
                    archive.problem = error if getattr(error, "errno", None) else _damage(error)
                    is_guess = file.format and file.format.sniff(file.head, hints=True)
                    if is_guess and not (target.filelist or names_many(file.name)):
                        archive.problem = InputError(_NOT_A_TAR)
                except ChowderError as error:
                    archive.problem = error
        sizes = (each.file_size for each in archive.files.values())
        archive._check_size(sum(size for size in sizes if size <= limits.size))
        return archive

    @contextmanager
    def _replaced(self) -> Iterator[IO[bytes]]:
        """A new file for it, which lasts as long as anything in this process refers to it."""
        with NamedTemporaryFile(prefix="chowder-", delete=False) as copy:
            weakref.finalize(self, _remove, copy.name, os.getpid())
            yield copy
        self.path = copy.name

    def _check_size(self, size: int) -> None:
        if size > self.room:
            what = f"what the archive inflates to, beyond {_MOST_INFLATION} times its size,"
            raise limit_error(what, "size", self.limits)

    def _copy_tar(self, target: zipfile.ZipFile) -> None:
        with tarfile.open(self.path) as tar:
            for each in iter(tar.next, None):
                # Passing over a file is quick, but only next to keeping it.
                self._check_size((each.offset_data + each.size) // 16)
                name = each.name.encode(errors="surrogateescape").decode(errors="replace")
                info = zipfile.ZipInfo(_inside(name)[:4096])
                target.NameToInfo.clear()  # A name may come again, and then the last counts.
                if each.issym() or each.islnk():
                    info.external_attr = stat.S_IFLNK << 16
                    link = "/" * each.islnk() + each.linkname
                    target.writestr(info, link.encode(errors="surrogateescape"))
                elif each.isfile() and (content := tar.extractfile(each)):
                    # A byte over the limit is enough to refuse anything but a crawl.
                    is_crawl = names_many(each.name)
                    size = each.size if is_crawl else min(each.size, self.limits.size + 1)
                    self._check_size(target.start_dir + size - self.limits.size)
                    _copy(content, size, info, target)
            # `tarfile` takes a header that is cut or corrupt for the end.
            if not (rest := tar.fileobj.read(_PIECE)) or rest[:512].strip(b"\0"):
                raise EOFError("it has no proper end")

    @cached_property
    def _zip(self) -> zipfile.ZipFile:
        try:
            return zipfile.ZipFile(self.path)
        except (ValueError, NotImplementedError, *_DAMAGE) as error:
            raise _damage(error) from error

    @cached_property
    def files(self) -> dict[str, zipfile.ZipInfo]:
        """By path, with slashes. A link stands for its file, if that is in the archive too."""
        infos = self._zip.infolist()
        named = zip(_names(infos), infos, strict=True)
        files = {_inside(name): info for name, info in named if not name.endswith("/")}
        links = {name for name, info in files.items() if stat.S_ISLNK(info.external_attr >> 16)}
        targets = {name: files.pop(name) for name in sorted(links)}
        for name, info in targets.items():
            link = self._zip.read(info).decode(errors="replace") if info.file_size < 4096 else ""
            if target := files.get(_inside(posixpath.join(posixpath.dirname(name), link))):
                files[name] = target
        return files

    @cached_property
    def _folded(self) -> dict[str, str]:
        return {folded(name): name for name in self.files}

    def find(self, url: str, seen_from: str = "") -> str | None:
        """The file that a URL in the file `seen_from` leads to."""
        path = clean(url).partition("#")[0].partition("?")[0].replace("\\", "/")
        if not path or scheme_of(path) or path.startswith("//"):
            return None
        for spelling in (unquote(path), path):
            for folder in folders_to_try(spelling, seen_from):
                name = _inside(f"{folder}/{spelling}")
                if found := name if name in self.files else self._folded.get(folded(name)):
                    return found
        return None

    def read(self, name: str) -> bytes:
        return Member(name, self, self.files[name]).read(self.limits)


@lru_cache(maxsize=4)
def _in_worker(path: str, limits: Limits) -> Archive:
    return Archive(path, limits)


class Member(Source):
    """A file in an archive."""

    in_folder = is_bounded = True
    _failure: DamageError | None = None

    def __init__(self, name: str, archive: Archive, info: zipfile.ZipInfo, room: int = 0) -> None:
        super().__init__(name, info.file_size)
        self.archive, self.room, self._info = archive, room, info

    @contextmanager
    def open(self) -> Iterator[Stored]:
        def read(size: int) -> bytes:
            try:
                if not self._failure:  # `zipfile` complains once, and then feigns the end.
                    return file.read(size)
            except _DAMAGE as error:
                self._failure = _damage(error)
            raise self._failure

        if self._info.flag_bits & _ENCRYPTED:
            raise InputError("the file is protected by a password; unpack the archive first")
        if self._info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # `zipfile` sets no bound on what the others inflate to.
            raise InputError("the file is not compressed by deflate; unpack the archive first")
        try:
            file = self.archive._zip.open(self._info)
        except (OSError, ValueError, NotImplementedError, *_DAMAGE) as error:
            raise _damage(error) from error
        with file:
            yield RewindableStream(read)

    def read(self, limits: Limits, most: int | None = None, opened: Stored | None = None) -> bytes:
        if self._info.file_size > limits.size:
            raise limit_error("the file", "size", limits)
        return super().read(limits, None, opened)


class Neighbours:
    """The resources of the file called `page`: the other files of its archive."""

    def __init__(self, archive: Archive, page: str = "") -> None:
        self._archive, self.page = archive, page

    def get(self, url: str) -> bytes | None:
        name = self._archive.find(url, self.page)
        try:
            return None if name is None else self._archive.read(name)
        except ChowderError:
            return None


def _copy(content: IO[bytes], size: int, info: zipfile.ZipInfo, target: zipfile.ZipFile) -> None:
    copy = target.open(info, "w", force_zip64=True)
    try:
        with copy:
            copy.writelines(content.read(min(_PIECE, size - at)) for at in range(0, size, _PIECE))
    except Exception:
        del target.filelist[-1:]  # A file that is cut must not pass for a whole one.
        raise


def _remove(path: str, owner: int) -> None:
    if os.getpid() == owner:
        with suppress(OSError):
            os.unlink(path)


def _damage(error: Exception) -> DamageError:
    cause = str(error).partition("\n")[0].rstrip(":") or "it ends early"
    return DamageError(f"the archive is cut short or corrupt ({cause})")


def _inside(name: str) -> str:
    return posixpath.normpath("/" + name.lstrip("/"))[1:]


def _names(infos: list[zipfile.ZipInfo]) -> Iterator[str]:
    """Unless marked as UTF-8, they are in that all the same, or in their maker's code page."""
    stored = [
        each.filename.encode("utf-8" if each.flag_bits & _UTF8_NAME else "cp437", "replace")
        for each in infos
    ]
    odd = b"\n".join(name for name in stored if "\ufffd" in name.decode(errors="replace"))[
        : 16 << 10
    ]
    code_page = _CODE_PAGES.get(guess(odd, odd), "cp437") if odd else ""
    for name in stored:
        try:
            yield name.decode().replace("\\", "/")
        except UnicodeDecodeError:
            yield name.decode(code_page, "replace").replace("\\", "/")
