"""Which file a link means, among files that were made on another system or for a server."""

import posixpath
import unicodedata


def folded(path: str) -> str:
    """The same for names that macOS or Windows takes for the same."""
    return unicodedata.normalize("NFD", path).casefold()


def folders_to_try(path: str, page: str) -> list[str]:
    """Where the `path` of a link in the file `page` may start. A site's root is any above it."""
    if not path.startswith("/"):
        return [posixpath.dirname(page)]
    parts = page.split("/")
    return ["/".join(parts[:depth]) for depth in range(len(parts))]
