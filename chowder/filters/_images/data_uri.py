"""`data:` URLs, by the Fetch standard."""

import base64
from urllib.parse import unquote_to_bytes

from chowder.filters._images.failure import ImageError
from chowder.filters._images.formats import image_type


def decode(url: str) -> tuple[bytes, str]:
    """The content and its media type."""
    label, comma, body = url.partition(":")[2].partition(",")
    if not comma:
        raise ImageError("its data is damaged")
    media_type = image_type(label)
    if label.rpartition(";")[2].strip().lower() != "base64":
        # A browser stops at "#", but here it is nearly always a colour in an SVG.
        return unquote_to_bytes(body.encode(errors="replace")), media_type
    encoded = unquote_to_bytes(body.partition("#")[0].encode(errors="replace"))
    digits = encoded.translate(None, b"\t\n\f\r ").rstrip(b"=")
    try:
        return base64.b64decode(digits + b"=" * (-len(digits) % 4), validate=True), media_type
    except ValueError as error:
        raise ImageError("its data is damaged") from error
