"""`Metadata`: each field is worked out from the kept page when it is first read."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from chowder._metadata import fields, schema_org, summary
from chowder._metadata.json_ld import read_block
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


def _json_ld(page: Collected) -> list[dict[str, Any]]:
    return page.json_ld + [
        item for text in page.unread_json_ld for item in read_block(text, ignore)
    ]


class Metadata:
    """What a page says of itself. `collect_metadata` fills one; docs/metadata.md has the fields.

    Read while the events are still passing, it tells what has been seen so far.
    """

    _collected: Collected
    _declared = _Field(lambda self: fields.declarations(self._collected))
    _related = _Field(lambda self: fields.relations(self._collected))

    title = _Field(lambda self: summary.best(summary.titles(self)))
    description = _Field(lambda self: summary.best(summary.descriptions(self)))
    author = _Field(lambda self: summary.best(summary.authors(self)))
    published = _Field(lambda self: summary.best(summary.publication_dates(self)))
    language = _Field(lambda self: summary.best(summary.languages(self)))
    canonical_url = _Field(lambda self: summary.best(summary.canonical_urls(self)))
    site_name = _Field(lambda self: summary.best(summary.site_names(self)))
    html_title = _Field(lambda self: summary.best([self._collected.title]))

    meta = _Field(lambda self: fields.meta(self._declared))
    opengraph = _Field(lambda self: fields.opengraph(self._collected, self._declared))
    twitter = _Field(lambda self: fields.meta(self._declared, "twitter:"))
    dublin_core = _Field(
        lambda self: fields.dublin_core(self._collected, self._declared, self._related)
    )
    feeds = _Field(lambda self: fields.feeds(self._collected, self._related))
    alternates = _Field(lambda self: fields.alternates(self._collected, self._related))
    icons = _Field(lambda self: fields.icons(self._collected, self._related))

    json_ld = _Field(lambda self: _json_ld(self._collected))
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
