"""Remove elements that hold nothing."""

from collections.abc import Callable, Iterable, Iterator

from chowder._core.stage import stage_of
from chowder._core.tags import BLOCK, FOREIGN, TABLE_CELLS, VOID_ELEMENTS
from chowder._events import Comment, End, Event, Start, Text, tag_table
from chowder.limits import DEFAULT_LIMITS, Limits
from chowder.selectors import Selector
from chowder.selectors._marks import MARK, marked

# They mean something with nothing in them.
_STANDS_ALONE = tag_table(
    {
        VOID_ELEMENTS | TABLE_CELLS: True,
        "html head body frameset colgroup script slot template": True,
        "applet audio canvas iframe object video": True,
        "button meter option output progress select selectedcontent textarea": True,
    },
    False,
)
# Stands where a block was removed, lest the words on its two sides become one.
_GAP = Text("\n")


def prune_empty(
    events: Iterable[Event],
    selector: str | Selector = "*",
    *,
    limits: Limits = DEFAULT_LIMITS,
    on_warning: Callable[[str], object] | None = None,
) -> Iterator[Event]:
    """Remove the tags of each match that holds only white space, comments and other such matches.

    Images, media, controls, table cells, SVG and MathML stay. A start tag is held until content
    comes, within the window limits; past them its element stays.
    """
    return stage_of(
        _pruned(marked(events, selector, limits, nested=True), _Pruner(limits, on_warning))
    )


def _pruned(marks: Iterator[Event], pruner: "_Pruner") -> Iterator[Event]:
    for event in marks:
        matches = event is MARK
        if matches:
            event = next(marks)
        if not pruner.holds(event, matches):
            yield from pruner.release()
    yield from pruner.release()


class _Pruner:
    def __init__(self, limits: Limits, on_warning: Callable[[str], object] | None) -> None:
        self.limits = limits
        self.on_warning = on_warning
        self.held: list[Event | None] = []  # None where a start tag was removed.
        self.weight = 0
        self.undecided: list[int] = []  # Where in `held` the open, still empty elements start.
        self.in_word = False  # Whether what went out last would join what comes next.
        self.gap_due = False

    def holds(self, event: Event, matches: bool) -> bool:
        """Take an event, and say whether the open elements may yet turn out empty."""
        if type(event) is End and self.undecided:
            self.remove(self.undecided.pop(), event)
            return bool(self.undecided)
        self.held.append(event)
        if type(event) is Start and matches and not _stands_alone(event):
            self.undecided.append(len(self.held) - 1)
        elif not (type(event) is Comment or (type(event) is Text and event._is_blank())):
            return False
        self.weight += event._weight()
        return bool(self.undecided) and self.has_room()

    def remove(self, index: int, end: End) -> None:
        start = self.held[index]
        self.weight -= start._weight() if start else 0
        self.held[index] = _GAP if end._tag.flags & BLOCK else None
        # What is left of an element with no white space or comment is one gap at most.
        if len(self.held) - index <= 2 and (self.held[-1] is None or self.held[-1] is _GAP):
            has_gap = self.held[index] is _GAP or self.held[-1] is _GAP
            del self.held[index:]
            if has_gap and not (self.held and self.held[-1] is _GAP):
                self.held.append(_GAP)

    def has_room(self) -> bool:
        if len(self.held) <= self.limits.window and self.weight <= self.limits.window_bytes:
            return True
        if self.on_warning:
            self.on_warning(
                "window: prune_empty kept an element that was still empty when the window was "
                "full; raise the window or window_bytes limit"
            )
            self.on_warning = None
        return False

    def release(self) -> list[Event]:
        released: list[Event] = []
        for event in self.held:
            if event is _GAP:
                self.gap_due = self.in_word
            elif event is not None:
                if self.is_parted_from(event):
                    released.append(_GAP)
                released.append(event)
        self.held.clear()
        self.undecided.clear()
        self.weight = 0
        return released

    def is_parted_from(self, event: Event) -> bool:
        """Note an event that goes out, and say whether a removed block parted it from a word."""
        if type(event) is Text and event.text:
            joins, self.in_word = not event.text[0].isspace(), not event.text[-1].isspace()
        elif (type(event) is Start or type(event) is End) and event._tag.flags & BLOCK:
            joins = self.in_word = False
        else:
            return False
        parted, self.gap_due = self.gap_due and joins, False
        return parted


def _stands_alone(start: Start) -> bool:
    if start._tag.flags & FOREIGN:
        return start.namespace in ("svg", "math") or start._has_attributes()
    return _STANDS_ALONE[start._tag.id]
