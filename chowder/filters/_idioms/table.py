"""Generators' idioms, in the order in which they are tried.

A match is only a reason to look: nothing is dropped until its content is seen to fit. Each row has
an example in tests/idioms.
"""

from chowder._core import style_flags as css
from chowder._rewriter.context import IN_HEADING, IN_LITERAL, IN_PICTURE
from chowder._rewriter.rules import (
    Drop,
    Rename,
    Rule,
    RuleSet,
    Style,
    TextRule,
    Unwrap,
    WrapContent,
    attributes,
    classes,
)
from chowder.filters._idioms import names
from chowder.filters._idioms.names import IN_CODE_WRAPPER

DARK_THEMES = """
    dark-image only-dark dark-only logo-dark dark:block dark:inline dark:inline-block
    themedcomponent--dark* themedimage--dark*
    """
CODE_WITHOUT_PRE = """
    syntaxhighlighter codemirror-code cm-content view-lines ace_text-layer ltx_lstlisting
    ql-code-block-container
    """
TITLES = "admonition-title markdown-alert-title ghd-alert-title"

PICTURES = [
    Rule(classes(DARK_THEMES), "themes:take_dark_twin"),
    Rule(classes(names.TEX_IMAGES, "img"), "maths.formulas:take_picture"),
    Rule(classes("emoji wp-smiley twemoji", "img"), "images:take_emoji"),
    Rule("source", "images:offer_source", within=IN_PICTURE),
    Rule("img", "images:show_once"),
]
MATHS = [
    Rule("math, script[type^='math/tex']", "maths.formulas:take_formula"),
    Rule(classes(f"{names.FORMULAS} {names.MATHJAX_OUTPUTS}"), "maths.formulas:take_rendering"),
    Rule("mjx-container", "maths.formulas:take_rendering"),
    Rule(classes(names.TEX_SOURCES), "maths.formulas:take_source"),
    Rule(f"math-renderer, {attributes(names.TEX_ATTRIBUTES)}", "maths.formulas:take_source"),
    Rule(".ltx_eqn_table, .ltx_note, .ltx_tag_item", "maths.latexml:take_part"),
]
HEADINGS = [
    Drop(
        classes("mw-editsection mw-editsection-like editsection navbar-mini"),
        most_text=80,
        holding="a",
    ),
    Rule(classes(f"{names.PERMALINKS} {names.MAYBE_PERMALINKS}", "a"), "headings:take_permalink"),
    Rule("a[href*='#']", "headings:take_permalink", within=IN_HEADING),
]
EMBEDS = [
    Rule("video, audio, iframe, frame, embed", "embeds:take_embed"),
    Rule(", ".join(["amp-img", "amp-anim", *names.PLAYERS]), "embeds:take_embed"),
    Unwrap("template[shadowrootmode]"),
]
CODE = [
    Rule(f"clipboard-copy, {classes(names.COPY_BUTTONS)}", "code.wrappers:take_control"),
    Rule(
        classes(f"{names.GUTTERS} {names.CODE_CONTROLS}"),
        "code.wrappers:take_control",
        within=IN_CODE_WRAPPER,
    ),
    Rule("button[class*=copy]", "code.wrappers:take_button"),
    Rule("button", "code.wrappers:take_button", within=IN_CODE_WRAPPER),
    Rule(classes(CODE_WITHOUT_PRE, "div figure"), "code.wrappers:begin_lines"),
    Rule("div.fragment, figure.fragment", "code.wrappers:begin_fragment"),
    Rule("div.mermaid, figure.mermaid", "code.wrappers:begin_diagram"),
    Rule(
        classes("lineno src-line-numbers example-line-numbers", "pre"), "code.controls:take_gutter"
    ),
    Rule("pre", "code.wrappers:begin_block"),
    Rule("", "code.wrappers:begin_pasted", style=css.KEEPS_SPACES),
    Rule("table", "code.tables:take_code_table"),
    Rule(classes(names.CODE_WRAPPERS), "styles:open_code_wrapper"),
    Rule(attributes(names.LANGUAGE_ATTRIBUTES), "styles:open_code_wrapper"),
]
OFFICE = [
    Rule(
        "a[href^='https://www.google.com/url?']",
        "office:follow_redirect",
        style=css.FROM_GOOGLE_DOCS,
    ),
    Rule("", "office:begin_list", style=css.WORD_ITEM),
    Rule("ul.lst-kix_*, ol.lst-kix_*", "office:begin_list"),
    Rule("p.title", "office:make_title", style=css.FROM_GOOGLE_DOCS),
    Rule("p.MsoTitle", "office:make_title"),
    Rename("p.MsoQuote, p.MsoIntenseQuote", "blockquote"),
    Rule("li[aria-checked][role=checkbox]", "office:make_task"),
]
STYLES = [
    Style(classes(f"ltx_font_bold {TITLES}"), "font-weight: bold"),
    Style(".ltx_font_italic", "font-style: italic"),
    Style(".citation", "font-style: normal"),  # A wiki's, which has a title in italics inside it.
    Rule("", "styles:emphasize", style=css.EMPHASES),
    WrapContent("span.ltx_font_typewriter", "code"),
    Rule("", "styles:make_block", style=css.BLOCKED),
    Rule("", "styles:align", style=css.LEFT | css.CENTER | css.RIGHT),
    Rule("", "styles:part_words", style=css.TOUCHES, outside=IN_LITERAL),
    TextRule(css.KEEPS_LINES, "styles:break_lines"),
    TextRule(css.TYPESET, "maths.delimiters:take_run"),
]
IDIOMS = RuleSet(
    1, [*PICTURES, *MATHS, *HEADINGS, *EMBEDS, *CODE, *OFFICE, *STYLES], package=__package__
)
