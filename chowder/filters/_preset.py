"""Presets: three ready-made answers to what is not worth reading."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from chowder._core import style_flags as css
from chowder._core.aliases import AnyText
from chowder._core.name_lists import spared_names
from chowder._core.style import is_tracking_pixel
from chowder._core.tags import BLOCK, HEADINGS, UNRENDERED, UNRENDERED_ELEMENTS
from chowder._core.words import SubstringSet, TokenSet, value_contains
from chowder._events import Event, Start, tag_named
from chowder._rewriter.context import (
    FIRST_MUTING,
    HIDDEN,
    IN_FIGURE,
    IN_MENU,
    IN_NOSCRIPT,
    IN_TITLE,
    IN_UNRENDERED,
)
from chowder._rewriter.rewriter import Rewriter
from chowder._rewriter.rules import Rule, RuleSet, classes, rewritten
from chowder.filters._page import styled

PRESETS = ("lenient", "standard", "strict")

# Why the events at hand are being dropped.
INVISIBLE = FIRST_MUTING << 1  # Until a descendant says `visibility: visible`.
IN_BUTTON = FIRST_MUTING << 2  # Until a heading, or the image of a figure.
IN_BOILERPLATE = FIRST_MUTING << 3  # Until `main`, which an unclosed header may have swallowed.

UNDISPLAYED, INVISIBLE_STYLE = css.UNDISPLAYED, css.INVISIBLE
LI = tag_named("li")
FARTHEST_ITEM = 8
CHECKBOX = TokenSet({1: "checkbox"})
# The text of these is drawn as a picture, so it is never read as a word.
ICON_FONTS = "material-icons material-icons-* material-symbols-*"
ACCORDIONS = TokenSet({1: "accordion collapsible faq"})
# Parts of the addresses of counters, which often have no size.
TRACKERS = SubstringSet(
    """
    scorecardresearch.com/ facebook.com/tr quantserve.com/ imrworldwide.com/ mc.yandex. //pixel.
    doubleclick.net/ google-analytics.com/ googleadservices.com/ bat.bing.com/ statcounter.com/
    ads.linkedin.com/ /b/ss/ /piwik.php /matomo.php /noscript.gif /special:centralautologin/
    bizographics.com/
    """.split()
)


def preset(
    events: Iterable[Event],
    name: AnyText = "standard",
    *,
    spare: Iterable[str] = (),
    on_warning: Callable[[str], object] | None = None,
) -> Iterator[Event]:
    """Drop what a reader doesn't want.

    lenient: only scripts, styles and templates.
    standard: also hidden elements, form controls, icon fonts' words and tracking pixels.
    strict: also navigation, the page's header and footer, asides and cookie banners. An article's
        own header and footer stay, and so do footnotes, callouts and `main`.

    Hidden means `hidden`, `popover`, a closed `dialog`, `display: none`, `visibility: hidden`, or a
    passage pushed off the screen. A label for screen readers stays, and so does `aria-hidden`
    content, which is on the screen. A task's checkbox stays, as does a button that is a title or a
    word of a sentence.

    An element named in `spare` goes only if it is hidden, or with an ancestor; `"*-*"` names all
    custom elements. `on_warning` is called if most of the page's text is dropped.
    """
    rules = preset_rules(name, False)
    if name != "lenient":
        events = styled(events, None, on_warning)
    return rewritten(events, rules, None, on_warning, spared_names(spare))


def warn_of_loss(name: AnyText, preset: Rewriter) -> None:
    if preset.lost > 3 * preset.kept:  # Closed menus alone may well be more than half.
        share = 100 * preset.lost // (preset.lost + preset.kept)
        preset.warn(
            f"preset: {name} dropped {share}% of the page's text; the lenient preset keeps it"
        )


def is_at_item_start(preset: Rewriter) -> bool:
    for distance in range(1, min(preset.depth - preset.filled, FARTHEST_ITEM) + 1):
        parent, before = preset.ancestor(distance), preset.previous_sibling(distance - 1)
        if before is not None and before._tag.flags & BLOCK:
            return False
        if parent is not None and parent._tag is LI:
            return True
    return False


def drop(start: Start, preset: Rewriter) -> bool:
    return not preset.is_spared(start) and preset.skip()


def drop_unrendered(start: Start, preset: Rewriter) -> bool:
    return start._tag.flags & UNRENDERED != 0 and preset.skip()


def hide(start: Start, preset: Rewriter) -> bool:
    if start._style & (UNDISPLAYED | INVISIBLE_STYLE):
        preset.context |= HIDDEN if start._style & UNDISPLAYED else INVISIBLE
        return False
    preset.context &= ~INVISIBLE
    return False


def mute(start: Start, preset: Rewriter) -> bool:
    if not preset.is_spared(start):
        preset.context |= HIDDEN | IN_UNRENDERED
    return False


def judge_image(start: Start, preset: Rewriter) -> bool:
    if preset.is_within(IN_FIGURE):
        preset.context &= ~IN_BUTTON
    may_count = preset.is_within(IN_NOSCRIPT) or not start._has("alt")
    if is_tracking_pixel(start) or (may_count and TRACKERS.in_value(start, "src")):
        return drop(start, preset)
    preset.filled = preset.depth
    return False


def judge_button(start: Start, preset: Rewriter) -> bool:
    """Keep the title of an accordion's panel, of a sortable column or of a folding list."""
    is_title = not preset.line_has_text and (
        preset.is_within(IN_TITLE)
        or ACCORDIONS.in_parts(start, "class") != 0
        or (start._has("aria-expanded") and is_at_item_start(preset))
    )
    if not is_title and not preset.is_spared(start):
        preset.keep_words_apart(start)
        preset.context |= IN_BUTTON
    return False


