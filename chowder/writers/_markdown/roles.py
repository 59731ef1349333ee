"""What each element means to the writer. One that is not listed is only its content."""

from chowder._core import tags
from chowder._events import tag_table

# The styles of text.
STRONG, EMPHASIS, STRUCK, RAISED, LOWERED, MARKED, INSERTED, LINK = range(8)
# These have no end to remember.
PLAIN, BLOCK, BREAK, IMAGE, RULE, INPUT, SPACED, RUBY_TEXT, DRAWING = range(8, 17)
# Each of these leaves a frame for its end.
CODE, QUOTATION, HEADING, QUOTE, BULLETS, NUMBERS, ITEM, DEFINITIONS = range(17, 25)
TERM, DEFINITION, SUMMARY, TABLE, SECTION, ROW, CELL, PARAGRAPH = range(25, 33)
# These take all of their content.
HIDDEN, PREFORMATTED, MATHS = range(33, 36)
# The frames of lists. A sublist stood directly in a list, and has reopened its last item.
LIST, SUBLIST = range(36, 38)
# The frame of a link that is a note's mark, and the container of a note.
NOTE_MARK, NOTE = range(38, 40)

_HTML = {
    tags.BLOCKS: BLOCK,
    "b strong": STRONG,
    "cite dfn em i var": EMPHASIS,
    "del s strike": STRUCK,
    "sup": RAISED,
    "sub": LOWERED,
    "mark": MARKED,
    "ins": INSERTED,
    "a": LINK,
    "br": BREAK,
    "img": IMAGE,
    "hr": RULE,
    "input": INPUT,
    "rt": RUBY_TEXT,
    "code kbd samp tt": CODE,
    "q": QUOTATION,
    tags.HEADINGS: HEADING,
    "blockquote": QUOTE,
    "dir menu ul": BULLETS,
    "ol": NUMBERS,
    "li": ITEM,
    "dl": DEFINITIONS,
    "dt": TERM,
    "dd": DEFINITION,
    "summary": SUMMARY,
    "table": TABLE,
    tags.TABLE_SECTIONS: SECTION,
    "tr": ROW,
    tags.TABLE_CELLS: CELL,
    "p": PARAGRAPH,
    tags.UNRENDERED_ELEMENTS: HIDDEN,
    "listing plaintext pre xmp": PREFORMATTED,
}
_FOREIGN = {
    "svg": {
        "svg": DRAWING,
        "text foreignObject": SPACED,
        "defs desc metadata script style symbol title": HIDDEN,
    },
    "math": {"math": MATHS, "annotation annotation-xml": HIDDEN},
}


def _roles() -> bytes:
    roles = tag_table(_HTML, PLAIN)
    for namespace, table in _FOREIGN.items():
        for index, role in enumerate(tag_table(table, PLAIN, namespace)):
            if role != PLAIN:
                roles[index] = role
    return bytes(roles)


ROLES = _roles()  # By `Tag.id`.
