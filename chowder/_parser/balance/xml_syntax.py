"""XML's syntax in what is read as HTML: XHTML files, and the exports of Confluence and Evernote.

A browser reads them by the type that a server gives, which a saved file has lost.
"""

from chowder._core.style import is_hidden
from chowder._core.tags import NAMESPACE_URIS, RAW_TEXT
from chowder._events import Event, Instruction, Start, tag_named

# What the document has said that it is.
UNDECLARED, XHTML, XML = range(3)
CDATA_HOLDERS = tuple(map(tag_named, ("ac:plain-text-body", "ac:plain-text-link-body")))


def declared_by(token: Event) -> int:
    if type(token) is Start:
        return XHTML if token.get("xmlns") == NAMESPACE_URIS["html"] else UNDECLARED
    text = f"?{token.target} " if type(token) is Instruction else getattr(token, "text", "")
    return XML if text.startswith("?xml ") else UNDECLARED


def closes_itself(start: Start, declared: int) -> bool:
    """Whether its `/>` is to be believed.

    Many pages that name XHTML's namespace were only ever tried as HTML, so there it counts only
    where ignoring it would swallow what follows.
    """
    if ":" in start.name or start.name.startswith("en-"):
        return True
    if start.name == "iframe" and is_hidden(start):  # A counter in a `noscript`, never tried.
        return True
    if start.name == "a" and start._has("href"):
        return False
    swallows = bool(start._tag.flags & RAW_TEXT) or start.name in ("a", "textarea", "title")
    return declared == XML or (declared == XHTML and swallows)
