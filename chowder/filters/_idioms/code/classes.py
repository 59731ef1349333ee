"""What classes and attributes mean within a code block, where short names are clear."""

from chowder._core.words import TokenSet
from chowder.filters._idioms.names import CODE_CONTROLS, COPY_BUTTONS, GUTTERS

LINE = 1 << 0
GUTTER = 1 << 1
GUTTER_CELL = 1 << 2  # A gutter only as a table cell.
CODE_CELL = 1 << 3
CONTROL = 1 << 4
POPUP = 1 << 5  # Shown only under the pointer.
FOLDED = 1 << 6  # A line whose newlines only lay out the markup.

CLASSES = TokenSet(
    {
        LINE: """
            line code-line codeline token-line ec-line cm-line codemirror-line view-line ace_line
            blob-code hljs-ln-code crayon-line giallo-l highlight-line ltx_listingline ql-code-block
            """,
        GUTTER: GUTTERS + "ln lnt linenr",
        GUTTER_CELL: "number num",
        CODE_CELL: """
            code rouge-code blob-code hljs-ln-code crayon-code urvanov-syntax-highlighter-code
            """,
        CONTROL: COPY_BUTTONS + CODE_CONTROLS,
        POPUP: "ttc twoslash-popup-container ltx_listing_data",
        FOLDED: "ltx_listingline",
    }
)
ATTRIBUTES = TokenSet(
    {
        LINE: "data-line data-selectable-paragraph",
        GUTTER: "data-nosnippet",
    }
)
