"""Parts that a page sends in one place to be shown in another."""

import re

from chowder._core.style import revealed
from chowder._events import Comment, End, Event, Start
from chowder._rewriter.rewriter import Rewriter, children_of, end_of, text_of

_PLACE = re.compile(r"(.*)[BP]:([0-9a-f]+)")
_SEGMENT = re.compile(r".*S:[0-9a-f]+")
# The calls of React's inline scripts, which name a place and a segment in either order.
_CALL = re.compile(r"""\$R[CRS]\(\s*["']([^"']+)["']\s*,\s*["']([^"']+)["']""")
TOO_LATE = "window: some streamed parts come too late to be put in their places; raise the limit"
TOO_LARGE = "window: a shadow root is too large for its slots to be filled; raise the limit"


def put_streamed_parts_in_place(first: Start, rewriter: Rewriter) -> bool:
    """React sends a placeholder, and later the content in a hidden element."""
    if not _PLACE.fullmatch(first.get("id", "")):
        return False
    ahead: list[Event] = [first]
    weight = 0
    while len(ahead) < rewriter.window and weight <= rewriter.window_bytes:
        if (event := rewriter.read()) is None:
            break
        ahead.append(event)
        weight += event._weight()
    rest, segments, names = _without_segments(ahead)
    if rewriter.peek() is not None:
        rewriter.warn(TOO_LATE)
    return rewriter.reread(_spliced(rest, segments, names))


def _without_segments(
    events: list[Event],
) -> tuple[list[Event], dict[str, list[Event]], dict[str, str]]:
    """The other events, each segment's content by its id, and the segment for each place."""
    places = {name for event in events if (name := _place_of(event))}
    names = {place: _PLACE.sub(r"\1S:\2", place) for place in places}
    for index, event in enumerate(events):
        if type(event) is Start and event.name == "script":
            for one, other in _CALL.findall(text_of(events[index + 1 : end_of(events, index)])):
                names.update({one: other} if one in places else {other: one})
    wanted = {names[place] for place in places}
    rest: list[Event] = []
    segments: dict[str, list[Event]] = {}
    index = 0
    while index < len(events):
        event, stop = events[index], index + 1
        if type(event) is Start and event.get("id") in wanted:
            wanted.remove(event.get("id", ""))
            stop = end_of(events, index)
            if sum((type(each) is Start) - (type(each) is End) for each in events[index:stop]):
                return rest + events[index:], segments, names  # The window ends within it.
            segments[event.get("id", "")] = events[index + 1 : stop - 1]
        else:
            rest.append(event)
        index = stop
    return rest, segments, names


def _place_of(event: Event) -> str:
    is_template = type(event) is Start and event.name == "template"
    return name if is_template and _PLACE.fullmatch(name := event.get("id", "")) else ""  # type: ignore[attr-defined]


def _spliced(
    events: list[Event], segments: dict[str, list[Event]], names: dict[str, str]
) -> list[Event]:
    done: list[Event] = []
    todo = events[::-1]
    while todo:
        event = todo.pop()
        if not (place := _place_of(event)) or not todo or type(todo[-1]) is not End:
            # Nameless, an unfilled place is not looked at again.
            done.append(Start("template") if place else event)
            continue
        todo.pop()
        if (content := segments.pop(names[place], None)) is not None:
            if "B:" in place:
                _drop_fallback(todo)
            todo += reversed(content)
    return done


def _drop_fallback(todo: list[Event]) -> None:
    """It runs to the comment that ends its boundary, and may hold other boundaries."""
    depth, boundaries = 0, 1
    for index in range(len(todo) - 1, -1, -1):
        event = todo[index]
        depth += (type(event) is Start) - (type(event) is End)
        if type(event) is Comment and not depth:
            boundaries += (event.text in ("$", "$?", "$!")) - (event.text == "/$")
        if not boundaries:
            del todo[index + 1 :]
        # A page saved without its comments does not say where the fallback ends.
        if depth < 0 or not boundaries or (boundaries == 1 and "B:" in _place_of(event)):
            return


def reveal_segment(start: Start, rewriter: Rewriter) -> bool:
    """One whose place was out of reach is shown where it stands."""
    if _SEGMENT.fullmatch(start.get("id", "")):
        rewriter.current = revealed(start)
    return False


def fill_slots(template: Start, rewriter: Rewriter) -> bool:
    """A browser shows a shadow root in place of its host's children, and those in its slots."""
    root = rewriter.take_element(template)
    host: list[Event] = [template]
    if root is None or not rewriter.take_rest(host, -1):
        rewriter.give_back([*(root or [])[1:], *host[1:]])
        if rewriter.peek(rewriter.window - 1) is not None:
            rewriter.warn(TOO_LARGE)
        return rewriter.unwrap()
    assigned: dict[str, list[Event]] = {}
    index = 1
    while index < len(host) - 1:
        child, stop = host[index], end_of(host, index)
        name = child.get("slot", "") if type(child) is Start else ""
        assigned.setdefault(name, []).extend(host[index:stop])
        index = stop
    if not (
        children_of([template, *assigned.get("", []), host[-1]])
        or text_of(assigned.get("", [])).strip()
    ):
        assigned.pop("", None)
    shown: list[Event] = []
    index = 1
    while index < len(root) - 1:
        event, stop = root[index], index + 1
        name = event.name if type(event) is Start else ""
        if name in ("style", "template"):  # Its sheets are its own, as are an inner root's slots.
            stop = end_of(root, index)
            shown += root[index:stop] if name == "template" else []
        elif type(event) is Start and name == "slot" and event.get("name", "") in assigned:
            stop = end_of(root, index)
            shown += [event, *assigned.pop(event.get("name", "")), root[stop - 1]]
        else:
            shown.append(event)
        index = stop
    return rewriter.reread([*shown, host[-1]])
