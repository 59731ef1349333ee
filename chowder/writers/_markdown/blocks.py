# cython: boundscheck=False, wraparound=False, nonecheck=False
"""Lists and quotes around finished blocks: their markers, indents and blank lines.

A container's marker is written with its first block, so an empty one leaves no trace. Menus make
items the commonest blocks, so each depth has one `Container` and one `Listing`, used over again.
"""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._core.buffer import Buffer
from chowder._core.numbering import Markers
from chowder._events import Start
from chowder.writers._markdown._line import Page, count_lines
from chowder.writers._markdown.options import Bounds, Options
from chowder.writers._markdown.roles import BLOCK, ITEM, NOTE, PARAGRAPH, PLAIN, PREFORMATTED, QUOTE

LARGEST_NUMBER = 999_999_999
# The marks of lists. A colon is for Djot's definitions.
DASH, STAR, PERIOD, PARENTHESIS, COLON, QUOTE_MARK = b"-*.):>"


class Listing:
    """One list."""

    def begin(self, serial: Index, mark: Index, number: Index, step: Index, depth: Index) -> int:
        self.serial = serial
        self.mark = mark
        self.number = number
        self.step = step
        self.depth = depth  # How many containers are open around it.
        self.markers: Markers | None = None  # Those that Markdown has no form for.
        self.is_implied = False
        self.skipped = 0  # Empty items since the last one written.
        # Of the last item written.
        self.is_loose = False
        self.item_indent = 0
        self.item_last = PLAIN
        self.item_last_mark = 0
        return 0

    def is_numbered(self) -> bool:
        return self.mark == PERIOD or self.mark == PARENTHESIS


class Container:
    """The page, a quote or an item."""

    def begin(self, kind: Index, listing: Listing | None, number: Index) -> int:
        self.kind = kind
        self.listing = listing
        self.number = number
        self.task = 0  # What stands in its checkbox.
        self.label: str | None = None  # An item's letter, or the kind of an alert.
        self.lacks_marker = False  # The caller spelled this item, as a parser's paragraph.
        self.width = 0  # Of the prefix of its lines, its ancestors' included.
        # Its last child: the role, in which only indented code is `PREFORMATTED`, and the list.
        self.last = PLAIN
        self.last_serial = 0
        self.last_mark = 0
        self.last_lacks_marker = False
        return 0


class Observer:
    """Told of the output's structure, so that it can be cut into chunks. It takes the output."""

    def enter(self, start: Start, depth: Index) -> int:
        """After each start, and `leave` after each end. Some elements do not change the depth."""
        return 0

    def leave(self, depth: Index) -> int:
        return 0

    def anchor(self, start: Start, words: Index) -> int:
        """It has an id or a name, and `words` says how much has been written before it."""
        return 0

    def heading(self, level: Index, words: Index) -> int:
        """The line at hand is one, and is the next block."""
        return 0

    def end_block(self) -> int:
        """What follows is no part of the last block."""
        return 0

    def begin_block(self, kind: Index, shared: Index, gap: Index) -> int:
        """It shares so many containers with the last. The others' markers follow `gap` bytes."""
        return 0


