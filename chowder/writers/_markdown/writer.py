# cython: boundscheck=False, nonecheck=False
"""The loop over the events, and what each element's start and end do."""

from __future__ import annotations

from collections.abc import Iterator

from chowder._core.aliases import Index
from chowder._core.numbering import Markers, first_and_step, stated_number
from chowder._core.tags import BLOCK as IS_BLOCK
from chowder._core.words import TokenSet, value_starts_with
from chowder._events import Comment, Doctype, End, Event, Instruction, Raw, Start, Text
from chowder.writers._grid.grid import Survey
from chowder.writers._grid.layout import LABEL, RECORD, is_block
from chowder.writers._markdown._line import HAS_ID, HAS_NAME, HAS_ROLE, Frames, names_in
from chowder.writers._markdown.blocks import Blocks
from chowder.writers._markdown.flow import CodeBlock, Flow
from chowder.writers._markdown.notes import Notes
from chowder.writers._markdown.options import Bounds, Options
from chowder.writers._markdown.phrases import KEY_START
from chowder.writers._markdown.roles import (
    BLOCK,
    BREAK,
    BULLETS,
    CELL,
    CODE,
    DEFINITION,
    DEFINITIONS,
    DRAWING,
    HEADING,
    HIDDEN,
    IMAGE,
    INPUT,
    INSERTED,
    ITEM,
    LINK,
    LIST,
    MARKED,
    MATHS,
    NOTE_MARK,
    NUMBERS,
    PARAGRAPH,
    PLAIN,
    PREFORMATTED,
    QUOTATION,
    QUOTE,
    ROLES,
    ROW,
    RUBY_TEXT,
    RULE,
    SECTION,
    SPACED,
    STRONG,
    SUBLIST,
    SUMMARY,
    TABLE,
    TERM,
)
from chowder.writers._markdown.table import Table

PIECE_SIZE = 49_152  # Most pages are one piece, which needs no joining.
CREDIT_PER_ELEMENT = 8
OPENING_QUOTES = (Text("“"), Text("‘"))
CLOSING_QUOTES = (Text("”"), Text("’"))
ALERTS = {
    f"callout-{kind}": f"[!{kind.upper()}]" for kind in "note tip important warning caution".split()
}
RUBY_START, RUBY_END = Text("("), Text(")")
CITES, IS_NOTE, LEADS_BACK = 1, 2, 4
NOTE_ROLES = TokenSet(
    {CITES: "doc-noteref", IS_NOTE: "doc-footnote doc-endnote", LEADS_BACK: "doc-backlink"}
)


def pieces(events: Iterator[Event], options: Options) -> Iterator[str]:
    writer: Writer = Writer(options, events)
    is_end = False
    while not is_end:
        is_end = not writer.fill()
        if is_end:
            writer.finish()
        out = writer.blocks.out
        piece = writer.notes.released(out, is_end) if writer.phrases.has_keys else out.take()
        if piece:
            yield piece
    writer.notes.finish()
    writer.flow.anchors.report()


