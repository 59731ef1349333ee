"""Make what an XML schema has read fit for the stages that know only HTML's names."""

from collections.abc import Iterable, Iterator

from chowder._core.tags import HEADINGS
from chowder._events import End, Event, Start, Text

_KNOWN = ("html", "svg", "math")
# Not `article`, `data` or `map`, which are the roots of other vocabularies too.
_HTML_ROOTS = HEADINGS | set("html body div p blockquote pre ul ol dl table span a b i".split())


def with_html_names(events: Iterable[Event]) -> Iterator[Event]:
    """Take the prefix off `h:p` or `svg:rect`, and know HTML that declares no namespace."""
    is_html: bool | None = None
    for event in events:
        if type(event) is not Start and type(event) is not End:
            yield event
            continue
        name, namespace = event.name, event.namespace
        if is_html is None:
            is_html = not namespace and name.lower() in _HTML_ROOTS
        if is_html and not namespace:
            name, namespace = name.lower(), "html"
        elif ":" in name and namespace in _KNOWN:
            name = name.partition(":")[2] or name
        else:
            yield event
            continue
        if type(event) is Start:
            yield event.replace(name=name, namespace=namespace)
        else:
            yield End(name, namespace)


def with_fields_apart(events: Iterable[Event]) -> Iterator[Event]:
    """Part the children of an unknown element with no text of its own, such as a feed's item."""
    is_record = [False]  # For each open element.
    for event in events:
        if type(event) is Start:
            if is_record[-1]:
                yield from (Start("div"), End("div"))
            is_record.append(event.namespace not in _KNOWN)
        elif type(event) is End:
            is_record.pop()
        elif type(event) is Text and is_record[-1] and event.text.strip():
            is_record[-1] = False
        yield event
