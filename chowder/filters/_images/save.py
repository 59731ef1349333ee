"""The filter that saves images and points the events at the files."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from chowder._core.stage import stage_of
from chowder._core.urls import clean, map_urls, scheme_of
from chowder._events import Event, Start
from chowder.filters._images import data_uri
from chowder.filters._images.failure import ImageError
from chowder.filters._images.folder import store, url_prefix
from chowder.filters._images.formats import extension_of, type_of_file
from chowder.limits import MIB

if TYPE_CHECKING:
    from chowder.filters._images.fetch import Fetcher

_IMAGE_ATTRIBUTES = {
    "img": ("src", "srcset"),
    "source": ("srcset",),
    "video": ("poster",),
    "image": ("href", "xlink:href"),
}
_LONGEST_TIMEOUT = 86_400
_LONGEST_URL_SHOWN = 120


def save_images(
    events: Iterable[Event],
    directory: str | os.PathLike[str],
    *,
    relative_to: str | os.PathLike[str] | None = None,
    variants: bool = True,
    fetch: bool = False,
    allow_private: bool = False,
    timeout: float = 10,
    max_bytes: int = 20 * MIB,
    max_images: int = 200,
    on_warning: Callable[[str], object] | None = None,
) -> Iterator[Event]:
    """Write each image in a data URI or the page's container to `directory`, and link to that.

    relative_to: the folder that links lead from. With None they start with `directory` as given.
    variants: also save `srcset`, posters and SVG's `image`. Markdown shows only an `img`'s `src`.
    fetch: download remote images too, one at a time. Relative URLs need a base.
    allow_private: also download from addresses that are not public.
    timeout: the seconds for one download in all, with its look-ups and redirects.
    max_bytes: the size of one download, after decompression.
    max_images: the downloads tried for one document. A repeated URL counts once.
    on_warning: told of each failed download, and once of each other kind of failure. An image that
        fails keeps its URL.

    A file's name is the first 32 hex digits of its SHA-256, so the page has no say in it. Files
    appear by a rename, so processes can share the folder. The first bytes decide the format: PNG,
    JPEG, GIF, WebP, AVIF, HEIC, JPEG XL, BMP, ICO, TIFF, EMF, WMF or SVG. An SVG is refused if it
    is not well-formed or could run a script. Any other is saved unchanged, and may still refer to
    remote resources. Unsanitized HTML keeps the page's `<base>`, which would lead the new links
    astray, so drop `base` from it.

    The page chooses the URLs, so each request, and each of up to five redirects, follows these
    rules:

    - It is `http` or `https`, and every address of the host is public.
    - The name is resolved once, and the connection goes to the address that was checked. Proxy
      settings are ignored, since a proxy would resolve the name again.
    - No cookies, credentials or referrer are sent, and the certificate is verified.
    - The reply is a 200, with an image type, `application/octet-stream` or no type.
    """
    folder = Path(directory)
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(f"cannot save images in {str(folder)!r}: it is not a folder")
    if not isinstance(timeout, int | float) or not 0 < timeout <= _LONGEST_TIMEOUT:
        raise ValueError(f"timeout must be over 0 and at most {_LONGEST_TIMEOUT}, not {timeout!r}")
    for name, value in (("max_bytes", max_bytes), ("max_images", max_images)):
        if not isinstance(value, int) or value < 1:
            raise ValueError(f"{name} must be a whole number of at least 1, not {value!r}")
    fetcher = None
    if fetch:
        from chowder.filters._images.fetch import Fetcher

        fetcher = Fetcher(allow_private, timeout, max_bytes, max_images)
    saver = _Saver(folder, url_prefix(folder, relative_to), fetcher, on_warning)
    saver.resource = getattr(events, "resource", None)  # A pipeline offers a container's files.
    wanted = _IMAGE_ATTRIBUTES if variants else {"img": ("src",)}
    return stage_of(
        saver.relink(event, wanted[event.name])
        if type(event) is Start and event.name in wanted
        else event
        for event in stage_of(events)
    )


class _Saver:
    resource: Callable[[str], bytes | None] | None

    def __init__(
        self,
        folder: Path,
        prefix: str,
        fetcher: Fetcher | None,
        on_warning: Callable[[str], object] | None,
    ) -> None:
        self.folder = folder
        self.prefix = prefix
        self.fetcher = fetcher
        self.on_warning = on_warning
        self.reasons: set[str] = set()
        # No URL is asked for twice. `max_images` bounds this.
        self.mirrored: dict[str, str | None] = {}

    def relink(self, start: Start, names: tuple[str, ...]) -> Start:
        changed = {}
        for name in names:
            value = start.get(name)
            if value and (new := map_urls(name, value, self.link)) not in (value, None):
                changed[name] = str(new)
        return start.replace(attrs={**start.attrs, **changed}) if changed else start

    def link(self, written: str) -> str:
        url = clean(written)
        try:
            if scheme_of(url) == "data":
                return self.save(*data_uri.decode(url))
            if self.resource and (content := self.resource(url)):
                return self.save(content, type_of_file(content, url))
            return self.mirror(url) or written
        except ImageError as error:
            # A page can hold any number of these, so each kind is told once.
            if error.reason not in self.reasons:
                self.reasons.add(error.reason)
                self.warn(url, ", and any like it,", error)
            return written

    def mirror(self, url: str) -> str | None:
        address, mark, fragment = url.partition("#")
        if self.fetcher is None or not address:
            return None
        if address not in self.mirrored:
            self.fetcher.admit(address)
            try:
                self.mirrored[address] = self.save(*self.fetcher.fetch(address))
            except ImageError as error:
                self.mirrored[address] = None
                self.warn(address, "", error)
        link = self.mirrored[address]
        return link and link + mark + fragment

    def save(self, content: bytes, media_type: str) -> str:
        return self.prefix + store(self.folder, content, extension_of(content, media_type))

    def warn(self, url: str, others: str, error: ImageError) -> None:
        if self.on_warning is not None:
            shown = url if len(url) <= _LONGEST_URL_SHOWN else url[:_LONGEST_URL_SHOWN] + "..."
            self.on_warning(f"images: {shown!r}{others} is not saved: {error}")
