"""Generators' idioms, in the order in which they are tried.

A match is only a reason to look: nothing is dropped until its content is seen to fit. Each row has
an example in tests/idioms.
"""

from chowder._core import style_flags as css
from chowder._rewriter.context import (
    HIDDEN,
    IN_CELL,
    IN_HEADING,
    IN_LINK,
    IN_LITERAL,
    IN_MENU,
    IN_PICTURE,
    IN_TITLE,
)
from chowder._rewriter.rules import (
    Drop,
    Edit,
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
from chowder.filters._idioms.names import AMONG_CELLS, AMONG_ROWS, AWAITS_NOTE, IN_CODE_WRAPPER

DARK_THEMES = """
    dark-image only-dark dark-only logo-dark dark:block dark:inline dark:inline-block
    themedcomponent--dark* themedimage--dark*
    """
CODE_WITHOUT_PRE = """
    syntaxhighlighter codemirror-code cm-content view-lines ace_text-layer ltx_lstlisting
    ql-code-block-container
    """
CALLOUTS = """
    admonition admonitionblock theme-admonition markdown-alert ghd-alert notecard
    confluence-information-macro aui-message ak-editor-panel starlight-aside custom-block
    deprecation-block
    """
SKIP_LINKS = "skip-link skip-to-content md-skip skiptocontent_*"
CALLOUT_WORDS = "note tip hint important warning caution danger attention info"
JAVADOC_SECTIONS = "summary-list details-list member-list block-list blocklist blocklistlast"
SPHINX_DOMAINS = "function class method attribute exception data staticmethod classmethod"
EQUATION_TABLES = "ltx_eqn_table ltx_equation ltx_equationgroup disp-formula numblk"
ICON_CLASSES = """
    icon icon-* fa far fas fa-regular fa-solid bi mdi-* glyphicon-* dashicons-* material-*
    check check-* checkbox-* checkmark tick cross yes no
    """
ICONS = [
    "svg, i[class], mat-icon, ion-icon, iconify-icon, [role=img], [aria-checked]",
    "span[aria-label], span[title], div[aria-label], input[type=checkbox], input[type=radio]",
    "img:is([alt=''], :not([alt])):is([title], [aria-label], [src*=check], [src*=tick],"
    " [src*=cross], [src*=yes], [src*='no.'], [src*=include], [src*=supported])",
]

IN_NAME = IN_LINK | IN_CELL | IN_TITLE  # Words off the screen there say what an icon means.

TABLES = [
    Style("span.ltx_tabular", "display: table"),
    Style("span.ltx_tr", "display: table-row"),
    Style("span.ltx_td", "display: table-cell"),
    Rule("[role=table], [role=grid], [role=treegrid]", "tables:begin_by_role"),
    Rule("", "tables:begin_by_style", style=css.AS_TABLE, unless_empty=True),
    Rule("*", "tables:take_among_rows", within=AMONG_ROWS),
    Rule("*", "tables:take_among_cells", within=AMONG_CELLS),
    Rule(", ".join([classes(ICON_CLASSES), *ICONS]), "icons:take_icon", within=IN_CELL),
    Rule("td[aria-label], td[class]:is(.yes, .no, .check, .cross)", "icons:take_icon"),
]
PICTURES = [
    Rule(classes(DARK_THEMES), "twins:take_dark_twin"),
    Rule(
        "img[class*=blur], img[class*=lqip], img[class*=placeholder], img[class*=thumbnail],"
        "img[src$='?q=20']",
        "twins:take_blurred_twin",
    ),
    Rule("img[data-formula], img[eeimg], img[src*='codecogs.com/']", "maths.formulas:take_picture"),
    Rule(
        classes("dropcap dropcap-* drop-cap dropcaps lettrine", "img div")
        + ", div[style^='mso-element:dropcap']",
        "characters:join_drop_capital",
    ),
    Rename("img[alt^='No description has been provided']", None, {"alt": ""}),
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
    Rule(classes(EQUATION_TABLES, "table"), "maths.latexml:take_equations"),
]
HEADINGS = [
    Drop(
        classes("mw-editsection mw-editsection-like editsection navbar-mini"),
        most_text=80,
        holding="a",
    ),
    Rule("div.markdown-heading:not([id])", "headings:take_anchor"),
    Rule(classes(f"{names.PERMALINKS} {names.MAYBE_PERMALINKS}", "a"), "headings:take_permalink"),
    Rule("a[href*='#']", "headings:take_permalink", within=IN_HEADING),
]
EMBEDS = [
    Rule("video, audio, iframe, frame, embed", "embeds:take_embed"),
    Rule(", ".join(["amp-img", "amp-anim", *names.PLAYERS]), "embeds:take_embed"),
]
CODE = [
    Rule(f"clipboard-copy, {classes(names.COPY_BUTTONS)}", "code.wrappers:take_control"),
    Rule(
        classes(f"{names.GUTTERS} {names.CODE_CONTROLS}"),
        "code.wrappers:take_control",
        within=IN_CODE_WRAPPER,
    ),
    Rule("button", "code.wrappers:take_button", within=IN_CODE_WRAPPER | IN_HEADING),
    Rule("div[style*='-en-codeblock']", "code.wrappers:begin_lines"),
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
DISCLOSURE = [
    Rule("[role=tablist], .nav-tabs, .nav-pills", "tabs:label_panels", outside=IN_MENU),
    Edit("div.tabbed-set, div.vp-code-group, div.sphinx-tabs", "tabs:labelled_panels"),
    Rename(".tabbed-set > label, label.sd-tab-label, .tab-set > label.tab-label", "p"),
    WrapContent(".tabbed-set > label, label.sd-tab-label, .tab-set > label.tab-label", "strong"),
    Rule("div[hidden][id*='S:']", "assembly:reveal_segment"),
    Style(
        "[v-cloak], [ng-cloak], .ng-cloak, .tabbed-content, .sd-tab-content", "display: contents"
    ),
    Style("i.conum + b", "display: inline"),  # Asciidoctor hides the number, and draws it.
    Rule("[aria-controls]", "disclosure:note_control", outside=IN_MENU),
    Rule("", "disclosure:reveal", style=css.HIDING, outside=HIDDEN, unless_empty=True),
    Rule("button", "disclosure:keep_button", outside=IN_MENU | HIDDEN, unless_empty=True),
    Rule("", "disclosure:hide_off_screen", style=css.OFF_SCREEN, outside=IN_NAME | HIDDEN),
]
NOISE = [
    Drop(
        r".pagenum, .pageno, [role=doc-pagebreak], [epub\:type~=pagebreak]",
        text=r"(?i)\W*(?:p(?:age|g)?\W*)?(?:\d*|[ivxlc]+)\W*",
    ),
    Drop(
        classes("jp-InputPrompt jp-OutputPrompt input_prompt output_prompt prompt", "div"),
        text=r"(?:In|Out)?\s*\[[\s\d*]*\]:?",
    ),
    Drop("span.d-none", most_text=16, text=r"\$\\(?:begin|end)group\$"),
    Drop(classes(SKIP_LINKS, "a[href*='#']"), most_text=60),
    Style("span.preheader, .mcnPreviewText", "display: none"),
    Drop("ul.code-snippet__line-index, span.ql-ui", most_text=0),
    TextRule(css.PADDED, "characters:drop_padding"),
    TextRule(css.SYMBOL | css.WINGDINGS, "characters:show_symbols"),
    TextRule(css.UNSPACED_BREAK, "characters:join_lines"),
]
NOTES = [
    Rule("sup.reference, sup.mw-ref", "styles:cite_in_wiki"),
    Rule("li[id^=cite_note]", "styles:note_in_wiki"),
    Rule("sup:not(.reference, .mw-ref)", "notes:take_raised", outside=IN_LITERAL),
    Rule("a[href^='#']", "styles:look_at_link", outside=IN_LITERAL),
    Rule("a", "styles:look_at_link", style=css.IN_PAGE, outside=IN_LITERAL),
    Rule(
        "span.ltx_note, .margin-toggle + span.sidenote",
        "notes:move_out",
        outside=IN_LITERAL | HIDDEN,
    ),
    Rule(  # These are notes even before they are cited, or when `select` has left them alone.
        r"""[role^=doc-][role$=note], [epub\:type~=footnote], [epub\:type~=endnote],
        [epub\:type~=rearnote], [class*=footnote] li[id*=fn], aside.footnote, table.footnote,
        dl.footnote > dt.label""",
        "notes:take_note",
    ),
    Unwrap("[role=doc-backlink][href]", outside=IN_HEADING),
    Style(
        r".footnotes, [role=doc-endnotes], [epub\:type~=footnotes]",
        "display: contents",
        within=AWAITS_NOTE,
    ),
    Rule("p, div, li, aside, section, dd, h5, hr", "styles:look_for_note", within=AWAITS_NOTE),
    Drop(
        "[class^=footnote] > hr, [id=footnotes] > hr, hr.footnotes-sep, .footnotes > h2.sr-only",
        most_text=40,
    ),
]
NOTICES = [
    Rule(classes(CALLOUTS, "div aside figure section"), "callouts:make_callout"),
    Rule(classes(CALLOUT_WORDS, "details dl.section"), "callouts:make_callout"),
    Rule("[role=doc-tip], [role=doc-notice], dl.deprecated", "callouts:make_callout"),
    Rule(".docblock > div.warning", "callouts:make_callout"),
    Rule("figure.callout, .callout[class*=callout-], [data-callout]", "callouts:make_callout"),
    Rule(classes(f"{CALLOUT_WORDS} alert callout", "div aside"), "callouts:make_titled_callout"),
]
SIGNATURES = [
    Rule("dt.sig", "signatures:make_heading"),
    Rule(
        ", ".join(f"dl.{name} > dt[id]" for name in SPHINX_DOMAINS.split()),
        "signatures:make_heading",
    ),
    Rename(classes(f"py c cpp js {SPHINX_DOMAINS}", "dl"), "div", {"role": "group"}),
    Edit("div.memproto", "signatures:prototype"),
    Edit("table.memberdecls, table.params, table.retval, table.exception", "signatures:members"),
    Drop("h2.memtitle > span.permalink", most_text=16),
    Rename("h2.memtitle", "h3"),
    Rename(".headertitle > div.title", "h1"),
    Rename(classes(JAVADOC_SECTIONS, "ul"), "div"),
    Rename(", ".join(f"ul.{name} > li" for name in JAVADOC_SECTIONS.split()), "div"),
    Edit("div.member-signature, div.type-signature", "signatures:java_signature"),
    Edit("div.summary-table", "signatures:summary_table"),
    Edit("h3.code-header, h4.code-header", "signatures:as_code"),
    Drop(
        "details.toggle > summary.hideme, section > a.src, section > span.rightside", most_text=80
    ),
    Rename("details.toggle > summary", "div"),
]
CONFLUENCE = [
    Edit(r"ac\:structured-macro, ac\:macro", "confluence:macro"),
    Edit(r"ac\:link", "confluence:link"),
    Edit(r"ac\:image", "confluence:image"),
    Edit(r"ac\:task", "confluence:task"),
    Edit(r"ac\:emoticon", "confluence:emoticon"),
    Rule("time[datetime]:not([class])", "styles:spell_date"),
    Rename(r"ac\:task-list", "ul"),
    Rename(r"ac\:layout-cell, ac\:adf-content", "div"),
    Drop(r"ac\:placeholder, ac\:adf-attribute, ac\:adf-fallback"),
]
OFFICE = [
    Rule(
        "a[href^='https://www.google.com/url?']",
        "office:follow_redirect",
        style=css.FROM_GOOGLE_DOCS,
    ),
    Rename("p.title", "h1", style=css.FROM_GOOGLE_DOCS),
    Rename("p.MsoTitle", "h1"),
    Rename("p.MsoQuote, p.MsoIntenseQuote", "blockquote"),
    Rename("summary[style^='font-weight:600;font-size:1.875em']", "h1"),  # Notion's.
    Rename("summary[style^='font-weight:600;font-size:1.5em']", "h2"),
    Rename("summary[style^='font-weight:600;font-size:1.25em']", "h3"),
    Rule("[role=heading]", "styles:make_heading", outside=IN_HEADING),
]
LISTS = [
    Rule("", "lists:begin_list", style=css.WORD_ITEM),
    Rule("ul.lst-kix_*, ol.lst-kix_*, div.ListContainerWrapper", "lists:begin_list"),
    Rule("p.MsoList*[style*=text-indent]", "lists:begin_list"),
    Rule("li.ql-indent-*, ul[data-checked]", "lists:nest_by_indent"),
    Rename(
        "ul.bulleted-list, ul.to-do-list, ul.toggle, ol.numbered-list", None, {"class": "continued"}
    ),
    Rule(
        "li[aria-checked][role=checkbox], li[data-checked], li[data-task-state]", "lists:make_task"
    ),
    Rule("ul[style*='--en-todo'] > li, .inline-task-list > li", "lists:make_task"),
    Rule("li > div.checkbox-on, li > div.checkbox-off", "lists:make_checkbox"),
    Rule(".checklist i.fa-square-o, .checklist i.fa-check-square-o", "lists:make_checkbox"),
    Style("ol.loweralpha", "list-style-type: lower-alpha"),
    Style("ol.upperalpha", "list-style-type: upper-alpha"),
    Style("ol.lowerroman", "list-style-type: lower-roman"),
    Style("ol.upperroman", "list-style-type: upper-roman"),
    Rule("en-todo, input.en-todo", "lists:make_task_of_line"),
    Rule("ol[reversed]", "lists:count_down"),
    Rule("ul, ol", "styles:look_at_list", outside=IN_MENU | HIDDEN),
]
BOXES = css.BLOCKED | css.FLEX_ITEM | css.FLOATS | css.MARGIN_BEFORE | css.MARGIN_AFTER
STYLES = [
    Style(".ltx_font_bold, p.rubric, p.topic-title, p.sidebar-title", "font-weight: bold"),
    Style("span.ltx_creator, span.ltx_contact", "display: block"),
    Style(classes(f"{names.SCREEN_READER_ONLY} stab", "span"), "margin-left: 1em"),
    Style(".ltx_font_italic", "font-style: italic"),
    Style(".citation", "font-style: normal"),  # A wiki's, which has a title in italics inside it.
    Rule("", "styles:make_inline", style=css.INLINED, outside=HIDDEN),
    Rule("", "styles:emphasize", style=css.EMPHASES, outside=HIDDEN),
    WrapContent("span.ltx_font_typewriter", "code"),
    Rule("", "styles:lay_out", style=BOXES, outside=IN_LITERAL | HIDDEN),
    Rule("", "styles:align", style=css.LEFT | css.CENTER | css.RIGHT),
    Rule("", "styles:part_words", style=css.TOUCHES, outside=IN_LITERAL),
    TextRule(css.KEEPS_LINES, "styles:break_lines"),
    TextRule(css.TYPESET, "maths.delimiters:take_run"),
]
IDIOMS = RuleSet(
    1,
    [
        *NOISE,
        *NOTES,
        *TABLES,
        *PICTURES,
        *MATHS,
        *HEADINGS,
        *EMBEDS,
        *DISCLOSURE,
        *CODE,
        *NOTICES,
        *SIGNATURES,
        *CONFLUENCE,
        *OFFICE,
        *LISTS,
        *STYLES,
    ],
    package=__package__,
)
