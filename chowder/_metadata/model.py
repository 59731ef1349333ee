"""`Metadata`: each field is worked out from the kept page when it is first read."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from chowder._metadata import fields, schema_org, summary
from chowder._metadata.json_ld import json_ld
from chowder._metadata.microdata import microdata
from chowder._metadata.rdfa import rdfa
from chowder._metadata.recorder import Collected

_T = TypeVar("_T")

FIELDS = (
    "title",
    "description",
    "author",
    "published",
    "language",
    "canonical_url",
    "site_name",
    "html_title",
    "page_type",
    "confidence",
    "meta",
    "opengraph",
    "twitter",
    "dublin_core",
    "feeds",
    "alternates",
    "icons",
    "json_ld",
    "microdata",
    "rdfa",
    "headings",
    "links",
    "images",
)


class _Field(Generic[_T]):
    """Like `cached_property`, but it caches nothing while the page is still coming in."""

    def __init__(self, read: Callable[[Metadata], _T]) -> None:
        self.read = read

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, metadata: Metadata | None, owner: type | None = None) -> _T:
        if metadata is None:
            return self  # type: ignore[return-value]
        value = self.read(metadata)
        if metadata._collected.finished:
            metadata.__dict__[self.name] = value
        return value


def ignore(warning: str) -> None:
    pass


class Metadata:
    """What a page says of itself. `extract_metadata` returns one, and `convert` can fill one.

    These fields are each a string with its white space collapsed, or None:

    title, description, author, published, site_name: the best of what the page gives in Open
        Graph, JSON-LD, microdata, RDFa, Dublin Core and other `meta` elements. Several authors are
        joined by commas, or by semicolons if a name holds a comma. `title` is the page's own
        heading if a declared title bears it out, and is without the site's name. Where no author
        or date is declared, they are those shown by the title; the date of the last change is a
        last resort. A date with a time stays as the page wrote it, and one without is put in
        ISO 8601 if it can be read in only one way.
        `chowder/_metadata/summary.py` lists each field's sources in order of trust.
    language: from `<html lang>`, or else those sources. `pt_BR` becomes `pt-BR`.
    canonical_url: from `<link rel=canonical>`, or else `og:url`.
    html_title: the `title` element alone.

    These two are None unless the page was converted with `main_content`:

    page_type: "article", "collection", "documentation", "forum", "listing", "product" or "service".
    confidence: from 0 to 1, how sure the model is of what it kept.

    These are lists and maps:

    meta: `{name: [content, ...]}` for each `name`, `property` and `http-equiv`, in lower case.
    twitter: the part of `meta` whose names start with `twitter:`.
    opengraph: the same for `og:`, `article:` and the like. An image, a video or a song is an
        object with its parts, such as `{"url": ..., "width": ...}`.
    dublin_core: `{term: [value, ...]}`, without the prefix: "creator", "date.issued".
    feeds: `[{url, type, title}]`.
    alternates: `[{url, rel, hreflang, type, media, title}]`, for translations and other versions.
    icons: `[{url, rel, type, sizes}]`.
    headings: `[{level, text, id, children}]`.
    links: `[{url, text, title, rel}]`. An image's `alt` stands in for missing text.
    images: `[{url, alt, title, width, height}]`. A lazily loaded image gives its real URL.
    json_ld: the top-level objects of every block. Comments, spare commas, single quotes and bad
        escapes are forgiven. A block that still cannot be read is skipped, with a warning.
    microdata: items in the HTML standard's shape, `{"type": [...], "id": ..., "properties": {name:
        [value, ...]}}`. An item with no properties has its text as "value".
    rdfa: nodes in expanded JSON-LD form. Language tags, `inlist`, `rdfa:copy`, `xml:base` and
        vocabulary expansion are left out, and XML and HTML literals give their text.

    URLs are resolved against the page's `<base>`, and that against `base_url`. The content of
    `meta` elements and of JSON-LD stays as it was written. The fields are the page's own data:
    hidden elements count, and a link may be a `javascript:` URL.

    A field is worked out when it is first read. While the events are still passing, it tells what
    has been seen so far. A `Metadata` can be compared and pickled.
    """

    _collected: Collected
    _declared = _Field(lambda self: fields.declarations(self._collected))
    _related = _Field(lambda self: fields.relations(self._collected))
    _title_heading = _Field(summary.title_heading)

    title = _Field(summary.title)
    description = _Field(lambda self: summary.best(summary.descriptions(self)))
    author = _Field(lambda self: summary.best(summary.authors(self)))
    published = _Field(lambda self: summary.best(summary.publication_dates(self)))
    language = _Field(lambda self: summary.best(summary.languages(self)))
    canonical_url = _Field(lambda self: summary.best(summary.canonical_urls(self)))
    site_name = _Field(lambda self: summary.best(summary.site_names(self)))
    html_title = _Field(lambda self: summary.best([self._collected.title]))
    page_type = _Field(lambda self: self._collected.kind)
    confidence = _Field(lambda self: self._collected.confidence)

    meta = _Field(lambda self: fields.meta(self._declared))
    opengraph = _Field(lambda self: fields.opengraph(self._collected, self._declared))
    twitter = _Field(lambda self: fields.meta(self._declared, "twitter:"))
    dublin_core = _Field(
        lambda self: fields.dublin_core(self._collected, self._declared, self._related)
    )
    feeds = _Field(lambda self: fields.feeds(self._collected, self._related))
    alternates = _Field(lambda self: fields.alternates(self._collected, self._related))
    icons = _Field(lambda self: fields.icons(self._collected, self._related))

    json_ld = _Field(lambda self: json_ld(self._collected.json_ld_texts, ignore))
    microdata = _Field(lambda self: microdata(self._collected, ignore))
    rdfa = _Field(lambda self: rdfa(self._collected, ignore))

    headings = _Field(lambda self: fields.headings(self._collected))
    links = _Field(lambda self: fields.links(self._collected))
    images = _Field(lambda self: fields.images(self._collected))

    _json_ld_things = _Field(lambda self: schema_org.from_json_ld(self.json_ld))
    _microdata_things = _Field(lambda self: schema_org.from_microdata(self.microdata))
    _rdfa_things = _Field(lambda self: schema_org.from_rdfa(self.rdfa))

    def __init__(self, **fields: Any) -> None:
        if unknown := fields.keys() - FIELDS:
            raise TypeError(f"Metadata has no field {min(unknown)!r}: it has {', '.join(FIELDS)}")
        self._collected = Collected(None)
        self._collected.finished = True
        vars(self).update(fields)

    def to_dict(self) -> dict[str, Any]:
        """Every field, as data that `json.dumps` takes. The lists and dicts are not copies."""
        return {name: getattr(self, name) for name in FIELDS}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Metadata) and self.to_dict() == other.to_dict()

    def __repr__(self) -> str:
        shown = (f"{name}={value!r}" for name, value in self.to_dict().items() if value)
        return f"Metadata({', '.join(shown)})"

    def __getstate__(self) -> dict[str, Any]:
        return self.to_dict()

    def __setstate__(self, fields: dict[str, Any]) -> None:
        Metadata.__init__(self, **fields)
