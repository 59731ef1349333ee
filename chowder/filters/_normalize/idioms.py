"""The classes and attributes by which generators mark their idioms.

A match is only a reason to look: nothing is dropped until its content is seen to fit.
"""

from chowder._words import Words

CODE_WRAPPER = 1 << 0  # May name the language of the block within, and hold its controls.
CODE_LINES = 1 << 1  # A code block with no `pre`.
MAYBE_CODE_LINES = 1 << 2  # The same, if its first child is a `LINE`.
LINE = 1 << 3
GUTTER = 1 << 4
GUTTER_CELL = 1 << 5  # A gutter only as a table cell.
CODE_CELL = 1 << 6
COPY_BUTTON = 1 << 7
CODE_CONTROL = 1 << 8  # A copy button or a language's name, but only beside code.
PERMALINK = 1 << 9
MAYBE_PERMALINK = 1 << 10
EDIT_LINK = 1 << 11
FORMULA = 1 << 12  # Holds one formula, perhaps several times over.
MATHJAX_OUTPUT = 1 << 13  # Its source may follow in a script.
TEX_SOURCE = 1 << 14
TEX_IMAGE = 1 << 15
EMOJI = 1 << 16
WORD_STYLE = 1 << 17
DOCS_LIST = 1 << 18
LAZY = 1 << 19
SRCSET = 1 << 20
CHECKED = 1 << 21
GUTTER_BLOCK = 1 << 22  # A `pre` of numbers. Other names of gutters are also put on the code.

_GUTTERS = """
    linenos lineno linenodiv linenumber line-number line-numbers line-numbers-rows
    line-numbers-wrapper line-num line_number line_numbers gutter rouge-gutter blob-num
    hljs-ln-numbers crayon-nums urvanov-syntax-highlighter-nums cm-gutters codemirror-gutters
    codemirror-gutter-wrapper codemirror-linenumber ace_gutter src-line-numbers
    example-line-numbers react-syntax-highlighter-line-number
    """
_COPY_BUTTONS = """
    copybtn copy-btn copy-button copybutton btn-copy copy-code copy-code-button code-copy
    code-copy-btn code-copy-button copy-to-clipboard copy-to-clipboard-button clipboard-button
    btn-clipboard md-clipboard js-clipboard-copy hljs-copy-button zeroclipboard-container
    """
_CODE_CONTROLS = """
    copy copybutton_* lang language-name language-label code-lang code-language crayon-language
    toolbar toolbar-item codemirror-measure
    """

CLASSES = Words(
    {
        CODE_WRAPPER: """
            language-* lang-* highlight highlight-* highlighter-rouge mw-highlight mw-highlight-*
            sourcecode codehilite chroma code code-block codeblock code-example code-toolbar
            code-snippet listingblock literal-block-wrapper example-wrap expressive-code sp-cm
            codemirror cm-editor ace_editor crayon-syntax urvanov-syntax-highlighter-syntax
            wp_syntax blob-wrapper theme-code-block snippet-clipboard-content brush:*
            """,
        CODE_LINES: "syntaxhighlighter codemirror-code cm-content view-lines ace_text-layer",
        MAYBE_CODE_LINES: "fragment",
        GUTTER: _GUTTERS,
        GUTTER_BLOCK: "lineno src-line-numbers example-line-numbers",
        COPY_BUTTON: _COPY_BUTTONS,
        CODE_CONTROL: _CODE_CONTROLS,
        PERMALINK: """
            headerlink header-link header-anchor heading-link heading-anchor headline-hash hash-link
            anchorjs-link anchor-link mdx-header-anchor sl-anchor-link zola-anchor doc-anchor
            toc-backref toclink
            """,
        MAYBE_PERMALINK: "anchor permalink",
        EDIT_LINK: "mw-editsection editsection",
        FORMULA: "katex katex-display mwe-math-element",
        MATHJAX_OUTPUT: """
            mathjax mathjax_preview mathjax_display mathjax_svg mathjax_svg_display mathjax_chtml
            mathjax_mathml mjx-chtml mjxc-display
            """,
        TEX_SOURCE: """
            math arithmatex math-tex math-container math-inline math-display js-inline-math
            js-display-math ql-formula katex-eq wp-katex-eq ztext-math mwe-math-fallback-source-*
            """,
        TEX_IMAGE: """
            latex tex math texrender mwe-math-fallback-image-* ql-img-inline-formula
            ql-img-displayed-equation equation_image
            """,
        EMOJI: "emoji wp-smiley twemoji",
        WORD_STYLE: "msotitle msoquote msointensequote",
        DOCS_LIST: "lst-kix_*",
    }
)
# Within a code block, where short names are unambiguous.
CODE_CLASSES = Words(
    {
        LINE: """
            line code-line codeline token-line ec-line cm-line codemirror-line view-line ace_line
            blob-code hljs-ln-code crayon-line giallo-l highlight-line
            """,
        GUTTER: _GUTTERS + "ln lnt linenr",
        GUTTER_CELL: "number num",
        CODE_CELL: "code rouge-code blob-code hljs-ln-code crayon-code "
        "urvanov-syntax-highlighter-code",
        CODE_CONTROL: _COPY_BUTTONS + _CODE_CONTROLS,
    }
)
LANGUAGE_ATTRIBUTES = tuple(
    """
    data-language data-lang data-code-language data-enlighter-language data-highlight-language
    data-tagsearch-lang data-mode-id data-ext
    """.split()
)
TEX_ATTRIBUTES = ("data-tex", "data-latex", "data-math")
ATTRIBUTES = Words(
    {
        CODE_WRAPPER: LANGUAGE_ATTRIBUTES,
        TEX_SOURCE: TEX_ATTRIBUTES,
        CHECKED: "aria-checked",
    }
)
CODE_ATTRIBUTES = Words({LINE: "data-line", GUTTER: "data-nosnippet"})
CUSTOM_ELEMENTS = {
    "mjx-container": FORMULA,
    "math-renderer": TEX_SOURCE,
    "clipboard-copy": COPY_BUTTON,
}

# The whole text of a control, in lower case, with spaces and punctuation removed.
COPY_LABELS = frozenset(
    """
    copy copied copycode copytoclipboard copycodetoclipboard copiedtoclipboard copysnippet
    copycopied copyedit contentcopy copier kopieren copiar copia копировать 复制 复制代码 複製
    コピー 복사
    """.split()
) | {""}
# The same for an editor's ruler, and for SyntaxHighlighter's toolbar.
OTHER_LABELS = frozenset({"xxxxxxxxxx", "viewsourceprint"})
PERMALINK_SIGNS = "#¶§🔗⚓∞⛓\ufe0e\ufe0f\u200b\u200c\u200d\u2060\ufeff\xa0 \t\n\f\r"
PERMALINK_LABELS = frozenset({"link", "permalink", "anchor", "anchor link", "permanent link"})
SCREEN_READER_ONLY = Words({1: "sr-only visually-hidden visuallyhidden screen-reader-text"})
WORD_STYLES = {"msotitle": "h1", "msoquote": "blockquote", "msointensequote": "blockquote"}
