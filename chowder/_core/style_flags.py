"""An element's computed style as bits: only what changes the text that a reader gets."""

# display
UNDISPLAYED = 1 << 0  # Also by `hidden` or `popover`, or as a closed `dialog`.
DISPLAYED = 1 << 1
BLOCKED = 1 << 2
INLINED = 1 << 3
FLEX = 1 << 4  # Or a grid.
INLINE_BOX = 1 << 5
AS_TABLE = 1 << 6
AS_ROW = 1 << 7
AS_CELL = 1 << 8
DISPLAY = (1 << 9) - 1
COLUMN = 1 << 9  # flex-direction
FLOATS = 1 << 10
INVISIBLE = 1 << 11  # visibility, which a descendant may turn on again.
VISIBLE = 1 << 12
HIDING = UNDISPLAYED | INVISIBLE

BOLD = 1 << 13
NOT_BOLD = 1 << 14
ITALIC = 1 << 15
NOT_ITALIC = 1 << 16
STRUCK = 1 << 17
RAISED = 1 << 18
LOWERED = 1 << 19
MONOSPACE = 1 << 20
EMPHASES = BOLD | NOT_BOLD | ITALIC | NOT_ITALIC | STRUCK | RAISED | LOWERED | MONOSPACE
SYMBOL = 1 << 21  # Fonts that draw letters as other characters.
WINGDINGS = 1 << 22  # With `SYMBOL`, Wingdings 2.

# white-space
KEEPS_SPACES = 1 << 23  # pre
WRAPS_SPACES = 1 << 24  # pre-wrap
KEEPS_LINES = 1 << 25  # Those two, pre-line and break-spaces.

# list-style-type
NO_MARKER = 1 << 26
LETTERS = 1 << 27
ROMAN = 1 << 28
CAPITALS = 1 << 29

MARGIN_BEFORE = 1 << 30
MARGIN_AFTER = 1 << 31
OUT_OF_FLOW = 1 << 32
FAR_LEFT = 1 << 33
FAR_UP = 1 << 34
CLIPPED = 1 << 35
FROM_SHEETS = (1 << 36) - 1  # The rest count only in a `style` attribute.

WORD_ITEM = 1 << 36  # mso-list: l0 level1
WORD_MARKER = 1 << 37  # mso-list: Ignore
NARROW = 1 << 38  # A width of one pixel or none.
WIDE = 1 << 39
FLAT = 1 << 40
TALL = 1 << 41
COLLAPSED = 1 << 42  # max-height: 0
TRANSPARENT = 1 << 43
TINY = 1 << 44  # A font of one pixel or none, or what mail sets beside that.
UNSELECTABLE = 1 << 45
LEFT = 1 << 46  # text-align
CENTER = 1 << 47
RIGHT = 1 << 48

# No property sets these. They follow from the others, and from the surroundings.
COMPUTED = 1 << 49
FLEX_ITEM = 1 << 50  # An inline element in a row of them.
TOUCHES = 1 << 51  # It comes straight after the end of an inline element.
IN_MONOSPACE = 1 << 52
OFF_SCREEN = 1 << 53
# What the page has said of itself so far.
TYPESET = 1 << 54  # It loads a script that typesets TeX,
DOLLARS = 1 << 55  # between single dollar signs too.
FROM_GOOGLE_DOCS = 1 << 56
UNREAD_SHEETS = 1 << 57  # It links to style sheets.
# Of text alone.
UNSPACED_BREAK = 1 << 58  # It has a line end beside Chinese or Japanese.
MAYBE_TEX = 1 << 59
PADDED = 1 << 60  # It ends in invisible characters, as a mail's preview does.
IN_PAGE = 1 << 61  # Not a style: a link that has had its own page's address put in front.
KEPT = 1 << 62  # Not a style: it is in a match of the `keep` option.
