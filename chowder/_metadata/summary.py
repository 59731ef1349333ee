"""The best of what a page declares. Each generator lists its sources in order of trust."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from chowder._core.urls import host_of, scheme_of
from chowder._metadata import bylines, fields, schema_org
from chowder._metadata._keeping import ITEMPROP, ITEMSCOPE, TYPEOF

if TYPE_CHECKING:
    from chowder._metadata.model import Metadata
    from chowder._metadata.recorder import Element

_DATE_NAMES = (
    "citation_publication_date citation_date parsely-pub-date sailthru.date pubdate publishdate "
    "publish-date publish_date pub_date article:published article.published og:published_time date "
    "published-date datepublished date-pub"
).split()
# What a template writes for a date that was never set.
_UNSET_DATES = ("0000-", "0001-01-01", "1970-01-01T00:00:00", "-0001-")
# An address, where a name belongs.
_ADDRESSES = ("http:", "https:", "/")
_DATED_PATH = re.compile(r"/(20\d\d/\d\d/\d\d)/")
_BY = re.compile(r"\A\s*+[Bb]y\s")


def best(candidates: Iterable[str | None]) -> str | None:
    for candidate in candidates:
        if candidate and (text := " ".join(candidate.split())):
            return text
    return None


def _meta(metadata: Metadata, *names: str) -> Iterator[str]:
    meta = metadata.meta
    for name in names:
        yield from meta.get(name, ())


def _dublin_core(metadata: Metadata, *terms: str) -> Iterator[str]:
    dublin_core = metadata.dublin_core
    for term in terms:
        yield from dublin_core.get(term, ())


def _things(metadata: Metadata) -> Iterator[schema_org.Things]:
    yield metadata._json_ld_things
    if metadata._collected.marks & ITEMSCOPE:
        yield metadata._microdata_things
    if metadata._collected.marks & TYPEOF:
        yield metadata._rdfa_things


def _structured(metadata: Metadata, key: str) -> Iterator[str]:
    for things in _things(metadata):
        yield from things.texts(key)


def title(metadata: Metadata) -> str | None:
    """The page's own heading, if a declared title bears it out. Else that, less the site's name."""
    host = host_of(metadata.canonical_url or "").removeprefix("www.")
    sites = [metadata.site_name or "", host, *host.split(".")[:-1]]
    heading = metadata._title_heading
    if heading is not None and not (
        len(heading[1]) < 40 and bylines.is_site_name(heading[1], sites)
    ):
        return best([heading[1]])
    declared = best(titles(metadata))
    return declared and best([bylines.without_site(declared, sites), declared])


def title_heading(metadata: Metadata) -> tuple[Element, str] | None:
    declared = [best(titles(metadata)) or "", metadata.html_title or ""]
    return bylines.title_heading(metadata._collected, declared)


def _title_element(metadata: Metadata) -> Element | None:
    firsts = (heading for heading in metadata._collected.headings if heading.start.name == "h1")
    return metadata._title_heading[0] if metadata._title_heading else next(firsts, None)


def titles(metadata: Metadata) -> Iterator[str | None]:
    # Some sites give every page the site's name as its social title.
    site = best(_meta(metadata, "og:site_name"))
    social = _meta(metadata, "og:title", "twitter:title")
    yield from (title for title in social if best([title]) != site)
    yield from metadata._json_ld_things.texts("headline")
    yield from _meta(metadata, "citation_title")
    yield metadata.html_title
    yield from _dublin_core(metadata, "title")
    yield from _structured(metadata, "headline")
    yield from _structured(metadata, "name")
    page = metadata._collected
    yield from (fields.heading_text(page, h) for h in page.headings if h.start.name == "h1")
    yield from _meta(metadata, "og:title", "twitter:title")


def descriptions(metadata: Metadata) -> Iterator[str]:
    yield from _meta(metadata, "description", "og:description", "twitter:description")
    yield from _dublin_core(metadata, "description", "abstract")
    yield from _structured(metadata, "description")


def authors(metadata: Metadata) -> Iterator[str]:
    return (_names(names) for names in _author_lists(metadata) if names)


def _author_lists(metadata: Metadata) -> Iterator[list[str] | None]:
    yield metadata._json_ld_things.texts("author")
    yield from map(
        metadata.meta.get, ["author", "citation_author", "article:author", "book:author"]
    )
    yield metadata.dublin_core.get("creator")
    yield from map(metadata.meta.get, ["parsely-author", "sailthru.author"])
    for things in _things(metadata):
        yield things.texts("author") or things.texts("creator")
    yield from ([text] for text in fields.author_links(metadata._collected))
    yield from (
        [text] for text in bylines.shown_authors(metadata._collected, _title_element(metadata))
    )


def _names(candidates: Iterable[str]) -> str:
    names = dict.fromkeys(_BY.sub("", candidate).strip() for candidate in candidates)
    kept = [name for name in names if name and not name.startswith(_ADDRESSES)]
    return "; ".join(kept) if any("," in name for name in kept) else ", ".join(kept)


def publication_dates(metadata: Metadata) -> Iterator[str]:
    for date in _publication_dates(metadata):
        if not date.lstrip().startswith(_UNSET_DATES):
            yield date if ":" in date else bylines.find_date(date[:100]) or date


def _publication_dates(metadata: Metadata) -> Iterator[str]:
    yield from _meta(metadata, "article:published_time")
    yield from _structured(metadata, "datePublished")
    # Often outside any item, or in one of no known type.
    loose = [
        element.start
        for element in metadata._collected.annotated
        if element.marks & ITEMPROP and "datePublished" in element.start.get("itemprop", "")
    ]
    yield from (tag.get("content", "") for tag in loose if tag.name == "meta")
    yield from _dublin_core(metadata, "issued", "date.issued", "date", "created", "date.created")
    yield from _meta(metadata, *_DATE_NAMES)
    for key in ("datePosted", "uploadDate", "dateCreated"):
        yield from _structured(metadata, key)
    yield from (tag.get("content") or tag.get("datetime", "") for tag in loose)
    yield from bylines.shown_dates(metadata._collected, _title_element(metadata))
    if dated := _DATED_PATH.search(metadata.canonical_url or ""):
        yield bylines.find_date(dated[1])
    yield from _meta(metadata, "article:modified_time", "og:updated_time", "ms.date")
    yield from _structured(metadata, "dateModified")


def languages(metadata: Metadata) -> Iterator[str]:
    for language in _languages(metadata):
        yield language.partition(",")[0].replace("_", "-")


def _languages(metadata: Metadata) -> Iterator[str]:
    yield metadata._collected.root_attrs.get("lang", "")
    yield metadata._collected.root_attrs.get("xml:lang", "")
    yield from _meta(metadata, "content-language", "og:locale")
    yield from _dublin_core(metadata, "language")
    yield from _structured(metadata, "inLanguage")
    yield from _meta(metadata, "language")


def canonical_urls(metadata: Metadata) -> Iterator[str]:
    hrefs = [link.get("href", "") for rels, link in metadata._related if "canonical" in rels]
    for href in (*hrefs, *_meta(metadata, "og:url")):
        if href.strip() and scheme_of(href) in ("http", "https", ""):
            yield metadata._collected.resolver().resolve(href)


def site_names(metadata: Metadata) -> Iterator[str]:
    yield from (name for name in _site_names(metadata) if not name.startswith(_ADDRESSES))
    yield from _site_names(metadata)


def _site_names(metadata: Metadata) -> Iterator[str]:
    yield from _meta(metadata, "og:site_name")
    for things in _things(metadata):
        yield from things.site_names()
    yield from _meta(metadata, "application-name")
    yield from _dublin_core(metadata, "publisher")
