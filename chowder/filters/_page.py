"""What the page says of itself: its style sheets, and the scripts that it loads.

These rules come before any selector, so that what the head says reaches whatever is kept.
"""

from collections.abc import Callable, Iterable

from chowder._core.aliases import Index
from chowder._core.stage import Stage, stage_of
from chowder._core.style_flags import DOLLARS, FROM_GOOGLE_DOCS, MAYBE_TEX, TYPESET, UNREAD_SHEETS
from chowder._core.words import SubstringSet, opens_with, value_contains
from chowder._events import Event, Start, Text, tag_named
from chowder._rewriter.context import IN_NOSCRIPT, IN_TEMPLATE
from chowder._rewriter.rewriter import Rewriter
from chowder._rewriter.rules import Rule, RuleSet, Style, TextRule, rewritten
from chowder.limits import Limits

SCRIPT, STYLE = map(tag_named, ("script", "style"))
LONGEST_PLACEHOLDER = 24
TOO_LATE = "window: the script that typesets TeX comes too late for some formulas, which stay text"
NEEDS_SCRIPTS = (
    "scripts: the page has no text without its scripts, which chowder does not run; "
    "save it from a browser"
)
TYPESETTERS = SubstringSet(["mathjax", "/auto-render."])
# How the settings of MathJax and of KaTeX turn on single dollar signs.
SINGLE_DOLLARS = r"""\[\s*['"]\$['"]\s*,\s*['"]\$['"]\s*\]|left['"]?\s*:\s*['"]\$['"]"""
# How the style sheet of a document exported from Google Docs can begin.
DOCS_SHEETS = ("lst-kix_", "ol{margin:0;padding:0}table td", "themes.googleusercontent.com/fonts")


class Page:
    def __init__(self) -> None:
        self.has_scripts = self.has_missed_tex = False
        self.next_look = 0  # For a typesetter, in bytes of text.
        self.docs_sheet: list[Text] | None = None  # It alone says how each list is numbered.


def styled(
    events: Iterable[Event], limits: Limits | None, on_warning: Callable[[str], object] | None
) -> Stage:
    """`events`, each start with its computed style."""
    stage = stage_of(events)
    return stage if stage.is_styled else rewritten(stage, PAGE, limits, on_warning, frozenset())


def read_sheet(start: Start, rewriter: Rewriter) -> bool:
    if start._tag is not STYLE or start.get("type", "").lower() not in ("", "text/css"):
        return False
    texts: list[Text] = []
    size = 0
    while type(text := rewriter.peek(len(texts))) is Text and size <= 4 * rewriter.window_bytes:
        texts.append(text)
        size += text._weight()
    for opening in DOCS_SHEETS if texts else ():
        if opens_with(texts[0], opening, 32):
            rewriter.facts |= FROM_GOOGLE_DOCS
            page: Page = rewriter.state(Page)
            page.docs_sheet = texts
    rewriter.add_sheet(texts, start.get("media", ""), not rewriter.is_within(IN_NOSCRIPT))
    return False


def begin_anew(start: Start, rewriter: Rewriter) -> bool:
    """Where pages have been joined, as a book's chapters are, one's sheets are not the next's."""
    rewriter.forget_sheets()
    return False


def note_link(start: Start, rewriter: Rewriter) -> bool:
    if not rewriter.facts & UNREAD_SHEETS and value_contains(start, "rel", "stylesheet"):
        rewriter.facts |= UNREAD_SHEETS
    return False


def note_script(start: Start, rewriter: Rewriter) -> bool:
    page: Page = rewriter.state(Page)
    page.has_scripts = page.has_scripts or not value_contains(start, "type", "json")
    found = typesetting(start, rewriter.peek(), rewriter.facts)
    if found and page.has_missed_tex and not rewriter.facts & TYPESET:
        rewriter.warn(TOO_LATE)
    rewriter.facts |= found
    return False


def look_for_typesetter(text: Text, rewriter: Rewriter) -> bool:
    """The text may hold TeX, and the script that would typeset it is often last on the page."""
    page: Page = rewriter.state(Page)
    if rewriter.kept + rewriter.lost < page.next_look:
        return False
    facts: Index = 0
    weight: Index = 0
    distance: Index = 0
    while distance < rewriter.window and weight <= rewriter.window_bytes:
        event = rewriter.peek(distance)
        if event is None:
            break
        distance += 1
        weight += event._weight()
        if type(event) is Start and event._tag is SCRIPT:
            facts |= typesetting(event, rewriter.peek(distance), facts)
    page.next_look = rewriter.kept + rewriter.lost + weight + 1
    page.has_missed_tex = page.has_missed_tex or not facts
    rewriter.facts |= facts
    if not facts:
        return False
    again = Text(text.text)._placed_like(text)
    return rewriter.reread([again])


def warn_if_empty(rewriter: Rewriter) -> None:
    shown: Index = rewriter.kept - rewriter.kept_in_noscript
    if shown > LONGEST_PLACEHOLDER or rewriter.lost or not rewriter.state(Page).has_scripts:
        return
    last = rewriter.last_text.text.lower() if rewriter.last_text is not None else ""
    if not shown or rewriter.kept_in_noscript or "loading" in last:
        rewriter.warn(NEEDS_SCRIPTS)


def typesetting(script: Start, code: object, facts: Index) -> Index:
    """What a script, whose content begins with `code`, says about TeX in the text."""
    is_set_up = type(code) is Text and (
        opens_with(code, "MathJax", 48)
        or (facts & TYPESET != 0 and opens_with(code, "renderMathInElement", 512))
    )
    if not is_set_up and not TYPESETTERS.in_value(script, "src"):
        return 0
    import re

    settings = script.get("onload", "") + (code.text if type(code) is Text else "")
    return TYPESET | DOLLARS if re.search(SINGLE_DOLLARS, settings) else TYPESET


PAGE = RuleSet(
    0,
    [
        Rule("style", read_sheet, outside=IN_TEMPLATE),
        Rule("style[data-chowder-anew]", begin_anew),
        Rule("link", note_link),
        Rule("script", note_script),
        TextRule(MAYBE_TEX, look_for_typesetter),
        Rule("template[id*='B:'], template[id*='P:']", "assembly:put_streamed_parts_in_place"),
        Rule("template[shadowrootmode], template[shadowroot]", "assembly:fill_slots"),
        Rule("ol.lst-kix_*, ol.kix_*", "lists:add_docs_type"),
        *[
            Style(f"font[face='{font}'], font[face^='{font},']", f"font-family: {font}")
            for font in ("symbol", "wingdings", "wingdings 2")
        ],
        Style(
            "font[face^=courier], font[face^=consolas], font[face*=' mono']", "font-family: mono"
        ),
    ],
    package="chowder.filters._idioms",
    finish=warn_if_empty,
    computes_style=True,
)
