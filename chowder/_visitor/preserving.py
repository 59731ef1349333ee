"""HTML that stays HTML inside Markdown, Djot or text.

A Markdown parser reads the text between inline tags as Markdown, and ends a block of HTML at a
blank line. Either would let page text become a link that the sanitizer never saw.
"""

import re

from chowder import writers
from chowder._core.tags import BLOCKS
from chowder._events import Event, Start
from chowder._visitor.context import is_custom
from chowder.filters._sanitize import Policy, sanitize
from chowder.filters._sanitize.keeping import MEDIA, default_keeping
from chowder.limits import Limits

# The starts of a block of HTML in CommonMark (section 4.6): these end at their end tag,
_ENDED_BY_TAG = re.compile(r"</(?:pre|script|style|textarea)>", re.I)
# and these at a blank line.
_ENDED_BY_BLANK = BLOCKS - {"hgroup", "listing", "plaintext", "pre", "search", "xmp"} | set(
    "base basefont frame frameset head iframe link menuitem noframes param title track".split()
)
_BLANK_LINES = re.compile(r"\n(?:[ \t\f]*\n)+")
# What CommonMark takes for a tag (section 6.6), of all that the HTML writer writes.
_TAG = re.compile(
    r'(<[A-Za-z][A-Za-z0-9-]*(?: [A-Za-z_:][A-Za-z0-9_.:-]*="[^"]*")*>|</[A-Za-z][A-Za-z0-9-]*>)'
)
_IN_TAG = {ord(character): f"&#{ord(character)};" for character in "\n|"}
_IN_TEXT = {ord(character): f"&#{ord(character)};" for character in "\n|\\`*_[]~$<"}
_COMMENT = "<!---->"
_MOST_CUSTOM_NAMES = 64


class Preserver:
    """Sanitizes and writes the elements of one document that are kept as HTML."""

    def __init__(self, policy: Policy | None, limits: Limits) -> None:
        self.policy = Policy.default() if policy == Policy.default() else policy
        self.limits = limits
        self.custom_names: frozenset[str] = frozenset()

    def sanitized(self, events: list[Event]) -> list[Event]:
        if self.policy is None:
            return events
        policy = self.policy
        if policy is Policy.default():
            names = {event.name for event in events if type(event) is Start and is_custom(event)}
            # A policy takes time to make, and a page can have any number of names.
            if len(self.custom_names) < _MOST_CUSTOM_NAMES:
                self.custom_names |= {name for name in names if _TAG.fullmatch(f"<{name}>")}
            policy = default_keeping(MEDIA | self.custom_names)
        return list(sanitize(events, policy, limits=self.limits))


def html_of(events: list[Event]) -> str:
    return "".join(writers.html(events))


def starts_html_block(event: Event) -> bool:
    return type(event) is Start and (
        event.name in _ENDED_BY_BLANK or bool(_ENDED_BY_TAG.fullmatch(f"</{event.name}>"))
    )


def may_start_html_block(event: Event) -> bool:
    """Editions of CommonMark differ on some blocks, such as `search`."""
    return starts_html_block(event) or (type(event) is Start and event.name in BLOCKS)


def markdown_block(events: list[Event]) -> str:
    """`events`, of which the first `starts_html_block`, as a block that lasts to their end."""
    html = html_of(events)
    first = events[0]
    if type(first) is Start and first.name not in _ENDED_BY_BLANK:
        end = _ENDED_BY_TAG.search(html)
        return html if end and end.end() == len(html) else html.replace("\n", "&#10;")
    if _ENDED_BY_TAG.search(html):  # Its white space may matter.
        return re.sub(r"\n(?=[ \t\f]*\n)", "&#10;", html)
    return _BLANK_LINES.sub("\n", html)


def markdown_inline(events: list[Event]) -> str:
    """One line, in which nothing but the tags means anything to Markdown."""
    parts = _TAG.split(html_of(events))
    parts[::2] = [text.translate(_IN_TEXT) for text in parts[::2]]
    parts[1::2] = [tag.translate(_IN_TAG) for tag in parts[1::2]]
    return "".join(parts)


def line_in_list(line: str, first: Event, *, is_between_items: bool) -> str:
    """`line`, made so that it does not take in an item on the next line.

    A block of HTML would, and so would a paragraph between two items. A block that starts with a
    comment ends with its line, and a tag with something after it starts no block.
    """
    if is_between_items or may_start_html_block(first):
        return _COMMENT + line
    return line + _COMMENT if _TAG.fullmatch(line) else line


def djot_raw(events: list[Event], *, is_block: bool) -> str:
    html = html_of(events)
    longest = max(map(len, re.findall("`+", html)), default=0)
    if is_block:
        fence = "`" * max(3, longest + 1)
        return f"{fence} =html\n{html}\n{fence}"
    fence = "`" * (longest + 1)
    return f"{fence}{html.translate(_IN_TAG)}{fence}{{=html}}"
