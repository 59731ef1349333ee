"""What the page says of itself: its style sheets, and the scripts that it loads.

These rules come before any selector, so that what the head says reaches whatever is kept.
"""

from collections.abc import Callable, Iterable

from chowder._core.aliases import Index
from chowder._core.stage import Stage, stage_of
from chowder._core.style_flags import DOLLARS, FROM_GOOGLE_DOCS, TYPESET, UNREAD_SHEETS
from chowder._core.words import SubstringSet, opens_with, value_contains
from chowder._events import Event, Start, Text, tag_named
from chowder._rewriter.context import IN_NOSCRIPT, IN_TEMPLATE
from chowder._rewriter.rewriter import Rewriter
from chowder._rewriter.rules import Rule, RuleSet, rewritten
from chowder.limits import Limits

STYLE = tag_named("style")
TYPESETTERS = SubstringSet(["mathjax", "/auto-render."])
# How the settings of MathJax and of KaTeX turn on single dollar signs.
SINGLE_DOLLARS = r"""\[\s*['"]\$['"]\s*,\s*['"]\$['"]\s*\]|left['"]?\s*:\s*['"]\$['"]"""
# How the style sheet of a document exported from Google Docs can begin.
DOCS_SHEETS = ("lst-kix_", "ol{margin:0;padding:0}table td", "themes.googleusercontent.com/fonts")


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
    rewriter.add_sheet(texts, start.get("media", ""), not rewriter.is_within(IN_NOSCRIPT))
    return False


def note_link(start: Start, rewriter: Rewriter) -> bool:
    if not rewriter.facts & UNREAD_SHEETS and value_contains(start, "rel", "stylesheet"):
        rewriter.facts |= UNREAD_SHEETS
    return False


def note_script(start: Start, rewriter: Rewriter) -> bool:
    rewriter.facts |= typesetting(start, rewriter.peek(), rewriter.facts)
    return False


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
        Rule("link", note_link),
        Rule("script", note_script),
    ],
    computes_style=True,
)
