# cython: boundscheck=False, nonecheck=False
"""Where inline content goes when it ends: into a paragraph, a heading or a table's cell."""

from __future__ import annotations

from chowder._core.aliases import Index
from chowder._core.buffer import Buffer
from chowder._events import Start, Text
from chowder.writers._markdown._line import (
    CONTINUED,
    IN_CELL,
    IN_HEADING,
    IN_PARAGRAPH,
    IN_PART,
    WITH_REFERENCES,
    WITH_SPACE_BREAKS,
    WITH_WRAPPING,
    display_width,
)
from chowder.writers._markdown.blocks import Blocks
from chowder.writers._markdown.bounds import Bounds
from chowder.writers._markdown.options import Options
from chowder.writers._markdown.phrases import Phrases
from chowder.writers._markdown.roles import BLOCK, PARAGRAPH
from chowder.writers._markdown.table import Table

LONGEST_UNDERLINE = 80
SEPARATORS = frozenset(",;|/·•»›")
LONGEST_SEPARATOR = 3  # In bytes.
HEADING_MARKS = ("", "# ", "## ", "### ", "#### ", "##### ", "###### ")


class Flow:
    def __init__(self, options: Options, bounds: Bounds, blocks: Blocks) -> None:
        self.options = options
        self.bounds = bounds
        self.blocks = blocks
        self.phrases = Phrases(options, bounds)
        self.escaped = Buffer()
        self.heading = 0  # Its level.
        self.in_cell = False
        self.table: Table | None = None  # Whose cell that is.
        self.is_continued = False  # The block at hand was too large to hold, and is partly written.
        self.place = WITH_REFERENCES if options.has_references else 0
        self.paragraph_place = IN_PARAGRAPH
        if options.wrap:
            self.paragraph_place |= WITH_WRAPPING
        if options.breaks_with_spaces:
            self.paragraph_place |= WITH_SPACE_BREAKS

    def text_past_window(self, text: Text) -> int:
        """Write what is held as soon as that parts no word from its delimiters."""
        phrases = self.phrases
        word, space, rest = text.text.replace("\n", " ").partition(" ")
        if not phrases.line.gap and (space or not phrases.is_bare()):
            phrases.text(Text(word))
            if not space:
                return 0
            phrases.gap()
            text = Text(rest)
        self.write_part()
        return phrases.text(text)

    def make_room(self) -> int:
        line = self.phrases.line
        if line.size > self.bounds.window_bytes and (line.gap or self.phrases.is_bare()):
            self.write_part()
        return 0

    def leave_cell(self) -> int:
        """What is too large to hold as a cell goes on as blocks."""
        self.bounds.warn("table")
        self.in_cell = False
        self.phrases.break_markup = ""
        return 0 if self.table is None else self.table.interrupt()

    def write_part(self) -> int:
        phrases = self.phrases
        breaks = phrases.breaks
        if self.in_cell:
            self.leave_cell()
        self.write_block(IN_PART)
        self.is_continued = phrases.line.is_continued = True
        phrases.breaks = breaks
        return 0

    def line_break(self) -> int:
        phrases = self.phrases
        self.make_room()
        if self.in_cell:
            return phrases.line_break() if phrases.break_markup else phrases.gap()
        if self.heading:
            return phrases.gap()
        # Markdown has no empty line within a paragraph.
        return self.end_block() if phrases.breaks else phrases.line_break()

    def boundary(self) -> int:
        """The edge of a block that has no meaning of its own, such as a `div`."""
        return self.phrases.gap() if self.heading and not self.in_cell else self.end_block()

    def end_block(self) -> int:
        if self.in_cell:
            return self.line_break()
        if self.phrases.line.size:
            self.write_block(IN_PART if self.is_continued else 0)
        self.is_continued = self.phrases.line.is_continued = False
        return 0

    def write_block(self, place: Index) -> int:
        place |= self.place | (CONTINUED if self.is_continued else 0)
        if self.heading:
            return self.write_heading(place)
        if self.phrases.line.size <= LONGEST_SEPARATOR and self.is_between_items():
            self.blocks.out.write(" ")
            return self.phrases.move(self.blocks.out, place)
        if not (self.phrases.line.has_lines or self.options.wrap):
            if not self.is_continued:
                self.blocks.begin(PARAGRAPH, 1)
            return self.phrases.move(self.blocks.out, place | self.paragraph_place)
        self.phrases.move(self.escaped, place | self.paragraph_place)
        if self.options.wrap:
            from chowder.writers._markdown.wrapping import wrap

            width = self.options.wrap - self.blocks.indent()
            self.escaped.write(wrap(self.escaped.take(), width))
        if not self.is_continued:
            return self.blocks.write_block(PARAGRAPH, self.escaped)
        return self.blocks.write(self.escaped)

    def is_between_items(self) -> bool:
        """Whether the line is only a mark that parts two items, and would break their list."""
        if self.is_continued or self.options.wrap or not self.blocks.follows_item():
            return False
        return not self.phrases.ends and self.phrases.line.text_from(0) in SEPARATORS

    def write_heading(self, place: Index) -> int:
        is_underlined = self.options.underlines and self.heading <= 2 and not place & IN_PART
        self.phrases.move(self.escaped, place | (IN_PARAGRAPH if is_underlined else IN_HEADING))
        if not self.is_continued:
            self.blocks.begin(BLOCK, 2)
            self.blocks.out.write(HEADING_MARKS[0 if is_underlined else self.heading])
        if is_underlined:
            title = self.escaped.take()
            width = max(3, min(display_width(title), LONGEST_UNDERLINE))
            self.escaped.write(f"{title}\n{'=-'[self.heading - 1] * width}")
        return self.blocks.write(self.escaped)

    def begin_cell(self, table: Table) -> int:
        self.end_block()
        self.in_cell = True
        self.table = table
        if self.options.raw_html and not self.options.is_djot:
            self.phrases.break_markup = "<br>"
        return 0

    def take_cell(self) -> str:
        if not self.in_cell:  # It was too large to hold, so it became paragraphs.
            self.end_block()
            return ""
        self.in_cell = False
        self.phrases.break_markup = ""
        if not self.phrases.line.size:
            return ""
        self.phrases.move(self.escaped, self.place | IN_CELL)
        cell = self.escaped.take()
        return cell.replace("|", "\\|") if "|" in cell and not self.options.is_djot else cell

    def raw(self, text: str) -> int:
        self.make_room()
        if self.in_cell:
            text = text.strip("\n").replace("\n", self.phrases.break_markup or " ")
            text = text.replace("\\|", "|").replace("|", "\\|" if self.options.is_djot else "|")
        elif self.heading:
            text = text.replace("\n", " ")
        if not text:
            return 0
        return (
            self.phrases.text(Text(text)) if self.phrases.code_depth else self.phrases.markup(text)
        )

    def formula(self, start: Start, text: str) -> int:
        self.make_room()
        if "tex" not in start.get("class", "").split():
            return self.phrases.text(Text(text))
        from chowder.writers._markdown.maths import spell_maths

        is_block = start.get("display") == "block" and not (self.in_cell or self.heading)
        markup = spell_maths(text, is_block, self.options.is_djot)
        if is_block:
            self.end_block()
        if markup:
            self.phrases.markup(markup)
        return self.end_block() if is_block else 0

    def code_lines(self, code: str) -> int:
        """A code block in a cell, where it can only be spans of code."""
        phrases = self.phrases
        count, phrases.wanted_count = phrases.wanted_count, 0
        phrases.change_code(1)
        for line in code.split("\n"):
            phrases.text(Text(line))
            self.line_break()
        phrases.wanted_count = count
        return phrases.change_code(-1)
