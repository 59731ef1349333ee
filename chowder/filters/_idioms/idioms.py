"""The classes and attributes by which generators mark their idioms.

A match is only a reason to look: nothing is dropped until its content is seen to fit.
"""

from chowder._core.style import BOLD, ITALIC, MONOSPACE, NOT_ITALIC, WRAPS_SPACES
from chowder._core.visibility import HIDING_ATTRIBUTES
from chowder._core.words import TokenSet
from chowder.filters._preset import ICON_FONT_CLASSES

CODE_WRAPPER = 1 << 0  # May name the language of the block within, and hold its controls.
CODE_LINES = 1 << 1  # A code block with no `pre`.
MAYBE_CODE_LINES = 1 << 2  # The same, if its first child is a line.
DIAGRAM_SOURCE = 1 << 3
GUTTER = 1 << 4
GUTTER_BLOCK = 1 << 5  # A `pre` of numbers.
COPY_BUTTON = 1 << 6
CODE_CONTROL = 1 << 7  # A copy button or a language's name, but only beside code.
PERMALINK = 1 << 8
MAYBE_PERMALINK = 1 << 9
EDIT_LINK = 1 << 10
FORMULA = 1 << 11  # Holds one formula, perhaps several times over.
MATHJAX_OUTPUT = 1 << 12  # Its source may follow in a script.
TEX_SOURCE = 1 << 13
TEX_IMAGE = 1 << 14
LATEXML = 1 << 15
EMOJI = 1 << 16
EMBEDDED = 1 << 17
WORD_STYLE = 1 << 18
DOCS_LIST = 1 << 19
CHECKED = 1 << 20
FONT_CLASS = 1 << 21
STYLED = 1 << 22
ICON_FONT = 1 << 23
DARK_THEME = 1 << 24

BESIDE_CODE = GUTTER | GUTTER_BLOCK | COPY_BUTTON | CODE_CONTROL
CODE_ROOTS = CODE_LINES | MAYBE_CODE_LINES | DIAGRAM_SOURCE
MATHS = FORMULA | MATHJAX_OUTPUT | TEX_SOURCE
PERMALINKS = PERMALINK | MAYBE_PERMALINK
SIFTED = STYLED | ICON_FONT  # Without these, a preset need not look for a style or an icon.

FONT_CLASSES = {
    BOLD: "ltx_font_bold admonition-title markdown-alert-title ghd-alert-title",
    ITALIC: "ltx_font_italic",
    NOT_ITALIC: "citation",  # A wiki's, which has a title in italics inside it.
    MONOSPACE | WRAPS_SPACES: "ltx_font_typewriter",
}
GUTTERS = """
    linenos lineno linenodiv linenumber line-number line-numbers line-numbers-rows
    line-numbers-wrapper line-num line_number line_numbers gutter rouge-gutter blob-num
    hljs-ln-numbers crayon-nums urvanov-syntax-highlighter-nums cm-gutters codemirror-gutters
    codemirror-gutter-wrapper codemirror-linenumber ace_gutter src-line-numbers
    example-line-numbers react-syntax-highlighter-line-number ltx_tag_listingline
    """
COPY_BUTTONS = """
    copybtn copy-btn copy-button copybutton btn-copy copy-code copy-code-button code-copy
    code-copy-btn code-copy-button copy-to-clipboard copy-to-clipboard-button clipboard-button
    btn-clipboard md-clipboard js-clipboard-copy hljs-copy-button zeroclipboard-container
    """
CODE_CONTROLS = """
    copy copybutton_* lang language-name language-label code-lang code-language crayon-language
    toolbar toolbar-item codemirror-measure
    """

CLASSES = TokenSet(
    {
        CODE_WRAPPER: """
            language-* lang-* highlight highlight-* highlighter-rouge mw-highlight mw-highlight-*
            sourcecode codehilite chroma code code-block codeblock code-example code-toolbar
            code-snippet listingblock literal-block-wrapper example-wrap expressive-code sp-cm
            codemirror cm-editor ace_editor crayon-syntax urvanov-syntax-highlighter-syntax
            wp_syntax blob-wrapper theme-code-block snippet-clipboard-content brush:*
            highlighttable code-block-wrapper
            """,
        CODE_LINES: """
            syntaxhighlighter codemirror-code cm-content view-lines ace_text-layer ltx_lstlisting
            ql-code-block-container
            """,
        DIAGRAM_SOURCE: "mermaid",
        MAYBE_CODE_LINES: "fragment",
        GUTTER: GUTTERS,
        GUTTER_BLOCK: "lineno src-line-numbers example-line-numbers",
        COPY_BUTTON: COPY_BUTTONS,
        CODE_CONTROL: CODE_CONTROLS,
        PERMALINK: """
            headerlink header-link header-anchor heading-link heading-anchor headline-hash hash-link
            anchorjs-link anchor-link mdx-header-anchor sl-anchor-link zola-anchor doc-anchor
            toc-backref toclink
            """,
        MAYBE_PERMALINK: "anchor permalink",
        EDIT_LINK: "mw-editsection mw-editsection-like editsection navbar-mini",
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
        DARK_THEME: """
            dark-image only-dark dark-only logo-dark dark:block dark:inline dark:inline-block
            themedcomponent--dark* themedimage--dark*
            """,
        WORD_STYLE: "msotitle msoquote msointensequote",
        DOCS_LIST: "lst-kix_*",
        LATEXML: "ltx_eqn_table ltx_note ltx_tag_item",
        FONT_CLASS: " ".join(FONT_CLASSES.values()),
        ICON_FONT: ICON_FONT_CLASSES,
    }
)
LANGUAGE_ATTRIBUTES = tuple(
    """
    data-language data-lang data-code-language data-enlighter-language data-highlight-language
    data-tagsearch-lang data-mode-id data-ext
    """.split()
)
TEX_ATTRIBUTES = ("data-tex", "data-latex", "data-math")
ATTRIBUTES = TokenSet(
    {
        CODE_WRAPPER: LANGUAGE_ATTRIBUTES,
        TEX_SOURCE: TEX_ATTRIBUTES,
        CHECKED: "aria-checked",
        STYLED: HIDING_ATTRIBUTES,
    }
)
# Custom elements: the attribute that holds an address or an id, and the address that it makes.
PLAYERS = {
    "amp-iframe": ("src", "{}"),
    "amp-video": ("src", "{}"),
    "amp-audio": ("src", "{}"),
    "amp-youtube": ("data-videoid", "https://www.youtube.com/watch?v={}"),
    "amp-vimeo": ("data-videoid", "https://vimeo.com/{}"),
    "lite-youtube": ("videoid", "https://www.youtube.com/watch?v={}"),
    "lite-vimeo": ("videoid", "https://vimeo.com/{}"),
}
CUSTOM_ELEMENTS = {
    "mjx-container": FORMULA,
    "math-renderer": TEX_SOURCE,
    "clipboard-copy": COPY_BUTTON,
    **dict.fromkeys(("amp-img", "amp-anim", *PLAYERS), EMBEDDED),
}
# How the style sheet of a document exported from Google Docs can begin.
DOCS_SHEETS = ("lst-kix_", "ol{margin:0;padding:0}table td", "themes.googleusercontent.com/fonts")
GOOGLE_REDIRECT = "https://www.google.com/url?"
