import base64
from hashlib import sha256

from chowder import End, Start
from chowder.filters import save_images

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))
GIF = b"GIF89a" + bytes(20)


def data_uri(content, media_type="image/png"):
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


def file_name(content, extension):
    return f"{sha256(content).hexdigest()[:32]}.{extension}"


def save(folder, *urls, **options):
    """The link that each image ends up with, and the warnings."""
    warnings = []
    events = [event for url in urls for event in (Start("img", {"src": url}), End("img"))]
    saved = save_images(events, folder, relative_to=folder, on_warning=warnings.append, **options)
    return [event.get("src") for event in saved if isinstance(event, Start)], warnings
