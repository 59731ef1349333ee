"""Pictures that a page has twice, once for its light theme and once for its dark one."""

from chowder._core.visibility import is_hidden
from chowder._events import Event, Start, Text
from chowder.filters._idioms.cursor import Cursor
from chowder.filters._idioms.reader import Reader, starts_in

FARTHEST_TWIN = 8  # In tags.


def take_dark_twin(start: Start, cursor: Cursor) -> bool:
    """Drop an image for the dark theme, or its wrapper, if the one beside it says the same."""
    reader = cursor.reader
    held = reader.take_element(start, 0)
    if held is None:
        return False
    images = starts_in(held, "img")
    if len(images) == 1 and (alt := images[0].get("alt")):
        for other in (cursor.last_image, _next_image(reader)):
            if other is not None and other.get("alt") == alt and not is_hidden(other):
                return True
    reader.give_back(held[1:])
    return False


def _next_image(reader: Reader) -> Start | None:
    """The one that comes within a few tags, and before any words. Nothing is taken."""
    taken: list[Event] = []
    image = None
    for _ in range(FARTHEST_TWIN):
        taken += reader.take_blanks()
        event = reader.peek()
        if type(event) is Start and event.name == "img":
            image = event
        if event is None or image is not None or type(event) is Text:
            break
        reader.read()
        taken.append(event)
    reader.give_back(taken)
    return image
