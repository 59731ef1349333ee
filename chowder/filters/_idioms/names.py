"""Class names that both the table and an idiom's own module need."""

from chowder._rewriter.context import FIRST_OWN

IN_CODE_WRAPPER = FIRST_OWN
# Directly in a table, or in a row, that is made of other elements.
AMONG_ROWS, AMONG_CELLS = FIRST_OWN << 1, FIRST_OWN << 2
AWAITS_NOTE = FIRST_OWN << 7  # A note has been cited, and has not come yet.

SCREEN_READER_ONLY = """
    sr-only visually-hidden visuallyhidden screen-reader-* screenreader* offscreen off-screen
    element-invisible show-for-sr
    """

# These may name the language of the block within, and hold its controls.
CODE_WRAPPERS = """
    language-* lang-* highlight highlight-* highlighter-rouge mw-highlight mw-highlight-*
    sourcecode codehilite chroma code code-block codeblock code-example code-toolbar
    code-snippet listingblock literal-block-wrapper example-wrap expressive-code sp-cm
    codemirror cm-editor ace_editor crayon-syntax urvanov-syntax-highlighter-syntax
    wp_syntax blob-wrapper theme-code-block snippet-clipboard-content brush:*
    highlighttable code-block-wrapper
    """
LANGUAGE_ATTRIBUTES = tuple(
    """
    data-language data-lang data-code-language data-enlighter-language data-highlight-language
    data-tagsearch-lang data-mode-id data-ext
    """.split()
)
GUTTERS = """
    linenos lineno linenodiv linenumber line-number line-numbers line-numbers-rows
    line-numbers-wrapper line-num line_number line_numbers gutter rouge-gutter blob-num
    hljs-ln-numbers crayon-nums urvanov-syntax-highlighter-nums cm-gutters codemirror-gutters
    codemirror-gutter-wrapper codemirror-linenumber ace_gutter src-line-numbers
    example-line-numbers react-syntax-highlighter-line-number ltx_tag_listingline pre-numbering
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

PERMALINKS = """
    headerlink header-link header-anchor heading-link heading-anchor headline-hash hash-link
    anchorjs-link anchor-link mdx-header-anchor sl-anchor-link zola-anchor doc-anchor
    toc-backref toclink
    """
MAYBE_PERMALINKS = "anchor permalink"

FORMULAS = "katex katex-display mwe-math-element"  # Each holds one, perhaps several times over.
# Its source may follow in a script.
MATHJAX_OUTPUTS = """
    mathjax mathjax_preview mathjax_display mathjax_svg mathjax_svg_display mathjax_chtml
    mathjax_mathml mjx-chtml mjxc-display
    """
TEX_SOURCES = """
    math arithmatex math-tex math-container math-inline math-display js-inline-math
    js-display-math ql-formula katex-eq wp-katex-eq ztext-math mwe-math-fallback-source-*
    """
TEX_IMAGES = """
    latex tex math texrender mwe-math-fallback-image-* ql-img-inline-formula
    ql-img-displayed-equation equation_image
    """
TEX_ATTRIBUTES = ("data-tex", "data-latex", "data-math", "data-formula")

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
