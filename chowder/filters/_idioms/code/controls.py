"""What a code block shows that is not code: copy buttons, labels and line numbers.

Each `take_` function is given the start just read, and takes the whole element or nothing.
"""

from chowder._core.words import TokenSet
from chowder._events import Event, Start, Text
from chowder._rewriter.rewriter import Rewriter, starts_in, text_of
from chowder.filters._idioms import names
from chowder.filters._idioms.code.languages import KNOWN

LONGEST_LABEL = 80
COPY_BUTTONS = TokenSet({1: names.COPY_BUTTONS})
COPYING = TokenSet({1: "copy copybtn clipboard"})
LABELLING = ("class", "id", "title", "aria-label")
# The whole text of a control, in lower case, with spaces and punctuation removed.
COPY_LABELS = frozenset(
    """
    copy copied copycode copytoclipboard copycodetoclipboard copiedtoclipboard copysnippet
    copycopied copyedit contentcopy copier kopieren copiar copia копировать 复制 复制代码 複製
    コピー 복사
    """.split()
) | {""}
# The same for an editor's ruler, and for SyntaxHighlighter's toolbar.
OTHER_LABELS = frozenset({"xxxxxxxxxx", "viewsourceprint"})


def take_code_control(start: Start, rewriter: Rewriter, language: str | None) -> str | None:
    """Take a copy button and return "", or a language's label and return its name; else None.

    `language` is what the block is known to be in. With None, labels are not looked for.
    """
    held = rewriter.take_element(start, LONGEST_LABEL)
    if held is None:
        return None
    text = text_of(held).strip().lower()
    letters = "".join(filter(str.isalnum, text))
    if language is not None and letters in OTHER_LABELS:
        return ""
    if not starts_in(held, "pre", "code"):
        is_label = letters in COPY_LABELS and (letters or len(text) <= 2)
        if (is_label or (len(text) <= 20 and _is_copy_button(start))) and not _has_picture(held):
            return ""
        if language is not None and text and (text in KNOWN or text == language.lower()):
            return text
    rewriter.give_back(held[1:])
    return None


def _is_copy_button(start: Start) -> bool:
    return COPY_BUTTONS.in_class(start) != 0 and not start._has("href")


def take_marked_control(start: Start, rewriter: Rewriter, is_beside_code: bool) -> bool:
    """Take something clickable, whatever it says, if its place or its name makes it a control."""
    if not (is_beside_code or any(COPYING.in_parts(start, name) for name in LABELLING)):
        return False
    held = rewriter.take_element(start, LONGEST_LABEL)
    if held is not None and (
        starts_in(held, "pre", "code") or text_of(held).strip().lower() in KNOWN
    ):
        rewriter.give_back(held[1:])
        return False
    return held is not None


def _has_picture(held: list[Event]) -> bool:
    """A class of `copy` is also given to advertising copy, and to what illustrates it."""
    is_button = starts_in(held[:1], "button", "clipboard-copy")
    return not is_button and bool(starts_in(held, "img", "iframe", "video", "audio", "math"))


def take_gutter(start: Start, rewriter: Rewriter) -> bool:
    """Line numbers."""
    held = rewriter.take_element(start)
    if held is None:
        return False
    if is_numbering(held):
        return True
    rewriter.give_back(held[1:])
    return False


def is_numbering(events: list[Event]) -> bool:
    return not starts_in(events, "img") and not any(
        event.text.strip("0123456789.:| \t\n\r\xa0") for event in events if type(event) is Text
    )
