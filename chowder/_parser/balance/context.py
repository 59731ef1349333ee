"""What is known of the elements around one, as bits, so that no rule need walk the stack.

An element's context is `outer & KEEPS[tag.id] | ADDS[tag.id]`. Its start tag needs no repair if
`outer & UPSET_BY[tag.id]` is 0.
"""

from __future__ import annotations

from chowder._core import tags
from chowder._core.aliases import Index
from chowder._core.tags import (
    CONTAINER,
    FOREIGN,
    FORMATTING,
    HEADING,
    MARKER,
    SCOPE_BOUNDARY,
    SPECIAL,
)
from chowder._events import Tag, tag_named

IN_PARAGRAPH = 1 << 0  # A p is in button scope.
IN_FORMATTING = 1 << 1  # A formatting element is in scope.
IN_SELECT = 1 << 2  # A select is in scope.
IN_TEMPLATE = 1 << 3
IN_BUTTON = 1 << 4  # A button is in scope.
IN_ITEM = 1 << 5  # An li would close another.
IN_DEFINITION = 1 << 6  # A dd or a dt would.
IN_HEADING = 1 << 7  # Directly.
# What may stand directly in the element. Just one of these is set.
FLOW, SECTIONS, ROWS, CELLS, METADATA, SHAPES, TEXT = (1 << bit for bit in range(8, 15))
CONTENT = FLOW | SECTIONS | ROWS | CELLS | METADATA | SHAPES | TEXT
# A bit for each formatting element that is active.
_FORMATTING_BITS = {name: 1 << bit for bit, name in enumerate(tags.FORMATTING_ELEMENTS, 15)}
ACTIVE = sum(_FORMATTING_BITS.values())

_ZEROS = [0] * 512  # Room for every `Tag.id`.
_OWN_BITS = {
    **_FORMATTING_BITS,
    **{"p": IN_PARAGRAPH, "select": IN_SELECT, "template": IN_TEMPLATE, "button": IN_BUTTON},
    **{"li": IN_ITEM, "dd": IN_DEFINITION, "dt": IN_DEFINITION},
}
_HOLDS = {
    **{"table": SECTIONS, "tbody": ROWS, "tfoot": ROWS, "thead": ROWS, "tr": CELLS},
    **{"head": METADATA, "svg": SHAPES},
    **{"iframe": TEXT, "script": TEXT, "style": TEXT, "title": TEXT},
}
_STANDS_IN = {
    **dict.fromkeys("caption tbody tfoot thead".split(), SECTIONS),
    **{"tr": ROWS, "td": CELLS, "th": CELLS},
    **dict.fromkeys("base link meta script style title".split(), FLOW | METADATA),
    # Their rules always do more than open an element.
    **dict.fromkeys(
        "applet body col colgroup form frame frameset head html image listing marquee math nobr "
        "noembed noframes object optgroup option plaintext pre rb rp rt rtc select "
        "selectedcontent template textarea xmp".split(),
        0,
    ),
}
_CLOSE_PARAGRAPHS = frozenset("dd dt hr li p table".split())


def _keeps(tag: Tag, name: str) -> Index:
    lost = CONTENT | IN_HEADING
    if tag.flags & SCOPE_BOUNDARY:
        lost |= IN_PARAGRAPH | IN_FORMATTING | IN_SELECT | IN_BUTTON
    if tag.flags & SPECIAL and name not in ("address", "div", "p"):
        lost |= IN_ITEM | IN_DEFINITION
    if tag.flags & MARKER:
        lost |= ACTIVE
    return ~(lost | IN_PARAGRAPH if name == "button" else lost)


def _adds(tag: Tag, name: str) -> Index:
    added: Index = _OWN_BITS.get(name, 0) | _HOLDS.get(name, FLOW)
    if tag.flags & FORMATTING:
        added |= IN_FORMATTING
    return added | IN_HEADING if tag.flags & HEADING else added


def _upset_by(tag: Tag, name: str) -> Index:
    upsets: Index = CONTENT & ~_STANDS_IN.get(name, FLOW) | _OWN_BITS.get(name, 0)
    if tag.flags & (CONTAINER | HEADING) or name in _CLOSE_PARAGRAPHS:
        upsets |= IN_PARAGRAPH
    return upsets | IN_HEADING if tag.flags & HEADING else upsets


def _fill_tables() -> None:
    for namespace, names in tags.ELEMENTS.items():
        for name in [*names, ""]:  # The last stands for all unknown names.
            tag = tag_named(name, namespace)
            if tag.flags & FOREIGN:
                name = ""
            KEEPS[tag.id] = _keeps(tag, name)
            ADDS[tag.id] = _adds(tag, name)
            UPSET_BY[tag.id] = _upset_by(tag, name)


KEEPS = _ZEROS.copy()
ADDS = _ZEROS.copy()
UPSET_BY = _ZEROS.copy()
_fill_tables()
