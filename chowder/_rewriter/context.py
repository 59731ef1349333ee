"""Where an element stands, as flags that its descendants inherit."""

from chowder._core.tags import (
    ELEMENTS,
    FOREIGN,
    HEADINGS,
    PREFORMATTED_ELEMENTS,
    TABLE_CELLS,
    UNRENDERED,
)
from chowder._events import tag_named, tag_table

IN_LINK = 1 << 0
IN_HEADING = 1 << 1
IN_TITLE = 1 << 2  # A heading, or what heads a panel, a definition or a column.
IN_SECTION = 1 << 3
IN_FIGURE = 1 << 4
IN_CELL = 1 << 5
IN_NOSCRIPT = 1 << 6
IN_PICTURE = 1 << 7
IN_MENU = 1 << 8
IN_CODE = 1 << 9
IN_FOREIGN = 1 << 10
IN_UNRENDERED = 1 << 11
IN_VERBATIM = 1 << 12  # White space counts there, even at the edge of a block.
IN_TEMPLATE = 1 << 13
IN_LITERAL = IN_CODE | IN_FOREIGN | IN_UNRENDERED  # Its text is not prose.
# Bits 14 and 15 are the rewriter's. This flag and the next few are for the tables of rules.
FIRST_OWN = 1 << 16
# While any flag from this one on is set, events are dropped. Each is a reason of some rule's.
FIRST_MUTING = 1 << 24
HIDDEN = FIRST_MUTING  # No descendant can undo this one.

_HTML = {
    IN_LINK: "a",
    IN_HEADING: HEADINGS,
    IN_TITLE: HEADINGS | {"summary", "dt", "th", "legend"},
    IN_SECTION: "article section main blockquote details fieldset table figure",
    IN_FIGURE: "figure",
    IN_CELL: TABLE_CELLS,
    IN_NOSCRIPT: "noscript",
    IN_PICTURE: "picture",
    IN_TEMPLATE: "template",
    IN_MENU: "nav header",
    IN_CODE: PREFORMATTED_ELEMENTS | {"code", "kbd", "samp", "tt", "select"},
    IN_VERBATIM: PREFORMATTED_ELEMENTS,
}


def _by_tag() -> list[int]:
    contexts = tag_table({}, 0)
    for flag, names in _HTML.items():
        for name in names.split() if isinstance(names, str) else names:
            contexts[tag_named(name).id] |= flag
    for namespace, names in ELEMENTS.items():
        for name in names:
            tag = tag_named(name, namespace)
            contexts[tag.id] |= IN_FOREIGN if tag.flags & FOREIGN else 0
            contexts[tag.id] |= IN_UNRENDERED if tag.flags & UNRENDERED else 0
    contexts[tag_named("math", "math").id] |= IN_VERBATIM
    return contexts


BY_TAG = _by_tag()
