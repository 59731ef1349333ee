"""URLs as a browser reads them: where they stand in HTML, their parts, and relative references.

Nothing here raises on a malformed URL, and nothing is percent-encoded or decoded.
"""

from collections.abc import Callable, Iterable

# Following a link to one of these runs nothing. A relative URL has no scheme, and is safe too.
SAFE_SCHEMES = frozenset(
    "http https ftp ftps sftp mailto tel sms geo irc ircs xmpp matrix news nntp magnet".split()
)

NEVER_SCHEMES = frozenset({"javascript", "vbscript", "data"})
_RASTER_IMAGES = tuple(
    f"data:image/{name}{end}"
    for name in "apng avif bmp gif jpeg jpg png webp x-icon vnd.microsoft.icon".split()
    for end in ";,"
)

# Scripts copy these to `src` or `srcset` once an image scrolls into view. The best come first.
LAZY_SRC_ATTRIBUTES = tuple(
    "data-src data-lazy-src data-original data-lazy data-lazyload data-original-src data-orig-src "
    "data-actualsrc data-echo data-cfsrc data-ezsrc data-delayed-url data-img-src data-image-src "
    "data-native-src data-normal data-hi-res-src data-pagespeed-lazy-src nitro-lazy-src "
    "lazy-src".split()
)
LAZY_SRCSET_ATTRIBUTES = tuple(
    "data-srcset data-lazy-srcset data-original-set data-ezsrcset nitro-lazy-srcset".split()
)

# Each holds one URL. So does `data`, on `object` alone.
URL_ATTRIBUTES = frozenset(
    "action background cite codebase dynsrc formaction href icon longdesc lowsrc manifest poster "
    "src xlink:href".split()
)
# Each holds image candidates: see `parse_srcset`.
SRCSET_ATTRIBUTES = frozenset({"srcset", "imagesrcset"})
# Each holds URLs with spaces between.
URL_LIST_ATTRIBUTES = frozenset({"ping"})
# Elsewhere, `data-src` and its like may hold anything.
LAZY_ELEMENTS = frozenset("img source iframe video audio embed".split())

_SPACE = "\t\n\f\r "
_CANDIDATE = rf"([^{_SPACE},](?:[^{_SPACE}]*[^{_SPACE},])?)((?:[^,(]+|\([^)]*\)?)*+)"
_CONTROLS_AND_SPACE = "".join(map(chr, range(0x21)))
_SCHEME_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-."
# The URL standard's special schemes: they always have a host, and read `\` as `/`.
_SPECIAL_SCHEMES = frozenset("http https ftp ws wss file".split())
_DOT_SEGMENTS = {".": 1, "%2e": 1, "..": 2, ".%2e": 2, "%2e.": 2, "%2e%2e": 2}


def clean(url: str) -> str:
    """`url` without what a browser ignores: controls and spaces around it, tabs and newlines."""
    url = url.strip(_CONTROLS_AND_SPACE)
    if "\n" in url or "\t" in url or "\r" in url:
        return url.replace("\n", "").replace("\t", "").replace("\r", "")
    return url


def scheme_of(url: str) -> str:
    """The scheme in lower case, or "" if `url` is relative. `" Java\\nScript:x"` has one."""
    colon = url.find(":")
    if colon < 0:
        return ""
    scheme = clean(url[: colon + 1])[:-1]
    if scheme[:1].isalpha() and not scheme.strip(_SCHEME_CHARACTERS):
        return scheme.lower()
    return ""


def is_safe(url: str, schemes: frozenset[str] = SAFE_SCHEMES) -> bool:
    """Whether `url` is relative or has one of `schemes`."""
    if scheme := scheme_of(url):
        return scheme in schemes
    # To a browser, `java script:` is a relative URL. A reader that drops more would run it.
    head, colon, _ = url.partition(":")
    visible = [each for each in head if each.isprintable() and each != " "] if colon else []
    return "".join(visible).lower() not in NEVER_SCHEMES


def is_raster_data(url: str) -> bool:
    """Whether `url` is a data URL of a picture that can run nothing, unlike SVG."""
    return clean(url[:64]).lower().startswith(_RASTER_IMAGES)


def host_of(url: str) -> str:
    """The host that a browser would contact, in lower case and without a port, or "" for none.

    `//host`, `\\\\host` and `https:host` all name one.
    """
    url = clean(url)
    scheme = scheme_of(url)
    rest = url[len(scheme) + 1 :] if scheme else url
    special = not scheme or scheme in _SPECIAL_SCHEMES
    if special:
        rest = rest.replace("\\", "/")
    if (not special or scheme in ("", "file")) and not rest.startswith("//"):
        return ""
    rest = rest.lstrip("/") if special and scheme != "file" else rest[2:]
    authority = rest.partition("/")[0].partition("?")[0].partition("#")[0]
    host = authority.rpartition("@")[2].lower()
    return host[: host.find("]") + 1] if host.startswith("[") else host.partition(":")[0]


def resolve(base: str | None, url: str) -> str:
    """`url` as seen from `base`, which may itself be relative.

    An absolute `url` is only cleaned, as is any other if `base` is empty or has no path to
    start from (`about:blank`).
    """
    return resolver(base)(url)


