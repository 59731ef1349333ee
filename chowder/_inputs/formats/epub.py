"""An EPUB, of version 2 or 3, as one document."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import chain, count
from urllib.parse import quote, unquote

from chowder._core.urls import map_urls
from chowder._inputs.archives import Archive, Neighbours
from chowder._inputs.joining import content_of, head_of, parse, take_sheets, written
from chowder._inputs.pages import DamageError, Entry, InputError, Page, Position, ReadOptions
from chowder._inputs.reading import InputFile
from chowder.limits import limit_error
from chowder.tree import Document, Element, Parent

_TERMS = "title creator contributor date language description subject publisher identifier rights"
_LINKS = ("href", "src", "srcset", "poster", "xlink:href")


def entries(file: InputFile, start: Position) -> Iterator[Entry]:
    yield Entry(Page._of_file(file.name), finish=partial(_load, Archive.of(file)))


def _load(archive: Archive, page: Page, options: ReadOptions) -> Page:
    page.html, page._resources = _Book(archive, page.warnings).html(), Neighbours(archive)
    return page


def _named(parent: Parent, *names: str) -> list[Element]:
    """The elements with one of those names, under any prefix."""
    return [each for each in parent.query("*") if each.name.rpartition(":")[2] in names]


class _Book:
    def __init__(self, archive: Archive, warnings: list[str]) -> None:
        self._archive, self._warnings = archive, warnings
        roots = (
            each.get("full-path") for each in self._elements("META-INF/container.xml", "rootfile")
        )
        found = [archive.find(path or "") for path in roots]
        found += [name for name in archive.files if name.endswith(".opf")]
        self._path = next(filter(None, found), "")
        if not self._path:
            raise DamageError("the EPUB has no package document")
        self._package = parse(archive.read(self._path), archive.limits, schema="xml")
        self._ids: dict[tuple[str, str], str] = {}  # By chapter, and the id that it had there.
        self._taken: set[str] = set()
        self._unused: dict[str, tuple[Element, str]] = {}  # New ids that nothing links to.

    def _elements(self, path: str, name: str) -> list[Element]:
        found = self._archive.find(path)
        content = self._archive.read(found) if found else b""
        return _named(parse(content, self._archive.limits, schema="xml"), name)

    def html(self) -> str:
        chapters = {name: self._chapter(name, kind) for name, kind in self._spine().items()}
        sections = {name: content_of(chapter, "section") for name, (chapter, _) in chapters.items()}
        for name, section in sections.items():
            self._name_apart(name, section)
        body, in_force = Element("body"), ""
        for name, section in sections.items():
            sheets = Element("div", chapters[name][1])
            for element in (*sheets.query("link"), *section.query("*")):
                self._relink(name, element)
            if in_force != (in_force := written(sheets)):
                body.append(sheets.children)
            body.append(section)
        for element, attribute in self._unused.values():  # Some books number every sentence.
            del element.attrs[attribute]
        fields = [
            (f"DC.{element.name.rpartition(':')[2].lower()}", element.text.strip())
            for metadata in _named(self._package, "metadata")[:1]
            for element in _named(metadata, *_TERMS.split(), *_TERMS.title().split())
            if element.get("opf:event", "publication") in ("publication", "original-publication")
        ]
        title = next((text for name, text in fields if name == "DC.title"), "")
        return "<!doctype html>" + written(Element("html", head_of(title, fields), body))

    def _spine(self) -> dict[str, str]:
        """Each chapter's file and media type, in reading order."""
        archive, spine = self._archive, {}
        manifest = {each.get("id"): each for each in _named(self._package, "item")}
        for reference in _named(self._package, "itemref"):
            item = manifest.get(reference.get("idref"), reference)
            if "html" not in (item.get("media-type") or ""):
                item = manifest.get(item.get("fallback", ""), item)
            if name := archive.find(item.get("href") or "", self._path):
                spine[name] = item.get("media-type") or ""
            else:
                lost = item.get("href") or item.get("idref")
                self._warnings.append(f"missing: the book lists {lost!r}, but does not hold it")
        if not spine:
            raise DamageError("the EPUB holds none of its chapters")
        # Fonts are often scrambled, which does no harm.
        locked = self._elements("META-INF/encryption.xml", "CipherReference")
        if any(archive.find(each.get("URI") or "") in spine for each in locked):
            raise InputError("the book is protected by DRM, so its text cannot be read")
        if sum(archive.files[name].file_size for name in spine) > archive.limits.size:
            raise limit_error("the book's text", "size", archive.limits)
        return spine

    def _chapter(self, name: str, media_type: str) -> tuple[Document, list[Element]]:
        if media_type.startswith("image/") and "svg" not in media_type:
            return Document(Element("body", Element("img", {"src": quote(f"/{name}")}))), []
        content = self._archive.read(name)
        is_xhtml = b"xmlns" in content[:2048] or content.startswith((b"\xff\xfe", b"\xfe\xff"))
        chapter = parse(content, self._archive.limits, schema="xhtml" if is_xhtml else None)
        # Covers are wrapped so, to fill the screen.
        for image in chapter.query("svg > image:only-child"):
            address = image.get("xlink:href") or image.get("href") or ""
            image.parent.replace_with(Element("img", {"src": address, "alt": ""}))  # type: ignore[union-attr]
        return chapter, take_sheets(chapter)

    def _name_apart(self, chapter: str, section: Element) -> None:
        """Give the chapter an id, and a new one to whatever shares its id with an earlier one's."""
        section.attrs["id"] = section.get("id") or chapter.rpartition("/")[2].replace(" ", "-")
        for element in (section, *section.query("[id], a[name]")):
            for attribute in ("id", "name") if element.name == "a" else ("id",):
                if (old := element.get(attribute)) and (chapter, old) not in self._ids:
                    numbered = chain([old], (f"{old}-{n}" for n in count(len(self._ids))))
                    new = next(each for each in numbered if each not in self._taken)
                    self._ids[chapter, old] = element.attrs[attribute] = new
                    self._taken.add(new)
                    if new != old:
                        self._unused[new] = element, attribute
                elif old:
                    del element.attrs[attribute]
        self._ids[chapter, ""] = section.attrs["id"]

    def _relink(self, chapter: str, element: Element) -> None:
        def relinked(url: str) -> str:
            path, _, fragment = url.strip().partition("#")
            name = self._archive.find(path, chapter) if path else chapter
            if name is None:
                return url
            if (name, "") not in self._ids or element.name not in ("a", "area", "use"):
                return quote(name) if path else url
            found = self._ids.get((name, fragment)) or self._ids.get((name, unquote(fragment)))
            self._unused.pop(found := found or self._ids[name, ""], None)
            return "#" + found

        for attribute in _LINKS:
            if value := element.get(attribute):
                element.attrs[attribute] = map_urls(attribute, value, relinked) or ""
