"""The attribute values that need a closer look: URLs, CSS, and `rel`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from chowder._core import urls
from chowder._events import Start
from chowder.filters._sanitize.defaults import is_active_attribute
from chowder.filters._sanitize.fields import is_host, is_listed
from chowder.filters._sanitize.policy import Policy
from chowder.filters._sanitize.removal import Report

if TYPE_CHECKING:
    from chowder.filters._sanitize.css import CssFilter

# In SVG, these take CSS values, and so `url()`.
PAINT_ATTRIBUTES = frozenset(
    "clip-path color-profile cursor fill filter marker marker-end marker-mid marker-start mask "
    "stroke".split()
)
# URLs that only old browsers and XML follow, which `urls` has no reason to rewrite.
_RARE_URL_ATTRIBUTES = frozenset("classid definitionurl profile xml:base".split())
LINKS = frozenset({"a", "area"})
_IMAGE_ELEMENTS = frozenset({"img", "source", "image"})
_MOST_REMEMBERED = 256
_LONGEST_REMEMBERED = 1024


def holds_urls(element: str, name: str) -> bool:
    # In XML, any prefix may stand for XLink.
    return urls.holds_urls(element, name) or name in _RARE_URL_ATTRIBUTES or name.endswith(":href")


class ValueFilter:
    def __init__(self, policy: Policy, report: Report | None) -> None:
        self.policy = policy
        self.report = report
        # Pages repeat their placeholders and their dead links.
        self.answers: dict[tuple[str, str, str], str | None] = {}

    def attribute(self, start: Start, name: str, value: str) -> str | None:
        """What to keep of an attribute that its `Rule` asks about, or None."""
        if self.report is not None or len(name) + len(value) > _LONGEST_REMEMBERED:
            return self._judge(start, name, value)
        key = (start.name, name, value)
        if key not in self.answers:
            if len(self.answers) == _MOST_REMEMBERED:
                self.answers.clear()
            self.answers[key] = self._judge(start, name, value)
        return self.answers[key]

    def _judge(self, start: Start, name: str, value: str) -> str | None:
        element, name = start.name.lower(), name.lower()
        if is_active_attribute(name):
            self.refuse("attribute", name, start)
            return None
        if name == "style":
            return self.css(start).declarations(value) or None
        if name == "rel" and not self._lists(element, name):
            if self.policy.link_rel.issuperset(value.lower().split()):
                return value
            self.refuse("attribute", name, start)
            return None
        if name in PAINT_ATTRIBUTES and not self.css(start).value(value):
            self.refuse("css", value, start)
            return None
        if not value or not holds_urls(element, name):
            return value
        is_link = name == "cite" or (element in LINKS and name.endswith("href"))
        is_image = element in _IMAGE_ELEMENTS or name in ("poster", "background")

        def kept(url: str) -> str | None:
            if self.allows_url(url, is_link=is_link, is_image=is_image):
                return url
            self.refuse("url", url, start)
            return None

        if name in urls.SRCSET_ATTRIBUTES:
            value = self._without_malformed_candidates(start, value)
        return urls.map_urls(name, value, kept) if value else None

    def _lists(self, element: str, name: str) -> bool:
        listed = self.policy.attributes
        return any(is_listed(name, listed.get(key, frozenset())) for key in (element, "*"))

    def _without_malformed_candidates(self, start: Start, srcset: str) -> str:
        """Browsers skip them, but laxer readers could find another URL there."""
        candidates = urls.parse_srcset(srcset)
        well_formed = []
        for url, descriptor in candidates:
            if descriptor.strip("0123456789.whx "):
                self.refuse("url", f"{url} {descriptor}", start)
            else:
                well_formed.append((url, descriptor))
        return srcset if well_formed == candidates else urls.format_srcset(well_formed)

    def css(self, start: Start) -> CssFilter:
        from chowder.filters._sanitize.css import CssFilter

        return CssFilter(
            self.policy.css_properties,
            lambda url: self.allows_url(url, is_link=False, is_image=True),
            lambda text: self.refuse("css", text, start),
        )

    def allows_url(self, url: str, *, is_link: bool, is_image: bool) -> bool:
        policy = self.policy
        scheme = urls.scheme_of(url)
        if scheme == "data":
            return policy.data_images and is_image and urls.is_raster_data(url)
        if not urls.is_safe(url, policy.url_schemes):
            return False
        hosts = policy.url_hosts
        if not is_link and policy.resource_hosts is not None:
            hosts = policy.resource_hosts
        if scheme and hosts is None:
            return True
        host = urls.host_of(url)
        if not scheme and not host:
            return policy.relative_urls or urls.clean(url).startswith("#")
        # `//host` takes the scheme of the page.
        if not scheme and policy.url_schemes.isdisjoint(("http", "https")):
            return False
        if hosts is None or (not host and is_link):
            return True
        return is_host(host) and (
            host in hosts or any(h.startswith("*.") and host.endswith(h[1:]) for h in hosts)
        )

    def with_rel(self, link: Start) -> Start:
        attrs = {name.lower(): value for name, value in reversed(list(link.attrs.items()))}
        if "href" not in attrs and "xlink:href" not in attrs:
            return link
        words = attrs.get("rel", "").split()
        missing = sorted(self.policy.link_rel.difference(map(str.lower, words)))
        if not missing:
            return link
        others = {name: value for name, value in link.attrs.items() if name.lower() != "rel"}
        return link.replace(attrs={**others, "rel": " ".join(words + missing)})

    def refuse(self, kind: str, name: str, start: Start) -> None:
        if self.report is not None:
            self.report(kind, name, start)
