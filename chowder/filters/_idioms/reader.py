# cython: nonecheck=False
"""The stream of events, with bounded looking ahead, and questions about what was taken from it."""

from collections.abc import Callable, Iterator

from chowder._core.aliases import Index
from chowder._core.tags import UNRENDERED
from chowder._core.words import trimmed_size
from chowder._events import Comment, End, Event, Start, Tag, Text, tag_named
from chowder.filters._idioms._queue import Queue
from chowder.limits import Limits

# An idiom that turns out not to be one is read again, and may hold another such. This many
# readings of an event are allowed on average, which keeps the time linear.
MOST_READINGS = 4
MOST_BLANKS = 32
BASE = tag_named("base")
TEMPLATE = tag_named("template")


class Reader:
    """It takes a list of events at a time from a source that has `_take_batch`, else one event."""

    def __init__(self, source: Iterator[Event], limits: Limits) -> None:
        if not isinstance(limits, Limits):
            raise TypeError(f"limits must be a Limits, not {type(limits).__name__}")
        self.use(source)
        self.fresh: Queue[Event] = Queue()  # What is left of the last batch.
        self.awaits_base = False
        self.resolve_batch: Callable[[list[Event]], list[Event]] | None = None
        self.window = limits.window
        self.window_bytes = limits.window_bytes
        # A stack, with its height kept apart: a list that shrinks is reallocated.
        self.returned: list[Event | None] = []
        self.waiting = 0
        self.credit = MOST_READINGS * limits.window

    def use(self, source: Iterator[Event]) -> None:
        self.source = source
        self.take_batch: Callable[[], list[Event]] | None = getattr(source, "_take_batch", None)

    def refill(self) -> bool:
        """Fetch a batch, as the last has been read. False at the end of the source."""
        if self.take_batch is not None:
            self.accept(self.take_batch())
            return self.fresh.size > 0
        for event in self.source:
            if event is None:  # It would pass for the end, and the rest would be lost.
                raise TypeError("normalize takes events, not None")
            if self.resolve_batch is None:
                self.fresh.put(event)
            else:
                self.accept([event])
            return True
        return False

    def accept(self, batch: list[Event]) -> None:
        self.fresh.take_over(batch if self.resolve_batch is None else self.resolve_batch(batch))

    def resolve_urls(self, base_url: object, again: Event | None) -> None:
        """Do what `absolute_urls` does from here on. `again` was just taken, and comes first."""
        from chowder.filters._absolute_urls import Resolver

        self.awaits_base = False
        self.resolve_batch = Resolver(self.source, base_url).resolve_batch
        batch = [] if again is None else [again]
        while (event := self.fresh.take()) is not None:
            batch.append(event)
        self.accept(batch)

    def peek(self) -> Event | None:
        if self.waiting:
            return self.returned[self.waiting - 1]
        if not self.fresh.size and not self.refill():
            return None
        event = self.fresh.peek(0)
        # Up to one of these, a resolver with no address has nothing to change or to note.
        if self.awaits_base and type(event) is Start:
            start: Start = event
            if start._tag is BASE or start._tag is TEMPLATE:
                self.resolve_urls(None, None)
                return self.fresh.peek(0)
        return event

    def read(self) -> Event | None:
        event = self.peek()
        if self.waiting:
            self.waiting -= 1
            self.returned[self.waiting] = None
        else:
            self.fresh.take()
        return event

    def unread(self, event: Event) -> None:
        if self.waiting == len(self.returned):
            self.returned.append(event)
        else:
            self.returned[self.waiting] = event
        self.waiting += 1

    def give_back(self, events: list[Event]) -> None:
        """Have `events` read next."""
        for event in reversed(events):
            self.unread(event)

    def peek_text(self) -> str:
        """The text that comes next, as far as the window reaches. Nothing is taken."""
        taken: list[Event] = []
        parts: list[str] = []
        weight: Index = 0
        while len(taken) < self.window and weight < self.window_bytes:
            event = self.peek()
            if type(event) is not Text:
                break
            self.read()
            taken.append(event)
            parts.append(event.text)
            weight += event._weight()
        self.give_back(taken)
        return "".join(parts)

    def take_blanks(self) -> list[Event]:
        """The comments and white space that come next."""
        taken: list[Event] = []
        while len(taken) < MOST_BLANKS:
            event = self.peek()
            if not (type(event) is Comment or (type(event) is Text and event._is_blank())):
                break
            self.read()
            taken.append(event)
        return taken

    def next_start(self) -> Start | None:
        """The start that comes next, but for comments and white space. Nothing is taken."""
        event = self.peek()
        if type(event) is Text or type(event) is Comment:
            blanks = self.take_blanks()
            event = self.peek()
            self.give_back(blanks)
        return event if type(event) is Start else None

    def may_follow_void(self, tag: Tag) -> bool:
        """False if, after the end that comes next, a glance shows something other than `tag`."""
        event = self.fresh.peek(1)
        if type(event) is Text and event._is_blank():
            event = self.fresh.peek(2)
        is_other = type(event) is End or (type(event) is Start and event._tag is not tag)
        return self.waiting > 0 or not is_other

    def take_element(self, start: Start, most_text: Index = -1) -> list[Event] | None:
        """All the events of the element whose `start` was just read.

        None, with nothing taken, if it is over the window or has over `most_text` bytes of text.
        """
        held: list[Event] = [start]
        if self.take_rest(held, most_text):
            return held
        self.give_back(held[1:])
        return None

    def take_rest(self, held: list[Event], most_text: Index) -> bool:
        """Add the events of the element just started to `held`; False if only some would fit."""
        depth: Index = 1
        weight: Index = 0
        text: Index = 0
        while len(held) < self.window and weight <= self.window_bytes and not 0 <= most_text < text:
            if not self.waiting:
                self.credit += MOST_READINGS
            elif self.credit <= 0:
                return False
            self.credit -= 1
            event = self.read()
            if event is None:
                return False
            held.append(event)
            weight += event._weight()
            if type(event) is Start:
                depth += 1
            elif type(event) is Text:
                text += trimmed_size(event)
            elif type(event) is End:
                depth -= 1
                if depth == 0:
                    return True
        return False


def end_of(events: list[Event], index: Index) -> Index:
    """The index after the element that starts at `index`, or the length if it is cut off."""
    depth: Index = 0
    while index < len(events):
        event = events[index]
        index += 1
        if type(event) is Start:
            depth += 1
        elif type(event) is End:
            depth -= 1
        if depth <= 0:
            break
    return index


def children_of(element: list[Event]) -> list[list[Event]]:
    """The events of each child element."""
    children = []
    index: Index = 1
    while index < len(element) - 1:
        stop = end_of(element, index)
        if type(element[index]) is Start:
            children.append(element[index:stop])
        index = stop
    return children


def text_of(events: list[Event]) -> str:
    """The text that would be rendered."""
    parts: list[str] = []
    index: Index = 0
    while index < len(events):
        event = events[index]
        if type(event) is Start and event._tag.flags & UNRENDERED:
            index = end_of(events, index)
            continue
        if type(event) is Text:
            parts.append(event.text)
        index += 1
    return "".join(parts)


def starts_in(events: list[Event], *names: str) -> list[Start]:
    return [event for event in events if type(event) is Start and event.name in names]
