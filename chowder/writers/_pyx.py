"""PYX: one event a line, for `grep`, `sed` and `awk`."""

import re
from collections.abc import Iterable, Iterator

from chowder._events import Comment, Doctype, End, Event, Instruction, Raw, Start, Text

_PIECE_SIZE = 16_384
# What would end a name, or its line for some reader.
_ENDS_NAME = re.compile(r"[\s\x00-\x1f]")
_AMBIGUOUS_BACKSLASH = re.compile(r"\\(?=[nrt\\\n\r\t])")


def pyx(events: Iterable[Event]) -> Iterator[str]:
    r"""Write events as PYX. It has no comments and no doctype. This does not sanitize.

    >>> print(*pyx([Start("p", {"id": "x"}), Text("a\tb\n"), End("p")]), end="")
    (p
    Aid x
    -a\tb
    -\n
    )p
    """
    return _pieces(iter(events))


def _pieces(events: Iterator[Event]) -> Iterator[str]:
    parts: list[str] = []
    size = 0
    for event in events:
        parts.append(_lines(event))
        size += len(parts[-1]) + 1
        if size >= _PIECE_SIZE:
            yield "".join(parts)
            parts, size = [], 0
    yield "".join(parts)


def _lines(event: Event) -> str:
    if isinstance(event, Text):
        return _text_lines(event.text)
    if isinstance(event, End):
        return f"){_name(event.name)}\n"
    if isinstance(event, Start):
        lines = [f"A{_name(name)} {_one_line(value)}\n" for name, value in event.attrs.items()]
        return f"({_name(event.name)}\n{''.join(lines)}"
    if isinstance(event, Instruction):
        return f"?{_name(event.target)} {_one_line(event.text)}\n"
    if isinstance(event, Raw):
        return event.text
    if isinstance(event, Comment | Doctype):
        return ""
    raise TypeError(f"the PYX writer takes events, not {type(event).__name__}")


def _text_lines(text: str) -> str:
    """As in TagSoup, each line feed has a line of its own."""
    if "\n" not in text:
        return f"-{_escaped(text)}\n" if text else ""
    return "-\\n\n".join([line and f"-{line}\n" for line in _escaped(text).split("\n")])


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace("\t", "\\t").replace("\r", "\\r")


def _one_line(text: str) -> str:
    """TagSoup escapes nothing here, so a backslash is doubled only where it could be misread."""
    if text.isprintable() and "\\" not in text:
        return text
    text = _AMBIGUOUS_BACKSLASH.sub(r"\\\\", text)
    return text.replace("\t", "\\t").replace("\r", "\\r").replace("\n", "\\n")


def _name(name: str) -> str:
    return name if name.isalnum() else _ENDS_NAME.sub("_", name) or "_"
