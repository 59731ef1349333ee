"""What a callback may return."""

from collections.abc import Mapping

from chowder.errors import VisitorError


class Answer:
    """One of the three constants below, or custom text."""

    __slots__ = ("is_custom", "text")

    def __init__(self, text: str | None = None) -> None:
        self.is_custom = text is not None
        self.text = text or ""


CONTINUE = Answer()
SKIP = Answer()
PRESERVE = Answer()
_WORDS = {"continue": CONTINUE, "skip": SKIP, "preserve_html": PRESERVE}


def understood(name: str, returned: object) -> Answer:
    """The meaning of what the callback `name` returned. An error is raised here."""
    if returned is None:
        return CONTINUE
    word, text = returned, None
    if not isinstance(returned, str) and isinstance(returned, Mapping):
        if "type" in returned:  # html-to-markdown's other spelling.
            word, text = returned["type"], returned.get("output")
        elif len(returned) == 1:
            ((word, text),) = returned.items()
    if isinstance(word, str):
        if word in _WORDS:
            return _WORDS[word]
        if word == "custom" and isinstance(text, str):
            return Answer(text)
        if word == "error" and text is not None:
            raise VisitorError(str(text))
    raise VisitorError(
        f'{name} returned {repr(returned)[:80]}; it must return None, "continue", "skip", '
        '"preserve_html", {"custom": text} or {"error": message}'
    )


def check_late_answer(returned: object) -> None:
    if understood("visit_element_end", returned) is not CONTINUE:
        raise VisitorError(
            "visit_element_end(ctx) comes after the element has been written; "
            "define visit_element_end(ctx, output) to change it"
        )
