"""Pictures that a page has twice: for its two themes, or blurred while the real one loads."""

from chowder._core.style import is_hidden
from chowder._core.words import TokenSet
from chowder._events import Event, Start, Text
from chowder._rewriter.rewriter import Rewriter, starts_in
from chowder.filters._idioms.images import last_image, lazy_url, stem, with_real_source

BLURRED = TokenSet({1: "blur blurred lqip placeholder"})
FARTHEST_TWIN = 8  # In tags.


def take_dark_twin(start: Start, rewriter: Rewriter) -> bool:
    """Drop an image for the dark theme, or its wrapper, if the one beside it says the same."""
    held = rewriter.take_element(start, 0)
    if held is None:
        return False
    images = starts_in(held, "img")
    if len(images) == 1 and (alt := images[0].get("alt")):
        for other in (last_image(rewriter), _next_image(rewriter)):
            if other is not None and other.get("alt") == alt and not is_hidden(other):
                return True
    rewriter.give_back(held[1:])
    return False


def take_blurred_twin(start: Start, rewriter: Rewriter) -> bool:
    held = rewriter.take_element(start, 0)
    if held is None:
        return False
    other = _next_image(rewriter) or last_image(rewriter)
    if (
        other is not None
        and not is_hidden(other)
        and start.get("alt", "") in ("", other.get("alt"))
    ):
        is_same = stem(start) == stem(with_real_source(other, None))
        if (is_same or BLURRED.in_parts(start, "class")) and not lazy_url(start):
            return True
    rewriter.give_back(held[1:])
    return False


def _next_image(rewriter: Rewriter) -> Start | None:
    """The one that comes within a few tags, and before any words. Nothing is taken."""
    taken: list[Event] = []
    image = None
    for _ in range(FARTHEST_TWIN):
        taken += rewriter.take_blanks()
        event = rewriter.peek()
        if type(event) is Start and event.name == "img":
            image = event
        if event is None or image is not None or type(event) is Text:
            break
        rewriter.read()
        taken.append(event)
    rewriter.give_back(taken)
    return image
