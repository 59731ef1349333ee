"""Pictures that a page has twice, once for its light theme and once for its dark one."""

from chowder._core.style import is_hidden
from chowder._events import Event, Start, Text
from chowder._rewriter.rewriter import Rewriter, starts_in
from chowder.filters._idioms.images import last_image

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