class Writer:
    def __init__(self, options: Options, events: Iterator[Event]) -> None:
        self.options = options
        self.events = events
        self.piece_size = PIECE_SIZE
        self.bounds = Bounds(options)
        self.blocks = Blocks(options, self.bounds)
        self.flow = Flow(options, self.bounds, self.blocks)
        self.phrases = self.flow.phrases
        self.line = self.phrases.line
        self.anchors = self.flow.anchors
        self.notes = Notes(self.phrases, self.blocks, self.anchors)
        self.depth = 0  # Of the open elements, less tables.
        # For each open element that has an end to handle, the role that it played.
        self.frames = Frames()
        self.tables: list[Table | None] = []  # None for one that is only layout.
        self.survey = Survey(self.bounds.window, self.bounds.window_bytes)
        self.outer_headings = Frames()
        self.quotations = 0
        # How deep the events at hand are in code or a formula, and in what is never shown.
        self.taken_depth = 0
        self.hidden_depth = 0
        self.code: CodeBlock | None = None
        self.formula: Start | None = None

    def fill(self) -> bool:
        """Write one piece. Returns False if the events ended first."""
        out = self.blocks.out
        for event in self.events:
            self.handle(event)
            if out.size >= self.piece_size:
                return True
        return False

    def handle(self, event: Event) -> int:
        if self.hidden_depth:
            self.hidden_depth += (type(event) is Start) - (type(event) is End)
        elif self.code is not None:
            self.handle_in_code(event, self.code)
        elif type(event) is Text:
            self.text(event)
        elif type(event) is Start:
            self.start(event)
            if self.blocks.observer is not None:
                self.blocks.observer.enter(event, self.depth)
        elif type(event) is End:
            self.end(event)
            if self.blocks.observer is not None:
                self.blocks.observer.leave(self.depth)
        elif type(event) is Raw:
            self.raw(event)
        elif not isinstance(event, (Comment, Doctype, Instruction)):
            raise TypeError(f"a writer takes events, not {event!r}")
        return 0

    def text(self, text: Text) -> int:
        if self.line.size > self.bounds.window_bytes:
            return self.flow.text_past_window(text)
        return self.phrases.text(text)

    def is_in_text(self) -> bool:
        """Otherwise there is nothing for the edge of a block to end."""
        return self.line.size > 0 or self.line.is_continued

    def start(self, start: Start) -> int:
        role = ROLES[start._tag.id]
        self.bounds.earned += CREDIT_PER_ELEMENT
        self.depth += role < HIDDEN and role != TABLE
        names = names_in(start)
        if names:
            role = self.start_named(start, role, names)
        if role == PLAIN:
            return 0
        if role == BLOCK:
            return self.flow.boundary() if self.is_in_text() else 0
        if role == CELL and self.frames.top() == ROW and not self.is_in_text():
            self.frames.push(self.open_table_part(start, CELL))
        elif role <= LINK:
            self.frames.push(self.open_style(start, role))
        elif role < CODE:
            self.start_simple(start, role)
        elif role < HEADING:
            self.frames.push(self.open_phrase(role))
        elif role == TABLE:
            self.start_table(start)
        elif role < HIDDEN:
            role = self.open_block(start, role)
            if role != HIDDEN:
                self.frames.push(role)
        elif role == HIDDEN:
            self.hidden_depth = 1
        else:
            self.begin_code(start, role)
        return 0

    def end(self, end: End) -> int:
        role = ROLES[end._tag.id]
        self.end_role(role)
        if role < HIDDEN and role != TABLE:
            self.depth -= 1
            while self.depth < self.anchors.open_depth > 0:
                self.anchors.leave()
            if self.depth < self.notes.open_depth > 0:
                self.flow.end_block()
                self.notes.end_note()
        return 0

    def end_role(self, role: Index) -> int:
        if role == PLAIN:
            return 0
        if role == BLOCK:
            return self.flow.boundary() if self.is_in_text() else 0
        if role == CELL and self.frames.top() == CELL:
            return self.close_table_part(self.frames.pop())
        if role == SPACED:
            return self.phrases.gap()
        if role == RUBY_TEXT:
            return self.text(RUBY_END)
        if (role <= LINK or CODE <= role < HIDDEN) and self.frames.size:
            self.close(self.frames.pop())
        return 0

    def start_named(self, start: Start, role: Index, names: Index) -> Index:
        """One with an id or an ARIA role. Returns the role that it has yet to play."""
        flow, notes = self.flow, self.notes
        kind = NOTE_ROLES.in_value(start, "role") if names & HAS_ROLE else 0
        if role == LINK and (
            notes.begin_reference(start)
            if kind & CITES
            else kind & LEADS_BACK and notes.begin_label()
        ):
            self.frames.push(NOTE_MARK)
            return PLAIN
        words = flow.words_before_heading if flow.heading else self.phrases.words
        if names & HAS_NAME and role == LINK:
            self.add_anchor(start, True, words, 0)
        if names & HAS_ID and kind & IS_NOTE and self.can_be_note(role):
            flow.end_block()
            if notes.begin_note(start.get("id", ""), self.depth, role == ITEM):
                role = PARAGRAPH if role == ITEM or role == DEFINITION else role
        if names & HAS_ID:
            self.add_anchor(start, False, words, self.depth if role == BLOCK else 0)
        return role

    def add_anchor(self, start: Start, is_name: bool, words: Index, depth: Index) -> int:
        if self.blocks.observer is not None:
            return self.blocks.observer.anchor(start, words)
        return self.anchors.add(start, is_name, words, depth)

    def can_be_note(self, role: Index) -> bool:
        """In a cell, a heading, a sentence or another note, it is only its content."""
        if self.flow.in_cell or self.flow.heading or self.notes.open is not None or self.depth < 1:
            return False
        is_block = role == BLOCK or role == PARAGRAPH or role == ITEM or role == DEFINITION
        return is_block or (role == PLAIN and not self.is_in_text())

    def open_style(self, start: Start, role: Index) -> Index:
        if role == LINK:
            return LINK if self.options.has_links and self.phrases.open_link(start) else PLAIN
        if not self.options.is_djot:
            if role == INSERTED:
                return PLAIN
            if role == MARKED:
                role = STRONG
        return role if self.phrases.open_style(role) else PLAIN

    def start_simple(self, start: Start, role: Index) -> int:
        if role == BREAK:
            self.flow.line_break()
        elif role == IMAGE:
            self.flow.make_room()
            self.phrases.image(start)
        elif role == DRAWING:
            self.flow.make_room()
            self.phrases.drawing(start)
        elif role == SPACED:
            self.phrases.gap()
        elif role == RUBY_TEXT:
            self.text(RUBY_START)
        elif role == RULE:
            self.flow.end_block()
            if not self.flow.in_cell:
                self.blocks.write_rule()
        elif role == INPUT and self.is_task(start):
            self.blocks.top.task = ord("x") if start._has("checked") else ord(" ")
        return 0

    def is_task(self, start: Start) -> bool:
        if self.flow.in_cell or self.line.size or not self.blocks.is_at_item_start():
            return False
        return start.get("type", "").lower() == "checkbox"

    def open_phrase(self, role: Index) -> Index:
        if role == CODE:
            self.phrases.change_code(1)
        else:
            self.text(OPENING_QUOTES[self.quotations % 2])
            self.quotations += 1
        return role

    def open_block(self, start: Start, role: Index) -> Index:
        """Returns the role that it plays, which is a plainer one where it cannot play its own."""
        flow = self.flow
        if flow.in_cell and role == CELL:
            self.phrases.gap()
            return SPACED
        if self.is_in_text():
            flow.end_block()
        if role == TERM or role == SUMMARY:
            return self.open_term(role)
        is_in_alert = self.blocks.top.kind == QUOTE and self.blocks.top.label is not None
        if is_in_alert and role == PARAGRAPH and start.get("class") == "callout-kind":
            self.hidden_depth = 1
            self.depth -= 1  # Its end is never seen.
            return HIDDEN
        if flow.in_cell or role == PARAGRAPH:
            return PARAGRAPH
        if role == HEADING:
            self.outer_headings.push(flow.heading)
            flow.words_before_heading = self.phrases.words
            flow.heading = ord(start._tag.name[1]) - ord("0")
            return HEADING
        if role == ITEM:
            if start._has_attributes() and self.blocks.is_in_numbers() and start._has("value"):
                number = stated_number(start)
                if number is not None:
                    self.blocks.renumber(number)
            return self.open_item(start)
        if role == QUOTE:
            return self.open_quote(start)
        if role == BULLETS or role == NUMBERS:
            return self.open_list(start, role)
        if role == DEFINITIONS or role == DEFINITION:
            return self.open_definition(role)
        return self.open_table_part(start, role)

    def open_item(self, start: Start) -> Index:
        if not self.blocks.open_item():
            return PARAGRAPH
        listing = self.blocks.top.listing
        if listing is not None and listing.markers is not None:
            label: str = listing.markers.marker(start).rstrip()
            is_list_marker = self.options.is_djot or label[0].isdecimal()
            self.blocks.top.label = label.replace(".", "\\.") if is_list_marker else label
        return ITEM

    def open_quote(self, start: Start) -> Index:
        if not self.blocks.open_quote():
            return PARAGRAPH
        if start._has_attributes() and not self.options.is_djot:
            self.blocks.top.label = ALERTS.get(start.get("class", ""))
        return QUOTE

    def open_list(self, start: Start, role: Index) -> Index:
        """Markdown's lists count up in digits. Any other is bullets, each with its label."""
        first, step = first_and_step(start) if role == NUMBERS and start._has("start") else (1, 1)
        has_labels = role == NUMBERS and (step < 0 or start.get("type") in ("a", "A", "i", "I"))
        mark = self.blocks.bullet if role == BULLETS or has_labels else ord(".")
        reopens = self.blocks.open_list(mark, first, step)
        listing = self.blocks.current_listing()
        if has_labels and listing is not None:
            listing.markers = Markers(start)
        if start._has_attributes() and value_starts_with(start, "class", "continued"):
            self.blocks.continue_list()
        return SUBLIST if reopens else LIST

    def open_term(self, role: Index) -> Index:
        if role == TERM and not self.flow.in_cell and self.blocks.is_in_definitions():
            return ITEM if self.blocks.open_item() else PARAGRAPH
        return TERM if self.phrases.open_style(STRONG) else PARAGRAPH

    def open_definition(self, role: Index) -> Index:
        """Djot has definition lists. In Markdown they are paragraphs."""
        if not self.options.is_djot:
            return PARAGRAPH
        if role == DEFINITIONS:
            return SUBLIST if self.blocks.open_list(ord(":"), 1, 1) else LIST
        return ITEM if self.blocks.is_in_definitions() and self.blocks.reopen_item() else PARAGRAPH

    def start_table(self, start: Start) -> int:
        shape = self.survey.shape_of(start)
        if shape is None:
            for event in self.survey.read(start, self.events):
                self.handle(event)
            return 0
        if self.flow.in_cell:
            if not is_block(shape):
                return self.frames.push(self.open_block(start, TABLE))
            self.flow.leave_cell()
        self.flow.end_block()
        options, bounds = self.options, self.bounds
        self.tables.append(
            Table(shape, options, bounds, self.blocks, self.phrases) if shape.is_data else None
        )
        self.frames.push(TABLE)
        return 0

    def current_table(self) -> Table | None:
        """The table of data whose own part the innermost open element is."""
        if not TABLE <= self.frames.top() <= ROW:
            return None
        return self.tables[-1]

    def open_table_part(self, start: Start, role: Index) -> Index:
        table = self.current_table()
        if table is None:
            return PARAGRAPH
        if role == SECTION:
            table.change_section(start._tag.name)
        elif role == ROW:
            table.open_row(start)
        else:
            table.cell = start
            if table.is_in_record:
                table.add_field()
                return PARAGRAPH
            self.flow.begin_cell(table)
        return role

    def close(self, role: Index) -> int:
        if role == PLAIN:
            return 0
        if role <= LINK:
            return self.phrases.close_style(role)
        if role == CODE:
            return self.phrases.change_code(-1)
        if role == SPACED:
            return self.phrases.gap()
        if role == NOTE_MARK:
            return self.notes.end_mark()
        if role == QUOTATION:
            self.quotations -= 1
            return self.text(CLOSING_QUOTES[self.quotations % 2])
        if TABLE <= role <= CELL:
            return self.close_table_part(role)
        if self.is_in_text():
            self.flow.end_block()
        if role == ITEM or role == QUOTE:
            self.blocks.close()
        elif role == LIST or role == SUBLIST:
            self.blocks.close_list()
            if role == SUBLIST:
                self.blocks.close()
        elif role == HEADING:
            self.flow.heading = self.outer_headings.pop()
        elif role == TERM:
            self.phrases.close_style(STRONG)
        return 0

    def close_table_part(self, role: Index) -> int:
        table: Table | None = self.tables.pop() if role == TABLE else self.tables[-1]
        if role != CELL:
            self.flow.end_block()
        if table is None:
            return 0
        if role == CELL:
            return table.add_cell(self.flow.take_cell(table))
        if role == ROW:
            table.end_record()
            return table.end_row()
        return table.change_section("") if role == SECTION else table.close()

    def raw(self, raw: Raw) -> int:
        """Directly in a list or a table, it is an item or a row that the caller spelled."""
        if raw is RECORD or raw is LABEL:
            return self.mark_record(raw)
        text = raw.text.replace(KEY_START, "\ufffd")
        table = self.current_table()
        is_item = self.frames.top() in (LIST, SUBLIST)
        if not is_item and (table is None or self.frames.top() == ROW):
            return self.flow.raw(text)
        self.flow.end_block()
        text = text.strip("\n")
        if not text:
            return 0
        return self.blocks.write_item(text) if table is None else table.add_raw_row(text)

    def mark_record(self, mark: Raw) -> int:
        table: Table | None = self.tables[-1] if self.tables and not self.flow.in_cell else None
        if table is not None and mark is RECORD:
            table.expects_record = self.current_table() is table
        elif table is not None and table.is_in_record:
            table.write_label()
        return 0

    def begin_code(self, start: Start, role: Index) -> int:
        """A code block or a formula, of which only the text counts."""
        self.code = CodeBlock(self.options, self.bounds, self.blocks)
        self.taken_depth = 1
        self.formula = start if role == MATHS else None
        if role == PREFORMATTED:
            self.flow.end_block()
            self.code.describe(start)
        return 0

    def handle_in_code(self, event: Event, code: CodeBlock) -> int:
        if type(event) is Text:
            code.text(event)
        elif type(event) is Raw:
            raw: Raw = event
            code.text(Text(raw.text))
        elif type(event) is Start:
            start: Start = event
            role = ROLES[start._tag.id]
            if role == HIDDEN:
                self.hidden_depth = 1
                return 0
            self.taken_depth += 1
            code.start(start, role)
        elif type(event) is End:
            end: End = event
            self.taken_depth -= 1
            code.wants_new_line |= end._tag.flags & IS_BLOCK != 0
        if self.taken_depth == 0:
            self.end_code(code)
        elif code.held.size > code.most_held and self.formula is None:
            if self.flow.in_cell:
                self.flow.leave_cell()
                self.flow.end_block()
            code.write_some()
        return 0

    def end_code(self, code: CodeBlock) -> int:
        self.code = None
        if self.formula is not None:
            return self.flow.formula(self.formula, code.take())
        if self.flow.in_cell:
            text = code.take()
            if "\n" not in text:
                return self.flow.code_line(text)
            code.held.write(text)  # Its row came after the window, or it would be a record.
            self.flow.leave_cell()
            self.flow.end_block()
        return code.finish()

    def end_all(self) -> int:
        """Events that a filter left unbalanced lose nothing."""
        if self.code is not None:
            self.end_code(self.code)
        while self.frames.size:
            self.close(self.frames.pop())
        self.flow.end_block()
        return self.notes.end_note()

    def finish(self) -> int:
        self.end_all()
        if self.phrases.targets.labels:
            self.blocks.begin(BLOCK, 1)
            self.blocks.write_text(self.phrases.targets.definitions())
        return self.blocks.finish()
