"""Links that belong to a heading and not to the text."""

from chowder._core import urls
from chowder._core.style import is_hidden
from chowder._core.tags import HEADING
from chowder._core.words import TokenSet
from chowder._events import End, Event, Start
from chowder._rewriter.context import IN_HEADING
from chowder._rewriter.rewriter import Rewriter, end_of, starts_in, text_of
from chowder.filters._idioms import names

PERMALINK, MAYBE_PERMALINK = 1, 2
CLASSES = TokenSet({PERMALINK: names.PERMALINKS, MAYBE_PERMALINK: names.MAYBE_PERMALINKS})
FARTHEST_HEADING = 16
LONGEST_HEADING = 1000
LARGEST_TAG = 4096
SURE_SIGNS = ("#", "¶", "🔗")
SIGNS = "#¶§🔗⚓∞⛓\ufe0e\ufe0f\u200b\u200c\u200d\u2060\ufeff\xa0 \t\n\f\r"
LABELS = frozenset({"link", "permalink", "anchor", "anchor link", "permanent link"})
SCREEN_READER_ONLY = TokenSet({1: names.SCREEN_READER_ONLY})


def take_permalink(link: Start, rewriter: Rewriter) -> bool:
    """Drop a link that is only a sign, and unwrap one that leads to the heading it is in."""
    marks = CLASSES.in_class(link)
    targets = _heading_and_before(rewriter) if rewriter.is_within(IN_HEADING) else []
    page, _, fragment = link.get("href", "").strip().partition("#")
    held = rewriter.take_element(link, LONGEST_HEADING) if fragment else None
    if held is None:
        return False
    elements = [*targets, *starts_in(held, "a", "span")] if targets else []
    # A heading is looked at again for each link in it.
    elements = [element for element in elements if element._weight() <= LARGEST_TAG]
    ids = {element.get(key) for element in elements for key in ("id", "name")}
    # `absolute_urls` may have put the page's own address in front of the fragment.
    to_itself = (not page or bool(urls.scheme_of(page))) and (
        bool(marks & PERMALINK) or _is_among(fragment, ids)
    )
    text = _shown_text(held).strip()
    label = text.strip(SIGNS).lower()
    is_sign = not label or (len(label) == 1 and "\ue000" <= label <= "\uf8ff")  # An icon font's.
    is_marked = bool(marks or (targets and text in SURE_SIGNS))
    # Other links may lead to its id.
    own = [
        name
        for each in starts_in(held, "a", "span")
        if (name := each.get("id") or each.get("name"))
    ]
    anchor: list[Event] = [Start("a", {"id": own[0]}), End("a")] if own else []
    if is_sign and (is_marked or ((to_itself or not page) and not starts_in(held, "img"))):
        return rewriter.replace(anchor)
    if is_marked and label in LABELS and not _is_whole_heading(label, fragment):
        return rewriter.replace(anchor)
    if to_itself and targets and not is_hidden(link):
        rewriter.give_back(anchor + held[1:-1])
        return True
    rewriter.give_back(held[1:])
    return False


def take_anchor(box: Start, rewriter: Rewriter) -> bool:
    """GitHub's comes after its heading, where it would pass for that of the next."""
    held = rewriter.take_element(box, LONGEST_HEADING) or []
    for at, event in enumerate(held):
        if type(event) is Start and event.name == "a" and CLASSES.in_class(event):
            attrs = dict(event.attrs)
            if name := attrs.pop("id", ""):
                rewriter.current = box.replace(attrs={**box.attrs, "id": name})
                held[at] = event.replace(attrs=attrs)
                break
    rewriter.give_back(held[1:])
    return False


def _heading_and_before(rewriter: Rewriter) -> list[Start]:
    """A generator may put the heading's id on its section, or on an anchor in front of it."""
    for distance in range(1, FARTHEST_HEADING):
        heading = rewriter.ancestor(distance)
        if heading is not None and heading._tag.flags & HEADING:
            before = rewriter.previous_sibling(distance) or rewriter.ancestor(distance + 1)
            is_earlier = before is not rewriter.ancestor(distance + 1)
            if before is None or (is_earlier and before.name in ("section", "article")):
                return [heading]
            return [heading, before]
    return []


def _is_among(fragment: str, names: set[str | None]) -> bool:
    if "%" in fragment and fragment not in names:
        from urllib.parse import unquote

        fragment = unquote(fragment)
    return fragment in names


def _is_whole_heading(label: str, fragment: str) -> bool:
    """A section may well be called "Link"."""
    return fragment.lower().replace("-", " ").rstrip("0123456789 _").endswith(label)


def _shown_text(events: list[Event]) -> str:
    shown = []
    index = 0
    while index < len(events):
        event = events[index]
        if type(event) is Start and SCREEN_READER_ONLY.in_class(event):
            index = end_of(events, index)
        else:
            shown.append(event)
            index += 1
    return text_of(shown)