def keep_heading(start: Start, preset: Rewriter) -> bool:
    preset.context &= ~IN_BUTTON
    return False


def judge_field(start: Start, preset: Rewriter) -> bool:
    if preset.is_spared(start):
        return False
    is_checkbox = CHECKBOX.in_value(start, "type") != 0
    if is_checkbox and not preset.is_within(IN_MENU) and is_at_item_start(preset):
        preset.filled = preset.depth
        return False
    if not value_contains(start, "type", "hidden"):
        preset.keep_words_apart(start)
    return preset.skip()


NEVER_SHOWN = [Rule("script, style, template", drop)]
UNREAD = [
    Rule(", ".join(UNRENDERED_ELEMENTS - {"datalist", "head"}), drop),
    Rule("head", mute),  # The page's own rules still read its style sheets.
    Rule("defs, desc, metadata, symbol", drop_unrendered),
]
STANDARD = [
    Rule("", hide, style=css.HIDING | css.VISIBLE),
    Rule(classes(ICON_FONTS, "i span"), mute),
    Rule("img", judge_image),
    Rule("button", judge_button),
    Rule(", ".join(HEADINGS), keep_heading, within=IN_BUTTON),
    Rule("input, select, textarea, datalist, keygen", judge_field),
]


def preset_rules(name: AnyText, drops_unread: bool) -> RuleSet:
    """`drops_unread` also drops what no writer for reading shows, such as the head."""
    if name not in PRESETS:
        raise ValueError(f"preset must be one of {', '.join(PRESETS)}, not {name!r}")
    return _rule_set(PRESETS[PRESETS.index(name)], drops_unread)


@cache
def _rule_set(name: AnyText, drops_unread: bool) -> RuleSet:
    rules = NEVER_SHOWN + (UNREAD if drops_unread else []) + (STANDARD if name != "lenient" else [])
    if name == "strict":
        from chowder.filters._boilerplate import RULES

        rules += RULES
    finish = partial(warn_of_loss, name)
    return RuleSet(2, rules, judges=True, drops_unread=drops_unread, finish=finish)
