"""Which bytes are an image, and under which extension they are safe to store."""

from __future__ import annotations

import re
from xml.parsers import expat

from chowder._core.urls import scheme_of
from chowder.filters._images.failure import ImageError

_SIGNATURE = re.compile(
    rb"(?P<png>\x89PNG\r\n\x1a\n)|(?P<jpg>\xff\xd8\xff)|(?P<gif>GIF8[79]a)|(?P<webp>RIFF....WEBP)"
    rb"|(?P<avif>....ftypavi[fs])|(?P<heic>....ftyphei[cx])|(?P<bmp>BM....\0\0\0\0)"
    rb"|(?P<ico>\0\0[\1\2]\0)|(?P<tiff>II\*\0|MM\0\*)|(?P<jxl>\xff\x0a|\0\0\0\x0cJXL )",
    re.S,
)
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*+<")
_EXTENSIONS = {
    **{f"image/{name}": name for name in "avif bmp gif heic jpg jxl png tiff webp".split()},
    "image/apng": "png",
    "image/jpeg": "jpg",
    "image/x-icon": "ico",
    "image/vnd.microsoft.icon": "ico",
    # What Word embeds.
    "image/emf": "emf",
    "image/wmf": "wmf",
    "image/x-emf": "emf",
    "image/x-wmf": "wmf",
}
_UNLABELLED = frozenset(["", "application/octet-stream", "binary/octet-stream"])
_ACTIVE_ELEMENTS = frozenset("base embed frame handler iframe meta object script".split())
_ACTIVE = "it is an SVG file that could run a script"
_NOT_AN_IMAGE = "it is not an image"


def image_type(label: str) -> str:
    """The media type in a `Content-Type` or a data URI, if an image could have it."""
    media_type = label.partition(";")[0].strip().lower()
    if not media_type.startswith("image/") and media_type not in _UNLABELLED:
        raise ImageError(_NOT_AN_IMAGE, f"its type is {media_type[:60]!r}")
    return media_type


def type_of_file(content: bytes, name: str) -> str:
    """The media type of an image that has no label."""
    is_svg = _MARKUP.match(content) and b"<svg" in content[:4096]
    return "image/svg+xml" if is_svg else f"image/{name.rpartition('.')[2].lower()}"


def extension_of(content: bytes, media_type: str) -> str:
    """As in a browser, the bytes count for more than their label."""
    if signature := _SIGNATURE.match(content):
        return str(signature.lastgroup)
    if media_type == "image/svg+xml":
        _check_svg(content)
        return "svg"
    if not content or _MARKUP.match(content) or media_type not in _EXTENSIONS:
        raise ImageError(_NOT_AN_IMAGE)
    return _EXTENSIONS[media_type]


def _check_svg(content: bytes) -> None:
    """Scripts lie dormant in an `img`, but would run for whoever opens the saved file."""
    parser = expat.ParserCreate()
    has_root = False

    def check_instruction(target: str, _: str) -> None:
        if target == "xml-stylesheet":  # XSLT can write a script.
            raise ImageError(_ACTIVE)

    def check_element(name: str, attrs: dict[str, str]) -> None:
        nonlocal has_root
        name = name.rpartition(":")[2].lower()
        if not has_root and name != "svg":
            raise ImageError(_NOT_AN_IMAGE)
        has_root = True
        if name in _ACTIVE_ELEMENTS or any(map(_is_active, attrs.items())):
            raise ImageError(_ACTIVE)
        if name == "use" and "data" in map(scheme_of, attrs.values()):  # Another SVG, unchecked.
            raise ImageError(_ACTIVE)

    parser.StartElementHandler = check_element
    parser.ProcessingInstructionHandler = check_instruction
    try:
        parser.Parse(content, True)
    except (expat.ExpatError, LookupError, ValueError) as error:  # The last two: its encoding.
        raise ImageError(_NOT_AN_IMAGE, "broken SVG") from error


def _is_active(attribute: tuple[str, str]) -> bool:
    name, value = attribute
    # An animation lists its values with semicolons between.
    schemes = map(scheme_of, value.split(";")) if ":" in value else ()
    return name.lower().startswith("on") or "javascript" in schemes
