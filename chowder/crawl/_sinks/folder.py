"""A folder that mirrors the input, with one file a page."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property
from hashlib import file_digest
from itertools import count
from pathlib import Path
from shutil import copyfileobj
from typing import IO, TYPE_CHECKING, Any

from chowder._core.files import Identity, identity_of, is_within, replacing
from chowder._core.urls import resolve
from chowder._inputs import formats
from chowder._inputs.finding import local_file
from chowder._inputs.pages import ReadOptions
from chowder._inputs.reading import format_of
from chowder._inputs.sources import Source
from chowder.crawl._outcomes import CrawlError, Outcome, Summary
from chowder.crawl._overlap import holds_records, refuse_overwriting
from chowder.crawl._sinks import names
from chowder.crawl._sinks.base import STATE, Sink
from chowder.crawl._sinks.encoding import as_json_lines
from chowder.crawl._sinks.site import Site, looks_like_image, web_key
from chowder.filters._images.folder import url_prefix

if TYPE_CHECKING:
    from chowder.crawl._sinks.base import Saved
    from chowder.crawl._state import State

_MARKER = "UNFINISHED"
_MARKER_TEXT = b"chowder has not finished this folder. Run the same command with --resume.\n"
_ERRORS = "errors.jsonl"
# Lists what was written beside its own page, where a file of that name may be the page's source.
_IN_PLACE = ".chowder-written"
_ARCHIVE_SUFFIX = re.compile(r"(?i)\.(?:zip|wacz|tgz|txz|tar(?:\.\w+)?)$")


class Folder(Sink):
    keeps_links = True

    def __init__(self, name: str, suffix: str, images: str | None) -> None:
        self._folder, self._suffix, self._images = os.path.realpath(name), suffix, images
        parent = os.path.dirname(self._folder)
        in_use = is_within(os.getcwd(), self._folder)
        beside = not in_use and (os.access(parent, os.W_OK) or not os.path.exists(parent))
        self.state_path = self._folder + STATE if beside else self._inside(STATE)
        self._marker = self._own_name(_MARKER, lambda file: _MARKER_TEXT.startswith(_start(file)))
        self._errors = self._own_name(_ERRORS, self._holds_errors)
        self._latest: str | None = None
        self._errors_size = 0
        self._finished = False

    def _inside(self, *parts: str) -> str:
        return os.path.join(self._folder, *parts)

    def _own_name(self, name: str, is_ours: Callable[[str], bool]) -> str:
        """`name`, or the like with a number if somebody else's file has it."""
        stem, suffix = os.path.splitext(name)
        paths = (self._inside(f"{stem}~{n}{suffix}" if n > 1 else name) for n in count(1))
        return next(
            path
            for path in paths
            if not os.path.lexists(path) or (os.path.isfile(path) and is_ours(path))
        )

    def _holds_errors(self, path: str) -> bool:
        if not _start(path):  # An unfinished run may have just made it.
            return os.path.exists(self._marker)
        return holds_records(local_file(path), "html")

    def files(self) -> tuple[list[Any], list[str]]:
        return [self._errors, self._marker], [f"{self.state_path}{s}" for s in ("", "-journal")]

    def owns(self, path: str) -> bool:
        is_page = is_within(path, self._folder) and path.lower().endswith(self._suffix)
        return is_page or path in (self._folder, *self.files()[0], *self.files()[1])

    def may_have_written(self, source: Source) -> bool:
        if not (source.path and source.root and source.path.endswith(self._suffix)):
            return False
        if not is_within(os.path.realpath(os.path.dirname(source.path)), self._folder):
            return False
        is_among_inputs = is_within(os.path.realpath(source.root), self._folder)
        return not is_among_inputs or format_of(source, ReadOptions()) is None

    def survives(self, saved: Saved) -> bool:
        return os.path.exists(self._inside(saved["latest"] or ""))

    def expect(self, sources: list[Source], inputs: dict[Identity, str]) -> None:
        local = [source for source in sources if source.path]
        homes = {s.root if s.in_folder else os.path.dirname(s.path or "") for s in local}
        self._homes = [os.path.abspath(home or "") for home in homes]
        self._root, self._inputs, self._sources = "", inputs, sources
        with suppress(ValueError):  # There are none, or they are on two drives.
            self._root = os.path.commonpath(self._homes)
        if os.path.isdir(self._folder):
            pages = [s for s in local if formats.format_by_name(s.name) in (None, formats.HTML)]
            paths = ["/".join(self._parts(s, s.name, s.name)) + self._suffix for s in pages]
            refuse_overwriting(map(self._inside, paths), inputs)
            if not os.path.exists(self.state_path or ""):
                self._refuse_others(pages, paths)

    @cached_property
    def _written_in_place(self) -> set[str]:
        with suppress(FileNotFoundError), open(self._inside(_IN_PLACE), "rb") as file:
            return set(map(os.fsdecode, file.read().splitlines()))
        return set()

    def _refuse_others(self, pages: list[Source], paths: list[str]) -> None:
        for page, path in zip(pages, paths, strict=True):
            is_others = path not in self._written_in_place and os.path.exists(self._inside(path))
            if is_others and self._is_beside(page, path) and format_of(page, ReadOptions()):
                raise CrawlError(
                    f"{self._inside(path)} would be replaced, and is not known to be chowder's "
                    "own; remove it, or write to another folder"
                )

    def _is_beside(self, page: Source, path: str) -> bool:
        """Of a page that was found in a folder, and so has an output that nobody has named."""
        if not (page.in_folder and page.path):
            return False
        home = os.path.realpath(os.path.dirname(page.path))
        return home == os.path.dirname(self._inside(*path.split("/")))

    @contextmanager
    def opened(self, state: State | None) -> Iterator[None]:
        assert state is not None
        self._state = state
        yield

    @cached_property
    def _site(self) -> Site:
        return Site(self._state, self._folder, self._root, self._place)

    def begin(self) -> None:
        for path in (self._marker, self._errors):
            names.reserve(os.path.basename(path), self._state)
        os.makedirs(self._folder, exist_ok=True)
        self._keep_errors()
        self.publish()

    def restore(self, saved: Saved, tail: bytes) -> None:
        if any(is_within(home, saved["root"]) for home in self._homes):  # Else they have moved.
            self._root = saved["root"]
        self._latest, self._errors_size = saved["latest"], saved["errors_size"]
        self._finished, self._errors = saved["finished"], self._inside(saved.get("errors", _ERRORS))
        self._keep_errors()

    def _keep_errors(self) -> None:
        """Drop the error records that came after the checkpoint."""
        with suppress(FileNotFoundError):
            if self._errors_size:
                os.truncate(self._errors, self._errors_size)
            else:
                os.unlink(self._errors)

    def reopen(self) -> None:
        self._finished = False

    def write(self, source: Source, outcome: Outcome) -> None:
        try:
            self._write(source, outcome)
        except OSError as error:
            error.filename = error.filename or self._folder
            raise

    def _write(self, source: Source, outcome: Outcome) -> None:
        record = outcome.record
        if outcome.status == "failed":
            with open(self._errors, "ab") as errors:
                self._errors_size += errors.write(as_json_lines(None, [record]))
            return
        name, url = record["source"], record["url"]
        is_file = record["id"] == name  # And not a record in one.
        keys = [web_key(url)] if url and formats.is_web(url) else []
        keys += [self._site.key(self._path(source, name))] * is_file
        if url and not (is_file and (source.path or name != source.name)):
            # A chain's first link names no host.
            is_chain = url == source.name and "::" in url and not source.is_web
            wanted = names.url_parts("/" + formats.folder_name(url) if is_chain else url)
        else:
            wanted = self._parts(source, name, record["id"])
        if outcome.status == "converted":
            self._latest = self._write_page(wanted, outcome.output)
            if self._is_beside(source, self._latest) and self._latest not in self._written_in_place:
                with open(self._inside(_IN_PLACE), "ab") as written:
                    written.write(os.fsencode(self._latest) + b"\n")
            if outcome.links:
                is_on_disk = is_file and bool(source.path) and not outcome.links.is_contained
                self._site.add_page(keys, self._latest, outcome.links, is_on_disk=is_on_disk)
        elif keys and "location" in record:
            if (key := web_key(resolve(url, record["location"]))) != keys[0]:
                self._site.add(keys[0], "redirect", key)
        elif keys:
            self._site.add_file(keys[0], wanted, outcome.output, is_any=is_file)

    def _write_page(self, wanted: list[str], pieces: Iterable[bytes]) -> str:
        parts = names.claim(wanted, self._suffix, self._state)
        while identity_of(self._inside(*parts)) in self._inputs:
            parts = names.claim(wanted, self._suffix, self._state)
        with self._creating(parts) as file:
            file.writelines(pieces)
        return "/".join(parts)

    def _place(self, wanted: list[str], content: IO[bytes]) -> str:
        """Copy a file, unless it is there. Only an image may replace another, as pages do."""
        stem, suffix = os.path.splitext(wanted[-1])
        if not re.fullmatch(r"\.\w{1,16}", suffix):
            stem, suffix = wanted[-1], ""
        while True:
            parts = names.claim([*wanted[:-1], stem], suffix, self._state)
            if not os.path.lexists(path := self._inside(*parts)):
                break
            if os.path.isfile(path):
                with open(path, "rb") as there:
                    if _digest(there) == _digest(content):
                        return "/".join(parts)
                    if (
                        looks_like_image(there.read(4096), path)
                        and identity_of(path) not in self._inputs
                    ):
                        break
        with self._creating(parts) as file:
            copyfileobj(content, file)
        return "/".join(parts)

    def _creating(self, parts: list[str]) -> AbstractContextManager[IO[bytes]]:
        os.makedirs(self._inside(*parts[:-1]), exist_ok=True)
        return replacing(path := self._inside(*parts), names.draft_beside(path))

    def _is_saved_image(self, url: str) -> bool:
        """Links to those lead from the top folder, as a page is placed only afterwards."""
        prefix, name = url[: url.rfind("/") + 1], url.rpartition("/")[2]
        if self._images is None or not re.fullmatch(r"[0-9a-f]{32}\.\w+", name):
            return False
        images = Path(self._images)
        return prefix == url_prefix(images, self._folder) and (images / name).exists()

    def _path(self, source: Source, name: str) -> str:
        """Of the file called `name`, which is `source` or is in it, as if archives were folders."""
        inner = "" if name == source.name else name.removeprefix(formats.folder_name(source.name))
        outer = "stdin" if source.name == "-" else formats.folder_name(source.name)
        return (os.path.abspath(source.path) if source.path else f"/{outer}") + inner

    def _parts(self, source: Source, name: str, page_id: object) -> list[str]:
        outer = self._path(source, source.name)
        inner = self._path(source, name).removeprefix(outer)
        if self._root and is_within(outer, self._root):
            outer = outer[len(self._root) :]
        if inner and len(self._sources) == 1 and not source.root:
            outer = ""  # It is the folder that is mirrored.
        *folders, last = filter(None, (outer.replace(os.sep, "/") + inner).split("/"))
        if inner:
            folders = [_ARCHIVE_SUFFIX.sub("", folder) for folder in folders]
        if page_id == name:
            return [*folders, names.without_page_suffix(last)]
        return [*folders, formats.split_name(last)[0], str(page_id).removeprefix(f"{name}#")]

    def link_up(self, summary: Summary) -> None:
        dead = self._site.finish(self._sources, self._is_saved_image, self._suffix == ".dj")
        # Pages that were just fetched link to others that are still on the web.
        if not all(each.is_web and not formats.names_many(each.name) for each in self._sources):
            summary.warnings["dead links"], self.dead_links = dead, self._site.dead
        summary.warnings += Counter()  # Which drops a count of none.

    def finish(self) -> None:
        self._finished = True

    def snapshot(self) -> tuple[Saved, bytes]:
        saved = {
            "root": self._root,
            "latest": self._latest,
            "errors": os.path.basename(self._errors),
            "errors_size": self._errors_size,
            "finished": self._finished,
        }
        return saved, b""

    def publish(self) -> None:
        marker = self._marker
        if self._finished:
            with suppress(FileNotFoundError):
                os.unlink(marker)
        elif not os.path.exists(marker):
            with open(marker, "wb") as file:
                file.write(_MARKER_TEXT)

    def discard(self) -> None:
        self._errors_size, self._finished = 0, True
        self._keep_errors()
        self.publish()
        with suppress(OSError):
            os.rmdir(self._folder)


def _digest(file: Any) -> bytes:
    digest = file_digest(file, "sha256").digest()
    file.seek(0)
    return digest


def _start(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read(128)
