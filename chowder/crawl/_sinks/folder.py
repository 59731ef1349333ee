"""A folder that mirrors the input, with one file a page."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from chowder import _input_formats as formats
from chowder.crawl._pages import CrawlError
from chowder.crawl._sinks import names
from chowder.crawl._sinks.base import PARTIAL, STATE, Saved, Sink
from chowder.crawl._sinks.encoding import as_json_lines, as_named_document

if TYPE_CHECKING:
    from chowder.crawl._records import Outcome
    from chowder.crawl._sources import Source
    from chowder.crawl._state import State

SUFFIXES = {
    "markdown": ".md",
    "djot": ".dj",
    "text": ".txt",
    "html": ".html",
    "xml": ".xml",
    "pyx": ".pyx",
}
_MARKER = "UNFINISHED"
_MARKER_TEXT = b"chowder has not finished this folder. Run the same command with --resume.\n"
_ERRORS = "errors.jsonl"


class Folder(Sink):
    def __init__(self, name: str, to: str, images: str | None) -> None:
        self.encode = as_named_document
        self._folder = os.path.realpath(name)
        self._suffix = SUFFIXES[to]
        self._images = images
        parent = os.path.dirname(self._folder)
        in_use = os.path.join(os.getcwd(), "").startswith(os.path.join(self._folder, ""))
        beside = not in_use and (os.access(parent, os.W_OK) or not os.path.exists(parent))
        self.state_path = self._folder + STATE if beside else self._inside(STATE)
        self._latest: str | None = None
        self._errors_size = 0
        self._finished = False

    def _inside(self, *parts: str) -> str:
        return os.path.join(self._folder, *parts)

    def owns(self, path: str) -> bool:
        assert self.state_path is not None
        own = (self._folder, self._inside(_MARKER), self._inside(_ERRORS))
        return path in own or path.startswith(self.state_path)

    def survives(self, saved: Saved) -> bool:
        return os.path.exists(self._inside(saved["latest"] or ""))

    def expect(self, sources: list[Source]) -> None:
        local = [source for source in sources if source.is_local]
        homes = {os.path.abspath(s.folder or os.path.dirname(s.key)) for s in local}
        self._root = os.path.commonpath(homes) if homes else ""
        alike = (s.name for s in local if s.folder is None or formats.format_by_name(s.name))
        self._inputs = {os.path.realpath(name) for name in alike if name.endswith(self._suffix)}
        if self._inputs and os.path.realpath(self._root) == self._folder:
            raise _would_overwrite(min(self._inputs))

    def open(self, state: State | None) -> None:
        assert state is not None
        self._state = state

    def begin(self) -> None:
        for name in (_MARKER, _ERRORS):
            names.reserve(name, self._state)
        os.makedirs(self._folder, exist_ok=True)
        self._keep_errors()
        self.publish()

    def restore(self, saved: Saved, tail: bytes) -> None:
        self._root, self._latest = saved["root"], saved["latest"]
        self._errors_size, self._finished = saved["errors_size"], saved["finished"]
        self._keep_errors()

    def _keep_errors(self) -> None:
        """Drop the error records that came after the checkpoint."""
        with suppress(FileNotFoundError):
            if self._errors_size:
                os.truncate(self._inside(_ERRORS), self._errors_size)
            else:
                os.unlink(self._inside(_ERRORS))

    def reopen(self) -> None:
        self._finished = False

    def write(self, source: Source, outcome: Outcome) -> None:
        try:
            self._write(source, outcome)
        except OSError as error:
            error.filename = error.filename or self._folder
            raise

    def _write(self, source: Source, outcome: Outcome) -> None:
        if outcome.failure is not None:
            with open(self._inside(_ERRORS), "ab") as errors:
                self._errors_size += errors.write(as_json_lines([outcome.failure]))
            return
        page_id, url, document = outcome.output
        parts = names.claim(self._parts(source, page_id, url), self._suffix, self._state)
        path = self._inside(*parts)
        if self._inputs and os.path.realpath(path) in self._inputs:
            raise _would_overwrite(path)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        # No page's name starts with a dot, and the next page reuses this one after a kill.
        draft = os.path.join(os.path.dirname(path), PARTIAL)
        with open(draft, "wb") as file:
            file.write(self._relinked(document, len(parts) - 1))
        os.replace(draft, path)
        self._latest = "/".join(parts)

    def _relinked(self, document: bytes, depth: int) -> bytes:
        """Links to saved images lead from the top folder, as a page is placed only afterwards."""
        if self._images is None or not depth:
            return document
        from chowder.filters._images.folder import url_prefix

        images = Path(self._images)
        prefix = re.escape(url_prefix(images, self._folder).encode())

        def from_below(link: re.Match[bytes]) -> bytes:
            return b"../" * depth + link[0] if (images / link[1].decode()).exists() else link[0]

        return re.sub(rb"(?<![\w/.%%-])%b([0-9a-f]{32}\.\w+)" % prefix, from_below, document)

    def _parts(self, source: Source, page_id: object, url: str | None) -> list[str]:
        if url:
            return names.url_parts(url)
        path = source.key if source.is_local else "stdin" if source.name == "-" else source.name
        if path.startswith(os.path.join(self._root, "")):
            path = path[len(self._root) :]
        *folders, last = filter(None, path.replace(os.sep, "/").split("/"))
        if page_id == source.name:
            return [*folders, names.without_page_suffix(last)]
        return [
            *folders,
            formats.split_name(last)[0],
            str(page_id).removeprefix(f"{source.name}#"),
        ]

    def finish(self) -> None:
        self._finished = True

    def snapshot(self) -> tuple[Saved, bytes]:
        saved = {
            "root": self._root,
            "latest": self._latest,
            "errors_size": self._errors_size,
            "finished": self._finished,
        }
        return saved, b""

    def publish(self) -> None:
        marker = self._inside(_MARKER)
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


def _would_overwrite(path: str) -> CrawlError:
    return CrawlError(f"{path} is an input and would be overwritten; name another folder")
