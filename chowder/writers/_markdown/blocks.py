"""Lists and quotes around finished blocks: their markers, indents and blank lines.

A container's marker is written with its first block, so an empty one leaves no trace.
"""

from __future__ import annotations

from chowder._aliases import Index
from chowder._text import Buffer
from chowder.writers._markdown._line import Page, count_lines
from chowder.writers._markdown.bounds import Bounds
from chowder.writers._markdown.options import Options
from chowder.writers._markdown.roles import BLOCK, ITEM, PARAGRAPH, PLAIN, PREFORMATTED, QUOTE

LARGEST_NUMBER = 999_999_999
MARKERS = {"-": "- ", "*": "* ", "+": "+ ", ":": ": "}
OTHER_MARKS = {"-": "*", "*": "-", "+": "-", ".": ")", ")": "."}


class Listing:
    """One list. Its `mark` is "." if it is numbered, and ":" for Djot's definitions."""

    def __init__(self, mark: str, number: Index, step: Index, depth: Index) -> None:
        self.mark = mark
        self.number = number
        self.step = step
        self.depth = depth  # How many containers are open around it.
        self.is_implied = False
        self.ends_in_text = False
        self.skipped = 0  # Empty items since the last one written.
        self.last_item: Container | None = None


class Container:
    def __init__(self, kind: Index) -> None:
        self.kind = kind
        self.listing: Listing | None = None
        self.number = 0
        self.task = ""
        self.prefix = ""  # Of every line in it but the first, its ancestors' included.
        self.last = PLAIN  # The role of its last child. Only indented code is `PREFORMATTED`.
        self.last_listing: Listing | None = None
        self.has_blank_line = False
        self.lacks_marker = False  # The caller spelled this item, as a parser's paragraph.


