"""Video, audio and frames as links to what they would have played or shown."""

from chowder._core import urls
from chowder._core.style import hidden, is_hidden, is_tracking_pixel
from chowder._events import End, Event, Start, Text
from chowder._rewriter.context import IN_LINK
from chowder._rewriter.rewriter import Rewriter, starts_in, text_of
from chowder.filters._idioms.images import lazy_url
from chowder.filters._idioms.names import PLAYERS

# Frames that count visitors or hold a button, and show nothing to follow a link to.
WIDGETS = tuple(
    """
    googletagmanager.com/ doubleclick.net/ googlesyndication.com/ facebook.com/plugins/like
    facebook.com/plugins/share platform.twitter.com/widgets/ addthis.com/ /recaptcha/
    facebook.com/plugins/page amazon-adsystem.com/ widgets.wp.com/ /jetpack-comment/
    """.split()
)


def take_embed(start: Start, rewriter: Rewriter) -> bool:
    return not rewriter.is_spared(start) and rewriter.replace(_as_link(start, rewriter))


def _as_link(start: Start, rewriter: Rewriter) -> list[Event] | None:
    """What stands for the element just started, or None with nothing taken."""
    if start.name in ("iframe", "embed") and is_tracking_pixel(start):
        return None
    held = rewriter.take_element(start)
    if held is None:
        return None
    if start.name in ("amp-img", "amp-anim"):
        # Pictures in it are stand-ins, or copies for browsers without scripts.
        inner = held[1:-1] if text_of(held).strip() else []
        inner = [event for event in inner if getattr(event, "name", "") != "img"]
        rewriter.give_back([start.replace(name="img"), End("img"), *inner])
        return []
    url = _address(start, held)
    if not url:
        rewriter.give_back(held[1:])
        return None
    label = " ".join((start.get("title") or start.get("aria-label") or "").split())
    if not label and start.name in ("video", "audio") and not urls.scheme_of(url):
        label = url.partition("?")[0].rpartition("/")[2]
    events: list[Event] = [Text(label or url)]
    if not rewriter.is_within(IN_LINK):
        events = [Start("a", {"href": url})._placed_like(start), *events, End("a")]
    events = [Text(" "), *events]
    following = rewriter.peek()
    if type(following) is Start or (type(following) is Text and following.text[:1].isalnum()):
        events.append(Text(" "))
    if is_hidden(start):
        events = [hidden(Start("span")), *events, End("span")]
    return events


def _address(start: Start, held: list[Event]) -> str:
    attribute, pattern = PLAYERS.get(start.name, ("src", "{}"))
    candidates = [lazy_url(start)]
    if value := start.get(attribute, "").strip():
        candidates.append(pattern.format(value))
    for source in starts_in(held, "source"):
        candidates += [lazy_url(source), source.get("src", "")]
    for url in map(urls.clean, filter(None, candidates)):
        if url and url != "#" and urls.is_safe(url):
            return "" if any(part in url for part in WIDGETS) else url
    return ""
