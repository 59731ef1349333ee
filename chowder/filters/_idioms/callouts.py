"""Notes and warnings, as a quotation that begins with its kind."""

import re

from chowder._core.style import is_hidden
from chowder._core.words import TokenSet
from chowder._events import End, Event, Start, Text
from chowder._rewriter.rewriter import Rewriter, end_of, starts_in, text_of

# GitHub's five kinds, and the words that generators have for each.
KINDS = {
    word: kind
    for kind, words in {
        "note": "note info information notice seealso see remark abstract example todo question",
        "tip": "tip hint success check",
        "important": "important",
        "warning": "warning warn attention deprecated deprecation bug failure",
        "caution": "caution danger error",
    }.items()
    for word in words.split()
}
# Confluence's names are a step off: its note is yellow, and its warning red.
RENAMED = {"confluence-information-macro-note": "important", "doc-notice": "important"}
EMOJI = {"⚠": "warning", "🚨": "caution", "⛔": "caution", "❗": "important", "💡": "tip"}
KIND_ATTRIBUTES = ("data-callout", "data-panel-type", "data-type", "class", "role", "epub:type")
TITLE, MAYBE_TITLE, ICON, CONTENT = 1, 2, 4, 8
CLASSES = TokenSet(
    {
        TITLE: """
            admonition-title admonitionheading* admonition-heading alert-heading callout-header
            callout-title custom-block-title ghd-alert-title markdown-alert-title
            starlight-aside__title
            """,
        MAYBE_TITLE: "title",
        ICON: "icon callout-icon screen-reader-only",
        CONTENT: "content",
    }
)
HEAD = 48  # The title and the first word are within so many events.
WORD = re.compile("[a-z]+")


def make_callout(box: Start, rewriter: Rewriter, is_sure: bool = True) -> bool:
    held = None if is_hidden(box) else rewriter.take_element(box)
    if held is None:
        return False
    content = _content_of(held)
    opening = text_of(content[:HEAD]).lstrip()[:20]
    is_titled, title = _take_title(content)
    label = " ".join(text_of(title).split())
    word = (label or opening.partition(":")[0]).lower().rstrip(":")
    if not (is_sure or is_titled or word in KINDS) or not (opening or text_of(content).strip()):
        rewriter.give_back(held[1:])
        return False
    kind = _kind_of(box, KINDS.get(label.lower()), EMOJI.get(opening[:1]) or KINDS.get(word))
    attrs = {"class": f"callout-{kind}"} | ({"id": name} if (name := box.get("id")) else {})
    events = [Start("blockquote", attrs), *_bold([Text(kind.title())], {"class": "callout-kind"})]
    if label and word != kind and label not in KINDS:
        events += _bold(_on_one_line(title), {})
    elif word == kind and not label:
        _drop_opening(content, kind)
    return rewriter.reread([*events, *content, End("blockquote")])


def make_titled_callout(box: Start, rewriter: Rewriter) -> bool:
    """A class such as `note` means a callout only if its title, or its first word, says so."""
    return make_callout(box, rewriter, is_sure=False)


def _content_of(box: list[Event]) -> list[Event]:
    """Asciidoctor lays it out in a table, beside its icon."""
    if starts_in(box[:4], "table"):
        for at, event in enumerate(box[:HEAD]):
            if type(event) is Start and event.name == "td" and CLASSES.in_class(event) & CONTENT:
                return box[at + 1 : end_of(box, at) - 1]
    return box[1:-1]


def _take_title(content: list[Event]) -> tuple[bool, list[Event]]:
    """Whether it is surely one, and what it holds. An icon before the text is taken too."""
    for at, event in enumerate(content[:HEAD]):
        if type(event) is Text and not event._is_blank():
            break
        if type(event) is Start:
            marks, stop = CLASSES.in_class(event), end_of(content, at)
            if marks & (TITLE | MAYBE_TITLE) or event.name in ("summary", "dt"):
                title, content[at:stop] = content[at + 1 : stop - 1], []
                return marks & TITLE != 0, title
            if marks & ICON and len(text_of(content[at:stop]).strip()) <= 2:
                del content[at:stop]
                break
            if event.name != "div" or starts_in(content[at + 1 : at + 3], "details", "dl"):
                break
    return False, []


def _kind_of(box: Start, by_title: str | None, by_opening: str | None) -> str:
    names = " ".join([box.get(name, "") for name in KIND_ATTRIBUTES]).lower()
    for name in RENAMED.keys() & names.split():
        return RENAMED[name]
    words = WORD.findall(names.replace("information-macro", ""))
    # A box may have a general name too, as in `admonition note tip`.
    kinds = sorted([KINDS[word] for word in words if word in KINDS], key="note".__eq__)
    return by_title or (kinds[0] if kinds else by_opening) or "note"


def _bold(events: list[Event], attrs: dict[str, str]) -> list[Event]:
    return [Start("p", attrs), Start("strong"), *events, End("strong"), End("p")]


def _on_one_line(title: list[Event]) -> list[Event]:
    kept: list[Event] = []
    at = 0
    while at < len(title):
        event, at = title[at], at + 1
        if type(event) is Start and (event.name == "svg" or CLASSES.in_class(event) & ICON):
            at = end_of(title, at - 1)
        elif not isinstance(event, Start | End) or event.name not in ("div", "p", "strong", "b"):
            kept.append(event)
    return kept


def _drop_opening(content: list[Event], kind: str) -> None:
    """MDN and others begin the text with "Note:", in bold."""
    for at, event in enumerate(content[:HEAD]):
        if type(event) is Text and not event._is_blank():
            return
        if type(event) is Start and event.name in ("strong", "b"):
            stop = end_of(content, at)
            if text_of(content[at:stop]).strip().lower() == f"{kind}:":
                del content[at:stop]
            return