class Blocks:
    def __init__(self, options: Options, bounds: Bounds) -> None:
        self.out = Page()
        self.options = options
        self.bounds = bounds
        self.top = Container(BLOCK)
        self.containers = [self.top]  # Those past `depth` are closed: popping would reallocate.
        self.depth = 1
        self.written = 1  # How many of them have had their marker written.
        self.listings: list[Listing] = []
        self.count = 0

    def open_quote(self) -> bool:
        return self.push(Container(QUOTE))

    def open_list(self, mark: str, number: Index, step: Index) -> bool:
        """Returns whether it reopened an item, as it does for a list directly in a list."""
        reopens = self.reopen_item()
        self.listings.append(Listing(mark, number, step, self.depth))
        return reopens

    def reopen_item(self) -> bool:
        """The last item of the current list, if nothing has been written since."""
        listing = self.current_listing()
        if listing is None or listing.last_item is None or self.top.last_listing is not listing:
            return False
        if listing.last_item.last == PLAIN or not self.push(listing.last_item):
            return False
        self.written += 1
        return True

    def is_in_definitions(self) -> bool:
        listing = self.current_listing()
        return listing is not None and listing.mark == ":"

    def close_list(self) -> int:
        while self.listings:
            listing: Listing = self.listings.pop()
            listing.last_item = None  # They refer to each other.
            if not listing.is_implied:
                break
        return 0

    def current_listing(self) -> Listing | None:
        """The innermost list, unless an item or a quote is open inside it."""
        if not self.listings:
            return None
        listing: Listing = self.listings[-1]
        return listing if listing.depth == self.depth else None

    def open_item(self, number: Index) -> bool:
        """`number` is -1 for the next one."""
        listing = self.current_listing()
        if listing is None:
            listing = Listing(self.options.bullet, 1, 1, self.depth)
            listing.is_implied = True
            self.listings.append(listing)
        item: Container = Container(ITEM)
        item.listing = listing
        item.number = listing.number if number < 0 else number
        listing.number = item.number + listing.step
        return self.push(item)

    def push(self, container: Container) -> bool:
        if self.depth > self.bounds.nesting:
            self.bounds.warn("nesting")
            return False
        if self.depth == len(self.containers):
            self.containers.append(container)
        self.containers[self.depth] = container
        self.depth += 1
        self.top = container
        return True

    def close(self) -> int:
        """The innermost quote or item."""
        listing = self.current_listing()
        if listing is not None and listing.is_implied:
            listing.last_item = None
            self.listings.pop()
        if self.written < self.depth and self.top.listing is not None:
            self.top.listing.skipped += 1
        self.depth -= 1
        self.top = self.containers[self.depth - 1]
        self.written = min(self.written, self.depth)
        return 0

    def is_at_item_start(self) -> bool:
        return self.top.kind == ITEM and self.written < self.depth

    def allows_indented_code(self) -> bool:
        """After a list it would join the last item, and after its like, that block."""
        return (
            not self.is_at_item_start() and self.top.last != ITEM and self.top.last != PREFORMATTED
        )

    def indent(self) -> Index:
        """The width of the prefix that the next block will have."""
        container: Container = self.containers[self.written - 1]
        width = len(container.prefix)
        for index in range(self.written, self.depth):
            container = self.containers[index]
            is_numbered = container.listing is not None and container.listing.mark in ".)"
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
        while self.written < self.depth:
            container: Container = self.containers[self.written]
            self.written += 1
            self.write_marker(container, host)
            host = container
        if host.task and host.last == PLAIN:
            self.write_task(host, kind)
        host.last = kind
        host.last_listing = None
        self.count += 1
        return 0

    def pay_for_indents(self, lines: Index) -> int:
        """Failing that, what is open goes on at the margin."""
        container: Container
        if not self.bounds.spend_on_indents(self.indent() * lines):
            self.bounds.warn("indents")
            for container in self.containers[: self.depth]:
                container.prefix = container.task = ""
                container.last = BLOCK
                container.last_listing = None
            self.written = self.depth
        return 0

    def separate(self, host: Container) -> int:
        if not self.count:
            return 0
        is_tight = self.written < self.depth and self.is_tight(host)
        host.has_blank_line |= not is_tight
        return self.out.end_line(host.prefix, not is_tight)

    def is_tight(self, host: Container) -> bool:
        """Whether the container about to begin in `host` needs no blank line before it."""
        item: Container = self.containers[self.written]
        listing = item.listing
        if listing is None:
            return False
        if host.last_listing is listing:
            last = listing.last_item
            is_loose = last is not None and last.has_blank_line
            return not is_loose and listing.ends_in_text == item.lacks_marker
        if host.kind != ITEM or self.options.is_djot or item.lacks_marker:
            return False
        if host.last == ITEM:
            return not (host.last_listing is not None and host.last_listing.ends_in_text)
        # A list can interrupt a paragraph only if it starts at 1.
        return host.last == PARAGRAPH and (item.number == 1 or listing.mark not in ".)")

    def write_marker(self, container: Container, host: Container) -> int:
        listing = container.listing
        if listing is None:
            marker = indent = "> "
        else:
            if host.last_listing is not listing:
                self.choose_mark(listing, host.last_listing)
            elif listing.skipped:
                self.write_empty_items(listing, container, host)
            listing.skipped = 0
            listing.ends_in_text = False
            listing.last_item = container
            if listing.mark == "." or listing.mark == ")":
                marker = f"{max(0, min(container.number, LARGEST_NUMBER))}{listing.mark} "
                indent = " " * len(marker)
            else:
                marker = MARKERS[listing.mark]
                indent = "  "
        self.out.add(marker)
        container.prefix = host.prefix + indent if host.prefix else indent
        host.last = container.kind
        host.last_listing = listing
        return 0

    def write_empty_items(self, listing: Listing, item: Container, host: Container) -> int:
        """Without them, a parser would give `item` a lower number than the page does."""
        if listing.mark in ".)" and listing.step == 1 and listing.skipped <= item.number:
            for number in range(item.number - listing.skipped, min(item.number, LARGEST_NUMBER)):
                if self.bounds.spend(len(host.prefix) + 12):
                    self.out.write(f"{number}{listing.mark}\n{host.prefix}")
        return 0

    def choose_mark(self, listing: Listing, previous: Listing | None) -> int:
        """Lists that touch stay apart only if their marks differ."""
        if previous is not None and previous.mark == listing.mark and listing.mark != ":":
            listing.mark = OTHER_MARKS[listing.mark]
        return 0

    def write_task(self, item: Container, kind: Index) -> int:
        self.out.write(item.task)
        if kind != PARAGRAPH:
            self.out.end_line(item.prefix, True)
        return 0

    def write(self, lines: Buffer) -> int:
        """Add to the block that was begun."""
        return self.out.move_lines(lines, self.top.prefix)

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
        if listing is None or not self.open_item(-1):
            self.begin(BLOCK, 1)
            return self.write_text(text)
        item: Container = self.top
        item.lacks_marker = not _has_marker(text)
        if self.written < self.depth - 1:
            self.close()
            self.begin(BLOCK, 1)
        else:
            self.separate(self.containers[self.depth - 2])
            self.close()
            self.count += 1
        self.top.last = ITEM
        self.top.last_listing = listing
        listing.last_item = item
        listing.skipped = 0
        listing.ends_in_text = item.lacks_marker
        return self.write_text(text)

    def write_rule(self) -> int:
        rule = "---"
        if self.is_at_item_start():  # There it would take the bullets in.
            rule = "{}\n---" if self.options.is_djot else "___"
        self.begin(BLOCK, 1)
        return self.write_text(rule)

    def finish(self) -> int:
        if self.count:
            self.out.write("\n")
        return 0


def _has_marker(item: str) -> bool:
    rest = item.lstrip("0123456789")
    return rest.startswith(("- ", "* ", "+ ") if rest == item else (". ", ") "))
