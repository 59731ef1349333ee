# cython: boundscheck=False, wraparound=False, nonecheck=False
"""Most markup needs no repair: a start tag only opens an element, and an end tag closes the last.

Such tokens are their own events. The fast path passes them on and makes no nodes. At the first
token that is not so, it shows the rules the start tags that are still open, and they go on as if
they had seen it all.
"""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._core.tags import FOREIGN, HTML_INTEGRATION_POINT, LEAVES_FOREIGN, VOID
from chowder._events import Comment, End, Event, Start, Tag, Text, tag_named, tag_table
from chowder._parser.balance import context as contexts
from chowder._parser.balance.builder import Builder, Mode
from chowder._parser.balance.context import ACTIVE, FLOW, IN_SELECT, METADATA, SHAPES, TEXT
from chowder._parser.balance.xml_syntax import CDATA_HOLDERS
from chowder._scan import RAWTEXT, RCDATA, SCRIPT

ADDS = contexts.ADDS
KEEPS = contexts.KEEPS
UPSET_BY = contexts.UPSET_BY
LONGEST = 1536  # Events.
TEXT_KINDS = bytes(tag_table({"iframe style": RAWTEXT, "script": SCRIPT, "title": RCDATA}, 0))
FONT, NOSCRIPT = map(tag_named, ("font", "noscript"))
PLAIN_TEXT_BODY, PLAIN_TEXT_LINK_BODY = CDATA_HOLDERS
NOWHERE = 0  # As a context: the fast path cannot be taken.


class Level:
    """An element that the fast path opened, and that is still open. Each is used over again."""

    tag: Tag  # As it was spelled.
    first: Index  # Where its start is in the window's output.
    offset: Index
    outer_context: Index


class FastPath:
    def __init__(self, builder: Builder, foreign: Mode, most_depth: Index) -> None:
        self.builder = builder
        self.foreign = foreign
        self.scanner = builder.scanner
        self.most_depth = most_depth
        self.refused = NOSCRIPT if builder.scripting else None
        self.levels: list[Level] = []
        self.depth = 0  # How many of them count.

    def next_token(self) -> Event | None:
        """The next token that needs the rules. All before it have been dealt with."""
        context = self.context_here()
        if context == NOWHERE:
            return self.scanner.next_token()
        output = self.builder.window.output
        begin = len(output)
        try:
            return self.gather(context, output)
        finally:
            if len(output) > begin:
                self.hand_over(output, begin)

    def context_here(self) -> Index:
        builder = self.builder
        current = builder.stack.current
        if builder.skips_newline or builder.stack.on_pop is not None:
            return NOWHERE
        if not (builder.window.count or builder.passes_through()):
            return NOWHERE
        content = builder.mode.content & (FLOW if self.scanner.allows_cdata else current.context)
        if not content or current.context & IN_SELECT:
            return NOWHERE
        if builder.frameset_ok and content != METADATA:
            return NOWHERE
        active = builder.formatting.open_kinds()
        if active < 0:
            return NOWHERE
        if not self.scanner.allows_cdata:
            return current.context & ~ACTIVE | active
        # All of the above holds for the text of a drawing's title too.
        is_shape = current.tag.namespace == "svg" and not current.flags & HTML_INTEGRATION_POINT
        return SHAPES if is_shape else NOWHERE

    def gather(self, context: Index, output: list[Event]) -> Event | None:
        """Stop short of every limit, so that the rules alone meet them."""
        scanner, window = self.scanner, self.builder.window
        longest = len(output) + min(LONGEST, window.nodes_left())
        last_offset = window.last_offset(scanner.offset)
        deepest = self.most_depth - self.builder.stack.current.depth
        while True:
            token = scanner.next_token()
            if len(output) >= longest or scanner.offset > last_offset:
                return token
            if type(token) is Text:
                text: Text = token
                if not text._is_spacing and (text._has_nul or not context & (FLOW | SHAPES | TEXT)):
                    return token
                output.append(token)
            elif type(token) is Start:
                inner = self.start(token, context, output) if self.depth < deepest else NOWHERE
                if inner == NOWHERE:
                    return token
                context = inner
            elif type(token) is End:
                end: End = token
                if self.depth == 0:
                    return token
                level = self.levels[self.depth - 1]
                if end._tag is not level.tag:
                    return token
                self.depth -= 1
                context = level.outer_context
                if scanner.allows_cdata:
                    token = end._tag.in_svg().end()
                    scanner.allows_cdata = context & SHAPES != 0
                output.append(token)
            elif type(token) is Comment:
                output.append(token)
            else:
                return token

    def start(self, start: Start, context: Index, output: list[Event]) -> Index:
        """Returns the context of the next token."""
        tag = start._tag
        if context & SHAPES:
            return self.start_shape(start, context, output)
        if context & UPSET_BY[tag.id] or tag is self.refused:
            return NOWHERE
        if tag.flags & VOID:
            output.append(start)
            output.append(tag.end())
            return context
        inner = context & KEEPS[tag.id] | ADDS[tag.id]
        if inner & SHAPES:
            return self.start_shape(start, context, output)
        if start._self_closing or tag is PLAIN_TEXT_BODY or tag is PLAIN_TEXT_LINK_BODY:
            return NOWHERE
        if inner & TEXT:
            self.scanner.read_text(TEXT_KINDS[tag.id], tag)
        self.open(start, context, output)
        return inner

    def start_shape(self, start: Start, context: Index, output: list[Event]) -> Index:
        if start._tag.flags & LEAVES_FOREIGN or start._tag is FONT:
            return NOWHERE
        shape = start._tag.in_svg()
        if start._self_closing:
            start._make_foreign(shape)
            output.append(start)
            output.append(shape.end())
            return context
        self.open(start, context, output)
        start._make_foreign(shape)
        self.scanner.allows_cdata = True
        return TEXT if shape.flags & HTML_INTEGRATION_POINT else SHAPES

    def open(self, start: Start, context: Index, output: list[Event]) -> Index:
        if self.depth == len(self.levels):
            self.levels.append(Level())
        level = self.levels[self.depth]
        level.tag = start._tag
        level.first = len(output)
        level.offset = self.scanner.offset
        level.outer_context = context
        self.depth += 1
        output.append(start)
        return 0

    def hand_over(self, output: list[Event], begin: Index) -> Index:
        """Open by the rules what is still open, and take back from `output` what must wait."""
        builder = self.builder
        window = builder.window
        waits = not builder.passes_through()
        final = begin if waits else len(output)
        window.output = []  # For the starts that the rules repeat.
        for index in range(self.depth):
            level = self.levels[index]
            first = level.first
            if waits:
                window.hold(builder.stack.current, output[begin:first])
            begin = first + 1
            self.catch_up(output[first], level)  # type: ignore[arg-type]
            if not waits and not builder.passes_through():
                waits, final = True, first
        if waits:
            window.hold(builder.stack.current, output[begin:])
            del output[final:]
        window.output = output
        self.depth = 0
        return 0

    def catch_up(self, start: Start, level: Level) -> Index:
        builder = self.builder
        if start._tag.flags & FOREIGN:
            start._make_foreign(level.tag)
        builder.window.offset = level.offset
        builder.is_catching_up = True
        mode = self.foreign if level.outer_context & SHAPES else builder.mode
        mode.start(start)
        builder.is_catching_up = False
        return 0
