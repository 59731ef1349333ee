"""Making a folder's links work: to its pages, to their headings, and to copies of their files.

Pages are written with the links that they had. What is learned of them is kept in the run's state,
and at the end each link is looked up there.
"""

from __future__ import annotations

import json
import os
import posixpath
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import file_digest
from io import BytesIO
from shutil import copyfileobj
from typing import IO, TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote, unquote

from chowder._core.files import is_within, replacing
from chowder._core.urls import host_of
from chowder._inputs.finding import is_passed_over
from chowder._inputs.formats import HTML, format_by_name, is_web
from chowder._inputs.links import folded, folders_to_try
from chowder._inputs.sources import Source
from chowder.crawl._links import Link, Links
from chowder.crawl._sinks import names
from chowder.filters._images.failure import ImageError
from chowder.filters._images.formats import extension_of, type_of_file

if TYPE_CHECKING:
    from chowder.crawl._state import State

_MOST_REDIRECTS = 8
_DEAD_SHOWN = 10
_URL = re.compile(r"(?s)\w+://(?:[^/?#]*@)?([^/?#]*?)(?::80|:443)?(?=[/?#]|$)([^?#]*)([^#]*)")
_NOT_PLAIN = re.compile(r"[^\w.~/@=,+\x80-\U0010ffff-]|\s")


class Target(NamedTuple):
    """What is at an address. A "page" and a "copy" are in the folder, at `path`.

    A "stored" file would like that path, and has its content in the state. A "redirect" has the
    address that it leads to.
    """

    key: str
    kind: str
    path: str


def web_key(url: str) -> str:
    """The same for each spelling of a URL. Other keys are paths."""
    match = _URL.match(url.strip())
    return f"//{match[1].lower()}{_decoded(match[2]) or '/'}{_decoded(match[3])}" if match else url


