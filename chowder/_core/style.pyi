from chowder._events import Start

HIDING_ATTRIBUTES: tuple[str, ...]

def declared(css: str) -> tuple[int, int]:
    """The flags that some declarations decide, and those of them that they set."""

def style_of(start: Start) -> int:
    """Its computed style, as `style_flags`. Failing that, what its own attributes say."""

def is_hidden(start: Start) -> bool:
    """Never `html` or `body`: a page that hides those shows them once a script has run."""

def is_tracking_pixel(start: Start) -> bool:
    """Whether an image or frame is at most one pixel wide or high: a tracker or a spacer."""

def revealed(start: Start) -> Start:
    """A copy that is not hidden. If its `style` hid it, that goes."""

def hidden(start: Start) -> Start:
    """For what stands in for a hidden element: whether that is kept is for a preset to say."""
