"""Notes and warnings, as a quotation that begins with its kind."""

import re

from chowder._core.style import is_hidden
from chowder.tree import Element, Node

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
CONFLUENCE = {"confluence-information-macro-note": "important"}
EMOJI = {"⚠": "warning", "🚨": "caution", "⛔": "caution", "❗": "important", "💡": "tip"}
KIND_ATTRIBUTES = ("data-callout", "data-panel-type", "data-type", "class", "role", "epub:type")
TITLES = """
    .admonition-title, .title, [class*=admonitionHeading], .admonition-heading, .alert-heading,
    .markdown-alert-title, .ghd-alert-title, .callout-title, .callout-header, .custom-block-title,
    .starlight-aside__title, summary, dt
    """
ICONS = ":scope > div:first-child > .icon:only-child, :scope > .callout-icon"


def make_callout(box: Element) -> Node | None:
    if is_hidden(box._start) or not box.text.strip():
        return None
    content = box.query_one(":scope > table > * > tr > td.content") or box  # Asciidoctor's.
    title = next((child for child in content.children if isinstance(child, Element)), None)
    if title is not None and (not title.matches(TITLES) or _has_text_before(title)):
        title = None
    label = " ".join(title.text.split()) if title else ""
    kind = _kind_of(box, label)
    for icon in content.query(ICONS):
        icon.remove()
    if title is not None:
        if label.lower().rstrip(":") not in (kind, "") and label not in KINDS:
            title.before(Element("p", Element("strong", _words_of(title))))
        title.remove()
    else:
        _drop_opening(content, kind)
    attrs = {"class": f"callout-{kind}"} | ({"id": name} if (name := box.get("id")) else {})
    heading = Element("p", {"class": "callout-kind"}, Element("strong", kind.title()))
    return Element("blockquote", attrs, heading, content.children)


def make_titled_callout(box: Element) -> Node | None:
    """A class such as `note` means a callout only if its title, or its first word, says so."""
    first = next((child for child in box.children if isinstance(child, Element)), None)
    is_titled = first is not None and first.matches(TITLES)
    if first is not None and first.matches(".title, summary, dt"):
        is_titled = first.text.strip().rstrip(":").lower() in KINDS
    return make_callout(box) if is_titled or _first_word(box) in KINDS else None


def _first_word(box: Element) -> str:
    return box.text.lstrip()[:20].partition(":")[0].lower()


def _has_text_before(node: Node) -> bool:
    return node.previous_sibling is not None and bool(node.previous_sibling.text.strip())


def _kind_of(box: Element, label: str) -> str:
    names = " ".join(box.get(name) or "" for name in KIND_ATTRIBUTES).lower()
    known = [CONFLUENCE[name] for name in names.split() if name in CONFLUENCE]
    words = re.findall(
        "[a-z]+", names.replace("information-macro", "").replace("doc-notice", "important")
    )
    # A box may have a general name too, as in `notecard warning` or `admonition note tip`.
    found = sorted(
        (KINDS[word] for word in words if word in KINDS), key=lambda kind: kind == "note"
    )
    named = [KINDS[label.lower()]] if label.lower() in KINDS else []
    opening = box.text.lstrip()[:1]
    return [*known, *named, *found, EMOJI.get(opening, KINDS.get(_first_word(box), "note"))][0]


def _words_of(title: Element) -> tuple[Node, ...]:
    """Its content, to go on one line."""
    for inner in title.query("div, p, strong, b"):
        inner.unwrap()
    for icon in title.query("svg, .screen-reader-only"):
        icon.remove()
    return title.children


def _drop_opening(content: Element, kind: str) -> None:
    """MDN and others begin the text with "Note:", in bold."""
    word = content.query_one("strong, b")
    text = "" if word is None else word.text.strip()
    if word is not None and text.lower() == f"{kind}:" and content.text.lstrip().startswith(text):
        word.remove()