class Site:
    """`place` writes a file at the path that it would like, or near it, and gives that path."""

    def __init__(
        self, state: State, folder: str, root: str, place: Callable[[list[str], IO[bytes]], str]
    ) -> None:
        self._run, self._folder, self._place = state.run, folder, place
        self._root = root.replace(os.sep, "/")
        self._slugs = lru_cache(maxsize=256)(lambda key: _unpacked(self._data(key)))
        self._file = lru_cache(maxsize=4096)(self._find)
        self.dead: list[tuple[str, str]] = []  # The first few, each with its page.

    def key(self, path: str) -> str:
        """It is relative to the inputs' root, which may have moved when the run is resumed."""
        path = path.replace(os.sep, "/")
        return path.removeprefix(self._root.rstrip("/") + "/") if self._root else path

    def add(self, key: str, kind: str, path: str, data: bytes = b"") -> None:
        loose = None if key.startswith("//") else _loose(key)
        row = (_bytes(key), loose, kind, _bytes(path), data)
        self._run("INSERT OR IGNORE INTO targets VALUES (?, ?, ?, ?, ?)", row)

    def add_file(self, key: str, parts: list[str], content: bytes, *, is_any: bool) -> None:
        """One that is copied if a page uses it. Unless `is_any`, only a harmless image will do."""
        if not is_any:
            try:
                suffix = "." + extension_of(content, type_of_file(content, parts[-1]))
            except ImageError:
                return
            if not parts[-1].lower().replace(".jpeg", ".jpg").endswith(suffix):
                parts = [*parts[:-1], parts[-1] + suffix]
        self.add(key, "stored", "\0".join(part.replace("\0", "_") for part in parts), content)

    def add_page(self, keys: list[str], path: str, links: Links, *, is_on_disk: bool) -> None:
        """Its links lead from the first of its `keys`."""
        for key in [*keys, f"{path}\0"]:
            self._run("DELETE FROM targets WHERE key = ? AND kind = 'redirect'", (_bytes(key),))
            self.add(key, "page", path, _packed(links.slugs))
        for url, content in links.images.items():
            wanted = [
                posixpath.splitext(path)[0],
                unquote(url.partition("?")[0]).rpartition("/")[2],
            ]
            self.add_file(f"{path}\0{url}", "/".join(wanted).split("/"), content, is_any=False)
        if links.found:
            self._save(path, [keys[0] if keys else None, is_on_disk], links.found)

    def _save(self, path: str, page: list[Any], links: list[Link]) -> None:
        row = (_bytes(path), _packed([page, self._digest(path), links]))
        self._run("INSERT OR REPLACE INTO links VALUES (?, ?)", row)

    def _digest(self, path: str) -> str | None:
        with suppress(OSError), open(os.path.join(self._folder, path), "rb") as file:
            return file_digest(file, "sha256").hexdigest()
        return None

    def finish(self, sources: list[Source], saved: Callable[[str], bool], is_djot: bool) -> int:
        """Repoint every link that can be, and count the rest. `saved` knows saved images' links."""
        pages = [each for each in sources if each.path]
        homes = {each.root or os.path.dirname(each.path or "") for each in pages}
        self._homes = [os.path.realpath(home) for home in homes]
        listed = (os.path.abspath(each.path or "") for each in pages if each.in_folder)
        self._listed = {folded(path.replace(os.sep, "/")): path for path in listed}
        dead, last = 0, b""
        query = "SELECT path, data FROM links WHERE path > ? ORDER BY path LIMIT 1"
        while row := self._run(query, (last,)).fetchone():
            last, path = row[0], _text(row[0])
            page, digest, rows = _unpacked(row[1])
            links, new = [Link(*each) for each in rows], {}
            for target in dict.fromkeys(link[2:] for link in links):
                if saved(url := target[0]):
                    new[target] = "../" * path.count("/") + url
                elif found := self._address(path, page[0], page[1], *target):
                    new[target] = found.replace("_", "%5F") if is_djot else found
            for link in links:
                if link[2:] not in new and _is_internal(link.url, page[0]):
                    dead += 1
                    if len(self.dead) < _DEAD_SHOWN and (path, link.url) not in self.dead:
                        self.dead.append((path, link.url))
            # Else it has been edited, or was done by a run that was then killed.
            if new and digest == self._digest(path):
                if left := self._rewrite(path, links, new):  # A later input may hold those.
                    self._save(path, page, left)
                else:
                    self._run("DELETE FROM links WHERE path = ?", (last,))
        return dead

    def _rewrite(self, path: str, links: list[Link], new: dict[Any, str]) -> list[Link]:
        left, path = [], os.path.join(self._folder, path)
        with replacing(path, names.draft_beside(path)) as file, open(path, "rb") as old:
            for link in links:
                file.write(old.read(link.offset - old.tell()))
                if link[2:] in new:
                    file.write(new[link[2:]].encode())
                    old.seek(link.size, os.SEEK_CUR)
                else:
                    left.append(link._replace(offset=file.tell()))
            copyfileobj(old, file)
        return left

    def _address(
        self, page: str, key: str | None, is_on_disk: bool, url: str, is_image: bool
    ) -> str | None:
        """What the link to `url` becomes in the file `page`."""
        address, _, fragment = url.partition("#")
        if not (found := self._file(page, key, is_on_disk, address, is_image)):
            return None
        target, way = found
        slugs = self._slugs(target.key) if fragment and target.kind == "page" else None
        if (fragment := unquote(fragment)) and slugs is not None:
            unknown = "" if address else fragment
            # GitHub adds that prefix to each id.
            fragment = slugs.get(fragment, slugs.get(f"user-content-{fragment}", unknown))
        if target.path == page and (fragment or not address):
            return f"#{_spelled(fragment)}"
        return f"{way}#{_spelled(fragment)}" if fragment else way

    def _find(
        self, page: str, key: str | None, is_on_disk: bool, url: str, is_image: bool
    ) -> tuple[Target, str] | None:
        """What a URL with no fragment leads to, and the way there."""
        target = self._target(f"{page}\0{url}") if is_image or not url else None
        if target is None and is_web(url):
            target = self._on_the_web(web_key(url))
        elif target is None and key and not key.startswith("//") and not host_of(url):
            target = next(filter(None, self._among_files(url, key, is_on_disk, is_image)), None)
        if target is None or (is_image and target.kind == "page"):
            return None
        path = target.path
        if target.kind == "stored":
            content = self._data(target.key)
            if is_image and not looks_like_image(content, path):
                return None
            path = self._place(path.split("\0"), BytesIO(content))
            row = (_bytes(path), _bytes(target.key))
            self._run("UPDATE targets SET kind = 'copy', path = ?, data = x'' WHERE key = ?", row)
        way = posixpath.relpath(f"/{path}", posixpath.dirname(f"/{page}"))
        return target, _spelled(way)

    def _on_the_web(self, key: str) -> Target | None:
        for _ in range(_MOST_REDIRECTS):
            folder = re.sub(r"/(?:index\.html?)?$", "", key)
            others = () if "?" in key else (f"{folder}/", f"{folder}/index.html", folder)
            target = next(filter(None, map(self._target, (key, *others))), None)
            if target is None or target.kind != "redirect":
                return target
            key = target.path
        return None

    def _among_files(
        self, url: str, key: str, is_on_disk: bool, is_image: bool
    ) -> Iterator[Target | None]:
        """What a link may mean, the likeliest first."""
        written, _, query = url.replace("\\", "/").partition("?")
        page = posixpath.join(self._root, key)
        written = written or posixpath.basename(page)
        folders = folders_to_try(written, page)
        for folder in sorted(folders, key=lambda each: not is_within(each, self._root)):
            for spelling in dict.fromkeys([_decoded(written), written]):
                path = posixpath.normpath(f"{folder}/{spelling.lstrip('/')}")
                file, index = self.key(path), self.key(posixpath.join(path, "index.html"))
                # wget keeps the query in the name, and Windows' build of it has an @ for the ?.
                loose = [f"{file}{mark}{_decoded(query)}" for mark in "?@" if query]
                yield from map(self._loose_target, loose)
                yield self._target(file)
                yield self._copied(path, is_image) if is_on_disk else None
                likeliest = (index, file) if written.endswith("/") else (file, index)
                yield from map(self._loose_target, likeliest)
                if is_on_disk and os.path.exists(path):  # Through a link, such as `latest`.
                    real = os.path.relpath(os.path.realpath(path), os.path.realpath(self._root))
                    real = real.replace(os.sep, "/")
                    yield self._target(real) or self._target(f"{real}/index.html")

    def _copied(self, path: str, is_image: bool) -> Target | None:
        """A file among the inputs. If only pages were named, it must be an image."""
        is_listed = folded(path) in self._listed
        path = path if os.path.isfile(path) else self._listed.get(folded(path), "")
        if not path or format_by_name(path) is HTML:
            return None
        real, key = os.path.realpath(path), self.key(path)
        below = (real.removeprefix(home) for home in self._homes if is_within(real, home))
        if all(any(map(is_passed_over, each.split(os.sep))) for each in below):
            return None
        if (known := self._target(key)) or not os.access(path, os.R_OK):
            return known
        with open(path, "rb") as file:
            if (is_image or not is_listed) and not looks_like_image(file.read(4096), path):
                return None
            file.seek(0)
            self.add(key, "copy", self._place(key.strip("/").split("/"), file))
        return self._target(key)

    def _target(self, key: str) -> Target | None:
        return self._first("key", _bytes(key))

    def _loose_target(self, key: str) -> Target | None:
        return self._first("loose", _loose(key))

    def _first(self, column: str, value: bytes) -> Target | None:
        query = f"SELECT key, kind, path FROM targets WHERE {column} = ? ORDER BY rowid LIMIT 1"
        row = self._run(query, (value,)).fetchone()
        return Target(_text(row[0]), row[1], _text(row[2])) if row else None

    def _data(self, key: str) -> bytes:
        return bytes(
            self._run("SELECT data FROM targets WHERE key = ?", (_bytes(key),)).fetchone()[0]
        )


def _is_internal(url: str, key: str | None) -> bool:
    return key is not None and host_of(url) in ("", host_of(key))


def looks_like_image(head: bytes, name: str) -> bool:
    if (media_type := type_of_file(head, name)) == "image/svg+xml":
        return True
    try:
        return bool(extension_of(head, media_type))
    except ImageError:
        return False


def _decoded(text: str) -> str:
    return unquote(text, errors="surrogateescape")


def _loose(key: str) -> bytes:
    return _bytes(folded(names.without_page_suffix(key)))


def _spelled(text: str) -> str:
    """As an address that needs no escaping in any format."""
    return _NOT_PLAIN.sub(
        lambda match: quote(match[0], safe=""), text.encode(errors="replace").decode()
    )


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _text(data: bytes) -> str:
    return data.decode(errors="surrogatepass")


def _packed(value: Any) -> bytes:
    return zlib.compress(json.dumps(value).encode(), 1)


def _unpacked(data: bytes) -> Any:
    return json.loads(zlib.decompress(data))
