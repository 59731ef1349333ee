"""Each match as a small tree. One match is held at a time, up to `limits.size`."""

from collections.abc import Callable, Iterable, Iterator

from chowder._core.stage import stage_of
from chowder._events import Event
from chowder.limits import DEFAULT_LIMITS, Limits
from chowder.selectors import Selector
from chowder.selectors._marks import MARK, marked, rest_of_match
from chowder.tree._nodes import Element, Fragment, Node, build_element


def subtrees(
    events: Iterable[Event], selector: str | Selector, *, limits: Limits = DEFAULT_LIMITS
) -> Iterator[Element]:
    """Yield each outermost match as an `Element` without a parent, holding one at a time."""
    marks = marked(events, selector, limits, outside=False)
    return (build_element(rest_of_match(marks), limits) for _mark in marks)


def edit(
    events: Iterable[Event],
    selector: str | Selector,
    callback: Callable[[Element], Node | None],
    *,
    limits: Limits = DEFAULT_LIMITS,
) -> Iterator[Event]:
    """Hold each outermost match as an `Element`, and call `callback` with it.

    The callback may change the element, remove it, replace it or put nodes beside it. If it
    returns a node, that takes the place of all this.
    """
    if not callable(callback):
        raise TypeError(f"callback must be a function of an Element, not {callback!r}")
    return stage_of(_edited(marked(events, selector, limits), callback, limits))


def _edited(
    marks: Iterator[Event], callback: Callable[[Element], object], limits: Limits
) -> Iterator[Event]:
    for event in marks:
        if event is not MARK:
            yield event
            continue
        element = build_element(rest_of_match(marks), limits)
        place = Fragment(element)
        result = callback(element)
        if result is not None and not isinstance(result, Node):
            raise TypeError(
                f"edit's callback must return None or a node, not {type(result).__name__}; "
                "for text, return TextNode(text)"
            )
        yield from (place if result is None else result).events()
        place.clear()  # A match without content is then freed at once, however large its tag.
