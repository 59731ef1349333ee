from chowder._events import Start

UNDISPLAYED: int  # By `display: none`, or by `hidden` or `popover` with no other `display`.
DISPLAYED: int
BLOCKED: int  # `display: block` and its like.
FLOATS: int
INVISIBLE: int  # `visibility`, which a descendant may turn on again.
VISIBLE: int
BOLD: int
NOT_BOLD: int
ITALIC: int
NOT_ITALIC: int
STRUCK: int
RAISED: int
LOWERED: int
MONOSPACE: int
EMPHASES: int  # All from `BOLD` to `MONOSPACE`.
KEEPS_SPACES: int  # `white-space: pre`
WRAPS_SPACES: int  # `white-space: pre-wrap`
KEEPS_LINES: int  # Those two, `pre-line` and `break-spaces`.
JOINS_LINES: int
UNSELECTABLE: int
LEFT: int  # `text-align`
CENTER: int
RIGHT: int
NARROW: int  # A width of one pixel or none.
WIDE: int
FLAT: int
TALL: int
WORD_ITEM: int  # `mso-list: l0 level1`
WORD_MARKER: int  # `mso-list: Ignore`

def style_of(start: Start) -> int:
    """What the `style`, `hidden` and `popover` attributes say, as the flags above."""
