"""Things to click that are not part of the text: permalinks, edit links and copy buttons.

Each function is given the start just read. If it returns True it has taken the whole element, and
given back whatever should stand in its place; otherwise it has taken nothing.
"""

from chowder import urls
from chowder._events import Event, Start, Text
from chowder.filters._normalize import idioms
from chowder.filters._normalize.languages import KNOWN
from chowder.filters._normalize.reader import Reader, end_of, starts_in, text_of
from chowder.visibility import is_hidden

LONGEST_LABEL = 80
LONGEST_HEADING = 1000


def take_permalink(link: Start, reader: Reader, marks: int, targets: list[Start]) -> bool:
    """Drop a link that is only a sign, and unwrap one that leads to the heading it is in.

    `targets` are the elements whose ids would mean that heading; none outside a heading.
    """
    page, _, fragment = link.get("href", "").strip().partition("#")
    held = reader.take_element(link, LONGEST_HEADING) if fragment else None
    if held is None:
        return False
    elements = [*targets, *starts_in(held, "a", "span")] if targets else []
    names = {element.get(key) for element in elements for key in ("id", "name")}
    # `absolute_urls` may have put the page's own address in front of the fragment.
    to_itself = (not page or bool(urls.scheme_of(page))) and (
        bool(marks & idioms.PERMALINK) or _is_among(fragment, names)
    )
    label = _shown_text(held).strip(idioms.PERMALINK_SIGNS).lower()
    is_sign = not label or (len(label) == 1 and "\ue000" <= label <= "\uf8ff")  # An icon font's.
    is_marked = bool(marks & (idioms.PERMALINK | idioms.MAYBE_PERMALINK))
    if is_sign and (is_marked or ((to_itself or not page) and not starts_in(held, "img"))):
        return True
    if is_marked and label in idioms.PERMALINK_LABELS and not _is_whole_heading(label, fragment):
        return True
    if to_itself and targets and not is_hidden(link):
        reader.give_back(held[1:-1])
        return True
    reader.give_back(held[1:])
    return False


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
        if type(event) is Start and idioms.SCREEN_READER_ONLY.in_class(event):
            index = end_of(events, index)
        else:
            shown.append(event)
            index += 1
    return text_of(shown)


def take_edit_link(start: Start, reader: Reader) -> bool:
    """A wiki's "[edit]"."""
    held = reader.take_element(start, LONGEST_LABEL)
    if held is not None and not starts_in(held, "a"):
        reader.give_back(held[1:])
        return False
    return held is not None


def take_code_control(start: Start, reader: Reader, language: str | None) -> str | None:
    """Take a copy button and return "", or a language's label and return its name; else None.

    `language` is what the block is known to be in. With None, labels are not looked for.
    """
    held = reader.take_element(start, LONGEST_LABEL)
    if held is None:
        return None
    if not starts_in(held, "pre", "code"):
        text = text_of(held).strip().lower()
        letters = "".join(filter(str.isalnum, text))
        if letters in idioms.COPY_LABELS and (letters or len(text) <= 2) and not _has_picture(held):
            return ""
        if language is not None and letters in idioms.OTHER_LABELS:
            return ""
        if language is not None and text and (text in KNOWN or text == language.lower()):
            return text
    reader.give_back(held[1:])
    return None


def _has_picture(held: list[Event]) -> bool:
    """A class of `copy` is also given to advertising copy, and to what illustrates it."""
    is_button = starts_in(held[:1], "button", "clipboard-copy")
    return not is_button and bool(starts_in(held, "img", "iframe", "video", "audio", "math"))


def take_gutter(start: Start, reader: Reader) -> bool:
    """Line numbers."""
    held = reader.take_element(start)
    if held is None:
        return False
    if is_numbering(held):
        return True
    reader.give_back(held[1:])
    return False


def is_numbering(events: list[Event]) -> bool:
    return not starts_in(events, "img") and not any(
        event.text.strip("0123456789.:| \t\n\r\xa0") for event in events if type(event) is Text
    )
