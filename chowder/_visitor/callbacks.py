"""Which callback is for which element, and what it is handed.

The names and arguments are html-to-markdown's, so that a visitor written for it runs here.
"""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Callable, Iterable
from typing import NamedTuple

from chowder._events import Event, Start
from chowder._visitor.answers import CONTINUE, Answer, understood
from chowder._visitor.context import VisitContext
from chowder._visitor.preserving import html_of
from chowder._visitor.rendering import Renderer, children, is_cell, plain_text

CUSTOM_ELEMENTS = "*-*"
Callback = Callable[..., object]


class Element(NamedTuple):
    """What a callback's arguments are made from. The lists are empty at the element's start."""

    context: VisitContext
    renderer: Renderer
    visited: list[Event]  # As the callbacks for its content left it.
    source: list[Event]

    def get(self, name: str, default: str | None = None) -> str | None:
        return self.context._start.get(name, default)

    def content(self) -> str:
        return self.renderer.content(self.context, self.visited)

    def output(self) -> str:
        return self.renderer.output(self.context, self.visited)

    def starts(self, *names: str) -> Iterable[Start]:
        return (event for event in self.source if type(event) is Start and event.name in names)

    def ordered(self) -> bool:
        return self.context.tag_name == "ol"


Arguments = Callable[[Element], tuple[object, ...]]


def _nothing(element: Element) -> tuple[object, ...]:
    return ()


def _content(element: Element) -> tuple[object, ...]:
    return (element.content(),)


def _output(element: Element) -> tuple[object, ...]:
    return (element.output(),)


def _code_block(element: Element) -> tuple[object, ...]:
    names = (name for tag in element.starts("pre", "code") for name in tag.get("class", "").split())
    languages = (name.removeprefix("language-") for name in names if name.startswith("language-"))
    return next(languages, None), plain_text(element.visited)


def _list_item(element: Element) -> tuple[object, ...]:
    context = element.context
    return context.parent_tag == "ol", element.renderer.marker(context), element.content()


def _table_row(element: Element) -> tuple[object, ...]:
    starts = [child[0] for child in children(element.source) if is_cell(child[0])]
    names = {start.name for start in starts if type(start) is Start}
    is_header = element.context.parent_tag == "thead" or names == {"th"}
    return element.renderer.cells(element.visited), is_header


def _media_source(element: Element) -> tuple[object, ...]:
    sources = (tag.get("src") for tag in element.starts("audio", "video", "iframe", "source"))
    return (next(filter(None, sources), None),)


# Method: the elements it is for, and its arguments after the context.
_AT_START: dict[str, tuple[str, Arguments]] = {
    "visit_image": ("img", lambda e: (e.get("src", ""), e.get("alt", ""), e.get("title"))),
    "visit_line_break": ("br", _nothing),
    "visit_horizontal_rule": ("hr", _nothing),
    "visit_list_start": ("ul ol menu dir", lambda e: (e.ordered(),)),
    "visit_definition_list_start": ("dl", _nothing),
    "visit_table_start": ("table", _nothing),
    "visit_figure_start": ("figure", _nothing),
    "visit_details": ("details", lambda e: (e.get("open") is not None,)),
    "visit_form": ("form", lambda e: (e.get("action"), e.get("method"))),
    "visit_input": ("input", lambda e: (e.get("type", "text"), e.get("name"), e.get("value"))),
}
_AT_END: dict[str, tuple[str, Arguments]] = {
    "visit_link": ("a", lambda e: (e.get("href"), e.content(), e.get("title"))),
    "visit_heading": (
        "h1 h2 h3 h4 h5 h6",
        lambda e: (int(e.context.tag_name[1]), e.content(), e.get("id")),
    ),
    "visit_code_block": ("pre", _code_block),
    "visit_code_inline": ("code", lambda e: (plain_text(e.visited),)),
    "visit_list_item": ("li", _list_item),
    "visit_list_end": ("ul ol menu dir", lambda e: (e.ordered(), e.output())),
    "visit_definition_term": ("dt", _content),
    "visit_definition_description": ("dd", _content),
    "visit_definition_list_end": ("dl", _output),
    "visit_table_row": ("tr", _table_row),
    "visit_table_end": ("table", _output),
    "visit_blockquote": ("blockquote", lambda e: (e.content(), e.context._quotes)),
    "visit_strong": ("strong b", _content),
    "visit_emphasis": ("em i", _content),
    "visit_strikethrough": ("del s strike", _content),
    "visit_underline": ("u ins", _content),
    "visit_subscript": ("sub", _content),
    "visit_superscript": ("sup", _content),
    "visit_mark": ("mark", _content),
    "visit_summary": ("summary", _content),
    "visit_figcaption": ("figcaption", _content),
    "visit_figure_end": ("figure", _output),
    "visit_button": ("button", _content),
    "visit_audio": ("audio", _media_source),
    "visit_video": ("video", _media_source),
    "visit_iframe": ("iframe", _media_source),
    "visit_custom_element": (
        CUSTOM_ELEMENTS,
        lambda e: (e.context.tag_name, html_of(e.source)),
    ),
}
_GENERAL = ("visit_element_start", "visit_element_end", "visit_text")