class Blocks:
    def __init__(self, options: Options, bounds: Bounds) -> None:
        self.out = Page()
        self.is_djot = options.is_djot
        self.bullet = ord(options.bullet)
        self.bounds = bounds
        self.top = Container()
        self.top.begin(BLOCK, None, 0)
        self.containers = [self.top]
        self.depth = 1  # How many of them are open.
        self.written = 1  # And how many of those have had their marker written.
        self.listings: list[Listing] = []
        self.list_depth = 0
        self.lists = 0
        self.count = 0
        self.observer: Observer | None = None
        self.note_marker = ""
        self.note_indent = 0

    def open_note(self, marker: str) -> bool:
        self.note_marker = marker
        # An observer moves notes about, which it cannot do with those that have a prefix.
        return (self.observer is None or self.depth == 1) and self.push(NOTE, None, 0)

    def skip_item(self) -> Index:
        """The note just opened is in the place of an item. Returns that one's number, or -1."""
        listing: Listing | None = self.listings[self.list_depth - 1] if self.list_depth else None
        if listing is None or listing.depth != self.depth - 1 or not listing.is_numbered():
            return -1
        listing.number += listing.step
        return listing.number - listing.step

    def is_at_note_start(self) -> bool:
        return self.top.kind == NOTE and self.written < self.depth

    def open_quote(self) -> bool:
        return self.push(QUOTE, None, 0)

    def continue_list(self) -> int:
        """Make the list just opened a part of the one before it, if they touch."""
        listing = self.current_listing()
        if listing is not None and self.top.last == ITEM and self.top.last_mark == listing.mark:
            listing.serial = self.top.last_serial
        return 0

    def open_list(self, mark: Index, number: Index, step: Index) -> bool:
        """Returns whether it reopened an item, as it does for a list directly in a list."""
        reopens = self.reopen_item()
        self.push_list(mark, number, step)
        return reopens

    def push_list(self, mark: Index, number: Index, step: Index) -> Listing:
        if self.list_depth == len(self.listings):
            self.listings.append(Listing())
        listing: Listing = self.listings[self.list_depth]
        self.list_depth += 1
        self.lists += 1
        listing.begin(self.lists, mark, number, step, self.depth)
        return listing

    def reopen_item(self) -> bool:
        """The last item of the current list, if nothing has been written since."""
        listing = self.current_listing()
        host = self.top
        if listing is None or host.last_serial != listing.serial or listing.item_last == PLAIN:
            return False
        if not self.push(ITEM, listing, 0):
            return False
        self.written += 1
        self.top.width = self.out.indent(host.width, listing.item_indent)
        self.top.last = listing.item_last
        self.top.last_mark = listing.item_last_mark
        return True

    def is_in_definitions(self) -> bool:
        listing = self.current_listing()
        return listing is not None and listing.mark == COLON

    def is_in_numbers(self) -> bool:
        listing = self.current_listing()
        return listing is not None and listing.is_numbered()

    def close_list(self) -> int:
        while self.list_depth:
            self.list_depth -= 1
            listing: Listing = self.listings[self.list_depth]
            if not listing.is_implied:
                break
        return 0

    def current_listing(self) -> Listing | None:
        """The innermost list, unless an item or a quote is open inside it."""
        if not self.list_depth:
            return None
        listing: Listing = self.listings[self.list_depth - 1]
        return listing if listing.depth == self.depth else None

    def renumber(self, number: Index) -> int:
        """The next item of the current list."""
        listing = self.current_listing()
        if listing is not None:
            listing.number = number
        return 0

    def open_item(self) -> bool:
        listing = self.current_listing()
        if listing is None:
            listing = self.push_list(self.bullet, 1, 1)
            listing.is_implied = True
        number = listing.number
        listing.number = number + listing.step
        return self.push(ITEM, listing, number)

    def push(self, kind: Index, listing: Listing | None, number: Index) -> bool:
        if self.depth > self.bounds.nesting:
            self.bounds.warn("nesting")
            return False
        if self.depth == len(self.containers):
            self.containers.append(Container())
        self.top = self.containers[self.depth]
        self.top.begin(kind, listing, number)
        self.depth += 1
        return True

    def close(self) -> int:
        """The innermost quote or item."""
        inner = self.current_listing()
        if inner is not None and inner.is_implied:
            self.list_depth -= 1
        listing = self.top.listing
        if listing is not None and self.written < self.depth:
            listing.skipped += 1
        elif listing is not None:
            listing.item_last = self.top.last
            listing.item_last_mark = self.top.last_mark
        self.depth -= 1
        self.top = self.containers[self.depth - 1]
        self.written = min(self.written, self.depth)
        return 0

    def is_at_item_start(self) -> bool:
        return self.top.kind == ITEM and self.written < self.depth

    def follows_item(self) -> bool:
        """Whether the next block would stand directly in a list, after an item's paragraph."""
        listing = self.current_listing()
        if listing is None or self.top.last_serial != listing.serial:
            return False
        return listing.item_last == PARAGRAPH

    def allows_indented_code(self) -> bool:
        """After a list it would join the last item, and after its like, that block."""
        last = self.top.last
        is_first = self.is_at_item_start() or self.is_at_note_start()
        return not is_first and last != ITEM and last != PREFORMATTED

    def indent(self) -> Index:
        """The width of the prefix that the next block will have."""
        container: Container = self.containers[self.written - 1]
        width = container.width
        for index in range(self.written, self.depth):
            container = self.containers[index]
            is_numbered = container.listing is not None and container.listing.is_numbered()
            width += 2 + (len(str(container.number)) if is_numbered else 0)
        return width

    def is_deep(self) -> bool:
        """Whether indents could outgrow the input, so that `begin` needs a true count of lines."""
        return self.depth > 3

    def begin(self, kind: Index, lines: Index) -> int:
        """End the line of the block before, and write what goes in front of this one."""
        if self.is_deep():
            self.pay_for_indents(lines + 1)
        host: Container = self.containers[self.written - 1]
        self.separate(host)
        written, gap = self.written, self.out.size
        while self.written < self.depth:
            container: Container = self.containers[self.written]
            self.written += 1
            if container.kind == NOTE:
                self.write_note_marker(container, host, kind)
            else:
                self.write_marker(container, host)
            host = container
            if container.label is not None:
                self.write_label(container, kind == PARAGRAPH and self.written == self.depth)
        if self.observer is not None:
            self.observer.begin_block(kind, written, gap)
        if host.task and host.last == PLAIN:
            self.write_task(host, kind)
        host.last = kind
        host.last_serial = host.last_mark = 0
        self.count += 1
        return 0

    def pay_for_indents(self, lines: Index) -> int:
        """Failing that, what is open goes on at the margin."""
        if not self.bounds.spend_on_indents(self.indent() * lines):
            self.bounds.warn("indents")
            for index in range(self.depth):
                container: Container = self.containers[index]
                container.width = container.task = container.last_serial = 0
                container.last = BLOCK
            self.written = self.depth
        return 0

    def separate(self, host: Container) -> int:
        if self.observer is not None:
            self.observer.end_block()
        if not self.count:
            return 0
        is_tight = self.written < self.depth and self.is_tight(host)
        if not is_tight and host.listing is not None:
            host.listing.is_loose = True
        return self.out.end_line(host.width, not is_tight)

    def is_tight(self, host: Container) -> bool:
        """Whether the container about to begin in `host` needs no blank line before it."""
        item: Container = self.containers[self.written]
        listing = item.listing
        if listing is None:
            return False
        if host.last_serial == listing.serial:
            return not listing.is_loose and host.last_lacks_marker == item.lacks_marker
        if host.kind != ITEM or self.is_djot or item.lacks_marker:
            return False
        if host.last == ITEM:
            return not host.last_lacks_marker
        # A list can interrupt a paragraph only if it starts at 1.
        return host.last == PARAGRAPH and (item.number == 1 or not listing.is_numbered())

    def write_marker(self, container: Container, host: Container) -> int:
        listing = container.listing
        if listing is None:
            container.width = self.out.write_marker(host.width, -1, QUOTE_MARK)
            host.last = QUOTE
            host.last_serial = host.last_mark = 0
            return 0
        if host.last_serial != listing.serial:
            if host.last_mark == listing.mark:  # Lists that touch stay apart by their marks.
                listing.mark = _other_mark(listing.mark)
        elif listing.skipped:
            self.write_empty_items(listing, container, host)
        number = max(0, min(container.number, LARGEST_NUMBER)) if listing.is_numbered() else -1
        container.width = self.out.write_marker(host.width, number, listing.mark)
        listing.item_indent = container.width - host.width
        return self.note_item(listing, host, False)

    def write_note_marker(self, note: Container, host: Container, kind: Index) -> int:
        """It may turn out to be an item's, so it is followed as that would be."""
        self.out.write(self.note_marker)
        self.out.is_in_note = host.width > 0
        note.width = self.out.indent(host.width, self.note_indent)
        host.last = ITEM
        host.last_serial = host.last_mark = 0
        if kind == PARAGRAPH and note is self.top:
            return self.out.write(" ")
        return self.out.end_line(note.width, False)

    def note_item(self, listing: Listing, host: Container, lacks_marker: bool) -> int:
        listing.skipped = 0
        listing.is_loose = False
        host.last = ITEM
        host.last_serial = listing.serial
        host.last_mark = listing.mark
        host.last_lacks_marker = lacks_marker
        return 0

    def write_empty_items(self, listing: Listing, item: Container, host: Container) -> int:
        """Without them, a parser would give `item` a lower number than the page does."""
        if listing.is_numbered() and listing.step == 1 and listing.skipped <= item.number:
            for number in range(item.number - listing.skipped, min(item.number, LARGEST_NUMBER)):
                if self.bounds.spend(host.width + 12):
                    self.out.write(f"{number}{chr(listing.mark)}")
                    self.out.end_line(host.width, False)
        return 0

    def write_label(self, container: Container, is_before_text: bool) -> int:
        self.out.write(container.label or "")
        if container.kind == ITEM and is_before_text:
            return self.out.write(" ")
        return self.out.end_line(container.width, not is_before_text)

    def write_task(self, item: Container, kind: Index) -> int:
        self.out.write(f"[{chr(item.task)}] ")
        return 0 if kind == PARAGRAPH else self.out.end_line(item.width, True)

    def write(self, lines: Buffer) -> int:
        """Add to the block that was begun."""
        return self.out.move_lines(lines, self.top.width)

    def write_block(self, kind: Index, lines: Buffer) -> int:
        self.begin(kind, count_lines(lines) if self.is_deep() else 1)
        return self.write(lines)

    def write_text(self, text: str) -> int:
        lines = Buffer()
        lines.write(text)
        return self.write(lines)

    def write_item(self, text: str) -> int:
        """An item of the current list that came with its own marker."""
        listing = self.current_listing()
        host = self.top
        is_host_written = self.written == self.depth
        if listing is None or not self.open_item():
            self.begin(BLOCK, 1)
            return self.write_text(text)
        lacks_marker = self.top.lacks_marker = not _has_marker(text)
        if is_host_written:
            self.separate(host)
            self.count += 1
            if self.observer is not None:
                self.observer.begin_block(BLOCK, self.written, self.out.size)
        self.close()
        if not is_host_written:
            self.begin(BLOCK, 1)
        self.note_item(listing, host, lacks_marker)
        listing.item_last = PLAIN
        return self.write_text(text)

    def write_rule(self) -> int:
        rule = "---"
        if self.is_at_item_start():  # There it would take the bullets in.
            rule = "{}\n---" if self.is_djot else "___"
        self.begin(BLOCK, 1)
        return self.write_text(rule)

    def finish(self) -> int:
        return self.out.end_line(0, False) if self.count else 0


def _other_mark(mark: Index) -> Index:
    if mark == PERIOD or mark == PARENTHESIS:
        return PERIOD + PARENTHESIS - mark
    return COLON if mark == COLON else STAR if mark == DASH else DASH


def _has_marker(item: str) -> bool:
    rest = item.lstrip("0123456789")
    return rest.startswith(("- ", "* ", "+ ") if rest == item else (". ", ") "))
