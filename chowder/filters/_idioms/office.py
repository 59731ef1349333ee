"""Word and Google Docs."""

from chowder._events import Start
from chowder._rewriter.rewriter import Rewriter


def follow_redirect(link: Start, rewriter: Rewriter) -> bool:
    """An exported document's links all go through Google."""
    from urllib.parse import parse_qs

    targets = parse_qs(link.get("href", "").partition("?")[2]).get("q")
    if targets:
        rewriter.current = link.replace(attrs={**link.attrs, "href": targets[0]})
    return False