def resolver(base: str | None) -> Callable[[str], str]:
    """`resolve` with its base taken apart once, for many URLs."""
    return _Base(clean(base)).resolve if base else clean


class _Base:
    __slots__ = ("opaque", "origin", "path", "query", "scheme", "special")

    def __init__(self, url: str) -> None:
        self.scheme = scheme = scheme_of(url)
        self.special = not scheme or scheme in _SPECIAL_SCHEMES
        rest = url[len(scheme) + 1 :] if scheme else url
        path, mark, query = rest.partition("#")[0].partition("?")
        if self.special:
            path = path.replace("\\", "/")
        if scheme and scheme != "file" and self.special:
            path = "//" + path.lstrip("/")
        self.opaque = bool(scheme) and not path.startswith("/")
        self.origin = f"{scheme}:" if scheme else ""
        if path.startswith("//"):
            authority, _, path = path[2:].partition("/")
            self.origin += "//" + authority
            path = "/" + path
        self.path = _without_dots(path)
        self.query = mark + query

    def resolve(self, url: str) -> str:
        url = clean(url)
        if self.opaque:
            return url
        if scheme := scheme_of(url):
            rest = url[len(scheme) + 1 :]
            # `https:page` is relative on an https page.
            if scheme != self.scheme or not self.special or not rest[:2].strip("/\\"):
                return url
            url = rest
        path = url.partition("#")[0].partition("?")[0]
        tail = url[len(path) :]
        if not path:
            return self.origin + self.path + ("" if tail.startswith("?") else self.query) + tail
        if self.special:
            path = path.replace("\\", "/")
        if path.startswith("//"):
            return f"{self.scheme}:{path}{tail}" if self.scheme else path + tail
        if not path.startswith("/"):
            path = self.path[: self.path.rfind("/") + 1] + path
        path = _without_dots(path)
        if not self.origin and (path.startswith("//") or scheme_of(path)):
            # Removing dots must not turn a path into a host or a scheme.
            path = ("/." if path.startswith("/") else "./") + path
        return self.origin + path + tail


def _without_dots(path: str) -> str:
    if "/." not in path and "%2" not in path and not path.startswith("."):
        return path
    rooted = path.startswith("/")
    kept: list[str] = []
    dots = 0
    for segment in path[rooted:].split("/"):
        dots = _DOT_SEGMENTS.get(segment.lower(), 0)
        if not dots:
            kept.append(segment)
        elif dots == 2 and kept and kept[-1] != "..":
            kept.pop()
        elif dots == 2 and not rooted:
            kept.append("..")
    if dots:
        kept.append("")
    return "/" * rooted + "/".join(kept) or "./"


def parse_srcset(srcset: str) -> list[tuple[str, str]]:
    """Each candidate's URL and descriptor (`"2x"`, `"640w"` or `""`). A URL may hold commas."""
    if srcset.isprintable() and " " not in srcset and (url := srcset.strip(",")):
        return [(url, "")]  # Such as a placeholder's long data URL.
    import re

    candidates = []
    for url, descriptor in re.findall(_CANDIDATE, srcset):
        candidates.append((url, descriptor.strip(_SPACE)))
    return candidates


def format_srcset(candidates: Iterable[tuple[str, str]]) -> str:
    """The inverse of `parse_srcset`."""
    return ", ".join(
        f"{url.replace(' ', '%20')} {descriptor}".rstrip() for url, descriptor in candidates
    )


def holds_urls(element: str, attribute: str) -> bool:
    """Whether that attribute of that element holds one or more URLs."""
    return (
        attribute in URL_ATTRIBUTES
        or attribute in SRCSET_ATTRIBUTES
        or attribute in URL_LIST_ATTRIBUTES
        or (attribute == "data" and element == "object")
        or (
            element in LAZY_ELEMENTS
            and (attribute in LAZY_SRC_ATTRIBUTES or attribute in LAZY_SRCSET_ATTRIBUTES)
        )
    )


def looks_like_url(value: str) -> bool:
    """Whether a lazy attribute holds an address, and not a switch (`true`), JSON or a template."""
    return ("/" in value or "." in value or ":" in value) and "{" not in value


def map_urls(attribute: str, value: str, function: Callable[[str], str | None]) -> str | None:
    """The value of an attribute that `holds_urls`, with `function` applied to each URL.

    A URL for which it returns None is removed, and the result is None if that leaves nothing.
    """
    if attribute in SRCSET_ATTRIBUTES or attribute in LAZY_SRCSET_ATTRIBUTES:
        before = parse_srcset(value)
    elif attribute in URL_LIST_ATTRIBUTES:
        before = [(url, "") for url in value.split()]
    elif attribute in LAZY_SRC_ATTRIBUTES and not looks_like_url(value):
        return value
    else:
        return function(value)
    after = [(new, size) for url, size in before if (new := function(url)) is not None]
    if after == before:
        return value
    if attribute in URL_LIST_ATTRIBUTES:
        return " ".join(url for url, _ in after) or None
    return format_srcset(after) or None
