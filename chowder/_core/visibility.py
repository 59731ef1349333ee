"""What an element's own attributes say about whether a reader sees it.

Style sheets are not read, so a class such as `hidden` counts for nothing: the same page may well
show it at another width. Elements that are never shown have the flag `tags.UNRENDERED`.
"""

from chowder._core.aliases import Index
from chowder._core.style import FLAT, INVISIBLE, NARROW, TALL, UNDISPLAYED, WIDE, style_of
from chowder._core.words import TokenSet
from chowder._events import Start, tag_named

HTML = tag_named("html")
BODY = tag_named("body")
DIALOG = tag_named("dialog")
HIDING_ATTRIBUTES = ("hidden", "popover", "style")
SPECK_SIZES = TokenSet({1: "0 1 0px 1px"})


def is_hidden(start: Start) -> bool:
    """By `hidden`, `popover`, `display: none` or `visibility: hidden`, or as a closed `dialog`.

    Never `html` or `body`: a page that hides those shows them once a script has run.
    """
    return hiding_of(start, style_of(start)) != 0


def hiding_of(start: Start, style: Index) -> Index:
    """`UNDISPLAYED`, `INVISIBLE`, both or 0, for a caller that has `style_of(start)`."""
    tag = start._tag
    if tag is DIALOG and not start._has("open"):
        return UNDISPLAYED
    return 0 if tag is HTML or tag is BODY else style & (UNDISPLAYED | INVISIBLE)


def is_speck(start: Start) -> bool:
    """Whether an image or frame is at most one pixel wide or high: a tracker or a spacer."""
    return is_speck_in(start, style_of(start))


def is_speck_in(start: Start, style: Index) -> bool:
    """`is_speck`, for a caller that has `style_of(start)`."""
    narrow = style & NARROW or (not style & WIDE and SPECK_SIZES.in_value(start, "width"))
    flat = style & FLAT or (not style & TALL and SPECK_SIZES.in_value(start, "height"))
    if not narrow and not flat:
        return False
    # Responsive images give a size of 0 or 1 to leave the real one to a style sheet.
    return not start._has("srcset") and not (style & WIDE and not style & FLAT)


def revealed(start: Start) -> Start:
    """A copy that is not hidden, at the cost of its `style`."""
    attrs = {name: value for name, value in start.attrs.items() if name not in HIDING_ATTRIBUTES}
    return start.replace(attrs={**attrs, "open": ""} if start._tag is DIALOG else attrs)
