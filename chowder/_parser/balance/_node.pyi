from typing import final

from chowder._events import End, Event, Start, Tag

@final
class Node:
    """An element, from when it is inserted until its end has gone out."""

    start: Start
    tag: Tag
    flags: int
    end: End | None  # Set if the tag's shared one will not do.
    parent: Node | None
    pending: list[object] | None  # Children that wait, as nodes and events.
    flushed: int  # How many of `pending` have gone out.
    offset: int  # In the input.
    depth: int
    context: int  # The bits of `context.py`.
    is_open: bool
    is_held: bool
    has_started: bool
    is_active: bool  # In the list of active formatting elements.

def new_node(start: Start) -> Node: ...
def roomy_list(room: int) -> list[Event]:
    """An empty list that takes so many events before it must grow."""