class Call(NamedTuple):
    """A callback that the visitor has."""

    name: str
    callback: Callback
    arguments: Arguments


class Calls(NamedTuple):
    """The callbacks for one kind of element, in the order in which they are asked."""

    at_start: tuple[Call, ...]
    at_end: tuple[Call, ...]  # These need the element held.


def first_answer(calls: tuple[Call, ...], element: Element) -> Answer:
    for name, callback, arguments in calls:
        given = arguments(element)
        answer = understood(name, callback(element.context, *given))
        # The writer can fit an element to its neighbours, which it cannot do for custom text.
        is_unchanged = answer.is_custom and name.endswith("_end") and answer.text == given[-1]
        if answer is not CONTINUE and not is_unchanged:
            return answer
    return CONTINUE


class Callbacks:
    """The callbacks that a visitor has, looked up once."""

    def __init__(self, visitor: object) -> None:
        if isinstance(visitor, type):
            raise TypeError(f"visitor must be an instance: write {visitor.__name__}()")
        if isinstance(visitor, str | dict | list | tuple) or inspect.isroutine(visitor):
            kind = type(visitor).__name__
            raise TypeError(f"visitor must be an object with visit_* methods, not a {kind}")
        found = _methods(visitor)
        self.defined = bool(found)
        self.text = found.get("visit_text")
        starts = _calls(found, {"visit_element_start": ("", _nothing)}, "")
        ends = _calls(found, {"visit_element_end": ("", _output)}, "")
        # An end callback that takes no output is only told, after the element has gone out.
        self.after_end: Callback | None = None
        if ends and not _takes_output(ends[0].callback):
            self.after_end, ends = ends[0].callback, ()
        self.general = Calls(starts, ends)
        specific = (_AT_START | _AT_END).items()
        self.by_tag = {
            tag: Calls(starts + _calls(found, _AT_START, tag), _calls(found, _AT_END, tag) + ends)
            for name, (tags, _) in specific
            if name in found
            for tag in tags.split()
        }


def _methods(visitor: object) -> dict[str, Callback]:
    found = {name: getattr(visitor, name, None) for name in (*_GENERAL, *_AT_START, *_AT_END)}
    for name, method in found.items():
        if method is not None and not callable(method):
            raise TypeError(f"the visitor's {name} must be a method, not {type(method).__name__}")
    for name in dir(visitor):
        if name.startswith("visit_") and name not in found and callable(getattr(visitor, name)):
            _warn_of_unknown(f"{type(visitor).__name__}.{name}", name, found)
    return {name: method for name, method in found.items() if method is not None}


def _warn_of_unknown(shown: str, name: str, known: Iterable[str]) -> None:
    """It may be a helper of the visitor's own, so this is no error."""
    from difflib import get_close_matches

    nearest = get_close_matches(name, list(known), n=1, cutoff=0.8)
    advice = f"did you mean {nearest[0]}?" if nearest else "visit_element_start sees every element"
    warnings.warn(f"{shown} is not a callback, and is never called: {advice}", stacklevel=2)


def _calls(
    found: dict[str, Callback], table: dict[str, tuple[str, Arguments]], tag: str
) -> tuple[Call, ...]:
    return tuple(
        Call(name, found[name], arguments)
        for name, (tags, arguments) in table.items()
        if name in found and tag in tags.split(" ")
    )


def _takes_output(callback: Callback) -> bool:
    try:
        inspect.signature(callback).bind("context", "output")
    except TypeError:
        return False
    return True
